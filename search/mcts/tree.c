#include "search/mcts/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "search/lead.h"

static const float EXPLORATION = 0.4F;
static const float RAVE_VISITS = 100; /* after this many, a move's own mean counts for half */
static const uint32_t VISITS_TO_EXPAND = 2;
/* A policy's playouts make RAVE worth trusting for longer. */
static const float GUIDED_RAVE_VISITS = 600;
/* With no playouts, an unvisited move is taken to be worth this much less than its node. */
static const float FIRST_PLAY_DOUBT = 0.05F;
enum { PLIES_PER_LOOK = 8, SEEN_BITS = 14, MOST_RAVE_VISITS = 1 << 20 };

typedef struct {
  uint32_t node;
  int mover; /* there; NO_PLAYER at a roll */
} PathStep;

typedef struct {
  double of[MAX_PLAYERS];
} Shares;

struct UctTree {
  const Game *game;
  Guide *guide;
  bool plays_out;
  bool seeks_score; /* a lone player, for whom every end is a win and only the score counts */
  UctNode *nodes;
  size_t count, capacity, most_nodes;

  Engine *engine;
  int root_player, depth;
  Random random;
  MoveList list;
  double scores, score_sum, score_squares;

  /* Of the game in hand. */
  int height, plies, played_out;
  PathStep path[MAX_DEPTH + 1];
  uint32_t stamp;
  uint32_t seen[1 << SEEN_BITS]; /* holds the stamp for each move that a player has made */
};

UctTree *uct_create(const Game *game, Guide *guide, size_t most_bytes) {
  UctTree *tree = heap_allocate(1, sizeof *tree);
  tree->game = game;
  tree->guide = guide;
  tree->plays_out = !guide || guide->playout_plies;
  tree->seeks_score = game->player_count == 1 && game->has_scores;
  tree->most_nodes = most_bytes / sizeof(UctNode);
  if (tree->most_nodes > INT32_MAX) tree->most_nodes = INT32_MAX;
  tree->capacity = 1;
  tree->nodes = heap_resize(NULL, 1, sizeof(UctNode));
  return tree;
}

void uct_free(UctTree *tree) {
  guide_free(tree->guide);
  move_list_free(&tree->list);
  heap_free(tree->nodes);
  heap_free(tree);
}

UctNode *uct_root(const UctTree *tree) { return tree->nodes; }
Guide *uct_guide(const UctTree *tree) { return tree->guide; }
int uct_depth(const UctTree *tree) { return tree->depth; }

UctNode *uct_children(const UctTree *tree, const UctNode *node) {
  return tree->nodes + node->first_child;
}

/* What a move counts as until it has been tried. */
static float first_play_share(UctTree *tree) {
  if (!tree->guide) return 1;
  if (tree->plays_out) return 1 / fmaxf((float)tree->game->player_count, 2);
  double shares[MAX_PLAYERS];
  guide_estimate(tree->guide, tree->engine, shares);
  return (float)shares[engine_mover(tree->engine)] - FIRST_PLAY_DOUBT;
}

/* Gives the node a child for each move in the list, in random order unless they are a roll's. The
 * root gets them whatever the limit on memory. */
static bool expand(UctTree *tree, uint32_t index, Random *order) {
  size_t count = (size_t)tree->list.count, needed = tree->count + count;
  if (index && needed > tree->most_nodes) return false;
  if (needed > tree->capacity) {
    tree->capacity = 2 * needed < tree->most_nodes ? 2 * needed : tree->most_nodes + count;
    tree->nodes = heap_resize(tree->nodes, tree->capacity + 1, sizeof(UctNode));
  }
  UctNode *node = &tree->nodes[index], *children = tree->nodes + tree->count;
  Odds odds = tree->guide && order && count ? guide_priors(tree->guide, tree->engine, &tree->list)
                                            : (Odds){0};
  float first_share = order && count ? first_play_share(tree) : 0;
  for (uint32_t i = 0; i < count; i++) {
    float prior = odds.count ? (odds.of ? odds.of[i] : 1) / odds.total : 0;
    uint32_t place = order ? random_below(order, i + 1) : i;
    if (place != i) children[i] = children[place];
    children[place] =
        (UctNode){.move = tree->list.moves[i], .rave_mean = first_share, .prior = prior};
  }
  node->state = UCT_EXPANDED;
  node->first_child = (uint32_t)tree->count;
  node->child_count = (uint32_t)count;
  tree->count = needed;
  return true;
}

void uct_start(UctTree *tree, Engine *engine, MoveSet only, uint64_t order_seed, uint64_t seed) {
  tree->engine = engine;
  tree->root_player = engine_mover(engine);
  tree->random = (Random){seed};
  tree->depth = 0;
  tree->scores = tree->score_sum = tree->score_squares = 0;
  tree->count = 1;
  tree->nodes[0] = (UctNode){0};
  engine_legal_moves(engine, &tree->list);
  move_list_keep(&tree->list, only);
  expand(tree, 0, &(Random){order_seed});
}

/* Proven wins come first and proven losses last, and between them the most visited move. But to a
 * lone player with a score, an end that is proven may still be a poor one. */
static Value rank_of(const Game *game, const UctNode *parent, const UctNode *child) {
  bool is_proven = child->state == UCT_PROVEN;
  if (parent->state == UCT_PROVEN) return is_proven ? child->proof : -VALUE_INFINITE;
  bool seeks_score = game->player_count == 1 && game->has_scores;
  if (is_proven && value_is_decided(child->proof) && !seeks_score) return child->proof;
  return child->visits;
}

const UctNode *uct_best(const UctTree *tree) {
  const Game *game = tree->game;
  const UctNode *root = uct_root(tree), *children = uct_children(tree, root), *best = children;
  for (const UctNode *child = children; child < children + root->child_count; child++) {
    Value gain = rank_of(game, root, child) - rank_of(game, root, best);
    if (gain > 0 || (!gain && child->prior > best->prior)) best = child;
  }
  return best;
}

/* ---- Results ---- */

/* A score is judged against those of the games so far. */
static double share_of_score(UctTree *tree, double score) {
  tree->scores++;
  tree->score_sum += score;
  tree->score_squares += score * score;
  double mean = tree->score_sum / tree->scores;
  double variance = tree->score_squares / tree->scores - mean * mean;
  return variance > 0 ? share_of_lead((score - mean) / (2 * sqrt(variance))) : 0.5;
}

static double proven_share(const UctTree *tree, const UctNode *node, int player) {
  if (tree->game->player_count == 1)
    return value_is_decided(node->proof) ? value_is_win(node->proof) : 0.5;
  return node->leaders >> player & 1 ? 1.0 / __builtin_popcount(node->leaders) : 0;
}

static Shares shares_of_proof(UctTree *tree, const UctNode *node) {
  Shares shares = {0};
  for (int player = 0; player < tree->game->player_count; player++)
    shares.of[player] = proven_share(tree, node, player);
  if (!tree->seeks_score || !value_is_win(node->proof)) return shares;
  int64_t score = value_margin(node->proof);
  shares.of[0] = tree->guide ? evaluation_share_of_score(tree->guide->evaluation, score)
                             : share_of_score(tree, (double)score);
  return shares;
}

static void prove_end(UctTree *tree, UctNode *node) {
  Result result = engine_result(tree->engine);
  node->state = UCT_PROVEN;
  node->leaders = result.leaders;
  node->proof = value_of_result(tree->game, &result, tree->root_player, tree->plies);
}

static bool is_better_proof(const UctTree *tree, int mover, const UctNode *one,
                            const UctNode *other) {
  double gain = proven_share(tree, one, mover) - proven_share(tree, other, mover);
  if (gain != 0) return gain > 0;
  return mover == tree->root_player ? one->proof > other->proof : one->proof < other->proof;
}

/* A node is proven by a move that wins, or once all its moves are, unless the mover is then free to
 * choose which of the others wins. */
static void prove_from_children(UctTree *tree, UctNode *node, int mover) {
  const UctNode *children = uct_children(tree, node), *best = NULL;
  bool is_open = false;
  for (const UctNode *child = children; child < children + node->child_count; child++) {
    is_open |= child->state < UCT_PROVEN;
    if (child->state == UCT_PROVEN && (!best || is_better_proof(tree, mover, child, best)))
      best = child;
  }
  if (!best) return;
  double share = proven_share(tree, best, mover);
  if (is_open && (share < 1 || tree->seeks_score)) return;
  if (tree->game->player_count > 2)
    for (const UctNode *child = children; child < children + node->child_count; child++)
      if (child->state == UCT_PROVEN && child->leaders != best->leaders &&
          proven_share(tree, child, mover) == share)
        return;
  node->state = UCT_PROVEN;
  node->leaders = best->leaders;
  node->proof = best->proof;
}

/* ---- One game ---- */

static uint32_t *seen_slot(UctTree *tree, int player, Move move) {
  uint64_t hash = (move + (uint64_t)player * 0xd6e8feb86659fd93U) * 0x9e3779b97f4a7c15U;
  return &tree->seen[hash >> (64 - SEEN_BITS)];
}

static inline float promise_of(const UctNode *child, bool is_guided, float urge) {
  float visits = (float)child->visits, rave_visits = (float)child->rave_visits + 1;
  float fading = 1 / (is_guided ? GUIDED_RAVE_VISITS : RAVE_VISITS);
  float rave_part = rave_visits / (rave_visits + visits + rave_visits * visits * fading);
  float mean = (float)child->mean;
  float bonus = is_guided ? urge * child->prior / (visits + 1) : urge / sqrtf(visits + 1);
  return mean + rave_part * (child->rave_mean - mean) + bonus;
}

/* NULL if no move is legal. */
static UctNode *most_promising(const UctTree *tree, const UctNode *node, int mover) {
  float visits = (float)node->visits + 1;
  float urge =
      tree->guide ? tree->guide->exploration * sqrtf(visits) : EXPLORATION * sqrtf(logf(visits));
  float highest = -1;
  UctNode *children = uct_children(tree, node), *best = NULL;
  for (UctNode *child = children; child < children + node->child_count; child++) {
    if (child->state == UCT_ILLEGAL) continue;
    float promise = child->state != UCT_PROVEN ? promise_of(child, tree->guide, urge)
                    : tree->seeks_score        ? 0
                                               : (float)proven_share(tree, child, mover);
    if (promise <= highest) continue;
    highest = promise;
    best = child;
  }
  return best;
}

static UctNode *random_outcome(UctTree *tree, const UctNode *node) {
  UctNode *children = uct_children(tree, node);
  UctNode *child = children + random_below(&tree->random, node->child_count);
  while (child > children && child[-1].move == child->move) child--;
  return child;
}

/* Plays one move down the tree. False at a node that has none to give. */
static bool descend(UctTree *tree) {
  PathStep *step = &tree->path[tree->height];
  UctNode *node = &tree->nodes[step->node];
  Engine *engine = tree->engine;
  if (node->state == UCT_LEAF && !node->visits && engine_is_over(engine)) prove_end(tree, node);
  if (node->state == UCT_PROVEN || tree->height == MAX_DEPTH) return false;
  if (node->state == UCT_LEAF && node->visits < (tree->plays_out ? VISITS_TO_EXPAND : 1))
    return false;
  bool is_roll = engine_is_chance(engine);
  engine_generate(engine, &tree->list);
  if (!tree->list.count) return false;
  if (node->state == UCT_LEAF && !expand(tree, step->node, is_roll ? NULL : &tree->random))
    return false;
  node = &tree->nodes[step->node];
  step->mover = is_roll ? NO_PLAYER : engine_mover(engine);
  UctNode *child = NULL;
  while ((child = is_roll ? random_outcome(tree, node) : most_promising(tree, node, step->mover)) &&
         !engine_play(engine, &tree->list, child->move)) {
    if (engine_fault(engine)) return false;
    child->state = UCT_ILLEGAL;
  }
  if (!child) return false;
  tree->plies += !is_roll;
  tree->path[++tree->height].node = (uint32_t)(child - tree->nodes);
  return true;
}

/* With no guide, a game that is not over counts as even. */
static Shares judge_position(UctTree *tree) {
  Engine *engine = tree->engine;
  Shares shares = {0};
  bool is_over = tree->plays_out && engine_is_over(engine);
  if (is_over && !engine_fault(engine)) {
    UctNode end = {0};
    prove_end(tree, &end);
    return shares_of_proof(tree, &end);
  }
  int players = tree->game->player_count;
  for (int player = 0; player < players; player++) shares.of[player] = 1.0 / fmax(players, 2);
  if (tree->guide && !engine_fault(engine)) guide_estimate(tree->guide, engine, shares.of);
  return shares;
}

static Shares play_out(UctTree *tree, Cutoff cutoff) {
  Engine *engine = tree->engine;
  Guide *guide = tree->guide;
  int most_plies = guide ? guide->playout_plies : LONGEST_PLAYOUT_PLIES;
  int played = 0;
  for (; played < most_plies; played++) {
    if ((played + 1) % PLIES_PER_LOOK == 0 && cutoff_is_reached(cutoff)) break;
    int mover = engine_mover(engine);
    Move move =
        guide ? policy_play(guide->reader, guide->playout_weights, engine, &tree->random, NULL)
              : engine_play_random(engine, &tree->list, &tree->random);
    if (move == NO_MOVE) break;
    *seen_slot(tree, mover, move) = tree->stamp;
  }
  Shares shares = judge_position(tree);
  tree->played_out = played;
  while (played--) engine_undo(engine);
  return shares;
}

static void credit_later_moves(UctTree *tree, const UctNode *node, int mover, float share) {
  UctNode *children = uct_children(tree, node);
  for (UctNode *child = children; child < children + node->child_count; child++) {
    if (*seen_slot(tree, mover, child->move) != tree->stamp) continue;
    child->rave_visits += child->rave_visits < MOST_RAVE_VISITS;
    child->rave_mean += (share - child->rave_mean) / (float)(child->rave_visits + 1);
  }
}

static void back_up(UctTree *tree, const Shares *shares) {
  for (int height = tree->height; height > 0; height--) {
    engine_undo(tree->engine);
    UctNode *node = &tree->nodes[tree->path[height].node];
    UctNode *parent = &tree->nodes[tree->path[height - 1].node];
    int mover = tree->path[height - 1].mover;
    node->visits += node->visits < UINT32_MAX;
    if (mover == NO_PLAYER) continue;
    node->mean += (shares->of[mover] - node->mean) / node->visits;
    *seen_slot(tree, mover, node->move) = tree->stamp;
    if (tree->plays_out) credit_later_moves(tree, parent, mover, (float)shares->of[mover]);
    if (node->state == UCT_PROVEN) prove_from_children(tree, parent, mover);
  }
  tree->nodes->visits += tree->nodes->visits < UINT32_MAX;
}

int uct_grow(UctTree *tree, Cutoff cutoff) {
  if (!++tree->stamp) {
    memset(tree->seen, 0, sizeof tree->seen);
    tree->stamp = 1;
  }
  tree->height = 0;
  tree->plies = 0;
  tree->played_out = 0;
  while (descend(tree)) continue;
  if (tree->plies > tree->depth) tree->depth = tree->plies;
  const UctNode *leaf = &tree->nodes[tree->path[tree->height].node];
  Shares shares = leaf->state == UCT_PROVEN ? shares_of_proof(tree, leaf) : play_out(tree, cutoff);
  back_up(tree, &shares);
  return tree->height + tree->played_out;
}
