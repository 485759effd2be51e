#include "tests/balance/common.h"

#include "balance/run.h"
#include "balance/selection.h"

/* Uniformly random tic-tac-toe, from summing over its game tree. */
static const double FIRST_WINS = 737.0 / 1260, SECOND_WINS = 121.0 / 420, DRAWS = 8.0 / 63;
static const double MEAN_PLIES = 3203.0 / 420;

static bool holds(Estimate estimate, double truth) {
  return !interval_excludes(estimate.interval, truth);
}

TEST(random_tic_tac_toe_gives_the_exact_shares) {
  const json_t *level =
      json_at(report_of("balance tic-tac-toe --agent random --games 50000"), "levels.0");
  const double truths[] = {FIRST_WINS, SECOND_WINS, DRAWS};
  const char *const keys[] = {"scores.0.win_interval", "scores.1.win_interval", "draw_interval"};
  for (size_t i = 0; i < COUNT_OF(truths); i++) {
    const json_t *interval = json_at(level, keys[i]);
    assert_true(real_at(interval, "0") < truths[i] && truths[i] < real_at(interval, "1"));
    assert_true(real_at(interval, "1") - real_at(interval, "0") < 0.011);
  }
  assert_near(real_at(level, "first_score"), FIRST_WINS + DRAWS / 2, 0.006);
  assert_near(real_at(level, "mean_length"), MEAN_PLIES, 0.02);
  assert_true(real_at(level, "wins.0") + real_at(level, "wins.1") + real_at(level, "draws") ==
              50000);
}

/* 95% of 400 is 380, with a standard deviation of 4.4. */
TEST(over_400_seeds_intervals_cover_the_truth_about_95_percent_of_the_time) {
  Plan plan = {.max_plies = DEFAULT_MAX_PLIES, .panel_size = 1};
  plan_add_variant(&plan, engine_create(test_game("tic-tac-toe", NULL)));
  assert_true(plan_add_rung(&plan, "random", &(Text){0}));
  plan.rungs[0].games = 200;
  int covered[4] = {0};
  for (plan.seed = 1; plan.seed <= 400; plan.seed++) {
    plan.batches.count = 0;
    plan_lay_out(&plan);
    Study study = study_create(&plan, 1);
    study_claim(&study, 1);
    atomic_bool stop = false;
    assert_true(run_games(&study, &(RunOptions){1, 1, .stop = &stop}, &(RunFailure){0}));
    const Tally *tally = &study.tallies[0];
    covered[0] += holds(tally_score(tally, 0, 1), FIRST_WINS + DRAWS / 2);
    covered[1] += holds(tally_share(tally, tally->wins[1]), SECOND_WINS);
    covered[2] += holds(tally_share(tally, tally->draws), DRAWS);
    covered[3] += holds(tally_length(tally), MEAN_PLIES);
    study_free(&study);
  }
  plan_free(&plan);
  print_message("of 400: score %d, second's wins %d, draws %d, length %d\n", covered[0], covered[1],
                covered[2], covered[3]);
  for (size_t i = 0; i < COUNT_OF(covered); i++) assert_in_range(covered[i], 367, 393);
}

static Points points_of(int wins, int draws, int losses) {
  Points points = {0};
  for (int i = 0; i < wins + draws + losses; i++)
    points_add(&points, i < wins ? POINT : i < wins + draws ? POINT / 2 : 0);
  return points;
}

TEST(a_clean_sweep_has_a_finite_interval_with_some_width) {
  Interval sweep = estimate_score(points_of(20, 0, 0), 20, 1).interval;
  /* Agresti and Coull: 21.92 / 23.84, less 1.96 standard errors. */
  assert_near(sweep.low, 0.8102, 1e-4);
  assert_true(sweep.high == 1);
  Interval nearly = estimate_score(points_of(18, 1, 1), 20, 1).interval;
  assert_true(nearly.low > 0.7 && nearly.low < sweep.low && nearly.high > 0.925 &&
              nearly.high <= 1);
  Interval drawn = estimate_score(points_of(0, 20, 0), 20, 1).interval;
  assert_true(drawn.low > 0.4 && drawn.low < 0.45 && drawn.high > 0.55);
}

TEST(several_claims_at_once_widen_an_interval_as_bonferroni_says) {
  /* With five claims z is 2.5758, and the interval is 0.5 +- z * 0.5 / sqrt(100 + z * z). */
  assert_near(estimate_score(points_of(50, 0, 50), 100, 5).interval.high, 0.62472, 1e-4);
}

/* The gap is 2.77 standard errors: past z = 1.96 for one pair, short of z = 3.53 for 120 pairs. */
TEST(the_extremes_of_many_need_a_wider_gap) {
  Estimate high = {0.6, {0.5, 0.7}}, low = {0.4, {0.3, 0.5}};
  assert_true(stands_clear_of(high, low, 2));
  assert_false(stands_clear_of(high, low, 16));
}

TEST(a_mean_has_students_interval) {
  Moments sample = {0};
  for (int i = 1; i <= 11; i++) moments_add(&sample, i);
  /* The standard error is 1, and t with 10 degrees of freedom is 2.228. */
  assert_near(estimate_mean(sample, 11).interval.high, 6 + 2.228, 0.005);
  assert_true(isnan(estimate_mean(sample, 1).interval.low));
}

static Estimate simulated_share(Random *random, int per_mille, int games) {
  int wins = 0;
  for (int i = 0; i < games; i++) wins += random_below(random, 1000) < (uint32_t)per_mille;
  return estimate_share(wins, games, games);
}

TEST(the_interval_of_a_difference_covers_it) {
  Random random = {1};
  int covered = 0;
  for (int trial = 0; trial < 2000; trial++) {
    Estimate a = simulated_share(&random, 850, 60), b = simulated_share(&random, 520, 150);
    covered += holds(estimate_difference(a, b), 0.33);
  }
  assert_in_range(covered, 1870, 1940);
}

static int64_t count_distinct(uint64_t different, uint64_t stride, uint32_t limit) {
  Distinct distinct = {0};
  for (uint64_t i = 0; i < 3 * different; i++)
    distinct_add(&distinct, hash_mix(7, i * stride % different), limit);
  int64_t count = distinct_count(&distinct);
  assert_true(distinct.slot_count <= 2 * limit);
  assert_int_equal(distinct_is_exact(&distinct), different <= limit);
  distinct_free(&distinct);
  return count;
}

TEST(different_games_are_counted_exactly_then_closely_in_any_order) {
  assert_int_equal(count_distinct(4096, 1, 4096), 4096);
  int64_t estimate = count_distinct(100000, 1, 4096);
  assert_in_range(estimate, 94000, 106000);
  assert_int_equal(count_distinct(100000, 7919, 4096), estimate);
}

TEST(an_index_set_agrees_with_an_array) {
  enum { SIZE = 300 };
  Random random = {2};
  IndexSet set = {0};
  bool present[SIZE + 1] = {0};
  for (int step = 0; step < 10 * SIZE; step++) {
    uint32_t index = random_below(&random, SIZE), from = random_below(&random, SIZE);
    assert_int_equal(index_set_add(&set, index), !present[index]);
    present[index] = true;
    Span gap = index_set_gap(&set, (Span){from, SIZE}), expected = {from, 0};
    while (present[expected.first]) expected.first++;
    for (expected.end = expected.first; expected.end < SIZE && !present[expected.end];)
      expected.end++;
    assert_true(gap.first == expected.first && gap.end == expected.end);
  }
  assert_true(set.count == 1 && set.size == SIZE);
  index_set_free(&set);
}

/* Each of six players has a score of its own, drawn evenly from within `reach` of a half. */
static int runs_covered(double reach, int games_each, bool knows_of_panel) {
  enum { RUNS = 1000, PLAYERS = 6, FINE = 1 << 20 };
  Random random = {1};
  int covered = 0;
  for (int run = 0; run < RUNS; run++) {
    Points all = {0};
    Moments means = {0};
    for (int player = 0; player < PLAYERS; player++) {
      double own = 0.5 + reach * (2.0 * random_below(&random, FINE) / FINE - 1);
      Points points = {0};
      for (int game = 0; game < games_each; game++)
        points_add(&points, random_below(&random, FINE) < own * FINE ? POINT : 0);
      moments_add(&means, (double)points.sum / POINT / games_each);
      all = points_joined(all, points);
    }
    Estimate pooled = estimate_score(all, (double)all.count, 1);
    covered += holds(knows_of_panel ? estimate_across(pooled, means, 1) : pooled, 0.5);
  }
  return covered;
}

/* 95% of 1,000 is 950, with a standard deviation of 7. */
TEST(an_interval_covers_the_variation_between_players) {
  static const double REACHES[] = {0, 0.1, 0.2, 0.4};
  for (size_t i = 0; i < COUNT_OF(REACHES); i++) {
    assert_in_range(runs_covered(REACHES[i], 40, true), 930, 990);
    assert_in_range(runs_covered(REACHES[i], 300, true), 930, 990);
  }
  assert_in_range(runs_covered(0.2, 300, false), 0, 500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_tic_tac_toe_gives_the_exact_shares),
      cmocka_unit_test(over_400_seeds_intervals_cover_the_truth_about_95_percent_of_the_time),
      cmocka_unit_test(a_clean_sweep_has_a_finite_interval_with_some_width),
      cmocka_unit_test(several_claims_at_once_widen_an_interval_as_bonferroni_says),
      cmocka_unit_test(the_extremes_of_many_need_a_wider_gap),
      cmocka_unit_test(a_mean_has_students_interval),
      cmocka_unit_test(the_interval_of_a_difference_covers_it),
      cmocka_unit_test(different_games_are_counted_exactly_then_closely_in_any_order),
      cmocka_unit_test(an_index_set_agrees_with_an_array),
      cmocka_unit_test(an_interval_covers_the_variation_between_players),
  };
  return RUN_TESTS(tests);
}
