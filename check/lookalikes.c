#include "check/lookalikes.h"

#include "interp/secrets/sighting.h"
#include "interp/text/move_text.h"
#include "interp/text/moves.h"

enum { MOST_STEPS = 20000, LONGEST_LINE = 500 };

/* One of the two games. */
typedef struct {
  Engine *engine;
  MoveList list;
  MoveKeys keys;
  Outlook outlooks[MAX_PLAYERS];
} Side;

/* A move that is legal after one line, but not after another that looks the same to its player. */
typedef struct {
  const char *move, *other_moves;
  int player;
  Line line;
} Giveaway;

struct Lookalikes {
  const Game *game;
  Random random;
  Side sides[2];
  uint64_t *room;
  /* One of the secret steps of the game in hand, each as likely as another. */
  int secret_steps, changed_step;
  int steps;
  Giveaway *giveaways; /* the shortest for each rule, and last for a move with none */
};

Lookalikes *lookalikes_create(const Game *game, uint64_t seed) {
  if (!game->has_secrets) return NULL;
  Lookalikes *lookalikes = NEW(Lookalikes);
  *lookalikes = (Lookalikes){game,
                             {seed},
                             {{.engine = engine_create(game)}, {.engine = engine_create(game)}},
                             NEW_ARRAY(uint64_t, view_words(game)),
                             .giveaways = NEW_ARRAY(Giveaway, game->rule_count + 1)};
  return lookalikes;
}

void lookalikes_free(Lookalikes *lookalikes) {
  for (int i = 0; lookalikes && i < 2; i++) {
    engine_free(lookalikes->sides[i].engine);
    move_list_free(&lookalikes->sides[i].list);
    heap_free(lookalikes->sides[i].keys.items);
  }
}

void lookalikes_note(Lookalikes *lookalikes, const View *view, const MoveList *list) {
  if (!lookalikes || view->step_count > LONGEST_LINE) return;
  if (view->step_count == 1) lookalikes->secret_steps = 0;
  Move move = view_step(view, view->step_count - 1).move;
  if (move_public_key(lookalikes->game, list, move) == move_key(lookalikes->game, list, move))
    return;
  lookalikes->secret_steps++;
  if (!random_below(&lookalikes->random, (uint32_t)lookalikes->secret_steps))
    lookalikes->changed_step = view->step_count - 1;
}

/* ---- Two games, step by step ---- */

static void list_moves(const Game *game, Side *side) {
  engine_legal_moves(side->engine, &side->list);
  move_keys_find(game, &side->list, &side->keys);
}

/* The outcomes of a roll that are alike may differ in their bits. */
static int place_of(const Game *game, Side *side, Move move) {
  for (int i = 0; i < side->list.count; i++)
    if (side->list.moves[i] == move) return i;
  engine_generate(side->engine, &side->list);
  MoveKey key = move_key(game, &side->list, move);
  list_moves(game, side);
  return move_keys_place(&side->keys, side->list.count, key);
}

/* The same move if it is legal and may stay, or else any other that looks like it. -1 if none does.
 */
static int place_of_lookalike(Lookalikes *lookalikes, int place, bool must_differ) {
  const Side *model = &lookalikes->sides[0], *side = &lookalikes->sides[1];
  int same = move_keys_place(&side->keys, side->list.count, model->keys.items[place]);
  if (same >= 0 && !must_differ) return same;
  MoveKey look = move_public_key(lookalikes->game, &model->list, model->list.moves[place]);
  int chosen = -1;
  uint32_t count = 0;
  for (int i = 0; i < side->list.count; i++) {
    if (i == same || move_public_key(lookalikes->game, &side->list, side->list.moves[i]) != look)
      continue;
    count++;
    if (!random_below(&lookalikes->random, count)) chosen = i;
  }
  return chosen;
}

static bool play(Lookalikes *lookalikes, Side *side, int place) {
  Engine *engine = side->engine;
  Move move = side->list.moves[place];
  if (!engine_is_chance(engine))
    outlook_choose(&side->outlooks[engine_mover(engine)], side->keys.sum, side->keys.items[place]);
  ShownStep shown = step_show(engine, &side->list, move);
  if (!engine_play(engine, &side->list, move)) return false;
  for (int player = 0; player < lookalikes->game->player_count; player++)
    outlook_follow(&side->outlooks[player], engine, shown, lookalikes->room);
  return !engine_fault(engine);
}

static PlayerSet confused_players(const Lookalikes *lookalikes) {
  PlayerSet players = 0;
  for (int player = 0; player < lookalikes->game->player_count; player++)
    if (lookalikes->sides[0].outlooks[player].known == lookalikes->sides[1].outlooks[player].known)
      players |= player_alone(player);
  return players;
}

static void note_moves_only_in(Lookalikes *lookalikes, const Side *side, const Side *other) {
  const Game *game = lookalikes->game;
  View view = {side->engine, .step_count = engine_height(side->engine)};
  for (int i = 0; i < side->list.count; i++) {
    int rule = move_rule(game, side->list.moves[i]);
    Giveaway *known = &lookalikes->giveaways[rule == NO_RULE ? game->rule_count : rule];
    if (move_keys_place(&other->keys, other->list.count, side->keys.items[i]) >= 0 ||
        (known->move && known->line.count <= view.step_count))
      continue;
    Text move = {0}, moves = {0};
    move_write_plainly(game, &side->list, side->list.moves[i], &move);
    engine_write_line(other->engine, 0, &moves);
    *known = (Giveaway){collected_text(&move), collected_text(&moves), engine_mover(side->engine),
                        line_from(&view)};
  }
}

/* Lists the moves of both. False if they have parted for good. A game that has ended is seen to. */
static bool compare_moves(Lookalikes *lookalikes) {
  Side *first = &lookalikes->sides[0], *second = &lookalikes->sides[1];
  PlayerSet confused = confused_players(lookalikes);
  int mover = engine_mover(first->engine);
  bool is_roll = engine_is_chance(first->engine);
  if (!confused || mover != engine_mover(second->engine) ||
      is_roll != engine_is_chance(second->engine))
    return false;
  list_moves(lookalikes->game, first);
  list_moves(lookalikes->game, second);
  if (!first->list.count || !second->list.count) return false;
  if (is_roll || !(confused >> mover & 1) || first->keys.sum == second->keys.sum) return true;
  note_moves_only_in(lookalikes, first, second);
  note_moves_only_in(lookalikes, second, first);
  return false;
}

void lookalikes_try(Lookalikes *lookalikes, const View *view) {
  if (!lookalikes || !lookalikes->secret_steps || lookalikes->steps >= MOST_STEPS) return;
  const Game *game = lookalikes->game;
  Side *sides = lookalikes->sides;
  for (Side *side = sides; side < sides + 2; side++) {
    engine_reset(side->engine);
    for (int player = 0; player < game->player_count; player++)
      side->outlooks[player] = outlook_at_start(side->engine, player, lookalikes->room);
  }
  for (int i = 0; compare_moves(lookalikes) && i < view->step_count && i < LONGEST_LINE; i++) {
    lookalikes->steps++;
    int place = place_of(game, &sides[0], view_step(view, i).move);
    int other =
        place < 0 ? -1 : place_of_lookalike(lookalikes, place, i == lookalikes->changed_step);
    if (other < 0 || !play(lookalikes, &sides[0], place) || !play(lookalikes, &sides[1], other))
      return;
  }
}

void lookalikes_report(const Lookalikes *lookalikes, Checker *checker) {
  const Game *game = checker->game;
  for (int rule = 0; lookalikes && rule <= game->rule_count; rule++) {
    const Giveaway *found = &lookalikes->giveaways[rule];
    if (!found->move) continue;
    const char *message = collected_format(
        "the legal moves give away a secret: whether %s is legal depends on what %s has not seen",
        found->move, game->players[found->player].name);
    const char *hint = collected_format("offer the move anyway and let it fail, or `tell` the "
                                        "player. It is not legal after \"%s\", "
                                        "but is after moves that look the same",
                                        found->other_moves + 1);
    Place place = rule < game->rule_count ? game->rules[rule].place : (Place){0};
    witness_line(checker, found->line, (Diagnostic){SEVERITY_WARNING, place, message, hint});
  }
}
