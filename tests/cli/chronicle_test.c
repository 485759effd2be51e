/* Over random games: what a person is shown on their turn follows from what their player knows. */
#include "tests/support/support.h"

#include "cli/play/chronicle.h"
#include "interp/secrets/knowledge.h"

enum { GAMES = 150, STEPS = 12, WIDTH = 80 };

typedef struct {
  uint64_t key, position;
  const char *screen;
} Turn;

typedef VECTOR(Turn) Turns;

static Turn turn_at(Engine *engine) {
  const Game *game = engine_game(engine);
  int mover = engine_mover(engine);
  Chronicle chronicle;
  chronicle_start(&chronicle, engine, mover, (DrawStyle){.width = WIDTH});
  chronicle_follow(&chronicle, engine, NULL);
  chronicle_end_deal(&chronicle);
  Text screen = {0};
  text_add(&screen, text_string(&chronicle.lines));
  Position view = engine_view(engine, player_alone(mover), NEW_ARRAY(uint64_t, view_words(game)));
  draw_position(game, view, (DrawStyle){.has_colour = true, .marked = chronicle.marked}, &screen);
  position_write(game, view, &screen);
  draw_state(engine, false, &screen);
  draw_legal_moves(engine, WIDTH, &screen);
  Witness *witness = witness_create(game, mover);
  Turn turn = {witness_follow(witness, engine, &screen)->key, engine_key(engine),
               collected_text(&screen)};
  witness_free(witness);
  chronicle_free(&chronicle);
  return turn;
}

static Turns random_turns(const Game *game) {
  Engine *engine = engine_create(game);
  MoveList list = {0};
  Random random = {1};
  Turns turns = {0};
  for (int i = 0; i < GAMES; i++) {
    engine_reset(engine);
    for (int step = 0; step < STEPS && !engine_is_over(engine); step++) {
      if (!engine_is_chance(engine)) PUSH(turns, turn_at(engine));
      engine_play_random(engine, &list, &random);
    }
  }
  move_list_free(&list);
  engine_free(engine);
  return turns;
}

TEST(the_screen_says_no_more_and_no_less_than_the_player_knows) {
  static const char *const games[][2] = {
      {"leduc-poker", NULL},       {"liars-dice", "sides=3"},        {"goofspiel", "hidden=true"},
      {"oshi-zumo", NULL},         {"phantom-tic-tac-toe", NULL},    {"dark-hex", "abrupt=true"},
      {"battleship", NULL},        {"hanabi", "colours=1 values=4"}, {"stratego", NULL},
      {"love-letter", "players=3"}};
  for (size_t i = 0; i < COUNT_OF(games); i++) {
    const Game *game = test_game(games[i][0], games[i][1]);
    Turns turns = random_turns(game);
    /* Cards that are dealt to one hand in a row are not shown in their order. */
    bool shows_all = strcmp(games[i][0], "love-letter") != 0;
    int lookalikes = 0;
    for (const Turn *a = turns.items; a < turns.items + turns.count; a++) {
      for (const Turn *b = turns.items; b < a; b++) {
        if (a->key != b->key && shows_all) assert_string_not_equal(a->screen, b->screen);
        if (a->key != b->key || a->position == b->position) continue;
        assert_string_equal(a->screen, b->screen);
        lookalikes++;
      }
    }
    assert_true(lookalikes > 0);
    game_free(game);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_screen_says_no_more_and_no_less_than_the_player_knows),
  };
  return RUN_TESTS(tests);
}
