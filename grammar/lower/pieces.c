#include "grammar/lower/pieces.h"

const Term *owned_by(Lowering *lowering, int owner) {
  return owner < lowering->unit->game.plane_count ? plane_var(lowering, owner)->term
                                                  : lowering->ir->nothing;
}

const Term *occupied_cells(Lowering *lowering) {
  Ir *ir = lowering->ir;
  const Term *occupied = ir->nothing;
  for (int owner = 0; owner < lowering->unit->game.owner_count; owner++)
    occupied = BINARY(OR, occupied, owned_by(lowering, owner));
  return occupied;
}

static const Term *cells_of(Lowering *lowering, int kind) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  if (kind >= game->first_plane_kind)
    return plane_var(lowering, game->owner_count + kind - game->first_plane_kind)->term;
  return game->kind_count == 1 ? occupied_cells(lowering)
                               : BINARY(MINUS, occupied_cells(lowering), cells_of(lowering, 1));
}

const Term *cells_of_kind(Lowering *lowering, const Term *kind) {
  Rvalues sets = {0};
  for (int i = 0; i < lowering->unit->game.kind_count; i++)
    PUSH(sets, rvalue_of(TYPE_CELLS, cells_of(lowering, i)));
  const Term *cells = sets.count ? rvalue_at(lowering, sets, kind, (Place){0}).term : NULL;
  return cells ? cells : lowering->ir->nothing;
}

/* Every plane changes at once, so that no term sees two pieces on a cell. */
static void set_plane(Lowering *lowering, Node *change, int plane, const Term *cells) {
  PUSH(change->targets, plane_var(lowering, plane));
  PUSH(change->values, cells);
}

/* The mark that a piece's kind is known leaves these cells, and comes to `gained`. */
static void move_revealed(Lowering *lowering, Node *change, const Term *cells, const Term *gained) {
  Ir *ir = lowering->ir;
  if (!lowering->revealed) return;
  PUSH(change->targets, lowering->revealed);
  PUSH(change->values, BINARY(OR, BINARY(MINUS, lowering->revealed->term, cells), gained));
}

const Term *owner_for(Lowering *lowering, const Term *player, const Term *kind) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  for (int i = 0; i < game->kind_count; i++)
    if (game->kinds[i].is_neutral)
      player = SELECT(BINARY(EQUAL, kind, NUMBER(i)), NUMBER(game->player_count), player);
  return player;
}

void put_pieces(Lowering *lowering, const Term *owner, const Term *kind, const Term *cells) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  Node *change = block_add(lowering->block, (Node){.kind = NODE_ASSIGN});
  for (int plane = 0; plane < game->plane_count; plane++) {
    const Term *old = plane_var(lowering, plane)->term;
    const Term *gains =
        plane < game->owner_count
            ? BINARY(EQUAL, owner, NUMBER(plane))
            : BINARY(EQUAL, kind, NUMBER(plane - game->owner_count + game->first_plane_kind));
    set_plane(lowering, change, plane,
              gains == ir->yes
                  ? BINARY(OR, old, cells)
                  : BINARY(OR, BINARY(MINUS, old, cells), SELECT(gains, cells, ir->nothing)));
  }
  move_revealed(lowering, change, cells, ir->nothing);
}

void remove_pieces(Lowering *lowering, const Term *cells) {
  Ir *ir = lowering->ir;
  Node *change = block_add(lowering->block, (Node){.kind = NODE_ASSIGN});
  for (int plane = 0; plane < lowering->unit->game.plane_count; plane++)
    set_plane(lowering, change, plane, BINARY(MINUS, plane_var(lowering, plane)->term, cells));
  move_revealed(lowering, change, cells, ir->nothing);
}

const Term *plane_after_carry(Lowering *lowering, int plane, const Term *from, const Term *to) {
  Ir *ir = lowering->ir;
  const Term *old = plane_var(lowering, plane)->term;
  return BINARY(OR, BINARY(MINUS, old, BINARY(OR, from, to)),
                SELECT(MEET(old, from), to, ir->nothing));
}

void carry_piece(Lowering *lowering, const Term *from, const Term *to) {
  Ir *ir = lowering->ir;
  Node *change = block_add(lowering->block, (Node){.kind = NODE_ASSIGN});
  for (int plane = 0; plane < lowering->unit->game.plane_count; plane++)
    set_plane(lowering, change, plane, plane_after_carry(lowering, plane, from, to));
  if (lowering->revealed)
    move_revealed(lowering, change, BINARY(OR, from, to),
                  SELECT(MEET(lowering->revealed->term, from), to, ir->nothing));
}
