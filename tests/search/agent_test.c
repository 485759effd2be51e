/* What every agent promises: its text, its limits, its seed, and faults. */
#include "tests/search/seat.h"

static const char *const SEARCHING_AGENTS[] = {"alphabeta:nodes=500", "alphabeta:plain,nodes=500",
                                               "minimax:nodes=500", "mcts:nodes=500"};

static const char *rewritten(const char *text) {
  AgentSpec spec;
  Text out = {0};
  if (agent_spec_parse(text, &spec, &out)) {
    agent_spec_write(&spec, &out);
    agent_spec_free(&spec);
  }
  return collected_text(&out);
}

TEST(an_agent_text_is_read_and_written_back) {
  assert_string_equal(rewritten("random"), "random");
  assert_string_equal(rewritten(" mcts : time = 0.10 , "), "mcts:time=0.1");
  assert_string_equal(
      rewritten("alphabeta:evaluate=count(step(mine, [north, east])),plain,depth=4"),
      "alphabeta:depth=4,plain,evaluate=count(step(mine, [north, east]))");
  assert_string_equal(rewritten("alphabeta:quiescence=false,nodes=9,plain=false"),
                      "alphabeta:nodes=9,quiescence=false");
}

TEST(a_wrong_agent_text_names_the_cause) {
  assert_contains(rewritten("alpabeta:depth=4"), "Did you mean 'alphabeta'?");
  assert_contains(rewritten("alphabeta:detph=4"), "Did you mean 'depth'?");
  assert_contains(rewritten("alphabeta"), "needs a limit");
  assert_contains(rewritten("mcts:depth=3"), "it takes nodes, time");
  assert_contains(rewritten("alphabeta:depth=1025"), "from 1 to 1024, not '1025'");
  assert_contains(rewritten("alphabeta:nodes=-1"), "not '-1'");
  assert_contains(rewritten("alphabeta:time=nan"), "not 'nan'");
  assert_contains(rewritten("alphabeta:depth=1,evaluate=1,weights=w"), "not both");
}

TEST(values_keep_their_order_margin_and_distance) {
  const Game *game = test_game("textbook-tree", NULL);
  Result narrow = {.leaders = 1, .scores = {1, 0}}, wide = {.leaders = 1, .scores = {9, -3}};
  Value ranked[] = {value_of_result(game, &wide, 1, MAX_DEPTH),
                    value_of_result(game, &narrow, 1, 2),
                    value_of_result(game, &narrow, 1, 7),
                    -VALUE_BEST_GUESS,
                    VALUE_BEST_GUESS,
                    value_of_result(game, &narrow, 0, 7),
                    value_of_result(game, &narrow, 0, 2),
                    value_of_result(game, &wide, 0, MAX_DEPTH)};
  for (size_t i = 1; i < COUNT_OF(ranked); i++) assert_true(ranked[i - 1] < ranked[i]);
  assert_true(value_margin(ranked[0]) == -12 && value_plies(ranked[0]) == MAX_DEPTH);
  assert_true(value_margin(ranked[5]) == 1 && value_plies(ranked[5]) == 7);
}

TEST(any_limit_still_gives_a_legal_move) {
  const Game *game = test_game("chess", NULL);
  Evaluation evaluation = noisy_evaluation(game);
  Engine *engine = test_engine(game, NULL, "e2e4 f7f5 d1h5");
  atomic_bool stop = true;
  for (size_t i = 0; i < COUNT_OF(SEARCHING_AGENTS); i++) {
    Contender seat = seat_take(&evaluation, SEARCHING_AGENTS[i], 1);
    for (uint64_t nodes = 1; nodes < 400; nodes *= 3)
      assert_true(seat_choose(seat, engine, (Request){.limits = &(Limits){.nodes = nodes}}).nodes <=
                  nodes);
    assert_true(seat_choose(seat, engine, (Request){.limits = &(Limits){0}, .stop = &stop}).nodes <=
                1);
    seat_leave(seat);
  }
  engine_free(engine);
  noisy_evaluation_free(&evaluation);
}

static uint64_t hash_of_game(Contender seat, const Game *game, uint64_t seed) {
  Engine *engine = engine_create(game);
  MoveList list = {0};
  uint64_t hash = 0;
  agent_new_game(seat.agent, seed);
  while (engine_has_move(engine)) {
    Choice choice = seat_choose(seat, engine, (Request){.variety = 0.05});
    hash = hash_mix(hash_mix(hash, choice.move), choice.nodes);
    play_move(engine, &list, choice.move);
  }
  move_list_free(&list);
  engine_free(engine);
  return hash;
}

TEST(a_game_depends_on_its_seed_and_not_on_earlier_games) {
  const Game *game = test_game("connect-four", NULL);
  Evaluation evaluation = noisy_evaluation(game);
  for (size_t i = 0; i < COUNT_OF(SEARCHING_AGENTS); i++) {
    Contender seat = seat_take(&evaluation, SEARCHING_AGENTS[i], 2);
    uint64_t first = hash_of_game(seat, game, 1);
    assert_int_not_equal(hash_of_game(seat, game, 2), first);
    assert_int_equal(hash_of_game(seat, game, 1), first);
    seat_leave(seat);
  }
  noisy_evaluation_free(&evaluation);
}

/* After a corner and the opposite corner, a third corner wins by force, and nothing else does. */
TEST(variety_draws_on_every_fair_move_and_gives_up_no_win) {
  const Game *game = test_game("tic-tac-toe", NULL);
  Evaluation evaluation = evaluation_zero(game);
  Engine *start = test_engine(game, NULL, "b2"), *won = test_engine(game, NULL, "a1 c3");
  const char *agents[] = {"alphabeta:depth=9", "alphabeta:depth=9,plain"};
  for (size_t i = 0; i < COUNT_OF(agents); i++) {
    Contender seat = seat_take(&evaluation, agents[i], 1);
    uint64_t replies = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
      agent_new_game(seat.agent, seed);
      Move reply = seat_choose(seat, start, (Request){.variety = 0.9}).move;
      assert_contains("a1 a3 c1 c3", move_name(start, reply));
      replies |= (uint64_t)1 << move_target(game, reply);
      assert_contains("a3 c1",
                      move_name(won, seat_choose(seat, won, (Request){.variety = 1}).move));
    }
    assert_int_equal(__builtin_popcountll(replies), 4);
    seat_leave(seat);
  }
  engine_free(start);
  engine_free(won);
}

TEST(a_fault_deep_in_the_tree_is_reported) {
  const Game *game = test_game_from_text("game \"Brink\"\nplayers a, b\nvar n = 4\nvar x = 0\n"
                                         "move left { n -= 1; x = 12 / n }\n"
                                         "move right { n -= 1; x = 24 / n }\n",
                                         NULL);
  Evaluation evaluation = evaluation_zero(game);
  for (size_t i = 0; i < COUNT_OF(SEARCHING_AGENTS); i++) {
    Engine *engine = engine_create(game);
    Contender seat = seat_take(&evaluation, SEARCHING_AGENTS[i], 1);
    Choice choice;
    Text error = {0};
    assert_false(agent_choose(seat.agent, engine, &(Request){0}, &choice, &error));
    assert_contains(text_string(&error), "zero");
    text_free(&error);
    seat_leave(seat);
    engine_free(engine);
  }
}

TEST(a_game_with_no_end_stops_at_the_deepest_depth) {
  const Game *game = test_game_from_text(
      "game \"Treadmill\"\nplayers a, b\nvar n = 0\nmove tread { n += 1 }\n", NULL);
  Evaluation evaluation = evaluation_zero(game);
  Engine *engine = engine_create(game);
  Choice choice = search_once(&evaluation, "alphabeta:nodes=1000000000", engine);
  assert_int_equal(choice.depth, MAX_DEPTH);
  assert_int_equal(choice.outcome, OUTCOME_UNKNOWN);
  engine_free(engine);
}

TEST(a_full_tree_goes_on_searching) {
  const Game *game = test_game("hex", "size=7");
  Evaluation evaluation = evaluation_zero(game);
  Engine *engine = engine_create(game);
  assert_int_equal(search_once(&evaluation, "mcts:nodes=20000", engine).nodes, 20000);
  engine_free(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_agent_text_is_read_and_written_back),
      cmocka_unit_test(a_wrong_agent_text_names_the_cause),
      cmocka_unit_test(values_keep_their_order_margin_and_distance),
      cmocka_unit_test(any_limit_still_gives_a_legal_move),
      cmocka_unit_test(a_game_depends_on_its_seed_and_not_on_earlier_games),
      cmocka_unit_test(variety_draws_on_every_fair_move_and_gives_up_no_win),
      cmocka_unit_test(a_fault_deep_in_the_tree_is_reported),
      cmocka_unit_test(a_game_with_no_end_stops_at_the_deepest_depth),
      cmocka_unit_test(a_full_tree_goes_on_searching),
  };
  return RUN_TESTS(tests);
}
