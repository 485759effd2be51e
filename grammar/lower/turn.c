#include <string.h>

#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/rounds.h"
#include "grammar/lower/statements.h"
#include "grammar/lower/swap.h"
#include "grammar/lower/turn.h"

enum { MAX_ASKING = 4 };

typedef struct Asking {
  const struct Asking *outer;
  const char *name;
  Expressions conditions;
  Rvalues values; /* that they compare the picks with */
} Asking;

static void lower_rule(Lowering *lowering, Symbol *rule, const Rest *rest) {
  if (rule->index < 0) return; /* dropped by `without` */
  Branch branch = begin_branch(lowering, add_scope(lowering->block, true));
  if (lowering->path.rule < 0) {
    lowering->path.rule = rule->index;
  } else {
    rule->is_untraced = true;
    lowering->path.may_have_twin = true;
  }
  lowering->path.is_secret = rule->declaration->is_secret;
  lowering->unit->game.has_secrets |= rule->declaration->is_secret;
  follow_rule(lowering, rule->declaration);
  enter_declaration(lowering, rule->declaration, rule->name.place);
  lower_branch(lowering, lowering->block, rule->declaration->body,
               &(Rest){REST_RULE_END, .next = rest});
  end_branch(lowering, &branch);
}

static void start_later_tier(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  Path *path = &lowering->path;
  if (path->is_probe) return;
  if (path->pick_count || path->rule >= 0 || path->has_tiers)
    type_error(lowering, statement->place,
               "make two turns of it with `next me`, or use `require not can ...`",
               "only the first choice of a turn can have `else`");
  if (!lowering->options->explains) {
    enter_block(lowering, &block_add(lowering->block, (Node){.kind = NODE_OTHERWISE})->body);
    return;
  }
  Var *emitted = ir_var(ir, (Var){.is_steady = true, .high = INT32_MAX});
  block_add(lowering->block, (Node){NODE_CALL, OP_EMITTED, .result = emitted});
  path->is_outranked = BINARY(LESS, ir->no, emitted->term);
  path->tier_place = statement->place;
}

void lower_move(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Symbols rules = lowering->rules->declared[DECLARATION_MOVE];
  const Rest success = {.kind = REST_SUCCEED};
  if (statement->is_round && lowering->path.is_probe) rest = &success;
  for (int i = 0; !statement->tiers.count && i < rules.count; i++)
    lower_rule(lowering, rules.items[i], rest);
  Block *around = lowering->block;
  for (int tier = 0; tier < statement->tiers.count; tier++) {
    /* Each tier lies inside the one before. Past some depth they lie side by side, which means the
     * same, and spares the stack of every pass. */
    if (tier <= MAX_NESTING) around = lowering->block;
    enter_block(lowering, around);
    if (tier) start_later_tier(lowering, statement);
    Names names = statement->tiers.items[tier];
    for (int i = 0; i < names.count; i++) lower_rule(lowering, names.items[i].symbol, rest);
  }
}

static void start_path(Lowering *lowering, Path path, int first_mover) {
  restart_path(lowering, path);
  lowering->path.rule = NO_RULE;
  lowering->path.next_mover = ir_var(
      lowering->ir,
      (Var){.high = lowering->unit->game.player_count - 1, .name = "next", .type = VALUE_PLAYER});
  block_add_assign(lowering->block, lowering->path.next_mover,
                   term_number(lowering->ir, first_mover));
}

static void start_turn(Lowering *lowering, Path path) {
  start_path(lowering, path, (path.mover + 1) % lowering->unit->game.player_count);
}

/* The turn's statements after the rolls that open it. */
static Rest turn_statements(Lowering *lowering, const Rest *end) {
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  if (!turn) {
    Statements bare = {0};
    PUSH(bare, statement_new((Statement){
                   STATEMENT_MOVE, {lowering->rules->source, 0, 0}, .deeds = DOES_MOVE}));
    return rest_of(bare, lowering->env, end);
  }
  Rest rest = rest_of(turn->body, environment_for(lowering, turn, turn->place), end);
  rest.index = lowering->rolled.count;
  return rest;
}

bool offers_rule(const Statement *move, const Symbol *rule) {
  for (int tier = 0; tier < move->tiers.count; tier++)
    for (int i = 0; i < move->tiers.items[tier].count; i++)
      if (move->tiers.items[tier].items[i].symbol == rule) return true;
  return !move->tiers.count;
}

static bool leads_to(Statements statements, const Symbol *rule) {
  for (int i = 0; i < statements.count; i++) {
    const Statement *statement = statements.items[i];
    if (statement->kind == STATEMENT_MOVE && offers_rule(statement, rule)) return true;
    if ((statement->kind == STATEMENT_IF || statement->kind == STATEMENT_EITHER) &&
        (leads_to(statement->choice.then, rule) || leads_to(statement->choice.otherwise, rule)))
      return true;
  }
  return false;
}

/* Tries one rule, with what follows its `move` in the turn. Of what comes before, only names are
 * made, for that part may itself ask `can`. */
static void lower_asked_rule(Lowering *lowering, Symbol *rule, Rest rest) {
  while (rest.index < rest.statements.count) {
    Statement *statement = rest.statements.items[rest.index++];
    enter_environment(lowering, rest.env);
    if (statement->kind == STATEMENT_LET || statement->kind == STATEMENT_VAR)
      lower_statement(lowering, statement);
    if (!leads_to((Statements){&statement, 1, 1}, rule)) continue;
    if (statement->is_round) rest = (Rest){.kind = REST_SUCCEED};
    if (statement->kind == STATEMENT_MOVE) break;
    Statements arm = leads_to(statement->choice.then, rule) ? statement->choice.then
                                                            : statement->choice.otherwise;
    lower_asked_rule(lowering, rule, rest_of(arm, rest.env, &rest));
    return;
  }
  lower_rule(lowering, rule, &rest);
}

static bool may_ask(Lowering *lowering, const Expression *expression, const char *name) {
  const char *trail = collected_format("can %s", name);
  int depth = 1;
  for (const Asking *asking = lowering->path.asking; asking; asking = asking->outer) {
    depth++;
    trail = collected_format("can %s -> %s", asking->name, trail);
    if (strcmp(asking->name, name) != 0) continue;
    type_error(lowering, expression->place,
               "`can` tries the rule and what follows `move` in `turn`; ask about other rules by "
               "name, or test the cells with a `let`",
               "to answer this, it would have to be asked again: %s", trail);
    return false;
  }
  if (depth > MAX_ASKING)
    type_error(lowering, expression->place, NULL,
               "`can` is nested more deeply than the limit of %d: %s", MAX_ASKING, trail);
  if (!lowering->unit->phase)
    value_error(lowering, expression->place, "use it in a move rule, in `end` or in `stuck`",
                "`can` is used before the game has started");
  return depth <= MAX_ASKING && lowering->unit->phase;
}

/* Starts a turn that is only tried. `answer` tells whether any path gets through it. */
static Branch begin_probe(Lowering *lowering, Var *answer, const Asking *asking, Place place) {
  Node *probe = block_add(lowering->block, (Node){NODE_PROBE, .result = answer});
  Branch branch = begin_branch(lowering, &probe->body);
  lowering->path.asking = asking;
  if (lowering->path.may_have_ended)
    block_add_assign(lowering->block, lowering->unit->ending, lowering->ir->no);
  start_turn(lowering, (Path){.mover = current_player(lowering, place), .is_probe = true});
  enter_view(lowering, lowering->path.mover);
  return branch;
}

void require_asked_of_pick(Lowering *lowering, Name pick) {
  const Asking *asking = lowering->path.asking;
  Rvalue picked = *local_named(lowering, pick);
  for (int i = 0; asking && i < asking->values.count; i++) {
    const Expression *condition = asking->conditions.items[i];
    const Expression *comparison = pick_comparison(condition);
    if (comparison->operation.left->call.name.word != pick.word) continue;
    const Term *holds = lower_comparison(lowering, picked, asking->values.items[i], comparison);
    if (holds && comparison != condition) holds = term_unary(lowering->ir, TERM_NOT, holds);
    add_require(lowering, holds, condition->place, "");
  }
}

Rvalue lower_can(Lowering *lowering, const Expression *expression) {
  Asking asking = {lowering->path.asking, expression->call.name.word->text,
                   .conditions = expression->call.arguments};
  if (!may_ask(lowering, expression, asking.name)) return error_value();
  for (int i = 0; i < asking.conditions.count; i++) {
    Expression *value = pick_comparison(asking.conditions.items[i])->operation.right;
    PUSH(asking.values, settle(lowering, lower_expression(lowering, value)));
  }
  Var *answer = ir_var(lowering->ir, (Var){.is_steady = true, .high = 1});
  Branch branch = begin_probe(lowering, answer, &asking, expression->place);
  Rest success = {.kind = REST_SUCCEED}, turn = turn_statements(lowering, &success);
  Symbol *rule = expression->call.name.symbol;
  if (rule) {
    rule->is_untraced = true;
    lower_asked_rule(lowering, rule, turn);
  } else {
    lower_rest(lowering, lowering->block, &turn);
  }
  end_branch(lowering, &branch);
  return rvalue_of(TYPE_TRUTH, answer->term);
}

const Term *lower_has_move(Lowering *lowering, const Statement *move) {
  Var *answer = ir_var(lowering->ir, (Var){.is_steady = true, .high = 1});
  Branch branch = begin_probe(lowering, answer, NULL, move->place);
  lower_move(lowering, move, &(Rest){.kind = REST_SUCCEED});
  end_branch(lowering, &branch);
  return answer->term;
}

/* The run of `require` lines that follows a `move` with which the turn opens. */
static Statements requires_after_move(Rest turn) {
  Statement **first = turn.statements.items + turn.index;
  int left = turn.statements.count - turn.index;
  if (!left || first[0]->kind != STATEMENT_MOVE) return (Statements){0};
  int count = 0;
  while (1 + count < left && first[1 + count]->kind == STATEMENT_REQUIRE) count++;
  return (Statements){first + 1, count, count};
}

void lower_check_test(Lowering *lowering, Block *block, int player) {
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  if (!turn || lowering->has_automatic_turn || lowering->unit->diagnostics->error_count) return;
  start_routine(lowering, block, player, (Path){.known_mover = NO_PLAYER, .is_in_history = true});
  enter_declaration(lowering, turn, turn->place);
  Rest success = {.kind = REST_SUCCEED};
  Statements requires = requires_after_move(turn_statements(lowering, &success));
  if (!requires.count) return;
  Ir *ir = lowering->ir;
  Var *may_stand = ir_var(ir, (Var){.is_steady = true, .high = 1});
  Branch branch = begin_probe(lowering, may_stand, NULL, turn->place);
  Rest test = rest_of(requires, environment_for(lowering, turn, turn->place), &success);
  lower_rest(lowering, lowering->block, &test);
  end_branch(lowering, &branch);
  block_add(lowering->block,
            (Node){NODE_CALL, OP_RETURN, .a = BINARY(EQUAL, may_stand->term, ir->no)});
}

void lower_setup(Lowering *lowering) {
  const Declaration *setup = lowering->rules->only[DECLARATION_SETUP];
  start_routine(lowering, &lowering->unit->setup, 0, (Path){0});
  initialise_variables(lowering);
  start_path(lowering, (Path){.is_setup = true}, 0);
  if (setup) {
    enter_declaration(lowering, setup, setup->place);
    lower_diagram(lowering, setup);
  }
  lower_branch(lowering, lowering->block, setup ? setup->body : (Statements){0},
               &(Rest){.kind = REST_FINISH});
}

/* It stands beside the whole turn, so none of the turn's tiers, conditions or changes apply. */
static void lower_swap_move(Lowering *lowering) {
  Ir *ir = lowering->ir;
  Path *path = &lowering->path;
  enter_block(lowering, add_scope(lowering->block, true));
  path->rule = lowering->rules->declared[DECLARATION_MOVE].count;
  path->is_unranked = true;
  add_require(lowering, BINARY(EQUAL, lowering->may_swap->term, NUMBER(path->mover)),
              lowering->rules->only[DECLARATION_SWAP]->place,
              "only the answer to the first move may swap");
  exchange_sides(lowering);
  lower_rest(lowering, lowering->block, &(Rest){.kind = REST_FINISH});
}

static void lower_skip(Lowering *lowering, PhaseTree *phase, Expression *condition,
                       int next_phase) {
  Ir *ir = lowering->ir;
  Cursor outer = enter_block(lowering, &phase->skip);
  Path path = lowering->path;
  restart_path(lowering, (Path){.known_mover = path.mover, .is_in_history = true});
  enter_if(lowering, UNARY(NOT, lower_as(lowering, condition, TYPE_TRUTH)));
  block_add_assign(lowering->block, lowering->unit->phase, NUMBER(next_phase));
  block_add(&phase->skip, (Node){.kind = NODE_COMMIT});
  end_branch(lowering, &(Branch){outer, path});
}

static void lower_opening_roll(Lowering *lowering, Statement *statement, Rvalue dice,
                               int next_phase) {
  PhaseTree *phase = lowering->path.phase;
  const Statement *roll = opening_roll(statement);
  phase->phase.place = roll->place;
  if (roll != statement) lower_skip(lowering, phase, statement->choice.condition, next_phase);
  store_each(lowering, dice, open_roll(lowering, roll), roll->place);
  /* The turn's first choice is still to come, and it says who is next. */
  lowering->path.next_mover = NULL;
  lowering->path.known_mover = lowering->path.mover;
  for (int i = 1; roll != statement && i < statement->choice.then.count; i++)
    lower_statement(lowering, statement->choice.then.items[i]);
  add_finish(lowering, term_number(lowering->ir, next_phase), false);
}

/* The engine runs the turn by itself, up to its first roll or choice. */
static void lower_automatic_start(Lowering *lowering, PhaseTree *phase) {
  Ir *ir = lowering->ir;
  int player = phase->phase.mover;
  phase->phase.is_automatic = true;
  phase->phase.place = lowering->rules->only[DECLARATION_TURN]->place;
  start_routine(lowering, &phase->skip, player, (Path){0});
  enter_if(lowering, BINARY(EQUAL, lowering->unit->ending->term, ir->no));
  start_turn(lowering, (Path){.mover = player,
                              .is_after_roll = true,
                              .rule_before_roll = NO_RULE,
                              .opens_turn = true});
  Rest finish = {.kind = REST_FINISH}, turn = turn_statements(lowering, &finish);
  lower_rest(lowering, lowering->block, &turn);
  block_add(&phase->skip, (Node){.kind = NODE_COMMIT});
}

static void lower_phase(Lowering *lowering, int player, int rolls_done) {
  Unit *unit = lowering->unit;
  int index = turn_phase(&unit->program, player, rolls_done);
  PhaseTree *phase = unit->phases.items[index];
  if (lowering->has_automatic_turn && !phase->phase.is_roll) {
    lower_automatic_start(lowering, phase);
    return;
  }
  start_routine(lowering, add_scope(&phase->tree, false), player, (Path){0});
  start_turn(lowering, (Path){.phase = phase, .mover = player});
  Rest finish = {.kind = REST_FINISH}, turn = turn_statements(lowering, &finish);
  if (phase->phase.is_roll) {
    enter_environment(lowering, turn.env);
    lower_opening_roll(lowering, turn.statements.items[rolls_done],
                       lowering->rolled.items[rolls_done], index + 1);
    return;
  }
  if (lowering->options->explains) start_trail(lowering);
  start_preferences(lowering);
  lower_rest(lowering, lowering->may_swap ? add_scope(lowering->block, true) : lowering->block,
             &turn);
  if (lowering->may_swap) lower_swap_move(lowering);
}

static bool deals_before_moving(Statements statements) {
  for (int i = 0; i < statements.count; i++) {
    const Statement *statement = statements.items[i];
    if (!(statement->deeds & DOES_MOVE)) {
      if (statement->deeds & DOES_DEAL) return true;
    } else if (statement->kind == STATEMENT_IF) {
      return deals_before_moving(statement->choice.then) ||
             deals_before_moving(statement->choice.otherwise);
    } else {
      return statement->kind == STATEMENT_CALL &&
             deals_before_moving(statement->simple.value->call.name.symbol->declaration->body);
    }
  }
  return false;
}

void lower_turns(Lowering *lowering) {
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  lowering->has_automatic_turn =
      turn && (turn->deeds & DOES_ROUND || deals_before_moving(turn->body));
  lowering->has_next |= lowering->has_automatic_turn;
  if (lowering->has_automatic_turn && lowering->may_swap)
    type_error(lowering, lowering->rules->only[DECLARATION_SWAP]->place, "leave it out",
               "`swap` cannot answer a turn that starts with a deal, or has `together move`");
  for (int player = 0; player < lowering->unit->game.player_count; player++)
    for (int rolls_done = 0; rolls_done <= lowering->rolled.count; rolls_done++)
      lower_phase(lowering, player, rolls_done);
  complete_rounds(lowering);
}
