/* The variables of a position: their shapes, their words, and their first values. */
#include <string.h>

#include "grammar/lower/lowering.h"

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

static Value lower_for_type(Lowering *lowering, Expression *expression, bool takes_item) {
  Block unused = {0}, *outer = lowering->block;
  lowering->block = &unused;
  Value value = takes_item ? lower_source(lowering, expression)
                           : lower_expression(lowering, expression),
        item = value;
  if (takes_item && value.type != TYPE_ERROR) add_loop(lowering, value, expression->place, &item);
  lowering->block = outer;
  return item;
}

static bool read_shape(Lowering *lowering, const Declaration *declaration, VariableShape *shape) {
  static const char *const spellings[] = {"", "[player]", "[piece]", "[player][piece]", "[cell]"};
  const Game *game = &lowering->unit->game;
  const char *spelt = "";
  for (int i = 0; i < declaration->parameters.count && i < 3; i++)
    spelt = collected_format("%s[%s]", spelt, declaration->parameters.items[i].word->text);
  for (*shape = SINGLE; *shape <= PER_CELL && strcmp(spelt, spellings[*shape]) != 0;) (*shape)++;
  bool lacks =
      *shape == PER_CELL ? !game->board.cell_count : *shape >= PER_PIECE && !game->kind_count;
  if (*shape > PER_CELL)
    type_error(lowering, declaration->parameters.items[0].place,
               "write [player], [piece], [player][piece] or [cell], with exactly these words",
               "a variable cannot be indexed by %s", spelt);
  else if (lacks)
    type_error(lowering, declaration->place,
               "declare them with `board` or `piece`, or index it by [player]",
               "the game has no %s to index this by", *shape == PER_CELL ? "cells" : "pieces");
  return *shape <= PER_CELL && !lacks;
}

static Value make_elements(Lowering *lowering, Type type, VariableShape shape) {
  const Game *game = &lowering->unit->game;
  if (shape == SINGLE)
    return value_of(type, add_state(lowering, new_variable(lowering, type))->term);
  if (shape == PER_CELL)
    return (Value){TYPE_PER_CELL, type,
                   .memory = add_state(
                       lowering, ir_var(lowering->ir,
                                        (Var){.memory_words = (game->board.cell_count + 1) / 2}))};
  Value list = {.type = TYPE_LIST, .inner = shape == PER_PIECE ? TYPE_PIECE : TYPE_PLAYER};
  for (int i = 0; i < (shape == PER_PIECE ? game->kind_count : game->player_count); i++)
    PUSH(list.items,
         make_elements(lowering, type, shape == PER_PLAYER_AND_PIECE ? PER_PIECE : SINGLE));
  return list;
}

static void read_letters(Lowering *lowering, const Declaration *declaration, Variable *variable) {
  VECTOR(const char *) letters = {0};
  for (int i = 0; i < declaration->strings.count; i++) {
    const char *text = declaration->strings.items[i].text;
    check_text(lowering, text, ",/+-", declaration->strings.items[i].place);
    for (size_t length; *text; text += length) {
      for (length = 1;
           text[length] && (declaration->strings.count > 1 || (text[length] & 0xc0) == 0x80);)
        length++;
      PUSH(letters, collected_copy(text, length));
    }
  }
  Value list = lower_constant(lowering, declaration->lettered_cells);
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

static Value add_variable(Lowering *lowering, Variable *variable, Value first, Place place) {
  const Game *game = &lowering->unit->game;
  /* A list gives each element its own first value. */
  for (int depth = variable->shape == PER_PLAYER_AND_PIECE
                       ? 2
                       : variable->shape == PER_PLAYER || variable->shape == PER_PIECE;
       depth && first.type == TYPE_LIST && first.items.count; depth--)
    first = first.items.items[0];
  if (first.type == TYPE_ERROR) return first;
  if (!has_term(first.type) || (variable->shape == PER_CELL && first.type == TYPE_CELLS))
    return type_error(lowering, place,
                      "a variable for each player is declared as: var name[player] = 0",
                      "this variable cannot hold %s", type_name(first.type));
  int lengths[] = {1, game->player_count, game->kind_count, game->player_count * game->kind_count,
                   game->board.cell_count};
  variable->type = stored_type(first.type);
  variable->length = lengths[variable->shape];
  variable->word = game->position_words;
  Value elements = make_elements(lowering, first.type, variable->shape);
  if (game->position_words <= MAX_POSITION_BYTES / 8 - 2) return elements;
  type_error(lowering, place, NULL, "with this, a position is larger than the limit of 64 KB");
  lowering->budget = -1;
  return error_value();
}

void declare_variables(Lowering *lowering) {
  Unit *unit = lowering->unit;
  Symbols declared = lowering->rules->declared[DECLARATION_VAR], rolled = lowering->rules->rolled;
  Variable *variables = NEW_ARRAY(Variable, declared.count + rolled.count), *variable = variables;
  lowering->frame.me = 0;
  for (int i = 0; i < declared.count; i++, variable++) {
    const Declaration *declaration = declared.items[i]->declaration;
    lowering->frame = frame_for(lowering, declaration, declaration->place);
    variable->name = declaration->name.word->text;
    Value first = read_shape(lowering, declaration, &variable->shape)
                      ? lower_for_type(lowering, declaration->value, false)
                      : error_value();
    meaning_of(lowering, declaration)->values[0] =
        add_variable(lowering, variable, first, declaration->value->place);
    if (declaration->lettered_cells) read_letters(lowering, declaration, variable);
  }
  const Declaration *turn = lowering->rules->only[DECLARATION_TURN];
  for (int i = 0; i < rolled.count; i++, variable++) {
    Expression *faces = turn->body.items[i]->binding.value;
    lowering->frame = frame_for(lowering, turn, turn->place);
    *variable = (Variable){.name = rolled.items[i]->name.word->text, .is_rolled = true};
    PUSH(lowering->rolled,
         add_variable(lowering, variable, lower_for_type(lowering, faces, true), faces->place));
  }
  unit->game.variables = variables;
  unit->game.variable_count = (int)(variable - variables);
  unit->phase = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
  unit->ending = add_state(lowering, new_variable(lowering, TYPE_NUMBER));
}

static void initialise(Lowering *lowering, Value place, Value value, Place where) {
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
    Value place = meaning_of(lowering, declaration)->values[0];
    bool is_per_player = place.type == TYPE_LIST && place.inner == TYPE_PLAYER;
    lowering->frame = frame_for(lowering, declaration, declaration->place);
    Value first = lower_expression(lowering, declaration->value);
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
