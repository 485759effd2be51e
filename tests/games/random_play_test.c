/* Uniformly random games, against the averages of other programs. They test the rules that end a
 * game, which perft hardly reaches. RBG is Regular Boardgames. */
#include <math.h>

#include "tests/games/effort.h"
#include "tests/support/support.h"

enum { QUICK_GAMES = 20000, THOROUGH_GAMES = 200000, STANDARD_ERRORS = 4 };
static const double LENGTH_TOLERANCE = 0.005, SCORE_TOLERANCE = 0.015;

typedef struct {
  const char *game, *settings;
  double plies, first_players_score;
  const char *source;
} Averages;

static const Averages known[] = {
    {"tic-tac-toe", NULL, 7.626, 0.648, "exact arithmetic"},
    {"connect-four", NULL, 21.31, 0.557, "RBG, OpenSpiel"},
    {"breakthrough", NULL, 64.08, 0.51, "RBG, OpenSpiel"},
    {"reversi", NULL, 60.41, 0.48, "RBG, OpenSpiel"},
    {"hex", NULL, 107.5, 0.52, "RBG, OpenSpiel"},
    {"gomoku", NULL, 112.7, 0.52, "RBG"},
    {"english-draughts", "quiet_limit=20", 66.75, 0.49, "RBG"},
    {"amazons", NULL, 71.45, 0.50, "RBG"},
    {"yavalath", NULL, 19.63, 0.47, "RBG"},
    {"havannah", "size=4", 27.95, 0.553, "OpenSpiel"},
    {"y", "size=9", 39.71, 0.555, "OpenSpiel"},
    {"clobber", NULL, 18.95, 0.504, "OpenSpiel"},
    {"kalah", NULL, 43.97, 0.516, "OpenSpiel"},
};

typedef struct {
  double games, plies, squared_plies, score; /* totals */
} Moments;

/* Lengths that vary widely need more games before chance alone cannot fail the test. */
static bool is_large_enough(Moments sample) {
  if (sample.games < (is_thorough() ? THOROUGH_GAMES : QUICK_GAMES)) return false;
  double mean = sample.plies / sample.games;
  double variance = sample.squared_plies / sample.games - mean * mean;
  return STANDARD_ERRORS * sqrt(variance / sample.games) <= LENGTH_TOLERANCE * mean;
}

static Moments take_sample(const Game *game) {
  Engine *engine = test_engine(game, NULL, NULL);
  Random random = {1};
  Moments sample = {0};
  for (; !is_large_enough(sample); sample.games++) {
    Playout playout = engine_playout(engine, &random, DEFAULT_MAX_PLIES);
    assert_true(playout.is_finished);
    sample.plies += playout.plies;
    sample.squared_plies += playout.plies * playout.plies;
    sample.score += result_share(game, &playout.result, 0);
  }
  engine_free(engine);
  return sample;
}

static void assert_averages(const Averages *expected) {
  const Game *game = test_game(expected->game, expected->settings);
  Moments sample = take_sample(game);
  double plies = sample.plies / sample.games, score = sample.score / sample.games;
  const char *found = collected_format(
      "%s: %.2f plies and a score of %.3f, against %.2f and %.3f by %s", expected->game, plies,
      score, expected->plies, expected->first_players_score, expected->source);
  if (fabs(plies / expected->plies - 1) > LENGTH_TOLERANCE ||
      fabs(score - expected->first_players_score) > SCORE_TOLERANCE)
    fail_msg("%s", found);
  print_message("%s\n", found);
  game_free(game);
}

TEST(random_games_have_the_averages_of_other_programs) {
  for (size_t i = 0; i < COUNT_OF(known); i++) assert_averages(&known[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_games_have_the_averages_of_other_programs),
  };
  return RUN_TESTS(tests);
}
