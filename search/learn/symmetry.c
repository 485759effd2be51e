#include "search/learn/symmetry.h"

#include "interp/engine.h"
#include "interp/geometry/turnings.h"

/* Where a position has more moves, only about this many are tried. */
enum { MOST_MOVES_TO_TRY = 5000 };

typedef struct {
  const Game *game;
  Cutoff cutoff;
  Engine *engine, *image_engine;
  MoveList list;
  uint64_t *words;
  uint64_t counters; /* left out, since only one player may add to a move number */
} Trial;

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
  if (engine_is_chance(engine) || position_is_mid_move(game, engine_position(engine))) return 1;
  position_map(game, engine_position(engine), symmetry, trial->words);
  for (uint64_t rest = trial->counters; rest; rest &= rest - 1)
    trial->words[__builtin_ctzll(rest)] = 0;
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
  if (position_is_mid_move(trial->game, position)) return true;
  engine_set_position(trial->engine, position);
  position_map(trial->game, position, symmetry, trial->words);
  engine_set_position(trial->image_engine, (Position){.words = trial->words});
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

static void append(Symmetries *found, const Symmetry *symmetry) {
  found->items = heap_resize(found->items, (size_t)found->count + 1, sizeof *symmetry);
  found->items[found->count++] = *symmetry;
}

Symmetries symmetries_find(const Survey *survey) {
  const Game *game = survey->game;
  Trial trial = {game,
                 survey->cutoff,
                 engine_create(game),
                 engine_create(game),
                 .words = heap_allocate((size_t)game->position_words, sizeof(uint64_t)),
                 .counters = survey->counters};
  Symmetry *turnings = heap_allocate(MOST_TURNINGS, sizeof *turnings);
  int turning_count = board_turnings(&game->board, turnings);
  Symmetries found = {0};
  append(&found, turnings);
  for (int i = 0; i < turning_count; i++) {
    Symmetry symmetry = turnings[i];
    for (symmetry.seats = i == 0; symmetry.seats < game->player_count; symmetry.seats++)
      if (holds(&trial, &symmetry, turnings, survey)) append(&found, &symmetry);
  }
  heap_free(turnings);
  move_list_free(&trial.list);
  engine_free(trial.engine);
  engine_free(trial.image_engine);
  heap_free(trial.words);
  return found;
}

void symmetries_free(Symmetries *symmetries) { heap_free(symmetries->items); }
