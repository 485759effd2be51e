/* The sum of a batch's games. All of it is whole numbers, sets and least indices, so it is the same
 * in whatever order the games arrive, and it does not grow with their number. */
#ifndef BALANCE_TALLY_H
#define BALANCE_TALLY_H

#include "balance/deals/luck.h"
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

/* One panelist's part of the games. */
typedef struct {
  int64_t games, draws, unfinished, plies;
  Points seats[MAX_PLAYERS];
  Points odd_seat;
  int64_t odd_margins;
} PanelistTally;

/* The same, of the material. `results` holds the sums of each sample times the first seat's parts.
 */
typedef struct {
  MaterialSums samples;
  int64_t results[MOST_WEIGHED_KINDS + 1];
} MaterialTally;

void material_tally_add(MaterialTally *sum, const MaterialTally *part);

typedef struct {
  ElementUse open[MAX_ELEMENTS], settled[MAX_ELEMENTS];
  MaterialTally materials[MAX_PANEL];
} UsageTally;

/* The games that probes of one name played. */
typedef struct {
  char *name;
  char *method; /* in the earliest of them */
  int64_t earliest, games;
  Points points;
} ProbeTally;

/* A margin is in units of 1 / score_scale. In a game with no score it is the pace: this much over
 * the plies for a winner, and as much less than nothing for a loser. */
enum { PACE_SCALE = 10000 };

/* All zeroes is an empty tally. Its arrays are NULL until it has a game. */
typedef struct {
  int64_t games, unfinished, wins[MAX_PLAYERS];
  int64_t draws;       /* finished without a lone winner */
  int64_t shared_wins; /* those draws in which some player lost */
  Points seats[MAX_PLAYERS];
  PayoffSums payoffs[MAX_PLAYERS];
  DealTally deals;
  FaceTally *faces;                /* NULL if no game had its draws counted */
  Points odd_seat;                 /* see batch_odd_seat() */
  Points odd_margins[MAX_PLAYERS]; /* by the seat that it was */
  int64_t odd_parts[MAX_PLAYERS];  /* the sum of its points, likewise */
  PanelistTally *panelists;        /* NULL without a panel */
  UsageTally *usage;               /* NULL if no game had any */
  ProbeTally *probes;              /* in the order of strcmp() */
  Distinct distinct_finished, distinct_unfinished;
  int64_t scored_games, margins; /* games that a `score` line ended, and seat 0's margins */
  int64_t unfinished_plies;
  int64_t *lengths; /* the finished games, by plies */
  int64_t *endings, *rule_uses;
  uint64_t *rule_cells;
  Opening *openings; /* in the order of strcmp() */
  int panel_size, probe_count, length_count, opening_count;
  int odd_seats;      /* how many seats `odd_seat` takes in turn */
  bool has_payoffs;   /* so its scores are open: see balance/scoring.h */
  bool repeats_count; /* its agents mix their moves, so a game that repeats another is news too */
  Courses courses;
  ExampleGame examples[EXAMPLE_COUNT];
} Tally;

void tally_add(Tally *tally, const Batch *batch, const Transcript *transcript);
void tally_free(Tally *tally);

#endif
