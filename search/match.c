#include "search/match.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "interp/text/notation.h"
#include "support/thread_pool.h"

/* Up to eight players can share a point in whole units, so sums do not depend on their order. */
enum { UNITS_PER_POINT = 840, UNITS_PER_PAIR = 2 * UNITS_PER_POINT };
enum { WANTED_OPENINGS = 1000, SAMPLE_GAMES = 32, OPENING_TRIES = 64 };
static const double SECONDS_BETWEEN_REPORTS = 0.1;

typedef struct {
  const MatchPlan *plan;
  atomic_int_fast64_t next_pair;
  atomic_bool is_called_off;
  Lock lock; /* of all that follows */
  MatchResult tally;
  int64_t units, squared_units;
  uint64_t *pair_hashes;
  int64_t hash_capacity;
  Text *error;
  bool has_failed;
} Match;

/* Where one thread plays its games. */
typedef struct {
  Match *match;
  Agent *agents[2];
  Engine *engine;
  MoveList list;
  Move *history; /* the moves and rolls on the engine's stack */
  int history_capacity;
  /* The pair in play. */
  MatchResult tally;
  int units;
  uint64_t hash;
} Table;

int match_usual_opening(const Engine *start) {
  Engine *engine = engine_create(engine_game(start));
  MoveList list = {0};
  Random random = {0};
  int64_t opening_plies = 0, game_plies = 0;
  for (int i = 0; i < SAMPLE_GAMES; i++) {
    engine_copy(engine, start);
    game_plies += engine_playout(engine, &random, DEFAULT_MAX_PLIES).plies;
    double openings = 1;
    for (int step = 0; openings < WANTED_OPENINGS && step < DEFAULT_MAX_PLIES; step++) {
      engine_legal_moves(engine, &list);
      if (!list.count) break;
      openings *= list.count;
      opening_plies += !engine_is_chance(engine);
      engine_play_random(engine, &list, &random);
    }
  }
  move_list_free(&list);
  engine_free(engine);
  return (int)fmin(ceil((double)opening_plies / SAMPLE_GAMES),
                   floor((double)game_plies / SAMPLE_GAMES / 4));
}

/* ---- One game ---- */

static void record(Table *table, Move move) {
  int height = engine_height(table->engine);
  if (height > table->history_capacity) {
    table->history_capacity = 2 * height;
    table->history = heap_resize(table->history, (size_t)table->history_capacity, sizeof(Move));
  }
  table->history[height - 1] = move;
  table->hash = hash_mix(table->hash, engine_key(table->engine));
}

/* Draws again while the opening ends the game, and shortens one that always seems to. Returns its
 * plies. */
static int play_opening(Table *table, Random *random) {
  const MatchPlan *plan = table->match->plan;
  for (int tries = 0;; tries++) {
    int wanted = plan->opening_plies >> (tries / OPENING_TRIES), plies = 0;
    engine_copy(table->engine, plan->start);
    while (plies < wanted) {
      plies += !engine_is_chance(table->engine);
      Move move = engine_play_random(table->engine, &table->list, random);
      if (move == NO_MOVE) break;
      record(table, move);
    }
    if (!wanted || engine_fault(table->engine) || !engine_is_over(table->engine)) return plies;
  }
}

static Move ask_agent(Table *table, int agent, Text *error) {
  /* How the start was reached is not known here. */
  bool knows_history = engine_height(table->match->plan->start) == 0;
  Request request = {.stop = &table->match->is_called_off,
                     .history = knows_history ? table->history : NULL};
  Choice choice;
  if (!agent_choose(table->agents[agent], table->engine, &request, &choice, error)) return NO_MOVE;
  table->tally.efforts[agent].moves++;
  table->tally.efforts[agent].nodes += choice.nodes;
  table->tally.efforts[agent].depths += (uint64_t)choice.depth;
  table->tally.efforts[agent].seconds += choice.seconds;
  play_move(table->engine, &table->list, choice.move);
  return choice.move;
}

static void score_game(Table *table, unsigned first_agent_seats) {
  const Game *game = engine_game(table->engine);
  if (!engine_is_over(table->engine)) {
    table->tally.unfinished++;
    table->units += UNITS_PER_POINT / 2;
    return;
  }
  Result result = engine_result(table->engine);
  int units = 0;
  for (int player = 0; player < game->player_count; player++)
    if (first_agent_seats >> player & 1)
      units += (int)lround(UNITS_PER_POINT * result_share(game, &result, player));
  table->units += units;
  table->tally.wins += units == UNITS_PER_POINT;
  table->tally.losses += units == 0;
  table->tally.draws += units > 0 && units < UNITS_PER_POINT;
}

static void write_fault(const Fault *fault, Text *out) {
  if (fault->place.source)
    text_format(out, "%s:%d: ", fault->place.source->name, place_line(fault->place));
  text_format(out, "%s, in the position %s", fault->message, fault->position);
}

/* False if it failed or was called off. */
static bool play_game(Table *table, int64_t index, Text *error) {
  const MatchPlan *plan = table->match->plan;
  Engine *engine = table->engine;
  uint64_t seed = hash_mix(plan->seed, (uint64_t)(index / 2));
  unsigned lone_seat = 1U << (index / 2 % engine_game(engine)->player_count);
  unsigned first_agent_seats = index % 2 ? ~lone_seat : lone_seat;
  for (int i = 0; i < 2; i++)
    agent_new_game(table->agents[i], hash_mix(seed, (uint64_t)((index + i) % 2)));
  Random random = {seed};
  int plies = play_opening(table, &random);
  while (plies < plan->max_plies && !engine_is_over(engine)) {
    if (atomic_load(&table->match->is_called_off)) return false;
    bool is_roll = engine_is_chance(engine);
    Move move = is_roll ? engine_play_random(engine, &table->list, &random)
                        : ask_agent(table, !(first_agent_seats >> engine_mover(engine) & 1), error);
    if (move == NO_MOVE) break;
    record(table, move);
    plies += !is_roll;
  }
  score_game(table, first_agent_seats);
  table->tally.plies += plies;
  const Fault *fault = engine_fault(engine);
  if (fault) {
    text_clear(error);
    write_fault(fault, error);
  }
  return !error->length && !atomic_load(&table->match->is_called_off);
}

/* ---- The match ---- */

static void write_moves_played(Table *table, Text *out) {
  int height = engine_height(table->engine);
  engine_copy(table->engine, table->match->plan->start);
  for (int i = engine_height(table->engine); i < height; i++) {
    text_add(out, " ");
    engine_write_move(table->engine, table->history[i], out);
    if (!play_move(table->engine, &table->list, table->history[i])) return;
  }
}

static void report_failure(Table *table, int64_t index, const Text *cause) {
  Match *match = table->match;
  lock_take(&match->lock);
  if (!atomic_exchange(&match->is_called_off, true)) {
    match->has_failed = true;
    text_format(match->error, "game %" PRId64 ": %s", index + 1, text_string(cause));
    if (engine_height(table->engine) > engine_height(match->plan->start)) {
      text_add(match->error, "\nthe moves so far:");
      write_moves_played(table, match->error);
    }
  }
  lock_release(&match->lock);
}

static void add_pair(Match *match, const Table *table) {
  MatchResult *all = &match->tally;
  const MatchResult *pair = &table->tally;
  lock_take(&match->lock);
  if (all->games / 2 == match->hash_capacity) {
    match->hash_capacity = 2 * match->hash_capacity + 1;
    match->pair_hashes =
        heap_resize(match->pair_hashes, (size_t)match->hash_capacity, sizeof(uint64_t));
  }
  match->pair_hashes[all->games / 2] = table->hash;
  match->units += table->units;
  match->squared_units += table->units * table->units;
  all->games += 2;
  all->wins += pair->wins;
  all->draws += pair->draws;
  all->losses += pair->losses;
  all->unfinished += pair->unfinished;
  all->plies += pair->plies;
  all->pairs_won += table->units > UNITS_PER_POINT;
  all->pairs_level += table->units == UNITS_PER_POINT;
  all->pairs_lost += table->units < UNITS_PER_POINT;
  for (int i = 0; i < 2; i++) {
    all->efforts[i].moves += pair->efforts[i].moves;
    all->efforts[i].nodes += pair->efforts[i].nodes;
    all->efforts[i].depths += pair->efforts[i].depths;
    all->efforts[i].seconds += pair->efforts[i].seconds;
  }
  lock_release(&match->lock);
}

static void play_pairs(void *argument) {
  Table *table = argument;
  Match *match = table->match;
  Text cause = {0};
  for (int64_t pair; (pair = atomic_fetch_add(&match->next_pair, 1)) < match->plan->pairs;) {
    table->tally = (MatchResult){0};
    table->units = 0;
    uint64_t hashes = 0;
    int64_t index = 2 * pair;
    for (; index < 2 * pair + 2; index++) {
      table->hash = 0;
      if (!play_game(table, index, &cause)) break;
      hashes += table->hash; /* a sum, as either game may come first */
    }
    if (cause.length) report_failure(table, index, &cause);
    if (index < 2 * pair + 2) break;
    table->hash = hashes;
    add_pair(match, table);
  }
  text_free(&cause);
}

static MatchResult standing(const Match *match, int64_t distinct_pairs) {
  MatchResult result = match->tally;
  Moments pairs = {(double)result.games / 2, (double)match->units / UNITS_PER_PAIR,
                   (double)match->squared_units / UNITS_PER_PAIR / UNITS_PER_PAIR};
  result.distinct_pairs = distinct_pairs;
  result.score = moments_mean(pairs);
  result.interval = moments_interval(moments_worth(pairs, (double)distinct_pairs));
  return result;
}

static int compare_hashes(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static int64_t count_distinct(uint64_t *hashes, int64_t count) {
  if (count) qsort(hashes, (size_t)count, sizeof *hashes, compare_hashes);
  int64_t distinct = 0;
  for (int64_t i = 0; i < count; i++) distinct += !i || hashes[i] != hashes[i - 1];
  return distinct;
}

static void oversee(Match *match, Table *tables, int count) {
  const MatchPlan *plan = match->plan;
  ThreadPool *pool = thread_pool_start(
      (PoolPlan){play_pairs, tables, count, sizeof *tables, .stop = &match->is_called_off});
  while (!thread_pool_is_done_within(pool, SECONDS_BETWEEN_REPORTS)) {
    if (plan->stop && atomic_load(plan->stop)) atomic_store(&match->is_called_off, true);
    lock_take(&match->lock);
    MatchResult so_far = standing(match, match->tally.games / 2);
    lock_release(&match->lock);
    if (plan->on_progress) plan->on_progress(plan->context, &so_far);
  }
  thread_pool_join(pool);
}

static bool set_table(Table *table, Match *match) {
  const Game *game = engine_game(match->plan->start);
  *table = (Table){.match = match, .engine = engine_create(game)};
  for (int i = 0; i < 2; i++) {
    const Contestant *contestant = &match->plan->contestants[i];
    AgentSetup setup = {contestant->evaluation, match->plan->memory_mb, .threads = 1};
    table->agents[i] = agent_create(game, contestant->spec, &setup, match->error);
    if (!table->agents[i]) return false;
  }
  return true;
}

static void clear_table(Table *table) {
  for (int i = 0; i < 2; i++)
    if (table->agents[i]) agent_free(table->agents[i]);
  engine_free(table->engine);
  move_list_free(&table->list);
  heap_free(table->history);
}

bool match_play(const MatchPlan *plan, MatchResult *result, Text *error) {
  Match match = {.plan = plan, .lock = LOCK_INITIALISER, .error = error};
  int wanted = (int)fmax(1, fmin(plan->threads, (double)plan->pairs)), count = 0;
  Table *tables = heap_allocate((size_t)wanted, sizeof *tables);
  while (count < wanted && !match.has_failed)
    match.has_failed = !set_table(&tables[count++], &match);
  if (!match.has_failed) oversee(&match, tables, count);
  *result = standing(&match, count_distinct(match.pair_hashes, match.tally.games / 2));
  for (int i = 0; i < count; i++) clear_table(&tables[i]);
  heap_free(tables);
  heap_free(match.pair_hashes);
  return !match.has_failed;
}
