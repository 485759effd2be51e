/* A search often wants only the captures. It then aims at the other players' pieces: each bundle of
 * targets is cut down to those, and a rule that can never land on one is skipped. */
#include "grammar/optimise/passes.h"

typedef struct {
  Unit *unit;
  const Term *others;
  bool is_exact;
} Aimer;

static bool is_bundle_of_targets(const Unit *unit, const Node *node) {
  if (node->kind != NODE_CALL || node->opcode != OP_EMIT_SET) return false;
  const MoveBits *target = &unit->sites.items[site_of_move(node->b)].target;
  return target->width && (uint64_t)node->c->number >> target->shift & 1;
}

static bool may_hit(const Aimer *aimer, const Node *node) {
  if (node_lists_moves(node))
    return !is_bundle_of_targets(aimer->unit, node) || !terms_are_apart(node->a, aimer->others);
  for (int i = 0; i < node->body.count; i++)
    if (may_hit(aimer, node->body.items[i])) return true;
  for (int i = 0; i < node->other.count; i++)
    if (may_hit(aimer, node->other.items[i])) return true;
  return false;
}

static Block aim_block(Aimer *aimer, Block block) {
  Ir *ir = &aimer->unit->ir;
  Block out = {0};
  for (int i = 0; i < block.count; i++) {
    Node *node = block.items[i];
    /* A scope leaves nothing behind but its moves. */
    if (node->kind == NODE_SCOPE && block_holds(node->body, node_lists_moves) &&
        !may_hit(aimer, node)) {
      Var *is_aiming = ir_var(ir, (Var){.is_steady = true, .high = 1});
      block_add(&out, (Node){NODE_CALL, OP_IS_AIMING, .result = is_aiming});
      Node *choice = block_add(&out, (Node){NODE_IF, .a = is_aiming->term});
      PUSH(choice->other, node);
      continue;
    }
    Node *copy = block_add(&out, *node);
    copy->body = aim_block(aimer, node->body);
    copy->other = aim_block(aimer, node->other);
    if (is_bundle_of_targets(aimer->unit, node))
      copy->opcode = OP_EMIT_AIMED;
    else if (node_lists_moves(node))
      aimer->is_exact = false;
  }
  return out;
}

/* Then a move that is left out could let another in. */
static bool asks_what_is_emitted(const Node *node) {
  return node->kind == NODE_OTHERWISE ||
         (node->kind == NODE_CALL && (node->opcode == OP_PREFER || node->opcode == OP_EMITTED));
}

Block aim_generator(Unit *unit, Block generator, Phase *phase) {
  Ir *ir = &unit->ir;
  const Game *game = &unit->game;
  if (phase->is_roll || block_holds(generator, asks_what_is_emitted)) return generator;
  Aimer aimer = {unit, ir->nothing, true};
  for (int player = 0; player < game->player_count && player < game->owner_count; player++)
    if (player != phase->mover)
      aimer.others = BINARY(OR, aimer.others, unit->state.items[player]->term);
  /* In a game with no captures, nobody asks for them. */
  if (!may_hit(&aimer, &(Node){NODE_SCOPE, .body = generator})) return generator;
  Block aimed = aim_block(&aimer, generator);
  phase->aims_exactly = aimer.is_exact;
  return aimed;
}
