/* The simplifications of grammar/ir, which -O0 uses too and so cannot judge. Random terms are
 * worked out here from the definitions, in several worlds, both as they were asked for and as they
 * were made. */
#include "grammar/ir/term.h"
#include "tests/support/support.h"

enum { SIDE = 4, CELLS = SIDE * SIDE, HOLE = 6, BOARD = (1 << CELLS) - 1 - (1 << HOLE) };
enum { WORLDS = 8, MOST_VARS = 8, WAYS = 5, DEEPEST = 5, TERMS_IN_A_ROUND = 150, ROUNDS = 400 };

/* A set is its one word. */
typedef int64_t Values[MOST_VARS + 1];

/* The letters of a signature: a set, a number, a truth value and the index of a cell. */
static const char sorts[] = "sntc";

typedef struct {
  Ir *ir;
  Random random;
  Values worlds[WORLDS];
  Terms pools[sizeof sorts];
  const Relation *ways[WAYS];
  int simplified;
} Bench;

static int64_t step(const Relation *relation, int64_t from) {
  int64_t reached = 0;
  for (int i = 0; i < relation->count; i++)
    for (int cell = 0; cell < CELLS; cell++)
      if (from >> cell & 1 && bits_has(&relation->shifts[i].sources, cell))
        reached |= (int64_t)1 << (cell + relation->shifts[i].distance);
  return reached;
}

static int64_t flood(const Relation *relation, int64_t from, int64_t through) {
  int64_t reached = 0, more;
  while ((more = step(relation, from | reached) & through) != reached) reached = more;
  return reached;
}

static int64_t run(const Relation *relation, int64_t cells, int64_t length) {
  return length == 1 ? cells : cells & step(relation, run(relation, cells, length - 1));
}

static int64_t quotient(int64_t a, int64_t b) {
  if (!b) return 0;
  __int128_t towards_zero = (__int128_t)a / b;
  return (int64_t)(towards_zero - (towards_zero * b != a && (a < 0) != (b < 0)));
}

static int64_t value_of(const Term *term, const Values world) {
  if (!term) return 0;
  int64_t a = value_of(term->a, world), b = value_of(term->b, world);
  switch (term->kind) {
  case TERM_CONSTANT: return term->bits ? (int64_t)term->bits->words[0] : term->number;
  case TERM_VAR: return term->var ? world[term->var->id] : 0;
  case TERM_SELECT: return a ? b : value_of(term->c, world);
  case TERM_LOOK_UP:
    return value_of(term->table->items[a >= 0 && a < term->table->count ? a : term->table->count],
                    world);
  case TERM_ADD: return (int64_t)((__int128_t)a + b);
  case TERM_SUBTRACT: return (int64_t)((__int128_t)a - b);
  case TERM_MULTIPLY: return (int64_t)((__int128_t)a * b);
  case TERM_DIVIDE: return quotient(a, b);
  case TERM_REMAINDER: return b ? (int64_t)(a - (__int128_t)quotient(a, b) * b) : 0;
  case TERM_MIN: return a < b ? a : b;
  case TERM_MAX: return a > b ? a : b;
  case TERM_EQUAL:
  case TERM_SAME: return a == b;
  case TERM_LESS: return a < b;
  case TERM_BOTH: return a && b;
  case TERM_EITHER: return a || b;
  case TERM_NOT: return !a;
  case TERM_OVERFLOWS: return a < INT32_MIN || a > INT32_MAX;
  case TERM_COUNT: return __builtin_popcountll((uint64_t)a);
  case TERM_ANY: return a != 0;
  case TERM_HAS: return a >> b & 1;
  case TERM_FIRST: return a ? __builtin_ctzll((uint64_t)a) : 0;
  case TERM_OR: return a | b;
  case TERM_AND: return a & b;
  case TERM_MINUS: return a & ~b;
  case TERM_SINGLE: return (int64_t)1 << a;
  case TERM_STEP: return step(term->relation, a);
  case TERM_FLOOD: return flood(term->relation, a, b);
  case TERM_SLIDE: return step(term->relation, a | flood(term->relation, a, b));
  case TERM_RUN: return run(term->relation, a, term->number);
  default: fail_msg("this test has no definition of term kind %d", term->kind); return 0;
  }
}

static int below(Bench *bench, int limit) {
  return (int)random_below(&bench->random, (uint32_t)limit);
}

static int64_t random_set(Bench *bench) {
  int64_t set = below(bench, 1 << CELLS) & BOARD;
  return below(bench, 8) ? set : below(bench, 2) * BOARD;
}

static Terms *pool_of(Bench *bench, char sort) {
  return &bench->pools[strchr(sorts, sort) - sorts];
}

/* Late terms and the first few are likelier, so that shapes nest and parts recur. */
static const Term *draw(Bench *bench, char sort) {
  const Terms *pool = pool_of(bench, sort);
  int few = pool->count < 4 ? pool->count : 4, way = below(bench, 3);
  return pool->items[way == 0   ? below(bench, few)
                     : way == 1 ? pool->count - 1 - below(bench, few)
                                : below(bench, pool->count)];
}

static const Relation *way_by(Ir *ir, int east, int north) {
  RelationDraft draft = {0};
  for (int cell = 0; cell < CELLS; cell++) {
    int x = cell % SIDE + east, y = cell / SIDE + north;
    if (x >= 0 && x < SIDE && y >= 0 && y < SIDE && cell != HOLE && y * SIDE + x != HOLE)
      draft_add_step(&draft, cell, y * SIDE + x);
  }
  return relation_from(&ir->relations, &draft);
}

static const Term *add_var(Bench *bench, char sort, Var model) {
  const Term *term = ir_var(bench->ir, model)->term;
  PUSH(*pool_of(bench, sort), term);
  return term;
}

static void set_up(Bench *bench) {
  static const int64_t edges[] = {INT32_MIN, -7, -1, 0, 1, 2, 3, INT32_MAX};
  Ir *ir = bench->ir;
  ir_set_board(ir, (Bits){{BOARD}}, CELLS, 1);
  const Term *mine = add_var(bench, 's', (Var){.is_set = true, .family = FAMILY_OWNERS});
  add_var(bench, 's', (Var){.is_set = true, .family = FAMILY_OWNERS});
  add_var(bench, 's', (Var){.is_set = true});
  add_var(bench, 'c', (Var){.high = CELLS - 1, .domain = mine});
  add_var(bench, 'c', (Var){.high = CELLS - 1, .domain = ir->everything});
  add_var(bench, 'n', (Var){.low = INT32_MIN, .high = INT32_MAX});
  add_var(bench, 'n', (Var){.low = -2, .high = 3});
  add_var(bench, 't', (Var){.high = 1});
  for (int i = 0; i < WORLDS; i++) {
    int64_t *world = bench->worlds[i];
    for (int id = 4; id <= 5; id++) world[id] = (HOLE + 1 + below(bench, CELLS - 1)) % CELLS;
    world[1] = random_set(bench) | (int64_t)1 << world[4];
    world[2] = random_set(bench) & ~world[1];
    world[3] = random_set(bench);
    world[6] = edges[below(bench, COUNT_OF(edges))];
    world[7] = below(bench, 6) - 2;
    world[8] = i % 2;
  }
  PUSH(*pool_of(bench, 's'), ir->everything);
  for (int i = 0; i < 3; i++) {
    PUSH(*pool_of(bench, 's'), term_cells(ir, (Bits){{(uint64_t)random_set(bench)}}));
    PUSH(*pool_of(bench, 'n'), NUMBER(edges[below(bench, COUNT_OF(edges))]));
  }
  const Relation *east = way_by(ir, 1, 0), *north = way_by(ir, 0, 1);
  const Relation *ways[WAYS] = {east, east->converse, north, way_by(ir, 0, 0),
                                relation_union(&ir->relations, east, north->converse)};
  memcpy(bench->ways, ways, sizeof ways);
}

static void check_term(Bench *bench, const Term *model, const Term *made) {
  const Term *other = made->is_set ? draw(bench, 's') : NULL;
  for (int i = 0; i < WORLDS; i++) {
    int64_t value = value_of(model, bench->worlds[i]);
    if (value != value_of(made, bench->worlds[i]))
      fail_msg("a term of kind %d became one of kind %d with another value", model->kind,
               made->kind);
    if (!other) {
      assert_true(value >= made->low && value <= made->high);
      continue;
    }
    assert_false((uint64_t)value & ~made->bound->words[0]);
    if (term_is_within(made, other)) assert_false(value & ~value_of(other, bench->worlds[i]));
    if (terms_are_apart(made, other)) assert_false(value & value_of(other, bench->worlds[i]));
  }
}

static void add_term(Bench *bench) {
  /* The sort of the result, then of each operand. */
  static const struct {
    TermKind kind;
    const char *signature;
  } shapes[] = {
      {TERM_SELECT, "stss"}, {TERM_SELECT, "ntnn"},  {TERM_SELECT, "tttt"},   {TERM_LOOK_UP, "nn"},
      {TERM_ADD, "nnn"},     {TERM_SUBTRACT, "nnn"}, {TERM_MULTIPLY, "nnn"},  {TERM_DIVIDE, "nnn"},
      {TERM_MIN, "nnn"},     {TERM_MAX, "nnn"},      {TERM_REMAINDER, "nnn"}, {TERM_EQUAL, "tnn"},
      {TERM_EQUAL, "ttn"},   {TERM_LESS, "tnn"},     {TERM_BOTH, "ttt"},      {TERM_EITHER, "ttt"},
      {TERM_NOT, "tt"},      {TERM_OVERFLOWS, "tn"}, {TERM_COUNT, "ns"},      {TERM_ANY, "ts"},
      {TERM_SAME, "tss"},    {TERM_HAS, "tsc"},      {TERM_FIRST, "cs"},      {TERM_SINGLE, "sc"},
      {TERM_OR, "sss"},      {TERM_OR, "sss"},       {TERM_OR, "sss"},        {TERM_AND, "sss"},
      {TERM_AND, "sss"},     {TERM_AND, "sss"},      {TERM_MINUS, "sss"},     {TERM_MINUS, "sss"},
      {TERM_MINUS, "sss"},   {TERM_STEP, "ss"},      {TERM_STEP, "ss"},       {TERM_FLOOD, "sss"},
      {TERM_SLIDE, "sss"}};
  int shape = below(bench, COUNT_OF(shapes));
  const char *signature = shapes[shape].signature;
  Term model = {.kind = shapes[shape].kind};
  const Term **operands[] = {&model.a, &model.b, &model.c};
  for (int i = 0; i < 3 && signature[i + 1]; i++) *operands[i] = draw(bench, signature[i + 1]);
  if (model.kind >= TERM_STEP) model.relation = bench->ways[below(bench, WAYS)];
  if (model.kind == TERM_LOOK_UP) {
    Ir *ir = bench->ir;
    Terms items = {0};
    for (int i = 0; i < 3; i++) PUSH(items, NUMBER(below(bench, 9) - 4));
    model.table = ir_lookup(ir, items, ir->no);
  }
  const Term *made = term_make(bench->ir, model);
  bench->simplified += made->kind != model.kind || made->a != model.a || made->b != model.b;
  check_term(bench, &model, made);
  if (made->depth < DEEPEST && (!term_is_constant(made) || !below(bench, 8)))
    PUSH(*pool_of(bench, *signature), made);
}

TEST(simplifying_keeps_values_and_what_is_known_is_true) {
  int simplified = 0;
  for (uint64_t seed = 0; seed < ROUNDS; seed++) {
    Bench bench = {NEW(Ir), .random = {hash_mix(0, seed)}};
    set_up(&bench);
    for (int i = 0; i < TERMS_IN_A_ROUND; i++) add_term(&bench);
    simplified += bench.simplified;
  }
  assert_true(simplified > ROUNDS * TERMS_IN_A_ROUND / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(simplifying_keeps_values_and_what_is_known_is_true),
  };
  return RUN_TESTS(tests);
}
