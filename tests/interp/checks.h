/* Checks that hold for any rules, along seeded random games. */
#ifndef TESTS_INTERP_CHECKS_H
#define TESTS_INTERP_CHECKS_H

#include "tests/interp/observe.h"

typedef struct {
  uint64_t seed;
  int games, plies; /* at most, in each game */
  int moves_tried;  /* in each position, besides the one that is played */
} Effort;

/* What was covered, so that a check cannot pass by doing nothing. */
typedef struct {
  int64_t positions, moves, finished_games, faults;
} Tally;

/* The optimised game gives the moves, positions and results of the plain one. Once the plain one
 * has met a run-time error, the optimised one is free. */
Complaint check_optimiser(const Game *plain, const Game *optimised, Effort effort, Tally *tally);

/* The functions of interp/game.h agree with each other. */
Complaint check_promises(const Game *game, Effort effort, Tally *tally);

/* Two engines that run one program in different ways agree in everything: the order and the values
 * of moves, each word of each position, random games and faults. */
Complaint check_twins(Engine *first, Engine *second, Effort effort, Tally *tally);
/* The same, for the VM that this processor is given and the one that any can run. */
Complaint check_plain_vm(const Game *game, Effort effort, Tally *tally);

#endif
