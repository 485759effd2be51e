#include "balance/tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How many different games are counted exactly. */
enum { BATCH_LIMIT = 1 << 17, OPENING_LIMIT = 1 << 8 };

static int64_t parts_won(const Transcript *transcript, int seat) {
  return (int64_t)(result_share(transcript->variant->game, &transcript->result, seat) * POINT +
                   0.5);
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

static void add_result(Tally *tally, BatchKind kind, const Transcript *transcript) {
  const Game *game = transcript->variant->game;
  const Result *result = &transcript->result;
  if (result->winner != NO_PLAYER) tally->wins[result->winner]++;
  /* A lone player can lose without there being a winner. */
  bool is_tie = result->winner == NO_PLAYER && (game->player_count > 1 || result->is_draw);
  tally->draws += is_tie;
  tally->shared_wins += is_tie && !result->is_draw;
  for (int seat = 0; seat < game->player_count; seat++)
    points_add(&tally->seats[seat], parts_won(transcript, seat));
  uint64_t identity = transcript->identity;
  if (kind == BATCH_DUEL) {
    int seat = duel_seat(game, transcript->index);
    points_add(&tally->duellist, parts_won(transcript, seat));
    identity = hash_mix(identity, (uint64_t)seat);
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
  courses->plies += transcript->plies;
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

void tally_add(Tally *tally, BatchKind kind, const Transcript *transcript) {
  const Game *game = transcript->variant->game;
  int words = game->rule_count * game->board.set_words;
  tally->games++;
  if (tally->games == 1) {
    tally->endings = heap_allocate((size_t)game->ending_count, sizeof *tally->endings);
    tally->rule_uses = heap_allocate((size_t)game->rule_count, sizeof *tally->rule_uses);
    tally->rule_cells = heap_allocate((size_t)words, sizeof *tally->rule_cells);
  }
  for (int rule = 0; rule < game->rule_count; rule++)
    tally->rule_uses[rule] += transcript->rule_uses[rule];
  for (int word = 0; word < words; word++) tally->rule_cells[word] |= transcript->rule_cells[word];
  if (transcript->is_finished) {
    add_result(tally, kind, transcript);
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
  heap_free(tally->openings);
  heap_free(tally->lengths);
  heap_free(tally->endings);
  heap_free(tally->rule_uses);
  heap_free(tally->rule_cells);
  *tally = (Tally){0};
}

int64_t tally_distinct(const Tally *tally) {
  return distinct_count(&tally->distinct_finished) + distinct_count(&tally->distinct_unfinished);
}

Estimate tally_score(const Tally *tally, int seat, int claims) {
  double worth = (double)distinct_count(&tally->distinct_finished);
  return estimate_score(tally->seats[seat], worth, claims);
}

Estimate tally_duel_score(const Tally *tally, int claims) {
  double worth = (double)distinct_count(&tally->distinct_finished);
  return estimate_score(tally->duellist, worth, claims);
}

Estimate tally_share(const Tally *tally, int64_t count) {
  return estimate_share(count, tally->games, (double)tally_distinct(tally));
}

Estimate tally_length(const Tally *tally) {
  Moments moments = {.count = (double)tally->games, .sum = (double)tally->unfinished_plies};
  if (tally->unfinished) moments.sum_of_squares = pow(moments.sum, 2) / (double)tally->unfinished;
  for (int plies = 0; plies < tally->length_count; plies++) {
    moments.sum += (double)tally->lengths[plies] * plies;
    moments.sum_of_squares += (double)tally->lengths[plies] * plies * plies;
  }
  return estimate_mean(moments, (double)tally_distinct(tally));
}

Estimate opening_score(const Opening *opening, Points points) {
  const Distinct *finished = &opening->finished;
  double part = points.count ? (double)points.count / (double)finished->added : 0;
  return estimate_score(points, (double)distinct_count(finished) * part, 1);
}
