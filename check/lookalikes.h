/* Finds legal moves that give away a secret, as `pick c in empty` does on a board that is hidden.
 *
 * Two random games seldom look alike for long. So a game is played again with one secret step
 * changed, and the rest kept as far as the rules allow. A player who has seen the same in both must
 * have the same moves in both. */
#ifndef CHECK_LOOKALIKES_H
#define CHECK_LOOKALIKES_H

#include "check/witness.h"

typedef struct Lookalikes Lookalikes;

/* In collected memory. NULL for a game with no secrets, which the other calls accept. */
Lookalikes *lookalikes_create(const Game *game, uint64_t seed);
/* After each step of a game. `list` holds its move. */
void lookalikes_note(Lookalikes *lookalikes, const View *view, const MoveList *list);
/* After the game, which began at the usual start. */
void lookalikes_try(Lookalikes *lookalikes, const View *view);
void lookalikes_report(const Lookalikes *lookalikes, Checker *checker);
void lookalikes_free(Lookalikes *lookalikes);

#endif
