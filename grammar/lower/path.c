#include "grammar/lower/path.h"

Block *add_scope(Block *block, bool is_pick) {
  return &block_add(block, (Node){NODE_SCOPE, .is_pick = is_pick})->body;
}

void lower_branch(Lowering *lowering, Block *block, Statements statements, const Rest *rest) {
  Rest branch = rest_of(statements, lowering->frame, rest);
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
  Rest then = rest_of(statement->choice.then, lowering->frame, rest),
       otherwise = rest_of(statement->choice.otherwise, lowering->frame, rest);
  if (statement->kind == STATEMENT_EITHER) {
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
  Frame frame = rest->frame;
  frame.locals = memcpy(NEW_ARRAY(Value, frame.local_count), frame.locals,
                        (size_t)frame.local_count * sizeof(Value));
  frame.locals[iteration->name.symbol->index] = rest->rounds.items[rest->index];
  lowering->frame = frame;
  Rest body = rest_of(rest->loop->loop.body, frame, &later);
  lower_fork(lowering,
             iteration->filter ? lower_as(lowering, iteration->filter, TYPE_TRUTH)
                               : lowering->ir->yes,
             &body, &later);
}

static void lower_for(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Expression *expression = statement->loop.iteration.source;
  Value source = lower_source(lowering, expression);
  Rest rounds = {REST_ROUNDS, rest, lowering->frame, .loop = statement};
  if (source.type != TYPE_ERROR && !value_items(lowering, source, MAX_LIST_LENGTH, &rounds.rounds))
    value_error(
        lowering, expression->place, "to choose again and again, use `chain` or `repeat`",
        "a `for` that picks or rolls must go through something known before the game starts");
  lower_rest(lowering, lowering->block, &rounds);
}

static void lower_view(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  const Term *player = lower_as(lowering, statement->loop.subject, TYPE_PLAYER);
  for (int seat = 0; seat < lowering->unit->game.player_count; seat++) {
    Node choice = {NODE_IF, .a = BINARY(EQUAL, player, NUMBER(seat))};
    if (choice.a == ir->no) continue;
    Node *node = block_add(lowering->block, choice);
    lowering->frame.me = seat;
    lower_branch(lowering, &node->body, statement->loop.body, rest);
    lowering->block = &node->other;
  }
}

static void lower_branching(Lowering *lowering, Statement *statement, const Rest *rest) {
  statement->has_been_typed = true;
  bool chooses = statement->kind == STATEMENT_PICK || statement->kind == STATEMENT_EITHER ||
                 statement->kind == STATEMENT_CHAIN || statement->kind == STATEMENT_REPEAT ||
                 statement->kind == STATEMENT_MOVE;
  if (chooses && lowering->path.is_after_roll) {
    type_error(lowering, statement->place,
               "to see the dice before choosing, roll at the start of `turn`: turn { roll die in "
               "1..6; move }",
               "once a move has rolled, nothing more can be chosen in it");
    return;
  }
  switch (statement->kind) {
  case STATEMENT_PICK: lower_pick(lowering, statement, rest); break;
  case STATEMENT_ROLL: lower_roll(lowering, statement, rest); break;
  case STATEMENT_CHAIN:
  case STATEMENT_REPEAT: lower_chain(lowering, statement, rest); break;
  case STATEMENT_MOVE: lower_move(lowering, statement, rest); break;
  case STATEMENT_FOR: lower_for(lowering, statement, rest); break;
  case STATEMENT_AS: lower_view(lowering, statement, rest); break;
  case STATEMENT_CALL: {
    const Declaration *action = statement->simple.value->call.name.symbol->declaration;
    lowering->frame = frame_for_call(lowering, statement->simple.value);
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
  lowering->block = &choice->body;
  path->may_have_ended = path->skips_if_ended = false;
}

/* False if it came to a statement that took over the rest. */
static bool lower_row(Lowering *lowering, const Rest *rest) {
  Rest after = *rest;
  lowering->frame = rest->frame;
  while (after.index < after.statements.count) {
    Statement *statement = after.statements.items[after.index++];
    if (!(statement->deeds & DOES_BRANCH)) {
      lower_statement(lowering, statement);
      continue;
    }
    if (!enter(lowering, statement->place, 1)) return false;
    /* A branch takes several of the compiler's own calls. */
    lowering->depth += 3;
    step_round_ending(lowering, &after);
    lower_branching(lowering, statement, &after);
    lowering->depth -= 3;
    leave(lowering);
    return false;
  }
  return true;
}

static void follow(Lowering *lowering, const Rest *rest) {
  for (;; rest = rest->next) switch (rest->kind) {
    case REST_STATEMENTS:
      if (!lower_row(lowering, rest)) return;
      break;
    case REST_ROUNDS:
      if (rest->index == rest->rounds.count) break;
      if (enter(lowering, rest->loop->place, rest->frame.local_count))
        lower_rounds(lowering, rest), leave(lowering);
      return;
    case REST_RULE_END: lowering->path.skips_if_ended = false; break;
    case REST_FINISH: finish_turn(lowering); return;
    case REST_SUCCEED: block_add(lowering->block, (Node){.kind = NODE_SUCCEED}); return;
    case REST_LINK:
      flush_picks(lowering);
      PUSH(*rest->links, lowering->block);
      return;
    default: return;
    }
}

void lower_rest(Lowering *lowering, Block *block, const Rest *rest) {
  Block *outer = lowering->block;
  Frame frame = lowering->frame;
  Path path = lowering->path;
  lowering->block = block;
  follow(lowering, rest);
  lowering->block = outer;
  lowering->frame = frame;
  lowering->path = path;
}

void start_trail(Lowering *lowering) {
  if (lowering->path.trail) return;
  lowering->path.trail = new_variable(lowering, TYPE_NUMBER);
  block_add_assign(lowering->block, lowering->path.trail, lowering->ir->no);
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
    Block *outer = lowering->block;
    lowering->block = &block_add(outer, (Node){NODE_IF, .a = path->is_outranked})->body;
    add_watch(lowering, WATCH_TIER, path->tier_place,
              "a rule that comes before this one has a move, and that must be played");
    lowering->block = outer;
    block_add(outer, (Node){NODE_REQUIRE, .a = UNARY(NOT, path->is_outranked)});
  }
  if (path->preference_count)
    add_watch(lowering, WATCH_FINISH, path->preference_place, "another move is preferred to it");
  Leaf *leaf = NEW(Leaf);
  *leaf = (Leaf){path->rule, path->mover, path->picks, path->trail, path->merges,
                 ends_turn,  {0},         0,           NULL};
  for (int i = 0; i < path->preference_count; i++) leaf->preferences[i] = path->preferences[i];
  block_add(lowering->block, (Node){NODE_FINISH, .leaf = leaf});
}

void finish_turn(Lowering *lowering) {
  Ir *ir = lowering->ir;
  /* The next turn rolls afresh, and two positions must not differ by old dice. */
  for (int i = 0; i < lowering->rolled.count; i++) {
    const Term *die = lowering->rolled.items[i].term;
    if (die) block_add_assign(lowering->block, die->var, die->is_set ? ir->nothing : ir->no);
  }
  const Term *phase = BINARY(MULTIPLY, lowering->path.next_mover->term,
                             NUMBER(lowering->unit->program.opening_rolls + 1));
  add_finish(lowering, phase, !lowering->path.is_setup);
}
