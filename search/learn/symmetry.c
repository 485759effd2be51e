#include "search/learn/symmetry.h"

#include <stdlib.h>
#include <string.h>

#include "interp/engine.h"

/* The maps of the plane whose matrices hold only -1, 0 and 1 include all those of a square and of a
 * hexagon. */
enum { MATRICES = 81, IDENTITY_MATRIX = 2 + 3 * 1 + 9 * 1 + 27 * 2 };

/* Where a position has more moves, only about this many are tried. */
enum { MOST_MOVES_TO_TRY = 5000 };

typedef struct {
  const Game *game;
  Cutoff cutoff;
  Engine *engine, *image_engine;
  MoveList list;
  uint64_t *words;
} Trial;

/* False unless the matrix, with a shift, takes the board onto itself. */
static bool map_cells(const Board *board, int matrix, int16_t *images) {
  int xx = matrix % 3 - 1, xy = matrix / 3 % 3 - 1, yx = matrix / 9 % 3 - 1, yy = matrix / 27 - 1;
  if (abs(xx * yy - xy * yx) != 1) return false;
  int shift_x = INT32_MIN, shift_y = INT32_MIN, least_x = INT32_MAX, least_y = INT32_MAX;
  for (const Cell *cell = board->cells; cell < board->cells + board->cell_count; cell++) {
    if (!cell->name) continue;
    int x = xx * cell->x + xy * cell->y, y = yx * cell->x + yy * cell->y;
    if (-x > shift_x) shift_x = -x;
    if (-y > shift_y) shift_y = -y;
    if (cell->x < least_x) least_x = cell->x;
    if (cell->y < least_y) least_y = cell->y;
  }
  for (int index = 0; index < board->cell_count; index++) {
    const Cell *cell = &board->cells[index];
    images[index] = (int16_t)index;
    if (!cell->name || matrix == IDENTITY_MATRIX) continue;
    int x = xx * cell->x + xy * cell->y + shift_x + least_x;
    int y = yx * cell->x + yy * cell->y + shift_y + least_y;
    if (x >= board->width || y >= board->height) return false;
    images[index] = board->cell_at[(cell->z * board->height + y) * board->width + x];
    if (images[index] == NO_CELL) return false;
  }
  return true;
}

/* A hash of the image of the engine's position, or of its result. */
static uint64_t image_hash(Trial *trial, const Symmetry *symmetry, Engine *engine) {
  const Game *game = trial->game;
  uint64_t hash = 0;
  if (engine_is_over(engine)) {
    Result result = engine_result(engine);
    for (int player = 0; player < game->player_count; player++)
      hash += hash_mix(
          hash_mix((uint64_t)symmetry_owner(game, symmetry, player), result.leaders >> player & 1),
          (uint64_t)result.scores[player]);
    return hash;
  }
  /* A move that waits for a roll keeps its picks in the position, where they cannot be mapped. */
  if (engine_is_chance(engine)) return 1;
  position_map(game, engine_position(engine), symmetry, trial->words);
  for (int word = 0; word < game->position_words; word++) hash = hash_mix(hash, trial->words[word]);
  return hash;
}

/* It goes by the images of the move's cells, so that a move and its image are sampled together. */
static bool is_sampled(const Trial *trial, const Symmetry *symmetry, Move move) {
  uint64_t one_in = 1 + (uint64_t)trial->list.count / MOST_MOVES_TO_TRY;
  int origin = move_origin(trial->game, move), target = move_target(trial->game, move);
  if (one_in == 1 || target == NO_CELL) return true;
  uint64_t hash = origin == NO_CELL ? 0 : (uint64_t)symmetry->cells[origin];
  return hash_mix(hash, (uint64_t)symmetry->cells[target]) % one_in == 0;
}

/* A hash of the images of all that the moves lead to, in any order. */
static uint64_t hash_of_moves(Trial *trial, const Symmetry *symmetry, Engine *engine) {
  uint64_t sum = 0;
  engine_generate(engine, &trial->list);
  for (int i = 0; i < trial->list.count && !cutoff_is_reached(trial->cutoff); i++) {
    Move move = trial->list.moves[i];
    if (!is_sampled(trial, symmetry, move) || !engine_play(engine, &trial->list, move)) continue;
    sum += image_hash(trial, symmetry, engine);
    engine_undo(engine);
  }
  return sum;
}

static bool holds_at(Trial *trial, const Symmetry *symmetry, const Symmetry *identity,
                     Position position) {
  engine_set_position(trial->engine, position);
  position_map(trial->game, position, symmetry, trial->words);
  engine_set_position(trial->image_engine, (Position){trial->words});
  return hash_of_moves(trial, symmetry, trial->engine) ==
             hash_of_moves(trial, identity, trial->image_engine) &&
         !engine_fault(trial->image_engine);
}

/* Many rules show a lack of symmetry only in who wins. So the last position of each game is tried
 * first, and then a spread of the others, with fewer moves in all than the survey has positions. */
static bool holds(Trial *trial, const Symmetry *symmetry, const Symmetry *identity,
                  const Survey *survey) {
  enum { SPREAD_STRIDE = 17 };
  for (int pass = 0; pass < 2; pass++) {
    int moves = 0;
    for (int i = 0; survey_goes_on(survey, i) && moves < survey->count / 2;
         i += pass ? SPREAD_STRIDE : 1) {
      if (!pass && !survey->ends_game[i]) continue;
      if (!holds_at(trial, symmetry, identity, survey_position(survey, i))) return false;
      moves += trial->list.count;
    }
  }
  return !cutoff_is_reached(survey->cutoff);
}

static bool is_known(const Symmetries *found, const Symmetry *symmetry) {
  for (int i = 0; i < found->count; i++)
    if (!memcmp(&found->items[i], symmetry, sizeof *symmetry)) return true;
  return false;
}

static void append(Symmetries *found, const Symmetry *symmetry) {
  found->items = heap_resize(found->items, (size_t)found->count + 1, sizeof *symmetry);
  found->items[found->count++] = *symmetry;
}

Symmetries symmetries_find(const Survey *survey) {
  const Game *game = survey->game;
  Trial trial = {game, survey->cutoff, engine_create(game), engine_create(game),
                 .words = heap_allocate((size_t)game->position_words, sizeof(uint64_t))};
  Symmetry identity = {0};
  map_cells(&game->board, IDENTITY_MATRIX, identity.cells);
  Symmetries found = {0};
  append(&found, &identity);
  for (int matrix = 0; matrix < MATRICES; matrix++) {
    Symmetry symmetry = {0};
    if (!map_cells(&game->board, matrix, symmetry.cells)) continue;
    for (; symmetry.seats < game->player_count; symmetry.seats++)
      if (!is_known(&found, &symmetry) && holds(&trial, &symmetry, &identity, survey))
        append(&found, &symmetry);
  }
  move_list_free(&trial.list);
  engine_free(trial.engine);
  engine_free(trial.image_engine);
  heap_free(trial.words);
  return found;
}

void symmetries_free(Symmetries *symmetries) { heap_free(symmetries->items); }
