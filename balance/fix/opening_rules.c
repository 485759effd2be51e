#include "balance/fix/opening_rules.h"

#include "balance/panel/mirror.h"

const char *quoted(const char *words) {
  Text text = {0};
  text_add(&text, "\"");
  for (; *words; words++) {
    if (*words == '"' || *words == '\\') text_add(&text, "\\");
    text_add_bytes(&text, (unsigned char)*words < ' ' ? " " : words, 1);
  }
  text_add(&text, "\"");
  return collected_text(&text);
}

static const char *usual_turn(const Outline *outline) {
  return outline->has_turn ? "super" : "move";
}

/* ---- A swap rule ---- */

/* A coordinate of a cell's image, as so many times its x, so many times its y, and a constant. */
typedef struct {
  int by_x, by_y, constant;
} Formula;

static bool fits(const Board *board, const Symmetry *symmetry, bool is_y, Formula *formula) {
  bool is_first = true;
  for (int i = 0; i < board->cell_count; i++) {
    const Cell *cell = &board->cells[i];
    if (!cell->name) continue;
    const Cell *image = &board->cells[symmetry->cells[i]];
    int constant = (is_y ? image->y : image->x) + 1 - formula->by_x * (cell->x + 1) -
                   formula->by_y * (cell->y + 1);
    if (image->z != cell->z || (!is_first && constant != formula->constant)) return false;
    formula->constant = constant;
    is_first = false;
  }
  return true;
}

static void add_term(int factor, const char *term, Text *out) {
  if (!factor) return;
  if (out->length)
    text_add(out, factor > 0 ? " + " : " - ");
  else if (factor < 0)
    text_add(out, "-");
  text_add(out, term);
}

/* NULL if there is no such formula. */
static const char *coordinate_text(const Board *board, const Symmetry *symmetry, bool is_y) {
  static const int FACTORS[] = {0, 1, -1};
  for (size_t i = 0; i < COUNT_OF(FACTORS) * COUNT_OF(FACTORS); i++) {
    Formula formula = {FACTORS[i % COUNT_OF(FACTORS)], FACTORS[i / COUNT_OF(FACTORS)], 0};
    if (!fits(board, symmetry, is_y, &formula)) continue;
    Text text = {0};
    if (formula.constant) text_format(&text, "%d", formula.constant);
    add_term(formula.by_x, "x(c)", &text);
    add_term(formula.by_y, "y(c)", &text);
    return collected_text(&text);
  }
  return NULL;
}

static bool moves_cells(const Board *board, const Symmetry *symmetry) {
  for (int cell = 0; board->shape != BOARD_NONE && cell < board->cell_count; cell++)
    if (board->cells[cell].name && symmetry->cells[cell] != cell) return true;
  return false;
}

const char *swap_rule(const Board *board, const Symmetry *symmetry) {
  if (!moves_cells(board, symmetry)) return "swap\n";
  const char *x = coordinate_text(board, symmetry, false);
  const char *y = coordinate_text(board, symmetry, true);
  if (!x || !y) return NULL;
  return collected_format("swap(c) = cell(%s, %s%s)\n", x, y, board->depth > 1 ? ", z(c)" : "");
}

/* ---- A set first move ---- */

static void add_condition(Text *conditions, const char *condition) {
  text_format(conditions, "%s%s", conditions->length ? "\n      and " : "", condition);
}

static const char *cell_text(const Board *board, int index) {
  const Cell *cell = &board->cells[index];
  if (board->depth > 1)
    return collected_format("cell(%d, %d, %d)", cell->x + 1, cell->y + 1, cell->z + 1);
  return collected_format("cell(%d, %d)", cell->x + 1, cell->y + 1);
}

static void describe_cell(const Game *game, Position after, int cell, Text *conditions) {
  const char *place = cell_text(&game->board, cell);
  Occupant occupant;
  if (position_occupant(game, after, cell, &occupant)) {
    const char *kind = game->kinds[occupant.kind].name;
    add_condition(conditions, occupant.owner == game->player_count
                                  ? collected_format("%s in %s", place, kind)
                                  : collected_format("%s in owned(%s) & %s", place,
                                                     game->players[occupant.owner].name, kind));
  } else if (game->kind_count) {
    add_condition(conditions, collected_format("%s in empty", place));
  }
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++)
    if (field_is_per_cell(field) && field->type == VALUE_NUMBER)
      add_condition(conditions, collected_format("%s[%s] == %d", field->name, place,
                                                 position_number(after, field, cell)));
}

static void describe_number(const Game *game, const Field *field, Position before, Position after,
                            Text *conditions) {
  bool is_per_player = field_is_per_player(field);
  if (field->type != VALUE_NUMBER || (field->shape.dimensions && !is_per_player)) return;
  for (int i = 0; i < field->length; i++) {
    int32_t value = position_number(after, field, i);
    if (value == position_number(before, field, i)) continue;
    const char *index = is_per_player ? collected_format("[%s]", game->players[i].name) : "";
    add_condition(conditions, collected_format("%s%s == %d", field->name, index, value));
  }
}

const char *first_move_rules(const Game *game, const Outline *outline, Position before,
                             Position after, const char *reason) {
  Text conditions = {0};
  uint64_t cells[MAX_SET_WORDS];
  changed_cells(game, before, after, cells);
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(cells, cell)) describe_cell(game, after, cell, &conditions);
  for (int i = 0; i < game->variable_count; i++)
    describe_number(game, &game->variables[i], before, after, &conditions);
  if (!conditions.length) return NULL;
  const char *flag = unused_name(game, "has_opened");
  return collected_format(
      "var %s = false\n\nturn {\n  %s\n  if not %s {\n    require (%s) %s\n    %s = true\n  }\n}\n",
      flag, usual_turn(outline), flag, collected_text(&conditions), quoted(reason), flag);
}
