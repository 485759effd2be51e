/* Probes: strategies so cheap that a good game should not reward them. Each looks one move ahead.
 * It takes a win that is there, shuns a loss, and else follows its one idea, with ties by lot. */
#ifndef BALANCE_PANEL_PROBE_H
#define BALANCE_PANEL_PROBE_H

#include <string.h>

#include "balance/elements.h"
#include "search/driver.h"
#include "support/collector.h"

/* A roll with more faces is judged by this many, evenly spread. */
enum { PROBED_FACES = 12 };

/* The name of a declared probe is this, and then that of its strategy. */
static const char DECLARED_PREFIX[] = "strategy:";

/* That of the strategy, or NULL if the probe is no declared one. */
static inline const char *declared_name(const char *probe) {
  size_t length = strlen(DECLARED_PREFIX);
  return strncmp(probe, DECLARED_PREFIX, length) ? NULL : probe + length;
}

typedef enum {
  PROBE_MIRROR,
  PROBE_SCORE,    /* greed for the value of the `score` line */
  PROBE_MATERIAL, /* for pieces */
  PROBE_VARIABLE, /* for a number that each player has */
  PROBE_ALWAYS,   /* one piece, rule or pick, wherever it is legal */
  PROBE_STALL,    /* changes as little as it can */
  PROBE_DECLARED, /* a `strategy` of the rule file, which an agent plays */
} ProbeKind;

typedef struct {
  ProbeKind kind;
  const char *name;   /* "mirror", "greed", "stall", or an element's */
  const char *method; /* "mirroring each move through the centre" */
  int index;          /* of its variable or its element */
  const Symmetry *turning;
  AgentSpec spec; /* of a declared one */
  const Evaluation *evaluation;
} Probe;

/* In collected memory. */
typedef struct {
  VECTOR(Probe) list;
  VECTOR(Probe) declared; /* they still need their evaluations */
  const Game *game;
  const Elements *elements;
  const Game *scorer; /* the same rules, with the score as evaluation 1; may be NULL */
} Probes;

/* Where there are secrets, a look ahead would see them. */
static inline bool has_cheap_probes(const Game *game) {
  return game_suits_minimax(game) && game->player_count > 1;
}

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
