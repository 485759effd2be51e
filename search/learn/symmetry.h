/* The symmetries of a game: ways to turn or flip the board, and to pass the seats round, that the
 * rules cannot tell from the original. They are found by trial on the survey's positions. One that
 * holds only nearly costs a little strength, and nothing else. */
#ifndef SEARCH_LEARN_SYMMETRY_H
#define SEARCH_LEARN_SYMMETRY_H

#include "search/survey.h"

typedef struct {
  int seats; /* player p becomes player p + seats, in a circle */
  int16_t cells[MAX_CELLS];
} Symmetry;

/* The first leaves everything in place. */
typedef struct {
  int count;
  Symmetry *items;
} Symmetries;

Symmetries symmetries_find(const Survey *survey);
void symmetries_free(Symmetries *symmetries);

/* The neutral owner stays itself. */
static inline int symmetry_owner(const Game *game, const Symmetry *symmetry, int owner) {
  bool is_player = owner >= 0 && owner < game->player_count;
  return is_player ? (owner + symmetry->seats) % game->player_count : owner;
}

/* Where an element of a variable goes. */
int symmetry_element(const Game *game, const Symmetry *symmetry, const Variable *variable,
                     int element);

#endif
