/* The variables of a position: their shapes, their words, and their first values. */
#include <string.h>

#include "grammar/lower/cards.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/indexing.h"
#include "grammar/lower/path.h"
#include "grammar/lower/statements.h"
#include "grammar/lower/swap.h"
#include "interp/stack.h"

Var *add_state(Lowering *lowering, Var *var) {
  Game *game = &lowering->unit->game;
  var->is_state = true;
  var->word = game->position_words;
  game->position_words += var_words(lowering->ir, var);
  PUSH(lowering->unit->state, var);
  return var;
}

/* Past this, a variable with a range or words for an index is packed. */
enum { MOST_UNPACKED = 64, MOST_ELEMENTS = MAX_POSITION_BYTES / 4 };

static Rvalue lower_for_type(Lowering *lowering, Expression *expression) {
  Block unused = {0};
  Cursor outer = enter_block(lowering, &unused);
  Rvalue value = lower_expression(lowering, expression);
  go_back(lowering, outer);
  return value;
}

/* ---- Shapes ---- */

static Index range_index(int64_t low, int count) {
  const char **names = NEW_ARRAY(const char *, count);
  for (int i = 0; i < count; i++) names[i] = collected_format("%lld", (long long)low + i);
  return (Index){INDEX_NUMBER, count, (int32_t)low, names};
}

static Index word_index(Lowering *lowering, Rvalue list, Place place) {
  if (list.inner == TYPE_WORD) return *list.index;
  Strings words = {0};
  for (int i = 0; i < list.items.count && list.items.items[i].type == TYPE_WORD; i++)
    PUSH(words, (String){word_text(lowering, list.items.items[i]), place});
  Rvalue table = words.count == list.items.count ? as_table(lowering, list, words) : list;
  return table.inner == TYPE_WORD ? *table.index : (Index){0};
}

/* It has no values after an error. */
static Index read_index(Lowering *lowering, Expression *written) {
  IndexKind kind;
  if (index_is_spelt(written, &kind)) {
    Index index = index_over(&lowering->unit->game, kind);
    if (!index.count)
      type_error(lowering, written->place,
                 "declare them with `board` or `piece`, or index it by [player]",
                 "the game has no %ss to index this by", written->call.name.word->text);
    return index;
  }
  int errors = lowering->unit->diagnostics->error_count;
  Rvalue value = lower_constant(lowering, written);
  Index index = value.type == TYPE_LIST ? word_index(lowering, value, written->place) : (Index){0};
  if (value.type == TYPE_RANGE && value.last->number >= value.term->number) {
    int64_t count = value.last->number - value.term->number + 1;
    index = range_index(value.term->number, count > MOST_ELEMENTS ? MOST_ELEMENTS + 1 : (int)count);
  }
  if (!index.count && lowering->unit->diagnostics->error_count == errors)
    type_error(lowering, written->place,
               "write [player], [piece] or [cell], a range such as [1..8], or a list of words",
               "a variable cannot be indexed by this");
  return index;
}

static bool read_shape(Lowering *lowering, const Declaration *declaration, Field *variable) {
  Expressions indices = declaration->indices;
  for (int i = 0; i < indices.count; i++) {
    if (i == MAX_DIMENSIONS) {
      type_error(lowering, indices.items[i]->place, NULL, "a variable may have at most %d indices",
                 MAX_DIMENSIONS);
      return false;
    }
    Index index = read_index(lowering, indices.items[i]);
    if (!index.count) return false;
    if (index.kind == INDEX_CELL && field_is_on_cells(variable)) {
      type_error(lowering, indices.items[i]->place, NULL,
                 "only one index of a variable may be `cell`");
      return false;
    }
    variable->shape.indices[variable->shape.dimensions++] = index;
  }
  return true;
}

static bool needs_packing(const Field *variable) {
  bool has_own_index = false;
  for (int i = 0; i < variable->shape.dimensions; i++)
    has_own_index |= variable->shape.indices[i].kind >= INDEX_NUMBER;
  return !is_set_type(variable->type) &&
         (field_is_on_cells(variable) || (has_own_index && variable->length > MOST_UNPACKED));
}

/* The elements along this dimension and the later ones. */
static Rvalue make_elements(Lowering *lowering, Type type, const Field *field, int dimension,
                            PlayerSet owner) {
  if (field->packed_bits) {
    Var *memory =
        ir_var(lowering->ir, (Var){.memory_words = field_words(&lowering->unit->game, field)});
    return (Rvalue){TYPE_PACKED, type, lowering->ir->no, .memory = add_state(lowering, memory),
                    .field = field};
  }
  if (dimension == field->shape.dimensions) {
    Var *element = add_state(lowering, new_variable(lowering, type));
    element->owner = owner;
    if (field->is_pile) element->family = FAMILY_PILES;
    if (field->is_pile) PUSH(lowering->cards->piles, element);
    return rvalue_of(type, element->term);
  }
  const Index *index = &field->shape.indices[dimension];
  Rvalue list = {TYPE_LIST, index_type(index), .index = index};
  bool gives_owner = !dimension && index->kind == INDEX_PLAYER;
  for (int i = 0; i < index->count; i++)
    PUSH(list.items, make_elements(lowering, type, field, dimension + 1,
                                   gives_owner ? player_alone(i) : owner));
  return list;
}

/* ---- Declaring ---- */

static void read_letters(Lowering *lowering, const Declaration *declaration, Field *variable) {
  VECTOR(const char *) letters = {0};
  for (int i = 0; i < declaration->strings.count; i++) {
    const char *text = declaration->strings.items[i].text;
    check_text(lowering, text, ",/+-", declaration->strings.items[i].place);
    for (size_t length; *text; text += length) {
      length = 1;
      while (text[length] && (declaration->strings.count > 1 || (text[length] & 0xc0) == 0x80))
        length++;
      PUSH(letters, collected_copy(text, length));
    }
  }
  Rvalue list = lower_constant(lowering, declaration->lettered_cells);
  int16_t *cells = collected_plain((size_t)letters.count + 1, sizeof *cells);
  bool fits =
      variable->type == VALUE_CELLS && list.type == TYPE_LIST && list.items.count == letters.count;
  for (int i = 0; fits && i < letters.count; i++) {
    fits =
        list.items.items[i].type == TYPE_CELLS && bits_count(list.items.items[i].term->bits) == 1;
    if (fits) cells[i] = (int16_t)bits_next(list.items.items[i].term->bits, 0);
  }
  if (!fits && list.type != TYPE_ERROR)
    type_error(
        lowering, declaration->lettered_cells->place,
        "the form is: var rights = a1 | h1 text \"QK\" for [a1, h1]",
        "a `text` needs a variable that holds cells, and a list with one cell for each letter");
  variable->letter_count = fits ? letters.count : 0;
  variable->letters = letters.items;
  variable->lettered_cells = cells;
}

/* Gives it its words. The field has its type, its shape and any narrow packing. */
static Rvalue place_field(Lowering *lowering, Field *field, Type type, Place place) {
  const Game *game = &lowering->unit->game;
  int64_t length = shape_length(field->shape);
  bool fits = length <= (int64_t)MAX_POSITION_BYTES * 4;
  field->length = fits ? (int)length : 1;
  if (!field->packed_bits && needs_packing(field)) field->packed_bits = 32;
  field->word = game->position_words;
  if (fits && field->word + field_words(game, field) <= MAX_POSITION_BYTES / 8 - 2)
    return make_elements(lowering, type, field, 0, 0);
  type_error(lowering, place,
             "a number takes 4 or 8 bytes: narrow the ranges, or use fewer indices",
             "with this, a position is larger than the limit of 64 KB");
  give_up(lowering);
  return error_value();
}

static Rvalue add_variable(Lowering *lowering, Field *variable, Rvalue first, Place place) {
  /* A list gives each element its own first value. */
  int cells = field_cell_dimension(variable);
  int list_depth = cells == NO_DIMENSION ? variable->shape.dimensions : cells;
  for (int depth = 0; depth < list_depth && first.type == TYPE_LIST && first.items.count; depth++)
    first = first.items.items[0];
  if (variable->is_pile) first = convert(lowering, first, TYPE_CARDS, place);
  if (first.type == TYPE_ERROR) return first;
  if (variable->is_pile && cells != NO_DIMENSION)
    return type_error(lowering, place, "number the places: pile slot[1..9]",
                      "a pile cannot be indexed by cell");
  if (!has_term(first.type) || (cells != NO_DIMENSION && is_set(first.type)))
    return type_error(lowering, place,
                      "a variable for each player is declared as: var name[player] = 0",
                      "this variable cannot hold %s", type_name(first.type));
  variable->type = stored_type(first.type);
  variable->may_be_none =
      (first.type == TYPE_PLAYER && rules_use(lowering->rules, BUILTIN_NO_PLAYER)) ||
      (first.type == TYPE_PIECE && rules_use(lowering->rules, BUILTIN_NO_PIECE));
  return place_field(lowering, variable, first.type, place);
}

static void declare_own(Lowering *lowering, const Declaration *declaration, Field *variable) {
  enter_declaration(lowering, declaration, declaration->place);
  variable->name = declaration->name.word->text;
  variable->is_pile = declaration->is_pile;
  variable->is_secret = declaration->secrecy.kind != SEEN_BY_ALL;
  Place place = declaration->value ? declaration->value->place : declaration->place;
  Rvalue first = error_value();
  if (read_shape(lowering, declaration, variable))
    first = declaration->value ? lower_for_type(lowering, declaration->value)
                               : lower_all_cards(lowering, false, place);
  *definition_of(lowering, declaration) = add_variable(lowering, variable, first, place);
  if (declaration->lettered_cells) read_letters(lowering, declaration, variable);
}

static void declare_may_swap(Lowering *lowering, Field *variable) {
  *variable = (Field){"may_swap", VALUE_PLAYER, .length = 1,
                      .word = lowering->unit->game.position_words, .may_be_none = true};
  lowering->may_swap = add_state(lowering, ir_var(lowering->ir, (Var){.low = NO_VALUE, .high = 1}));
}

static void declare_revealed(Lowering *lowering, Field *variable) {
  *variable = (Field){.name = "revealed", .type = VALUE_CELLS};
  const Term *term = place_field(lowering, variable, TYPE_CELLS, (Place){0}).term;
  lowering->revealed = term ? term->var : NULL;
  lowering->unit->game.revealed = variable;
}

/* The piles come first. */
static void list_card_sets(Unit *unit) {
  const Game *game = &unit->game;
  VECTOR(int) starts = {0};
  for (int wants_piles = 1; wants_piles >= 0; wants_piles--) {
    for (int i = 0; i < game->variable_count; i++) {
      const Field *field = &game->variables[i];
      if (field->type != VALUE_CARDS || field->is_pile != wants_piles) continue;
      for (int element = 0; element < field->length; element++)
        PUSH(starts, field->word + element * game->board.set_words);
    }
    if (wants_piles) unit->program.pile_count = starts.count;
  }
  unit->program.card_sets = starts.items;
  unit->program.card_set_count = starts.count;
}

static void declare_rolled(Lowering *lowering, const Statement *roll, Field *variable) {
  *variable = (Field){
      .name = roll->binding.name.word->text, .role = FIELD_ROLLED, .is_secret = roll->is_secret};
  Rvalue face = roll_for_type(lowering, roll);
  if (roll->binding.count && face.type == TYPE_LIST)
    variable->shape = (Shape){1, {range_index(0, face.items.count)}};
  PUSH(lowering->rolled, add_variable(lowering, variable, face, roll->binding.value->place));
}

/* The fewest that a packed element may have, to hold numbers up to this one. */
static int bits_for(int highest) {
  int bits = 2;
  while (highest >> bits) bits *= 2;
  return bits;
}

static void declare_stacks(Lowering *lowering, const Declaration *stacks,
                           Field fields[STACK_FIELDS]) {
  Game *game = &lowering->unit->game;
  Place place = stacks->value->place;
  enter_declaration(lowering, stacks, stacks->place);
  const Term *highest =
      convert(lowering, lower_constant(lowering, stacks->value), TYPE_NUMBER, place).term;
  if (!highest) return;
  if (!game->kind_count) {
    type_error(lowering, stacks->place, "declare them with `piece`",
               "the game has no pieces to stack");
    return;
  }
  if (highest->number < 2 || highest->number > MAX_STACK_HEIGHT) {
    type_error(lowering, place, "give the most pieces that one cell can ever hold",
               "the highest stack must be from 2 to %d, but this is %d", MAX_STACK_HEIGHT,
               (int)highest->number);
    return;
  }
  game->highest_stack = (int)highest->number;
  game->stack_fields = fields;
  /* A cell's pieces lie within one word, or else in whole words. */
  int bits = bits_for(game->owner_count * game->kind_count);
  int width = bits;
  while (width < (game->highest_stack - 1) * bits) width += width < 64 ? width : 64;
  Index cells = index_over(game, INDEX_CELL);
  fields[STACK_COUNTS] = (Field){"<covered>",
                                 VALUE_NUMBER,
                                 {1, {cells}},
                                 .packed_bits = bits_for(game->highest_stack - 1),
                                 .role = FIELD_STACK};
  fields[STACK_PIECES] = (Field){"<buried>",
                                 VALUE_BURIED,
                                 {2, {cells, range_index(0, width / bits)}},
                                 .packed_bits = bits,
                                 .role = FIELD_STACK};
  Rvalues variables = {0};
  for (int i = 0; i < STACK_FIELDS; i++)
    PUSH(variables, place_field(lowering, &fields[i], TYPE_NUMBER, place));
  lowering->stacks = variables;
}

void declare_variables(Lowering *lowering) {
  Unit *unit = lowering->unit;
  Symbols declared = lowering->rules->declared[DECLARATION_VAR], rolled = lowering->rules->rolled;
  Field *fields = NEW_ARRAY(Field, PLANE_FIELDS + declared.count + 2 + rolled.count + STACK_FIELDS);
  plane_fields_describe(&unit->game, fields);
  Field *next = fields + PLANE_FIELDS;
  enter_view(lowering, 0);
  for (int i = 0; i < declared.count; i++)
    declare_own(lowering, declared.items[i]->declaration, next++);
  if (has_swap_rule(lowering)) declare_may_swap(lowering, next++);
  if (lowering->rules->reveals && unit->game.kind_count) declare_revealed(lowering, next++);
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  for (int i = 0; i < rolled.count; i++) {
    enter_declaration(lowering, turn, turn->place);
    declare_rolled(lowering, opening_roll(turn->body.items[i]), next++);
  }
  const Declaration *stacks = lowering->rules->only[DECLARATION_STACKS];
  if (stacks) {
    declare_stacks(lowering, stacks, next);
    next += STACK_FIELDS;
  }
  unit->game.fields = fields;
  unit->game.variables = fields + PLANE_FIELDS;
  unit->game.variable_count = (int)(next - unit->game.variables);
  list_card_sets(unit);
  unit->phase = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
  unit->ending = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
}

/* ---- First values ---- */

/* What the variable is made of along its next index, unless that is by cell. */
static Rvalues rows_of(Lowering *lowering, Rvalue place) {
  if (place.type != TYPE_PACKED || is_element(place)) return place.items;
  const Index *index = &place.field->shape.indices[place.dimension];
  Rvalues rows = {0};
  for (int i = 0; index->kind != INDEX_CELL && i < index->count; i++)
    PUSH(rows, packed_row(lowering, place, term_number(lowering->ir, i)));
  return rows;
}

/* A table's items go by their words, where the variable has words too. */
static Rvalue item_for(Lowering *lowering, Rvalue list, const Index *index, int row, Place where) {
  if (list.inner != TYPE_WORD || index->kind != INDEX_WORD) return list.items.items[row];
  for (int i = 0; i < list.index->count; i++)
    if (strcmp(list.index->names[i], index->names[row]) == 0) return list.items.items[i];
  return value_error(lowering, where, "give the table a value for each word of the variable",
                     "this table has no \"%s\"", index->names[row]);
}

void store_each(Lowering *lowering, Rvalue place, Rvalue value, Place where) {
  Rvalues rows = value.type == TYPE_LIST ? rows_of(lowering, place) : (Rvalues){0};
  if (!rows.count) {
    store_in(lowering, place, value, where);
    return;
  }
  const Index *index =
      place.type == TYPE_PACKED ? &place.field->shape.indices[place.dimension] : place.index;
  /* A list may provide for players whom a parameter leaves out. Release 1.0 let a longer one pass
   * for kinds too. */
  if (value.items.count < rows.count ||
      (value.items.count > rows.count && !value.inner && index->kind >= INDEX_NUMBER)) {
    value_error(lowering, where, "give one value for all, or a list with one for each",
                "this list has too %s values", value.items.count < rows.count ? "few" : "many");
    return;
  }
  for (int i = 0; i < rows.count; i++)
    store_each(lowering, rows.items[i], item_for(lowering, value, index, i, where), where);
}

/* Such a list was most likely meant for the variable's second index. */
static void warn_of_flat_list(Lowering *lowering, const Shape *shape, Rvalue first, Place place) {
  if (shape->dimensions < 2 || first.type != TYPE_LIST || !first.items.count ||
      first.items.items[0].type == TYPE_LIST || first.items.count <= shape->indices[0].count ||
      first.items.count != shape->indices[1].count)
    return;
  const char *message =
      collected_format("this list goes to the first index, which uses only %d of its %d values",
                       shape->indices[0].count, first.items.count);
  const char *hint = "for the second index, give a list of lists: [[1, 2, 3] for _ in players]";
  diagnostics_add(lowering->unit->diagnostics,
                  (Diagnostic){SEVERITY_WARNING, place, message, hint});
}

void initialise_variables(Lowering *lowering) {
  Symbols declared = lowering->rules->declared[DECLARATION_VAR];
  for (int i = 0; i < declared.count; i++) {
    const Declaration *declaration = declared.items[i]->declaration;
    const Shape *shape = &lowering->unit->game.variables[i].shape;
    if (!declaration->value) continue;
    Rvalue place = *definition_of(lowering, declaration);
    enter_declaration(lowering, declaration, declaration->place);
    Rvalue first = lower_expression(lowering, declaration->value);
    warn_of_flat_list(lowering, shape, first, declaration->value->place);
    if (!shape->dimensions || shape->indices[0].kind != INDEX_PLAYER || first.type == TYPE_LIST) {
      store_each(lowering, place, first, declaration->value->place);
      continue;
    }
    Rvalues rows = rows_of(lowering, place);
    for (int player = 0; player < rows.count; player++)
      store_in(lowering, rows.items[player],
               lower_as_player(lowering, term_number(lowering->ir, player), declaration->value),
               declaration->value->place);
  }
}
