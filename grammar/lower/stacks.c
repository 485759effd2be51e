#include "grammar/lower/stacks.h"

#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/indexing.h"
#include "grammar/lower/pieces.h"
#include "grammar/lower/piles.h"
#include "interp/stack.h"

/* Here a cell is its index, a piece is its buried_code(), and a depth counts from 0 at the top. */

static bool has_stacks(const Lowering *lowering) { return lowering->stacks.count; }

/* ---- The fields ---- */

static Rvalue count_at(Lowering *lowering, const Term *cell) {
  return packed_row(lowering, lowering->stacks.items[STACK_COUNTS], cell);
}

static Rvalue buried_at(Lowering *lowering, const Term *cell, const Term *place) {
  return packed_row(lowering, packed_row(lowering, lowering->stacks.items[STACK_PIECES], cell),
                    place);
}

static const Term *buried_count(Lowering *lowering, const Term *cell) {
  return has_stacks(lowering) ? load_element(lowering, count_at(lowering, cell)) : lowering->ir->no;
}

/* Down by so many places, or up by a negative number. Those that pass the top are gone. */
static void sink_buried(Lowering *lowering, const Term *cell, const Term *places) {
  Ir *ir = lowering->ir;
  Rvalue buried = lowering->stacks.items[STACK_PIECES];
  int bits = buried.field->packed_bits;
  block_add(lowering->block, (Node){NODE_CALL, OP_SHIFT_BITS, cell,
                                    BINARY(MULTIPLY, places, NUMBER(bits)), .memory = buried.memory,
                                    .numbers = {bits * buried.field->shape.indices[1].count}});
}

static void clear_buried(Lowering *lowering, const Term *cell) {
  store_element(lowering, count_at(lowering, cell), lowering->ir->no);
  sink_buried(lowering, cell, term_number(lowering->ir, -MAX_STACK_HEIGHT));
}

/* ---- One piece ---- */

static const Term *owner_of_piece(Lowering *lowering, const Term *piece, bool wants_kind) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  Terms parts = {0};
  PUSH(parts, ir->no);
  for (int32_t code = 1; code <= game->owner_count * game->kind_count; code++)
    PUSH(parts,
         NUMBER(wants_kind ? buried_piece(game, code).kind : buried_piece(game, code).owner));
  return term_look_up(ir, ir_lookup(ir, parts, ir->no), piece);
}

static const Term *top_piece(Lowering *lowering, const Term *cell) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  const Term *piece = ir->no;
  for (int owner = 0; owner < game->owner_count; owner++)
    piece = SELECT(BINARY(HAS, owned_by(lowering, owner), cell),
                   NUMBER(buried_code(game, (Occupant){owner, 0})), piece);
  for (int kind = 1; kind < game->kind_count; kind++) {
    const Term *is_kind = BINARY(HAS, cells_of_kind(lowering, NUMBER(kind)), cell);
    piece = BINARY(ADD, piece, SELECT(is_kind, NUMBER(kind), ir->no));
    if (piece->depth >= MAX_TERM_DEPTH) piece = settle_term(lowering, piece);
  }
  return settle_term(lowering, piece);
}

/* 0 below the bottom. */
static const Term *piece_at_depth(Lowering *lowering, const Term *cell, const Term *depth) {
  Ir *ir = lowering->ir;
  const Term *is_top = BINARY(EQUAL, depth, ir->no);
  const Term *top = is_top == ir->no ? ir->no : top_piece(lowering, cell);
  if (is_top == ir->yes || !has_stacks(lowering)) return SELECT(is_top, top, ir->no);
  const Term *last = NUMBER(lowering->unit->game.highest_stack - 2);
  const Term *place = BINARY(SUBTRACT, depth, ir->yes);
  const Term *buried = load_element(
      lowering, buried_at(lowering, cell, BINARY(MIN, BINARY(MAX, place, ir->no), last)));
  return SELECT(is_top, top, SELECT(BINARY(LESS, last, place), ir->no, buried));
}

static void set_top_piece(Lowering *lowering, const Term *cell, const Term *piece) {
  Ir *ir = lowering->ir;
  remove_pieces(lowering, UNARY(SINGLE, cell));
  put_pieces(lowering, owner_of_piece(lowering, piece, false),
             owner_of_piece(lowering, piece, true),
             SELECT(BINARY(LESS, ir->no, piece), UNARY(SINGLE, cell), ir->nothing));
}

static const Term *height_at(Lowering *lowering, const Term *cell) {
  Ir *ir = lowering->ir;
  return BINARY(ADD, buried_count(lowering, cell), BINARY(HAS, occupied_cells(lowering), cell));
}

static void add_piece(Lowering *lowering, const Term *cell, const Term *piece, Placing placing,
                      Place place) {
  Ir *ir = lowering->ir;
  int highest = lowering->unit->game.highest_stack;
  const Term *covered = top_piece(lowering, cell);
  Cursor outer = enter_if(lowering, BINARY(LESS, ir->no, covered));
  const Term *count = buried_count(lowering, cell);
  fail_if(lowering, BINARY(LESS, NUMBER(highest - 2), count), place,
          collected_format("this stack would be higher than the %d that `stacks` allows", highest));
  store_element(lowering, count_at(lowering, cell), BINARY(ADD, count, ir->yes));
  if (placing == PLACING_UNDER) {
    store_element(lowering, buried_at(lowering, cell, count), piece);
  } else {
    sink_buried(lowering, cell, ir->yes);
    store_element(lowering, buried_at(lowering, cell, ir->no), covered);
  }
  go_back(lowering, outer);
  if (placing == PLACING_UNDER) piece = SELECT(BINARY(LESS, ir->no, covered), covered, piece);
  set_top_piece(lowering, cell, piece);
}

/* ---- Several ---- */

/* Moves into a loop, unless there is surely just one value. */
static const Term *enter_each(Lowering *lowering, Rvalue source, Place place) {
  Ir *ir = lowering->ir;
  if (source.type == TYPE_RANGE && source.term == source.last) return source.term;
  if (source.type == TYPE_CELLS && UNARY(COUNT, source.term) == ir->yes)
    return UNARY(FIRST, source.term);
  Rvalue item;
  Node *loop = add_loop(lowering, source, place, &item);
  enter_block(lowering, &loop->body);
  return loop->result->term;
}

static Rvalue places_below(Ir *ir, const Term *count) {
  return (Rvalue){TYPE_RANGE, .term = ir->no, .last = BINARY(SUBTRACT, count, ir->yes)};
}

static void clear_under(Lowering *lowering, const Term *cells, Place place) {
  Ir *ir = lowering->ir;
  if (!has_stacks(lowering)) return;
  Cursor outer = enter_block(lowering, lowering->block);
  const Term *cell = enter_each(lowering, rvalue_of(TYPE_CELLS, cells), place);
  if (lowering->env.user_use.source)
    fail_if(lowering, BINARY(LESS, ir->no, buried_count(lowering, cell)), place,
            "this moves single pieces, but there is a stack here: move stacks with `->`");
  clear_buried(lowering, cell);
  go_back(lowering, outer);
}

static void remove_pile(Lowering *lowering, Rvalue pile) {
  Ir *ir = lowering->ir;
  const Term *uncovered = settle_term(lowering, piece_at_depth(lowering, pile.term, pile.last));
  const Term *left = BINARY(SUBTRACT, buried_count(lowering, pile.term), pile.last);
  store_element(lowering, count_at(lowering, pile.term), BINARY(MAX, left, ir->no));
  sink_buried(lowering, pile.term, BINARY(SUBTRACT, ir->no, pile.last));
  set_top_piece(lowering, pile.term, uncovered);
}

/* A pile that goes under its own stack turns the stack round, one piece at a time. */
static void move_pile(Lowering *lowering, Rvalue pile, const Term *to, Placing placing,
                      Place place) {
  Ir *ir = lowering->ir;
  Cursor outer = enter_block(lowering, lowering->block);
  if (placing == PLACING_UNDER) {
    enter_each(lowering, places_below(ir, pile.last), place);
    const Term *piece = top_piece(lowering, pile.term);
    remove_pile(lowering, (Rvalue){TYPE_TOP, .term = pile.term, .last = ir->yes});
    add_piece(lowering, to, piece, placing, place);
  } else {
    enter_if(lowering, UNARY(NOT, BINARY(EQUAL, pile.term, to)));
    Cursor apart = enter_block(lowering, lowering->block);
    if (placing == PLACING_AT) {
      clear_buried(lowering, to);
      remove_pieces(lowering, UNARY(SINGLE, to));
    }
    Rvalue places = places_below(ir, pile.last);
    const Term *depth = BINARY(SUBTRACT, places.last, enter_each(lowering, places, place));
    add_piece(lowering, to, settle_term(lowering, piece_at_depth(lowering, pile.term, depth)),
              PLACING_ON, place);
    go_back(lowering, apart);
    remove_pile(lowering, pile);
  }
  go_back(lowering, outer);
}

static void carry_buried(Lowering *lowering, const Term *from, const Term *to, Place place) {
  Ir *ir = lowering->ir;
  Cursor outer = enter_if(lowering, UNARY(NOT, BINARY(EQUAL, from, to)));
  Cursor apart = enter_block(lowering, lowering->block);
  const Term *count = buried_count(lowering, from);
  clear_buried(lowering, to);
  store_element(lowering, count_at(lowering, to), count);
  const Term *depth = enter_each(lowering, places_below(ir, count), place);
  store_element(lowering, buried_at(lowering, to, depth),
                load_element(lowering, buried_at(lowering, from, depth)));
  go_back(lowering, apart);
  clear_buried(lowering, from);
  go_back(lowering, outer);
}

void bury_as_in(Lowering *lowering, const uint64_t *words, Place place) {
  Ir *ir = lowering->ir;
  clear_under(lowering, lowering->all_cells, place);
  for (int i = 0; i < lowering->stacks.count; i++) {
    Rvalue element = lowering->stacks.items[i];
    for (int at = 0; at < element.field->length; at++) {
      int32_t value = position_number((Position){.words = words}, element.field, at);
      if (!value) continue;
      element.term = NUMBER(at);
      store_element(lowering, element, NUMBER(value));
    }
  }
}

/* ---- Statements ---- */

static bool needs_stacks(Lowering *lowering, Place place) {
  if (!has_stacks(lowering))
    type_error(lowering, place,
               "write `put kind at cells`; for pieces that pile up, add a line such as: stacks 8",
               "this is about a stack, but the game has no `stacks`");
  return has_stacks(lowering);
}

static void put_pile(Lowering *lowering, const Statement *statement, Rvalue pile) {
  Expression *target = statement->put.cells;
  if (statement->put.owner)
    type_error(lowering, statement->put.owner->place, "leave out the player",
               "the pieces of a stack keep their owners");
  const Term *to = cell_index(lowering, lower_as(lowering, target, TYPE_CELLS), target->place);
  move_pile(lowering, settle(lowering, pile), settle_term(lowering, to), statement->put.placing,
            statement->place);
}

void lower_put(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  Place place = statement->place;
  const Term *player = statement->put.owner
                           ? lower_as_real(lowering, statement->put.owner, TYPE_PLAYER)
                           : NUMBER(lowering->env.me);
  Rvalue what = lower_expression(lowering, statement->put.kind);
  if (what.type == TYPE_TOP) {
    put_pile(lowering, statement, what);
    return;
  }
  what = convert(lowering, what, TYPE_PIECE, statement->put.kind->place);
  const Term *kind =
      what.term ? real_value(lowering, what.term, TYPE_PIECE, statement->put.kind->place) : ir->no;
  const Term *cells = lower_as(lowering, statement->put.cells, TYPE_CELLS);
  const Term *owner = owner_for(lowering, player, kind);
  if (statement->put.placing == PLACING_AT) {
    clear_under(lowering, cells, place);
    put_pieces(lowering, owner, kind, cells);
  } else if (needs_stacks(lowering, place)) {
    const Term *first_of_owner = BINARY(MULTIPLY, owner, NUMBER(lowering->unit->game.kind_count));
    const Term *piece =
        settle_term(lowering, BINARY(ADD, BINARY(ADD, first_of_owner, kind), ir->yes));
    Cursor outer = enter_block(lowering, lowering->block);
    const Term *cell =
        enter_each(lowering, rvalue_of(TYPE_CELLS, settle_term(lowering, cells)), place);
    add_piece(lowering, cell, piece, statement->put.placing, place);
    go_back(lowering, outer);
  }
}

void lower_remove(Lowering *lowering, const Statement *statement) {
  Rvalue what = lower_expression(lowering, statement->simple.value);
  if (what.type == TYPE_TOP) {
    remove_pile(lowering, settle(lowering, what));
    return;
  }
  const Term *cells = convert(lowering, what, TYPE_CELLS, statement->simple.value->place).term;
  if (!cells) return;
  clear_under(lowering, cells, statement->place);
  remove_pieces(lowering, cells);
}

void lower_carry(Lowering *lowering, const Statement *statement) {
  Rvalue source = lower_expression(lowering, statement->carry.from);
  if (source.type == TYPE_CARDS) {
    lower_transfer(lowering, source.term, statement);
    return;
  }
  const Term *from = convert(lowering, source, TYPE_CELLS, statement->carry.from->place).term;
  if (!from) return;
  const Term *to = lower_as(lowering, statement->carry.to, TYPE_CELLS);
  const Term *from_cell = cell_index(lowering, from, statement->carry.from->place);
  const Term *to_cell = cell_index(lowering, to, statement->carry.to->place);
  if (has_stacks(lowering)) carry_buried(lowering, from_cell, to_cell, statement->place);
  carry_piece(lowering, from, to);
}

/* ---- Questions ---- */

static Rvalue lower_top(Lowering *lowering, const Term *cell, const Expression *call) {
  Ir *ir = lowering->ir;
  if (!needs_stacks(lowering, call->place)) return error_value();
  Expressions arguments = call->call.arguments;
  const Term *count =
      arguments.count > 1 ? lower_as(lowering, arguments.items[1], TYPE_NUMBER) : ir->yes;
  fail_with_value_if(
      lowering,
      BINARY(EITHER, BINARY(LESS, count, ir->no), BINARY(LESS, height_at(lowering, cell), count)),
      call->place, "this stack does not have ", count, " to take from its top");
  return (Rvalue){TYPE_TOP, .term = cell,
                  .last = BINARY(MIN, BINARY(MAX, count, ir->no), NUMBER(MAX_STACK_HEIGHT))};
}

Rvalue lower_stack_question(Lowering *lowering, Builtin builtin, const Expression *call) {
  Ir *ir = lowering->ir;
  Expression *const *arguments = call->call.arguments.items;
  const Term *cell =
      cell_index(lowering, lower_as(lowering, arguments[0], TYPE_CELLS), arguments[0]->place);
  if (builtin == BUILTIN_TOP) return lower_top(lowering, cell, call);
  const Term *height = height_at(lowering, cell);
  if (builtin == BUILTIN_HEIGHT) return rvalue_of(TYPE_NUMBER, height);
  const Term *level = lower_as(lowering, arguments[1], TYPE_NUMBER);
  fail_with_value_if(lowering,
                     BINARY(EITHER, BINARY(LESS, level, ir->yes), BINARY(LESS, height, level)),
                     call->place, "this stack has no level ", level, "; its bottom is level 1");
  const Term *piece = piece_at_depth(lowering, cell, BINARY(SUBTRACT, height, level));
  if (builtin == BUILTIN_KIND) return rvalue_of(TYPE_PIECE, owner_of_piece(lowering, piece, true));
  const Term *owner = owner_of_piece(lowering, piece, false);
  const Term *last_player = NUMBER(lowering->unit->game.player_count - 1);
  fail_if(lowering, BINARY(LESS, last_player, owner), call->place,
          "the piece at this level is neutral, so it has no owner");
  return rvalue_of(TYPE_PLAYER, BINARY(MIN, owner, last_player));
}
