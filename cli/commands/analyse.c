#include "cli/command.h"
#include "cli/draw/draw.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/play/display.h"
#include "cli/review/review.h"
#include "cli/terminal.h"
#include "cli/tree/option.h"
#include "interp/text/moves.h"

/* ---- For scripts ---- */

static json_t *chances_json(Engine *engine, const double *chances) {
  if (!chances) return json_null();
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  MoveTexts texts = engine_move_texts(engine, &list);
  json_t *object = json_object();
  for (int i = 0; i < texts.count; i++)
    json_object_set_new(object, texts.texts[i], number_json(chances[i]));
  move_texts_free(&texts);
  move_list_free(&list);
  return object;
}

static void print_choice_json(Engine *engine, const Choice *choice, const double *chances,
                              const char *rolls) {
  Text line = {0};
  if (choice->move != NO_MOVE) choice_write_line(choice, engine, &line);
  json_t *moves = words_json(text_string(&line));
  json_t *move = choice->move == NO_MOVE ? json_null() : json_incref(json_array_get(moves, 0));
  bool is_decided = choice->outcome == OUTCOME_WIN || choice->outcome == OUTCOME_LOSS;
  print_json(json_pack(
      "{so so ss so si sI sI so sf so so so so sb so}", "move", move, "value",
      choice->has_value ? number_json(choice->number) : json_null(), "outcome",
      outcome_name(choice->outcome), "plies",
      is_decided ? json_integer(choice->plies) : json_null(), "depth", choice->depth, "nodes",
      (json_int_t)choice->nodes, "leaves", (json_int_t)choice->leaves, "line", moves, "seconds",
      choice->seconds, "expectation",
      choice->has_value ? json_real(choice->expectation) : json_null(), "rolls", words_json(rolls),
      "position", position_json(engine), "result", engine_result_json(engine), "interrupted",
      interrupt_was_asked(), "chances", chances_json(engine, chances)));
  text_free(&line);
}

/* A game that is over needs no search: its outcome is the mover's result. */
static Choice final_choice(Engine *engine) {
  Result result = engine_result(engine);
  bool leads = result.leaders >> engine_mover(engine) & 1;
  bool has_won = leads && result_winning_side(engine_game(engine), &result) != NO_PLAYER;
  return (Choice){.outcome = has_won                   ? OUTCOME_WIN
                             : leads || result.is_draw ? OUTCOME_DRAW
                                                       : OUTCOME_LOSS};
}

/* ---- For people ---- */

static void print_start(Engine *engine, const char *rolls) {
  bool has_colour = terminal_has_colour(stdout);
  Text out = {0};
  const Game *game = engine_game(engine);
  if (*rolls) text_format(&out, "rolled%s (give another outcome with --moves)\n", rolls);
  bool is_partial = game->has_secrets && !engine_is_over(engine);
  Position position = is_partial ? engine_view(engine, player_alone(engine_mover(engine)),
                                               NEW_ARRAY(uint64_t, view_words(game)))
                                 : engine_position(engine);
  draw_position(game, position, draw_style_for(stdout, engine), &out);
  draw_state(engine, has_colour, &out);
  text_add(&out, is_partial ? ", and the search knows only what that player has seen\n" : "\n");
  text_print(&out, stdout);
}

static void print_depth(Searcher *searcher, const Choice *choice) {
  Text value = {0}, line = {0};
  if (choice->has_value) evaluation_write(searcher->evaluation, choice->value, &value);
  choice_write_line(choice, searcher->root, &line);
  printf("depth %2d %12s %13s nodes  %s\n", choice->depth, text_string(&value),
         grouped(choice->nodes).text, text_string(&line));
  fflush(stdout);
  text_free(&value);
  text_free(&line);
}

static void print_choice(const Searcher *searcher, Engine *engine, const Choice *choice,
                         const double *chances) {
  Text move = {0}, out = {0};
  engine_write_move(engine, choice->move, &move);
  text_format(&out, "\nbest move%s: ", interrupt_was_asked() ? " so far" : "");
  text_paint(&out, terminal_has_colour(stdout), STYLE_BOLD, "%s", text_string(&move));
  if (choice->has_value) {
    text_add(&out, " (");
    searcher_describe(searcher, choice, &out);
    text_format(&out, ", %s %s, %s)\nline: ", grouped(choice->leaves).text,
                choice->leaves == 1 ? "leaf" : "leaves", duration(choice->seconds).text);
    choice_write_line(choice, engine, &out);
  }
  text_add(&out, "\n");
  draw_mixture(engine, chances, terminal_prose_width(stdout), &out);
  text_print(&out, stdout);
  text_free(&move);
}

static ExitStatus analyse_after(Searcher *searcher, Engine *engine, const char *rolls) {
  const Options *options = searcher->options;
  bool is_over = engine_is_over(engine);
  Choice choice = is_over && !engine_fault(engine) ? final_choice(engine) : (Choice){0};
  if (engine_fault(engine)) return fail_with_fault(options, engine_fault(engine));
  if (options->tree && !game_suits_minimax(engine_game(engine)))
    return fail(options, "--tree draws minimax, which cannot search a game with %s",
                what_rules_out_minimax(engine_game(engine)));
  if (!options->wants_json) {
    print_start(engine, rolls);
    searcher->on_depth = print_depth;
  }
  if (is_over && options->tree) return fail(options, "the game is over: there is no tree to draw");
  Request request = {.chances = is_over ? NULL : room_for_chances(engine)};
  if (options->tree ? !tree_choose_and_draw(searcher, engine, &choice)
                    : !is_over && !searcher_choose(searcher, engine, request, &choice))
    return STATUS_FAILED;
  if (options->wants_json)
    print_choice_json(engine, &choice, request.chances, rolls);
  else if (!is_over)
    print_choice(searcher, engine, &choice, request.chances);
  return STATUS_DONE;
}

static SeatAnswer stop_at_choice(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)seat, (void)view, (void)choice, (void)error;
  return SEAT_STOPS;
}

static ExitStatus analyse(Searcher *searcher, Engine *engine) {
  /* The driver makes only the rolls that come next. */
  Display display = display_create(searcher, NULL);
  Driver driver = {.observer = &display.observer};
  driver_start(&driver, engine);
  Seat seat = {stop_at_choice};
  driver_seat_all(&driver, &seat);
  driver_play(&driver);
  Text rolls = {0};
  engine_write_line(engine, driver.view.start_height, &rolls);
  driver_free(&driver);
  ExitStatus status = analyse_after(searcher, engine, text_string(&rolls));
  text_free(&rolls);
  return status;
}

static ExitStatus run_analyse(const Options *options) {
  Options adjusted = *options;
  if (options->wants_review) return review_run(options);
  if (options->tree && tree_prepare_options(&adjusted) != STATUS_DONE) return STATUS_USAGE;
  return run_with_searcher(&adjusted, analyse);
}

const Command analyse_command = {
    .name = "analyse",
    .arguments = "GAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "find the best move in a position",
    .description = "Searches one position, and shows the best move, its value for the player to "
                   "move, and the line of play that it expects. With no limit it thinks for a "
                   "second. Ctrl-C ends the search with the best move so far. If a roll comes "
                   "next, it is made by --seed.\n--tree draws the search as --plain makes it, for "
                   "Graphviz or as a web page that steps through it.\n--review judges every move "
                   "that led there: its value, a better move if there is one, and how bad a "
                   "mistake it was. With no limit it gives each search a quarter of a second.",
    .options = RULES_OPTIONS | START_OPTIONS | SEARCH_OPTIONS | WITH(AGENT) | WITH(TREE) |
               WITH(REVIEW) | WITH(JSON),
    .examples = {{"analyse connect-four --moves \"d1 d2 c1\" --depth 10", "look ten plies ahead"},
                 {"analyse chess --position \"8/8/8/4N3/8/7p/8/5K1k w - - 0 1\" --depth 4",
                  "find a mate"},
                 {"analyse textbook-tree --depth 2 --plain --algorithm minimax",
                  "count the leaves that textbook minimax scores"},
                 {"analyse textbook-tree --depth 2 --tree tree.html", "watch alpha-beta prune"},
                 {"analyse tic-tac-toe --moves \"b2 b1 a1 c3 a3\" --review --depth 9",
                  "find where a game was lost"}},
    .run = run_analyse,
};
