#include "grammar/lower/indexing.h"

#include <string.h>

#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"

Type index_type(const Index *index) {
  switch (index->kind) {
  case INDEX_PLAYER: return TYPE_PLAYER;
  case INDEX_PIECE: return TYPE_PIECE;
  case INDEX_CELL: return TYPE_CELLS;
  case INDEX_WORD: return TYPE_WORD;
  default: return TYPE_NUMBER;
  }
}

/* ---- From an index to a place ---- */

static const Term *is_outside(Ir *ir, const Term *place, const Term *count) {
  return BINARY(EITHER, BINARY(LESS, place, ir->no),
                BINARY(LESS, BINARY(SUBTRACT, count, ir->yes), place));
}

static const Term *place_of_word(Lowering *lowering, const Index *index, Rvalue word, Place place) {
  Ir *ir = lowering->ir;
  const Term *missing = NUMBER(-1);
  Terms places = {0};
  Suggestion suggestion = {.typed = term_is_constant(word.term) ? word_text(lowering, word) : ""};
  for (int i = 0; i < index->count; i++) {
    const Term *key = word_value(lowering, index->names[i]).term;
    if (key == word.term) return NUMBER(i);
    while (!places.count || places.count <= key->number) PUSH(places, missing);
    places.items[key->number] = NUMBER(i);
    suggestion_offer(&suggestion, index->names[i]);
  }
  if (term_is_constant(word.term))
    return value_error(lowering, place, hint_from(&suggestion, "keys(...) lists those that it has"),
                       "there is no \"%s\" to look up here", suggestion.typed)
        .term;
  const Term *found = term_look_up(ir, ir_lookup(ir, places, missing), word.term);
  fail_if(lowering, BINARY(LESS, found, ir->no), place,
          "this word is not one of those that can be looked up here");
  return BINARY(MAX, found, ir->no);
}

static const Term *place_in_range(Lowering *lowering, const Index *index, const Term *number,
                                  const Expression *written) {
  Ir *ir = lowering->ir;
  const Term *place = BINARY(SUBTRACT, number, NUMBER(index->low));
  const Term *is_wrong = is_outside(ir, place, NUMBER(index->count));
  const char *rest =
      collected_format(" is outside %s..%s", index->names[0], index->names[index->count - 1]);
  if (is_wrong == ir->yes && written->kind == EXPRESSION_NUMBER)
    return value_error(lowering, written->place, "widen the range where the variable is declared",
                       "the index %lld%s", (long long)number->number, rest)
        .term;
  fail_with_value_if(lowering, is_wrong, written->place, "the index ", number, rest);
  return place;
}

static const Term *place_in_list(Lowering *lowering, int count, Rvalue value,
                                 const Expression *written) {
  Ir *ir = lowering->ir;
  if (value.type == TYPE_PLAYER || value.type == TYPE_PIECE)
    value.term = real_value(lowering, value.term, value.type, written->place);
  else
    value = convert(lowering, value, TYPE_NUMBER, written->place);
  if (!value.term) return NULL;
  const Term *is_wrong = is_outside(ir, value.term, NUMBER(count));
  const char *rest =
      collected_format(" is outside this list of %d, which is indexed from 0", count);
  if (is_wrong == ir->yes && (written->kind == EXPRESSION_NUMBER || value.type == TYPE_PLAYER))
    return value_error(lowering, written->place,
                       value.type == TYPE_PLAYER ? "give the list an item for each player"
                                                 : "the first item is [0], and the second [1]",
                       "the index %lld%s", (long long)value.term->low, rest)
        .term;
  fail_with_value_if(lowering, is_wrong, written->place, "the index ", value.term, rest);
  return value.term;
}

static const Term *place_along(Lowering *lowering, const Index *index, Expression *written) {
  Rvalue value =
      convert(lowering, lower_expression(lowering, written), index_type(index), written->place);
  if (!value.term) return NULL;
  switch (index->kind) {
  case INDEX_CELL: return cell_index(lowering, value.term, written->place);
  case INDEX_WORD: return place_of_word(lowering, index, value, written->place);
  case INDEX_NUMBER: return place_in_range(lowering, index, value.term, written);
  default: return place_in_list(lowering, index->count, value, written);
  }
}

const Term *checked_index(Lowering *lowering, Rvalue list, Expression *index) {
  if (list.inner) return place_along(lowering, list.index, index);
  return place_in_list(lowering, list.items.count, lower_expression(lowering, index), index);
}

/* ---- Tables ---- */

Rvalue as_table(Lowering *lowering, Rvalue list, Strings keys) {
  const char **names = NEW_ARRAY(const char *, keys.count);
  for (int i = 0; i < keys.count; i++) {
    names[i] = keys.items[i].text;
    for (int earlier = 0; earlier < i; earlier++)
      if (strcmp(names[earlier], names[i]) == 0)
        return type_error(lowering, keys.items[i].place, "rename one",
                          "this table has \"%s\" twice", names[i]);
  }
  Index *index = NEW(Index);
  *index = (Index){INDEX_WORD, keys.count, .names = names};
  list.inner = TYPE_WORD;
  list.index = index;
  return list;
}

static Rvalue refuse_mixed_keys(Lowering *lowering, Place place) {
  return type_error(lowering, place,
                    "give them all the same words or numbers, or index each before choosing",
                    "this is one of several lists, which are not indexed alike");
}

Rvalue lower_keys(Lowering *lowering, const Expression *call) {
  Expression *argument = call->call.arguments.items[0];
  Rvalue table = lower_place(lowering, argument);
  if (table.type == TYPE_ERROR) return table;
  if (table.has_mixed_keys) return refuse_mixed_keys(lowering, argument->place);
  const Index *index = table.type == TYPE_LIST && table.inner ? table.index : NULL;
  if (table.type == TYPE_PACKED) index = &table.field->shape.indices[table.dimension];
  if (!index)
    return type_error(lowering, argument->place, "a table is written [\"a\": 1, \"b\": 2]",
                      "this is %s, but a table or a variable with an index is needed here",
                      type_name(table.type));
  if (index->kind == INDEX_CELL) return rvalue_of(TYPE_CELLS, lowering->all_cells);
  Rvalue keys = {.type = TYPE_LIST};
  for (int i = 0; i < index->count; i++)
    PUSH(keys.items,
         index->kind == INDEX_WORD
             ? word_value(lowering, index->names[i])
             : rvalue_of(index_type(index), term_number(lowering->ir, (int64_t)index->low + i)));
  return keys;
}

/* ---- Packed variables ---- */

Rvalue packed_row(Lowering *lowering, Rvalue packed, const Term *place) {
  Ir *ir = lowering->ir;
  int count = packed.field->shape.indices[packed.dimension++].count;
  packed.term = BINARY(ADD, BINARY(MULTIPLY, packed.term, NUMBER(count)), place);
  return packed;
}

Rvalue packed_row_named(Lowering *lowering, Rvalue packed, Expression *index) {
  const Term *place = place_along(lowering, &packed.field->shape.indices[packed.dimension], index);
  return place ? packed_row(lowering, packed, place) : error_value();
}

const Term *load_element(Lowering *lowering, Rvalue element) {
  Ir *ir = lowering->ir;
  int bits = element.field->packed_bits;
  Var *value = bits == 32 ? ir_var_for(ir, new_variable(lowering, element.inner)->term)
                          : ir_var(ir, (Var){.is_steady = true, .high = (1 << bits) - 1});
  block_add(lowering->block, (Node){NODE_CALL, bits == 32 ? OP_LOAD : OP_LOAD_BITS, element.term,
                                    .result = value, .memory = element.memory, .numbers = {bits}});
  return value->term;
}

void store_element(Lowering *lowering, Rvalue element, const Term *value) {
  int bits = element.field->packed_bits;
  block_add(lowering->block, (Node){NODE_CALL, bits == 32 ? OP_STORE : OP_STORE_BITS, element.term,
                                    value, .memory = element.memory, .numbers = {bits}});
}

Rvalue unpacked(Lowering *lowering, Rvalue value, Place place) {
  if (value.type != TYPE_PACKED || field_cell_dimension(value.field) >= value.dimension)
    return value;
  if (is_element(value)) return rvalue_of(value.inner, load_element(lowering, value));
  const Index *index = &value.field->shape.indices[value.dimension];
  if (!spend(lowering, place, index->count)) return error_value();
  Rvalue list = {TYPE_LIST, index_type(index), .index = index};
  for (int i = 0; i < index->count; i++)
    PUSH(list.items,
         unpacked(lowering, packed_row(lowering, value, term_number(lowering->ir, i)), place));
  return list;
}

/* ---- The operator ---- */

static Rvalue sublist_item(Lowering *lowering, Rvalue list, const Expression *expression) {
  Ir *ir = lowering->ir;
  Expression *written = expression->operation.right;
  const Term *wanted = lower_as(lowering, written, TYPE_NUMBER);
  const Term *before = ir->no;
  Rvalue found = unguarded(list.items.items[0]);
  for (int i = 0; i < list.items.count; i++) {
    const Term *guard = guard_of(lowering, list.items.items[i]);
    const Term *is_this = BINARY(BOTH, guard, BINARY(EQUAL, before, wanted));
    found = settle(lowering, rvalue_select(lowering, is_this, unguarded(list.items.items[i]), found,
                                           expression->place));
    before = settle_term(lowering, BINARY(ADD, before, guard));
  }
  fail_with_value_if(lowering, is_outside(ir, wanted, before), written->place, "the index ", wanted,
                     " is outside this list, which is indexed from 0");
  return found;
}

Rvalue lower_index(Lowering *lowering, const Expression *expression) {
  Expression *index = expression->operation.right;
  Rvalue list = lower_place(lowering, expression->operation.left);
  if (list.type == TYPE_ERROR) return list;
  if (list.has_mixed_keys) return refuse_mixed_keys(lowering, expression->operation.left->place);
  if (list.type == TYPE_SUBLIST) return sublist_item(lowering, list, expression);
  if (list.type == TYPE_PACKED) {
    Rvalue row = packed_row_named(lowering, list, index);
    return row.type == TYPE_PACKED && is_element(row) ? unpacked(lowering, row, expression->place)
                                                      : row;
  }
  Rvalues items;
  if (is_set(list.type) || !rvalue_items(lowering, list, MAX_LIST_LENGTH, &items))
    return type_error(lowering, expression->operation.left->place,
                      list.type == TYPE_CARDS
                          ? "a pile has no order, and `deal` takes cards at random; for one each, "
                            "declare: pile name[player]"
                          : "a variable for each player is declared as: var name[player] = 0",
                      "this is %s, which cannot be indexed", type_name(list.type));
  list.items = items;
  const Term *place = checked_index(lowering, list, index);
  return place ? rvalue_at(lowering, items, place, expression->place) : error_value();
}
