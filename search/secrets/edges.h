/* The statistics of an information-set search: one table of edges, each a node and a move. A node
 * may offer other moves in another world, so it has no list of its own. */
#ifndef SEARCH_SECRETS_EDGES_H
#define SEARCH_SECRETS_EDGES_H

#include "interp/secrets/move_key.h"

typedef struct {
  uint64_t key; /* 0 in a free slot */
  double total; /* of the payoffs; in regret matching, of what it gained over the node's mean */
  double gains; /* of a node in regret matching: the same for all of its moves together */
  uint32_t visits, offers;
} Edge;

typedef struct {
  Reservation *memory;
  Edge *slots;
  uint32_t *used; /* the slots that are */
  size_t mask, count;
  double lowest, highest; /* of the payoffs so far */
  Edge overflow;          /* stands for every edge that has no room */
  double *chances; /* by place: the last strategy of regret matching, without its exploring */
  int chance_capacity;
} Edges;

Edges edges_create(int megabytes);
void edges_free(Edges *edges);
void edges_clear(Edges *edges);

typedef struct {
  uint64_t node;
  const MoveKey *moves;
  int count;
  Random *random;
} EdgeQuestion;

typedef struct {
  int place;
  bool is_new;
  Edge *edge;
  Edge *node;    /* in regret matching; else NULL */
  double chance; /* with which regret matching chose it */
} EdgeChoice;

/* UCB1, where a move's chances are counted only when it was on offer. */
EdgeChoice edges_choose_by_bound(Edges *edges, EdgeQuestion question);
EdgeChoice edges_match_regrets(Edges *edges, EdgeQuestion question);
void edges_update(Edges *edges, EdgeChoice choice, double payoff);

#endif
