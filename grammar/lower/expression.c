/* Names, calls and conditions. */
#include "grammar/lower/expression.h"
#include "grammar/ir/evaluate.h"
#include "grammar/lower/cards.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/indexing.h"
#include "grammar/lower/statements.h"
#include "grammar/lower/turn.h"
#include "support/random.h"

/* A `let` gets only a try at turning out to be a constant, for it can be left to run time. */
enum { FUEL_FOR_CONSTANTS = 100000000, FUEL_FOR_A_TRY = 2000000 };

/* What a declaration has been found to stand for, in a constant and as each player. */
typedef struct {
  const Declaration *declaration;
  Rvalue values[MAX_PLAYERS + 1];
  bool is_left_to_run_time; /* working it out took too long */
} Meaning;

typedef struct Meanings {
  Table table;
  int64_t fuel;
} Meanings;

Meanings *meanings_create(void) {
  Meanings *meanings = NEW(Meanings);
  meanings->fuel = FUEL_FOR_CONSTANTS;
  return meanings;
}

static bool is_of(const void *known, const void *declaration) {
  return ((const Meaning *)known)->declaration == declaration;
}

static Meaning *meaning_of(Lowering *lowering, const Declaration *declaration) {
  TableEntry *entry = table_find(&lowering->meanings->table, hash_mix(0, (uintptr_t)declaration),
                                 is_of, declaration);
  if (!entry->item) entry->item = NEW(Meaning);
  Meaning *meaning = entry->item;
  meaning->declaration = declaration;
  return meaning;
}

Rvalue *definition_of(Lowering *lowering, const Declaration *declaration) {
  return &meaning_of(lowering, declaration)->values[0];
}

Cursor enter_call(Lowering *lowering, const Expression *call) {
  const Declaration *declaration = call->call.name.symbol->declaration;
  Environment env = environment_for(lowering, declaration, call->place);
  for (int i = 0; i < call->call.arguments.count; i++) {
    Rvalue argument = lower_expression(lowering, call->call.arguments.items[i]);
    /* A `let` changes nothing that its arguments read. */
    env.locals[i] = declaration->kind == DECLARATION_LET ? argument : settle(lowering, argument);
  }
  return enter_environment(lowering, env);
}

int current_player(Lowering *lowering, Place place) {
  if (lowering->env.me != NO_PLAYER) return lowering->env.me;
  value_error(lowering, place, "name the player: as white: ...",
              "this needs a player's view, but it is used where there is none");
  return 0;
}

/* Replaces the value's terms by what the block makes of them. */
static bool evaluate_value(Lowering *lowering, Block block, Rvalue *value, int64_t *fuel,
                           ConstantResult *outcome) {
  if (value->type == TYPE_PACKED) return false;
  const Term **terms[] = {&value->term, &value->last, &value->guard};
  for (size_t i = 0; i < COUNT_OF(terms); i++) {
    if (!*terms[i]) continue;
    *outcome = evaluate_constant(lowering->ir, block, *terms[i], fuel);
    if (!outcome->value) return false;
    *terms[i] = outcome->value;
  }
  if (!is_listed(value->type)) return true;
  value->type = TYPE_LIST;
  Rvalues items = value->items;
  value->items = (Rvalues){0};
  for (int i = 0; i < items.count; i++) {
    Rvalue item = items.items[i];
    if (!evaluate_value(lowering, block, &item, fuel, outcome)) return false;
    list_add(lowering, value, item, lowering->ir->yes);
  }
  return true;
}

static Rvalue lower_into(Lowering *lowering, Block *block, Expression *expression) {
  Cursor outer = enter_block(lowering, block);
  Rvalue value = lower_expression(lowering, expression);
  go_back(lowering, outer);
  return value;
}

Rvalue lower_constant(Lowering *lowering, Expression *expression) {
  return lower_constant_or_hint(lowering, expression,
                                "it may use parameters, but not pieces or variables");
}

Rvalue lower_constant_or_hint(Lowering *lowering, Expression *expression, const char *hint) {
  Block block = {0};
  int errors = lowering->unit->diagnostics->error_count;
  Rvalue value = lower_into(lowering, &block, expression);
  ConstantResult outcome = {0};
  if (lowering->unit->diagnostics->error_count > errors) return error_value();
  if (evaluate_value(lowering, block, &value, &lowering->meanings->fuel, &outcome)) return value;
  if (!outcome.failed_check)
    return value_error(lowering, expression->place, hint,
                       "this must be known before the game starts");
  const Check *check = &lowering->unit->checks.items[outcome.failed_check];
  if (lowering->meanings->fuel < 0)
    return value_error(lowering, check->place,
                       "if it does end, work the value out by hand, or with fewer rounds",
                       "this loop passes the limit on the work for a constant");
  if (!check->after_value) return value_error(lowering, check->place, NULL, "%s", check->message);
  return value_error(lowering, check->place, NULL, "%s%lld%s", check->message,
                     (long long)outcome.failed_value, check->after_value);
}

Rvalue lower_provisional_constant(Lowering *lowering, Expression *expression) {
  Table *table = &lowering->meanings->table, before = *table;
  if (before.capacity)
    table->entries = memcpy(NEW_ARRAY(TableEntry, before.capacity), before.entries,
                            before.capacity * sizeof(TableEntry));
  Rvalue value = lower_constant(lowering, expression);
  *table = before;
  return value;
}

const Term *lower_as(Lowering *lowering, Expression *expression, Type type) {
  Rvalue value = convert(lowering, lower_expression(lowering, expression), type, expression->place);
  /* Not a constant, which might rule out a branch or fail a check. */
  return value.type == TYPE_ERROR ? new_variable(lowering, type)->term : value.term;
}

const Term *lower_as_real(Lowering *lowering, Expression *expression, Type type) {
  return real_value(lowering, lower_as(lowering, expression, type), type, expression->place);
}

void check_types_of(Lowering *lowering, Expression *expression) {
  if (!expression || expression->has_been_typed) return;
  Block unused = {0};
  lowering->dry++;
  lower_into(lowering, &unused, expression);
  lowering->dry--;
}

static Rvalue lower_let(Lowering *lowering, const Expression *call,
                        const Declaration *declaration) {
  Rvalue *known = declaration->parameters.count || !lowering->has_board
                      ? NULL
                      : &meaning_of(lowering, declaration)->values[lowering->env.me + 1];
  if (known && known->type) return *known;
  Cursor outer = enter_call(lowering, call);
  Block block = {0};
  Rvalue value = lower_into(lowering, &block, declaration->value), constant = value;
  go_back(lowering, outer);
  int64_t fuel = FUEL_FOR_A_TRY;
  Meaning *meaning = meaning_of(lowering, declaration);
  if (block.count && !declaration->parameters.count && !meaning->is_left_to_run_time &&
      evaluate_value(lowering, block, &constant, &fuel, &(ConstantResult){0}) &&
      value.type != TYPE_ERROR) {
    value = constant;
    block.count = 0;
  }
  meaning->is_left_to_run_time |= fuel < 0;
  if (known && !block.count && !lowering->dry) *known = value;
  block_append(lowering->block, block);
  return value;
}

static Rvalue lower_cell_name(Lowering *lowering, const Symbol *cell, Place place) {
  Point point = {cell->x - 1, cell->y - 1, cell->z ? cell->z - 1 : 0};
  const Board *board = &lowering->geometry.board;
  if (!lowering->has_board && point.y >= 0 && point.y < MAX_CELLS)
    return (Rvalue){.type = TYPE_POINT, .point = point};
  int index =
      (cell->z > 0) == (board->depth > 1) ? geometry_cell(&lowering->geometry, point) : NO_CELL;
  if (index != NO_CELL) return rvalue_of(TYPE_CELLS, term_cells(lowering->ir, bits_single(index)));
  const char *hint =
      !board->cell_count
          ? "declare a board, such as: board grid(8, 8)"
          : collected_format("its files go from a to %s, and its ranks from 1 to %d%s",
                             file_letters(board->width - 1), board->height,
                             board->depth > 1 ? "; the level follows, as in a1_2" : "");
  return value_error(lowering, place, hint, "`%s` is not a cell of the board",
                     cell->name.word->text);
}

static Rvalue lower_declared(Lowering *lowering, const Expression *call, const Symbol *symbol) {
  Declaration *declaration = symbol->declaration;
  if (declaration->kind == DECLARATION_LET || declaration->kind == DECLARATION_EVALUATE ||
      declaration->kind == DECLARATION_STRATEGY)
    return lower_let(lowering, call, declaration);
  if (declaration->kind == DECLARATION_DIRECTION && lowering->has_board)
    return declared_direction(lowering, declaration);
  Rvalue value = *definition_of(lowering, declaration);
  if (value.type) return value;
  return value_error(lowering, call->place,
                     lowering->has_board
                         ? "move its declaration up, or use a `param` or a `let`"
                         : "the players and the board may depend on a `param`, but not on this",
                     "`%s` has no value yet where it is used here", symbol->name.word->text);
}

static Rvalue lower_name(Lowering *lowering, Expression *call) {
  const Symbol *symbol = call->call.name.symbol;
  const char *name = symbol->name.word->text;
  switch (symbol->kind) {
  case SYMBOL_LOCAL:
    if (symbol->index < lowering->env.local_count && lowering->env.locals[symbol->index].type)
      return lowering->env.locals[symbol->index];
    return type_error(
        lowering, call->place,
        "`repeats` and `can` see only the position and what is declared outside any block",
        "`%s` has no value here", name);
  case SYMBOL_PLAYER:
    if (lowering->unit->game.player_count && symbol->index != NO_PLAYER)
      return rvalue_of(TYPE_PLAYER, term_number(lowering->ir, symbol->index));
    return value_error(lowering, call->place, "put this under the same `if` as the player",
                       "`%s` does not play under these settings", name);
  case SYMBOL_ROLLED:
    if (symbol->index < lowering->rolled.count) return lowering->rolled.items[symbol->index];
    return value_error(lowering, call->place, "roll it on an earlier line of `turn`",
                       "`%s` is used before it is rolled", name);
  case SYMBOL_BUILTIN: return lower_builtin(lowering, (Builtin)symbol->index, call);
  case SYMBOL_CARD:
  case SYMBOL_ATTRIBUTE:
  case SYMBOL_WITH_ATTRIBUTE: return lower_card_name(lowering, call);
  case SYMBOL_CELL: return lower_cell_name(lowering, symbol, call->place);
  default: return lower_declared(lowering, call, symbol);
  }
}

/* What each side needs runs only if that side is chosen, for it might fail. */
static Rvalue join(Lowering *lowering, Node choice, Rvalue then, Rvalue otherwise, Place place) {
  if (choice.body.count || choice.other.count) block_add(lowering->block, choice);
  return rvalue_select(lowering, choice.a, then, otherwise, place);
}

static Rvalue lower_conditional(Lowering *lowering, const Expression *expression) {
  Expression *then = expression->conditional.then, *otherwise = expression->conditional.otherwise;
  Expression *condition = expression->conditional.condition;
  Node choice = {NODE_IF, .a = lower_as(lowering, condition, TYPE_TRUTH),
                 .stays_branch = condition->stays_branch};
  if (term_is_constant(choice.a)) {
    check_types_of(lowering, choice.a->number ? otherwise : then);
    return lower_expression(lowering, choice.a->number ? then : otherwise);
  }
  Rvalue first = lower_into(lowering, &choice.body, then),
         second = lower_into(lowering, &choice.other, otherwise);
  return join(lowering, choice, first, second, expression->place);
}

static Rvalue lower_from_seat(Lowering *lowering, const Term *player, int seat,
                              Expression *expression) {
  Ir *ir = lowering->ir;
  Node choice = {NODE_IF, .a = BINARY(EQUAL, player, NUMBER(seat))};
  bool is_last = choice.a == ir->yes || seat + 1 >= lowering->unit->game.player_count;
  if (choice.a == ir->no && !is_last)
    return lower_from_seat(lowering, player, seat + 1, expression);
  Cursor outer = enter_view(lowering, seat);
  Rvalue value = lower_into(lowering, is_last ? lowering->block : &choice.body, expression);
  go_back(lowering, outer);
  if (is_last) return value;
  enter_block(lowering, &choice.other);
  Rvalue other = lower_from_seat(lowering, player, seat + 1, expression);
  go_back(lowering, outer);
  return join(lowering, choice, value, other, expression->place);
}

Rvalue lower_as_player(Lowering *lowering, const Term *player, Expression *expression) {
  return lower_from_seat(lowering, player, 0, expression);
}

static Rvalue lower_list(Lowering *lowering, const Expression *expression) {
  if (expression->list.count > MAX_LIST_LENGTH)
    return type_error(lowering, expression->place, NULL, "this list is longer than the limit of %d",
                      MAX_LIST_LENGTH);
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < expression->list.count; i++)
    PUSH(list.items, lower_expression(lowering, expression->list.items[i]));
  return expression->keys.count ? as_table(lowering, list, expression->keys) : list;
}

static Rvalue lower_by_kind(Lowering *lowering, Expression *expression) {
  Ir *ir = lowering->ir;
  switch (expression->kind) {
  case EXPRESSION_NUMBER:
  case EXPRESSION_DECIMAL:
    if (expression->number > INT32_MAX || expression->number < INT32_MIN)
      return type_error(lowering, expression->place,
                        "numbers go up to 2147483647, and decimals to 2147483.647",
                        "this number is too large");
    return rvalue_of(expression->kind == EXPRESSION_NUMBER ? TYPE_NUMBER : TYPE_DECIMAL,
                     NUMBER(expression->number));
  case EXPRESSION_TRUTH: return rvalue_of(TYPE_TRUTH, NUMBER(expression->number));
  case EXPRESSION_STRING: return word_value(lowering, expression->string);
  case EXPRESSION_NAME:
  case EXPRESSION_CALL: return lower_name(lowering, expression);
  case EXPRESSION_CAN: return lower_can(lowering, expression);
  case EXPRESSION_LIST: return lower_list(lowering, expression);
  case EXPRESSION_CONDITIONAL: return lower_conditional(lowering, expression);
  case EXPRESSION_AS:
    return lower_as_player(lowering, lower_as_real(lowering, expression->view.player, TYPE_PLAYER),
                           expression->view.value);
  case EXPRESSION_SERIES:
  case EXPRESSION_COMPREHENSION: return lower_comprehension(lowering, expression);
  case EXPRESSION_BLOCK:
    lower_statements(lowering, expression->block.statements);
    return lower_expression(lowering, expression->block.value);
  default: return lower_operation(lowering, expression);
  }
}

/* A list of lists can double with each line, so what it holds counts against the limit of nodes. */
static bool pay_for_inner_lists(Lowering *lowering, Rvalue list, Place place) {
  for (int i = 0; i < list.items.count; i++) {
    Rvalue item = list.items.items[i];
    if (!is_listed(item.type)) continue;
    if (!descend(lowering, place, item.items.count, 1)) return false;
    bool is_paid = pay_for_inner_lists(lowering, item, place);
    ascend(lowering, 1);
    if (!is_paid) return false;
  }
  return true;
}

Rvalue lower_place(Lowering *lowering, Expression *expression) {
  if (!descend(lowering, expression->place, 1, 1)) return error_value();
  expression->has_been_typed = true;
  Rvalue value = lower_by_kind(lowering, expression);
  if ((expression->kind == EXPRESSION_LIST || expression->kind == EXPRESSION_COMPREHENSION) &&
      !pay_for_inner_lists(lowering, value, expression->place))
    value = error_value();
  if (value.term && value.term->depth >= MAX_TERM_DEPTH)
    value.term = settle_term(lowering, value.term);
  ascend(lowering, 1);
  return value;
}

Rvalue lower_expression(Lowering *lowering, Expression *expression) {
  return unpacked(lowering, lower_place(lowering, expression), expression->place);
}
