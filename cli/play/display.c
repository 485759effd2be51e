#include "cli/play/display.h"

#include "cli/draw/draw.h"
#include "cli/terminal.h"
#include "interp/text/notation.h"

void display_board(const Display *display, const Engine *engine, const uint64_t *marked) {
  if (!display->screen) return;
  Text out = {0};
  DrawStyle style = draw_style_for(display->screen);
  style.marked = marked;
  draw_position(engine_game(engine), engine_position(engine), style, &out);
  if (out.length) text_add(&out, "\n");
  text_print(&out, display->screen);
  fflush(display->screen);
}

static bool seed_dice(GameObserver *observer, Driver *driver) {
  driver->dice = dice_at(((const Display *)observer)->searcher->options, driver->view.engine);
  return true;
}

static void show_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  const Display *display = (const Display *)observer;
  if (!display->screen) return;
  const View *view = &driver->view;
  const Game *game = engine_game(view->engine);
  bool has_colour = terminal_has_colour(display->screen);
  Text move = {0}, out = {0};
  engine_write_line(view->engine, engine_height(view->engine) - 1, &move);
  if (!step.is_roll) text_format(&out, "%d. ", view->plies);
  draw_player(game, step.mover, has_colour, &out);
  text_add(&out, step.is_roll ? " rolls " : " plays ");
  text_paint(&out, has_colour, STYLE_BOLD, "%s", text_string(&move) + 1);
  if (choice && choice->has_value) {
    text_add(&out, "  (");
    searcher_describe(display->searcher, choice, &out);
    text_add(&out, ")");
  }
  text_add(&out, "\n");
  text_print(&out, display->screen);
  text_free(&move);
  /* A roll is part of what the next choice is made on, so the board waits for it. */
  if (engine_is_chance(view->engine)) return;
  uint64_t marked[MAX_SET_WORDS] = {0};
  if (!step.is_roll) move_add_cells(game, &driver->list, step.move, marked);
  display_board(display, view->engine, marked);
}

Display display_create(Searcher *searcher, FILE *screen) {
  return (Display){{seed_dice, show_step}, searcher, screen};
}
