#include "balance/stealing.h"

#include "search/learn/learn.h"
#include "search/learn/symmetry.h"

enum { TRIAL_SEED = 1, TRIAL_GAMES = 200, CHANGES_PER_WIN = 10 };

typedef struct {
  const Game *game;
  Engine *engine;
  MoveList list;
  Random random;
  uint64_t *words, *winning; /* positions */
  int wins;
} Trial;

static bool has_only_one_kind_of_piece(const Game *game) {
  return game->player_count == 2 && game->kind_count == 1 && game->owner_count == 2 &&
         !game->variable_count && !game->has_chance && !game->has_scores && !game->uses_history;
}

static int pieces_of(const Game *game, Position position, int player) {
  return set_size(&game->board, position_plane(game, position, player));
}

static int empty_cells(const Game *game, Position position) {
  return count_cells(&game->board) - pieces_of(game, position, 0) - pieces_of(game, position, 1);
}

static void copy_position(const Game *game, Position position, uint64_t *words) {
  for (int word = 0; word < game->position_words; word++) words[word] = position.words[word];
}

static uint64_t *plane_in(const Game *game, uint64_t *words, int player) {
  return words + player * game->board.set_words;
}

/* As many moves as there are empty cells, of which a random one just fills one, and ends the turn.
 */
static bool places_freely(Trial *trial, int *cell) {
  const Game *game = trial->game;
  Engine *engine = trial->engine;
  int mover = engine_mover(engine);
  engine_legal_moves(engine, &trial->list);
  if (!trial->list.count || trial->list.count != empty_cells(game, engine_position(engine)))
    return false;
  Move move = trial->list.moves[random_below(&trial->random, (uint32_t)trial->list.count)];
  *cell = move_target(game, move);
  copy_position(game, engine_position(engine), trial->winning);
  if (*cell == NO_CELL || !engine_play(engine, &trial->list, move)) return false;
  copy_position(game, (Position){.words = trial->winning}, trial->words);
  set_include(plane_in(game, trial->words, mover), *cell);
  for (int word = 0; word < 2 * game->board.set_words; word++)
    if (trial->words[word] != engine_position(engine).words[word]) return false;
  return engine_has_ended(engine) || engine_mover(engine) != mover;
}

/* Deals out every cell but the winner's afresh, and plays the winning move again. */
static bool still_wins(Trial *trial, int winner, int last_cell) {
  const Game *game = trial->game;
  copy_position(game, (Position){.words = trial->winning}, trial->words);
  uint64_t *own = plane_in(game, trial->words, winner);
  uint64_t *other = plane_in(game, trial->words, !winner);
  for (int word = 0; word < game->board.set_words; word++) other[word] = 0;
  for (int cell = 0; cell < game->board.cell_count; cell++) {
    uint32_t lot = random_below(&trial->random, 3);
    if (lot && game->board.cells[cell].name && cell != last_cell && !set_holds(own, cell))
      set_include(lot == 1 ? own : other, cell);
  }
  engine_set_position(trial->engine, (Position){.words = trial->words});
  engine_legal_moves(trial->engine, &trial->list);
  for (int i = 0; i < trial->list.count; i++)
    if (move_target(game, trial->list.moves[i]) == last_cell)
      return engine_play(trial->engine, &trial->list, trial->list.moves[i]) &&
             engine_is_over(trial->engine) && engine_result(trial->engine).winner == winner;
  return false;
}

static bool game_bears_out(Trial *trial, const Engine *start) {
  Engine *engine = trial->engine;
  engine_copy(engine, start);
  int last_mover = NO_PLAYER;
  int last_cell = NO_CELL;
  while (!engine_is_over(engine)) {
    last_mover = engine_mover(engine);
    if (!places_freely(trial, &last_cell)) return false;
  }
  if (engine_fault(engine)) return false;
  int winner = engine_result(engine).winner;
  if (winner == NO_PLAYER) return !empty_cells(trial->game, engine_position(engine));
  if (winner != last_mover) return false;
  trial->wins++;
  for (int i = 0; i < CHANGES_PER_WIN; i++)
    if (!still_wins(trial, winner, last_cell)) return false;
  return true;
}

static bool seats_are_alike(const Game *game, Cutoff cutoff) {
  Survey survey = survey_take(game, LEARNING_SURVEY, cutoff);
  Symmetries symmetries = symmetries_find(&survey);
  bool are_alike = false;
  for (int i = 0; i < symmetries.count; i++) are_alike |= symmetries.items[i].seats != 0;
  symmetries_free(&symmetries);
  survey_free(&survey);
  return are_alike;
}

bool opener_can_steal(const Engine *start, Cutoff cutoff) {
  const Game *game = engine_game(start);
  Position first = engine_position(start);
  if (!has_only_one_kind_of_piece(game) || pieces_of(game, first, 0) || pieces_of(game, first, 1))
    return false;
  size_t words = (size_t)game->position_words;
  Trial trial = {game, engine_create(game), .random = {TRIAL_SEED},
                 .words = heap_allocate(words, sizeof(uint64_t)),
                 .winning = heap_allocate(words, sizeof(uint64_t))};
  bool holds = true;
  for (int i = 0; holds && i < TRIAL_GAMES; i++)
    holds = !cutoff_is_reached(cutoff) && game_bears_out(&trial, start);
  heap_free(trial.words);
  heap_free(trial.winning);
  move_list_free(&trial.list);
  engine_free(trial.engine);
  return holds && trial.wins >= TRIAL_GAMES / 2 && seats_are_alike(game, cutoff);
}
