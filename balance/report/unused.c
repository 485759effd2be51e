#include "balance/report/unused.h"

#include <stdlib.h>

#include "support/json.h"

/* A rule's missing cells are worth a word only if it reaches nearly all others, and has been played
 * often enough to have reached these too. */
static const double NEARLY_ALL = 0.8;
enum { USES_PER_CELL = 50 };

typedef struct {
  const Game *game;
  int64_t games;
  int64_t *rule_uses, *endings;
  uint64_t *rule_cells;
  uint64_t cells[MAX_SET_WORDS]; /* picked by any rule, or found to hold something */
} Coverage;

static void add_tally(Coverage *coverage, const Tally *tally) {
  const Game *game = coverage->game;
  int words = game->board.set_words;
  coverage->games += tally->games;
  for (int i = 0; i < game->rule_count; i++) coverage->rule_uses[i] += tally->rule_uses[i];
  for (int i = 0; i < game->ending_count; i++) coverage->endings[i] += tally->endings[i];
  for (int i = 0; i < words; i++) coverage->cells[i] |= tally->courses.occupied[i];
  for (int i = 0; i < game->rule_count * words; i++) {
    coverage->rule_cells[i] |= tally->rule_cells[i];
    coverage->cells[i % words] |= tally->rule_cells[i];
  }
}

/* The names of the cells of `among` that `set` lacks. With NULL, among all. */
static json_t *cells_missing(const Board *board, const uint64_t *set, const uint64_t *among) {
  json_t *names = json_array();
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name && !set_holds(set, cell) && (!among || set_holds(among, cell)))
      json_array_append_new(names, string_json(board->cells[cell].name));
  return names;
}

static json_t *cells_by_rule(const Coverage *coverage) {
  const Game *game = coverage->game;
  int in_play = 0;
  for (int word = 0; word < game->board.set_words; word++)
    in_play += __builtin_popcountll(coverage->cells[word]);
  json_t *by_rule = json_object();
  for (int rule = 0; rule < game->rule_count; rule++) {
    const uint64_t *reached = coverage->rule_cells + rule * game->board.set_words;
    json_t *missed = cells_missing(&game->board, reached, coverage->cells);
    double count = (double)json_array_size(missed);
    if (count > 0 && in_play - count >= NEARLY_ALL * in_play &&
        coverage->rule_uses[rule] >= (int64_t)USES_PER_CELL * in_play)
      json_object_set(by_rule, game->rules[rule].name, missed);
    json_decref(missed);
  }
  return by_rule;
}

static json_t *coverage_json(const Coverage *coverage) {
  const Game *game = coverage->game;
  json_t *rules = json_array(), *endings = json_array();
  for (int i = 0; i < game->rule_count; i++)
    if (!coverage->rule_uses[i]) json_array_append_new(rules, string_json(game->rules[i].name));
  /* Ending 0 is no line of the rules. */
  for (int i = 1; i < game->ending_count; i++)
    if (!coverage->endings[i]) json_array_append_new(endings, string_json(game->endings[i].reason));
  return json_pack("{so so so so}", "rules", rules, "endings", endings, "cells",
                   cells_missing(&game->board, coverage->cells, NULL), "cells_by_rule",
                   cells_by_rule(coverage));
}

/* A move that a survey, a handicap or a probe forces on a player is no sign of its use. */
static bool is_freely_played(const Batch *batch) {
  return batch->kind == BATCH_LEVEL || batch->kind == BATCH_DUEL ||
         batch->kind == BATCH_CONFIRMATION;
}

/* Those that some game used, but not the strongest level. */
static json_t *rules_left_to_weaker(const Coverage *coverage, const Tally *strongest) {
  json_t *rules = json_array();
  for (int i = 0; strongest->games && i < coverage->game->rule_count; i++)
    if (coverage->rule_uses[i] && !strongest->rule_uses[i])
      json_array_append_new(rules, string_json(coverage->game->rules[i].name));
  return rules;
}

json_t *unused_json(const Study *study, const Selection *selection, int variant) {
  const Plan *plan = study->plan;
  const Game *game = plan->variants.items[variant].game;
  size_t rules = (size_t)game->rule_count;
  Coverage coverage = {game, .rule_uses = heap_allocate(rules, sizeof(int64_t)),
                       .endings = heap_allocate((size_t)game->ending_count, sizeof(int64_t)),
                       .rule_cells =
                           heap_allocate(rules * (size_t)game->board.set_words, sizeof(uint64_t))};
  for (int i = 0; i < plan->batches.count; i++) {
    const Batch *batch = &plan->batches.items[i];
    if (batch->variant == variant && study->tallies[i].games && is_freely_played(batch) &&
        selection_needs(selection, plan, batch))
      add_tally(&coverage, &study->tallies[i]);
  }
  json_t *unused = coverage.games ? coverage_json(&coverage) : json_null();
  const Tally *strongest = &study->tallies[plan_level(plan, variant, selection->strongest)];
  if (coverage.games)
    json_object_set_new(unused, "rules_by_strongest", rules_left_to_weaker(&coverage, strongest));
  heap_free(coverage.rule_uses);
  heap_free(coverage.endings);
  heap_free(coverage.rule_cells);
  return unused;
}
