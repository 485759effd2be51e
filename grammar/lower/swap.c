#include "grammar/lower/swap.h"

#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/indexing.h"

bool has_swap_rule(Lowering *lowering) {
  const Declaration *swap = lowering->rules->only[DECLARATION_SWAP];
  if (!swap) return false;
  enter_declaration(lowering, swap, swap->place);
  if (swap->condition && convert(lowering, lower_constant(lowering, swap->condition), TYPE_TRUTH,
                                 swap->condition->place)
                                 .term != lowering->ir->yes)
    return false;
  if (lowering->unit->game.player_count != 2)
    type_error(lowering, swap->place, "put it under an `if`, or leave it out",
               "`swap` needs exactly two players");
  const Symbol *namesake = intern_word(lowering->rules->frontend, "swap")->rule;
  if (namesake && namesake->index >= 0)
    type_error(lowering, namesake->name.place, "rename this rule",
               "the line `swap` makes a move of this name");
  return true;
}

static bool read_map(Lowering *lowering, const Declaration *swap, Symmetry *map) {
  Ir *ir = lowering->ir;
  const Cell *cells = lowering->geometry.board.cells;
  for (int cell = 0; cell < ir->cell_count; cell++) map->cells[cell] = (int16_t)cell;
  if (!swap->value) return true;
  Place place = swap->value->place;
  const char *hint =
      "it must exchange the cells in pairs, as cell(y(c), x(c)) does on a square board";
  FOR_EACH_CELL (cell, &lowering->geometry.all) {
    lowering->env.locals[0] = rvalue_of(TYPE_CELLS, term_cells(ir, bits_single(cell)));
    const Term *image =
        convert(lowering, lower_constant(lowering, swap->value), TYPE_CELLS, place).term;
    if (!image) return false;
    if (bits_count(image->bits) != 1) {
      type_error(lowering, place, hint, "this does not give one cell for %s", cells[cell].name);
      return false;
    }
    map->cells[cell] = (int16_t)bits_next(image->bits, 0);
  }
  FOR_EACH_CELL (cell, &lowering->geometry.all) {
    if (map->cells[map->cells[cell]] == cell) continue;
    type_error(lowering, place, hint, "this takes %s to %s, but not back", cells[cell].name,
               cells[map->cells[cell]].name);
    return false;
  }
  return true;
}

static const Term *image_of_cells(Lowering *lowering, const Symmetry *map, const Term *cells) {
  Ir *ir = lowering->ir;
  RelationDraft draft = {0};
  FOR_EACH_CELL (cell, &lowering->geometry.all) draft_add_step(&draft, cell, map->cells[cell]);
  return term_along(ir, TERM_STEP, relation_from(&ir->relations, &draft), cells, NULL);
}

static const Term *image_of_value(Lowering *lowering, const Symmetry *map, ValueType type,
                                  const Term *value) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  if (type == VALUE_CELLS) return image_of_cells(lowering, map, value);
  if (type != VALUE_PLAYER && type != VALUE_BURIED) return value;
  Terms images = {0};
  int count = type == VALUE_PLAYER ? game->player_count : 1 + game->owner_count * game->kind_count;
  for (int i = 0; i < count; i++) PUSH(images, NUMBER(symmetry_value(game, map, type, i)));
  const Term *image = term_look_up(ir, ir_lookup(ir, images, ir->no), value);
  return SELECT(BINARY(LESS, value, ir->no), value, image);
}

/* The map is its own inverse, so each pair of elements changes places. */
static void exchange_packed(Lowering *lowering, const Symmetry *map, Rvalue packed, Place place) {
  Ir *ir = lowering->ir;
  const Field *field = packed.field;
  Terms partners = {0};
  for (int i = 0; i < field->length; i++)
    PUSH(partners, NUMBER(field_has_element(&lowering->unit->game, field, i)
                              ? symmetry_element(&lowering->unit->game, map, field, i)
                              : -1));
  Rvalue index;
  Node *loop =
      add_loop(lowering, (Rvalue){TYPE_RANGE, .term = ir->no, .last = NUMBER(field->length - 1)},
               place, &index);
  Cursor outer = enter_block(lowering, &loop->body);
  Rvalue one = packed;
  Rvalue other = packed;
  one.term = index.term;
  other.term = term_look_up(ir, ir_lookup(ir, partners, ir->no), index.term);
  enter_if(lowering, UNARY(NOT, BINARY(LESS, other.term, one.term)));
  const Term *first = load_element(lowering, one);
  const Term *second = load_element(lowering, other);
  store_element(lowering, one, image_of_value(lowering, map, field->type, second));
  store_element(lowering, other, image_of_value(lowering, map, field->type, first));
  go_back(lowering, outer);
}

void exchange_sides(Lowering *lowering) {
  const Declaration *swap = lowering->rules->only[DECLARATION_SWAP];
  const Game *game = &lowering->unit->game;
  Cursor outer = enter_declaration(lowering, swap, swap->place);
  Symmetry *map = NEW(Symmetry);
  map->seats = 1;
  bool is_sound = read_map(lowering, swap, map);
  go_back(lowering, outer);
  Node change = {.kind = NODE_ASSIGN};
  /* The Vars of the state are in the order of the fields. */
  Var **vars = lowering->unit->state.items;
  for (const Field *field = game->fields;
       is_sound && field < game->variables + game->variable_count; field++) {
    if (field->packed_bits) {
      Type type = field->role == FIELD_STACK ? TYPE_NUMBER : (Type)(TYPE_NUMBER + field->type);
      exchange_packed(lowering, map, (Rvalue){TYPE_PACKED, type, .memory = *vars++, .field = field},
                      swap->place);
      continue;
    }
    for (int i = 0; i < field->length && vars[i] != lowering->may_swap; i++) {
      PUSH(change.targets, vars[symmetry_element(game, map, field, i)]);
      PUSH(change.values, image_of_value(lowering, map, field->type, vars[i]->term));
    }
    vars += field->length;
  }
  block_add(lowering->block, change);
}
