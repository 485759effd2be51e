/* The conditions in `can slide(from == c, to in goal)`. */
#include "grammar/check/checker.h"

const Expression *pick_comparison(const Expression *condition) {
  if (condition->kind == EXPRESSION_UNARY && condition->operation.kind == OPERATOR_NOT)
    condition = condition->operation.left;
  bool fits = condition->kind == EXPRESSION_BINARY && condition->operation.kind >= OPERATOR_EQUAL &&
              condition->operation.kind <= OPERATOR_IN &&
              condition->operation.left->kind == EXPRESSION_NAME;
  return fits ? condition : NULL;
}

void check_pick_conditions(Checker *checker, Expression *question) {
  Expressions conditions = question->call.arguments;
  for (int i = 0; i < conditions.count; i++) {
    const Expression *comparison = pick_comparison(conditions.items[i]);
    if (!comparison) {
      diagnostics_error(checker->diagnostics, conditions.items[i]->place,
                        "name the rule's pick first, and put commas between the conditions: "
                        "can slide(from == c, to in goal)",
                        "this does not compare a pick with a value");
      return;
    }
    check_expression(checker, comparison->operation.right);
  }
  if (conditions.count) PUSH(checker->questions, question);
}

typedef struct {
  const Word *name;
  Suggestion suggestion;
  Declarations seen;
} PickSearch;

static bool declaration_picks(PickSearch *search, Declaration *declaration);

static bool statements_pick(PickSearch *search, Statements statements) {
  bool is_found = false;
  for (int i = 0; i < statements.count && !is_found; i++) {
    const Statement *statement = statements.items[i];
    if (!(statement->deeds & DOES_PICK)) continue;
    if (statement->kind == STATEMENT_PICK) {
      is_found = statement->binding.name.word == search->name;
      suggestion_offer(&search->suggestion, statement->binding.name.word->text);
    } else if (statement->kind == STATEMENT_CALL) {
      is_found = declaration_picks(search, statement->simple.value->call.name.symbol->declaration);
    } else if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_EITHER) {
      is_found = statements_pick(search, statement->choice.then) ||
                 statements_pick(search, statement->choice.otherwise);
    } else {
      is_found = statements_pick(search, statement->loop.body);
    }
  }
  return is_found;
}

static bool declaration_picks(PickSearch *search, Declaration *declaration) {
  for (int i = 0; i < search->seen.count; i++)
    if (search->seen.items[i] == declaration) return false;
  PUSH(search->seen, declaration);
  return declaration && statements_pick(search, declaration->body);
}

static void check_pick_name(Checker *checker, Name rule, Name pick) {
  PickSearch search = {pick.word, .suggestion.typed = pick.word->text};
  Symbols moves = checker->rules->declared[DECLARATION_MOVE];
  if (rule.symbol && declaration_picks(&search, rule.symbol->declaration)) return;
  for (int i = 0; !rule.symbol && i < moves.count; i++)
    if (declaration_picks(&search, moves.items[i]->declaration)) return;
  if (declaration_picks(&search, checker->rules->only[DECLARATION_TURN])) return;
  diagnostics_error(
      checker->diagnostics, pick.place,
      hint_from(&search.suggestion, "on the left goes a name that follows `pick` there"),
      "`%s` has no pick `%s`", rule.word->text, pick.word->text);
}

void check_questions(Checker *checker) {
  for (int i = 0; i < checker->questions.count && !checker->diagnostics->error_count; i++) {
    const Expression *question = checker->questions.items[i];
    for (int k = 0; k < question->call.arguments.count; k++)
      check_pick_name(
          checker, question->call.name,
          pick_comparison(question->call.arguments.items[k])->operation.left->call.name);
  }
}
