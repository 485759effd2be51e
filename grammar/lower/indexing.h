/* Indexing lists, tables and variables. A variable with an index by cell, or with many elements, is
 * packed in memory. Any other is a list of Vars, which the optimiser sees through. */
#ifndef GRAMMAR_LOWER_INDEXING_H
#define GRAMMAR_LOWER_INDEXING_H

#include "grammar/lower/lowering.h"

Rvalue lower_index(Lowering *lowering, const Expression *expression);
/* The place, from 0, that the expression names in a list. NULL after an error. */
const Term *checked_index(Lowering *lowering, Rvalue list, Expression *index);
/* The type of the values that go in the brackets. */
Type index_type(const Index *index);

Rvalue as_table(Lowering *lowering, Rvalue list, Strings keys);
Rvalue lower_keys(Lowering *lowering, const Expression *call);

/* Takes the next index of a packed variable. With the last, it gives an element's place. */
Rvalue packed_row(Lowering *lowering, Rvalue packed, const Term *place);
/* The same for an index as the rules write it. */
Rvalue packed_row_named(Lowering *lowering, Rvalue packed, Expression *index);

static inline bool is_element(Rvalue packed) {
  return packed.dimension == packed.field->shape.dimensions;
}

const Term *load_element(Lowering *lowering, Rvalue element);
void store_element(Lowering *lowering, Rvalue element, const Term *value);
/* A packed variable as lists of its values, unless it still needs a cell. Else the value itself. */
Rvalue unpacked(Lowering *lowering, Rvalue value, Place place);

#endif
