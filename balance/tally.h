/* The sum of a batch's games. All of it is whole numbers, sets and least indices, so it is the same
 * in whatever order the games arrive, and it does not grow with their number. */
#ifndef BALANCE_TALLY_H
#define BALANCE_TALLY_H

#include "balance/distinct.h"
#include "balance/statistics.h"
#include "balance/transcript.h"

/* The games that began with one move. */
typedef struct {
  char *move;
  int64_t games;
  Points halves[2]; /* the mover's score, in two independent halves of the finished games */
  Distinct finished;
} Opening;

/* An example is the earliest game that a seat won, by seat, or that had one of these ends. */
enum { EXAMPLE_DRAW = MAX_PLAYERS, EXAMPLE_UNFINISHED, EXAMPLE_COUNT };

typedef struct {
  Step *steps; /* NULL if there is no such game */
  int step_count;
  int64_t index;
} ExampleGame;

/* Sums over the studied games. */
typedef struct {
  int64_t plies, choices;
  int most_choices;
  int64_t judged_games, lead_changes;
  int64_t won_games, decided_per_mille; /* of the judged games */
  uint64_t occupied[MAX_SET_WORDS];
} Courses;

/* All zeroes is an empty tally. Its arrays are NULL until it has a game. */
typedef struct {
  int64_t games, unfinished, wins[MAX_PLAYERS];
  int64_t draws;       /* finished without a lone winner */
  int64_t shared_wins; /* those draws in which some player lost */
  Points seats[MAX_PLAYERS];
  Points duellist; /* in a duel, the score of the batch's own rung */
  Distinct distinct_finished, distinct_unfinished;
  int64_t scored_games, margins; /* games that a `score` line ended, and seat 0's margins */
  int64_t unfinished_plies;
  int64_t *lengths; /* the finished games, by plies */
  int length_count;
  int64_t *endings, *rule_uses;
  uint64_t *rule_cells;
  Opening *openings; /* in the order of strcmp() */
  int opening_count;
  Courses courses;
  ExampleGame examples[EXAMPLE_COUNT];
} Tally;

void tally_add(Tally *tally, BatchKind kind, const Transcript *transcript);
void tally_free(Tally *tally);

int64_t tally_distinct(const Tally *tally);
/* A seat's score in the finished games; see estimate_score() for `claims`. */
Estimate tally_score(const Tally *tally, int seat, int claims);
Estimate tally_duel_score(const Tally *tally, int claims);
/* The share of all games that `count` of them are. */
Estimate tally_share(const Tally *tally, int64_t count);
/* Over all games, with an unfinished one as long as it was let run. */
Estimate tally_length(const Tally *tally);
/* The mover's score in the opening's finished games, or in a half of them. */
Estimate opening_score(const Opening *opening, Points points);

#endif
