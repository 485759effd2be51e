/* One game, and what is measured in it. A game that is played and one that is read back from a log
 * both go through these calls, so they count alike. */
#ifndef BALANCE_TRANSCRIPT_H
#define BALANCE_TRANSCRIPT_H

#include "balance/deals/cards.h"
#include "balance/plan.h"

enum {
  NO_EXPECTATION = -1,
  /* What takes a second pass over a game is measured only in a batch's first games. */
  STUDIED_GAMES = 2000,
  MOST_WEIGHED_KINDS = 15,
};

/* A move, or an outcome of a roll. */
typedef struct {
  Move move;
  int expectation; /* the share of the point that the mover expected, per mille */
} Step;

/* For fitting the result to the material, by least squares. A sample is a position: first 1, and
 * then for each kind how many more the first player has. These are sums over the samples. */
typedef struct {
  int64_t products[MOST_WEIGHED_KINDS + 1][MOST_WEIGHED_KINDS + 1];
} MaterialSums;

/* What the second pass finds of a game's elements. */
typedef struct {
  ElementUse open[MAX_ELEMENTS];    /* while the mover took the result to be open */
  ElementUse settled[MAX_ELEMENTS]; /* the rest */
  MaterialSums material;
} Usage;

/* What the second pass finds. */
typedef struct {
  int64_t choices; /* legal moves, summed over the plies */
  int most_choices;
  bool has_leads; /* every player judged its chances */
  int lead_changes;
  int decided_ply;                  /* from this ply on, the winner stayed clearly ahead */
  uint64_t occupied[MAX_SET_WORDS]; /* the cells that held something at the start or the end */
} Course;

/* All zeroes is ready for transcript_start(). Its buffers are reused from game to game. */
typedef struct {
  const Variant *variant;
  int64_t index;
  Step *steps;
  int step_count, step_capacity, plies;
  int choice_count;     /* the plies, and the further moves of their rounds */
  uint64_t identity;    /* a hash of the steps */
  int64_t *rule_uses;   /* by rule */
  uint64_t *rule_cells; /* for each rule, the set of cells that its moves picked */
  /* From transcript_finish(). */
  bool is_finished;
  Result result;
  Text opening; /* the first ply; empty if there was none */
  int opener;
  Course course;    /* only if transcript_is_studied() */
  Usage *usage;     /* only if it has that too, and `has_usage` */
  FaceDraws *draws; /* by face; the same, with `has_draws` */
  bool has_usage, has_draws;
  ElementReader reader;
  Text probe_name, probe_method; /* if a probe played */
} Transcript;

/* A game that is not a batch's, and is not to be measured, has this index. */
#define UNCOUNTED_GAME INT64_MAX
void transcript_start(Transcript *transcript, const Variant *variant, int64_t index);
/* After that: asks for the usage and the draws, if the batch's report has any use for them. */
void transcript_suit(Transcript *transcript, const Plan *plan, const Batch *batch);
void transcript_name_probe(Transcript *transcript, const char *name, const char *method);
/* `list` is the one that the step's move came from. */
void transcript_step(Transcript *transcript, const MoveList *list, Step step, bool is_ply);
/* The engine stands after the last step. It is left somewhere in the game. */
void transcript_finish(Transcript *transcript, Engine *engine, MoveList *list);
void transcript_free(Transcript *transcript);

static inline bool game_has_material(const Game *game) {
  return game_suits_minimax(game) && game->player_count == 2 && game->kind_count > 1 &&
         game->kind_count <= MOST_WEIGHED_KINDS;
}

static inline bool transcript_is_studied(const Transcript *transcript) {
  return transcript->index < STUDIED_GAMES;
}

#endif
