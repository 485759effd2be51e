#include "grammar/lower/path.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/piles.h"
#include "grammar/lower/rounds.h"
#include "grammar/lower/statements.h"

Block *add_scope(Block *block, bool is_pick) {
  return &block_add(block, (Node){NODE_SCOPE, .is_pick = is_pick})->body;
}

void start_trail(Lowering *lowering) {
  if (lowering->path.trail) return;
  lowering->path.trail = new_variable(lowering, TYPE_NUMBER);
  block_add_assign(lowering->block, lowering->path.trail, lowering->ir->no);
}

void follow_rule(Lowering *lowering, const Declaration *rule) {
  if (!rule->is_distinct || !lowering->path.phase) return;
  start_trail(lowering);
  lowering->path.merges = true;
  lowering->path.is_distinct = true;
}

void flush_picks(Lowering *lowering) {
  Path *path = &lowering->path;
  if (path->phase) block_add_trail(lowering->ir, lowering->block, path->trail, path->picks);
  path->picks = NULL;
}

void start_preferences(Lowering *lowering) {
  lowering->path.preference_count = 0;
  for (int i = 0; i < MAX_PREFERENCES; i++) {
    Var *preference = new_variable(lowering, TYPE_NUMBER);
    block_add_assign(lowering->block, preference, lowering->ir->no);
    lowering->path.preferences[i] = preference->term;
  }
}

void add_finish(Lowering *lowering, const Term *phase, bool ends_turn) {
  Ir *ir = lowering->ir;
  const Path *path = &lowering->path;
  block_add_assign(lowering->block, lowering->unit->phase, phase);
  if (!path->phase) return;
  if (path->is_outranked) {
    Cursor outer = enter_if(lowering, path->is_outranked);
    add_watch(lowering, WATCH_TIER, path->tier_place,
              "a rule that comes before this one has a move, and that must be played");
    go_back(lowering, outer);
    block_add(lowering->block, (Node){NODE_REQUIRE, .a = UNARY(NOT, path->is_outranked)});
  }
  if (path->preference_count)
    add_watch(lowering, WATCH_FINISH, path->preference_place, "another move is preferred to it");
  Leaf *leaf = NEW(Leaf);
  *leaf = (Leaf){path->rule,
                 path->mover,
                 path->picks,
                 path->trail,
                 path->merges,
                 ends_turn,
                 .weight = path->weight,
                 .is_distinct = path->is_distinct,
                 .may_have_twin = path->may_have_twin,
                 .is_unranked = path->is_unranked};
  for (int i = 0; i < path->preference_count; i++) leaf->preferences[i] = path->preferences[i];
  block_add(lowering->block, (Node){NODE_FINISH, .leaf = leaf});
}

static void clear_dice(Lowering *lowering, Rvalue dice) {
  Ir *ir = lowering->ir;
  for (int i = 0; dice.type == TYPE_LIST && i < dice.items.count; i++)
    clear_dice(lowering, dice.items.items[i]);
  if (dice.term)
    block_add_assign(lowering->block, dice.term->var, dice.term->is_set ? ir->nothing : ir->no);
}

/* It belongs to the player who does not open, until that player has moved. */
static void update_swap_right(Lowering *lowering) {
  Ir *ir = lowering->ir;
  const Path *path = &lowering->path;
  const Term *holder = lowering->may_swap->term;
  const Term *next =
      path->is_setup ? BINARY(EQUAL, path->next_mover->term, ir->no)
                     : SELECT(BINARY(EQUAL, holder, NUMBER(path->mover)), NUMBER(NO_VALUE), holder);
  block_add_assign(lowering->block, lowering->may_swap, next);
}

/* Where no move's making will run `end`, the engine must. */
static void ask_for_judgement(Lowering *lowering, PlayerSet judges) {
  if (lowering->dry) return;
  if (!lowering->judges)
    lowering->judges = add_state(lowering, ir_var(lowering->ir, (Var){.high = UINT8_MAX}));
  lowering->unit->program.judges_word = lowering->judges->word;
  block_add_assign(lowering->block, lowering->judges, term_number(lowering->ir, judges));
}

static void finish_turn(Lowering *lowering) {
  Ir *ir = lowering->ir;
  /* The next turn rolls afresh, and two positions must not differ by old dice. */
  for (int i = 0; i < lowering->rolled.count; i++) clear_dice(lowering, lowering->rolled.items[i]);
  if (lowering->may_swap) update_swap_right(lowering);
  const Term *phase = BINARY(MULTIPLY, lowering->path.next_mover->term,
                             NUMBER(lowering->unit->program.opening_rolls + 1));
  const Path *path = &lowering->path;
  if (path->is_after_round)
    ask_for_judgement(lowering, all_players(&lowering->unit->game));
  else if (!path->phase && !path->is_setup)
    ask_for_judgement(lowering, player_alone(path->mover));
  add_finish(lowering, phase, !path->is_setup && !path->is_after_round);
}

/* ---- Following the rest ---- */

void lower_branch(Lowering *lowering, Block *block, Statements statements, const Rest *rest) {
  Rest branch = rest_of(statements, lowering->env, rest);
  lower_rest(lowering, block, &branch);
}

static void check_branch_types(Lowering *lowering, Statements statements) {
  if (!statements.count || statements.items[0]->has_been_typed) return;
  lowering->dry++;
  lower_branch(lowering, &(Block){0}, statements, &(Rest){.kind = REST_NOTHING});
  lowering->dry--;
}

/* Two ways on, of which a constant condition leaves one. */
static void lower_fork(Lowering *lowering, const Term *condition, const Rest *then,
                       const Rest *otherwise) {
  if (term_is_constant(condition)) {
    lower_rest(lowering, lowering->block, condition->number ? then : otherwise);
    return;
  }
  Node *choice = block_add(lowering->block, (Node){NODE_IF, .a = condition});
  lower_rest(lowering, &choice->body, then);
  lower_rest(lowering, &choice->other, otherwise);
}

static void lower_choice(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Rest then = rest_of(statement->choice.then, lowering->env, rest),
       otherwise = rest_of(statement->choice.otherwise, lowering->env, rest);
  if (statement->kind == STATEMENT_EITHER) {
    lowering->path.may_have_twin = true;
    lower_rest(lowering, add_scope(lowering->block, true), &then);
    lower_rest(lowering, add_scope(lowering->block, true), &otherwise);
    return;
  }
  const Term *condition = lower_as(lowering, statement->choice.condition, TYPE_TRUTH);
  if (term_is_constant(condition))
    check_branch_types(lowering, condition->number ? otherwise.statements : then.statements);
  lower_fork(lowering, condition, &then, &otherwise);
}

static void lower_rounds(Lowering *lowering, const Rest *rest) {
  const Iteration *iteration = &rest->loop->loop.iteration;
  Rest later = *rest;
  later.index++;
  /* Each round has locals of its own, for lowering comes back to an earlier round's other branches.
   */
  Environment env = rest->env;
  env.locals = memcpy(NEW_ARRAY(Rvalue, env.local_count), env.locals,
                      (size_t)env.local_count * sizeof(Rvalue));
  Rvalue item = rest->rounds.items[rest->index];
  env.locals[iteration->name.symbol->index] = unguarded(item);
  enter_environment(lowering, env);
  Rest body = rest_of(rest->loop->loop.body, env, &later);
  Ir *ir = lowering->ir;
  const Term *passes = ir->yes;
  if (iteration->filter) {
    Cursor outer =
        item.guard ? enter_if(lowering, item.guard) : enter_block(lowering, lowering->block);
    passes = lower_as(lowering, iteration->filter, TYPE_TRUTH);
    go_back(lowering, outer);
  }
  lower_fork(lowering, BINARY(BOTH, guard_of(lowering, item), passes), &body, &later);
}

static void lower_for(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Expression *expression = statement->loop.iteration.source;
  Rvalue source = lower_source(lowering, expression);
  if (source.type == TYPE_SUBLIST) source.type = TYPE_LIST;
  Rest rounds = {REST_ROUNDS, rest, lowering->env, .loop = statement};
  if (source.type != TYPE_ERROR && !rvalue_items(lowering, source, MAX_LIST_LENGTH, &rounds.rounds))
    value_error(
        lowering, expression->place, "to choose again and again, use `chain` or `repeat`",
        "a `for` that picks or rolls must go through something known before the game starts");
  lower_rest(lowering, lowering->block, &rounds);
}

static void lower_view(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  const Term *player = lower_as_real(lowering, statement->loop.subject, TYPE_PLAYER);
  for (int seat = 0; seat < lowering->unit->game.player_count; seat++) {
    Node choice = {NODE_IF, .a = BINARY(EQUAL, player, NUMBER(seat))};
    if (choice.a == ir->no) continue;
    Node *node = block_add(lowering->block, choice);
    enter_view(lowering, seat);
    lower_branch(lowering, &node->body, statement->loop.body, rest);
    enter_block(lowering, &node->other);
  }
}

void lower_branching(Lowering *lowering, Statement *statement, const Rest *rest) {
  statement->has_been_typed = true;
  bool chooses = statement->kind == STATEMENT_PICK || statement->kind == STATEMENT_EITHER ||
                 statement->kind == STATEMENT_CHAIN || statement->kind == STATEMENT_REPEAT ||
                 statement->kind == STATEMENT_MOVE;
  if (statement->is_round && !lowering->dry && !lowering->path.is_probe) {
    lower_round(lowering, statement, rest);
    return;
  }
  if (chooses && lowering->path.is_after_roll) {
    lower_choice_after_roll(lowering, statement, rest);
    return;
  }
  switch (statement->kind) {
  case STATEMENT_PICK: lower_pick(lowering, statement, rest); break;
  case STATEMENT_ROLL: lower_roll(lowering, statement, rest); break;
  case STATEMENT_DEAL: lower_deal(lowering, statement, rest); break;
  case STATEMENT_CHAIN:
  case STATEMENT_REPEAT: lower_chain(lowering, statement, rest); break;
  case STATEMENT_MOVE: lower_move(lowering, statement, rest); break;
  case STATEMENT_FOR: lower_for(lowering, statement, rest); break;
  case STATEMENT_AS: lower_view(lowering, statement, rest); break;
  case STATEMENT_CALL: {
    const Declaration *action = statement->simple.value->call.name.symbol->declaration;
    enter_call(lowering, statement->simple.value);
    if (action->kind == DECLARATION_SETUP) lower_diagram(lowering, action);
    lower_branch(lowering, lowering->block, action->body, rest);
    break;
  }
  default: lower_choice(lowering, statement, rest);
  }
}

/* A path on which the game has ended makes no more choices. */
static void step_round_ending(Lowering *lowering, const Rest *rest) {
  Ir *ir = lowering->ir;
  Path *path = &lowering->path;
  if (!path->may_have_ended) return;
  while (path->skips_if_ended && rest->kind < REST_RULE_END) rest = rest->next;
  Node *choice = block_add(
      lowering->block, (Node){NODE_IF, .a = BINARY(EQUAL, lowering->unit->ending->term, ir->no)});
  lower_rest(lowering, &choice->other, rest);
  enter_block(lowering, &choice->body);
  path->may_have_ended = false;
  path->skips_if_ended = false;
}

/* False if it came to a statement that took over the rest. */
static bool lower_row(Lowering *lowering, const Rest *rest) {
  Rest after = *rest;
  enter_environment(lowering, rest->env);
  while (after.index < after.statements.count) {
    Statement *statement = after.statements.items[after.index++];
    if (!(statement->deeds & DOES_BRANCH)) {
      lower_statement(lowering, statement);
      continue;
    }
    enum { LEVELS = 4 }; /* a branch takes several of the compiler's own calls */
    if (!descend(lowering, statement->place, 1, LEVELS)) return false;
    step_round_ending(lowering, &after);
    lower_branching(lowering, statement, &after);
    ascend(lowering, LEVELS);
    return false;
  }
  return true;
}

static void follow(Lowering *lowering, const Rest *rest) {
  for (;; rest = rest->next) {
    switch (rest->kind) {
    case REST_STATEMENTS:
      if (!lower_row(lowering, rest)) return;
      break;
    case REST_ROUNDS:
      if (rest->index == rest->rounds.count) break;
      if (!descend(lowering, rest->loop->place, rest->env.local_count, 1)) return;
      lower_rounds(lowering, rest);
      ascend(lowering, 1);
      return;
    case REST_RULE_END:
      lowering->path.skips_if_ended = false;
      lowering->path.is_secret = false;
      break;
    case REST_CHOSEN: finish_choice(lowering); return;
    case REST_FINISH: finish_turn(lowering); return;
    case REST_SUCCEED: block_add(lowering->block, (Node){.kind = NODE_SUCCEED}); return;
    case REST_LINK:
      flush_picks(lowering);
      PUSH(*rest->links, lowering->block);
      return;
    default: return;
    }
  }
}

void lower_rest(Lowering *lowering, Block *block, const Rest *rest) {
  Branch branch = begin_branch(lowering, block);
  follow(lowering, rest);
  end_branch(lowering, &branch);
}
