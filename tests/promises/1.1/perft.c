/* Counts the ways in which a game of chess can begin, by playing and undoing moves.
 *
 *   cc perft.c $(pkg-config --cflags --libs gameplay) */
#include <stdio.h>

#include <gameplay.h>

static gp_status count_lines(gp_state *state, int depth, long *lines) {
  int moves = 0;
  gp_status status = gp_state_count_moves(state, &moves);
  if (depth == 1) {
    *lines += moves;
    return status;
  }
  for (int move = 0; move < moves && status == GP_OK; move++) {
    status = gp_state_play(state, move);
    if (status == GP_OK) status = count_lines(state, depth - 1, lines);
    if (status == GP_OK) status = gp_state_undo(state);
  }
  return status;
}

int main(void) {
  gp_game *game = NULL;
  gp_state *state = NULL;
  gp_status status = gp_load("chess", NULL, 0, &game, NULL);
  if (status == GP_OK) status = gp_state_create(game, &state);
  for (int depth = 1; depth <= 4 && status == GP_OK; depth++) {
    long lines = 0;
    status = count_lines(state, depth, &lines);
    printf("depth %d: %ld\n", depth, lines);
  }
  gp_state_free(state);
  gp_game_free(game);
  return status != GP_OK;
}
