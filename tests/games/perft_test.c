/* The number of move sequences of each length, against the counts of other programs. RBG is
 * Regular Boardgames. */
#include <inttypes.h>
#include <stdlib.h>

#include "tests/games/effort.h"
#include "tests/support/support.h"

enum { MOST_DEPTHS = 10, QUICK_LEAVES = 300000, SUITE_DEPTH = 4 };

typedef struct {
  const char *game, *settings, *source;
  uint64_t leaves[MOST_DEPTHS]; /* from depth 1 */
} Counts;

static const Counts openings[] = {
    {"tic-tac-toe",
     NULL,
     "RBG, OpenSpiel",
     {9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872}},
    {"connect-four",
     NULL,
     "RBG, OpenSpiel",
     {7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572}},
    {"breakthrough", NULL, "RBG, OpenSpiel", {22, 484, 11132, 256036, 6182818, 149264638}},
    {"reversi",
     NULL,
     "RBG, a hand-written program",
     {4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571056}},
    {"hex", NULL, "OpenSpiel, a hand-written program", {121, 14520, 1727880, 203889840}},
    {"gomoku", NULL, "RBG, a hand-written program", {225, 50400, 11239200}},
    {"english-draughts",
     NULL,
     "RBG, a hand-written program",
     {7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564}},
    {"chess", NULL, "Stockfish", {20, 400, 8902, 197281, 4865609, 119060324}},
    {"international-draughts",
     NULL,
     "RBG to depth 7; the published figure for 8",
     {9, 81, 658, 4265, 27117, 167140, 1049442, 6483961}},
    {"amazons", NULL, "RBG", {2176, 4307152}},
    {"nine-mens-morris", NULL, "RBG", {24, 552, 12144, 255024, 5140800, 99274176}},
    {"yavalath", NULL, "RBG", {61, 3660, 215940, 12524520}},
    {"havannah", "size=4", "OpenSpiel", {37, 1332, 46620, 1585080, 52307640}},
    {"y", "size=9", "OpenSpiel", {45, 1980, 85140, 3575880}},
    {"pentago", NULL, "RBG, OpenSpiel", {288, 80640, 21934080}},
    {"ultimate-tic-tac-toe", NULL, "OpenSpiel", {81, 720, 6336, 55080, 473256}},
    {"dots-and-boxes", NULL, "OpenSpiel", {24, 552, 12144, 255024, 5100480}},
    {"kalah", NULL, "OpenSpiel", {6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490, 13519607}},
    {"oware", NULL, "OpenSpiel", {6, 36, 190, 1014, 5219, 27332, 139157, 711414, 3592872}},
    {"clobber", NULL, "OpenSpiel, Fairy-Stockfish", {49, 2116, 80063, 2630382, 74662024}},
    {"ataxx", NULL, "libataxx's tests", {16, 256, 6460, 155888, 4752668}},
    {"lines-of-action", NULL, "a hand-written program", {36, 1244, 44952, 1563208}},
    {"quoridor", NULL, "OpenSpiel", {131, 16677, 2062264}},
    {"go", NULL, "arithmetic", {82, 6643, 531522}},
    {"nim", NULL, "OpenSpiel", {16, 206, 2116, 17338, 113912, 602492}},
    {"los-alamos-chess", NULL, "Fairy-Stockfish", {10, 100, 1212, 14332, 191846}},
    {"crazyhouse", NULL, "Fairy-Stockfish", {20, 400, 8902, 197281, 4888832}},
    {"minishogi", NULL, "Fairy-Stockfish", {14, 181, 2512, 35401}},
    {"xiangqi", NULL, "Fairy-Stockfish", {44, 1920, 79666, 3290240}},
    {"shogi", NULL, "the published figures", {30, 900, 25470, 719731, 19861490}},
    {"tak", NULL, "the published figures", {25, 600, 43320, 2999784, 187855252}},
    {"hive", NULL, "Mzinga's published figures", {4, 96, 1440, 21600, 516240, 12219480}},
};

/* From the Chess Programming Wiki's "Perft Results". */
static const struct {
  const char *position;
  uint64_t leaves[MOST_DEPTHS];
} chess_positions[] = {
    {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
     {48, 2039, 97862, 4085603}},
    {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", {14, 191, 2812, 43238, 674624}},
    {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", {6, 264, 9467, 422333}},
    {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", {44, 1486, 62379, 2103487}},
    {"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
     {46, 2079, 89890, 3894594}},
};

static void assert_leaves(Engine *engine, const char *start, int depth, uint64_t expected) {
  uint64_t found = engine_perft(engine, depth);
  if (engine_fault(engine)) fail_msg("%s: %s", start, engine_fault(engine)->message);
  if (found != expected)
    fail_msg("%s has %" PRIu64 " leaves at depth %d, not %" PRIu64, start, found, depth, expected);
}

static void assert_counts(const Game *game, const char *position, const char *label,
                          const uint64_t leaves[MOST_DEPTHS]) {
  Engine *engine = test_engine(game, position, NULL);
  for (int i = 0; i < MOST_DEPTHS && leaves[i]; i++)
    if (leaves[i] <= QUICK_LEAVES || is_thorough()) assert_leaves(engine, label, i + 1, leaves[i]);
  engine_free(engine);
}

TEST(each_opening_has_the_counts_of_other_programs) {
  for (const Counts *row = openings; row < openings + COUNT_OF(openings); row++) {
    const Game *game = test_game(row->game, row->settings);
    assert_counts(game, NULL, collected_format("%s (by %s)", row->game, row->source), row->leaves);
    game_free(game);
  }
}

TEST(chess_has_the_well_known_counts) {
  const Game *chess = test_game("chess", "draws=false");
  for (size_t i = 0; i < COUNT_OF(chess_positions); i++)
    assert_counts(chess, chess_positions[i].position, chess_positions[i].position,
                  chess_positions[i].leaves);
  game_free(chess);
}

/* A line is "POSITION ;D1 20 ;D2 400". Gives the number of counts that were compared: those up to
 * so many leaves, or with 0 those up to SUITE_DEPTH. */
static int compare_suite_line(const Game *game, char *line, uint64_t most_leaves) {
  const char *position = strsep(&line, ";");
  if (!line) return 0;
  Engine *engine = test_engine(game, position, NULL);
  int compared = 0;
  for (char *entry; (entry = strsep(&line, ";"));) {
    assert_int_equal(entry[0], 'D');
    int depth = (int)strtol(entry + 1, &entry, 10);
    uint64_t leaves = strtoull(entry, NULL, 10);
    if (most_leaves ? leaves > most_leaves : depth > SUITE_DEPTH) continue;
    assert_leaves(engine, position, depth, leaves);
    compared++;
  }
  engine_free(engine);
  return compared;
}

/* models/count.py writes these, from plain models of the games and from GNU Backgammon. Each line
 * begins with its game. */
TEST(positions_from_other_models_have_their_counts) {
  char *rest = collected_format("%s", read_whole_file("tests/games/models.epd"));
  const Game *game = NULL;
  const char *loaded = "";
  for (char *line; (line = strsep(&rest, "\n")) && *line;) {
    const char *name = strsep(&line, " ");
    if (strcmp(name, loaded) != 0) {
      if (game) game_free(game);
      game = test_game(name, NULL);
      loaded = name;
    }
    assert_true(compare_suite_line(game, line, is_thorough() ? UINT64_MAX : QUICK_LEAVES) > 0);
  }
  assert_non_null(game);
  game_free(game);
}

/* chess.epd has positions from random games, with the counts of `go perft` in Stockfish 15.1. */
TEST(chess_has_the_counts_of_a_perft_suite) {
  const char *given = getenv("PERFT_SUITE");
  const char *path = given ? given : "tests/games/chess.epd";
  const Game *chess = test_game("chess", "draws=false");
  char *rest = collected_format("%s", read_whole_file(path));
  int compared = 0;
  for (char *line; (line = strsep(&rest, "\n"));) compared += compare_suite_line(chess, line, 0);
  assert_true(compared > 0);
  game_free(chess);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_opening_has_the_counts_of_other_programs),
      cmocka_unit_test(positions_from_other_models_have_their_counts),
      cmocka_unit_test(chess_has_the_well_known_counts),
      cmocka_unit_test(chess_has_the_counts_of_a_perft_suite),
  };
  return RUN_TESTS(tests);
}
