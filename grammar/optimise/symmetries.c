/* Proves which turnings of the board the rules cannot tell from the original. */
#include "grammar/optimise/image.h"
#include "grammar/optimise/passes.h"
#include "interp/geometry/turnings.h"

/* Longer rules are not worth the compiler's time: their games are far beyond solving. */
enum { MOST_NODES_TO_PROVE = 2000 };

/* Each move's end becomes a commit, so that propagate() shows what the move has changed. */
static Block with_commits(Ir *ir, Block block) {
  Block copy = {0};
  for (int i = 0; i < block.count; i++) {
    Node node = *block.items[i];
    node.body = with_commits(ir, node.body);
    node.other = with_commits(ir, node.other);
    if (node.kind == NODE_FINISH) {
      block_add(&copy, (Node){.kind = NODE_COMMIT});
      node.values = (Terms){0};
      PUSH(node.values, NUMBER(node.leaf->ends_turn));
      for (int k = 0; k < MAX_PREFERENCES; k++) PUSH(node.values, node.leaf->preferences[k]);
    }
    block_add(&copy, node);
  }
  return copy;
}

/* position_map() would turn a direction or a value for each cell, which the proof takes for plain
 * numbers. */
static bool has_plain_fields(const Game *game) {
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++)
    if (field->type == VALUE_DIRECTION || field->packed_bits) return false;
  return true;
}

typedef struct {
  Symmetry *items; /* the first leaves everything in place */
  int count;
} Turnings;

static void keep_those_that_hold(Unit *unit, Block rules, Turnings *turnings) {
  if (block_size(rules) > MOST_NODES_TO_PROVE) turnings->count = 1;
  if (turnings->count == 1) return;
  Ir *ir = &unit->ir;
  Block block = with_commits(ir, rules);
  block_add(&block, (Node){.kind = NODE_COMMIT});
  block = propagate(unit, block, true);
  uint64_t original = 0;
  if (!hash_image(ir, block, turnings->items, &original)) turnings->count = 1;
  for (int i = turnings->count - 1; i > 0; i--) {
    uint64_t image = 0;
    if (!hash_image(ir, block, &turnings->items[i], &image) || image != original)
      turnings->items[i] = turnings->items[--turnings->count];
  }
}

void prove_symmetries(Unit *unit) {
  Game *game = &unit->game;
  if (game->has_chance || !game_suits_minimax(game) || game->uses_history ||
      !has_plain_fields(game))
    return;
  Turnings turnings = {collected_plain(MOST_TURNINGS, sizeof(Symmetry)), 0};
  turnings.count = board_turnings(&game->board, turnings.items);
  for (int player = 0; player < game->player_count; player++) {
    keep_those_that_hold(unit, unit->players[player].after_move, &turnings);
    keep_those_that_hold(unit, unit->players[player].stuck, &turnings);
    keep_those_that_hold(unit, unit->phases.items[player]->tree, &turnings);
  }
  game->symmetry_count = turnings.count - 1;
  Symmetry *proved = collected_plain((size_t)turnings.count, sizeof *proved);
  game->symmetries =
      memcpy(proved, turnings.items + 1, (size_t)game->symmetry_count * sizeof *proved);
}
