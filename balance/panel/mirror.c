#include "balance/panel/mirror.h"

#include <string.h>

#include "support/random.h"

static const double TRUE_IMAGE = 4 * MAX_CELLS;

void changed_cells(const Game *game, Position before, Position after,
                   uint64_t cells[MAX_SET_WORDS]) {
  memset(cells, 0, (size_t)game->board.set_words * sizeof *cells);
  for (int i = 0; i < PLANE_FIELDS + game->variable_count; i++)
    position_add_changed_cells(game, &game->fields[i], before, after, cells);
}

/* A hash of all that is on the cell, but not of whose it is. */
static uint64_t content_of(const Game *game, Position position, int cell) {
  Occupant occupant;
  uint64_t hash =
      position_occupant(game, position, cell, &occupant) ? (uint64_t)occupant.kind + 1 : 0;
  for (int i = 0; i < game->variable_count; i++) {
    const Field *field = &game->variables[i];
    int64_t value = field_is_per_cell(field) ? position_number(position, field, cell) : 0;
    for (int element = 0; field->type == VALUE_CELLS && element < field->length; element++)
      value += set_holds(position_cells(game, position, field, element), cell);
    hash = hash_mix(hash, (uint64_t)value);
  }
  return hash;
}

static bool matches_image(const Game *game, const Symmetry *turning, Position position, int cell) {
  return content_of(game, position, cell) == content_of(game, position, turning->cells[cell]);
}

static double merit_on_board(const Game *game, const Symmetry *turning, MirrorTurn turn) {
  uint64_t theirs[MAX_SET_WORDS];
  uint64_t ours[MAX_SET_WORDS];
  changed_cells(game, turn.earlier, turn.now, theirs);
  changed_cells(game, turn.now, turn.after, ours);
  bool is_image = set_size(&game->board, ours) == set_size(&game->board, theirs);
  int symmetry_gained = 0;
  for (int word = 0; word < game->board.set_words; word++) {
    for (uint64_t bits = ours[word]; bits; bits &= bits - 1) {
      int cell = word * 64 + __builtin_ctzll(bits);
      int image = turning->cells[cell];
      is_image &= set_holds(theirs, image) &&
                  content_of(game, turn.after, cell) == content_of(game, turn.now, image);
      symmetry_gained += matches_image(game, turning, turn.after, cell) -
                         matches_image(game, turning, turn.now, cell);
    }
  }
  /* Where no move has been made yet, a pass would be a true image. */
  bool follows_move = turn.earlier.words != turn.now.words;
  return symmetry_gained + (is_image && follows_move ? TRUE_IMAGE : 0);
}

/* From 0 to below 1: the same amounts as the other side, and better on other variables than theirs.
 */
static double merit_in_numbers(const Game *game, MirrorTurn turn) {
  int64_t surplus = 0;
  bool is_apart = true;
  for (int i = 0; i < game->variable_count; i++) {
    const Field *field = &game->variables[i];
    if (field->type == VALUE_CELLS || field_is_on_cells(field)) continue;
    for (int element = 0; element < field->length; element++) {
      int64_t now = position_number(turn.now, field, element);
      int64_t theirs = now - position_number(turn.earlier, field, element);
      int64_t ours = position_number(turn.after, field, element) - now;
      surplus += ours - theirs;
      is_apart &= !ours || !theirs;
    }
  }
  return surplus ? 0 : 0.5 + 0.25 * is_apart;
}

double mirror_merit(const Game *game, const Symmetry *turning, MirrorTurn turn) {
  return merit_in_numbers(game, turn) + (turning ? merit_on_board(game, turning, turn) : 0);
}

const char *mirror_name(const Board *board, const Symmetry *turning) {
  const Cell *first = NULL;
  const Cell *first_image = NULL;
  bool keeps_x = true;
  bool keeps_y = true;
  bool keeps_z = true;
  bool has_one_centre = true;
  for (int i = 0; i < board->cell_count; i++) {
    const Cell *cell = &board->cells[i];
    if (!cell->name) continue;
    if (turning->cells[turning->cells[i]] != i) return NULL;
    const Cell *image = &board->cells[turning->cells[i]];
    if (!first) {
      first = cell;
      first_image = image;
    }
    keeps_x &= image->x == cell->x;
    keeps_y &= image->y == cell->y;
    keeps_z &= image->z == cell->z;
    has_one_centre &= cell->x + image->x == first->x + first_image->x &&
                      cell->y + image->y == first->y + first_image->y;
  }
  if (keeps_x && keeps_y) return keeps_z ? "on the same cells" : "between the levels";
  if (keeps_y) return "from left to right";
  if (keeps_x) return "from top to bottom";
  return has_one_centre ? "through the centre" : "across a diagonal";
}
