/* Directions, and walking along them. One that is chosen during play is a number, and whatever is
 * done with it is done with each direction that it may be. */
#include <stdlib.h>

#include "grammar/lower/lowering.h"
#include "support/random.h"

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

static Value direction_value(Lowering *lowering, Direction direction) {
  Point offset = direction.offset;
  int key =
      direction.has_offset ? offset.x + 61 * offset.y + 3721 * offset.z : direction.relation->id;
  TableEntry *entry = table_find(&lowering->direction_ids, hash_mix(0, (uint64_t)key),
                                 is_same_direction, &direction);
  if (!entry->item) {
    if (direction.has_offset) {
      direction.relation = geometry_relation(&lowering->geometry, &lowering->ir->relations, offset);
      direction.name = offset_name(lowering, offset);
    }
    KnownDirection *known = entry->item = NEW(KnownDirection);
    *known = (KnownDirection){direction, lowering->directions.count};
    PUSH(lowering->directions, direction);
  }
  return value_of(TYPE_DIRECTION,
                  term_number(lowering->ir, ((const KnownDirection *)entry->item)->id));
}

static Direction direction_of(const Lowering *lowering, Value constant) {
  return lowering->directions.items[constant.term->number];
}

Value direction_by_offset(Lowering *lowering, Point offset) {
  return direction_value(lowering, (Direction){.offset = offset, .has_offset = true});
}

Value compass_direction(Lowering *lowering, Builtin builtin, Place place) {
  size_t index = builtin - BUILTIN_NORTH;
  Point offset = compass_offset(lowering, index);
  if (!is_same_point(offset, (Point){0})) return direction_by_offset(lowering, offset);
  return value_error(lowering, place,
                     "its directions are east, west, northeast, northwest, southeast and "
                     "southwest; `adjacent` is all six",
                     "a hexagonal board has no `%s`", compass[index].name);
}

Values direction_choices(Lowering *lowering, Value direction) {
  Values choices = {0};
  if (term_is_constant(direction.term)) {
    PUSH(choices, direction);
    return choices;
  }
  for (int id = 0; !direction.items.count && id < lowering->named_directions; id++)
    PUSH(choices, value_of(TYPE_DIRECTION, term_number(lowering->ir, id)));
  return direction.items.count ? direction.items : choices;
}

/* Adds what one of a direction's choices gives to what the earlier ones gave. */
static Value if_chosen(Lowering *lowering, Value direction, Value choice, Value result,
                       Value earlier, Place place) {
  Ir *ir = lowering->ir;
  if (!earlier.type) return result;
  if (earlier.term && earlier.term->depth >= MAX_TERM_DEPTH)
    earlier.term = settle_term(lowering, earlier.term);
  return value_select(lowering, BINARY(EQUAL, direction.term, choice.term), result, earlier, place);
}

Value direction_reverse(Lowering *lowering, Value directions, Place place) {
  Value reversed = {0};
  if (directions.type == TYPE_LIST) {
    reversed.type = TYPE_LIST;
    for (int i = 0; i < directions.items.count; i++)
      PUSH(reversed.items, direction_reverse(lowering, directions.items.items[i], place));
    return reversed;
  }
  if (directions.type != TYPE_DIRECTION)
    return convert(lowering, directions, TYPE_DIRECTION, place);
  Values choices = direction_choices(lowering, directions);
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

static Value constant_sum(Lowering *lowering, Direction a, Direction b) {
  Point sum = {a.offset.x + b.offset.x, a.offset.y + b.offset.y, a.offset.z + b.offset.z};
  bool is_near = abs(sum.x) + abs(sum.y) + abs(sum.z) < MAX_BOX_POINTS;
  if (a.has_offset && b.has_offset && is_near && lowering->geometry.board.shape != BOARD_GRAPH)
    return direction_by_offset(lowering, sum);
  return direction_value(
      lowering, (Direction){relation_sequence(&lowering->ir->relations, a.relation, b.relation),
                            .name = collected_format("%.40s_%.40s", a.name, b.name)});
}

Value direction_sum(Lowering *lowering, Value first, Value second, Place place) {
  if (second.type == TYPE_ERROR) return second;
  Values firsts = direction_choices(lowering, first), seconds = direction_choices(lowering, second);
  Value sum = {0};
  for (int i = 0; i < firsts.count; i++) {
    Value row = {0};
    for (int k = 0; k < seconds.count && row.type != TYPE_ERROR; k++) {
      Value both = first.term == second.term && k != i
                       ? row
                       : constant_sum(lowering, direction_of(lowering, firsts.items[i]),
                                      direction_of(lowering, seconds.items[k]));
      row = if_chosen(lowering, second, seconds.items[k], both, row, place);
    }
    sum = if_chosen(lowering, first, firsts.items[i], row, sum, place);
  }
  return sum;
}

static bool flatten(Lowering *lowering, Value directions, Place place, Values *flat) {
  for (int i = 0; directions.type == TYPE_LIST && i < directions.items.count; i++)
    if (!flatten(lowering, directions.items.items[i], place, flat)) return false;
  if (directions.type == TYPE_LIST) return true;
  PUSH(*flat, convert(lowering, directions, TYPE_DIRECTION, place));
  return directions.type == TYPE_DIRECTION && enter(lowering, place, 1) && (leave(lowering), true);
}

static const Relation *joined(Lowering *lowering, Values constants) {
  RelationDraft draft = {0};
  for (int i = 0; i < constants.count; i++) {
    const Relation *relation = direction_of(lowering, constants.items[i]).relation;
    if (constants.count == 1) return relation;
    for (int k = 0; k < relation->count; k++)
      draft_add_shift(&draft, relation->shifts[k].sources, (int)relation->shifts[k].distance);
  }
  return relation_from(&lowering->ir->relations, &draft);
}

Value lower_walk(Lowering *lowering, Builtin builtin, const Expression *call) {
  Ir *ir = lowering->ir;
  Expression *const *arguments = call->call.arguments.items;
  const Term *from = lower_as(lowering, arguments[0], TYPE_CELLS), *reached = ir->nothing;
  Value given = lower_expression(lowering, arguments[1]);
  const Term *through =
      builtin == BUILTIN_STEP ? NULL : lower_as(lowering, arguments[2], TYPE_CELLS);
  TermKind kind = builtin == BUILTIN_STEP ? TERM_STEP : TERM_FLOOD;
  Values ways = {0};
  if (!flatten(lowering, given, arguments[1]->place, &ways)) return error_value();
  if (builtin != BUILTIN_RAY && value_is_constant(given))
    return value_of(TYPE_CELLS, term_along(ir, kind, joined(lowering, ways), from, through));
  if (builtin == BUILTIN_FLOOD && ways.count > 1)
    return value_error(lowering, arguments[1]->place, "choose between whole floods instead",
                       "a flood's directions must be known before the game starts");
  for (int i = 0; i < ways.count; i++) {
    Values choices = direction_choices(lowering, ways.items[i]);
    Value part = {0};
    for (int k = 0; k < choices.count; k++) {
      const Term *walked =
          term_along(ir, kind, direction_of(lowering, choices.items[k]).relation, from, through);
      part = if_chosen(lowering, ways.items[i], choices.items[k], value_of(TYPE_CELLS, walked),
                       part, call->place);
    }
    if (!part.term) return error_value();
    reached = BINARY(OR, reached, part.term);
    if (reached->depth >= MAX_TERM_DEPTH) reached = settle_term(lowering, reached);
  }
  return value_of(TYPE_CELLS, reached);
}

static bool constant_cells(Lowering *lowering, Expression *expression, Bits *cells) {
  Value value =
      convert(lowering, lower_constant(lowering, expression), TYPE_CELLS, expression->place);
  if (value.term) *cells = *value.term->bits;
  return value.term;
}

static bool draft_declaration(Lowering *lowering, Declaration *declaration, RelationDraft *draft) {
  Ir *ir = lowering->ir;
  Bits sources = {0}, targets;
  for (int i = 0; i < declaration->tracks.count; i++)
    for (int k = 0; k < declaration->tracks.items[i].count; k++, sources = targets) {
      if (!constant_cells(lowering, declaration->tracks.items[i].items[k], &targets)) return false;
      for (int from = k ? bits_next(&sources, 0) : NO_CELL; from >= 0;
           from = bits_next(&sources, from + 1))
        FOR_EACH_CELL (to, &targets) draft_add_step(draft, from, to);
    }
  if (!declaration->value) return true;
  if (declaration->parameters.count != 1)
    return type_error(lowering, declaration->place,
                      "the form is: direction name(c) = the cell that c leads to",
                      "a direction takes one cell"),
           false;
  FOR_EACH_CELL (from, &ir->all) {
    lowering->frame.locals[0] = value_of(TYPE_CELLS, term_cells(ir, bits_single(from)));
    if (!constant_cells(lowering, declaration->value, &targets)) return false;
    FOR_EACH_CELL (to, &targets) draft_add_step(draft, from, to);
  }
  return true;
}

Value declared_direction(Lowering *lowering, Declaration *declaration) {
  Meaning *meaning = meaning_of(lowering, declaration);
  if (meaning->values[0].type) return meaning->values[0];
  Frame outer = lowering->frame;
  int dry = lowering->dry;
  lowering->frame = frame_for(lowering, declaration, declaration->place);
  lowering->frame.me = NO_PLAYER;
  lowering->dry = 0;
  RelationDraft draft = {0};
  Value value = error_value();
  if (declaration->tracks.count == 1 && declaration->tracks.items[0].count == 1) {
    Expression *alias = declaration->tracks.items[0].items[0];
    value = lower_constant(lowering, alias);
    if (value.type != TYPE_LIST) value = convert(lowering, value, TYPE_DIRECTION, alias->place);
  } else if (draft_declaration(lowering, declaration, &draft)) {
    value = direction_value(lowering, (Direction){relation_from(&lowering->ir->relations, &draft),
                                                  .name = declaration->name.word->text});
  }
  lowering->frame = outer;
  lowering->dry = dry;
  return meaning->values[0] = value;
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
  lowering->named_directions = lowering->directions.count;
}
