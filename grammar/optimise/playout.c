/* A ply of a random game as one piece of code: generating, drawing, making and judging. It draws
 * the same moves from the same seed as the engine does when it plays them one by one. */
#include "grammar/optimise/passes.h"

enum { MOST_BUNDLES_TO_DRAW_AMONG = 4 };
/* From this width on, to count a set takes longer than to keep its counts. */
enum { LEAST_POOL_WORDS = 4 };

typedef VECTOR(int) SiteList;

static void find_sites(Block block, SiteList *list) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    find_sites(node->body, list);
    find_sites(node->other, list);
    if (!node_lists_moves(node)) continue;
    int site = node_stores_move(node) ? node->numbers[STORE_SITE]
                                      : site_of_move(node->opcode == OP_EMIT ? node->a : node->b);
    int at = 0;
    while (at < list->count && list->items[at] != site) at++;
    if (at == list->count) PUSH(*list, site);
  }
}

/* `cell`, if it is known, is the move's only pick. */
static void add_making(const Sites *sites, int site, const Term *cell, Block *out) {
  Unit *unit = sites->unit;
  Block body = sites->makings.items[site].body;
  /* The turn may change the position before it comes to the pick. */
  if (cell) cell = block_add_snapshot(&unit->ir, out, cell);
  for (int i = 0; i < body.count; i++) {
    Node *node = block_add(out, *body.items[i]);
    if (cell && node->kind == NODE_BIND) node->a = cell;
  }
  if (unit->sites.items[site].is_stored) {
    block_add(out, (Node){NODE_CALL, OP_FETCH_MOVE, sites->move->term,
                          .numbers = {unit->game.position_words}});
    for (int i = 0; i < unit->state.count; i++)
      block_add_get(&unit->ir, out, unit->state.items[i], unit->state.items[i]->word);
  }
  block_add(out, (Node){.kind = NODE_COMMIT});
}

static void add_dispatch(const Sites *sites, SiteList list, Block *out) {
  Ir *ir = &sites->unit->ir;
  const Term *site =
      term_make(ir, (Term){TERM_FIELD, .a = sites->move->term, .number = 64 * SITE_BITS});
  for (int i = 0; i + 1 < list.count; i++) {
    Node *choice = block_add(out, (Node){NODE_IF, .a = BINARY(EQUAL, site, NUMBER(list.items[i]))});
    add_making(sites, list.items[i], NULL, &choice->body);
    out = &choice->other;
  }
  if (list.count) add_making(sites, list.items[list.count - 1], NULL, out);
}

static const Term *add_call(Ir *ir, Block *out, Node call) {
  call.kind = NODE_CALL;
  call.result = ir_var(ir, (Var){.is_steady = true, .high = INT64_MAX});
  return block_add(out, call)->result->term;
}

/* Scopes that nothing leaves early and that have nothing to undo are only brackets. */
static void unwrap(Block block, Block *out) {
  for (int i = 0; i < block.count; i++) {
    Node *node = block.items[i];
    if (node->kind == NODE_SCOPE && !node_may_refuse(&(Node){NODE_IF, .body = node->body}) &&
        !block_holds(node->body, node_writes_memory))
      unwrap(node->body, out);
    else
      PUSH(*out, node);
  }
}

static bool are_plain_bundles(Block tier) {
  for (int i = 0; i < tier.count; i++)
    if (!node_emits_codes(tier.items[i]) || tier.items[i]->opcode != OP_EMIT_SET ||
        !term_is_constant(tier.items[i]->b))
      return false;
  return tier.count && tier.count <= MOST_BUNDLES_TO_DRAW_AMONG;
}

const Node *only_bundle_of_cells(Block generator) {
  Block tier = {0};
  unwrap(generator, &tier);
  if (tier.count != 1 || !are_plain_bundles(tier)) return NULL;
  const Node *bundle = tier.items[0];
  return bundle->b->number < MAX_SITES && bundle->c->number == MAX_SITES ? bundle : NULL;
}

static const Term *add_drawing_among(Ir *ir, Block tier, Block *out) {
  Node call = {.opcode = OP_DRAW_AMONG};
  Terms shapes = {0};
  for (int i = 0; i < MOST_BUNDLES_TO_DRAW_AMONG; i++) {
    PUSH(call.values, i < tier.count ? tier.items[i]->a : ir->nothing);
    PUSH(shapes, i < tier.count ? tier.items[i]->b : ir->no);
    PUSH(shapes, i < tier.count ? tier.items[i]->c : ir->no);
  }
  call.table = ir_lookup(ir, shapes, ir->no);
  return add_call(ir, out, call);
}

/* Gives `choice` its condition, which is that there is a cell to draw. */
static const Term *add_drawing_of_cell(Ir *ir, const Term *cells, Node *choice, Block *out) {
  bool is_pool =
      ir->set_words >= LEAST_POOL_WORDS && cells->kind == TERM_MINUS && term_is_constant(cells->a);
  if (is_pool) {
    Var *cell = ir_var(ir, (Var){.is_steady = true, .low = NO_CELL, .high = ir->cell_count - 1});
    block_add(out, (Node){NODE_CALL, OP_DRAW_FROM_POOL, cells, .result = cell});
    choice->a = BINARY(LESS, NUMBER(NO_CELL), cell->term);
    return cell->term;
  }
  choice->a = UNARY(ANY, cells);
  const Term *index =
      add_call(ir, &choice->body, (Node){.opcode = OP_RANDOM, .a = UNARY(COUNT, cells)});
  return BINARY(NTH, cells, index);
}

static bool is_storing(const Node *node) {
  return node->kind == NODE_CALL && (node->opcode == OP_STORE_MOVE || node->opcode == OP_TRAIL);
}
static bool is_tier(const Node *node) { return node->kind == NODE_OTHERWISE; }

/* Returns the node whose `other` runs if the tier has no move. */
static Node *add_tier(const Sites *sites, Block tier, Block *out) {
  Ir *ir = &sites->unit->ir;
  SiteList list = {0};
  find_sites(tier, &list);
  Node *choice = node_new((Node){.kind = NODE_IF});
  bool is_plain = are_plain_bundles(tier);
  if (only_bundle_of_cells(tier)) {
    const Term *cell = add_drawing_of_cell(ir, tier.items[0]->a, choice, out);
    add_making(sites, site_of_move(tier.items[0]->b), cell, &choice->body);
  } else {
    if (!is_plain && block_holds(tier, is_storing))
      block_add(out, (Node){NODE_CALL, .opcode = OP_FORGET_MOVES});
    if (!is_plain) block_append(out, tier);
    const Term *found = is_plain ? add_drawing_among(ir, tier, out)
                                 : add_call(ir, out, (Node){.opcode = OP_EMITTED});
    choice->a = UNARY(NOT, BINARY(EQUAL, found, ir->no));
    block_add_assign(&choice->body, sites->move,
                     is_plain ? found
                              : add_call(ir, &choice->body, (Node){.opcode = OP_DRAW_MOVE}));
    add_dispatch(sites, list, &choice->body);
  }
  PUSH(*out, choice);
  return choice;
}

Block build_random_ply(const Sites *sites, Block generator, int mover) {
  Unit *unit = sites->unit;
  Ir *ir = &unit->ir;
  Block ply = {0}, *out = &ply;
  for (bool has_tier = true; has_tier;) {
    Block tier = {0};
    unwrap(generator, &tier);
    has_tier = tier.count && is_tier(tier.items[tier.count - 1]);
    if (has_tier) generator = tier.items[--tier.count]->body;
    out = &add_tier(sites, tier, out)->other;
  }
  block_add(out, (Node){NODE_CALL, OP_RETURN, .a = ir->yes});
  const Term *goes_on = BINARY(EQUAL, unit->ending->term, ir->no);
  block_add(&block_add(&ply, (Node){NODE_IF, .a = goes_on})->other,
            (Node){NODE_CALL, OP_END_PLY, .a = ir->yes});
  block_append(&ply, unit->players[mover].after_move);
  for (int phase = 0; phase < unit->phases.count; phase++)
    block_add(&ply, (Node){NODE_IF, .a = BINARY(EQUAL, unit->phase->term, NUMBER(phase)),
                           .body = unit->phases.items[phase]->history});
  block_add(&ply, (Node){NODE_CALL, OP_END_PLY, .a = ir->no});
  return ply;
}
