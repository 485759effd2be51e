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

typedef struct {
  const Game *game;
  const char *across; /* the name of the direction to a cell's image; NULL if each is its own */
  Text text;
} Swapper;

static const char *image_of(const Swapper *swapper, const char *cells) {
  return swapper->across ? collected_format("step(%s, %s)", cells, swapper->across) : cells;
}

static void exchange_pieces(Swapper *swapper) {
  const Game *game = swapper->game;
  Text puts = {0};
  for (int kind = 0; kind < game->kind_count; kind++) {
    const char *name = game->kinds[kind].name;
    const char *of_kind = game->kind_count > 1 ? collected_format(" & %s", name) : "";
    const char *taken = unused_name(game, collected_format("taken_%s", name));
    const char *given = unused_name(game, collected_format("given_%s", name));
    bool is_neutral = game->kinds[kind].is_neutral;
    text_format(&swapper->text, "  let %s = %s%s\n", taken, is_neutral ? "occupied" : "theirs",
                of_kind);
    text_format(&puts, "  put %s at %s\n", name, image_of(swapper, taken));
    if (is_neutral) continue;
    text_format(&swapper->text, "  let %s = mine%s\n", given, of_kind);
    text_format(&puts, "  put opponent %s at %s\n", name, image_of(swapper, given));
  }
  if (game->kind_count) text_format(&swapper->text, "  remove occupied\n%s", text_string(&puts));
  text_free(&puts);
}

static void exchange(Swapper *swapper, const char *name, const char *one, const char *other) {
  const char *held = unused_name(swapper->game, collected_format("held_%s", name));
  text_format(&swapper->text, "let %s = %s; %s = %s; %s = %s", held, one, one, other, other, held);
}

static void exchange_variable(Swapper *swapper, const Field *variable) {
  const char *name = variable->name;
  Text *text = &swapper->text;
  Shape shape = variable->shape;
  if (field_is_per_cell(variable) && swapper->across) {
    text_format(text, "  for c in all if c == lowest(c | %s) {\n    ", image_of(swapper, "c"));
    exchange(swapper, name, collected_format("%s[c]", name),
             collected_format("%s[%s]", name, image_of(swapper, "c")));
    text_add(text, "\n  }\n");
  } else if (shape.dimensions && shape.indices[0] == INDEX_PLAYER) {
    const char *kind = shape.dimensions > 1 ? "[k]" : "";
    text_add(text, *kind ? "  for k in pieces { " : "  ");
    exchange(swapper, name, collected_format("%s[me]%s", name, kind),
             collected_format("%s[opponent]%s", name, kind));
    text_add(text, *kind ? " }\n" : "\n");
  } else if (!shape.dimensions && variable->type == VALUE_PLAYER) {
    text_format(text, "  %s = after(%s)\n", name, name);
  } else if (!shape.dimensions && variable->type == VALUE_CELLS && swapper->across) {
    text_format(text, "  %s = %s\n", name, image_of(swapper, name));
  }
}

/* False if the image of a cell has no simple formula. */
static bool declare_across(Swapper *swapper, const Symmetry *symmetry) {
  const Board *board = &swapper->game->board;
  if (!moves_cells(board, symmetry)) return true;
  const char *x = coordinate_text(board, symmetry, false);
  const char *y = coordinate_text(board, symmetry, true);
  if (!x || !y) return false;
  swapper->across = unused_name(swapper->game, "mirrored");
  text_format(&swapper->text, "direction %s(c) = cell(%s, %s%s)\n", swapper->across, x, y,
              board->depth > 1 ? ", z(c)" : "");
  return true;
}

/* The game's own `turn` may let every rule move, the new one too, or only those that it names. */
Words swap_rules(const Game *game, const Outline *outline, int opener, const Symmetry *symmetry) {
  Swapper swapper = {.game = game};
  Words drafts = {0};
  if (!declare_across(&swapper, symmetry)) return drafts;
  const char *rule = unused_name(game, "swap");
  const char *flag = unused_name(game, "may_swap");
  const char *other = game->players[!opener].name;
  text_format(&swapper.text, "var %s = true\n\nmove %s {\n  require %s and me == %s %s\n", flag,
              rule, flag, other, quoted("only the answer to the first move may swap"));
  exchange_pieces(&swapper);
  for (int i = 0; i < game->variable_count; i++) exchange_variable(&swapper, &game->variables[i]);
  const char *common = collected_text(&swapper.text);
  const char *turns[] = {usual_turn(outline), collected_format("either { move %s } or { %s }", rule,
                                                               usual_turn(outline))};
  for (size_t i = 0; i < COUNT_OF(turns); i++)
    PUSH(drafts, collected_format("%s}\n\nturn {\n  %s\n  if me == %s { %s = false }\n}\n", common,
                                  turns[i], other, flag));
  return drafts;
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
