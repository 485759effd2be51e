#include "check/coverage.h"

#include <string.h>

#include "support/words.h"

enum { MOST_NAMED = 12, SMALLEST_PATTERN = 4 };

Coverage coverage_start(const Game *game) {
  Engine *engine = engine_create(game);
  uint64_t *start = collected_plain((size_t)game->position_words, sizeof *start);
  memcpy(start, engine_position(engine).words, (size_t)game->position_words * sizeof *start);
  engine_free(engine);
  return (Coverage){.game = game,
                    .start = {.words = start},
                    .rules = NEW_ARRAY(bool, game->rule_count),
                    .endings = NEW_ARRAY(bool, game->ending_count)};
}

void coverage_note_move(Coverage *coverage, const MoveList *list, Move move) {
  int rule = move_rule(coverage->game, move);
  if (rule == NO_RULE) return;
  coverage->rules[rule] = true;
  move_add_cells(coverage->game, list, move, coverage->cells);
}

void coverage_note_position(Coverage *coverage, Position position) {
  const Game *game = coverage->game;
  for (int owner = 0; owner < game->owner_count; owner++)
    for (int word = 0; word < game->board.set_words; word++)
      coverage->cells[word] |= position_plane(game, position, owner)[word];
  for (const Field *variable = game->variables; variable < game->variables + game->variable_count;
       variable++)
    position_add_changed_cells(game, variable, coverage->start, position, coverage->cells);
}

static bool is_same_place(Place a, Place b) {
  if (!a.source || !b.source) return a.source == b.source;
  return a.offset == b.offset && !strcmp(a.source->name, b.source->name);
}

void coverage_merge(Coverage *coverage, const Coverage *other) {
  const Game *game = coverage->game, *variant = other->game;
  for (int i = 0; i < variant->rule_count; i++)
    for (int j = 0; other->rules[i] && j < game->rule_count; j++)
      coverage->rules[j] |= is_same_place(game->rules[j].place, variant->rules[i].place);
  for (int i = 0; i < variant->ending_count; i++)
    for (int j = 0; other->endings[i] && j < game->ending_count; j++)
      coverage->endings[j] |= is_same_place(game->endings[j].place, variant->endings[i].place);
  const Board *board = &game->board;
  /* A cell of a board of another size is another cell, whatever its name. */
  if (board->width == variant->board.width && board->height == variant->board.height &&
      board->cell_count == variant->board.cell_count)
    for (int word = 0; word < board->set_words; word++)
      coverage->tested_cells[word] |= other->cells[word];
}

bool coverage_has_ending(const Coverage *coverage) {
  return memchr(coverage->endings, true, (size_t)coverage->game->ending_count) != NULL;
}

/* ---- What is unused ---- */

static int parity(const Cell *cell) { return cell->x % 2 + 2 * (cell->y % 2); }

/* A grid may leave out a whole colour of its chequering, or all the crossings between its squares.
 * That is a design and not a slip. Returns a bit for each parity() that is left out so. */
static unsigned parities_left_out(const Coverage *coverage) {
  const Board *board = &coverage->game->board;
  if (board->shape != BOARD_GRID || board->width < SMALLEST_PATTERN ||
      board->height < SMALLEST_PATTERN)
    return 0;
  unsigned unused = 15, mixed = 1U << 1 | 1U << 2;
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name && set_holds(coverage->cells, cell))
      unused &= ~(1U << parity(&board->cells[cell]));
  if (unused == 15) return 0;
  return (unused & mixed) == mixed ? unused : unused & ~mixed;
}

static int find_unused_cells(const Coverage *coverage, uint64_t *unused) {
  const Board *board = &coverage->game->board;
  if (board->grows) return 0;
  unsigned left_out = parities_left_out(coverage);
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name && !set_holds(coverage->cells, cell) &&
        !set_holds(coverage->tested_cells, cell) && !(left_out >> parity(&board->cells[cell]) & 1))
      set_include(unused, cell);
  return set_size(board, unused);
}

static bool is_own(const Game *game, Place place) { return place.source == game->sources[0]; }

static bool misses_rule(const Coverage *coverage, int index) {
  const Rule *rule = &coverage->game->rules[index];
  return !coverage->rules[index] && !rule->is_untraced && is_own(coverage->game, rule->place);
}

static bool misses_ending(const Coverage *coverage, int ending) {
  return !coverage->endings[ending] &&
         is_own(coverage->game, coverage->game->endings[ending].place);
}

bool coverage_is_complete(const Coverage *coverage) {
  for (int rule = 0; rule < coverage->game->rule_count; rule++)
    if (misses_rule(coverage, rule)) return false;
  for (int ending = 0; ending < coverage->game->ending_count; ending++)
    if (misses_ending(coverage, ending)) return false;
  uint64_t unused[MAX_SET_WORDS] = {0};
  return !find_unused_cells(coverage, unused);
}

const char *cell_names(const Board *board, const uint64_t *set) {
  int left = set_size(board, set), named = 0;
  const char *names = "";
  for (int cell = 0; left; cell++) {
    if (!set_holds(set, cell)) continue;
    if (named == MOST_NAMED) return collected_format("%sand %d more", names, left);
    named++;
    left--;
    const char *separator = left > 1 ? ", " : " and ";
    names = collected_format("%s%s%s", names, board->cells[cell].name, left ? separator : "");
  }
  return names;
}

void coverage_report(const Coverage *coverage, Checker *checker) {
  static const char if_rare[] = "if it is right but rare, add a test that reaches it";
  const Game *game = coverage->game;
  for (int rule = 0; rule < game->rule_count; rule++)
    if (misses_rule(coverage, rule))
      checker_warn(checker, game->rules[rule].place, if_rare,
                   "the rule '%s' was never used: it gave no legal move in any random game or test",
                   game->rules[rule].name);
  for (int ending = 0; ending < game->ending_count; ending++)
    if (misses_ending(coverage, ending))
      checker_warn(checker, game->endings[ending].place, if_rare,
                   "this end condition was never used: it decided no random game and no test");
  uint64_t unused[MAX_SET_WORDS] = {0};
  int count = find_unused_cells(coverage, unused);
  if (count)
    checker_warn(checker, (Place){0},
                 "look for a slip in the rules, or leave it out of the board with 'without'. A "
                 "cell is used once a move picks it, or a piece stands on it",
                 "the cell%s %s %s never used in any random game or test", plural(count),
                 cell_names(&game->board, unused), count > 1 ? "were" : "was");
}
