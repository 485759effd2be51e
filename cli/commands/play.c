#include <strings.h>

#include "cli/command.h"
#include "cli/draw/draw.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/play/human.h"
#include "cli/terminal.h"

/* By name, else by number from 1, else by the text that positions use. */
static int find_player(const Game *game, const char *word) {
  for (int player = 0; player < game->player_count; player++)
    if (!strcasecmp(word, game->players[player].name)) return player;
  for (int player = 0; player < game->player_count; player++)
    if (!strcmp(word, collected_format("%d", player + 1))) return player;
  for (int player = 0; player < game->player_count; player++)
    if (!strcasecmp(word, game->players[player].text)) return player;
  return NO_PLAYER;
}

static bool seat_humans(const Options *options, Record *record) {
  const Game *game = engine_game(record->engine);
  for (int i = 0; i < options->humans.count; i++) {
    int player = find_player(game, options->humans.items[i]);
    if (player == NO_PLAYER) {
      const char *names = game->players[0].name;
      for (int other = 1; other < game->player_count; other++)
        names = collected_format("%s, %s", names, game->players[other].name);
      fail_usage(options, "--human: there is no player '%s'; the players are %s",
                 options->humans.items[i], names);
      return false;
    }
    record->is_human[player] = true;
  }
  return true;
}

static TurnEnd play_computer_move(Record *record) {
  Choice choice;
  if (!searcher_choose(record->searcher, record->engine, (Request){0}, &choice)) return TURN_FAILED;
  Text remark = {0};
  searcher_describe(record->searcher, &choice, &remark);
  record_move(record, choice.move, text_string(&remark));
  text_free(&remark);
  if (!interrupt_was_asked()) return TURN_GOES_ON;
  /* Against a person, Ctrl-C only means "move now". */
  if (!record->searcher->options->humans.count || interrupt_is_final()) return TURN_STOPS;
  interrupt_catch();
  return TURN_GOES_ON;
}

static TurnEnd play_game(const Options *options, Record *record) {
  Engine *engine = record->engine;
  Prompt *prompt = options->humans.count ? prompt_open(record->screen) : NULL;
  TurnEnd end = TURN_GOES_ON;
  while (end == TURN_GOES_ON && !engine_is_over(engine)) {
    if (engine_is_chance(engine))
      record_roll(record);
    else if (record->plies == options->max_plies)
      break;
    else if (record->is_human[engine_mover(engine)])
      end = human_answer(record, prompt);
    else
      end = play_computer_move(record);
  }
  if (prompt) prompt_close(prompt);
  return end;
}

static void show_start(const Options *options, const Record *record) {
  const Game *game = engine_game(record->engine);
  Text out = {0};
  text_paint(&out, terminal_has_colour(record->screen), STYLE_BOLD, "%s", game->name);
  text_add(&out, options->humans.count ? "\nType a move, or 'help'. Tab completes.\n\n" : "\n\n");
  text_print(&out, record->screen);
  if (!engine_is_chance(record->engine)) record_show_board(record, NULL);
}

/* The moves are the whole game so far, so that they can be given back to --moves. */
static void show_end(const Options *options, const Record *record, TurnEnd end) {
  Text moves = {0}, out = {0};
  text_add(&moves, options->moves ? options->moves : "");
  record_write(record, &moves);
  const char *list = text_string(&moves) + strspn(text_string(&moves), " ");
  if (end == TURN_STOPS && !engine_is_over(record->engine)) {
    text_format(&out, "stopped after %d %s", record->plies, record->plies == 1 ? "ply" : "plies");
    if (*list) text_add(&out, "; to go on, add --moves ");
    if (*list) text_add_quoted(&out, list);
  } else {
    if (*list) text_format(&out, "moves: %s\n", list);
    if (engine_is_over(record->engine))
      draw_state(record->engine, terminal_has_colour(record->screen), &out);
    else
      text_format(&out, "unfinished after %d plies (--max-plies sets the limit)", record->plies);
  }
  text_add(&out, "\n");
  text_print(&out, record->screen);
  text_free(&moves);
}

static void print_game_json(const Record *record, TurnEnd end) {
  Text moves = {0};
  record_write(record, &moves);
  bool goes_on = !engine_is_over(record->engine);
  print_json(json_pack("{so so si so sb sb}", "moves", words_json(text_string(&moves)), "result",
                       engine_result_json(record->engine), "plies", record->plies, "position",
                       position_json(record->engine), "unfinished", goes_on && end != TURN_STOPS,
                       "interrupted", goes_on && end == TURN_STOPS));
  text_free(&moves);
}

static ExitStatus play(Searcher *searcher, Engine *engine) {
  const Options *options = searcher->options;
  Record record = {.searcher = searcher, .engine = engine, .screen = stdout};
  if (options->wants_json) record.screen = options->humans.count ? stderr : NULL;
  if (!seat_humans(options, &record)) return STATUS_USAGE;
  if (record.screen) show_start(options, &record);
  TurnEnd end = play_game(options, &record);
  if (end == TURN_FAILED) return STATUS_FAILED;
  bool is_uncovered =
      engine_is_over(engine) && !engine_fault(engine) && !engine_result(engine).ending;
  if (engine_fault(engine)) return fail_with_fault(options, engine_fault(engine));
  if (is_uncovered)
    print_warning("%s has no legal move and no 'stuck' line holds, so the game is drawn",
                  engine_game(engine)->players[engine_mover(engine)].name);
  if (record.screen) show_end(options, &record, end);
  if (options->wants_json) print_game_json(&record, end);
  return STATUS_DONE;
}

static ExitStatus run_play(const Options *options) { return run_with_searcher(options, play); }

const Command play_command = {
    .name = "play",
    .arguments = "GAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "play a whole game, against itself or against you",
    .description =
        "Plays a game to its end, and shows each move, its value for the player who made it, and "
        "the board. The word 'play' may be left out. With no limit the computer thinks for a "
        "second a move. Ctrl-C plays the best move so far and stops; against a person, the game "
        "goes on.\n"
        "At the prompt, type a move or one of: moves, hint, undo, why MOVE, board, rules, quit.",
    .options = RULES_OPTIONS | START_OPTIONS | SEARCH_OPTIONS | WITH(HUMAN) | WITH(AGENT) |
               WITH(MAX_PLIES) | WITH(JSON),
    .examples = {{"connect-four --depth 6", "watch a game, six plies deep"},
                 {"reversi --human black --time 0.5", "play black against the computer"},
                 {"hex --set size=5 --agent mcts:nodes=2000 --agent random",
                  "give each player an agent of their own"}},
    .run = run_play,
};
