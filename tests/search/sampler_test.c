/* How often the sampler gives each world, against chances that are worked out here by Bayes' rule,
 * with the other player choosing at random. */
#include <math.h>

#include "search/secrets/sampler.h"
#include "tests/support/support.h"

enum { DRAWS = 6000 };

static const double TOLERANCE = 0.035;

/* The part of the worlds in which the rules' `evaluate` is 1 for the mover. */
static double part_of_worlds(const char *rules, const char *moves) {
  const Game *game = test_game_from_text(rules, NULL);
  Engine *engine = test_engine(game, NULL, moves);
  int player = engine_mover(engine);
  Witness *witness = witness_create(game, player);
  Sampler *sampler = sampler_create(game);
  Text error = {0};
  Random random = {1};
  const Knowledge *knowledge = witness_follow(witness, engine, &error);
  assert_int_equal(sampler_fit(sampler, knowledge, &random, (Cutoff){0}, &error), WORLD_FITS);
  int count = 0;
  for (int i = 0; i < DRAWS; i++) {
    sampler_stir(sampler);
    sampler_stir(sampler);
    engine_copy(engine, sampler_world(sampler));
    count += engine_evaluate(engine, 0, player);
  }
  sampler_free(sampler);
  witness_free(witness);
  engine_free(engine);
  game_free(game);
  return (double)count / DRAWS;
}

static void check_chance(const char *rules, const char *moves, const char *event, double chance) {
  double found =
      part_of_worlds(collected_format("%s\nevaluate (1 if %s else 0)", rules, event), moves);
  if (fabs(found - chance) > TOLERANCE)
    fail_msg("%s: in %.3f of the worlds, and not %.3f", event, found, chance);
}

#define TWO_HANDS                                                                                  \
  "players a, b\npile hand[player] secret\npile table\npile deck = all_cards seen by nobody\n"

TEST(copies_make_a_face_likelier) {
  const char *rules = TWO_HANDS "cards ace * 4, king * 2, queen\n"
                                "setup { for p in players { deal 1 from deck to hand[p] } }\n"
                                "move wait {}";
  check_chance(rules, "ace king", "hand[b] == ace", 3.0 / 6);
  check_chance(rules, "ace king", "hand[b] == queen", 1.0 / 6);
}

/* With two different cards, either is played half of the time; with a pair, always. Of the 15 pairs
 * of cards, 3 are two aces and 9 have one: 3 against 9 / 2. */
TEST(a_card_that_was_played_was_likelier_forced) {
  const char *rules =
      TWO_HANDS "cards ace * 3, king * 2, queen\n"
                "setup { deal 2 from deck to hand[a] }\n"
                "move show { pick c in hand[me]; c -> table }\nmove wait { require me == b }";
  check_chance(rules, "ace king ace", "hand[a] == ace", 3 / 7.5);
}

/* The 2 was played from 2 and one other, and was forced only beside a 5 or a 6: 2 against 3 / 2. */
TEST(so_it_is_without_copies) {
  const char *rules =
      TWO_HANDS "cards value in 1..6\nsetup { deal 2 from deck to hand[a] }\n"
                "move show { pick c in hand[me]; require value(c) < 5; c -> table }\n"
                "move wait { require me == b }";
  check_chance(rules, "2 3 2", "value(hand[a]) > 4", 2 / 3.5);
}

/* The host shows a goat behind door 2: always if the car is behind 3, and half of the time if it is
 * behind the guest's door 1. */
TEST(the_guest_of_monty_hall_should_switch) {
  const char *rules = "players host, guest\nvar car = 0 seen by host\n"
                      "setup { roll door in 1..3 secret; car = door }\n"
                      "move open { pick door in 2..3; require me == guest or door != car }";
  check_chance(rules, "door=1 2", "car == 3", 2.0 / 3);
}

/* Each of the 3 first picks is as likely, however many second picks it allows. */
TEST(secret_moves_are_as_likely_as_random_play_makes_them) {
  const char *rules =
      "players a, b\nvar most = 0 seen by a\nvar kept = 0 seen by a\n"
      "move bound { pick n in 1..3 secret; most = n; next me }\n"
      "move keep { pick n in 1..most secret; kept = n }\nmove wait {}\n"
      "turn { if me == b { move wait } else if most == 0 { move bound } else { move keep } }";
  check_chance(rules, "2 1", "most == 1", 1.0 / 3);
  check_chance(rules, "2 1", "kept == 1", (1 + 1.0 / 2 + 1.0 / 3) / 3);
}

/* Of the four cells, b tries a's first in one case of four. */
TEST(steps_that_pass_unseen_come_as_often_as_they_should) {
  const char *rules = "extends \"phantom-tic-tac-toe\"\nparam width = 2\nparam height = 2";
  check_chance(rules, "a1 b2", "a1 in tried[noughts]", 1.0 / 4);
}

/* Of the ways to lay a ship of two in a row of five, a miss at b1 leaves cd and de. */
TEST(a_miss_rules_out_ships) {
  const char *rules = "extends \"battleship\"\nparam width = 5\nparam height = 1";
  check_chance(rules, "a1e c1e b1 e1", "e1 in hull[second]", 1.0 / 2);
}

/* There are 2.6 million such hands, so it must be found from the cards that the variable names. */
TEST(a_hand_that_a_variable_shows_is_found) {
  const char *rules = TWO_HANDS "cards value in 1..52\nvar shown = no_cards\n"
                                "setup { deal 5 from deck to hand[b]; shown = hand[b] }\n"
                                "move wait {}";
  check_chance(rules, "9 18 27 36 45", "sum(value(c) for c in hand[b]) == 135", 1);
}

TEST(a_world_counts_repetitions_from_the_start) {
  const char *rules = "players a, b\nvar seen[player] = 0\n"
                      "move wait { seen[me] = repeats() }\nturn { together move }";
  check_chance(rules, "wait wait", "seen[a] == 1", 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_make_a_face_likelier),
      cmocka_unit_test(a_card_that_was_played_was_likelier_forced),
      cmocka_unit_test(so_it_is_without_copies),
      cmocka_unit_test(the_guest_of_monty_hall_should_switch),
      cmocka_unit_test(secret_moves_are_as_likely_as_random_play_makes_them),
      cmocka_unit_test(steps_that_pass_unseen_come_as_often_as_they_should),
      cmocka_unit_test(a_miss_rules_out_ships),
      cmocka_unit_test(a_hand_that_a_variable_shows_is_found),
      cmocka_unit_test(a_world_counts_repetitions_from_the_start),
  };
  return RUN_TESTS(tests);
}
