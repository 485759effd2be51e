/* Strategies in sequence form: counterfactual regret minimisation, and exact best replies. */
#ifndef SEARCH_MIXED_CFR_H
#define SEARCH_MIXED_CFR_H

#include "search/mixed/sequence_form.h"

/* For each player, the chance of each sequence's move in its own state. */
typedef struct {
  double *chances[MAX_PLAYERS];
} Behaviour;

/* All chances are 0. */
Behaviour behaviour_create(const SequenceForm *form);
void behaviour_free(Behaviour *behaviour);
/* The chance that the player makes all the moves of each sequence. */
void behaviour_reach(const Treeplex *own, const double *chances, double *reach);

/* Sets the result's payoffs and gains, and its bounds if the game has a value. */
void behaviour_judge(const SequenceForm *form, const Behaviour *behaviour, MixedResult *result);
/* Improves it until the gains add up to the job's gap or the job stops, and judges it. */
void cfr_solve(const SequenceForm *form, MixedJob *job, Behaviour *behaviour);

#endif
