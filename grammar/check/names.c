/* Gives each name its meaning: a local, the file's own, a standard one, or else a cell. */
#include <stdlib.h>
#include <string.h>

#include "grammar/check/checker.h"
#include "support/words.h"

typedef struct {
  int fewest, most;
  const char *form;
} Signature;

static bool is_in_prelude(const Checker *checker) {
  return checker->scope->declaration->place.source == checker->prelude;
}

void warn_if_unused(Checker *checker, const Symbol *symbol) {
  const char *name = symbol->name.word->text;
  if (symbol->is_used || name[0] == '_' || symbol->name.place.source != checker->rules->source)
    return;
  diagnostics_add(checker->diagnostics,
                  (Diagnostic){SEVERITY_WARNING, symbol->name.place,
                               collected_format("`%s` is never used", name),
                               "remove it, or start its name with _ if that is meant"});
}

void declare_local(Checker *checker, Name *name, const Statement *binding) {
  Symbol *symbol = NEW(Symbol);
  *symbol = (Symbol){.kind = SYMBOL_LOCAL,
                     .name = *name,
                     .index = checker->scope->declaration->local_count++,
                     .declaration = checker->scope->declaration,
                     .binding = binding,
                     .shadowed = name->word->local};
  /* A pick, a roll or a loop does its work even if nothing reads its name. */
  symbol->is_used = !binding || binding->kind == STATEMENT_PICK || binding->kind == STATEMENT_ROLL;
  name->symbol = symbol;
  name->word->local = symbol;
  PUSH(checker->scope->locals, symbol);
}

void leave_locals(Checker *checker, int count) {
  Symbols *locals = &checker->scope->locals;
  while (locals->count > count) {
    locals->count--;
    Symbol *symbol = locals->items[locals->count];
    symbol->name.word->local = symbol->shadowed;
    PUSH(checker->past_locals, symbol);
    warn_if_unused(checker, symbol);
  }
}

/* a1, aa12, or with a level, b3_2. */
Symbol *cell_named(Name name) {
  const char *at = name.word->text;
  Symbol cell = {.kind = SYMBOL_CELL, .name = name};
  for (int letters = 0; letters < 3 && *at >= 'a' && *at <= 'z'; letters++)
    cell.x = cell.x * 26 + (*at++ - 'a' + 1);
  if (!cell.x || cell.x > MAX_CELLS || *at < '0' || *at > '9' || strlen(at) > 9) return NULL;
  char *end;
  cell.y = (int)strtol(at, &end, 10);
  if (end[0] == '_' && end[1] >= '1' && end[1] <= '9') cell.z = (int)strtol(end + 1, &end, 10);
  if (*end) return NULL;
  Symbol *made = NEW(Symbol);
  *made = cell;
  return made;
}

void expect_role(Checker *checker, const Expression *name, Role role) {
  checker->subject = name;
  checker->role = role;
}

Symbol *symbol_for_super(Checker *checker, Name name) {
  Declaration *replaced = checker->scope->declaration->replaced;
  if (!replaced) {
    diagnostics_error(checker->diagnostics, name.place,
                      "add `extends \"game\"`, or write out what is meant",
                      "`super` needs a declaration of this name in the game that this one extends");
    return NULL;
  }
  Symbol *symbol = NEW(Symbol);
  *symbol = (Symbol){.kind = SYMBOL_DECLARED, .name = name, .declaration = replaced, .index = -1};
  return symbol;
}

static Symbol *look_up(Checker *checker, const Name *name, Role role) {
  Word *word = name->word;
  Symbol *symbol = word->local;
  if (symbol && symbol->declaration != checker->scope->declaration) symbol = NULL;
  if (!symbol && !is_in_prelude(checker)) symbol = word->global;
  if (!symbol) symbol = word->standard;
  if (!symbol && strcmp(word->text, "super") == 0) return symbol_for_super(checker, *name);
  if (!symbol) symbol = cell_named(*name);
  if (symbol)
    symbol->is_used = true;
  else if (!diagnostics_are_full(checker->diagnostics))
    diagnostics_error(checker->diagnostics, name->place, hint_for_unknown(checker, *name, role),
                      "`%s` is not known", word->text);
  return symbol;
}

static Signature signature_of(const Symbol *symbol) {
#define AS_SIGNATURE(name, spelling, fewest, most, form) {fewest, most, form},
  static const Signature builtins[] = {BUILTIN_LIST(AS_SIGNATURE)};
  if (symbol->kind == SYMBOL_BUILTIN) return builtins[symbol->index];
  if (symbol->kind == SYMBOL_ATTRIBUTE || symbol->kind == SYMBOL_WITH_ATTRIBUTE)
    return (Signature){1, 1,
                       collected_format("%s(%s)", symbol->name.word->text,
                                        symbol->kind == SYMBOL_ATTRIBUTE ? "card" : "value")};
  const Declaration *declaration = symbol->kind == SYMBOL_DECLARED ? symbol->declaration : NULL;
  if (!declaration ||
      (declaration->kind != DECLARATION_LET && declaration->kind != DECLARATION_ACTION))
    return (Signature){0};
  Names parameters = declaration->parameters;
  const char *list = "";
  for (int i = 0; i < parameters.count && i < 16; i++)
    list = collected_format("%s%s%s", list, i ? ", " : "", parameters.items[i].word->text);
  return (Signature){parameters.count, parameters.count,
                     collected_format("%s(%s)", symbol->name.word->text, list)};
}

static void check_argument_count(Checker *checker, const Expression *call, const Symbol *symbol) {
  Signature signature = signature_of(symbol);
  int given = call->call.arguments.count;
  const char *name = call->call.name.word->text;
  if (given >= signature.fewest && given <= signature.most) return;
  if (signature.most) {
    int needed = given < signature.fewest ? signature.fewest : signature.most;
    diagnostics_error(
        checker->diagnostics, call->place, collected_format("the form is: %s", signature.form),
        "`%s` takes %d argument%s, but is given %d", name, needed, plural(needed), given);
    return;
  }
  const Symbol *standard = call->call.name.word->standard;
  diagnostics_error(
      checker->diagnostics, call->place,
      standard && standard != symbol
          ? collected_format("this file's `%s` hides the standard one: rename it", name)
          : "leave out the brackets; a variable or a list is indexed with [ ]",
      "`%s` takes no arguments", name);
}

static bool is_fold(const Symbol *symbol) {
  return symbol && symbol->kind == SYMBOL_BUILTIN && symbol->index >= BUILTIN_ALL &&
         symbol->index <= BUILTIN_MIN;
}

static Symbol *check_call(Checker *checker, Expression *call) {
  Symbol *symbol =
      look_up(checker, &call->call.name, call == checker->subject ? checker->role : ROLE_VALUE);
  call->call.name.symbol = symbol;
  Expressions arguments = call->call.arguments;
  if (symbol && symbol->kind == SYMBOL_BUILTIN && symbol->index == BUILTIN_FILE && arguments.count)
    expect_role(checker, arguments.items[0], ROLE_FILE);
  for (int i = 0; i < arguments.count; i++) check_expression(checker, arguments.items[i]);
  if (!symbol) return NULL;
  check_argument_count(checker, call, symbol);
  if (arguments.count && arguments.items[0]->kind == EXPRESSION_SERIES && !is_fold(symbol))
    diagnostics_error(checker->diagnostics, arguments.items[0]->place,
                      "put [ ] round it to make a list",
                      "only union, sum, count, any, all, none, max and min take a `for`");
  if (symbol->kind == SYMBOL_DECLARED) check_declaration(checker, symbol->declaration, call->place);
  return symbol;
}

static bool is_action(const Symbol *symbol) {
  if (symbol->kind != SYMBOL_DECLARED) return false;
  DeclarationKind kind = symbol->declaration->kind;
  return (kind >= DECLARATION_ACTION && kind <= DECLARATION_STUCK) || kind == DECLARATION_SOUND;
}

Declaration *check_action_call(Checker *checker, Expression *call) {
  const char *hint = "a line must do something: `require` it, or name it with `let`";
  if (call->kind == EXPRESSION_NAME || call->kind == EXPRESSION_CALL) {
    expect_role(checker, call, ROLE_ACTION);
    const Symbol *symbol = check_call(checker, call);
    if (!symbol) return NULL;
    if (is_action(symbol)) return symbol->declaration;
  } else if (call->kind == EXPRESSION_BINARY && call->operation.kind == OPERATOR_EQUAL) {
    hint = "write `=` to set a variable, or `require` to test it";
  }
  diagnostics_error(checker->diagnostics, call->place, hint, "this value is not used");
  return NULL;
}

void check_rule_name(Checker *checker, Name *name) {
  name->symbol = name->word->rule;
  if (name->symbol) return;
  Suggestion suggestion = {.typed = name->word->text};
  offer_symbols(&suggestion, checker->rules->declared[DECLARATION_MOVE]);
  diagnostics_error(
      checker->diagnostics, name->place,
      hint_from(&suggestion, collected_format("declare it: move %s { ... }", suggestion.typed)),
      "there is no move rule `%s`", suggestion.typed);
}

void check_iteration(Checker *checker, Iteration *iteration) {
  check_expression(checker, iteration->source);
  declare_local(checker, &iteration->name, NULL);
  check_expression(checker, iteration->filter);
}

static void check_parts(Checker *checker, Expression *expression) {
  switch (expression->kind) {
  case EXPRESSION_NAME:
  case EXPRESSION_CALL: {
    const Symbol *symbol = check_call(checker, expression);
    if (symbol && is_action(symbol))
      diagnostics_error(checker->diagnostics, expression->place, "call it on a line of its own",
                        "`%s` is an action, which has no value", symbol->name.word->text);
    break;
  }
  case EXPRESSION_CAN:
    if (strcmp(expression->call.name.word->text, "move") != 0)
      check_rule_name(checker, &expression->call.name);
    check_pick_conditions(checker, expression);
    break;
  case EXPRESSION_LIST:
    for (int i = 0; i < expression->list.count; i++)
      check_expression(checker, expression->list.items[i]);
    break;
  case EXPRESSION_UNARY:
  case EXPRESSION_BINARY:
    check_expression(checker, expression->operation.left);
    check_expression(checker, expression->operation.right);
    break;
  case EXPRESSION_CONDITIONAL:
    regroup_conditional(expression);
    check_expression(checker, expression->conditional.then);
    check_expression(checker, expression->conditional.condition);
    check_expression(checker, expression->conditional.otherwise);
    break;
  case EXPRESSION_AS:
    check_expression(checker, expression->view.player);
    check_expression(checker, expression->view.value);
    break;
  case EXPRESSION_SERIES:
  case EXPRESSION_COMPREHENSION:
    for (int i = 0; i < expression->series.iterations.count; i++)
      check_iteration(checker, &expression->series.iterations.items[i]);
    check_expression(checker, expression->series.item);
    break;
  case EXPRESSION_BLOCK:
    check_statements(checker, expression->block.statements, 0);
    check_expression(checker, expression->block.value);
    break;
  default: break;
  }
}

void check_expression(Checker *checker, Expression *expression) {
  if (!expression) return;
  int locals = checker->scope->locals.count;
  checker->depth++;
  if (checker->depth <= MAX_CALL_DEPTH)
    check_parts(checker, expression);
  else
    diagnostics_error(checker->diagnostics, expression->place, NULL,
                      "names that use names go deeper here than the limit of %d levels",
                      MAX_CALL_DEPTH);
  checker->depth--;
  leave_locals(checker, locals);
}
