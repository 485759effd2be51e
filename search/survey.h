/* Positions from seeded random games, and what they show about a game. */
#ifndef SEARCH_SURVEY_H
#define SEARCH_SURVEY_H

#include "interp/position.h"
#include "support/cutoff.h"

/* In each a player is to move. There may be none, if the game ends at once or its rules fail. */
typedef struct {
  const Game *game;
  int count;
  uint64_t *words;
  bool *starts_game;
  bool *ends_game;    /* the move that was played from there ended the game */
  bool has_stuck_end; /* a game ended because the mover had no move */
  bool pieces_travel; /* a move has an origin */
  int games;
  uint64_t counters; /* a bit for each word of a position that does little but count moves */
  /* All work on the survey gives up here, and makes do with what it has seen. */
  Cutoff cutoff;
} Survey;

/* At most `count` positions, in the order played. */
Survey survey_take(const Game *game, int count, Cutoff cutoff);
void survey_free(Survey *survey);

static inline bool survey_counts_moves(const Survey *survey, int word) {
  return word < 64 && survey->counters >> word & 1;
}

/* How long a game between searchers may be expected to last: at least 1. */
double survey_game_plies(const Survey *survey);
/* Whether the next position is the one that this led to. */
bool survey_leads_on(const Survey *survey, int index);

/* For a loop that runs the rules on each position. */
static inline bool survey_goes_on(const Survey *survey, int index) {
  return index < survey->count && !cutoff_is_reached(survey->cutoff);
}

static inline Position survey_position(const Survey *survey, int index) {
  return (Position){.words = survey->words + (size_t)index * (size_t)survey->game->position_words};
}

/* Whether it matters to see at once that a player is stuck. Random games seldom reach the ends that
 * a late `require` makes, so those are taken on trust. */
static inline bool survey_fears_stuck(const Survey *survey) {
  return survey->has_stuck_end || survey->game->has_late_requires;
}

typedef enum {
  CAPTURES_IGNORED,    /* there are none, or so many that no position is quiet */
  CAPTURES_OPTIONAL,   /* the mover may decline them */
  CAPTURES_COMPULSORY, /* where there is one, every move is one */
} CaptureStyle;

CaptureStyle survey_captures(const Survey *survey);
/* The first player's margin at the end of random games, in units of 1 / score_scale. */
typedef struct {
  int64_t usual;
  double spread; /* about `usual`; at least 1 */
} Margins;

/* Among several players the usual margin is taken to be 0. */
Margins survey_margins(const Survey *survey);
/* How far an expression for engine_evaluate() strays from zero. At least 1. */
double survey_spread(const Survey *survey, int evaluation);

#endif
