/* The public API, as a program that knows only its header would use it. */
#include "tests/support/support.h"

#include <math.h>

#include "api/gameplay.h"

#define assert_ok(call) assert_int_equal(call, GP_OK)

static gp_game *compiled(const char *rules) {
  gp_game *game = NULL;
  assert_ok(gp_compile("test.game", rules, strlen(rules), NULL, 0, &game, NULL));
  return game;
}

/* The state keeps the game alive. */
static gp_state *state_of(gp_game *game, const char *moves) {
  gp_state *state = NULL;
  assert_ok(gp_state_create(game, &state));
  gp_game_free(game);
  assert_ok(gp_state_play_text(state, moves));
  return state;
}

static gp_game *bundled(const char *name) {
  gp_game *game = NULL;
  assert_ok(gp_load(name, NULL, 0, &game, NULL));
  return game;
}

static const char *position_of(gp_state *state) {
  const char *text = NULL;
  assert_ok(gp_state_write_position(state, &text));
  return text;
}

static const gp_turn *turn_of(gp_state *state) {
  const gp_turn *turn = NULL;
  assert_ok(gp_state_turn(state, &turn));
  return turn;
}

static int move_count(gp_state *state) {
  int count = 0;
  assert_ok(gp_state_count_moves(state, &count));
  return count;
}

static const gp_move *move_at(gp_state *state, int index) {
  const gp_move *move = NULL;
  assert_ok(gp_state_move(state, index, &move));
  return move;
}

static int index_of(gp_state *state, const char *text) {
  int index = 0;
  while (strcmp(move_at(state, index)->text, text) != 0) index++;
  return index;
}

TEST(mistakes_come_with_their_places) {
  static const char RULES[] = "players a, b\nvar n = 3\nmove take { m -= 1 }\n";
  gp_game *game = NULL;
  gp_diagnostics *diagnostics = NULL;
  assert_int_equal(gp_compile("mine.game", RULES, strlen(RULES), NULL, 0, &game, &diagnostics),
                   GP_BAD_RULES);
  assert_null(game);
  const gp_diagnostic *first = gp_diagnostics_get(diagnostics, 0);
  assert_true(first->is_error);
  assert_string_equal(first->file, "mine.game");
  assert_int_equal(first->line, 3);
  assert_int_equal(first->column, 13);
  assert_contains(first->text, "mine.game:3:13: error");
  assert_null(gp_diagnostics_get(diagnostics, 99));
  gp_diagnostics_free(diagnostics);
}

TEST(params_change_the_game_and_bad_ones_are_named) {
  gp_game *game = NULL;
  assert_ok(gp_load("connect-four", (const char *[]){"width=5", NULL}, 0, &game, NULL));
  assert_int_equal(gp_game_describe(game)->width, 5);
  assert_string_equal(gp_game_param(game, 0)->name, "width");
  assert_true(gp_game_param(game, 0)->value == 5);
  gp_game_free(game);
  gp_diagnostics *diagnostics = NULL;
  assert_int_equal(
      gp_load("connect-four", (const char *[]){"wide=5", NULL}, 0, &game, &diagnostics),
      GP_BAD_RULES);
  assert_contains(gp_diagnostics_get(diagnostics, 0)->message, "wide");
  gp_diagnostics_free(diagnostics);
}

TEST(every_bundled_game_loads_and_plays) {
  for (int i = 0; gp_bundled_game(i); i++) {
    gp_state *game = state_of(bundled(gp_bundled_game(i)), "");
    uint64_t seed = 1;
    for (int step = 0; step < 20 && !turn_of(game)->is_over; step++) {
      assert_true(*move_at(game, move_count(game) - 1)->text);
      assert_ok(gp_state_play_random(game, &seed));
      assert_int_equal(turn_of(game)->steps, step + 1);
    }
    gp_state_free(game);
  }
}

TEST(moves_are_played_and_undone_and_a_bad_one_changes_nothing) {
  gp_state *game = state_of(bundled("chess"), "f2f3 e7e5");
  const char *before = collected_format("%s", position_of(game));
  assert_int_equal(gp_state_play_text(game, "g2g4 e8e1"), GP_REFUSED);
  assert_contains(gp_state_error(game), "e8e1");
  assert_int_equal(gp_state_play(game, move_count(game)), GP_REFUSED);
  assert_int_equal(gp_state_read_position(game, "8/8 w"), GP_REFUSED);
  assert_string_equal(position_of(game), before);

  gp_state *copy = NULL;
  assert_ok(gp_state_copy(game, &copy));
  assert_ok(gp_state_play(copy, index_of(copy, "g2g4")));
  assert_ok(gp_state_play(copy, index_of(copy, "d8h4")));
  assert_true(turn_of(copy)->is_over);
  assert_int_equal(turn_of(copy)->winner, 1);
  assert_true(turn_of(copy)->shares[1] == 1);
  for (int i = 0; i < 4; i++) assert_ok(gp_state_undo(copy));
  assert_int_equal(gp_state_undo(copy), GP_REFUSED);
  assert_int_equal(move_count(copy), 20);
  assert_ok(gp_state_read_position(copy, before));
  assert_string_equal(position_of(copy), position_of(game));
  gp_state_free(copy);
  gp_state_free(game);
}

static void choose_text(gp_state *state, const char *text) {
  for (int i = 0;; i++) {
    const int64_t *numbers = NULL;
    int count = 0;
    assert_ok(gp_state_choices(state, &numbers, &count));
    assert_true(i < count);
    const gp_choice *choice = NULL;
    assert_ok(gp_state_describe_choice(state, numbers[i], &choice));
    if (strcmp(choice->text, text) != 0) continue;
    assert_ok(gp_state_choose(state, choice->number));
    return;
  }
}

static const char WALKS[] = "players a, b\nboard grid(3, 3)\npiece man \"M\" \"m\"\n"
                            "setup { put man at a1 }\n"
                            "move walk { pick from in mine; var here = from\n"
                            "  repeat { pick to in step(here, east); here -> to; here = to } }\n"
                            "move rest { roll die in [1, 1, 1, 2] }\n";

TEST(moves_are_narrowed_one_pick_at_a_time) {
  gp_state *game = state_of(compiled(WALKS), "");
  const gp_choice *pick = NULL;
  assert_ok(gp_state_pick(game, index_of(game, "a1b1c1"), 2, &pick));
  assert_string_equal(pick->rule, "walk");
  assert_string_equal(pick->name, "to");
  assert_int_equal(pick->type, GP_CHOICE_CELL);
  assert_string_equal(pick->text, "c1");
  assert_int_equal(gp_state_choose(game, pick->number), GP_REFUSED);

  assert_int_equal(move_count(game), 3);
  choose_text(game, "walk");
  choose_text(game, "a1");
  choose_text(game, "b1");
  assert_int_equal(move_count(game), 2);
  choose_text(game, "");
  assert_int_equal(move_count(game), 1);
  assert_string_equal(move_at(game, 0)->text, "a1b1");
  assert_ok(gp_state_clear_choices(game));
  assert_int_equal(move_count(game), 3);
  gp_state_free(game);
}

TEST(an_outcome_has_its_chance) {
  gp_state *game = state_of(compiled(WALKS), "rest");
  assert_true(turn_of(game)->is_roll);
  assert_int_equal(move_count(game), 2);
  assert_true(move_at(game, index_of(game, "die=1"))->chance == 0.75);
  assert_null(move_at(game, 0)->rule);
  gp_state_free(game);
}

TEST(a_scene_has_pieces_layers_and_captions) {
  static const char RULES[] =
      "players a, b\nboard grid(2, 1)\npiece man \"M\" \"m\"\n"
      "var seeds[cell] = 4\nvar points[player] = 0\n"
      "move sow { pick c in empty; put man at c; seeds[c] = 7; points[me] += 2 }\n";
  gp_game *rules = compiled(RULES);
  int cell = 0;
  while (!gp_game_cell(rules, cell) || strcmp(gp_game_cell(rules, cell)->name, "b1") != 0) cell++;
  assert_int_equal(gp_game_cell(rules, cell)->x, 1);
  gp_state *game = state_of(rules, "b1");
  const gp_scene *scene = NULL;
  assert_ok(gp_state_scene(game, &scene));
  assert_ok(gp_state_scene(game, &scene));
  assert_int_equal(scene->owners[cell], 0);
  assert_string_equal(scene->symbols[cell], "M");
  assert_null(scene->kinds[0]);
  assert_string_equal(scene->layer_names[0], "seeds");
  assert_string_equal(scene->layer_texts[0][cell], "7");
  assert_string_equal(scene->caption_texts[0], "a 2, b 0");
  gp_state_free(game);
}

TEST(a_scene_has_stacks_and_the_look) {
  gp_game *rules =
      compiled("players a, b\nboard grid(3, 1)\npiece man\nstacks 3\nvar n = 0\nvar secret = 0\n"
               "setup \"(XO)2\"\nmove wait { n += secret }\n"
               "look { chequered; mark b1, \"*\"; label b1, \"well\"; colour c1, \"#102030\"\n"
               "  glyph man, \"x\", \"o\"; edge c1, east; above n; hide secret }\n");
  gp_state *game = state_of(rules, "");
  const gp_scene *scene = NULL;
  assert_ok(gp_state_scene(game, &scene));
  assert_int_equal(scene->heights[0], 2);
  assert_string_equal(scene->stacks[0], "X O");
  assert_string_equal(scene->glyphs[0], "o");
  assert_string_equal(scene->marks[1], "*");
  assert_string_equal(scene->labels[1], "well");
  assert_string_equal(scene->cell_colours[2], "#102030");
  assert_int_equal(scene->edge_count, 1);
  assert_int_equal(scene->edge_cells[0], 2);
  assert_int_equal(scene->edge_dxs[0], 1);
  assert_true(scene->is_chequered);
  assert_int_equal(scene->caption_count, 1);
  assert_true(scene->captions_above[0]);
  gp_state_free(game);
}

TEST(an_illegal_move_is_explained) {
  gp_state *game = state_of(bundled("chess"), "e2e4 f7f6 d1h5");
  const char *text = NULL;
  assert_ok(gp_state_explain(game, "a7a6", &text));
  assert_contains(text, "a7a6 is not legal:\nchess.game:");
  gp_state_free(game);
}

static const char FAILING[] =
    "players a, b\nvar n = 2\nvar x = 0\nmove on { n -= 1; x = 12 / n }\nevaluate 0\n";

TEST(rules_that_fail_say_where_and_the_state_can_go_back) {
  gp_game *rules = compiled(FAILING);
  gp_diagnostics *findings = NULL;
  assert_int_equal(gp_game_check(rules, 1, 0, &findings), GP_BAD_RULES);
  assert_int_equal(gp_diagnostics_get(findings, 0)->line, 4);
  gp_diagnostics_free(findings);
  gp_searcher *searcher = NULL;
  assert_ok(gp_searcher_create(rules, &searcher));
  gp_state *game = state_of(rules, "on");
  const gp_report *report = NULL;
  assert_int_equal(gp_search(searcher, game, 3, 0, 0, &report), GP_RULES_FAILED);
  assert_int_equal(gp_state_play_text(game, "on"), GP_RULES_FAILED);
  assert_contains(gp_state_error(game), "test.game:4: ");
  assert_ok(gp_state_undo(game));
  assert_int_equal(move_count(game), 1);
  gp_state_free(game);
  gp_searcher_free(searcher);
}

static bool stop_at_depth_three(void *calls, const gp_report *so_far) {
  ++*(int *)calls;
  return so_far->depth < 3;
}

TEST(a_search_keeps_to_its_limits_and_reports_its_progress) {
  static const char RULES[] = "extends \"chess\"\nevaluate count(mine) - count(theirs)\n";
  gp_game *rules = compiled(RULES);
  gp_searcher *searcher = NULL;
  assert_ok(gp_searcher_create(rules, &searcher));
  gp_state *game = state_of(rules, "f2f3 e7e5 g2g4");
  const gp_report *report = NULL;
  assert_ok(gp_search(searcher, game, 3, 0, 0, &report));
  assert_string_equal(report->move, "d8h4");
  assert_int_equal(report->outcome, GP_WIN);
  assert_string_equal(report->value, "win in 1");

  assert_ok(gp_state_reset(game));
  assert_ok(gp_search(searcher, game, 0, 500, 0, &report));
  assert_int_equal(report->nodes, 500);
  int calls = 0;
  gp_searcher_set_progress(searcher, stop_at_depth_three, &calls);
  assert_ok(gp_search(searcher, game, 0, 0, 0, &report));
  assert_true(calls >= 3);
  assert_ok(gp_searcher_set_agent(searcher, "mcts:nodes=30"));
  gp_searcher_set_progress(searcher, NULL, NULL);
  assert_ok(gp_search(searcher, game, 0, 0, 0, &report));
  assert_int_equal(report->nodes, 30);
  assert_ok(gp_state_play_text(game, report->move));
  assert_int_equal(gp_searcher_set_agent(searcher, "mtcs"), GP_REFUSED);
  assert_contains(gp_searcher_error(searcher), "Did you mean 'mcts'?");
  assert_int_equal(gp_search(searcher, game, 0, 0, NAN, &report), GP_REFUSED);
  gp_state_free(game);
  gp_searcher_free(searcher);
}

static bool stop_learning(void *has_learned, const gp_report *so_far) {
  *(bool *)has_learned |= so_far->learned < 1;
  return false;
}

TEST(learning_that_was_stopped_begins_again) {
  gp_game *rules = bundled("connect-four");
  gp_searcher *searcher = NULL;
  assert_ok(gp_searcher_create(rules, &searcher));
  gp_state *game = state_of(rules, "");
  for (int i = 0; i < 2; i++) {
    bool has_learned = false;
    gp_searcher_set_progress(searcher, stop_learning, &has_learned);
    const gp_report *report = NULL;
    assert_ok(gp_search(searcher, game, 4, 0, 0, &report));
    assert_true(has_learned);
    assert_ok(gp_state_play_text(game, report->move));
  }
  gp_searcher_free(searcher);
  gp_state_free(game);
}

TEST(a_games_tests_run_under_their_own_params) {
  gp_game *rules = NULL;
  assert_ok(gp_load("connect-four", (const char *[]){"width=8", NULL}, 0, &rules, NULL));
  gp_diagnostics *findings = NULL;
  assert_ok(gp_game_check(rules, 1, 0, &findings));
  gp_diagnostics_free(findings);
  gp_game_free(rules);
}

TEST(a_batch_that_refuses_an_ended_start_plays_on) {
  gp_game *rules = NULL;
  assert_ok(gp_load("tic-tac-toe", NULL, 0, &rules, NULL));
  gp_batch *batch = NULL;
  assert_ok(gp_batch_create(rules, 1, 0, 0, &batch));
  assert_ok(gp_batch_reset(batch, 1, NULL));
  gp_state *ended = state_of(rules, "a1 b1 a2 b2 a3");
  assert_int_equal(gp_batch_reset(batch, 1, ended), GP_REFUSED);
  int32_t action = 0;
  assert_ok(gp_batch_random_actions(batch, &action));
  gp_state_free(ended);
  gp_batch_free(batch);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mistakes_come_with_their_places),
      cmocka_unit_test(params_change_the_game_and_bad_ones_are_named),
      cmocka_unit_test(every_bundled_game_loads_and_plays),
      cmocka_unit_test(moves_are_played_and_undone_and_a_bad_one_changes_nothing),
      cmocka_unit_test(moves_are_narrowed_one_pick_at_a_time),
      cmocka_unit_test(an_outcome_has_its_chance),
      cmocka_unit_test(a_scene_has_pieces_layers_and_captions),
      cmocka_unit_test(a_scene_has_stacks_and_the_look),
      cmocka_unit_test(an_illegal_move_is_explained),
      cmocka_unit_test(rules_that_fail_say_where_and_the_state_can_go_back),
      cmocka_unit_test(a_search_keeps_to_its_limits_and_reports_its_progress),
      cmocka_unit_test(learning_that_was_stopped_begins_again),
      cmocka_unit_test(a_games_tests_run_under_their_own_params),
      cmocka_unit_test(a_batch_that_refuses_an_ended_start_plays_on),
  };
  return RUN_TESTS(tests);
}
