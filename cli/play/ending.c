#include "cli/play/ending.h"

#include "cli/json.h"
#include "cli/terminal.h"
#include "interp/text/notation.h"

#define RECORD_HEADING "# gameplay moves\n"

const OutputKind RECORD_OUTPUT = {"the record of a game", RECORD_HEADING, NULL};

/* Even a finished game keeps them: a bluff that was not called is never shown. */
static bool keeps_secrets(const Display *display, const Engine *engine) {
  return display->is_private && (engine_game(engine)->has_secrets || engine_is_mid_round(engine));
}

/* The whole game so far, so that it can be given back to --moves. */
static const char *all_moves(const Options *options, const View *view) {
  Text moves = {0};
  text_add(&moves, options->moves ? options->moves : "");
  engine_write_line(view->engine, view->start_height, &moves);
  const char *list = collected_text(&moves);
  return list + strspn(list, " ");
}

bool ending_save_record(const Options *options, const View *view) {
  Text record = {0};
  text_add(&record, RECORD_HEADING);
  Text moves = {0};
  engine_write_line(view->engine, 0, &moves);
  text_format(&record, "%s\n", text_string(&moves) + !!moves.length);
  text_free(&moves);
  return save_output(options, options->output, &RECORD_OUTPUT, &record);
}

static void write_how_to_go_on(const Options *options, const char *moves, Text *out) {
  if (*moves) {
    text_add(out, "; to go on, add --moves ");
    text_add_quoted(out, moves);
  } else if (options->output) {
    text_add(out, "; to go on, add --moves \"$(tail -n 1 ");
    text_add_quoted(out, options->output);
    text_add(out, ")\"");
  }
}

void ending_show(Display *display, const View *view, GameEnd end) {
  const Options *options = display->searcher->options;
  bool is_secret = keeps_secrets(display, view->engine);
  const char *moves = is_secret ? "" : all_moves(options, view);
  Text out = {0};
  if (end != GAME_STOPPED) display_catch_up(display, view->engine);
  if (end != GAME_STOPPED && *moves) text_format(&out, "moves: %s\n", moves);
  if (end == GAME_OVER) {
    draw_state(view->engine, terminal_has_colour(display->screen), &out);
  } else if (end == GAME_AT_LIMIT) {
    text_format(&out, "unfinished after %d plies (--max-plies sets the limit)", view->plies);
  } else {
    text_add(&out, "stopped");
    if (!is_secret)
      text_format(&out, " after %d %s", view->plies, view->plies == 1 ? "ply" : "plies");
    write_how_to_go_on(options, moves, &out);
    if (is_secret && !options->output)
      text_add(&out, "; the moves hold secrets, so only --output FILE keeps them");
  }
  text_add(&out, "\n");
  text_print(&out, display->screen);
}

/* Standard output is everybody's, so with several people it has nobody's view. */
static json_t *seen_game_json(Display *display, Engine *engine) {
  if (__builtin_popcount(display->people) > 1)
    return json_pack("{sn sn sn}", "moves", "plies", "position");
  const Game *game = engine_game(engine);
  const Chronicle *chronicle = display_chronicle(display);
  Text text = {0};
  Position view = display_position(display, engine, NEW_ARRAY(uint64_t, view_words(game)));
  if (!engine_fault(engine)) position_write(game, view, &text);
  return json_pack("{so si so}", "moves", words_json(text_string(&chronicle->moves)), "plies",
                   chronicle->plies, "position", string_json(collected_text(&text)));
}

static json_t *whole_game_json(const View *view) {
  Text moves = {0};
  engine_write_line(view->engine, view->start_height, &moves);
  return json_pack("{so si so}", "moves", words_json(collected_text(&moves)), "plies", view->plies,
                   "position", position_json(view->engine));
}

void ending_print_json(Display *display, const View *view, GameEnd end) {
  json_t *answer = keeps_secrets(display, view->engine) ? seen_game_json(display, view->engine)
                                                        : whole_game_json(view);
  json_object_update_new(answer, json_pack("{so sb sb}", "result", engine_result_json(view->engine),
                                           "unfinished", end == GAME_AT_LIMIT, "interrupted",
                                           end == GAME_STOPPED));
  print_json(answer);
}
