/* Probes: strategies so cheap that a good game should not reward them. Each looks one move ahead.
 * It takes a win that is there, shuns a loss, and else follows its one idea, with ties by lot. */
#ifndef BALANCE_PANEL_PROBE_H
#define BALANCE_PANEL_PROBE_H

#include "balance/elements.h"
#include "search/driver.h"
#include "support/collector.h"

/* A roll with more faces is judged by this many, evenly spread. */
enum { PROBED_FACES = 12 };

typedef enum {
  PROBE_MIRROR,
  PROBE_SCORE,    /* greed for the value of the `score` line */
  PROBE_MATERIAL, /* for pieces */
  PROBE_VARIABLE, /* for a number that each player has */
  PROBE_ALWAYS,   /* one piece, rule or pick, wherever it is legal */
  PROBE_STALL,    /* changes as little as it can */
} ProbeKind;

typedef struct {
  ProbeKind kind;
  const char *name;   /* "mirror", "greed", "stall", or an element's */
  const char *method; /* "mirroring each move through the centre" */
  int index;          /* of its variable or its element */
  const Symmetry *turning;
} Probe;

/* In collected memory. */
typedef struct {
  VECTOR(Probe) list;
  const Game *game;
  const Elements *elements;
  const Game *scorer; /* the same rules, with the score as evaluation 1; may be NULL */
} Probes;

Probes probes_of(const Game *game, const Elements *elements, bool skips_optimiser);
void probes_free(Probes *probes);

/* All zeroes is ready for probe_seat_start(). It serves one game's rules, and one thread. */
typedef struct {
  Seat seat;
  const Probes *probes;
  const Probe *probe;
  Random random;
  MoveList list, outcomes;
  ElementReader reader;
  Engine *scorer;
  uint64_t *earlier, *now; /* positions */
} ProbeSeat;

/* Before each game. */
void probe_seat_start(ProbeSeat *seat, const Probes *probes, const Probe *probe, uint64_t seed);
void probe_seat_free(ProbeSeat *seat);

#endif
