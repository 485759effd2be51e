/* An agent with all that it needs, for tests. */
#ifndef TESTS_SEARCH_SEAT_H
#define TESTS_SEARCH_SEAT_H

#include "search/agent.h"
#include "search/evaluator.h"
#include "tests/support/support.h"

typedef struct {
  AgentSpec *spec;
  Agent *agent;
} Contender;

Contender seat_take(const Evaluation *evaluation, const char *agent, int threads);
void seat_leave(Contender seat);
Choice seat_choose(Contender seat, Engine *engine, Request request);

/* One search, by a new agent on one thread. */
Choice search_once(const Evaluation *evaluation, const char *agent, Engine *engine);
const char *move_name(Engine *engine, Move move);

/* An evaluation that tells positions apart as a learned one does, but costs no learning: a network
 * and a policy with seeded random weights. */
Evaluation noisy_evaluation(const Game *game);
void noisy_evaluation_free(Evaluation *evaluation);

/* The bundled games that suit minimax, from an index of 0, which it leaves past the one that it
 * gives. NULL after the last. */
const Game *next_minimax_game(int *index);

/* Plays on at random for up to `plies`, and stops where a player has a move to make. */
void wander(Engine *engine, Random *random, int plies);

#endif
