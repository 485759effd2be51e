/* Rolls: their faces and weights, and the choices that may follow them. */
#include "grammar/lower/cuts.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/piles.h"

enum { MOST_DICE = 16 };

/* ---- Faces ---- */

/* Each different one, and how many times it comes. */
typedef struct {
  Rvalues items, weights;
} Faces;

static Faces merge_faces(Lowering *lowering, Rvalues given) {
  Ir *ir = lowering->ir;
  Faces faces = {0};
  for (int i = 0; i < given.count; i++) {
    Rvalue face = given.items[i];
    int k = 0;
    while (k < faces.items.count &&
           !(has_term(face.type) && faces.items.items[k].type == face.type &&
             faces.items.items[k].term == face.term))
      k++;
    if (k == faces.items.count) {
      PUSH(faces.items, unguarded(face));
      PUSH(faces.weights, rvalue_of(TYPE_NUMBER, ir->no));
    }
    const Term **weight = &faces.weights.items[k].term;
    *weight = settle_term(lowering, BINARY(ADD, *weight, guard_of(lowering, face)));
  }
  return faces;
}

static void weigh_outcome(Lowering *lowering, Rvalues weights, const Term *index, Place place) {
  const Term *weight = weights.count ? rvalue_at(lowering, weights, index, place).term : NULL;
  if (!weight || (weight->low == 1 && weight->high == 1)) return;
  weigh_by(lowering, weight);
}

void weigh_by(Lowering *lowering, const Term *weight) {
  Ir *ir = lowering->ir;
  Var *kept = ir_var(ir, (Var){.is_steady = true, .high = MAX_WAYS_TO_FALL});
  block_add_assign(lowering->block, kept, weight);
  block_add(lowering->block, (Node){NODE_REQUIRE, .a = BINARY(LESS, ir->no, kept->term)});
  lowering->path.weight = kept->term;
}

static bool check_range(Lowering *lowering, const Statement *statement, Rvalue range) {
  Ir *ir = lowering->ir;
  const Term *faces = BINARY(ADD, BINARY(SUBTRACT, range.last, range.term), ir->yes);
  const char *limit = collected_format("a roll needs from 1 to %d faces, but this has ", MAX_FACES);
  const Term *is_wrong =
      BINARY(EITHER, BINARY(LESS, faces, ir->yes), BINARY(LESS, NUMBER(MAX_FACES), faces));
  if (is_wrong == ir->yes)
    value_error(lowering, statement->binding.value->place, NULL, "%s%lld", limit,
                (long long)faces->low);
  else
    fail_with_value_if(lowering, is_wrong, statement->place, limit, faces, "");
  return is_wrong != ir->yes;
}

/* Whether the number of dice is allowed, and they can fall in at most so many ways. */
static bool dice_fit(int64_t dice, int faces, int64_t most_ways) {
  if (dice < 1 || dice > MOST_DICE) return false;
  int64_t ways = 1;
  for (int64_t die = 0; die < dice && ways <= most_ways; die++) ways *= faces;
  return ways <= most_ways;
}

Rvalue lower_totals(Lowering *lowering, const Expression *call) {
  Ir *ir = lowering->ir;
  Expression *dice = call->call.arguments.items[0], *sides = call->call.arguments.items[1];
  const Term *count =
      convert(lowering, lower_constant(lowering, dice), TYPE_NUMBER, dice->place).term;
  Rvalue source = lower_constant(lowering, sides);
  if (!count || source.type == TYPE_ERROR) return error_value();
  Rvalues faces;
  bool are_numbers = rvalue_items(lowering, source, MAX_FACES, &faces) && faces.count;
  for (int i = 0; i < faces.count; i++) are_numbers &= faces.items[i].type == TYPE_NUMBER;
  if (!are_numbers)
    return type_error(lowering, sides->place, "give a range or a list: totals(2, 1..6)",
                      "each die needs from 1 to %d faces, which are numbers", MAX_FACES);
  if (!dice_fit(count->number, faces.count, MAX_LIST_LENGTH))
    return value_error(lowering, call->place, "a handful may be larger: roll 5 dice in 1..6",
                       "`totals` takes from 1 to %d dice, which may fall in at most %d ways",
                       MOST_DICE, MAX_LIST_LENGTH);
  Rvalue totals = {.type = TYPE_LIST};
  PUSH(totals.items, rvalue_of(TYPE_NUMBER, NUMBER(0)));
  for (int64_t die = 0; die < count->number; die++) {
    Rvalues before = totals.items;
    totals.items = (Rvalues){0};
    for (int i = 0; i < before.count * faces.count; i++) {
      int64_t total =
          before.items[i / faces.count].term->number + faces.items[i % faces.count].term->number;
      if (total != (int32_t)total)
        return value_error(lowering, call->place, NULL, "a total does not fit in 32 bits");
      PUSH(totals.items, rvalue_of(TYPE_NUMBER, NUMBER(total)));
    }
  }
  return spend(lowering, call->place, totals.items.count) ? totals : error_value();
}

/* ---- Handfuls ---- */

/* The ways in which some dice can fall, if their order does not count. */
typedef struct {
  Faces faces;
  int count;
  int shown[MOST_DICE];       /* the outcome in hand, as places in `faces` that never fall */
  Rvalues columns[MOST_DICE]; /* for each die, its face in every outcome */
  Rvalues texts, weights;
} Handful;

static void add_outcome(Lowering *lowering, Handful *handful) {
  int64_t ways = 1;
  Text text = {0};
  for (int die = 0, alike = 0; die < handful->count; die++) {
    int face = handful->shown[die];
    alike = die && face == handful->shown[die - 1] ? alike + 1 : 1;
    ways = ways * (die + 1) / alike * handful->faces.weights.items[face].term->number;
    PUSH(handful->columns[die], handful->faces.items.items[face]);
    text_format(&text, "%s%s", die ? "-" : "",
                item_text(lowering, handful->faces.items.items[face], face));
  }
  PUSH(handful->texts, word_value(lowering, collected_text(&text)));
  PUSH(handful->weights, rvalue_of(TYPE_NUMBER, term_number(lowering->ir, ways)));
}

static void add_outcomes(Lowering *lowering, Handful *handful, int die) {
  if (die == handful->count) {
    add_outcome(lowering, handful);
    return;
  }
  for (int face = die ? handful->shown[die - 1] : 0; face < handful->faces.items.count; face++) {
    handful->shown[die] = face;
    add_outcomes(lowering, handful, die + 1);
  }
}

/* False after an error. */
static bool read_handful(Lowering *lowering, const Statement *statement, Handful *handful) {
  Expression *written = statement->binding.count;
  Rvalue dice = lower_constant_or_hint(
      lowering, written, "to let play decide: for n in 1..5 if n == left { roll n dice in 1..6 }");
  const Term *count = convert(lowering, dice, TYPE_NUMBER, written->place).term;
  Rvalue source = lower_constant(lowering, statement->binding.value);
  if (!count || source.type == TYPE_ERROR) return false;
  Rvalues faces;
  if (source.type == TYPE_CARDS || !rvalue_items(lowering, source, MAX_FACES, &faces) ||
      !faces.count) {
    value_error(lowering, statement->binding.value->place,
                "give a range or a list: roll 2 dice in 1..6",
                "each die of a handful needs from 1 to %d faces", MAX_FACES);
    return false;
  }
  if (!dice_fit(count->number, faces.count, MAX_WAYS_TO_FALL)) {
    value_error(lowering, statement->place, "roll more than that as two handfuls",
                "a handful has from 1 to %d dice, which may fall in at most %d ways", MOST_DICE,
                MAX_WAYS_TO_FALL);
    return false;
  }
  *handful = (Handful){merge_faces(lowering, faces), .count = (int)count->number};
  add_outcomes(lowering, handful, 0);
  return spend(lowering, statement->place, handful->texts.count);
}

static Rvalue open_handful(Lowering *lowering, const Statement *statement) {
  Handful *handful = NEW(Handful);
  if (!read_handful(lowering, statement, handful)) return error_value();
  const Term *outcome;
  open_choice(lowering, statement, (Rvalue){TYPE_LIST, .items = handful->texts}, &outcome);
  weigh_outcome(lowering, handful->weights, outcome, statement->place);
  Rvalue dice = {.type = TYPE_LIST};
  for (int die = 0; die < handful->count; die++)
    PUSH(dice.items, rvalue_at(lowering, handful->columns[die], outcome, statement->place));
  return dice;
}

Rvalue open_roll(Lowering *lowering, const Statement *statement) {
  if (statement->binding.count) return open_handful(lowering, statement);
  Rvalue source = lower_source(lowering, statement->binding.value);
  if (source.type == TYPE_ERROR ||
      (source.type == TYPE_RANGE && !check_range(lowering, statement, source)))
    return error_value();
  if (source.type == TYPE_CARDS) return open_card_roll(lowering, statement, source.term);
  Faces faces = {0};
  if (is_listed(source.type)) {
    faces = merge_faces(lowering, source.items);
    source = (Rvalue){TYPE_LIST, .items = faces.items};
  }
  const Term *outcome;
  Rvalue face = open_choice(lowering, statement, source, &outcome);
  weigh_outcome(lowering, faces.weights, outcome, statement->place);
  return face;
}

Rvalue roll_for_type(Lowering *lowering, const Statement *statement) {
  Block unused = {0};
  Cursor outer = enter_block(lowering, &unused);
  Rvalue face = error_value();
  if (statement->binding.count) {
    Handful *handful = NEW(Handful);
    if (read_handful(lowering, statement, handful)) face.type = TYPE_LIST;
    for (int die = 0; face.type == TYPE_LIST && die < handful->count; die++)
      PUSH(face.items, handful->faces.items.items[0]);
  } else {
    Rvalue source = lower_source(lowering, statement->binding.value);
    if (source.type == TYPE_SUBLIST)
      face = unguarded(source.items.items[0]);
    else if (source.type != TYPE_ERROR)
      add_loop(lowering, source, statement->binding.value->place, &face);
  }
  go_back(lowering, outer);
  return face;
}

/* ---- Rolls within a move ---- */

/* So that a position's text shows the face, and not its place in a list. */
static Rvalue held_by_vars(Lowering *lowering, Rvalue face) {
  if (face.type == TYPE_LIST) {
    Rvalues dice = face.items;
    face.items = (Rvalues){0};
    for (int i = 0; i < dice.count; i++) PUSH(face.items, held_by_vars(lowering, dice.items[i]));
  } else if (has_term(face.type) && face.term->kind != TERM_VAR && face.term->kind != TERM_SINGLE &&
             !term_is_constant(face.term)) {
    Var *var = ir_var_for(lowering->ir, face.term);
    block_add_assign(lowering->block, var, face.term);
    face.term = var->term;
  }
  return face;
}

void lower_roll(Lowering *lowering, const Statement *statement, const Rest *rest) {
  const Path *path = &lowering->path;
  if (statement->binding.name.symbol->kind != SYMBOL_LOCAL) {
    type_error(lowering, statement->place, "write the whole `turn` again",
               "a `turn` that starts with a roll cannot be called");
    return;
  }
  if (path->is_probe && !lowering->dry) {
    block_add(lowering->block, (Node){.kind = NODE_SUCCEED});
    return;
  }
  Cut *cut = begin_roll(lowering, statement->place);
  Rvalue *local = local_named(lowering, statement->binding.name);
  *local = held_by_vars(lowering, open_roll(lowering, statement));
  name_local(*local, statement->binding.name);
  lower_rest(lowering, lowering->block, rest);
  end_cut(lowering, cut);
}

void lower_choice_after_roll(Lowering *lowering, Statement *statement, const Rest *rest) {
  Phase phase = choice_phase(lowering, lowering->path.rule_before_roll);
  if (lowering->path.is_after_round) {
    type_error(lowering, statement->place, "make it the next turn, with a variable that says so",
               "nothing may be chosen after `together move` in the same turn");
    return;
  }
  if (phase.rule == NO_RULE && !lowering->has_automatic_turn) {
    type_error(lowering, statement->place,
               "put the roll on the first line of `turn`, or on the first line of an `if` that "
               "stands there; not inside an action",
               "a roll that comes before the turn's first move must open the turn");
    return;
  }
  Cut *cut = begin_cut(lowering, phase,
                       (Path){.rule = statement->kind == STATEMENT_MOVE ? NO_RULE : phase.rule});
  if (lowering->options->explains) start_trail(lowering);
  if (lowering->path.rule != NO_RULE)
    follow_rule(lowering,
                lowering->rules->declared[DECLARATION_MOVE].items[phase.rule]->declaration);
  start_preferences(lowering);
  lower_branching(lowering, statement, rest);
  end_cut(lowering, cut);
}
