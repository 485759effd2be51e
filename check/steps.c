#include "check/steps.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "interp/notation.h"
#include "interp/secrets/knowledge.h"
#include "interp/text/moves.h"
#include "interp/text/position_text.h"
#include "search/agent.h"

enum { MOST_LISTED = 20 };

typedef VECTOR(const char *) Strings;

/* ---- Moves ---- */

static Strings split_moves(const char *text) {
  char *rest = collected_format("%s", text ? text : "");
  Strings words = {0};
  while (rest) {
    const char *word = strsep(&rest, " \t\r\n,");
    if (*word) PUSH(words, word);
  }
  return words;
}

static const char *listed(Strings words) {
  Text text = {0};
  for (int i = 0; i < words.count && i < MOST_LISTED; i++)
    text_format(&text, "%s%s", i ? " " : "", words.items[i]);
  if (words.count > MOST_LISTED) text_format(&text, " and %d more", words.count - MOST_LISTED);
  return collected_text(&text);
}

/* A step's moves, compared with the legal ones. */
typedef struct {
  Strings legal, illegal; /* as the test spells them */
  Strings left_out;       /* legal, but not in the step */
  VECTOR(Move) named;     /* the legal ones */
} MoveComparison;

static bool names_move(const MoveComparison *moves, Move move) {
  for (int i = 0; i < moves->named.count; i++)
    if (moves->named.items[i] == move) return true;
  return false;
}

static MoveComparison compare_moves(const TestStep *step, Engine *engine) {
  MoveComparison moves = {0};
  Strings words = split_moves(step->text);
  MoveList list = {0};
  Text ignored = {0};
  for (int i = 0; i < words.count; i++) {
    Move move = engine_read_move(engine, words.items[i], READ_EXACTLY, &list, &ignored);
    if (move == NO_MOVE) {
      PUSH(moves.illegal, words.items[i]);
    } else {
      PUSH(moves.legal, words.items[i]);
      PUSH(moves.named, move);
    }
  }
  engine_legal_moves(engine, &list);
  MoveTexts texts = engine_move_texts(engine, &list);
  for (int i = 0; i < list.count; i++)
    if (!names_move(&moves, list.moves[i]))
      PUSH(moves.left_out, collected_format("%s", texts.texts[i]));
  move_texts_free(&texts);
  move_list_free(&list);
  text_free(&ignored);
  return moves;
}

static const char *are(Strings words, const char *what) {
  return collected_format("%s %s %s", listed(words), words.count > 1 ? "are" : "is", what);
}

static const char *check_moves(const TestStep *step, Engine *engine) {
  MoveComparison moves = compare_moves(step, engine);
  if (step->kind == STEP_ILLEGAL) return moves.legal.count ? are(moves.legal, "legal") : NULL;
  if (step->kind == STEP_MOVES_COUNT)
    return moves.left_out.count == step->number
               ? NULL
               : collected_format("the legal moves number %d, not %" PRId64 "%s%s",
                                  moves.left_out.count, step->number,
                                  moves.left_out.count ? ": " : "", listed(moves.left_out));
  const char *wrong = moves.illegal.count ? are(moves.illegal, "not legal") : NULL;
  if (step->kind != STEP_MOVES_ARE || !moves.left_out.count) return wrong;
  const char *missing = are(moves.left_out, "legal but not listed");
  return wrong ? collected_format("%s, and %s", wrong, missing) : missing;
}

/* ---- The best move ---- */

CompileOptions step_compile_options(void) {
  static const char *const zero[] = {"0"};
  return (CompileOptions){.evaluation_count = 1, .evaluations = zero};
}

typedef struct {
  Checker *checker;
  atomic_bool stop;
} SearchWatch;

static void watch_search(void *context, const Choice *so_far, bool is_new_depth) {
  (void)so_far;
  (void)is_new_depth;
  SearchWatch *watch = context;
  watch->stop = checker_must_stop(watch->checker);
}

/* A test must mean the same in every version, so nothing is learned: without an `evaluate` in the
 * file, the search sees only results. */
static bool search(Checker *checker, Evaluations *evaluations, Engine *engine, int depth,
                   Choice *choice, Text *error) {
  const Game *game = engine_game(engine);
  AgentSpec spec = {.kind = &alphabeta_agent, .limits.depth = depth, .skips_quiescence = true};
  if (!game->has_evaluate && game_suits_minimax(game)) {
    spec.evaluate = collected_format("%s", step_compile_options().evaluations[0]);
    spec.evaluation = 1;
  }
  AgentSetup setup = {evaluations_get(evaluations, &spec, error), checker->plan.memory_mb, 1};
  Agent *agent = agent_create(game, &spec, &setup, error);
  SearchWatch watch = {.checker = checker};
  Request request = {.stop = &watch.stop, .on_progress = watch_search, .context = &watch};
  bool has_chosen = agent_choose(agent, engine, &request, choice, error);
  agent_free(agent);
  return has_chosen;
}

static const char *check_choice(Checker *checker, Evaluations *evaluations, const TestStep *step,
                                Engine *engine) {
  if (engine_is_over(engine)) return "the game is over, so there is no move to choose";
  if (engine_is_chance(engine)) return "a roll comes next; play its outcome first";
  if (step->depth < 1 || step->depth > MAX_DEPTH)
    return collected_format("the depth must be from 1 to %d", MAX_DEPTH);
  MoveComparison moves = compare_moves(step, engine);
  if (moves.illegal.count) return are(moves.illegal, "not legal");
  Choice choice;
  Text text = {0};
  if (!search(checker, evaluations, engine, step->depth, &choice, &text))
    return collected_text(&text);
  if (names_move(&moves, choice.move) == (step->kind == STEP_BEST)) return NULL;
  text_format(&text, "at depth %d the search chooses ", step->depth);
  engine_write_move(engine, choice.move, &text);
  return collected_text(&text);
}

/* ---- Positions and results ---- */

/* Variables that the test leaves out at the end may be anything. */
static bool starts_with_words(const char *text, const char *words) {
  size_t length = strlen(words);
  return !strncmp(text, words, length) && (!text[length] || text[length] == ' ');
}

static const char *check_position(const TestStep *step, Engine *engine) {
  const char *actual = engine_position_text(engine);
  if (starts_with_words(actual, step->text)) return NULL;
  Engine *expected = engine_create(engine_game(engine));
  Text error = {0};
  engine_use_notation(expected, engine_notation(engine));
  if (engine_read_position_as(expected, step->text, POSITION_TRUSTED, &error) &&
      strcmp(engine_position_text(expected), actual) != 0)
    text_add(&error, "the position is another");
  engine_free(expected);
  return error.length ? collected_text(&error) : NULL;
}

static const char *check_unsound(const TestStep *step, const Engine *engine) {
  Engine *trial = engine_create_earlier(engine, engine_height(engine));
  Text error = {0};
  Text reason = {0};
  if (engine_read_position_as(trial, step->text, POSITION_TRUSTED, &error) &&
      engine_read_position(trial, step->text, &reason))
    text_add(&error, "the position is sound");
  text_free(&reason);
  engine_free(trial);
  return error.length ? collected_text(&error) : NULL;
}

static const char *choose_notation(const TestStep *step, Engine *engine) {
  const Notation *notation = notation_named(engine_game(engine), step->text);
  Text error = {0};
  if (!notation) notation_write_unknown(engine_game(engine), step->text, &error);
  engine_use_notation(engine, notation);
  return notation ? NULL : collected_text(&error);
}

static bool result_holds(const TestStep *step, const Game *game, const Result *result, int player) {
  const Ending *ending = &game->endings[result->ending];
  if (step->kind == STEP_SCORE)
    return ending->kind == ENDING_SCORE &&
           (int64_t)result->scores[player] * (DECIMAL_SCALE / game->score_scale) == step->number;
  if (step->kind == STEP_PAYOFF)
    return llround(result_payoff(game, result, player) * DECIMAL_SCALE) == step->number;
  if (step->text && strcmp(step->text, ending->reason) != 0) return false;
  if (step->kind == STEP_DRAW) return result->is_draw;
  return step->kind == STEP_WINNER
             ? !result->is_draw && result->leaders == game->players[player].team
             : result_share(game, result, player) == 0;
}

static const char *describe_result(const Game *game, const Result *result) {
  const Ending *ending = &game->endings[result->ending];
  Text text = {0};
  text_add(&text, "the result is: ");
  if (result->winner != NO_PLAYER)
    text_format(&text, "%s wins", game->players[result->winner].name);
  else if (result->is_draw)
    text_add(&text, "draw");
  else
    text_add(&text, result->leaders ? "a shared win" : "a loss");
  for (int player = 0; ending->kind == ENDING_SCORE && player < game->player_count; player++)
    text_format(&text, ", %s scores %.10g", game->players[player].name,
                (double)result->scores[player] / game->score_scale);
  for (int player = 0; ending->kind == ENDING_PAYOFF && player < game->player_count; player++)
    text_format(&text, ", %s gets %.10g", game->players[player].name,
                result_payoff(game, result, player));
  if (ending->reason && *ending->reason) text_format(&text, ": %s", ending->reason);
  return collected_text(&text);
}

static const char *check_state(const TestStep *step, Engine *engine, int player) {
  const Game *game = engine_game(engine);
  bool is_over = engine_is_over(engine);
  if (engine_fault(engine)) return NULL;
  if (step->kind == STEP_MOVER && engine_mover(engine) == player) return NULL;
  if (!is_over) {
    if (step->kind == STEP_GOES_ON) return NULL;
    return collected_format("the game goes on, with %s to %s",
                            game->players[engine_mover(engine)].name,
                            engine_is_chance(engine) ? "roll" : "move");
  }
  Result result = engine_result(engine);
  bool is_about_result = step->kind != STEP_MOVER && step->kind != STEP_GOES_ON;
  if (is_about_result && result_holds(step, game, &result, player)) return NULL;
  return describe_result(game, &result);
}

/* ---- Who knows what ---- */

static const char *check_view(const TestStep *step, Engine *engine, int player) {
  const Game *game = engine_game(engine);
  uint64_t *room = collected_plain(view_words(game), sizeof *room);
  Text text = {0};
  position_write(game, engine_view(engine, player_alone(player), room), &text);
  const char *seen = collected_text(&text);
  if (starts_with_words(seen, step->text)) return NULL;
  return collected_format("%s sees \"%s\"", step->player, seen);
}

/* All that the player knows after these further moves, with the result. False on a bad move. */
static bool find_knowledge(const Engine *start, const char *moves, int player, uint64_t *key,
                           Text *error) {
  const Game *game = engine_game(start);
  Engine *engine = engine_create_earlier(start, engine_height(start));
  Witness *witness = witness_create(game, player);
  const Knowledge *knowledge =
      engine_play_text(engine, moves, error) ? witness_follow(witness, engine, error) : NULL;
  if (knowledge) *key = knowledge->key;
  if (knowledge && engine_is_over(engine)) {
    Result result = engine_result(engine);
    *key = hash_string(*key + result.leaders, game->endings[result.ending].reason);
    for (int seat = 0; seat < game->player_count; seat++)
      *key = hash_mix(*key, (uint64_t)result.scores[seat]);
  }
  witness_free(witness);
  engine_free(engine);
  return knowledge != NULL;
}

static const char *check_knowledge(const TestStep *step, const Engine *engine, int player) {
  Text error = {0};
  uint64_t first;
  uint64_t second;
  if (!find_knowledge(engine, step->text, player, &first, &error) ||
      !find_knowledge(engine, step->other_text, player, &second, &error))
    return collected_text(&error);
  if ((first == second) == (step->kind == STEP_CONFUSES)) return NULL;
  return collected_format("%s %s tell the two apart", step->player,
                          first == second ? "cannot" : "can");
}

/* ---- Perft ---- */

/* A move list for each height, in collected memory. */
typedef struct Level {
  MoveList list;
  struct Level *next;
} Level;

/* engine_perft() cannot be stopped, so it is given only the last ply. */
static uint64_t count_leaves(Checker *checker, Engine *engine, int depth, Level *level) {
  const Game *game = engine_game(engine);
  if (depth <= (game->has_chance || game->has_rounds ? 0 : 1)) return engine_perft(engine, depth);
  if (!level->next) level->next = NEW(Level);
  MoveList *list = &level->list;
  int rest = depth - engine_next_step(engine).is_ply;
  uint64_t leaves = 0;
  engine_legal_moves(engine, list);
  for (int i = 0; i < list->count && !checker_must_stop(checker); i++) {
    if (!engine_play(engine, list, list->moves[i])) break;
    leaves += count_leaves(checker, engine, rest, level->next);
    engine_undo(engine);
  }
  return leaves;
}

static const char *check_perft(Checker *checker, const TestStep *step, Engine *engine) {
  Level root = {0};
  uint64_t leaves = count_leaves(checker, engine, step->depth, &root);
  for (Level *level = &root; level; level = level->next) move_list_free(&level->list);
  if (leaves == (uint64_t)step->number) return NULL;
  return collected_format("perft %d is %" PRIu64 ", not %" PRId64, step->depth, leaves,
                          step->number);
}

const char *step_run(Checker *checker, Evaluations *evaluations, const TestStep *step,
                     Engine *engine) {
  const Game *game = engine_game(engine);
  int player = 0;
  while (step->player && player < game->player_count &&
         strcmp(game->players[player].name, step->player) != 0)
    player++;
  if (player == game->player_count)
    return collected_format("'%s' has no seat in this game", step->player);
  Text error = {0};
  switch (step->kind) {
  case STEP_POSITION:
    return engine_read_position_as(engine, step->text, POSITION_TRUSTED, &error)
               ? NULL
               : collected_text(&error);
  case STEP_UNSOUND: return check_unsound(step, engine);
  case STEP_NOTATION: return choose_notation(step, engine);
  case STEP_PLAY:
    return engine_play_text(engine, step->text, &error) ? NULL : collected_text(&error);
  case STEP_POSITION_IS: return check_position(step, engine);
  case STEP_MOVES_ARE:
  case STEP_MOVES_COUNT:
  case STEP_LEGAL:
  case STEP_ILLEGAL: return check_moves(step, engine);
  case STEP_MOVER:
  case STEP_WINNER:
  case STEP_LOSER:
  case STEP_DRAW:
  case STEP_GOES_ON:
  case STEP_SCORE:
  case STEP_PAYOFF: return check_state(step, engine, player);
  case STEP_SEES: return check_view(step, engine, player);
  case STEP_CONFUSES:
  case STEP_DISTINGUISHES: return check_knowledge(step, engine, player);
  case STEP_PERFT: return check_perft(checker, step, engine);
  case STEP_BEST:
  case STEP_AVOID: return check_choice(checker, evaluations, step, engine);
  }
  return NULL;
}
