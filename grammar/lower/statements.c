#include "grammar/lower/statements.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/indexing.h"
#include "grammar/lower/piles.h"
#include "grammar/lower/rounds.h"
#include "grammar/lower/sound.h"
#include "grammar/lower/stacks.h"
#include "grammar/lower/tells.h"

void add_watch(Lowering *lowering, WatchKind kind, Place place, const char *message) {
  Path *path = &lowering->path;
  if (!lowering->options->explains || !path->phase || !path->trail) return;
  block_add(lowering->block, (Node){NODE_CALL, OP_WATCH, path->trail->term,
                                    .numbers = {lowering->unit->watches.count}});
  path->progress++;
  PUSH(lowering->unit->watches, (Watch){kind, path->rule, path->progress, place, message});
}

static void lower_statements_into(Lowering *lowering, Block *block, Statements statements) {
  Cursor outer = enter_block(lowering, block);
  lower_statements(lowering, statements);
  go_back(lowering, outer);
}

static void check_statement_types(Lowering *lowering, Statements statements) {
  if (!statements.count || statements.items[0]->has_been_typed) return;
  Block unused = {0};
  Branch branch = begin_branch(lowering, &unused);
  lowering->dry++;
  lower_statements(lowering, statements);
  lowering->dry--;
  end_branch(lowering, &branch);
}

static const Term *term_to_store(Lowering *lowering, Rvalue value, Type type, Place place) {
  if (value.type == TYPE_DIRECTION && type == TYPE_CELLS)
    return type_error(lowering, place,
                      "a variable keeps the type of its first value, so start it as a direction; "
                      "or store step(c, direction)",
                      "this is a direction, but the variable holds a set of cells")
        .term;
  value = convert(lowering, value, type, place);
  Rvalues choices =
      value.type == TYPE_DIRECTION ? direction_choices(lowering, value) : (Rvalues){0};
  for (int i = 0; i < choices.count; i++)
    if (choices.items[i].term->number >= lowering->unit->program.direction_count)
      return value_error(lowering, place, "declare it: direction name = ...",
                         "a variable holds only the board's own directions and declared ones")
          .term;
  return value.term;
}

static void add_targets(Lowering *lowering, Node *change, Rvalue place, const Term *const *indices,
                        const Term *is_meant, Rvalue value, Place where) {
  Ir *ir = lowering->ir;
  for (int i = 0; place.type == TYPE_LIST && i < place.items.count; i++) {
    const Term *is_this =
        *indices ? BINARY(BOTH, is_meant, BINARY(EQUAL, *indices, NUMBER(i))) : is_meant;
    if (is_this != ir->no)
      add_targets(lowering, change, place.items.items[i], indices + !!*indices, is_this, value,
                  where);
  }
  const Term *term =
      has_term(place.type) ? term_to_store(lowering, value, place.type, where) : NULL;
  if (!term) return;
  if (place.term->var->family == FAMILY_PILES) {
    transfer_cards(lowering, term, place.term, where);
    return;
  }
  place.term->var->is_one_cell &= term->kind == TERM_SINGLE;
  PUSH(change->targets, place.term->var);
  PUSH(change->values, SELECT(is_meant, term, place.term));
}

static void fill_packed(Lowering *lowering, Rvalue packed, const Term *value, Place where) {
  Ir *ir = lowering->ir;
  Cursor outer = enter_block(lowering, lowering->block);
  while (!is_element(packed)) {
    const Index *index = &packed.field->shape.indices[packed.dimension];
    Rvalue source = {TYPE_RANGE, .term = ir->no, .last = NUMBER(index->count - 1)};
    if (index->kind == INDEX_CELL) source = rvalue_of(TYPE_CELLS, lowering->all_cells);
    Node *loop = add_loop(lowering, source, where, &(Rvalue){0});
    enter_block(lowering, &loop->body);
    packed = packed_row(lowering, packed, loop->result->term);
  }
  store_element(lowering, packed, value);
  go_back(lowering, outer);
}

void store_in(Lowering *lowering, Rvalue place, Rvalue value, Place where) {
  if (place.type == TYPE_PACKED) {
    const Term *term = term_to_store(lowering, value, place.inner, where);
    if (term) fill_packed(lowering, place, term, where);
    return;
  }
  Node change = {.kind = NODE_ASSIGN};
  add_targets(lowering, &change, place, (const Term *[]){NULL}, lowering->ir->yes, value, where);
  block_add(lowering->block, change);
}

static void report_indices(Lowering *lowering, const Statement *statement) {
  type_error(lowering, statement->assign.target->place,
             "a variable for each player is declared as: var name[player] = 0",
             "this has more indices than its variable");
}

/* One value may fill a row by numbers or words. Any other index that is left out was forgotten. */
static bool may_be_filled(Rvalue row) {
  for (int i = row.dimension; row.type == TYPE_PACKED && i < row.field->shape.dimensions; i++)
    if (row.field->shape.indices[i].kind < INDEX_NUMBER) return false;
  for (; row.type == TYPE_LIST; row = row.items.items[0])
    if (row.index->kind < INDEX_NUMBER) return false;
  return row.type == TYPE_PACKED || has_term(row.type);
}

/* The subscripts come last first. */
static void assign_packed(Lowering *lowering, const Statement *statement, Rvalue place,
                          Expressions subscripts, Rvalue value) {
  for (int i = subscripts.count - 1; i >= 0 && place.type == TYPE_PACKED; i--) {
    if (is_element(place)) {
      report_indices(lowering, statement);
      return;
    }
    place = packed_row_named(lowering, place, subscripts.items[i]);
  }
  if (place.type == TYPE_PACKED && may_be_filled(place))
    store_in(lowering, place, is_element(place) ? value : settle(lowering, value),
             statement->assign.value->place);
  else
    convert(lowering, unpacked(lowering, place, statement->place), TYPE_NUMBER,
            statement->assign.target->place);
}

static void lower_assignment(Lowering *lowering, const Statement *statement) {
  Expression *target = statement->assign.target;
  Place where = statement->assign.value->place;
  Rvalue value = lower_expression(lowering, statement->assign.value);
  Expressions subscripts = {0};
  for (; target->kind == EXPRESSION_BINARY; target = target->operation.left)
    PUSH(subscripts, target->operation.right);
  Rvalue place = lower_place(lowering, target), inner = place;
  if (place.type == TYPE_ERROR) return;
  if (place.type == TYPE_PACKED) {
    assign_packed(lowering, statement, place, subscripts, value);
    return;
  }
  const Term *indices[MAX_DIMENSIONS + 1] = {0};
  for (int i = 0; i < subscripts.count; i++) {
    if (inner.type != TYPE_LIST) {
      report_indices(lowering, statement);
      return;
    }
    indices[i] = checked_index(lowering, inner, subscripts.items[subscripts.count - 1 - i]);
    if (!indices[i]) return;
    inner = inner.items.items[0];
  }
  if (!may_be_filled(inner)) {
    convert(lowering, inner, TYPE_NUMBER, statement->assign.target->place);
    return;
  }
  Node change = {.kind = NODE_ASSIGN};
  add_targets(lowering, &change, place, indices, lowering->ir->yes, value, where);
  block_add(lowering->block, change);
}

static void lower_local(Lowering *lowering, const Statement *statement) {
  Expression *expression = statement->binding.value;
  Rvalue value = lower_expression(lowering, expression);
  Rvalue *local = local_named(lowering, statement->binding.name);
  if (statement->kind == STATEMENT_LET || value.type == TYPE_ERROR) {
    *local = settle(lowering, value);
  } else if (has_term(value.type)) {
    *local = rvalue_of(value.type, new_variable(lowering, value.type)->term);
    local->term->var->is_one_cell = value.type == TYPE_CELLS;
    store_in(lowering, *local, value, expression->place);
  } else {
    *local = type_error(lowering, expression->place, "name it with `let`",
                        "a variable cannot hold %s", type_name(value.type));
  }
  name_local(*local, statement->binding.name);
}

static bool may_narrow(Lowering *lowering, const Statement *statement) {
  const Path *path = &lowering->path;
  if (!path->is_after_roll) return true;
  if (path->is_after_round || !path->phase) {
    type_error(lowering, statement->place, "put it in the move rule, or use `if`",
               "there is no move to refuse here, %s",
               path->is_after_round ? "after `together move`" : "before the turn's first choice");
    return false;
  }
  type_error(lowering, statement->place,
             "put it before the roll, or after a `pick` that follows the roll",
             "a move cannot be refused once it has rolled");
  return false;
}

void add_require(Lowering *lowering, const Term *holds, Place place, const char *reason) {
  Ir *ir = lowering->ir;
  if (!holds || holds == ir->yes) return;
  if (lowering->options->explains) {
    Cursor outer = enter_if(lowering, UNARY(NOT, holds));
    add_watch(lowering, WATCH_REQUIRE, place, reason);
    go_back(lowering, outer);
  }
  block_add(lowering->block, (Node){NODE_REQUIRE, .a = holds});
}

static void lower_require(Lowering *lowering, const Statement *statement) {
  if (lowering->path.flaw) {
    lower_soundness_line(lowering, statement);
    return;
  }
  const Term *holds = lower_as(lowering, statement->simple.value, TYPE_TRUTH);
  const char *reason = statement->simple.reason.text;
  if (!reason) reason = "this does not hold";
  if (lowering->path.is_setup)
    fail_if(lowering, term_unary(lowering->ir, TERM_NOT, holds), statement->place, reason);
  else if (may_narrow(lowering, statement))
    add_require(lowering, holds, statement->place, reason);
}

/* Where one move prefers a decimal, the whole numbers that it meets must count in thousandths too.
 */
static void scale_preferences(Lowering *lowering, int rank, Type newest) {
  enum { MOST_SCALED = 1000000 }; /* beyond it they go on in ones, and so still fit and differ */
  Ir *ir = lowering->ir;
  Block *wholes = &lowering->whole_preferences[rank];
  if (newest == TYPE_DECIMAL)
    lowering->prefers_decimals[rank] = true;
  else
    PUSH(*wholes, lowering->block->items[lowering->block->count - 1]);
  while (lowering->prefers_decimals[rank] && wholes->count) {
    const Term **value = wholes->items[--wholes->count]->values.items;
    const Term *near = BINARY(MAX, BINARY(MIN, *value, NUMBER(MOST_SCALED)), NUMBER(-MOST_SCALED));
    const Term *scaled = BINARY(ADD, *value, BINARY(MULTIPLY, near, NUMBER(DECIMAL_SCALE - 1)));
    *value = BINARY(MAX, BINARY(MIN, scaled, NUMBER(INT32_MAX)), NUMBER(INT32_MIN));
  }
}

static void lower_prefer(Lowering *lowering, const Statement *statement) {
  Path *path = &lowering->path;
  if (path->is_setup || path->flaw) {
    type_error(lowering, statement->place, "it belongs in a `move` rule",
               "there are no moves to choose among here");
    return;
  }
  Rvalue value = lower_expression(lowering, statement->simple.value);
  if (value.type != TYPE_TRUTH && value.type != TYPE_DECIMAL)
    value = convert(lowering, value, TYPE_NUMBER, statement->simple.value->place);
  if (!may_narrow(lowering, statement) || !path->phase || !value.term || lowering->dry) return;
  if (path->preference_count == MAX_PREFERENCES) {
    type_error(lowering, statement->place, "join some into one number: 100 * a + b",
               "a move may have at most %d `prefer` lines", MAX_PREFERENCES);
    return;
  }
  path->phase->has_preferences = true;
  path->preference_place = statement->place;
  block_add_assign(lowering->block, path->preferences[path->preference_count]->var, value.term);
  scale_preferences(lowering, path->preference_count, value.type);
  path->preference_count++;
}

static void lower_if(Lowering *lowering, const Statement *statement) {
  const Term *condition = lower_as(lowering, statement->choice.condition, TYPE_TRUTH);
  Statements then = statement->choice.then, otherwise = statement->choice.otherwise;
  if (term_is_constant(condition)) {
    check_statement_types(lowering, condition->number ? otherwise : then);
    lower_statements(lowering, condition->number ? then : otherwise);
    return;
  }
  Node *choice = block_add(lowering->block, (Node){NODE_IF, .a = condition});
  choice->stays_branch = statement->choice.condition->stays_branch;
  int before = lowering->path.preference_count;
  lower_statements_into(lowering, &choice->body, then);
  int after = lowering->path.preference_count;
  lowering->path.preference_count = before;
  lower_statements_into(lowering, &choice->other, otherwise);
  if (after > lowering->path.preference_count) lowering->path.preference_count = after;
}

typedef struct {
  Visitor visitor;
  Statements body;
} LoopBody;

static void visit_body(Lowering *lowering, Visitor *visitor) {
  lower_statements(lowering, ((LoopBody *)visitor)->body);
}

static void lower_while(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  Node *loop = block_add(lowering->block,
                         (Node){NODE_WHILE, .numbers = {loop_check(lowering, statement->place)}});
  Cursor outer = enter_block(lowering, &loop->other);
  loop->a = lower_as(lowering, statement->loop.subject, TYPE_TRUTH);
  if (lowering->path.skips_if_ended)
    loop->a = BINARY(BOTH, loop->a, BINARY(EQUAL, lowering->unit->ending->term, ir->no));
  go_back(lowering, outer);
  lower_statements_into(lowering, &loop->body, statement->loop.body);
}

static void lower_view(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  const Term *player =
      settle_term(lowering, lower_as_real(lowering, statement->loop.subject, TYPE_PLAYER));
  for (int seat = 0; seat < lowering->unit->game.player_count; seat++) {
    const Term *is_this = BINARY(EQUAL, player, NUMBER(seat));
    if (is_this == ir->no) continue;
    Cursor outer = enter_view(lowering, seat);
    if (is_this != ir->yes) enter_if(lowering, is_this);
    lower_statements(lowering, statement->loop.body);
    go_back(lowering, outer);
  }
}

static void lower_action(Lowering *lowering, const Expression *call) {
  const Declaration *action = call->call.name.symbol->declaration;
  Cursor outer = enter_call(lowering, call);
  if (action->kind == DECLARATION_SETUP) lower_diagram(lowering, action);
  lower_statements(lowering, action->body);
  go_back(lowering, outer);
}

static void lower_by_kind(Lowering *lowering, Statement *statement) {
  switch (statement->kind) {
  case STATEMENT_LET:
  case STATEMENT_VAR: lower_local(lowering, statement); break;
  case STATEMENT_REQUIRE: lower_require(lowering, statement); break;
  case STATEMENT_PREFER: lower_prefer(lowering, statement); break;
  case STATEMENT_NEXT: {
    const Term *player = lower_as_real(lowering, statement->simple.value, TYPE_PLAYER);
    lowering->has_next = true;
    if (lowering->path.next_mover)
      block_add_assign(lowering->block, lowering->path.next_mover, player);
    else if (!lowering->dry && !lowering->path.round)
      type_error(lowering, statement->place, "put it after the `if`",
                 "`next` cannot follow a roll that opens `turn` under an `if`");
    break;
  }
  case STATEMENT_REMOVE: lower_remove(lowering, statement); break;
  case STATEMENT_CALL: lower_action(lowering, statement->simple.value); break;
  case STATEMENT_PUT: lower_put(lowering, statement); break;
  case STATEMENT_CARRY: lower_carry(lowering, statement); break;
  case STATEMENT_ASSIGN: lower_assignment(lowering, statement); break;
  case STATEMENT_TELL:
  case STATEMENT_REVEAL:
  case STATEMENT_SILENT: lower_telling(lowering, statement); break;
  case STATEMENT_IF: lower_if(lowering, statement); break;
  case STATEMENT_FOR:
    lower_iteration(lowering, &statement->loop.iteration,
                    &(LoopBody){{visit_body, .must_unroll = false}, statement->loop.body}.visitor);
    break;
  case STATEMENT_WHILE: lower_while(lowering, statement); break;
  case STATEMENT_AS: lower_view(lowering, statement); break;
  default: lower_result(lowering, statement);
  }
}

void lower_statement(Lowering *lowering, Statement *statement) {
  Ir *ir = lowering->ir;
  Path *path = &lowering->path;
  if (!descend(lowering, statement->place, 1, 1)) return;
  statement->has_been_typed = true;
  Cursor outer = path->skips_if_ended
                     ? enter_if(lowering, BINARY(EQUAL, lowering->unit->ending->term, ir->no))
                     : enter_block(lowering, lowering->block);
  /* Set before a loop's body is lowered, for its next round must be skipped too. */
  if (statement->deeds & DOES_END && path->next_mover) {
    path->skips_if_ended = true;
    path->may_have_ended = true;
  }
  path->opens_turn &= !(statement->deeds & DOES_CHANGE);
  Block *block = lowering->block;
  int first = block->count;
  lower_by_kind(lowering, statement);
  if (path->round)
    check_round_statement(lowering, statement,
                          (Block){block->items + first, block->count - first, 0});
  go_back(lowering, outer);
  ascend(lowering, 1);
}

void lower_statements(Lowering *lowering, Statements statements) {
  for (int i = 0; i < statements.count; i++) lower_statement(lowering, statements.items[i]);
}
