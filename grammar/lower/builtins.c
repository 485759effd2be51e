/* The built-in names that are about players, cells and coordinates. */
#include "grammar/lower/cards.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/history.h"
#include "grammar/lower/indexing.h"
#include "grammar/lower/path.h"
#include "grammar/lower/pieces.h"
#include "grammar/lower/stacks.h"

static Rvalue cells(const Term *term) { return rvalue_of(TYPE_CELLS, term); }
static int along(const Cell *cell, int axis) {
  return axis == 0 ? cell->x : axis == 1 ? cell->y : cell->z;
}

static Rvalue numbered_list(Ir *ir, Type type, int count) {
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < count; i++) PUSH(list.items, rvalue_of(type, NUMBER(i)));
  return list;
}

static const Term *cell_argument(Lowering *lowering, const Expression *call) {
  Expression *argument = call->call.arguments.items[0];
  return cell_index(lowering, lower_as(lowering, argument, TYPE_CELLS), argument->place);
}

static Rvalue lower_coordinate(Lowering *lowering, int axis, const Expression *call) {
  Ir *ir = lowering->ir;
  const Board *board = &lowering->geometry.board;
  const Term *cell = cell_argument(lowering, call);
  if (term_is_constant(cell) && board->cell_count)
    return rvalue_of(TYPE_NUMBER, NUMBER(along(&board->cells[cell->number], axis) + 1));
  Terms coordinates = {0};
  for (int i = 0; i < board->cell_count; i++)
    PUSH(coordinates, NUMBER(along(&board->cells[i], axis) + 1));
  return rvalue_of(TYPE_NUMBER, term_look_up(ir, ir_lookup(ir, coordinates, ir->yes), cell));
}

/* The cells that have this coordinate; none, off the board. */
static const Term *slice(Lowering *lowering, int axis, const Term *coordinate) {
  Ir *ir = lowering->ir;
  const Board *board = &lowering->geometry.board;
  int size = axis == 0 ? board->width : axis == 1 ? board->height : board->depth;
  Terms slices = {0};
  for (int at = 0; at <= size; at++) {
    Bits bits = {0};
    if (at >= coordinate->low && at <= coordinate->high)
      FOR_EACH_CELL (cell, &lowering->geometry.all)
        if (along(&board->cells[cell], axis) + 1 == at) bits_add(&bits, cell);
    PUSH(slices, bits_any(bits) ? term_cells(ir, bits) : ir->nothing);
  }
  return term_look_up(ir, ir_lookup(ir, slices, ir->nothing), coordinate);
}

static bool constant_point(Lowering *lowering, const Expression *call, int origin, Point *point) {
  int parts[3] = {0};
  for (int axis = 0; axis < call->call.arguments.count; axis++) {
    Expression *argument = call->call.arguments.items[axis];
    Rvalue part =
        convert(lowering, lower_constant(lowering, argument), TYPE_NUMBER, argument->place);
    if (!part.term) return false;
    if (part.term->number < (origin ? 1 : -MAX_CELLS) || part.term->number > MAX_CELLS) {
      value_error(lowering, argument->place,
                  "coordinates count from 1, and no board is wider than 1024",
                  "this is outside any board");
      return false;
    }
    parts[axis] = (int)part.term->number - origin;
  }
  *point = (Point){parts[0], parts[1], parts[2]};
  return true;
}

static Rvalue lower_cell(Lowering *lowering, const Expression *call) {
  Ir *ir = lowering->ir;
  Rvalue point = {.type = TYPE_POINT};
  if (!lowering->has_board)
    return constant_point(lowering, call, 1, &point.point) ? point : error_value();
  const Term *parts[3] = {ir->yes, ir->yes, ir->yes}, *found = lowering->all_cells;
  int count = call->call.arguments.count;
  bool is_known = count == 3 || lowering->geometry.board.depth <= 1;
  for (int axis = 0; axis < count; axis++) {
    parts[axis] = lower_as(lowering, call->call.arguments.items[axis], TYPE_NUMBER);
    is_known &= term_is_constant(parts[axis]) && parts[axis]->number > 0;
  }
  if (is_known) {
    int cell = geometry_cell(
        &lowering->geometry,
        (Point){(int)parts[0]->number - 1, (int)parts[1]->number - 1, (int)parts[2]->number - 1});
    return cells(UNARY(SINGLE, NUMBER(cell)));
  }
  for (int axis = 0; axis < count; axis++)
    found = BINARY(AND, found, slice(lowering, axis, parts[axis]));
  return cells(found);
}

/* Which of several sets that share no cell holds this one: the last, if no other does. */
static Rvalue lower_occupant(Lowering *lowering, bool wants_kind, const Expression *call) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  const Term *cell = cell_argument(lowering, call), *held = ir->nothing;
  int count = wants_kind ? game->kind_count : game->player_count;
  const Term *found = ir->no;
  for (int i = 0; i < count; i++) {
    const Term *set = wants_kind ? cells_of_kind(lowering, NUMBER(i)) : owned_by(lowering, i);
    if (i) found = SELECT(BINARY(HAS, set, cell), NUMBER(i), found);
    if (!wants_kind) held = BINARY(OR, held, set);
  }
  fail_if(lowering, UNARY(NOT, BINARY(HAS, wants_kind ? occupied_cells(lowering) : held, cell)),
          call->place,
          wants_kind ? "no piece stands on this cell, so it has no kind"
                     : "no player's piece stands on this cell, so it has no owner");
  return rvalue_of(wants_kind ? TYPE_PIECE : TYPE_PLAYER, found);
}

static Rvalue lower_adjacent(Lowering *lowering, bool takes_half) {
  Rvalue list = {.type = TYPE_LIST};
  Points headings = lowering->geometry.headings;
  for (int i = 0; i < headings.count; i++) {
    Point way = headings.items[i];
    bool rises = way.z ? way.z > 0 : way.y ? way.y > 0 : way.x > 0;
    if (rises || !takes_half) PUSH(list.items, direction_by_offset(lowering, way));
  }
  return list;
}

static Rvalue lower_lines(Lowering *lowering, Place place) {
  const Outline *outline = &lowering->geometry.outline;
  if (outline->shape != BOARD_GRAPH)
    return value_error(lowering, place, "on other boards, a row of pieces is line(cells, length)",
                       "only a board made by `graph` has `lines`");
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < outline->lines.count; i++) {
    Bits line = {0};
    for (int k = 0; k < outline->lines.items[i].count; k++) {
      int cell = geometry_cell(&lowering->geometry, outline->lines.items[i].items[k]);
      if (cell != NO_CELL) bits_add(&line, cell);
    }
    PUSH(list.items, cells(term_cells(lowering->ir, line)));
  }
  return list;
}

static Rvalue lower_view(Lowering *lowering, Builtin builtin, Place place) {
  Ir *ir = lowering->ir;
  int me = current_player(lowering, place), players = lowering->unit->game.player_count;
  if (builtin == BUILTIN_ME) return rvalue_of(TYPE_PLAYER, NUMBER(me));
  if (builtin == BUILTIN_MINE) return cells(owned_by(lowering, me));
  if (builtin == BUILTIN_OPPONENT)
    return players == 2
               ? rvalue_of(TYPE_PLAYER, NUMBER(1 - me))
               : value_error(lowering, place, "use after(me), `theirs`, or a `for` over `players`",
                             "`opponent` needs exactly two players, but there %s %d",
                             players == 1 ? "is" : "are", players);
  const Term *theirs = ir->nothing;
  for (int player = 0; player < players; player++)
    if (player != me) theirs = BINARY(OR, theirs, owned_by(lowering, player));
  return cells(theirs);
}

static const Term *lowest_of(Ir *ir, const Term *set) {
  const Term *lowest = BINARY(AND, UNARY(SINGLE, UNARY(FIRST, set)), set);
  /* The first of no cells is index 0, and the simplifications take any single cell to be real. */
  return bits_has(&ir->all, 0) ? lowest : SELECT(UNARY(ANY, set), lowest, ir->nothing);
}

static Rvalue lower_lowest(Lowering *lowering, Expression *argument) {
  Rvalue set = lower_expression(lowering, argument);
  if (set.type != TYPE_CARDS) set = convert(lowering, set, TYPE_CELLS, argument->place);
  return set.term ? rvalue_of(set.type, lowest_of(lowering->ir, set.term)) : set;
}

static Rvalue lower_on_board(Lowering *lowering, Builtin builtin, Expression *call) {
  Ir *ir = lowering->ir;
  Expression *const *arguments = call->call.arguments.items;
  Point offset;
  switch (builtin) {
  case BUILTIN_ALL: return cells(lowering->all_cells);
  case BUILTIN_NOTHING: return cells(ir->nothing);
  case BUILTIN_EMPTY: return cells(BINARY(MINUS, lowering->all_cells, occupied_cells(lowering)));
  case BUILTIN_PIECES:
    if (!lowering->unit->game.kind_count && lowering->rules->declared[DECLARATION_PIECE].count)
      return value_error(
          lowering, call->place,
          "the players, the board and the cards are made first; write the number out",
          "`pieces` is used before there are pieces");
    return numbered_list(ir, TYPE_PIECE, lowering->unit->game.kind_count);
  case BUILTIN_STEP:
  case BUILTIN_RAY:
  case BUILTIN_FLOOD: return lower_walk(lowering, builtin, call);
  case BUILTIN_FIRST: return lower_lowest(lowering, arguments[0]);
  case BUILTIN_ALL_CARDS:
  case BUILTIN_NO_CARDS:
    return lower_all_cards(lowering, builtin == BUILTIN_ALL_CARDS, call->place);
  case BUILTIN_X:
  case BUILTIN_Y:
  case BUILTIN_Z: return lower_coordinate(lowering, (int)(builtin - BUILTIN_X), call);
  case BUILTIN_FILE:
  case BUILTIN_RANK:
  case BUILTIN_LEVEL:
    return cells(slice(lowering, (int)(builtin - BUILTIN_FILE),
                       lower_as(lowering, arguments[0], TYPE_NUMBER)));
  case BUILTIN_KIND:
  case BUILTIN_OWNER:
    if (call->call.arguments.count > 1) return lower_stack_question(lowering, builtin, call);
    return lower_occupant(lowering, builtin == BUILTIN_KIND, call);
  case BUILTIN_HEIGHT:
  case BUILTIN_TOP: return lower_stack_question(lowering, builtin, call);
  case BUILTIN_SHAPE:
  case BUILTIN_ROTATIONS:
  case BUILTIN_REFLECTIONS: return lower_outline(lowering, builtin, call);
  case BUILTIN_NO_PLAYER: return rvalue_of(TYPE_PLAYER, NUMBER(NO_VALUE));
  case BUILTIN_NO_PIECE: return rvalue_of(TYPE_PIECE, NUMBER(NO_VALUE));
  case BUILTIN_NO_DIRECTION: return no_direction(lowering);
  case BUILTIN_OFFSET:
    return constant_point(lowering, call, 0, &offset) ? direction_by_offset(lowering, offset)
                                                      : error_value();
  case BUILTIN_ADJACENT:
  case BUILTIN_AXES: return lower_adjacent(lowering, builtin == BUILTIN_AXES);
  case BUILTIN_LINES: return lower_lines(lowering, call->place);
  case BUILTIN_REPEATS: return lower_repeats(lowering, call);
  case BUILTIN_ME:
  case BUILTIN_OPPONENT:
  case BUILTIN_MINE:
  case BUILTIN_THEIRS: return lower_view(lowering, builtin, call->place);
  default: return compass_direction(lowering, builtin, call->place);
  }
}

Rvalue lower_builtin(Lowering *lowering, Builtin builtin, Expression *call) {
  if (builtin >= BUILTIN_ALL && builtin <= BUILTIN_MIN && call->call.arguments.count)
    return lower_fold(lowering, builtin, call);
  if (builtin >= BUILTIN_GRID) return lower_shape(lowering, builtin, call);
  if (builtin == BUILTIN_KEYS) return lower_keys(lowering, call);
  if (builtin == BUILTIN_TOTALS) return lower_totals(lowering, call);
  if (builtin == BUILTIN_CELL) return lower_cell(lowering, call);
  if (builtin == BUILTIN_PLAYERS)
    return numbered_list(lowering->ir, TYPE_PLAYER, lowering->unit->game.player_count);
  if (lowering->has_board) return lower_on_board(lowering, builtin, call);
  return value_error(lowering, call->place,
                     "the players and the board's shape may depend on parameters alone",
                     "`%s` is used before there is a board", call->call.name.word->text);
}
