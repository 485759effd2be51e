#include "balance/tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "balance/scoring.h"

/* How many different games are counted exactly. */
enum { BATCH_LIMIT = 1 << 17, OPENING_LIMIT = 1 << 8 };

/* So that the sum of the squares cannot overflow. */
static const double LARGEST_MARGIN = 1e6;

static int64_t parts_won(const Transcript *transcript, int seat) {
  return llround(variant_score(transcript->variant, &transcript->result, seat) * POINT);
}

static void add_length(Tally *tally, int plies) {
  if (plies >= tally->length_count) {
    int count = 2 * plies + 1;
    tally->lengths = heap_resize(tally->lengths, (size_t)count, sizeof *tally->lengths);
    for (int i = tally->length_count; i < count; i++) tally->lengths[i] = 0;
    tally->length_count = count;
  }
  tally->lengths[plies]++;
}

/* Against the mean of the others, so that all the seats' margins add up to nothing. */
static int64_t margin_of(const Transcript *transcript, int seat) {
  const Game *game = transcript->variant->game;
  int64_t others = game->player_count - 1;
  if (!others || !game_suits_minimax(game)) return 0;
  if (!game->has_scores) {
    int64_t lead = parts_won(transcript, seat) * game->player_count - POINT;
    return PACE_SCALE * lead / (POINT * others * (transcript->plies + !transcript->plies));
  }
  int64_t lead = 0;
  for (int player = 0; player < game->player_count; player++)
    lead += transcript->result.scores[player] * (player == seat ? others : -1);
  return (int64_t)fmax(fmin((double)lead / (double)others, LARGEST_MARGIN), -LARGEST_MARGIN);
}

static ProbeTally *find_probe(Tally *tally, const char *name) {
  int place = 0;
  while (place < tally->probe_count && strcmp(tally->probes[place].name, name) < 0) place++;
  if (place < tally->probe_count && !strcmp(tally->probes[place].name, name))
    return &tally->probes[place];
  size_t count = (size_t)tally->probe_count++;
  tally->probes = heap_resize(tally->probes, count + 1, sizeof(ProbeTally));
  ProbeTally *probe = &tally->probes[place];
  memmove(probe + 1, probe, (count - (size_t)place) * sizeof *probe);
  *probe = (ProbeTally){.name = heap_format("%s", name), .earliest = INT64_MAX};
  return probe;
}

static void add_probe(Tally *tally, const Transcript *transcript, int seat) {
  ProbeTally *probe = find_probe(tally, text_string(&transcript->probe_name));
  probe->games++;
  if (transcript->is_finished) points_add(&probe->points, parts_won(transcript, seat));
  if (transcript->index > probe->earliest) return;
  probe->earliest = transcript->index;
  heap_free(probe->method);
  probe->method = heap_format("%s", text_string(&transcript->probe_method));
}

void material_tally_add(MaterialTally *sum, const MaterialTally *part) {
  for (int row = 0; row <= MOST_WEIGHED_KINDS; row++) {
    sum->results[row] += part->results[row];
    for (int column = 0; column <= MOST_WEIGHED_KINDS; column++)
      sum->samples.products[row][column] += part->samples.products[row][column];
  }
}

static void add_usage(Tally *tally, int panelist, const Transcript *transcript) {
  if (!tally->usage) tally->usage = heap_allocate(1, sizeof(UsageTally));
  const Usage *usage = transcript->usage;
  for (int i = 0; i < transcript->variant->elements->count; i++) {
    element_use_add(&tally->usage->open[i], usage->open[i]);
    element_use_add(&tally->usage->settled[i], usage->settled[i]);
  }
  if (!transcript->is_finished) return;
  MaterialTally material = {.samples = usage->material};
  for (int row = 0; row <= MOST_WEIGHED_KINDS; row++)
    material.results[row] = usage->material.products[row][0] * parts_won(transcript, 0);
  material_tally_add(&tally->usage->materials[panelist], &material);
}

/* A lone side can lose without there being a winner, and a team wins with none. */
static bool is_tie(const Transcript *transcript) {
  const Result *result = &transcript->result;
  const Game *game = transcript->variant->game;
  if (result->is_draw) return true;
  return side_count(game) > 1 &&
         result->leaders != game->players[__builtin_ctz(result->leaders)].team;
}

static void add_to_panelist(PanelistTally *own, const Transcript *transcript, int odd_seat) {
  own->games++;
  own->plies += transcript->plies;
  own->unfinished += !transcript->is_finished;
  if (!transcript->is_finished) return;
  own->draws += is_tie(transcript);
  for (int seat = 0; seat < transcript->variant->game->player_count; seat++)
    points_add(&own->seats[seat], parts_won(transcript, seat));
  if (odd_seat == NO_PLAYER) return;
  points_add(&own->odd_seat, parts_won(transcript, odd_seat));
  own->odd_margins += margin_of(transcript, odd_seat);
}

static void add_payoffs_and_deal(Tally *tally, const Transcript *transcript) {
  const Variant *variant = transcript->variant;
  const Game *game = variant->game;
  double scores[MAX_PLAYERS] = {0};
  int64_t score_parts[MAX_PLAYERS] = {0};
  int64_t payoff_parts[MAX_PLAYERS] = {0};
  for (int seat = 0; seat < game->player_count; seat++) {
    scores[seat] = variant_score(variant, &transcript->result, seat);
    score_parts[seat] = parts_won(transcript, seat);
    if (!tally->has_payoffs) continue;
    double payoff = result_payoff(game, &transcript->result, seat);
    payoffs_add(&tally->payoffs[seat], payoff);
    payoff_parts[seat] = llround(payoff / variant->payoff_unit * POINT);
  }
  if (tally->deals.lot_count)
    deal_tally_add(&tally->deals, transcript->index, score_parts, payoff_parts);
  if (!transcript->has_draws) return;
  if (!tally->faces) tally->faces = heap_allocate((size_t)game->deck.face_count, sizeof(FaceTally));
  for (int face = 0; face < game->deck.face_count; face++)
    face_tally_add(&tally->faces[face], &transcript->draws[face], scores, game->player_count);
}

static void add_result(Tally *tally, const Transcript *transcript, int odd_seat) {
  const Game *game = transcript->variant->game;
  const Result *result = &transcript->result;
  bool is_tied = is_tie(transcript);
  for (int seat = 0; !is_tied && seat < game->player_count; seat++)
    tally->wins[seat] += result->leaders >> seat & 1;
  if (!game_suits_minimax(game)) add_payoffs_and_deal(tally, transcript);
  tally->draws += is_tied;
  tally->shared_wins += is_tied && !result->is_draw;
  for (int seat = 0; seat < game->player_count; seat++)
    points_add(&tally->seats[seat], parts_won(transcript, seat));
  uint64_t identity = transcript->identity;
  if (odd_seat != NO_PLAYER) {
    points_add(&tally->odd_seat, parts_won(transcript, odd_seat));
    tally->odd_parts[odd_seat] += parts_won(transcript, odd_seat);
    points_add(&tally->odd_margins[odd_seat], margin_of(transcript, odd_seat));
    identity = hash_mix(identity, (uint64_t)odd_seat);
  }
  distinct_add(&tally->distinct_finished, identity, BATCH_LIMIT);
  tally->endings[result->ending]++;
  if (game->endings[result->ending].kind == ENDING_SCORE) {
    tally->scored_games++;
    tally->margins += result_margin(game, result, 0);
  }
  add_length(tally, transcript->plies);
}

static Opening *find_opening(Tally *tally, const char *move) {
  int low = 0, high = tally->opening_count;
  while (low < high) {
    int middle = (low + high) / 2;
    int order = strcmp(tally->openings[middle].move, move);
    if (!order) return &tally->openings[middle];
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  size_t count = (size_t)tally->opening_count++;
  tally->openings = heap_resize(tally->openings, count + 1, sizeof(Opening));
  Opening *opening = &tally->openings[low];
  memmove(opening + 1, opening, (count - (size_t)low) * sizeof *opening);
  *opening = (Opening){.move = heap_format("%s", move)};
  return opening;
}

static void add_opening(Tally *tally, const Transcript *transcript) {
  Opening *opening = find_opening(tally, text_string(&transcript->opening));
  opening->games++;
  if (!transcript->is_finished) return;
  /* A survey goes round the first moves, and its rounds fall to the halves in turn. */
  int round = transcript->variant->first_moves.count;
  Points *half = &opening->halves[transcript->index / (round ? round : 1) % 2];
  points_add(half, parts_won(transcript, transcript->opener));
  distinct_add(&opening->finished, transcript->identity, OPENING_LIMIT);
}

static void add_course(Courses *courses, const Transcript *transcript) {
  const Course *course = &transcript->course;
  courses->plies += transcript->choice_count;
  courses->choices += course->choices;
  if (course->most_choices > courses->most_choices) courses->most_choices = course->most_choices;
  for (int word = 0; word < MAX_SET_WORDS; word++)
    courses->occupied[word] |= course->occupied[word];
  if (!course->has_leads || !transcript->is_finished) return;
  courses->judged_games++;
  courses->lead_changes += course->lead_changes;
  if (transcript->result.winner == NO_PLAYER) return;
  courses->won_games++;
  courses->decided_per_mille += (int64_t)course->decided_ply * PER_MILLE / transcript->plies;
}

static void offer_example(Tally *tally, const Transcript *transcript) {
  int winner = transcript->result.winner;
  ExampleGame *example = &tally->examples[!transcript->is_finished ? EXAMPLE_UNFINISHED
                                          : winner == NO_PLAYER    ? EXAMPLE_DRAW
                                                                   : winner];
  if (example->steps && example->index < transcript->index) return;
  example->steps = heap_resize(example->steps, (size_t)transcript->step_count, sizeof(Step));
  for (int i = 0; i < transcript->step_count; i++) example->steps[i] = transcript->steps[i];
  example->step_count = transcript->step_count;
  example->index = transcript->index;
}

void tally_add(Tally *tally, const Batch *batch, const Transcript *transcript) {
  const Game *game = transcript->variant->game;
  int words = game->rule_count * game->board.set_words;
  tally->games++;
  if (tally->games == 1) {
    tally->endings = heap_allocate((size_t)game->ending_count, sizeof *tally->endings);
    tally->rule_uses = heap_allocate((size_t)game->rule_count, sizeof *tally->rule_uses);
    tally->rule_cells = heap_allocate((size_t)words, sizeof *tally->rule_cells);
    tally->has_payoffs = transcript->variant->payoff_unit > 0;
    tally->repeats_count = !game_suits_minimax(game);
    if (batch_is_paired(batch, transcript->variant))
      tally->deals = deal_tally_create(game->player_count, batch->games);
    tally->odd_seats = batch->kind < BATCH_PROBE ? game->player_count : 1;
    tally->panel_size = batch->panel_size;
    if (batch->panel_size > 1)
      tally->panelists = heap_allocate((size_t)batch->panel_size, sizeof *tally->panelists);
  }
  int odd_seat = batch_odd_seat(batch, game, transcript->index);
  int panelist = tally->panelists ? batch_panelist(batch, transcript->index) : 0;
  if (tally->panelists) add_to_panelist(&tally->panelists[panelist], transcript, odd_seat);
  if (transcript->has_usage) add_usage(tally, panelist, transcript);
  if (batch->kind >= BATCH_PROBE) add_probe(tally, transcript, odd_seat);
  for (int rule = 0; rule < game->rule_count; rule++)
    tally->rule_uses[rule] += transcript->rule_uses[rule];
  for (int word = 0; word < words; word++) tally->rule_cells[word] |= transcript->rule_cells[word];
  if (transcript->is_finished) {
    add_result(tally, transcript, odd_seat);
  } else {
    tally->unfinished++;
    tally->unfinished_plies += transcript->plies;
    distinct_add(&tally->distinct_unfinished, transcript->identity, BATCH_LIMIT);
  }
  if (transcript->plies) add_opening(tally, transcript);
  if (transcript_is_studied(transcript)) add_course(&tally->courses, transcript);
  offer_example(tally, transcript);
}

void tally_free(Tally *tally) {
  distinct_free(&tally->distinct_finished);
  distinct_free(&tally->distinct_unfinished);
  for (int i = 0; i < tally->opening_count; i++) {
    heap_free(tally->openings[i].move);
    distinct_free(&tally->openings[i].finished);
  }
  for (int i = 0; i < EXAMPLE_COUNT; i++) heap_free(tally->examples[i].steps);
  for (int i = 0; i < tally->probe_count; i++) {
    heap_free(tally->probes[i].name);
    heap_free(tally->probes[i].method);
  }
  heap_free(tally->probes);
  heap_free(tally->panelists);
  heap_free(tally->usage);
  heap_free(tally->faces);
  deal_tally_free(&tally->deals);
  heap_free(tally->openings);
  heap_free(tally->lengths);
  heap_free(tally->endings);
  heap_free(tally->rule_uses);
  heap_free(tally->rule_cells);
  *tally = (Tally){0};
}
