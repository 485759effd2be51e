/* Choosing a network's patterns: straight runs along the board's directions, and compact blocks.
 * The more things may stand on a cell, the fewer cells a pattern has. */
#include <stdlib.h>
#include <string.h>

#include "search/learn/features.h"

static const int RUN_LENGTH = 4;
static const int MOST_CHOSEN_FILLINGS = 700;
static const int MOST_PATTERN_ENTRIES = 200000;

typedef struct {
  FeatureSet *features;
  const Board *board;
  uint64_t live[MAX_SET_WORDS]; /* the cells whose content ever changes */
} Chooser;

static void find_live_cells(Chooser *chooser, const Survey *survey) {
  const Game *game = survey->game;
  for (int i = 1; i < survey->count; i++) {
    for (int plane = 0; plane < game->plane_count; plane++) {
      const uint64_t *now = position_plane(game, survey_position(survey, i), plane);
      const uint64_t *then = position_plane(game, survey_position(survey, 0), plane);
      for (int word = 0; word < game->board.set_words; word++)
        chooser->live[word] |= now[word] ^ then[word];
    }
  }
}

static bool is_live(const Chooser *chooser, int cell) {
  return cell != NO_CELL && set_holds(chooser->live, cell);
}

static bool holds(const Pattern *pattern, int cell) {
  for (int i = 0; i < pattern->length; i++)
    if (pattern->cells[i] == cell) return true;
  return false;
}

static bool is_covered(const FeatureSet *features, const Pattern *pattern) {
  for (int i = 0; i < features->pattern_count; i++) {
    int held = 0;
    while (held < pattern->length && holds(&features->patterns[i], pattern->cells[held])) held++;
    if (held == pattern->length) return true;
  }
  return false;
}

static void offer(Chooser *chooser, Pattern pattern) {
  FeatureSet *features = chooser->features;
  if (features->entry_count < MOST_PATTERN_ENTRIES && !is_covered(features, &pattern))
    features_add_pattern(features, pattern);
}

static int most_cells(const FeatureSet *features) {
  int cells = 0, fillings = MOST_CHOSEN_FILLINGS;
  while (cells < LONGEST_PATTERN && (fillings /= features->cell_states)) cells++;
  return cells;
}

static void add_runs(Chooser *chooser, int length) {
  const Board *board = chooser->board;
  for (int direction = 0; direction < board->direction_count; direction++) {
    const int16_t *next = board->neighbours + direction * board->cell_count;
    for (int start = 0; start < board->cell_count; start++) {
      Pattern run = {0};
      for (int cell = start; is_live(chooser, cell) && run.length < length && !holds(&run, cell);
           cell = next[cell])
        run.cells[run.length++] = cell;
      if (run.length == length) offer(chooser, run);
    }
  }
}

typedef struct {
  int x, y;
} Offset;

/* The blocks of two cells by two, less the cells that never change. */
static void add_blocks(Chooser *chooser, Offset across, Offset up) {
  const Board *board = chooser->board;
  int longest = most_cells(chooser->features);
  for (int corner = 0; corner < board->cell_count; corner++) {
    const Cell *origin = &board->cells[corner];
    Pattern block = {0};
    bool is_on_board = origin->name != NULL;
    for (int i = 0; i < 4 && is_on_board; i++) {
      int x = origin->x + i / 2 * across.x + i % 2 * up.x;
      int y = origin->y + i / 2 * across.y + i % 2 * up.y;
      is_on_board = x >= 0 && x < board->width && y >= 0 && y < board->height;
      if (!is_on_board) break;
      int cell = board->cell_at[(origin->z * board->height + y) * board->width + x];
      if (is_live(chooser, cell)) block.cells[block.length++] = cell;
    }
    if (is_on_board && block.length >= 3 && block.length <= longest) offer(chooser, block);
  }
}

void features_choose_patterns(FeatureSet *features, const Survey *survey) {
  Chooser chooser = {.features = features, .board = &features->game->board};
  find_live_cells(&chooser, survey);
  const Offset east = {1, 0}, north = {0, 1}, northwest = {-1, 1};
  if (chooser.board->shape != BOARD_GRAPH) add_blocks(&chooser, east, north);
  if (chooser.board->shape == BOARD_HEXAGONAL) {
    add_blocks(&chooser, north, northwest);
    add_blocks(&chooser, east, northwest);
  }
  /* Where pieces travel, runs add less to blocks than they cost. */
  if (features->pattern_count && survey->pieces_travel) return;
  int length = most_cells(features);
  if (length > RUN_LENGTH) length = RUN_LENGTH;
  /* A board whose lines are all shorter gets the longest that it has. */
  for (int before = features->pattern_count; length >= 2 && features->pattern_count == before;
       length--)
    add_runs(&chooser, length);
}
