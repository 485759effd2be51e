/* One report from the default ladder and its panel, however the games are shared out. */
#include "tests/balance/common.h"

#define STUDY "balance wizards.game --budget 0.1"
#define SWEEP "balance tic-tac-toe.game --budget 0.1 --games 12 --sweep length=2..3"

static void write_games(void) {
  scratch_file("wizards.game", read_whole_file("tests/balance/flaws/wizards.game"));
  scratch_file("tic-tac-toe.game",
               "param length = 3\nplayers one, two\nboard grid(3, 3)\npiece mark\n"
               "move place { pick c in empty; put mark at c }\n"
               "end { win if line(mine, length) }\nstuck { draw }\n");
}

TEST(threads_shards_and_resuming_give_one_report_of_the_default_ladder) {
  write_games();
  const char *const studies[] = {STUDY, SWEEP};
  for (size_t i = 0; i < COUNT_OF(studies); i++) {
    const json_t *whole = report_of("%s --threads 3 --log whole%zu", studies[i], i);
    assert_int_equal(size_at(whole, "levels.4.panel"), 6);
    assert_int_equal(size_at(whole, "levels.0.panel"), 0);
    assert_contains(scratch_text(collected_format("whole%zu", i)), "\"puct:nodes=");
    assert_contains(scratch_text(collected_format("whole%zu", i)), "\"alphabeta:nodes=");
    /* Networks from one seed would be one file. */
    if (!i)
      assert_string_equal(shell("md5sum cache/gameplay/weights/* | cut -c1-32 | sort -u | wc -l"),
                          "6\n");
    shell("rm -r cache/gameplay/weights");
    for (int shard = 1; shard <= 2; shard++)
      report_of("%s --threads 1 --shard %d/2 --log part%zu-%d", studies[i], shard, i, shard);
    assert_true(json_equal(whole, report_of("report part%zu-2 part%zu-1", i, i)));
    shell(collected_format("head -n 40 whole%zu >cut%zu", i, i));
    assert_true(json_equal(whole, report_of("%s --log cut%zu", studies[i], i)));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_shards_and_resuming_give_one_report_of_the_default_ladder),
  };
  return RUN_TESTS(tests);
}
