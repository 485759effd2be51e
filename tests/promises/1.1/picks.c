/* Makes a move one choice at a time, as a player who clicks would: here always the last on offer.
 * In the Amazons a move has three picks, and there are 2,176 to begin with.
 *
 *   cc picks.c $(pkg-config --cflags --libs gameplay) */
#include <stdio.h>

#include <gameplay.h>

/* Returns whether there was a choice left to make. */
static bool choose_last(gp_state *state) {
  const int64_t *numbers = NULL;
  int count = 0, moves = 0;
  if (gp_state_choices(state, &numbers, &count) != GP_OK || !count) return false;
  int64_t number = numbers[count - 1];
  if (gp_state_choose(state, number) != GP_OK) return false;
  if (gp_state_count_moves(state, &moves) != GP_OK) return false;
  const gp_choice *choice = NULL;
  if (gp_state_describe_choice(state, number, &choice) != GP_OK) return false;
  printf("%s: %s of %d, which is choice %lld and leaves %d\n", choice->name ? choice->name : "rule",
         choice->text, count, (long long)number, moves);
  return true;
}

int main(void) {
  gp_game *game = NULL;
  gp_state *state = NULL;
  gp_status status = gp_load("amazons", NULL, 0, &game, NULL);
  if (status == GP_OK) status = gp_state_create(game, &state);
  while (status == GP_OK && choose_last(state)) continue;
  const gp_move *move = NULL;
  if (status == GP_OK) status = gp_state_move(state, 0, &move);
  if (status == GP_OK) printf("the move is %s\n", move->text);
  gp_state_free(state);
  gp_game_free(game);
  return status != GP_OK;
}
