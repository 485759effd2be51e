/* A first guess at what pieces are worth, so that self-play need not discover it.
 *
 * A kind is taken to be worth more the more moves it has. Random games then tell how much that
 * matters, and whether having pieces is good at all. */
#ifndef SEARCH_LEARN_MATERIAL_H
#define SEARCH_LEARN_MATERIAL_H

#include "search/learn/features.h"

/* Fills in [viewer][cell state], in leads, from random games of about this many plies in all. False
 * for a game in which it means nothing: one that is not for two, or where no piece is captured. */
bool material_fit(const Survey *survey, const FeatureSet *features, uint64_t plies, float *worths);

#endif
