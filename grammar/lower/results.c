/* win, lose, draw, score and payoff. */
#include "grammar/lower/declarations.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/statements.h"

typedef struct Results {
  VECTOR(Ending) endings;
  VECTOR(bool) decimal_scores; /* by ending */
  Vars scores;                 /* by player */
} Results;

static int add_ending(Results *results, Ending ending) {
  PUSH(results->endings, ending);
  PUSH(results->decimal_scores, false);
  return results->endings.count - 1;
}

Results *results_create(void) {
  Results *results = NEW(Results);
  add_ending(results, (Ending){ENDING_DRAW, "no legal move", {0}});
  return results;
}

void describe_results(const Lowering *lowering) {
  const Results *results = lowering->results;
  Unit *unit = lowering->unit;
  unit->game.endings = results->endings.items;
  unit->game.ending_count = results->endings.count;
  unit->program.scores_are_decimal = results->decimal_scores.items;
  unit->program.score_word = results->scores.count ? results->scores.items[0]->word : 0;
}

static int ending_of(Lowering *lowering, Statement *statement) {
  if (statement->result.ending || lowering->dry) return statement->result.ending;
  const char *reason = statement->result.reason.text;
  if (!reason && !statement->result.condition && !statement->result.score &&
      lowering->path.is_in_history)
    reason = "no legal move";
  statement->result.ending =
      add_ending(lowering->results,
                 (Ending){(EndingKind)(statement->kind - STATEMENT_WIN),
                          reason ? reason : place_text(statement->place), statement->place});
  return statement->result.ending;
}

static void lower_scores(Lowering *lowering, Expression *expression, int ending) {
  Ir *ir = lowering->ir;
  Game *game = &lowering->unit->game;
  Results *results = lowering->results;
  Rvalue scores[MAX_PLAYERS];
  Type type = TYPE_NUMBER;
  for (int player = 0; player < game->player_count; player++) {
    scores[player] = lower_as_player(lowering, NUMBER(player), expression);
    if (scores[player].type == TYPE_DECIMAL) type = TYPE_DECIMAL;
  }
  for (int player = 0; player < game->player_count; player++) {
    const Term *score = convert(lowering, scores[player], type, expression->place).term;
    if (!score || lowering->dry) continue;
    while (results->scores.count < game->player_count)
      PUSH(results->scores, add_state(lowering, new_variable(lowering, TYPE_NUMBER)));
    block_add_assign(lowering->block, results->scores.items[player], score);
    game->has_scores = true;
    game->has_payoffs |= results->endings.items[ending].kind == ENDING_PAYOFF;
    results->decimal_scores.items[ending] = type == TYPE_DECIMAL;
    if (type == TYPE_DECIMAL) game->score_scale = DECIMAL_SCALE;
  }
}

/* In the condition of a draw. Solvers can leave the history out if it feeds only such counts. */
static void mark_drawing_counts(Expression *condition) {
  if (!condition || condition->kind != EXPRESSION_BINARY) return;
  Operator kind = condition->operation.kind;
  Expression *left = condition->operation.left, *right = condition->operation.right;
  if (kind == OPERATOR_AND || kind == OPERATOR_OR) {
    mark_drawing_counts(left);
    mark_drawing_counts(right);
  }
  left->only_draws =
      kind == OPERATOR_AT_LEAST || kind == OPERATOR_GREATER ||
      (kind == OPERATOR_EQUAL && right->kind == EXPRESSION_NUMBER && right->number >= 2);
}

static bool is_made_of_params(const Expression *value) {
  switch (value->kind) {
  case EXPRESSION_NUMBER:
  case EXPRESSION_DECIMAL:
  case EXPRESSION_TRUTH: return true;
  case EXPRESSION_NAME: {
    const Symbol *symbol = value->call.name.symbol;
    return symbol->kind == SYMBOL_DECLARED && symbol->declaration->kind == DECLARATION_PARAM;
  }
  case EXPRESSION_UNARY: return is_made_of_params(value->operation.left);
  case EXPRESSION_BINARY:
    return is_made_of_params(value->operation.left) && is_made_of_params(value->operation.right);
  default: return false;
  }
}

/* Whether the author meant some params to turn this condition off. */
static bool has_switch(const Expression *condition) {
  if (condition->kind == EXPRESSION_BINARY && condition->operation.kind == OPERATOR_AND)
    return has_switch(condition->operation.left) || has_switch(condition->operation.right);
  return is_made_of_params(condition);
}

void lower_result(Lowering *lowering, Statement *statement) {
  Ir *ir = lowering->ir;
  Var *ending = lowering->unit->ending;
  if (statement->kind == STATEMENT_DRAW) mark_drawing_counts(statement->result.condition);
  Expression *condition = statement->result.condition;
  const Term *holds = condition ? lower_as(lowering, condition, TYPE_TRUTH) : ir->yes;
  if (condition && holds == ir->no) {
    check_types_of(lowering, statement->result.score);
    /* Listed all the same, so that `check` finds it unused. */
    if (!has_switch(condition)) ending_of(lowering, statement);
    return;
  }
  bool is_in_move = lowering->path.next_mover;
  if (is_in_move) holds = BINARY(BOTH, BINARY(EQUAL, ending->term, ir->no), holds);
  Cursor outer = enter_if(lowering, holds);
  int index = ending_of(lowering, statement),
      actor = statement->kind <= STATEMENT_LOSE ? lowering->env.me : 0;
  if (statement->result.score) lower_scores(lowering, statement->result.score, index);
  block_add_assign(lowering->block, ending, NUMBER(index | actor << ENDING_ACTOR_SHIFT));
  if (!is_in_move) {
    block_add(lowering->block, (Node){.kind = NODE_COMMIT});
    block_add(lowering->block, (Node){NODE_CALL, OP_END_PLY, .a = ir->yes});
  }
  go_back(lowering, outer);
}
