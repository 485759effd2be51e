#include "search/survey.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "search/driver.h"

enum { SURVEY_SEED = 1, LONGEST_GAME = 250, MOST_WORDS = 1 << 19, SCORED_GAMES = 32 };

typedef struct {
  GameObserver observer;
  Survey survey;
  int wanted, steps_left;
} Surveyor;

/* A position is counted only once a move has been played from it. */
static bool copy_position(GameObserver *observer, Driver *driver) {
  Surveyor *surveyor = (Surveyor *)observer;
  Survey *survey = &surveyor->survey;
  if (survey->count == surveyor->wanted || !surveyor->steps_left) return false;
  if (driver->view.step_count == LONGEST_GAME) return false;
  surveyor->steps_left--;
  size_t words = (size_t)survey->game->position_words;
  memcpy(survey->words + (size_t)survey->count * words, engine_position(driver->view.engine).words,
         words * sizeof(uint64_t));
  return true;
}

static void count_position(GameObserver *observer, Driver *driver, GameStep step,
                           const Choice *choice) {
  (void)choice;
  Survey *survey = &((Surveyor *)observer)->survey;
  if (step.is_roll) return;
  survey->pieces_travel |= move_origin(survey->game, step.move) != NO_CELL;
  survey->starts_game[survey->count] = driver->view.plies == 1;
  survey->count++;
}

double survey_game_plies(const Survey *survey) {
  enum { LONGEST_EXPECTED = 120 }; /* where random play drags on, better play seldom does */
  return fmax(fmin((double)survey->count / fmax(survey->games, 1), LONGEST_EXPECTED), 1);
}

bool survey_leads_on(const Survey *survey, int index) {
  return index + 1 < survey->count && !survey->starts_game[index + 1];
}

/* A counter often takes a step of one, always the same way, and otherwise only starts afresh. */
static bool is_counter(const Survey *survey, int word, int64_t step) {
  enum { LEAST_REACH = 10, STEPS_IN_TEN = 3 };
  int64_t first = (int64_t)survey_position(survey, 0).words[word];
  int64_t reach = 0;
  int steps = 0;
  for (int i = 0; i < survey->count; i++) {
    if (!survey_leads_on(survey, i)) continue;
    int64_t before = (int64_t)survey_position(survey, i).words[word];
    int64_t after = (int64_t)survey_position(survey, i + 1).words[word];
    if (after != before && after != before + step && after != first) return false;
    steps += after == before + step;
    if ((after - first) * step > reach) reach = (after - first) * step;
  }
  return reach >= LEAST_REACH && steps * 10 >= survey->count * STEPS_IN_TEN;
}

static uint64_t find_counters(const Survey *survey) {
  const Game *game = survey->game;
  uint64_t counters = 0;
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++) {
    if (field->type != VALUE_NUMBER || field->packed_bits || field->word + field->length > 64)
      continue;
    uint64_t words = 0;
    for (int word = field->word; survey->count && word < field->word + field->length; word++)
      if (is_counter(survey, word, 1) || is_counter(survey, word, -1)) words |= (uint64_t)1 << word;
    if (__builtin_popcountll(words) == field->length) counters |= words;
  }
  return counters;
}

Survey survey_take(const Game *game, int count, Cutoff cutoff) {
  if (count > MOST_WORDS / game->position_words) count = MOST_WORDS / game->position_words;
  Surveyor surveyor = {{copy_position, count_position}, {game, .cutoff = cutoff}, count, 4 * count};
  Survey *survey = &surveyor.survey;
  survey->words = heap_allocate((size_t)count * (size_t)game->position_words, sizeof(uint64_t));
  survey->ends_game = heap_allocate((size_t)count, sizeof(bool));
  survey->starts_game = heap_allocate((size_t)count, sizeof(bool));
  Engine *engine = engine_create(game);
  Driver driver = {.observer = &surveyor.observer,
                   .dice = {SURVEY_SEED},
                   .max_plies = INT_MAX,
                   .cutoff = cutoff};
  while (survey->count < count && surveyor.steps_left && !cutoff_is_reached(cutoff)) {
    engine_reset(engine);
    driver_start(&driver, engine);
    GameEnd end = driver_play(&driver);
    survey->games++;
    if (end == GAME_STOPPED) continue;
    survey->has_stuck_end |= !engine_has_ended(engine);
    if (survey->count) survey->ends_game[survey->count - 1] = true;
    if (end == GAME_FAILED) break;
  }
  driver_free(&driver);
  engine_free(engine);
  survey->counters = find_counters(survey);
  return *survey;
}

void survey_free(Survey *survey) {
  heap_free(survey->words);
  heap_free(survey->starts_game);
  heap_free(survey->ends_game);
}

CaptureStyle survey_captures(const Survey *survey) {
  Engine *engine = engine_create(survey->game);
  MoveList list = {0};
  int with_captures = 0, with_nothing_else = 0;
  double share = 0;
  for (int i = 0; survey_goes_on(survey, i); i++) {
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

Margins survey_margins(const Survey *survey) {
  const Game *game = survey->game;
  Engine *engine = engine_create(game);
  Random random = {SURVEY_SEED};
  double ends = 0, sum = 0, squares = 0;
  for (int i = 0; i < SCORED_GAMES && game->has_scores && !engine_fault(engine); i++) {
    Playout playout = playout_until(engine, &random, 4 * LONGEST_GAME, survey->cutoff);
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
  for (int i = 0; survey_goes_on(survey, i); i++) {
    engine_set_position(engine, survey_position(survey, i));
    double value = engine_evaluate(engine, evaluation, engine_mover(engine));
    if (engine_fault(engine)) break;
    squares += value * value;
  }
  engine_free(engine);
  return squares > survey->count ? sqrt(squares / survey->count) : 1;
}
