/* Views, knowledge and payoffs, through the public header. */
#include "tests/support/support.h"

#include <math.h>

#include "api/gameplay.h"

#define assert_ok(call) assert_int_equal(call, GP_OK)

static gp_state *state_after(const char *name, const char *moves) {
  gp_game *game;
  gp_state *made;
  assert_ok(gp_load(name, NULL, 0, &game, NULL));
  assert_ok(gp_state_create(game, &made));
  gp_game_free(game);
  assert_ok(gp_state_play_text(made, moves));
  return made;
}

static uint64_t key_after(gp_state *game, const char *moves, int player) {
  const gp_knowledge *knowledge;
  assert_ok(gp_state_reset(game));
  assert_ok(gp_state_play_text(game, moves));
  assert_ok(gp_state_knowledge(game, player, &knowledge));
  return knowledge->key;
}

TEST(a_player_knows_their_own_card_and_the_bets) {
  gp_state *game = state_after("kuhn-poker", "J K check bet");
  const char *view;
  assert_ok(gp_state_write_view(game, 0, &view));
  assert_contains(view, "J,?1 ?1");
  const gp_knowledge *knowledge;
  assert_ok(gp_state_knowledge(game, 0, &knowledge));
  assert_string_equal(knowledge->text, "holding J, after check, bet");
  assert_int_equal(key_after(game, "J K check bet", 0), key_after(game, "J Q check bet", 0));
  assert_int_not_equal(key_after(game, "J K check", 1), key_after(game, "J Q check", 1));
  assert_int_equal(gp_state_write_view(game, 2, &view), GP_REFUSED);
  assert_contains(gp_state_error(game), "no player 2");
  assert_int_equal(gp_state_knowledge(game, -1, &knowledge), GP_REFUSED);
  gp_state_free(game);
}

TEST(a_view_hides_cells_and_kinds) {
  enum { A1 = 0, B1 = 1, B2 = 4 };
  gp_state *game = state_after("phantom-tic-tac-toe", "b2 a1");
  const gp_scene *scene;
  assert_ok(gp_state_view_scene(game, 0, &scene));
  assert_true(scene->unseen[A1] && scene->unseen[B1] && !scene->unseen[B2]);
  assert_int_equal(scene->owners[A1], GP_NOBODY);
  assert_int_equal(scene->owners[B2], 0);
  assert_ok(gp_state_scene(game, &scene));
  assert_false(scene->unseen[A1]);
  assert_int_equal(scene->owners[A1], 1);
  gp_state_free(game);

  game = state_after("stratego", "f");
  assert_ok(gp_state_view_scene(game, 1, &scene));
  assert_string_equal(scene->kinds[B1], "unknown");
  assert_int_equal(scene->owners[B1], 0);
  gp_state_free(game);
}

TEST(the_order_of_moves_tells_no_secret) {
  gp_state *game = state_after("phantom-tic-tac-toe", "b1");
  const char *const first[] = {"a1", "b1", "c1"};
  for (int i = 0; i < 3; i++) {
    const gp_move *move;
    assert_ok(gp_state_move(game, i, &move));
    assert_string_equal(move->text, first[i]);
  }
  gp_state_free(game);
}

TEST(a_round_ends_in_payoffs) {
  gp_state *game = state_after("rock-paper-scissors", "rock");
  const gp_turn *turn;
  assert_ok(gp_state_turn(game, &turn));
  assert_true(turn->is_in_round && turn->mover == 1);
  assert_ok(gp_state_play_text(game, "paper"));
  assert_ok(gp_state_turn(game, &turn));
  assert_true(turn->is_over && !turn->is_in_round);
  assert_true(turn->payoffs[0] == -1 && turn->payoffs[1] == 1);
  gp_state_free(game);

  game = state_after("tic-tac-toe", "a1 a2 b1 b2 c1");
  assert_ok(gp_state_turn(game, &turn));
  assert_true(turn->payoffs[0] == 1 && turn->payoffs[1] == -1);
  gp_state_free(game);
}

TEST(a_searcher_plays_a_game_of_cards_to_its_end) {
  gp_game *rules;
  gp_state *game;
  gp_searcher *searcher;
  const char *const params[] = {"colours=2", "values=3", NULL};
  assert_ok(gp_load("hanabi", params, 0, &rules, NULL));
  const gp_game_info *info = gp_game_describe(rules);
  assert_true(info->has_secrets && info->has_teams && info->has_payoffs && !info->has_rounds);
  assert_int_equal(info->teams[1], 0);
  assert_ok(gp_state_create(rules, &game));
  assert_ok(gp_searcher_create(rules, &searcher));
  uint64_t seed = 1;
  const gp_turn *turn;
  while (gp_state_turn(game, &turn) == GP_OK && !turn->is_over) {
    const gp_report *report;
    if (turn->is_roll) {
      assert_ok(gp_state_play_random(game, &seed));
      continue;
    }
    assert_ok(gp_search(searcher, game, 0, 20, 0, &report));
    assert_ok(gp_state_play_text(game, report->move));
  }
  assert_true(turn->is_over && turn->payoffs[0] == turn->payoffs[1]);
  gp_searcher_free(searcher);
  gp_state_free(game);
  gp_game_free(rules);
}

/* Two of the six cards are kings, and then one of the five that are left. */
TEST(a_deal_is_weighed_by_the_copies_that_are_left) {
  gp_state *game = state_after("leduc-poker", "K");
  int count;
  assert_ok(gp_state_count_moves(game, &count));
  assert_int_equal(count, 3);
  for (int i = 0; i < count; i++) {
    const gp_move *move;
    assert_ok(gp_state_move(game, i, &move));
    assert_int_equal(lround(100 * move->chance), strcmp(move->text, "K") ? 40 : 20);
  }
  gp_state_free(game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_player_knows_their_own_card_and_the_bets),
      cmocka_unit_test(a_view_hides_cells_and_kinds),
      cmocka_unit_test(the_order_of_moves_tells_no_secret),
      cmocka_unit_test(a_round_ends_in_payoffs),
      cmocka_unit_test(a_searcher_plays_a_game_of_cards_to_its_end),
      cmocka_unit_test(a_deal_is_weighed_by_the_copies_that_are_left),
  };
  return RUN_TESTS(tests);
}
