/* The curve from a lead, on an unbounded scale, to the share of the point that it promises. It is
 * shaped like the logistic curve, but needs only operations that every machine rounds alike. */
#ifndef SEARCH_LEAD_H
#define SEARCH_LEAD_H

#include <math.h>

/* A lead of 0 is a half, and a lead of 1 is 85%. */
static inline double share_of_lead(double lead) { return 0.5 + 0.5 * lead / sqrt(1 + lead * lead); }

static inline double lead_of_share(double share) {
  double centred = 2 * share - 1;
  return centred / sqrt(fmax(1 - centred * centred, 1e-6));
}

/* The lead at which each player expects an equal share. A lone player's is a half. */
static inline double even_lead(int players) {
  return players > 2 ? lead_of_share(1.0 / players) : 0;
}

#endif
