/* Splits a tree in two. The generator keeps what decides whether a move is a candidate. Each leaf
 * becomes a site, whose making runs straight down its path, with the picks taken from the move. */
#include "grammar/optimise/passes.h"

/* The nodes on the way to a leaf, latest first. */
typedef struct Trace {
  const struct Trace *earlier;
  Node *node;
} Trace;

typedef struct {
  Sites *sites;
  bool may_be_late;
  bool has_preferences;
  bool has_changed; /* the position, since the last pick */
  const Trace *trace;
} Walk;

static bool mark_finishes(Block block) {
  bool has_finish = false;
  for (int i = 0; i < block.count; i++) {
    Node *node = block.items[i];
    bool in_body = mark_finishes(node->body), in_other = mark_finishes(node->other);
    node->leads_to_finish = node->kind == NODE_FINISH || in_body || in_other;
    has_finish |= node->leads_to_finish;
  }
  return has_finish;
}

static bool writes_state(const Node *node) {
  for (int i = 0; i < node->targets.count; i++)
    if (node->targets.items[i]->is_state) return true;
  return node_writes_memory(node);
}

static bool changes_position(const Node *node) {
  if (node->kind == NODE_PROBE) return false;
  for (int i = 0; i < node->body.count + node->other.count; i++)
    if (changes_position(i < node->body.count ? node->body.items[i]
                                              : node->other.items[i - node->body.count]))
      return true;
  return writes_state(node);
}

static const Trace *extend(const Trace *trace, Node *node) {
  Trace *longer = NEW(Trace);
  *longer = (Trace){trace, node};
  return longer;
}

/* False if the picks do not fit in a move. */
static bool pack_picks(Unit *unit, Leaf *leaf, Site *site) {
  Ir *ir = &unit->ir;
  for (const PathPick *pick = leaf->picks; pick; pick = pick->earlier) site->field_count++;
  MoveBits *fields = NEW_ARRAY(MoveBits, site->field_count), *field = fields + site->field_count;
  int shift = SITE_BITS;
  leaf->move = NUMBER(leaf->site);
  for (const PathPick *pick = leaf->picks; pick; pick = pick->earlier) {
    const Term *value = pick->value;
    bool is_cell = pick->is_cell;
    uint64_t span = (uint64_t)value->high - (uint64_t)value->low;
    int width = term_is_constant(value) ? 0 : is_cell ? CELL_BITS : 64 - __builtin_clzll(span | 1);
    if (shift + width > 63 || width > 32) return false;
    field--;
    *field = (MoveBits){pick->pick, width ? shift : 0, width, (int32_t)value->low};
    leaf->move = BINARY(
        ADD, leaf->move,
        BINARY(MULTIPLY, BINARY(SUBTRACT, value, NUMBER(value->low)), NUMBER((int64_t)1 << shift)));
    shift += width;
    if (is_cell && site->target.pick < 0)
      site->target = *field;
    else if (is_cell)
      site->origin = *field;
  }
  site->fields = fields;
  return true;
}

static bool add_binding(const Sites *sites, const Leaf *leaf, const Site *site, const Node *loop,
                        Block *block) {
  Ir *ir = &sites->unit->ir;
  const MoveBits *field = site->fields + site->field_count - 1;
  const PathPick *pick = leaf->picks;
  for (; pick && pick->value != loop->result->term; pick = pick->earlier) field--;
  if (!pick) return false;
  const Term *value = BINARY(ADD,
                             term_make(ir, (Term){TERM_FIELD, .a = sites->move->term,
                                                  .number = field->shift + 64 * field->width}),
                             NUMBER(field->value));
  if (loop->kind == NODE_EACH)
    block_add(block, (Node){NODE_BIND, .a = value, .b = loop->a, .result = loop->result});
  else
    block_add_assign(block, loop->result, value);
  return true;
}

/* Adds the part of the path that the generator has run, without the tests that it has passed. */
static bool retrace(const Sites *sites, const Leaf *leaf, const Site *site, const Trace *last,
                    Block *block) {
  Block path = {0};
  for (; last; last = last->earlier) PUSH(path, last->node);
  for (int i = path.count - 1; i >= 0; i--) {
    Node *node = path.items[i];
    if (node->leads_to_finish && !add_binding(sites, leaf, site, node, block)) return false;
    bool has_passed =
        node->kind == NODE_REQUIRE || (node->kind == NODE_CHECK && !node_checks_overflow(node));
    if (!node->leads_to_finish && !has_passed) PUSH(*block, node);
  }
  return true;
}

static void add_site(const Walk *walk, Leaf *leaf, Block rest, bool is_late) {
  Unit *unit = walk->sites->unit;
  const MoveBits none = {.pick = -1, .value = NO_CELL};
  Site site = {leaf->rule,         NO_ROUTINE,     .merges = leaf->merges,
               .is_late = is_late, .origin = none, .target = none};
  Making making = {
      .mover = leaf->mover, .ends_turn = leaf->ends_turn, .ends_turn_if = leaf->ends_turn_if};
  leaf->site = unit->sites.count;
  if (unit->is_optimised && !leaf->trail && pack_picks(unit, leaf, &site) &&
      retrace(walk->sites, leaf, &site, walk->trace, &making.body)) {
    block_append(&making.body, rest);
  } else {
    site = (Site){leaf->rule,
                  NO_ROUTINE,
                  .is_stored = true,
                  .merges = leaf->merges,
                  .is_distinct = leaf->is_distinct,
                  .origin = {0, SITE_BITS, STORED_CELL_BITS, -1},
                  .target = {0, SITE_BITS + STORED_CELL_BITS, STORED_CELL_BITS, -1}};
    making.body = (Block){0};
  }
  site.may_have_twin = leaf->may_have_twin || leaf->merges;
  unit->program.has_twins |= site.may_have_twin;
  unit->program.merges_moves |= site.merges;
  PUSH(unit->sites, site);
  PUSH(walk->sites->makings, making);
}

/* Two preferences as one number that sorts by the first, then by the second. */
static const Term *pair_preferences(Ir *ir, const Term *const *preferences) {
  const Term *first = preferences[0] ? preferences[0] : ir->no,
             *second = preferences[1] ? preferences[1] : ir->no;
  return BINARY(ADD, BINARY(MULTIPLY, first, NUMBER((int64_t)1 << 32)),
                BINARY(SUBTRACT, second, NUMBER(INT32_MIN)));
}

static void add_emission(const Walk *walk, const Leaf *leaf, Block *block) {
  Unit *unit = walk->sites->unit;
  Ir *ir = &unit->ir;
  if (walk->has_preferences && !leaf->is_unranked) {
    Var *is_admitted = ir_var(ir, (Var){.is_steady = true, .high = 1});
    block_add(block, (Node){NODE_CALL, OP_PREFER, pair_preferences(ir, leaf->preferences),
                            pair_preferences(ir, leaf->preferences + 2), .result = is_admitted});
    block_add(block, (Node){NODE_REQUIRE, .a = is_admitted->term});
  }
  if (!unit->sites.items[leaf->site].is_stored) {
    block_add(block, (Node){NODE_CALL, OP_EMIT, .a = leaf->move});
    return;
  }
  Var *trail = leaf->trail ? leaf->trail : ir_var(ir, (Var){.high = INT32_MAX});
  if (!leaf->trail) block_add_assign(block, trail, ir->no);
  block_add_trail(ir, block, trail, leaf->picks);
  int words = unit->game.position_words;
  block_add(block, (Node){NODE_CALL, OP_BEGIN_RECORD, .numbers = {words}});
  for (int i = 0; i < unit->state.count; i++)
    block_add_put(ir, block, unit->state.items[i], unit->state.items[i]->word);
  Merging merging = leaf->is_distinct ? MERGES_ALL : MERGES_BY_FIRST_PICK;
  if (!leaf->merges) merging = MERGES_NONE;
  block_add(block, (Node){NODE_CALL, OP_STORE_MOVE, trail->term,
                          .numbers = {[STORE_SITE] = leaf->site,
                                      [STORE_WORDS] = words,
                                      [STORE_RULE] = leaf->rule,
                                      [STORE_MERGING] = (int32_t)merging,
                                      [STORE_HASHED_WORDS] = words}});
}

static Block split_leaf(Walk walk, Block block) {
  Leaf *leaf = block.items[--block.count]->leaf;
  int early = 0, needed = 0; /* how many of the nodes a lazy generator runs, and an exact one */
  for (int i = 0; i < block.count; i++) {
    walk.has_changed |= changes_position(block.items[i]);
    if (!node_may_refuse(block.items[i]) && !walk.has_preferences) continue;
    needed = i + 1;
    if (!walk.has_changed) early = needed;
  }
  if (!walk.may_be_late) early = needed;
  for (int i = 0; i < early; i++) walk.trace = extend(walk.trace, block.items[i]);
  if (!leaf->site)
    add_site(&walk, leaf, (Block){block.items + early, block.count - early, 0}, early < needed);
  Block generator = {0};
  if (!walk.sites->unit->sites.items[leaf->site].is_stored) block.count = early;
  block_append(&generator, block);
  add_emission(&walk, leaf, &generator);
  if (leaf->weight) block_add(&generator, (Node){NODE_CALL, OP_WEIGH, .a = leaf->weight});
  return generator;
}

static bool is_preferring(const Node *node) { return node->leaf && node->leaf->preferences[0]; }

static Block split_block(Walk walk, Block block) {
  if (block.count && block.items[block.count - 1]->kind == NODE_FINISH)
    return split_leaf(walk, block);
  bool has_later_tier = block.count && block.items[block.count - 1]->kind == NODE_OTHERWISE;
  Block generator = {0};
  for (int i = 0; i < block.count; i++) {
    Node *node = block.items[i];
    if (!node->leads_to_finish) {
      PUSH(generator, node);
      if (node->kind == NODE_SCOPE) continue;
      walk.trace = extend(walk.trace, node);
      walk.has_changed |= changes_position(node);
      continue;
    }
    Walk inner = walk;
    /* The next tier asks whether this one has a move, so here no candidate may be a false one. */
    inner.may_be_late &= !has_later_tier || i == block.count - 1;
    /* A later tier starts with no moves, so it is ranked only by its own preferences. */
    if (node->kind == NODE_OTHERWISE)
      inner.has_preferences &= block_holds(node->body, is_preferring);
    inner.has_changed &= !node->is_pick;
    if (node->is_pick && node->result) inner.trace = extend(walk.trace, node);
    Node *copy = block_add(&generator, *node);
    copy->body = split_block(inner, node->body);
    copy->other = split_block(inner, node->other);
  }
  return generator;
}

Block split_tree(Sites *sites, const PhaseTree *phase, bool is_lazy) {
  mark_finishes(phase->tree);
  bool ranks = phase->has_preferences;
  return split_block((Walk){sites, is_lazy && !ranks, ranks, false, NULL}, phase->tree);
}

int site_of_move(const Term *move) {
  if (move->kind == TERM_ADD) return (site_of_move(move->a) + site_of_move(move->b)) % MAX_SITES;
  return term_is_constant(move) ? (int)((uint64_t)move->number % MAX_SITES) : 0;
}

/* ---- Hashing stored moves ---- */

typedef struct {
  int first, end;
} WordRange;

static bool is_position_put(const Node *node, bool is_in_record) {
  return is_in_record && node->kind == NODE_CALL &&
         (node->opcode == OP_PUT_INT || node->opcode == OP_PUT_SET ||
          node->opcode == OP_PUT_MEMORY);
}

static void find_changed_words(const Ir *ir, Block block, WordRange *range) {
  bool is_in_record = false;
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    find_changed_words(ir, node->body, range);
    find_changed_words(ir, node->other, range);
    if (node->kind == NODE_CALL && node->opcode == OP_BEGIN_RECORD) is_in_record = true;
    if (!is_position_put(node, is_in_record)) continue;
    const Term *value = node->a;
    if (value && (term_is_constant(value) || (value->kind == TERM_VAR && value->var->is_state)))
      continue;
    int words = !value ? node->numbers[1] : value->is_set ? ir->set_words : 1;
    if (node->numbers[0] < range->first) range->first = node->numbers[0];
    if (node->numbers[0] + words > range->end) range->end = node->numbers[0] + words;
  }
}

static void set_hashed_words(Block block, WordRange range) {
  for (int i = 0; i < block.count; i++) {
    Node *node = block.items[i];
    set_hashed_words(node->body, range);
    set_hashed_words(node->other, range);
    if (!node_stores_move(node)) continue;
    node->numbers[STORE_FIRST_HASHED] = range.first;
    node->numbers[STORE_HASHED_WORDS] = range.end - range.first;
  }
}

void narrow_hashes(const Ir *ir, Block generator) {
  WordRange range = {INT32_MAX, 0};
  find_changed_words(ir, generator, &range);
  if (range.first < range.end) set_hashed_words(generator, range);
}
