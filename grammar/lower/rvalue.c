/* Types, and what turns into what. */
#include <string.h>

#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/pieces.h"
#include "support/random.h"

const char *type_name(Type type) {
  static const char *const names[] = {"nothing yet",
                                      "a number",
                                      "a decimal",
                                      "true or false",
                                      "a player",
                                      "a kind of piece",
                                      "a direction",
                                      "a word",
                                      "a set of cells",
                                      "a set of cards",
                                      "a list",
                                      "a range",
                                      "a variable with a value for each cell",
                                      "a list whose length depends on play",
                                      "the top of a stack",
                                      "a point",
                                      "a board shape",
                                      "an error"};
  return names[type];
}

static const char *conversion_hint(Rvalue value, Type wanted) {
  Type type = value.type;
  bool is_set = type == TYPE_CELLS || type == TYPE_PIECE;
  if (type == TYPE_CARDS && is_numeric(wanted))
    return "count(...) gives the number of cards; an attribute such as value(c) reads one card";
  if (type == TYPE_CARDS && wanted == TYPE_TRUTH) return "ask any(...), none(...), or `c in ...`";
  if (type == TYPE_CARDS && (wanted == TYPE_CELLS || wanted == TYPE_PIECE))
    return "cards lie in piles, which have no order: move them by `cards -> pile`, or by `deal`";
  if (type == TYPE_CELLS && wanted == TYPE_CARDS) return "the whole deck is `all_cards`";
  if (wanted == TYPE_CARDS && (is_numeric(type) || type == TYPE_WORD))
    return "the cards with an attribute's value are, for instance, with_suit(\"hearts\")";
  if (type == TYPE_PIECE && is_numeric(wanted))
    return "count(...) gives how many are on the board; index(kind, pieces) numbers the kinds";
  if (is_set && is_numeric(wanted))
    return "count(...) gives the number of cells; x(c) and y(c) give a cell's place";
  if (is_set && wanted == TYPE_TRUTH) return "ask any(...), none(...), or `c in ...`";
  if (is_numeric(type) && wanted == TYPE_TRUTH) return "compare it: `... > 0` or `... == 1`";
  if (type == TYPE_TRUTH && is_numeric(wanted)) return "write `1 if ... else 0`";
  if (type == TYPE_TRUTH && wanted == TYPE_CELLS)
    return "the cells that pass a test are union(c for c in all if ...)";
  if (type == TYPE_NUMBER && wanted == TYPE_CELLS)
    return "rank(n), file(n) and cell(x, y) turn numbers into cells";
  if (type == TYPE_DECIMAL && wanted == TYPE_NUMBER)
    return "a variable holds decimals only if it starts as one, such as 0.0";
  if (type == TYPE_PLAYER && wanted == TYPE_CELLS)
    return "a player's pieces are `mine`, `theirs` or owned(player)";
  if (type == TYPE_PLAYER && is_numeric(wanted))
    return "seat(p) is a player's number; after(p) is the next player";
  if (type == TYPE_CELLS && wanted == TYPE_PLAYER)
    return "`me` and `opponent` are players; owner(c) is the one whose piece is on c";
  if (type == TYPE_CELLS && wanted == TYPE_PIECE)
    return "name a kind that `piece` declares; kind(c) is the one on c; a variable for cells "
           "starts as a set, such as `king & all`";
  if (type == TYPE_DIRECTION && wanted == TYPE_CELLS)
    return "step(c, direction) gives the cell that way";
  if (type == TYPE_DIRECTION && is_numeric(wanted))
    return "steps(cells, d, n) goes n steps; two at once are also d + d, or offset(0, 2)";
  if (wanted == TYPE_DIRECTION && type != TYPE_WORD)
    return "the cells come first, then a direction or a list of them: step(cells, north)";
  if (wanted == TYPE_PIECE && type != TYPE_WORD && type != TYPE_LIST)
    return "name a kind that `piece` declares: put kind at cells, or put player kind at cells";
  if (type == TYPE_NUMBER && wanted == TYPE_PLAYER)
    return "write a player's name, or players[n], counting from 0";
  if (type == TYPE_RANGE) return "take its numbers one by one, with `pick` or `for`";
  if (type == TYPE_WORD) return "a name is written without quotes";
  if (type == TYPE_PACKED) return "say which cell: name[c]";
  if (type == TYPE_TOP)
    return "it goes after `put` or `remove`; kind(c) and owner(c) tell what it is";
  if (type == TYPE_SUBLIST) return "take its items with `pick`, `for`, a fold or [index]";
  if (type == TYPE_LIST && (value.inner == TYPE_NUMBER || value.inner == TYPE_WORD))
    return "say which one: name[index]";
  if (type == TYPE_LIST && value.inner) return "say whose: name[me], or name[me][kind]";
  if (type == TYPE_LIST)
    return wanted == TYPE_CELLS ? "join its items with union(...)" : "take one item with [index]";
  return NULL;
}

Rvalue convert(Lowering *lowering, Rvalue value, Type type, Place place) {
  Ir *ir = lowering->ir;
  if (value.type == type || value.type == TYPE_ERROR) return value;
  if (value.type == TYPE_NUMBER && type == TYPE_DECIMAL)
    return rvalue_of(
        type, fitted(lowering, type, BINARY(MULTIPLY, value.term, NUMBER(DECIMAL_SCALE)), place));
  if (is_set(value.type) && is_set(type) && value.term == ir->nothing)
    return rvalue_of(type, value.term);
  if (value.type == TYPE_PIECE && type == TYPE_CELLS)
    return rvalue_of(type, SELECT(BINARY(LESS, value.term, ir->no), ir->nothing,
                                  cells_of_kind(lowering, value.term)));
  return type_error(lowering, place, conversion_hint(value, type),
                    lowering->env.user_use.source ? "it is given %s where it needs %s"
                                                  : "this is %s, but %s is needed here",
                    type_name(value.type),
                    type == TYPE_NUMBER && value.type == TYPE_DECIMAL ? "a whole number"
                                                                      : type_name(type));
}

const Term *cell_index(Lowering *lowering, const Term *cells, Place place) {
  Ir *ir = lowering->ir;
  const Term *count = UNARY(COUNT, cells);
  fail_with_value_if(lowering, UNARY(NOT, BINARY(EQUAL, count, ir->yes)), place,
                     "one cell is needed here, but this is a set of ", count, "");
  return UNARY(FIRST, cells);
}

const Term *fitted(Lowering *lowering, Type type, const Term *number, Place place) {
  Ir *ir = lowering->ir;
  fail_with_value_if(lowering, UNARY(OVERFLOWS, number), place, "overflow: ", number,
                     type == TYPE_DECIMAL ? " thousandths do not fit in 32 bits"
                                          : " does not fit in 32 bits");
  return UNARY(NARROW, number);
}

static Type common_type(Type a, Type b) {
  if (a == b) return a;
  if (is_numeric(a) && is_numeric(b)) return TYPE_DECIMAL;
  if (is_set(a) && is_set(b)) return TYPE_CARDS;
  return (a == TYPE_PIECE && b == TYPE_CELLS) || (a == TYPE_CELLS && b == TYPE_PIECE) ? TYPE_CELLS
                                                                                      : TYPE_UNSET;
}

bool unify(Lowering *lowering, Rvalue *a, Rvalue *b, Place place) {
  if (a->type == TYPE_ERROR || b->type == TYPE_ERROR) return false;
  Type type = common_type(a->type, b->type);
  if (type == TYPE_UNSET) {
    const char *hint = conversion_hint(*a, b->type);
    type_error(lowering, place, hint ? hint : conversion_hint(*b, a->type),
               "%s and %s do not go together", type_name(a->type), type_name(b->type));
    return false;
  }
  *a = convert(lowering, *a, type, place);
  *b = convert(lowering, *b, type, place);
  return a->type != TYPE_ERROR && b->type != TYPE_ERROR;
}

static void add_choices(Lowering *lowering, Rvalues *choices, Rvalue direction) {
  Rvalues more = direction_choices(lowering, direction);
  for (int i = 0; i < more.count; i++) {
    int k = 0;
    while (k < choices->count && choices->items[k].term != more.items[i].term) k++;
    if (k == choices->count) PUSH(*choices, more.items[i]);
  }
}

const Term *guard_of(const Lowering *lowering, Rvalue item) {
  return item.guard ? item.guard : lowering->ir->yes;
}

void list_add(Lowering *lowering, Rvalue *list, Rvalue item, const Term *guard) {
  Ir *ir = lowering->ir;
  guard = BINARY(BOTH, guard, guard_of(lowering, item));
  if (guard == ir->no) return;
  item.guard = guard == ir->yes ? NULL : guard;
  if (item.guard) list->type = TYPE_SUBLIST;
  PUSH(list->items, item);
}

/* Whether it is indexed otherwise than from 0. */
static bool has_keys(Rvalue list) {
  return list.has_mixed_keys || (list.inner && (list.index->kind == INDEX_WORD || list.index->low));
}

/* Adds the items of a row that is the chosen one only under a condition. */
static bool add_row(Lowering *lowering, Rvalue *list, Rvalue row, const Term *is_chosen,
                    Place place) {
  list->has_mixed_keys |= has_keys(row);
  for (int i = 0; i < row.items.count; i++) list_add(lowering, list, row.items.items[i], is_chosen);
  if (list->items.count <= MAX_LIST_LENGTH) return spend(lowering, place, row.items.count);
  value_error(lowering, place, NULL,
              "the lists that are chosen between here have more items in all than the limit of %d",
              MAX_LIST_LENGTH);
  return false;
}

/* Whether the two can be chosen between item by item. */
static bool are_alike(Rvalue a, Rvalue b) {
  return a.type == TYPE_LIST && b.type == TYPE_LIST && a.items.count == b.items.count;
}

/* Puts a list's items in the order of the model's, which are as many. False if their keys differ.
 */
static bool align_keys(Rvalue model, Rvalue *list) {
  if (!has_keys(model) && !has_keys(*list)) return true;
  if (!model.inner || model.inner != list->inner) return false;
  if (model.inner != TYPE_WORD) return model.index->low == list->index->low;
  Rvalues items = {0};
  for (int i = 0; i < model.items.count; i++) {
    int place = i;
    for (int tries = 1; strcmp(model.index->names[i], list->index->names[place]) != 0; tries++) {
      if (tries == model.items.count) return false;
      place = (place + 1) % model.items.count;
    }
    PUSH(items, list->items.items[place]);
  }
  list->items = items;
  return true;
}

static Rvalue select_lists(Lowering *lowering, const Term *condition, Rvalue then, Rvalue otherwise,
                           Place place) {
  Rvalue list = {.type = TYPE_LIST};
  if (!are_alike(then, otherwise))
    return add_row(lowering, &list, then, condition, place) &&
                   add_row(lowering, &list, otherwise,
                           term_unary(lowering->ir, TERM_NOT, condition), place)
               ? list
               : error_value();
  list.has_mixed_keys = !align_keys(then, &otherwise);
  list.inner = list.has_mixed_keys ? TYPE_UNSET : then.inner;
  list.index = then.index;
  for (int i = 0; i < then.items.count; i++)
    PUSH(list.items,
         rvalue_select(lowering, condition, then.items.items[i], otherwise.items.items[i], place));
  return list;
}

Rvalue rvalue_select(Lowering *lowering, const Term *condition, Rvalue then, Rvalue otherwise,
                     Place place) {
  Ir *ir = lowering->ir;
  if (term_is_constant(condition)) return condition->number ? then : otherwise;
  if (!spend(lowering, place, 1)) return error_value();
  if (is_listed(then.type) && is_listed(otherwise.type))
    return select_lists(lowering, condition, then, otherwise, place);
  if (!unify(lowering, &then, &otherwise, place)) return error_value();
  bool is_packed = then.type == TYPE_PACKED;
  if (is_packed && then.memory == otherwise.memory && then.dimension == otherwise.dimension) {
    then.term = SELECT(condition, then.term, otherwise.term);
    return then;
  }
  if (!then.term || is_packed)
    return type_error(lowering, place, "choose between the values that are taken from it",
                      "%s cannot be chosen during play", type_name(then.type));
  Rvalue chosen = rvalue_of(then.type, SELECT(condition, then.term, otherwise.term));
  if (then.last) chosen.last = SELECT(condition, then.last, otherwise.last);
  if (then.type == TYPE_DIRECTION) {
    add_choices(lowering, &chosen.items, then);
    add_choices(lowering, &chosen.items, otherwise);
  }
  return chosen;
}

/* Halving keeps the term shallow, however long the list. */
static Rvalue search_items(Lowering *lowering, const Rvalue *items, int first, int end,
                           const Term *index, Place place) {
  Ir *ir = lowering->ir;
  if (end - first == 1) return items[first];
  int middle = (first + end) / 2;
  Rvalue low = search_items(lowering, items, first, middle, index, place);
  Rvalue high = search_items(lowering, items, middle, end, index, place);
  return rvalue_select(lowering, BINARY(LESS, index, NUMBER(middle)), low, high, place);
}

static bool is_ragged(Rvalues rows) {
  bool differ = false;
  for (int i = 0; i < rows.count; i++) {
    if (!is_listed(rows.items[i].type)) return false;
    differ |= !are_alike(rows.items[0], rows.items[i]);
  }
  return differ;
}

/* The items of all the rows, each there only if its own row is the one. So they stay constants. */
static Rvalue ragged_row(Lowering *lowering, Rvalues rows, const Term *index, Place place) {
  Ir *ir = lowering->ir;
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < rows.count; i++)
    if (!add_row(lowering, &list, rows.items[i], BINARY(EQUAL, index, NUMBER(i)), place))
      return error_value();
  return list;
}

Rvalue rvalue_at(Lowering *lowering, Rvalues items, const Term *index, Place place) {
  if (items.count < 1)
    return value_error(lowering, place, "give it an item, or do not index it",
                       "this list is empty");
  if (term_is_constant(index))
    return items.items[index->number >= 0 && index->number < items.count ? index->number : 0];
  if (is_ragged(items)) return ragged_row(lowering, items, index, place);
  Terms constants = {0};
  Rvalue found = {.type = items.items[0].type};
  for (int i = 0; i < items.count; i++) {
    Rvalue item = items.items[i];
    if (item.type != found.type || !has_term(item.type) || !term_is_constant(item.term) ||
        items.count <= 2)
      return search_items(lowering, items.items, 0, items.count, index, place);
    PUSH(constants, item.term);
    if (item.type == TYPE_DIRECTION) add_choices(lowering, &found.items, item);
  }
  found.term =
      term_look_up(lowering->ir, ir_lookup(lowering->ir, constants, constants.items[0]), index);
  return found;
}

const Term *real_value(Lowering *lowering, const Term *term, Type type, Place place) {
  Ir *ir = lowering->ir;
  fail_if(lowering, BINARY(LESS, term, ir->no), place,
          type == TYPE_PLAYER ? "this is `no_player`, but a player is needed here"
                              : "this is `no_piece`, but a kind of piece is needed here");
  return BINARY(MAX, term, ir->no);
}

const Term *settle_term(Lowering *lowering, const Term *term) {
  if (term->is_steady && term->depth < MAX_TERM_DEPTH) return term;
  Var *var = ir_var_for(lowering->ir, term);
  block_add_assign(lowering->block, var, term);
  return var->term;
}

Rvalue settle(Lowering *lowering, Rvalue value) {
  if (value.term) value.term = settle_term(lowering, value.term);
  if (value.last) value.last = settle_term(lowering, value.last);
  if (value.guard) value.guard = settle_term(lowering, value.guard);
  if (!is_listed(value.type)) return value;
  Rvalues items = value.items;
  value.items = (Rvalues){0};
  for (int i = 0; i < items.count; i++) PUSH(value.items, settle(lowering, items.items[i]));
  return value;
}

bool rvalue_is_constant(Rvalue value) {
  for (int i = 0; value.type == TYPE_LIST && i < value.items.count; i++)
    if (!rvalue_is_constant(value.items.items[i])) return false;
  return value.type != TYPE_PACKED && value.type != TYPE_SUBLIST &&
         (!value.term || term_is_constant(value.term)) &&
         (!value.last || term_is_constant(value.last));
}

bool rvalue_items(Lowering *lowering, Rvalue value, int most, Rvalues *items) {
  Ir *ir = lowering->ir;
  *items = (Rvalues){0};
  if (value.type == TYPE_LIST) {
    *items = value.items;
    return true;
  }
  if (!rvalue_is_constant(value)) return false;
  if (value.type == TYPE_RANGE && value.last->number - value.term->number < most) {
    for (int64_t i = value.term->number; i <= value.last->number; i++)
      PUSH(*items, rvalue_of(TYPE_NUMBER, NUMBER(i)));
    return true;
  }
  if (!is_set(value.type) || bits_count(value.term->bits) > most) return false;
  FOR_EACH_CELL (cell, value.term->bits)
    PUSH(*items, rvalue_of(value.type, term_cells(ir, bits_single(cell))));
  return true;
}

typedef struct WordTable {
  Table ids;
  VECTOR(const char *) texts;
} WordTable;

WordTable *words_create(void) { return NEW(WordTable); }

typedef struct {
  const char *text;
  int id;
} KnownWord;

static bool is_spelt(const void *known, const void *text) {
  return strcmp(((const KnownWord *)known)->text, text) == 0;
}

Rvalue word_value(Lowering *lowering, const char *text) {
  WordTable *words = lowering->words;
  TableEntry *entry = table_find(&words->ids, hash_string(0, text), is_spelt, text);
  if (!entry->item) {
    KnownWord *known = NEW(KnownWord);
    entry->item = known;
    *known = (KnownWord){text, words->texts.count};
    PUSH(words->texts, text);
    lowering->unit->program.words = words->texts.items;
    lowering->unit->program.word_count = words->texts.count;
  }
  return rvalue_of(TYPE_WORD, term_number(lowering->ir, ((const KnownWord *)entry->item)->id));
}

const char *word_text(const Lowering *lowering, Rvalue word) {
  return lowering->words->texts.items[word.term->number];
}

void name_local(Rvalue value, Name name) {
  for (int i = 0; is_listed(value.type) && i < value.items.count; i++)
    name_local(value.items.items[i], name);
  if (!has_term(value.type)) return;
  bool is_cell = value.term->kind == TERM_SINGLE;
  const Term *held = is_cell ? value.term->a : value.term;
  if (held->kind != TERM_VAR || held->var->name) return;
  held->var->name = name.word->text;
  /* A local may hold a direction that has no name in a position. */
  held->var->type = is_cell ? (value.type == TYPE_CARDS ? VALUE_CARD : VALUE_CELL)
                    : value.type == TYPE_DIRECTION ? VALUE_NUMBER
                                                   : stored_type(value.type);
}

Var *new_variable(Lowering *lowering, Type type) {
  const Game *game = &lowering->unit->game;
  int count = type == TYPE_TRUTH    ? 2
              : type == TYPE_PLAYER ? game->player_count
              : type == TYPE_PIECE  ? game->kind_count
                                    : 0;
  bool may_be_none = (type == TYPE_PLAYER && rules_use(lowering->rules, BUILTIN_NO_PLAYER)) ||
                     (type == TYPE_PIECE && rules_use(lowering->rules, BUILTIN_NO_PIECE));
  return ir_var(lowering->ir, (Var){.is_set = is_set(type),
                                    .low = !count        ? INT32_MIN
                                           : may_be_none ? NO_VALUE
                                                         : 0,
                                    .high = count ? count - 1 : INT32_MAX});
}
