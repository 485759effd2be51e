/* Runs the games of one thread. */
#ifndef BALANCE_REFEREE_H
#define BALANCE_REFEREE_H

#include "balance/panel/panelist.h"
#include "balance/transcript.h"

/* All that decides one game, given depth or node limits. */
typedef struct {
  const Panelist *panelist;
  uint64_t seed;
  int rung;     /* in every seat but the odd one and its partners'; NO_RUNG plays at random */
  int odd_seat; /* or NO_PLAYER */
  int odd_rung; /* unless it has a probe */
  const Probe *probe;
  ElementSet banned; /* the odd seat uses these only where it has no other move */
  const Book *book;  /* may be NULL */
  bool explores;     /* for the book to learn from */
  bool dictates;     /* the first move is this legal one, counted round from 0: */
  int64_t first_move;
  int max_plies;  /* 0 for the plan's */
  bool is_paired; /* its hands are those of this deal, so many seats on: */
  uint64_t deal;
  int passes;
} Fixture;

Fixture fixture_of(const Plan *plan, const Batch *batch, int64_t index, const Panelist *panelist);

typedef struct {
  Agent *agent;
  const Evaluation *evaluation;
} KeptAgent;

/* All zeroes but `plan` and `stop` is a new referee. It keeps the engine and agents of one variant.
 */
typedef struct {
  Seat seat; /* of every agent */
  GameObserver observer;
  const Plan *plan;
  const atomic_bool *stop;
  const Variant *variant;
  Engine *engine;
  MoveList list;
  ElementReader reader;
  KeptAgent agents[MAX_RUNGS][MAX_PANEL];
  KeptAgent strategist; /* for a declared probe */
  ProbeSeat probe_seat;
  Dealer dealer;
  Driver driver;
  Text error;

  /* Of the game in hand. */
  const Fixture *fixture;
  Transcript *transcript;
  Agent *agent_of[MAX_PLAYERS];
  int varied_moves;
} Referee;

/* The transcript has been started. After GAME_STOPPED it is of no use. After GAME_FAILED the engine
 * has a fault, or else `error` has the cause. */
GameEnd referee_play(Referee *referee, const Fixture *fixture, Transcript *transcript);
/* Makes the engine one of this variant's, at its start. */
void referee_set(Referee *referee, const Variant *variant);
void referee_free(Referee *referee);

#endif
