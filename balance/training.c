#include "balance/training.h"

#include <math.h>
#include <stdlib.h>

/* Of the whole training, for the progress line. */
static const double LEARNING_PART = 0.6;
static const double BOOK_PART = 0.3;
/* So many probes go on from the games against random play, and any more that won them all. */
enum { PROBE_FINALISTS = 4, MOST_PROBE_FINALISTS = 12 };
enum { PROBES_PER_GAME = 4 }; /* of those that the budget allows for screening */
enum { MOST_BOOK_PLIES = 16 };

typedef struct {
  Panelist *panelist;
  Referee *referee;
  const Plan *plan;
  const Variant *variant;
  _Atomic double *done;
  double learning_part;
  Transcript transcript;
  uint64_t seed; /* of the last game */
  GameEnd end;   /* GAME_OVER while all is well */
} Trainee;

static bool play(Trainee *trainee, Fixture fixture) {
  trainee->seed = hash_mix(trainee->seed, 1);
  fixture.seed = trainee->seed;
  fixture.panelist = trainee->panelist;
  transcript_start(&trainee->transcript, trainee->variant, UNCOUNTED_GAME);
  GameEnd end = referee_play(trainee->referee, &fixture, &trainee->transcript);
  if (end == GAME_STOPPED || end == GAME_FAILED) trainee->end = end;
  return trainee->end == GAME_OVER;
}

/* An unfinished game is worth as much as a draw. */
static double last_share(const Trainee *trainee, int seat) {
  const Game *game = trainee->variant->game;
  if (!trainee->transcript.is_finished) return 1 / fmax(game->player_count, 2);
  return result_share(game, &trainee->transcript.result, seat);
}

/* ---- The shortlist of first moves ---- */

typedef struct {
  int index;    /* among the legal ones */
  double share; /* that the opener may expect after it */
} FirstMove;

static int compare_first_moves(const void *left, const void *right) {
  const FirstMove *a = left;
  const FirstMove *b = right;
  if (a->share != b->share) return a->share < b->share ? 1 : -1;
  return a->index - b->index;
}

/* By the search for the next move. A move that the search says nothing of counts as even. */
static double foreseen_share(Trainee *trainee, int rung, int index) {
  Fixture fixture = {
      .rung = rung, .odd_seat = NO_PLAYER, .dictates = true, .first_move = index, .max_plies = 2};
  const Transcript *transcript = &trainee->transcript;
  int opener = engine_mover(trainee->variant->start);
  if (!play(trainee, fixture) || transcript->is_finished || transcript->step_count < 2 ||
      transcript->steps[1].expectation == NO_EXPECTATION)
    return last_share(trainee, opener);
  double share = (double)transcript->steps[1].expectation / PER_MILLE;
  Referee *referee = trainee->referee;
  referee_set(referee, trainee->variant);
  play_move(referee->engine, &referee->list, transcript->steps[0].move);
  return engine_mover(referee->engine) == opener ? share : 1 - share;
}

static void rank_first_moves(Trainee *trainee, int rung, FirstMove *moves, int count) {
  for (int i = 0; i < count && trainee->end == GAME_OVER; i++)
    moves[i].share = foreseen_share(trainee, rung, moves[i].index);
  qsort(moves, (size_t)count, sizeof *moves, compare_first_moves);
}

static bool needs_shortlist(const Plan *plan, const Variant *variant) {
  return plan->has_default_ladder && variant->first_moves.count > MOST_BOOK_MOVES &&
         variant->game->player_count == 2 && !variant->game->has_chance;
}

/* A search from the start spreads too thinly over many moves, and its reply then knows far more
 * than it did. Under a swap rule that alone loses the opener two games in three. So each first move
 * gets a search of its own by the tutor, and the better of them one by the strongest agent. */
static void draw_up_shortlist(Trainee *trainee, Book *book, int tutor) {
  const MoveList *legal = &trainee->variant->first_moves;
  FirstMove *moves = heap_allocate((size_t)legal->count, sizeof *moves);
  for (int i = 0; i < legal->count; i++) moves[i].index = i;
  rank_first_moves(trainee, tutor, moves, legal->count);
  rank_first_moves(trainee, trainee->plan->rung_count - 1, moves, MOST_BOOK_MOVES);
  Move shortlist[SHORTLISTED_MOVES];
  for (int i = 0; i < SHORTLISTED_MOVES; i++) shortlist[i] = legal->moves[moves[i].index];
  book_set_shortlist(book, shortlist);
  heap_free(moves);
}

/* ---- Books ---- */

static int book_plies(const Plan *plan) {
  return plan->opening_plies < MOST_BOOK_PLIES ? plan->opening_plies : MOST_BOOK_PLIES;
}

static void teach_last_game(Trainee *trainee, Book *book) {
  Referee *referee = trainee->referee;
  const Transcript *transcript = &trainee->transcript;
  referee_set(referee, trainee->variant);
  for (int i = 0, plies = 0; i < transcript->step_count && plies < book_plies(trainee->plan); i++) {
    Move move = transcript->steps[i].move;
    if (!engine_is_chance(referee->engine)) {
      book_learn(book, referee->engine, move, last_share(trainee, engine_mover(referee->engine)));
      plies++;
    }
    play_move(referee->engine, &referee->list, move);
  }
}

static void train_books(Trainee *trainee) {
  const Plan *plan = trainee->plan;
  double planned = 0;
  for (int rung = 0; rung < plan->rung_count; rung++)
    planned += (double)plan->rungs[rung].book_games;
  double played = 0;
  for (int rung = 0; rung < plan->rung_count && trainee->end == GAME_OVER; rung++) {
    int games = (int)plan->rungs[rung].book_games;
    if (!games) continue;
    Book *book = book_create(games * book_plies(plan));
    trainee->panelist->books[rung] = book;
    /* So that an agent has the same book in any ladder. */
    trainee->seed =
        hash_string(panelist_recipe(plan, trainee->panelist->number).seed, plan->rungs[rung].agent);
    if (needs_shortlist(plan, trainee->variant)) draw_up_shortlist(trainee, book, rung);
    Fixture fixture = {.rung = rung, .odd_seat = NO_PLAYER, .book = book, .explores = true};
    for (int i = 0; i < games && play(trainee, fixture); i++) {
      teach_last_game(trainee, book);
      played++;
      *trainee->done = trainee->learning_part + BOOK_PART * played / planned;
    }
  }
}

/* ---- Probes ---- */

typedef struct {
  const Probe *probe;
  double points, games;
} Entrant;

static double mean_of(const Entrant *entrant) { return entrant->points / fmax(entrant->games, 1); }

/* The better first, and else in the order of the game's list. */
static int compare_entrants(const void *left, const void *right) {
  const Entrant *a = left;
  const Entrant *b = right;
  if (mean_of(a) != mean_of(b)) return mean_of(a) < mean_of(b) ? 1 : -1;
  return a->probe < b->probe ? -1 : 1;
}

typedef struct {
  Entrant *entrants;
  int count;
  int seat;
} Heat;

/* All meet the same luck. So of two that play alike, the earlier goes on. */
static void play_round(Trainee *trainee, Heat *heat, int rung, int64_t games) {
  int64_t each = games / heat->count > 1 ? games / heat->count : 1;
  uint64_t seed = trainee->seed;
  for (Entrant *entrant = heat->entrants; entrant < heat->entrants + heat->count; entrant++) {
    trainee->seed = seed;
    Fixture fixture = {.rung = rung, .odd_seat = heat->seat, .probe = entrant->probe};
    for (int64_t i = 0; i < each && trainee->end == GAME_OVER && play(trainee, fixture); i++) {
      entrant->points += last_share(trainee, heat->seat);
      entrant->games++;
    }
  }
  qsort(heat->entrants, (size_t)heat->count, sizeof(Entrant), compare_entrants);
}

/* Successive halving: each round has the same number of games, and the worse half drops out. */
static void narrow_heat(Trainee *trainee, Heat *heat, int rung, int64_t games, int survivors) {
  double rounds = fmax(1, ceil(log2((double)heat->count / survivors)));
  for (int round = 0; round < rounds && heat->count > survivors; round++) {
    play_round(trainee, heat, rung, (int64_t)((double)games / rounds));
    int kept = (heat->count + 1) / 2 > survivors ? (heat->count + 1) / 2 : survivors;
    while (rung == NO_RUNG && kept < heat->count && kept < MOST_PROBE_FINALISTS &&
           mean_of(&heat->entrants[kept]) == 1)
      kept++;
    heat->count = kept;
  }
}

static const Probe *best_probe(Trainee *trainee, int seat) {
  const Probing *probing = &trainee->plan->probing;
  const Probes *probes = &trainee->variant->probes;
  /* Where even a game each is too dear, the panelists share the probes out. */
  int count = probes->list.count;
  int affordable =
      (int)fmin(count, (double)(1 + PROBES_PER_GAME * probing->random_screening_games));
  int first = affordable < count ? trainee->panelist->number * affordable : 0;
  Heat heat = {heap_allocate((size_t)affordable, sizeof(Entrant)), affordable, seat};
  for (int i = 0; i < heat.count; i++)
    heat.entrants[i].probe = &probes->list.items[(first + i) % count];
  narrow_heat(trainee, &heat, NO_RUNG, probing->random_screening_games, PROBE_FINALISTS);
  /* Random play is easily beaten, so that counts for one game from here on. */
  for (int i = 0; i < heat.count; i++)
    heat.entrants[i] = (Entrant){heat.entrants[i].probe, mean_of(&heat.entrants[i]), 1};
  narrow_heat(trainee, &heat, probing->screening_rung, probing->screening_games, 1);
  const Probe *best = heat.entrants[0].probe;
  heap_free(heat.entrants);
  return best;
}

static void choose_probes(Trainee *trainee) {
  const Plan *plan = trainee->plan;
  bool is_fresh = trainee->panelist->number >= plan->panel_size;
  if (!has_cheap_probes(trainee->variant->game)) return;
  if (!plan->probing.games || (plan->kind == PLAN_SWEEP && !is_fresh)) return;
  trainee->seed = hash_string(panelist_recipe(plan, trainee->panelist->number).seed, "probes");
  for (int seat = 0; seat < trainee->variant->game->player_count; seat++)
    trainee->panelist->probes[seat] = best_probe(trainee, seat);
}

/* ---- All of it ---- */

static void note_learning(void *context, double done) {
  *((Trainee *)context)->done = LEARNING_PART * done;
}

GameEnd train_panelist(Panelist *panelist, Referee *referee, Training training) {
  const Plan *plan = referee->plan;
  Trainee trainee = {panelist,      referee,         plan, &plan->variants.items[panelist->variant],
                     training.done, .end = GAME_OVER};
  if (trainee.variant->networks) {
    panelist_learn(panelist, plan, training.threads,
                   (LearningHooks){note_learning, &trainee, .stop = referee->stop});
    trainee.learning_part = LEARNING_PART;
  }
  if (atomic_load(referee->stop)) return GAME_STOPPED;
  train_books(&trainee);
  choose_probes(&trainee);
  transcript_free(&trainee.transcript);
  *training.done = 1;
  return trainee.end;
}
