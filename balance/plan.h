/* Every game that a study may play. The plan is fixed before the first game, and no clock has a
 * part in it, so any process can play any share of it. It lives in collected memory: keep it on
 * the stack of a thread that the collector knows. Other threads only read it. */
#ifndef BALANCE_PLAN_H
#define BALANCE_PLAN_H

#include "grammar/compile.h"
#include "interp/text/notation.h"
#include "search/agent.h"
#include "support/collector.h"

enum { MAX_RUNGS = 16, MAX_VARIANTS = 500, MAX_SHARDS = 10000 };
#define MAX_GAMES INT64_C(1000000000000)

typedef VECTOR(const char *) Words;

/* What perfect play gives. */
typedef struct {
  bool is_known;
  int winner; /* NO_PLAYER for a draw */
  int plies;  /* to the win, or 0 if that is not known */
  bool has_margin;
  int64_t margin; /* the winner's, in units of 1 / score_scale */
} Exact;

/* One set of rules, with one value for each parameter. */
typedef struct {
  const Game *game;
  Engine *start;
  /* The legal moves at the start; none if the game begins with a roll. */
  MoveList first_moves;
  MoveTexts first_texts;
  Exact exact;
  Evaluations *evaluations; /* NULL if no game is to be played */
  const Evaluation *evaluation_of[MAX_RUNGS];
  uint64_t default_network; /* its checksum, if a rung plays with it; else 0 */
} Variant;

/* One step of the ladder of strengths. */
typedef struct {
  const char *agent;
  AgentSpec spec; /* has no kind if no game is to be played */
  bool is_weak;   /* too weak to show that a game is fair */
  int64_t games, followup_games;
} Rung;

typedef enum { PLAN_SINGLE, PLAN_SWEEP, PLAN_COMPARISON } PlanKind;

typedef enum {
  BATCH_LEVEL, /* one agent in every seat */
  BATCH_DUEL,  /* one agent, in each seat in turn, against a lower rung in the others */
  /* The follow-ups. Which of them a report needs depends on the batches above. */
  BATCH_SURVEY,       /* a level whose first move is dictated: each legal one in turn */
  BATCH_CONFIRMATION, /* a level of a sweep again, on fresh seeds */
  BATCH_KIND_COUNT
} BatchKind;

/* Games that differ only in their seeds. */
typedef struct {
  BatchKind kind;
  int variant, rung;
  int rival; /* the other rung of a duel; else the same as `rung` */
  int64_t games;
  uint64_t seed;
} Batch;

/* The Kth of N shares: the games of each batch whose index leaves K - 1 when divided by N. */
typedef struct {
  int number, count;
} Shard;

typedef struct {
  PlanKind kind;
  VECTOR(Variant) variants;
  Words swept;                  /* the names of a sweep's parameters */
  const char *position, *moves; /* where games start; each may be NULL */
  int64_t asked_games;          /* 0 if the number was left to us */
  bool has_default_ladder, skips_optimiser;
  uint64_t seed;
  double tolerance;
  int opening_plies, memory_mb;
  int asked_max_plies, max_plies; /* the default ladder may lower the usual limit */
  int rung_count;
  Rung rungs[MAX_RUNGS];
  VECTOR(Batch) batches; /* from plan_lay_out() */
} Plan;

/* The plan takes over the engine, which stands where the games start, and its game. */
void plan_add_variant(Plan *plan, Engine *start);
/* On a bad or repeated agent, or one too many: false, and the cause in `error`. */
bool plan_add_rung(Plan *plan, const char *agent, Text *error);
/* Numbers the rungs' `evaluate` expressions, and gives the options that compile them. */
CompileOptions plan_number_evaluations(Plan *plan);
/* Lists the batches, once the variants and the rungs are all there. */
void plan_lay_out(Plan *plan);
void plan_free(Plan *plan);

/* Indices into `batches`. In a duel, `rival` is below `rung`. */
int plan_level(const Plan *plan, int variant, int rung);
int plan_duel(const Plan *plan, int rung, int rival);
int plan_followup(const Plan *plan, int variant, int rung);
/* The variant on which the rungs duel: the middle of a sweep, or the newer of two. */
static inline int plan_duel_variant(const Plan *plan) { return plan->variants.count / 2; }

static inline bool batch_is_followup(const Batch *batch) { return batch->kind >= BATCH_SURVEY; }
/* How many of the batch's games fall to the shard. */
int64_t batch_share(const Batch *batch, Shard shard);
/* The seat that the batch's own rung takes in this game of a duel. */
static inline int duel_seat(const Game *game, int64_t index) {
  return (int)(index % game->player_count);
}

#endif
