/* Each limit of the language, from both sides, under a cap on memory and on processor time. */
#include <gc.h>

#include "interp/text/moves.h"
#include "tests/support/support.h"

/* The sanitizers reserve far more address space than they use, and run slowly. */
#ifdef WITHOUT_COLLECTOR
#define CAPS "ulimit -t 120"
#else
#define CAPS "ulimit -t 20; ulimit -v 1500000; ulimit -S -s 1024"
#endif

#define PLAYERS "players first, second\nvar n = 0\n"
#define START PLAYERS "board grid(4, 4)\npiece stone\n"
#define PLACE "move place { pick c in empty; put stone at c; n += 1 }\n"

/* The pattern so many times, with each @ as the round's number from 1, and each $ as one less. */
static const char *repeated(const char *pattern, int count) {
  Text text = {0};
  for (int round = 1; round <= count; round++)
    for (const char *at = pattern; *at; at++)
      if (*at == '@' || *at == '$')
        text_format(&text, "%d", round - (*at == '$'));
      else
        text_add_bytes(&text, at, 1);
  return collected_text(&text);
}

static Run run_capped(const char *command, const char *rules) {
  return run_shell(CAPS "; exec \"$GAMEPLAY\" %s '%s' --backend vm --json", command,
                   scratch_file("limit.game", rules));
}

/* Rules whose size is `amount`, in the units of one limit. */
typedef const char *Rules(int amount);

static void check_refusal(const char *command, const char *rules, const char *message) {
  Run run = run_capped(command, rules);
  assert_status(run, 1);
  assert_contains(run.out, message);
}

static void check_limit_of(const char *command, Rules *rules, int most, const char *message) {
  assert_status(run_capped(command, rules(most)), 0);
  check_refusal(command, rules(most + 1), message);
}

static void check_limit(Rules *rules, int most, const char *message) {
  check_limit_of("perft --depth 1", rules, most, message);
}

static const char *with_bytes(int count) { return collected_format("%-*s", count, START PLACE); }

TEST(a_file_has_4_megabytes) { check_limit(with_bytes, 4 << 20, "limit of 4 MB"); }

static const char *with_brackets(int depth) {
  return collected_format(START PLACE "let _a = %s1%s", repeated("(", depth), repeated(")", depth));
}

static const char *with_blocks(int depth) {
  return collected_format(START "move m { %s n = 1 %s", repeated("if n == 0 { ", depth - 1),
                          repeated("}", depth));
}

static const char *with_negations(int depth) {
  return collected_format(START PLACE "let _a = %s1", repeated("- ", depth));
}

static const char *with_operators(int count) {
  return collected_format(START "move m { n = n%s }", repeated(" + n", count));
}

TEST(nesting_has_200_levels) {
  check_limit(with_brackets, 200, "limit of 200");
  check_limit(with_blocks, 200, "limit of 200");
  check_limit(with_negations, 200, "limit of 200");
  check_refusal("moves", with_negations(100000), "limit of 200");
}

TEST(a_row_has_4096_operators) { check_limit(with_operators, 4096, "4096 operators"); }

/* Each has so many conditions, and gives `n` the square of the 1,234 that it starts with. */
#define SQUARING "players a\nvar n = 1234\n"

static const char *with_else_ifs(int count) {
  return collected_format(SQUARING "move m { %s {} }",
                          repeated("if n <= @ { let k = @ * @; n = k } else ", count));
}

static const char *with_else_ifs_that_pick(int count) {
  return collected_format(SQUARING "move m { %s {} }",
                          repeated("if n <= @ { pick k in n..n; n = k * @ } else ", count));
}

static const char *with_else_ifs_for_a_value(int count) {
  return collected_format(SQUARING "let f { %s { 0 } }\nmove m { n = f }",
                          repeated("if n <= @ { @ * @ } else ", count));
}

static const char *with_conditionals(int count) {
  return collected_format(SQUARING "move m { n = (%s 0) }",
                          repeated("n * @ if n <= @ else ", count));
}

static const char *with_alternatives(int count) {
  return collected_format(SQUARING "move m { either %s { require false } }",
                          repeated("{ require n == @; n = @ * @ } or ", count));
}

static Rules *const chains[] = {with_else_ifs, with_else_ifs_that_pick, with_else_ifs_for_a_value,
                                with_conditionals, with_alternatives};

TEST(a_chain_has_4096_branches_and_is_no_nesting) {
  for (size_t i = 0; i < COUNT_OF(chains); i++) {
    const char *command =
        chains[i] == with_else_ifs_that_pick ? "moves --moves 1234" : "moves --moves m";
    assert_contains(run_capped(command, chains[i](4096)).out, "\"a 1522756\"");
    check_refusal("moves", chains[i](4097), "4096 branches");
    check_refusal("moves", chains[i](50000), "4096 branches");
  }
}

static const char *with_tiers(int count) {
  return collected_format("players a\nvar n = 0\nmove no { n += 1; require n == 0 }\nmove yes {}\n"
                          "turn { move %s yes }",
                          repeated("no else ", count));
}

TEST(tiers_are_no_nesting) {
  assert_contains(run_capped("moves", with_tiers(300)).out, "\"yes\"");
  check_refusal("moves", with_tiers(100000), "limit of 65535");
}

#ifndef WITHOUT_COLLECTOR
/* The compiler keeps all that it makes in collected memory, so that measures its work. */
static size_t bytes_to_compile(const char *rules) {
  size_t before = GC_get_total_bytes();
  game_free(test_game_from_text(rules, NULL));
  return GC_get_total_bytes() - before;
}

static const char *with_declarations(int count) {
  return collected_format(START PLACE "%s",
                          repeated("test \"@\" { play \"a1\" }\nparam p_@ = @\nlet l_@ = n + p_@\n"
                                   "action a_@ { n = l_@ }\nmove m_@ { a_@ }\n",
                                   count));
}

static const char *with_variables(int count) {
  return collected_format(START PLACE "%s", repeated("var _v@ = @\n", count));
}

static void check_growth(Rules *rules) {
  assert_in_range(bytes_to_compile(rules(4000)) / bytes_to_compile(rules(500)), 4, 12);
}

/* Eight times the rules would be 64 times the work if it grew with their square. */
TEST(the_work_grows_no_faster_than_the_rules) {
  for (size_t i = 0; i < COUNT_OF(chains); i++) check_growth(chains[i]);
  check_growth(with_declarations);
  check_growth(with_variables);
}
#endif

TEST(a_long_chain_takes_the_first_branch_that_holds) {
  const Game *game =
      test_game_from_text(collected_format("players a\nvar n = 0\nvar s = 0\nvar v = 0\n"
                                           "move m { n += 1; %s { s = -1 }; v = %s -1 }",
                                           repeated("if n <= @ { s = @ } else ", 301),
                                           repeated("@ if n <= @ else ", 301)),
                          NULL);
  Engine *engine = engine_create(game);
  for (int n = 1; n <= 302; n++) {
    assert_true(engine_play_text(engine, "m", &(Text){0}));
    for (int i = 1; i <= 2; i++)
      assert_int_equal(position_number(engine_position(engine), &game->variables[i], 0),
                       n <= 301 ? n : -1);
  }
  engine_free(engine);
  game_free(game);
}

static const char *with_bases(int count) {
  scratch_file("base0.game", START PLACE);
  for (int i = 1; i < count; i++)
    scratch_file(collected_format("base%d.game", i), collected_format("extends \"base%d\"", i - 1));
  return collected_format("extends \"base%d\"", count - 1);
}

TEST(files_extend_each_other_16_deep) {
  check_limit(with_bases, 16, "limit of 16");
  scratch_file("other.game", "extends \"limit\"");
  check_refusal("moves", "extends \"other\"", "limit of 16");
}

static const char *with_questions(int depth) {
  return collected_format(START "move m0 {}\n%s", repeated("move m@ { require can m$ }\n", depth));
}

TEST(can_is_asked_4_deep) { check_limit(with_questions, 4, "limit of 4"); }

static const char *with_list(int length) {
  return collected_format(START "move m { n = [%s0][n] }", repeated("@, ", length - 1));
}

static const char *with_made_list(int length) {
  return collected_format(START "move m { n = [k for k in 1..%d][n] }", length);
}

static const char *with_joined_list(int length) {
  return collected_format(START "move m { n = ([k for k in 2..%d] + [1])[n] }", length);
}

TEST(a_list_has_4096_items) {
  check_limit(with_list, 4096, "limit of 4096");
  check_limit(with_made_list, 4096, "limit of 4096");
  check_limit(with_joined_list, 4096, "limit of 4096");
}

/* About 24 nodes for each of 2 to the power of `levels`, as both players. */
static const char *with_doubling_calls(int levels) {
  return collected_format(START "let f0(k) = k + n\n%smove m { n = f%d(1) }",
                          repeated("let f@(k) = f$(k) + f$(k + 1)\n", levels), levels);
}

TEST(rules_written_out_have_a_million_nodes) {
  const char *message = "limit of 1000000 nodes";
  check_limit(with_doubling_calls, 15, message);
  check_refusal("moves", with_doubling_calls(60), message);
  check_refusal("moves",
                collected_format(START
                                 "let list_0 = [1]\n%smove m { let l = list_60; n = count(l) }",
                                 repeated("let list_@ = [list_$, list_$]\n", 60)),
                message);
  check_refusal("moves",
                collected_format(START "move m { %s }", repeated("either { n += 1 } or {}\n", 60)),
                message);
}

static const char *with_names_in_a_row(int count) {
  return collected_format(START "let v_0 = n\n%smove m { n = v_%d }",
                          repeated("let v_@ = v_$\n", count), count);
}

TEST(rules_written_out_are_6000_levels_deep) {
  assert_status(run_capped("moves", with_names_in_a_row(5900)), 0);
  check_refusal("moves", with_names_in_a_row(6100), "limit of 6000");
}

static const char *with_players(int count) {
  return collected_format("players p_0%s\nmove m { win }", repeated(", p_@", count - 1));
}

static const char *with_kinds(int count) {
  const char *kinds = "";
  for (int i = 1; i < count; i++)
    kinds = collected_format("%spiece kind_%d \"%c%c\"\n", kinds, i, 'A' + i / 26, 'A' + i % 26);
  return collected_format(START PLACE "%s", kinds);
}

static const char *with_row_of(int cells) {
  return collected_format(PLAYERS "board grid(%d, 1)\npiece stone\n" PLACE, cells);
}

/* A side of 18 has 919 cells, and one of 19 has 1,027. */
static const char *with_hexagon(int side) {
  return collected_format(PLAYERS "board hexagon(%d)\npiece stone\n" PLACE, side);
}

TEST(a_game_has_8_players_64_kinds_and_1024_cells) {
  check_limit(with_players, 8, "limit of 8");
  check_limit(with_kinds, 64, "limit of 64");
  check_limit(with_row_of, 1024, "limit of 1024 cells");
  check_limit(with_hexagon, 18, "limit of 1024 cells");
  check_refusal("moves", PLAYERS "board grid(1024, 1024, 1024)\nmove m { n = 1 }", "1024 cells");
}

/* Each takes 4 KB, and the pieces need some room too. */
static const char *with_cell_variables(int count) {
  return collected_format("%s%s", with_row_of(1024), repeated("var _v@[cell] = 0\n", count));
}

TEST(a_position_has_64_kilobytes) { check_limit(with_cell_variables, 15, "limit of 64 KB"); }

static const char *with_iterations(int count) {
  return collected_format(PLAYERS "setup { for _ in 1..%d + n { n = 1 - n } }\nmove m {}", count);
}

static const char *with_stacks(int height) {
  return collected_format(START PLACE "stacks %d", height);
}

static const char *with_indices(int count) {
  return collected_format(START PLACE "var _a%s = 0", repeated("[1..2]", count));
}

static const char *with_dice(int count) {
  return collected_format(PLAYERS "move throw { roll %d dice in [1]; n = sum(dice) }", count);
}

TEST(a_stack_has_256_pieces_a_variable_3_indices_and_a_handful_16_dice) {
  check_limit(with_stacks, 256, "256");
  check_limit(with_indices, 3, "3");
  check_limit(with_dice, 16, "from 1 to 16 dice");
}

TEST(loops_have_100_million_iterations) {
  check_limit(with_iterations, 100000000, "limit of 100 million");
  check_refusal("perft --depth 2", PLAYERS "move m { while n == 0 {} }", "limit of 100 million");
}

#define COUNTING "let counted { var k = 0; while k < %d { k += 1 }; k }\n" PLAYERS

TEST(a_constant_has_less_fuel_and_a_let_falls_back_to_run_time) {
  static const char sized[] = COUNTING "board grid(2 + counted %% 2, 2)\nmove m { n = 1 }";
  assert_status(run_capped("moves", collected_format(sized, 180000)), 0);
  check_refusal("moves", collected_format(sized, 200000), "limit on the work for a constant");
  Run run =
      run_capped("moves --moves m", collected_format(COUNTING "move m { n = counted }", 200000));
  assert_contains(run.out, "\"second 200000\"");
}

static const char *with_candidates(int count) {
  return collected_format(PLAYERS "move open { require n == 0; n = 1 }\n"
                                  "move m { require n == 1; pick k in 1..%d; n = k }",
                          count);
}

TEST(a_position_has_4_million_candidates) {
  check_limit_of("perft --depth 2", with_candidates, 4000000, "limit of 4000000");
  check_refusal("perft --depth 2", with_candidates(2000000000), "limit of 4000000");
}

static const char *with_picks(int count) {
  return collected_format(PLAYERS "move m { %s }", repeated("pick _ in n..n\n", count));
}

static const char *with_chain(int picks) {
  return collected_format(PLAYERS "move m { chain { require n < %d; pick k in 1..1; n += k } }",
                          picks);
}

static const char *with_preferences(int count) {
  return collected_format(PLAYERS "move m { %s }", repeated("prefer n\n", count));
}

static const char *with_faces(int count) {
  return collected_format(PLAYERS "move m { roll die in 1..%d; n = die }", count);
}

static const char *with_faces_from_a_variable(int count) {
  return collected_format(PLAYERS "move m { roll die in 1..%d + n; n = die }", count);
}

TEST(a_move_has_1024_picks_4_preferences_and_4096_faces) {
  check_limit(with_picks, 1024, "limit of 1024");
  check_limit(with_chain, 1024, "limit of 1024");
  check_limit(with_preferences, 4, "at most 4");
  check_limit(with_faces, 4096, "4096 faces");
  check_limit(with_faces_from_a_variable, 4096, "4096 faces");
}

#define DEALING "pile deck = all_cards\npile table\nmove m { deal 1 from deck to table }\n"

static const char *with_cards(int count) {
  return collected_format(PLAYERS DEALING "cards value in 1..1000\ncards extra in 1001..%d", count);
}

static const char *with_copies(int count) {
  return collected_format(PLAYERS DEALING "cards ace, king * %d", count);
}

static const char *with_groups_of_33(int count) {
  return collected_format(PLAYERS DEALING "cards value in 1..%d copies 33", count);
}

static const char *with_spread(int count) {
  return collected_format(PLAYERS "cards value in [1, %d]\nmove m { n = count(with_value(n)) }",
                          count);
}

static const char *with_values_told(int count) {
  return collected_format(PLAYERS "move m { tell me: [n + k for k in 1..%d] }", count);
}

TEST(a_game_has_1024_cards_and_64_copies_and_tells_256_values) {
  check_limit(with_cards, 1024, "limit of 1024");
  check_limit(with_copies, 64, "limit of 64");
  check_limit(with_groups_of_33, 16, "limit of 1024");
  check_limit(with_spread, 4096, "within 4096");
  check_limit(with_values_told, 256, "limit of 256");
}

static bool is_unfinished(int plies) {
  Run run =
      run_capped("play --agent random",
                 collected_format(PLAYERS "move m { n += 1 }\nend { win if n == %d }", plies));
  assert_status(run, 0);
  json_t *answer = run_json(run);
  bool is = json_is_true(json_object_get(answer, "unfinished"));
  json_decref(answer);
  return is;
}

TEST(a_game_has_10000_plies_and_is_then_unfinished) {
  assert_false(is_unfinished(10000));
  assert_true(is_unfinished(10001));
}

TEST(the_nodes_may_run_out_anywhere) {
  static const char *const RULES[] = {
      "move m { for _ in 1..900 { deal 1 from deck to hand } }",
      "var w = p\nmove m { for _ in [n for n in 1..900] { require any(w) } }"};
  for (size_t i = 0; i < COUNT_OF(RULES); i++)
    check_refusal(
        "moves",
        collected_format(
            "players a, b\nboard grid(2, 2)\npiece p, q, r\ncards value in 1..3 copies 4\npile "
            "hand\n"
            "pile deck = all_cards\nlet row = [n for n in 1..1000]\n"
            "setup { let _big = [row for _ in 1..994]; let _pad = [0 for _ in 1..2] }\n%s\n",
            RULES[i]),
        "limit of 1000000 nodes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_has_4_megabytes),
      cmocka_unit_test(nesting_has_200_levels),
      cmocka_unit_test(a_row_has_4096_operators),
      cmocka_unit_test(a_chain_has_4096_branches_and_is_no_nesting),
      cmocka_unit_test(tiers_are_no_nesting),
#ifndef WITHOUT_COLLECTOR
      cmocka_unit_test(the_work_grows_no_faster_than_the_rules),
#endif
      cmocka_unit_test(a_long_chain_takes_the_first_branch_that_holds),
      cmocka_unit_test(files_extend_each_other_16_deep),
      cmocka_unit_test(can_is_asked_4_deep),
      cmocka_unit_test(a_list_has_4096_items),
      cmocka_unit_test(rules_written_out_have_a_million_nodes),
      cmocka_unit_test(rules_written_out_are_6000_levels_deep),
      cmocka_unit_test(a_game_has_8_players_64_kinds_and_1024_cells),
      cmocka_unit_test(a_position_has_64_kilobytes),
      cmocka_unit_test(a_stack_has_256_pieces_a_variable_3_indices_and_a_handful_16_dice),
      cmocka_unit_test(loops_have_100_million_iterations),
      cmocka_unit_test(a_constant_has_less_fuel_and_a_let_falls_back_to_run_time),
      cmocka_unit_test(a_position_has_4_million_candidates),
      cmocka_unit_test(a_move_has_1024_picks_4_preferences_and_4096_faces),
      cmocka_unit_test(a_game_has_1024_cards_and_64_copies_and_tells_256_values),
      cmocka_unit_test(a_game_has_10000_plies_and_is_then_unfinished),
      cmocka_unit_test(the_nodes_may_run_out_anywhere),
  };
  return RUN_TESTS(tests);
}
