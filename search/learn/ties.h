/* Which of a network's weights are learned as one.
 *
 * While learning, the weight of an entry is the sum of two parameters. Its own it shares only with
 * its images under the symmetries. Its common one it shares with the same thing anywhere on the
 * board, or with the other states of a quantity. The common ones learn fast, from few games, and
 * the own ones then add what is special. */
#ifndef SEARCH_LEARN_TIES_H
#define SEARCH_LEARN_TIES_H

#include "search/learn/features.h"
#include "search/learn/symmetry.h"

/* Parameter 0 stays zero. It serves empty cells and empty patterns. */
typedef struct {
  int32_t own, common;
} Tie;

typedef struct {
  int parameter_count;
  Tie *entries[MAX_PLAYERS]; /* [viewer][entry] */
  float *amounts;            /* [feature]: how much of its common parameter it takes */
  /* A viewer's network is that of the viewer's `base` player, seen through any of these maps from
   * feature to feature. */
  struct {
    int base, map_count;
    int32_t *maps; /* [map][feature] */
  } views[MAX_PLAYERS];
} Ties;

Ties ties_make(const FeatureSet *features, const Symmetries *symmetries);
void ties_free(Ties *ties);

#endif
