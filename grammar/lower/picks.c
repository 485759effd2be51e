/* Picks and rolls, and how each is written. */
#include <ctype.h>
#include <string.h>

#include "grammar/lower/declarations.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/path.h"
#include "grammar/lower/statements.h"
#include "interp/text/values.h"
#include "support/random.h"

/* Past this many copies of the rest of a rule, a list is picked from by a loop. */
enum { MOST_COPIES = 64 };

typedef VECTOR(TextPart) TextParts;

typedef struct PickInView {
  const struct PickInView *earlier;
  const Statement *statement;
} PickInView;

static int source_of(const Statement *statement) {
  return (int)(hash_mix(0, (uintptr_t)statement) >> 33);
}

static const char *item_text(Lowering *lowering, Rvalue item, int index) {
  const Game *game = &lowering->unit->game;
  if (!has_term(item.type) || !term_is_constant(item.term))
    return collected_format("%d", index + 1);
  int64_t value = item.term->number;
  Text text = {0};
  switch (item.type) {
  case TYPE_TRUTH: return value ? "yes" : "no";
  case TYPE_PLAYER: return game->players[value].name;
  case TYPE_DIRECTION: return direction_name(lowering, item);
  case TYPE_WORD: return word_text(lowering, item);
  case TYPE_CELLS:
    return bits_count(item.term->bits) == 1 ? game->board.cells[bits_next(item.term->bits, 0)].name
                                            : collected_format("%d", index + 1);
  case TYPE_PIECE:
    for (const char *at = game->kinds[value].symbols[0]; *at; at++)
      text_format(&text, "%c", tolower((unsigned char)*at));
    break;
  default: decimal_write(item.type == TYPE_DECIMAL ? value : value * DECIMAL_SCALE, &text);
  }
  return collected_text(&text);
}

static bool add_reference(Lowering *lowering, const Statement *statement, char *name,
                          TextParts *parts) {
  TextPart part = {.letter_case = strncmp(name, "upper ", 6) == 0   ? CASE_UPPER
                                  : strncmp(name, "lower ", 6) == 0 ? CASE_LOWER
                                                                    : CASE_AS_IS};
  if (part.letter_case) name += 6;
  for (const PickInView *pick = lowering->path.picks_in_view; pick; pick = pick->earlier) {
    if (strcmp(pick->statement->binding.name.word->text, name) != 0) continue;
    part.source = source_of(pick->statement);
    PUSH(*parts, part);
    return true;
  }
  type_error(lowering, statement->binding.text->place,
             "between { } goes the name of this pick or an earlier one, after `upper` or `lower` "
             "if need be",
             "`%s` is not a pick", name);
  return false;
}

static TextParts read_pattern(Lowering *lowering, const Statement *statement, const char *pattern) {
  TextParts parts = {0};
  for (char *rest = collected_format("%s", pattern); rest && *rest;) {
    const char *literal = strsep(&rest, "{");
    if (*literal && check_text(lowering, literal, ",;", statement->binding.text->place))
      PUSH(parts, (TextPart){.literal = literal});
    if (rest && !add_reference(lowering, statement, strsep(&rest, "}"), &parts)) break;
  }
  return parts;
}

static void name_items(Lowering *lowering, Pick *pick, Rvalues items, Place place) {
  const char **texts = NEW_ARRAY(const char *, items.count);
  for (int i = 0; i < items.count; i++) {
    texts[i] = item_text(lowering, items.items[i], i);
    if (*texts[i]) check_text(lowering, texts[i], ",;", place);
  }
  pick->kind = PICK_LISTED;
  pick->texts = texts;
}

static bool all_are(Rvalues items, bool (*test)(Rvalue item)) {
  for (int i = 0; i < items.count; i++)
    if (!test(items.items[i])) return false;
  return true;
}

static bool is_number(Rvalue item) { return item.type == TYPE_NUMBER; }
static bool is_one_cell(Rvalue item) {
  return item.type == TYPE_CELLS &&
         (item.term->kind == TERM_SINGLE ||
          (term_is_constant(item.term) && bits_count(item.term->bits) == 1));
}

static bool is_constant_value(Rvalue item) {
  return item.type == TYPE_CELLS ? term_is_constant(item.term) && is_one_cell(item)
                                 : has_term(item.type) && term_is_constant(item.term);
}

/* A move holds a place in the list. That stands for the item's own value if each item has one. */
static void list_values(Pick *pick, Rvalues items) {
  pick->type = PICKED_ITEM;
  if (!items.count || !all_are(items, is_constant_value)) return;
  int32_t *values = collected_plain((size_t)items.count, sizeof *values);
  for (int i = 0; i < items.count; i++) {
    Rvalue item = items.items[i];
    if (item.type != items.items[0].type) return;
    values[i] =
        item.type == TYPE_CELLS ? bits_next(item.term->bits, 0) : (int32_t)item.term->number;
  }
  pick->type = (PickType)stored_type(items.items[0].type);
  pick->values = values;
}

static void widen_range(Pick *pick, int64_t low, int64_t high) {
  if (low < pick->low) pick->low = (int32_t)(low < INT32_MIN ? INT32_MIN : low);
  if (high > pick->high) pick->high = (int32_t)(high > INT32_MAX ? INT32_MAX : high);
}

/* `held` is what a move holds of the pick. */
static void note_values(Pick *pick, const Term *held) {
  if (!pick->values) {
    widen_range(pick, held->low, held->high);
    return;
  }
  for (int64_t i = held->low; i <= held->high; i++)
    widen_range(pick, pick->values[i], pick->values[i]);
}

/* A `text` list turns the source into a list too. */
static int describe_pick(Lowering *lowering, const Statement *statement, Rvalue *source) {
  Expression *clause = statement->binding.text;
  Pick pick = {.kind = source->type == TYPE_CELLS ? PICK_CELL : PICK_NUMBER,
               .source = source_of(statement),
               .rule = statement->kind == STATEMENT_ROLL ? NO_RULE : lowering->path.rule,
               .name = statement->binding.name.word->text,
               .low = INT32_MAX,
               .high = INT32_MIN};
  PickInView *in_view = NEW(PickInView);
  *in_view = (PickInView){lowering->path.picks_in_view, statement};
  lowering->path.picks_in_view = in_view;
  TextParts parts = {0};
  if (statement->kind == STATEMENT_ROLL)
    PUSH(parts, (TextPart){.literal = collected_format("%s=", statement->binding.name.word->text)});
  PUSH(parts, (TextPart){.source = pick.source});
  Rvalue text = clause ? lower_constant(lowering, clause) : error_value();
  if (text.type == TYPE_WORD) parts = read_pattern(lowering, statement, word_text(lowering, text));
  Rvalues items;
  if (text.type == TYPE_LIST && rvalue_items(lowering, *source, MAX_LIST_LENGTH, &items) &&
      items.count == text.items.count) {
    *source = (Rvalue){.type = TYPE_LIST, .items = items};
    name_items(lowering, &pick, text.items, clause->place);
  } else if (text.type != TYPE_WORD && text.type != TYPE_ERROR) {
    value_error(lowering, clause->place,
                "write text \"x{name}\", or text [\"a\", \"b\"] with one for each choice",
                "this does not give a text for each choice");
  } else if (source->type == TYPE_LIST && all_are(source->items, is_one_cell)) {
    pick.kind = PICK_CELL;
  } else if (source->type == TYPE_LIST && !all_are(source->items, is_number)) {
    name_items(lowering, &pick, source->items, statement->binding.value->place);
  }
  pick.type = pick.kind == PICK_CELL ? PICKED_CELL : PICKED_NUMBER;
  if (pick.kind == PICK_LISTED) list_values(&pick, source->items);
  pick.part_count = parts.count;
  pick.parts = parts.items;
  PUSH(lowering->unit->picks, pick);
  return lowering->unit->picks.count - 1;
}

static void note_pick(Lowering *lowering, int pick, Rvalue item, const Term *index, Place place) {
  Ir *ir = lowering->ir;
  Path *path = &lowering->path;
  PickKind kind = lowering->unit->picks.items[pick].kind;
  path->pick_count++;
  if (path->pick_count > MAX_PICKS)
    type_error(lowering, place, NULL, "a move has more picks than the limit of %d", MAX_PICKS);
  PathPick *noted = NEW(PathPick);
  *noted = (PathPick){path->picks, pick,
                      kind == PICK_LISTED || !item.term ? index
                      : kind == PICK_CELL               ? UNARY(FIRST, item.term)
                                                        : item.term};
  path->picks = noted;
  if (path->phase && !lowering->dry) note_values(&lowering->unit->picks.items[pick], noted->value);
  if (lowering->options->explains && path->trail) flush_picks(lowering);
}

/* Moves into a loop over the source, and gives the item. */
static Rvalue open_loop(Lowering *lowering, const Statement *statement, Rvalue source, int pick) {
  Rvalue item;
  /* A move holds the loop's index, so that must be what gives the text. */
  Pick *described = &lowering->unit->picks.items[pick];
  if (source.type == TYPE_LIST && described->kind != PICK_LISTED && rvalue_is_constant(source)) {
    name_items(lowering, described, source.items, statement->place);
    list_values(described, source.items);
  }
  Node *loop = add_loop(lowering, source, statement->place, &item);
  loop->is_pick = true;
  enter_block(lowering, add_scope(&loop->body, false));
  note_pick(lowering, pick, item, loop->result->term, statement->place);
  return item;
}

void lower_pick(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Rvalue source = lower_source(lowering, statement->binding.value);
  Rvalue *local = local_named(lowering, statement->binding.name);
  if (source.type == TYPE_ERROR) {
    *local = source;
    lower_rest(lowering, lowering->block, rest);
    return;
  }
  add_watch(lowering, WATCH_PICK, statement->place,
            collected_format("`%s`", statement->binding.name.word->text));
  int pick = describe_pick(lowering, statement, &source), count = source.items.count;
  if (source.type != TYPE_LIST || (count > 2 && count > MOST_COPIES / lowering->path.copies)) {
    *local = open_loop(lowering, statement, source, pick);
    lower_rest(lowering, lowering->block, rest);
    return;
  }
  for (int i = 0; i < count; i++) {
    Branch branch = begin_branch(lowering, add_scope(lowering->block, true));
    if (lowering->path.copies <= MOST_COPIES) lowering->path.copies *= count;
    *local = source.items.items[i];
    note_pick(lowering, pick, *local, term_number(lowering->ir, i), statement->place);
    lower_rest(lowering, lowering->block, rest);
    end_branch(lowering, &branch);
  }
}

/* ---- Rolls ---- */

/* Leaves each constant face once, and gives how often each came. */
static Rvalues merge_faces(Ir *ir, Rvalues *faces) {
  Rvalues distinct = {0}, weights = {0};
  for (int i = 0; i < faces->count; i++) {
    Rvalue face = faces->items[i];
    int k = 0;
    while (k < distinct.count && !(has_term(face.type) && distinct.items[k].type == face.type &&
                                   distinct.items[k].term == face.term))
      k++;
    if (k == distinct.count) {
      PUSH(distinct, face);
      PUSH(weights, rvalue_of(TYPE_NUMBER, ir->no));
    }
    weights.items[k].term = BINARY(ADD, weights.items[k].term, ir->yes);
  }
  *faces = distinct;
  return weights;
}

Rvalue open_roll(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  Rvalue source = lower_source(lowering, statement->binding.value), copy;
  if (source.type == TYPE_ERROR) return source;
  if (source.type == TYPE_RANGE) {
    const Term *faces = BINARY(ADD, BINARY(SUBTRACT, source.last, source.term), ir->yes);
    const char *limit =
        collected_format("a roll needs from 1 to %d faces, but this has ", MAX_FACES);
    const Term *is_wrong =
        BINARY(EITHER, BINARY(LESS, faces, ir->yes), BINARY(LESS, NUMBER(MAX_FACES), faces));
    if (is_wrong == ir->yes)
      return value_error(lowering, statement->binding.value->place, NULL, "%s%lld", limit,
                         (long long)faces->low);
    fail_with_value_if(lowering, is_wrong, statement->place, limit, faces, "");
  }
  int given = source.items.count;
  Rvalues weights = merge_faces(ir, &source.items);
  Block *outer = lowering->block;
  Rvalue face = open_loop(lowering, statement, source, describe_pick(lowering, statement, &source));
  if (weights.count == given) return face;
  /* A face that comes twice is the same outcome twice. */
  const Term *weight =
      rvalue_at(lowering, weights, outer->items[outer->count - 1]->result->term, statement->place)
          .term;
  Node *copies = add_loop(lowering, (Rvalue){.type = TYPE_RANGE, .term = ir->yes, .last = weight},
                          statement->place, &copy);
  enter_block(lowering, add_scope(&copies->body, false));
  return face;
}

/* The words of the position that hold locals across a roll. */
typedef struct Spills {
  Vars numbers, sets;
} Spills;

Spills *spills_create(void) { return NEW(Spills); }

static Var *hidden_word(Lowering *lowering, bool is_set, int index) {
  Vars *hidden = is_set ? &lowering->spills->sets : &lowering->spills->numbers;
  if (index == hidden->count)
    PUSH(*hidden,
         add_state(lowering, ir_var(lowering->ir,
                                    (Var){.is_set = is_set, .low = INT64_MIN, .high = INT64_MAX})));
  return hidden->items[index];
}

/* Adds to `saving` and `loading` what carries the body's outer locals across. */
static void carry_locals(Lowering *lowering, Block body, int first_inner, Block *saving,
                         Block *loading) {
  Ir *ir = lowering->ir;
  Vars read = {0};
  node_find_read(&(Node){.body = body}, ir_mark(ir), &read);
  int used[2] = {0};
  for (int i = 0; i < read.count; i++) {
    Var *local = read.items[i];
    if (local->is_state || local->id >= first_inner) continue;
    Var *word = hidden_word(lowering, local->is_set, used[local->is_set]++);
    block_add_assign(saving, word, local->term);
    block_add_assign(loading, local,
                     local->is_set ? word->term
                                   : BINARY(MAX, BINARY(MIN, word->term, NUMBER(local->high)),
                                            NUMBER(local->low)));
    block_add_assign(loading, word, local->is_set ? ir->nothing : ir->no);
  }
}

/* A roll inside a move or the setup cuts it in two. What follows is a phase of its own, and the
 * locals that it needs wait in hidden words of the position. */
void lower_roll(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  Unit *unit = lowering->unit;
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
  PhaseTree *phase = NEW(PhaseTree);
  phase->phase = (Phase){.mover = path->mover, .is_roll = true, .place = statement->place};
  int index = unit->phases.count, first_inner = ir->var_count + 1;
  if (!lowering->dry) PUSH(unit->phases, phase);
  Block body = {0};
  Branch branch = begin_branch(lowering, &body);
  restart_path(lowering, (Path){phase, NO_RULE, path->mover, path->next_mover,
                                .is_setup = path->is_setup, .is_after_roll = true});
  Rvalue *local = local_named(lowering, statement->binding.name);
  *local = open_roll(lowering, statement);
  lower_rest(lowering, lowering->block, rest);
  end_branch(lowering, &branch);
  if (lowering->dry) return;
  Block *tree = add_scope(&phase->tree, false);
  carry_locals(lowering, body, first_inner, lowering->block, tree);
  block_append(tree, body);
  add_finish(lowering, NUMBER(index), false);
}
