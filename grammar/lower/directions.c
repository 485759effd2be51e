/* A direction that is chosen during play is a number, and whatever is done with it is done with
 * each direction that it may be. */
#include <stdlib.h>

#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "support/random.h"

typedef struct {
  const Relation *relation;
  Point offset;
  bool has_offset;
  const char *name;
} Direction;

typedef struct Directions {
  VECTOR(Direction) by_id;
  Table ids;
} Directions;

Directions *directions_create(void) { return NEW(Directions); }
void forget_directions(Lowering *lowering) { *lowering->directions = (Directions){0}; }

/* In the order of the built-in names. A hexagonal board has no north or south. */
static const struct {
  const char *name;
  Point square, hexagonal;
} compass[] = {
    {"north", {0, 1, 0}, {0}},        {"northeast", {1, 1, 0}, {0, 1, 0}},
    {"east", {1, 0, 0}, {1, 0, 0}},   {"southeast", {1, -1, 0}, {1, -1, 0}},
    {"south", {0, -1, 0}, {0}},       {"southwest", {-1, -1, 0}, {0, -1, 0}},
    {"west", {-1, 0, 0}, {-1, 0, 0}}, {"northwest", {-1, 1, 0}, {-1, 1, 0}},
    {"up", {0, 0, 1}, {0}},           {"down", {0, 0, -1}, {0}},
};

static Point compass_offset(const Lowering *lowering, size_t index) {
  return lowering->geometry.board.shape == BOARD_HEXAGONAL ? compass[index].hexagonal
                                                           : compass[index].square;
}

static bool is_same_point(Point a, Point b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static const char *name_part(int amount, char forward, char backward) {
  return amount ? collected_format("%c%d", amount > 0 ? forward : backward, abs(amount)) : "";
}

static const char *offset_name(const Lowering *lowering, Point offset) {
  if (is_same_point(offset, (Point){0})) return "here";
  for (size_t i = 0; i < COUNT_OF(compass); i++)
    if (is_same_point(compass_offset(lowering, i), offset)) return compass[i].name;
  return collected_format("%s%s%s", name_part(offset.y, 'n', 's'), name_part(offset.x, 'e', 'w'),
                          name_part(offset.z, 'u', 'd'));
}

typedef struct {
  Direction direction;
  int id;
} KnownDirection;

static bool is_same_direction(const void *item, const void *key) {
  const Direction *a = item, *b = key;
  return a->has_offset == b->has_offset &&
         (a->has_offset ? is_same_point(a->offset, b->offset) : a->relation == b->relation);
}

static Rvalue direction_value(Lowering *lowering, Direction direction) {
  Point offset = direction.offset;
  int key =
      direction.has_offset ? offset.x + 61 * offset.y + 3721 * offset.z : direction.relation->id;
  TableEntry *entry = table_find(&lowering->directions->ids, hash_mix(0, (uint64_t)key),
                                 is_same_direction, &direction);
  if (!entry->item) {
    if (direction.has_offset) {
      direction.relation = geometry_relation(&lowering->geometry, &lowering->ir->relations, offset);
      direction.name = offset_name(lowering, offset);
    }
    KnownDirection *known = NEW(KnownDirection);
    entry->item = known;
    *known = (KnownDirection){direction, lowering->directions->by_id.count};
    PUSH(lowering->directions->by_id, direction);
  }
  return rvalue_of(TYPE_DIRECTION,
                   term_number(lowering->ir, ((const KnownDirection *)entry->item)->id));
}

static Direction direction_of(const Lowering *lowering, Rvalue constant) {
  return lowering->directions->by_id.items[constant.term->number];
}

const char *direction_name(const Lowering *lowering, Rvalue constant) {
  return direction_of(lowering, constant).name;
}

Rvalue direction_by_offset(Lowering *lowering, Point offset) {
  return direction_value(lowering, (Direction){.offset = offset, .has_offset = true});
}

bool direction_offset(const Lowering *lowering, Rvalue direction, Point *offset) {
  if (direction.type != TYPE_DIRECTION || !term_is_constant(direction.term)) return false;
  *offset = direction_of(lowering, direction).offset;
  return direction_of(lowering, direction).has_offset;
}

Rvalue no_direction(Lowering *lowering) {
  const Relation *nowhere = relation_from(&lowering->ir->relations, &(RelationDraft){0});
  return direction_value(lowering, (Direction){nowhere, .name = "none"});
}

Rvalue compass_direction(Lowering *lowering, Builtin builtin, Place place) {
  size_t index = builtin - BUILTIN_NORTH;
  Point offset = compass_offset(lowering, index);
  if (!is_same_point(offset, (Point){0})) return direction_by_offset(lowering, offset);
  return value_error(lowering, place,
                     "its directions are east, west, northeast, northwest, southeast and "
                     "southwest; `adjacent` is all six",
                     "a hexagonal board has no `%s`", compass[index].name);
}

Rvalues direction_choices(Lowering *lowering, Rvalue direction) {
  Rvalues choices = {0};
  if (term_is_constant(direction.term)) {
    PUSH(choices, direction);
    return choices;
  }
  for (int id = 0; !direction.items.count && id < lowering->unit->program.direction_count; id++)
    PUSH(choices, rvalue_of(TYPE_DIRECTION, term_number(lowering->ir, id)));
  return direction.items.count ? direction.items : choices;
}

/* Adds what one of a direction's choices gives to what the earlier ones gave. */
static Rvalue if_chosen(Lowering *lowering, Rvalue direction, Rvalue choice, Rvalue result,
                        Rvalue earlier, Place place) {
  Ir *ir = lowering->ir;
  if (!earlier.type) return result;
  if (earlier.term && earlier.term->depth >= MAX_TERM_DEPTH)
    earlier.term = settle_term(lowering, earlier.term);
  return rvalue_select(lowering, BINARY(EQUAL, direction.term, choice.term), result, earlier,
                       place);
}

Rvalue direction_reverse(Lowering *lowering, Rvalue directions, Place place) {
  Rvalue reversed = {0};
  if (is_listed(directions.type)) {
    reversed.type = TYPE_LIST;
    for (int i = 0; i < directions.items.count; i++)
      list_add(lowering, &reversed,
               direction_reverse(lowering, unguarded(directions.items.items[i]), place),
               guard_of(lowering, directions.items.items[i]));
    return reversed;
  }
  if (directions.type != TYPE_DIRECTION)
    return convert(lowering, directions, TYPE_DIRECTION, place);
  Rvalues choices = direction_choices(lowering, directions);
  for (int i = 0; i < choices.count; i++) {
    Direction way = direction_of(lowering, choices.items[i]);
    Direction back = {way.relation->converse,
                      {-way.offset.x, -way.offset.y, -way.offset.z},
                      way.has_offset,
                      collected_format("back_%s", way.name)};
    reversed = if_chosen(lowering, directions, choices.items[i], direction_value(lowering, back),
                         reversed, place);
  }
  return reversed;
}

static Rvalue constant_sum(Lowering *lowering, Direction a, Direction b) {
  Point sum = {a.offset.x + b.offset.x, a.offset.y + b.offset.y, a.offset.z + b.offset.z};
  bool is_near = abs(sum.x) + abs(sum.y) + abs(sum.z) < MAX_BOX_POINTS;
  if (a.has_offset && b.has_offset && is_near && lowering->geometry.board.shape != BOARD_GRAPH)
    return direction_by_offset(lowering, sum);
  return direction_value(
      lowering, (Direction){relation_sequence(&lowering->ir->relations, a.relation, b.relation),
                            .name = collected_format("%.40s_%.40s", a.name, b.name)});
}

Rvalue direction_sum(Lowering *lowering, Rvalue first, Rvalue second, Place place) {
  if (second.type == TYPE_ERROR) return second;
  Rvalues firsts = direction_choices(lowering, first),
          seconds = direction_choices(lowering, second);
  Rvalue sum = {0};
  for (int i = 0; i < firsts.count; i++) {
    Rvalue row = {0};
    for (int k = 0; k < seconds.count && row.type != TYPE_ERROR; k++) {
      Rvalue both = first.term == second.term && k != i
                        ? row
                        : constant_sum(lowering, direction_of(lowering, firsts.items[i]),
                                       direction_of(lowering, seconds.items[k]));
      row = if_chosen(lowering, second, seconds.items[k], both, row, place);
    }
    sum = if_chosen(lowering, first, firsts.items[i], row, sum, place);
  }
  return sum;
}

static bool flatten(Lowering *lowering, Rvalue directions, const Term *guard, Place place,
                    Rvalue *flat) {
  Ir *ir = lowering->ir;
  guard = BINARY(BOTH, guard, guard_of(lowering, directions));
  for (int i = 0; is_listed(directions.type) && i < directions.items.count; i++)
    if (!flatten(lowering, directions.items.items[i], guard, place, flat)) return false;
  if (is_listed(directions.type)) return true;
  list_add(lowering, flat, convert(lowering, unguarded(directions), TYPE_DIRECTION, place), guard);
  return directions.type == TYPE_DIRECTION && spend(lowering, place, 1);
}

static const Relation *joined(Lowering *lowering, Rvalues constants) {
  RelationDraft draft = {0};
  for (int i = 0; i < constants.count; i++) {
    const Relation *relation = direction_of(lowering, constants.items[i]).relation;
    if (constants.count == 1) return relation;
    for (int k = 0; k < relation->count; k++)
      draft_add_shift(&draft, relation->shifts[k].sources, (int)relation->shifts[k].distance);
  }
  return relation_from(&lowering->ir->relations, &draft);
}

Rvalue lower_walk(Lowering *lowering, Builtin builtin, const Expression *call) {
  Ir *ir = lowering->ir;
  Expression *const *arguments = call->call.arguments.items;
  const Term *from = lower_as(lowering, arguments[0], TYPE_CELLS), *reached = ir->nothing;
  Rvalue given = lower_expression(lowering, arguments[1]);
  const Term *through =
      builtin == BUILTIN_STEP ? NULL : lower_as(lowering, arguments[2], TYPE_CELLS);
  TermKind kind = builtin == BUILTIN_STEP ? TERM_STEP : TERM_FLOOD;
  Rvalue flat = {.type = TYPE_LIST};
  if (!flatten(lowering, given, ir->yes, arguments[1]->place, &flat)) return error_value();
  Rvalues ways = flat.items;
  if (builtin != BUILTIN_RAY && rvalue_is_constant(given))
    return rvalue_of(TYPE_CELLS, term_along(ir, kind, joined(lowering, ways), from, through));
  if (builtin == BUILTIN_FLOOD && ways.count > 1)
    return value_error(lowering, arguments[1]->place, "choose between whole floods instead",
                       "a flood's directions must be known before the game starts");
  for (int i = 0; i < ways.count; i++) {
    Rvalues choices = direction_choices(lowering, ways.items[i]);
    Rvalue part = {0};
    for (int k = 0; k < choices.count; k++) {
      const Term *walked =
          term_along(ir, kind, direction_of(lowering, choices.items[k]).relation, from, through);
      part = if_chosen(lowering, ways.items[i], choices.items[k], rvalue_of(TYPE_CELLS, walked),
                       part, call->place);
    }
    if (!part.term) return error_value();
    reached =
        BINARY(OR, reached, SELECT(guard_of(lowering, ways.items[i]), part.term, ir->nothing));
    if (reached->depth >= MAX_TERM_DEPTH) reached = settle_term(lowering, reached);
  }
  return rvalue_of(TYPE_CELLS, reached);
}

static bool constant_cells(Lowering *lowering, Expression *expression, Bits *cells) {
  Rvalue value =
      convert(lowering, lower_constant(lowering, expression), TYPE_CELLS, expression->place);
  if (value.term) *cells = *value.term->bits;
  return value.term;
}

static bool draft_declaration(Lowering *lowering, Declaration *declaration, RelationDraft *draft) {
  Ir *ir = lowering->ir;
  Bits sources = {0}, targets;
  for (int i = 0; i < declaration->tracks.count; i++)
    for (int k = 0; k < declaration->tracks.items[i].count; k++) {
      if (!constant_cells(lowering, declaration->tracks.items[i].items[k], &targets)) return false;
      for (int from = k ? bits_next(&sources, 0) : NO_CELL; from >= 0;
           from = bits_next(&sources, from + 1))
        FOR_EACH_CELL (to, &targets) draft_add_step(draft, from, to);
      sources = targets;
    }
  if (!declaration->value) return true;
  if (declaration->parameters.count != 1) {
    type_error(lowering, declaration->place,
               "the form is: direction name(c) = the cell that c leads to",
               "a direction takes one cell");
    return false;
  }
  FOR_EACH_CELL (from, &lowering->geometry.all) {
    lowering->env.locals[0] = rvalue_of(TYPE_CELLS, term_cells(ir, bits_single(from)));
    if (!constant_cells(lowering, declaration->value, &targets)) return false;
    FOR_EACH_CELL (to, &targets) draft_add_step(draft, from, to);
  }
  return true;
}

Rvalue declared_direction(Lowering *lowering, Declaration *declaration) {
  Rvalue *definition = definition_of(lowering, declaration);
  if (definition->type) return *definition;
  Cursor outer = enter_declaration(lowering, declaration, declaration->place);
  enter_view(lowering, NO_PLAYER);
  int dry = lowering->dry;
  lowering->dry = 0;
  RelationDraft draft = {0};
  Rvalue value = error_value();
  if (declaration->tracks.count == 1 && declaration->tracks.items[0].count == 1) {
    Expression *alias = declaration->tracks.items[0].items[0];
    value = lower_constant(lowering, alias);
    if (value.type != TYPE_LIST) value = convert(lowering, value, TYPE_DIRECTION, alias->place);
  } else if (draft_declaration(lowering, declaration, &draft)) {
    value = direction_value(lowering, (Direction){relation_from(&lowering->ir->relations, &draft),
                                                  .name = declaration->name.word->text});
  }
  go_back(lowering, outer);
  lowering->dry = dry;
  *definition = value;
  return value;
}

void name_directions(Lowering *lowering) {
  for (int i = 0; i < lowering->geometry.headings.count; i++)
    direction_by_offset(lowering, lowering->geometry.headings.items[i]);
  Symbols declared = lowering->rules->declared[DECLARATION_DIRECTION];
  for (int i = 0; i < declared.count; i++)
    declared_direction(lowering, declared.items[i]->declaration);
  for (int i = 0; i < declared.count; i++)
    direction_reverse(lowering, declared_direction(lowering, declared.items[i]->declaration),
                      declared.items[i]->name.place);
  if (rules_use(lowering->rules, BUILTIN_NO_DIRECTION)) no_direction(lowering);
  int count = lowering->directions->by_id.count;
  const char **names = NEW_ARRAY(const char *, count);
  for (int id = 0; id < count; id++) names[id] = lowering->directions->by_id.items[id].name;
  lowering->unit->program.direction_names = names;
  lowering->unit->program.direction_count = count;
}
