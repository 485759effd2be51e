/* Lets the searcher play tic-tac-toe against itself, and draws the board from its scene.
 *
 *   cc selfplay.c $(pkg-config --cflags --libs gameplay) */
#include <stdio.h>

#include <gameplay.h>

static gp_status draw(const gp_game *game, gp_state *state) {
  const gp_game_info *info = gp_game_describe(game);
  const gp_scene *scene = NULL;
  gp_status status = gp_state_scene(state, &scene);
  for (int y = info->height - 1; y >= 0 && status == GP_OK; y--) {
    for (int index = 0; index < info->cell_count; index++) {
      const gp_cell *cell = gp_game_cell(game, index);
      if (cell && cell->y == y) printf(" %s", scene->symbols[index] ? scene->symbols[index] : ".");
    }
    putchar('\n');
  }
  return status;
}

/* Returning false would end the search with the best move so far. */
static bool count_reports(void *count, const gp_report *so_far) {
  if (so_far->has_value) ++*(int *)count;
  return true;
}

static gp_status play_best_move(gp_searcher *searcher, gp_state *state) {
  int reports = 0;
  gp_searcher_set_progress(searcher, count_reports, &reports);
  const gp_report *report = NULL;
  gp_status status = gp_search(searcher, state, 9, 0, 0, &report);
  if (status != GP_OK) return status;
  printf("%s (%s, after %d reports)\n", report->move, report->value, reports);
  return gp_state_play_text(state, report->move);
}

static gp_status play_game(const gp_game *game, gp_searcher *searcher, gp_state *state) {
  const gp_turn *turn = NULL;
  gp_status status = gp_state_turn(state, &turn);
  while (status == GP_OK && !turn->is_over) {
    status = play_best_move(searcher, state);
    if (status == GP_OK) status = gp_state_turn(state, &turn);
  }
  if (status != GP_OK) return status;
  if (turn->is_draw)
    puts("a draw");
  else
    printf("%s wins\n", gp_game_describe(game)->players[turn->winner]);
  return draw(game, state);
}

int main(void) {
  gp_game *game = NULL;
  gp_state *state = NULL;
  gp_searcher *searcher = NULL;
  gp_status status = gp_load("tic-tac-toe", NULL, 0, &game, NULL);
  if (status == GP_OK) status = gp_state_create(game, &state);
  if (status == GP_OK) status = gp_searcher_create(game, &searcher);
  if (status == GP_OK) status = play_game(game, searcher, state);
  gp_searcher_free(searcher);
  gp_state_free(state);
  gp_game_free(game);
  return status != GP_OK;
}
