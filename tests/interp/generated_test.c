/* Rule files that nobody wrote. FILES and FIRST_SEED in the environment choose which. */
#include <string.h>

#include "tests/interp/author.h"
#include "tests/interp/rules.h"
#include "tests/support/support.h"

enum { QUICK_FILES = 200, FILES_FOR_EVERY_OPCODE = 10000 };

static void print_tally(const char *name, Tally tally) {
  print_message("%s: %lld positions, %lld moves, %lld finished games, %lld run-time errors\n", name,
                (long long)tally.positions, (long long)tally.moves, (long long)tally.finished_games,
                (long long)tally.faults);
}

static int count_unused_opcodes(const Coverage *coverage) {
  int count = 0;
  for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
    /* Only code that explains a move has a watch. */
    if (coverage->has_opcode[opcode] || opcode == OP_WATCH) continue;
    print_message("no file has %s\n", opcode_infos[opcode].name);
    count++;
  }
  return count;
}

TEST(generated_files_pass_every_check) {
  const Grammar *grammar = grammar_read();
  int files = number_from_environment("FILES", QUICK_FILES),
      first = number_from_environment("FIRST_SEED", 0);
  Coverage coverage = {0};
  int too_large = 0;
  for (int seed = first; seed < first + files; seed++) {
    const char *rules = random_rules(grammar, (uint64_t)seed);
    Complaint complaint = check_rules(rules, (Effort){1, 3, 16, 6}, &coverage);
    if (is_too_large(complaint))
      too_large++;
    else
      assert_no_complaint(collected_format("# seed %d\n%s", seed, rules), complaint);
  }
  print_message("%d of %d files were refused as too large\n", too_large, files);
  assert_in_range(too_large, 0, files / 1000);
  print_tally("optimiser", coverage.optimiser);
  print_tally("promises", coverage.promises);
  print_tally("both VMs", coverage.twins);
  int unused = count_unused_opcodes(&coverage);
  if (files < QUICK_FILES) return;
  assert_in_range(unused, 0, files < FILES_FOR_EVERY_OPCODE ? OPCODE_COUNT / 8 : 0);
  assert_true(coverage.optimiser.positions > 10 * files && coverage.playout_routines > files / 4);
  for (int words = 1; words <= MAX_SET_WORDS; words *= 2)
    assert_true(coverage.games_by_set_words[words] > 0);
}

TEST(a_seed_always_gives_the_same_file) {
  const Grammar *grammar = grammar_read();
  assert_string_equal(random_rules(grammar, 1), random_rules(grammar, 1));
  assert_string_not_equal(random_rules(grammar, 1), random_rules(grammar, 2));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(generated_files_pass_every_check),
      cmocka_unit_test(a_seed_always_gives_the_same_file),
  };
  return RUN_TESTS(tests);
}
