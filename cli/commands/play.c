#include <strings.h>

#include "cli/command.h"
#include "cli/draw/draw.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/play/human.h"
#include "cli/terminal.h"
#include "interp/text/notation.h"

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

static bool seat_humans(const Options *options, Driver *driver, Seat *human) {
  const Game *game = engine_game(driver->view.engine);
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
    driver->seats[player] = human;
  }
  return true;
}

typedef struct {
  Seat seat;
  Searcher *searcher;
  atomic_bool must_stop; /* after the move in hand */
} ComputerSeat;

/* If it fails, it has already done so as errors.h does. */
static SeatAnswer ask_computer(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  ComputerSeat *computer = (ComputerSeat *)seat;
  if (!searcher_choose(computer->searcher, view->engine, (Request){0}, choice)) return SEAT_FAILS;
  if (!interrupt_was_asked()) return SEAT_MOVES;
  /* Against a person, Ctrl-C only means "move now". */
  computer->must_stop = !computer->searcher->options->humans.count || interrupt_is_final();
  if (!computer->must_stop) interrupt_catch();
  return SEAT_MOVES;
}

static void show_start(const Display *display, const Engine *engine) {
  bool has_humans = display->searcher->options->humans.count;
  Text out = {0};
  text_paint(&out, terminal_has_colour(display->screen), STYLE_BOLD, "%s",
             engine_game(engine)->name);
  text_add(&out, has_humans ? "\nType a move, or 'help'. Tab completes.\n\n" : "\n\n");
  text_print(&out, display->screen);
  if (!engine_is_chance(engine)) display_board(display, engine, NULL);
}

/* The moves are the whole game so far, so that they can be given back to --moves. */
static void show_end(const Display *display, const View *view, GameEnd end) {
  const char *given = display->searcher->options->moves;
  Text moves = {0}, out = {0};
  text_add(&moves, given ? given : "");
  engine_write_line(view->engine, view->start_height, &moves);
  const char *list = text_string(&moves) + strspn(text_string(&moves), " ");
  if (end == GAME_STOPPED) {
    text_format(&out, "stopped after %d %s", view->plies, view->plies == 1 ? "ply" : "plies");
    if (*list) text_add(&out, "; to go on, add --moves ");
    if (*list) text_add_quoted(&out, list);
  } else {
    if (*list) text_format(&out, "moves: %s\n", list);
    if (end == GAME_OVER)
      draw_state(view->engine, terminal_has_colour(display->screen), &out);
    else
      text_format(&out, "unfinished after %d plies (--max-plies sets the limit)", view->plies);
  }
  text_add(&out, "\n");
  text_print(&out, display->screen);
  text_free(&moves);
}

static void print_game_json(const View *view, GameEnd end) {
  Text moves = {0};
  engine_write_line(view->engine, view->start_height, &moves);
  print_json(json_pack("{so so si so sb sb}", "moves", words_json(text_string(&moves)), "result",
                       engine_result_json(view->engine), "plies", view->plies, "position",
                       position_json(view->engine), "unfinished", end == GAME_AT_LIMIT,
                       "interrupted", end == GAME_STOPPED));
  text_free(&moves);
}

static ExitStatus finish(const Display *display, const View *view, GameEnd end) {
  const Options *options = display->searcher->options;
  Engine *engine = view->engine;
  if (display->searcher->has_failed) return STATUS_FAILED;
  if (engine_is_over(engine)) end = GAME_OVER;
  bool is_uncovered = end == GAME_OVER && !engine_fault(engine) && !engine_result(engine).ending;
  if (engine_fault(engine)) return fail_with_fault(options, engine_fault(engine));
  if (is_uncovered)
    print_warning("%s has no legal move and no 'stuck' line holds, so the game is drawn",
                  engine_game(engine)->players[engine_mover(engine)].name);
  if (display->screen) show_end(display, view, end);
  if (options->wants_json) print_game_json(view, end);
  return STATUS_DONE;
}

static FILE *screen_for(const Options *options) {
  if (!options->wants_json) return stdout;
  return options->humans.count ? stderr : NULL;
}

static ExitStatus play(Searcher *searcher, Engine *engine) {
  const Options *options = searcher->options;
  Display display = display_create(searcher, screen_for(options));
  ComputerSeat computer = {{ask_computer}, searcher, false};
  Driver driver = {.observer = &display.observer,
                   .max_plies = options->max_plies,
                   .cutoff.stop = &computer.must_stop};
  HumanSeat human = human_seat(&driver, &display);
  driver_start(&driver, engine);
  driver_seat_all(&driver, &computer.seat);
  if (!seat_humans(options, &driver, &human.seat)) return STATUS_USAGE;
  if (display.screen) show_start(&display, engine);
  if (options->humans.count) human.prompt = prompt_open(display.screen);
  GameEnd end = driver_play(&driver);
  if (human.prompt) prompt_close(human.prompt);
  ExitStatus status = finish(&display, &driver.view, end);
  driver_free(&driver);
  return status;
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
