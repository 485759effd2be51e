/* The variables of a position: their shapes, their words, and their first values. */
#include <string.h>

#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/statements.h"

Var *add_state(Lowering *lowering, Var *var) {
  Game *game = &lowering->unit->game;
  var->is_state = true;
  var->word = game->position_words;
  game->position_words += var->memory_words ? var->memory_words
                          : var->is_set     ? game->board.set_words
                                            : 1;
  PUSH(lowering->unit->state, var);
  return var;
}

static Rvalue lower_for_type(Lowering *lowering, Expression *expression, bool takes_item) {
  Block unused = {0};
  Cursor outer = enter_block(lowering, &unused);
  Rvalue value = takes_item ? lower_source(lowering, expression)
                            : lower_expression(lowering, expression),
         item = value;
  if (takes_item && value.type != TYPE_ERROR) add_loop(lowering, value, expression->place, &item);
  go_back(lowering, outer);
  return item;
}

static bool read_shape(Lowering *lowering, const Declaration *declaration, Shape *shape) {
  const char *spelt = "";
  for (int i = 0; i < declaration->parameters.count && i <= MAX_DIMENSIONS; i++)
    spelt = collected_format("%s[%s]", spelt, declaration->parameters.items[i].word->text);
  if (!shape_spelt(spelt, shape)) {
    type_error(lowering, declaration->parameters.items[0].place,
               "write [player], [piece], [player][piece] or [cell], with exactly these words",
               "a variable cannot be indexed by %s", spelt);
    return false;
  }
  if (shape_length(&lowering->unit->game, *shape)) return true;
  type_error(
      lowering, declaration->place, "declare them with `board` or `piece`, or index it by [player]",
      "the game has no %s to index this by", shape->indices[0] == INDEX_CELL ? "cells" : "pieces");
  return false;
}

/* The elements along this dimension and the later ones. */
static Rvalue make_elements(Lowering *lowering, Type type, const Field *field, int dimension) {
  const Game *game = &lowering->unit->game;
  if (field_is_per_cell(field)) {
    Var *memory = ir_var(lowering->ir, (Var){.memory_words = field_words(game, field)});
    return (Rvalue){TYPE_PER_CELL, type, .memory = add_state(lowering, memory)};
  }
  if (dimension == field->shape.dimensions)
    return rvalue_of(type, add_state(lowering, new_variable(lowering, type))->term);
  IndexKind kind = field->shape.indices[dimension];
  Rvalue list = {.type = TYPE_LIST, .inner = kind == INDEX_PIECE ? TYPE_PIECE : TYPE_PLAYER};
  for (int i = 0; i < index_length(game, kind); i++)
    PUSH(list.items, make_elements(lowering, type, field, dimension + 1));
  return list;
}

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

static Rvalue add_variable(Lowering *lowering, Field *variable, Rvalue first, Place place) {
  const Game *game = &lowering->unit->game;
  /* A list gives each element its own first value. */
  int list_depth = field_is_per_cell(variable) ? 0 : variable->shape.dimensions;
  for (int depth = 0; depth < list_depth && first.type == TYPE_LIST && first.items.count; depth++)
    first = first.items.items[0];
  if (first.type == TYPE_ERROR) return first;
  if (!has_term(first.type) || (field_is_per_cell(variable) && first.type == TYPE_CELLS))
    return type_error(lowering, place,
                      "a variable for each player is declared as: var name[player] = 0",
                      "this variable cannot hold %s", type_name(first.type));
  variable->type = stored_type(first.type);
  variable->length = shape_length(game, variable->shape);
  variable->word = game->position_words;
  Rvalue elements = make_elements(lowering, first.type, variable, 0);
  if (game->position_words <= MAX_POSITION_BYTES / 8 - 2) return elements;
  type_error(lowering, place, NULL, "with this, a position is larger than the limit of 64 KB");
  give_up(lowering);
  return error_value();
}

void declare_variables(Lowering *lowering) {
  Unit *unit = lowering->unit;
  Symbols declared = lowering->rules->declared[DECLARATION_VAR], rolled = lowering->rules->rolled;
  Field *fields = NEW_ARRAY(Field, PLANE_FIELDS + declared.count + rolled.count);
  plane_fields_describe(&unit->game, fields);
  Field *variables = fields + PLANE_FIELDS;
  enter_view(lowering, 0);
  for (int i = 0; i < declared.count; i++) {
    Field *variable = &variables[i];
    const Declaration *declaration = declared.items[i]->declaration;
    enter_declaration(lowering, declaration, declaration->place);
    variable->name = declaration->name.word->text;
    Rvalue first = read_shape(lowering, declaration, &variable->shape)
                       ? lower_for_type(lowering, declaration->value, false)
                       : error_value();
    *definition_of(lowering, declaration) =
        add_variable(lowering, variable, first, declaration->value->place);
    if (declaration->lettered_cells) read_letters(lowering, declaration, variable);
  }
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  for (int i = 0; i < rolled.count; i++) {
    Field *variable = &variables[declared.count + i];
    Expression *faces = turn->body.items[i]->binding.value;
    enter_declaration(lowering, turn, turn->place);
    *variable = (Field){.name = rolled.items[i]->name.word->text, .is_rolled = true};
    PUSH(lowering->rolled,
         add_variable(lowering, variable, lower_for_type(lowering, faces, true), faces->place));
  }
  unit->game.fields = fields;
  unit->game.variables = variables;
  unit->game.variable_count = declared.count + rolled.count;
  unit->phase = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
  unit->ending = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
}

static void initialise(Lowering *lowering, Rvalue place, Rvalue value, Place where) {
  if (place.type != TYPE_LIST || value.type != TYPE_LIST) {
    store_in(lowering, place, value, where);
  } else if (value.items.count < place.items.count) {
    value_error(lowering, where, "give one value for all, or a list with one for each",
                "this list has too few values");
  } else {
    for (int i = 0; i < place.items.count; i++)
      initialise(lowering, place.items.items[i], value.items.items[i], where);
  }
}

void initialise_variables(Lowering *lowering) {
  Symbols declared = lowering->rules->declared[DECLARATION_VAR];
  for (int i = 0; i < declared.count; i++) {
    const Declaration *declaration = declared.items[i]->declaration;
    Rvalue place = *definition_of(lowering, declaration);
    bool is_per_player = place.type == TYPE_LIST && place.inner == TYPE_PLAYER;
    enter_declaration(lowering, declaration, declaration->place);
    Rvalue first = lower_expression(lowering, declaration->value);
    if (!is_per_player || first.type == TYPE_LIST) {
      initialise(lowering, place, first, declaration->value->place);
      continue;
    }
    for (int player = 0; player < place.items.count; player++)
      store_in(lowering, place.items.items[player],
               lower_as_player(lowering, term_number(lowering->ir, player), declaration->value),
               declaration->value->place);
  }
}
