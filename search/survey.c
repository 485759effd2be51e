#include "search/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "interp/engine.h"

enum { SURVEY_SEED = 1, LONGEST_GAME = 250, MOST_WORDS = 1 << 19, SCORED_GAMES = 32 };

Survey survey_take(const Game *game, int count) {
  size_t words = (size_t)game->position_words;
  if (count > MOST_WORDS / game->position_words) count = MOST_WORDS / game->position_words;
  Survey survey = {game, 0, heap_allocate((size_t)count * words, sizeof(uint64_t)),
                   heap_allocate((size_t)count, sizeof(bool)), false};
  Engine *engine = engine_create(game);
  MoveList list = {0};
  Random random = {SURVEY_SEED};
  for (int step = 0; step < 4 * count && survey.count < count && !engine_fault(engine); step++) {
    bool is_chance = engine_is_chance(engine);
    uint64_t *kept = survey.words + (size_t)survey.count * words;
    memcpy(kept, engine_position(engine).words, words * sizeof(uint64_t));
    bool has_moved = engine_play_random(engine, &list, &random) != NO_MOVE;
    survey.count += has_moved && !is_chance;
    survey.has_stuck_end |= !has_moved && !engine_has_ended(engine);
    if (!has_moved && survey.count) survey.ends_game[survey.count - 1] = true;
    if ((!has_moved || engine_height(engine) >= LONGEST_GAME) && !engine_fault(engine))
      engine_reset(engine);
  }
  move_list_free(&list);
  engine_free(engine);
  return survey;
}

void survey_free(Survey *survey) {
  heap_free(survey->words);
  heap_free(survey->ends_game);
}

CaptureStyle survey_captures(const Survey *survey) {
  Engine *engine = engine_create(survey->game);
  MoveList list = {0};
  int with_captures = 0, with_nothing_else = 0;
  double share = 0;
  for (int i = 0; i < survey->count; i++) {
    engine_set_position(engine, survey_position(survey, i));
    engine_generate_captures(engine, &list);
    int captures = list.count;
    if (!captures) continue;
    engine_generate(engine, &list);
    with_captures++;
    with_nothing_else += captures >= list.count;
    share += list.count ? (double)captures / list.count : 1;
  }
  move_list_free(&list);
  engine_free(engine);
  if (!with_captures || share > 0.6 * survey->count) return CAPTURES_IGNORED;
  return with_nothing_else == with_captures ? CAPTURES_COMPULSORY : CAPTURES_OPTIONAL;
}

Margins survey_margins(const Game *game) {
  Engine *engine = engine_create(game);
  Random random = {SURVEY_SEED};
  double ends = 0, sum = 0, squares = 0;
  for (int i = 0; i < SCORED_GAMES && game->has_scores && !engine_fault(engine); i++) {
    Playout playout = engine_playout(engine, &random, 4 * LONGEST_GAME);
    if (!playout.is_finished) continue;
    double margin = (double)result_margin(game, &playout.result, 0);
    ends++;
    sum += margin;
    squares += margin * margin;
  }
  engine_free(engine);
  if (ends == 0) return (Margins){0, 1};
  double mean = game->player_count == 1 ? sum / ends : 0;
  return (Margins){(int64_t)mean, sqrt(fmax(squares / ends - mean * mean, 1))};
}

double survey_spread(const Survey *survey, int evaluation) {
  Engine *engine = engine_create(survey->game);
  double squares = 0;
  for (int i = 0; i < survey->count; i++) {
    engine_set_position(engine, survey_position(survey, i));
    double value = engine_evaluate(engine, evaluation, engine_mover(engine));
    if (engine_fault(engine)) break;
    squares += value * value;
  }
  engine_free(engine);
  return squares > survey->count ? sqrt(squares / survey->count) : 1;
}
