#include "cli/play/chronicle.h"

#include "cli/draw/changes.h"
#include "cli/terminal.h"

enum { INDENT = 3 };

/* Frees the words. */
static void add_note(Chronicle *chronicle, Text *words) {
  if (words->length)
    text_wrap(&chronicle->lines, text_string(words), 0, INDENT, chronicle->style.width);
  text_free(words);
}

static void add_told(Chronicle *chronicle, const Text *told) {
  Text note = {0};
  if (told->length && chronicle->viewer != NO_PLAYER) text_add(&note, "you are told: ");
  text_add(&note, text_string(told));
  add_note(chronicle, &note);
}

static void add_change(Chronicle *chronicle, Change change) {
  Text note = {0};
  draw_change(&change, &note);
  add_note(chronicle, &note);
}

void chronicle_start(Chronicle *chronicle, const Engine *engine, int viewer, DrawStyle style) {
  const Game *game = engine_game(engine);
  *chronicle = (Chronicle){game,
                           viewer,
                           style,
                           narrator_create(engine, viewer),
                           .before_deal = heap_allocate(view_words(game), sizeof(uint64_t)),
                           .after_deal = heap_allocate(view_words(game), sizeof(uint64_t))};
  Text told = {0};
  narrator_write_opening(chronicle->narrator, &told);
  add_told(chronicle, &told);
  text_free(&told);
}

void chronicle_free(Chronicle *chronicle) {
  narrator_free(chronicle->narrator);
  text_free(&chronicle->lines);
  text_free(&chronicle->moves);
  heap_free(chronicle->before_deal);
  heap_free(chronicle->after_deal);
  *chronicle = (Chronicle){0};
}

/* ---- Deals ---- */

void chronicle_end_deal(Chronicle *chronicle) {
  const Game *game = chronicle->game;
  if (!chronicle->is_in_deal) return;
  chronicle->is_in_deal = false;
  add_change(chronicle, (Change){game, view_in(game, chronicle->before_deal),
                                 view_in(game, chronicle->after_deal), chronicle->viewer,
                                 .is_secret = true, .counts_unseen_cards = true});
}

static void add_to_deal(Chronicle *chronicle, const Change *change) {
  const Game *game = chronicle->game;
  if (chronicle->is_in_deal && change_covers_up(change, view_in(game, chronicle->before_deal)))
    chronicle_end_deal(chronicle);
  if (!chronicle->is_in_deal)
    words_copy(chronicle->before_deal, change->before.words, view_words(game));
  words_copy(chronicle->after_deal, change->after.words, view_words(game));
  chronicle->is_in_deal = true;
}

/* ---- Moves, and rolls that are seen ---- */

static void add_move(Chronicle *chronicle, const NarratedStep *step, const Text *remarks) {
  Text *out = &chronicle->lines;
  bool has_colour = chronicle->style.has_colour;
  draw_player(chronicle->game, step->mover, has_colour, out);
  if (step->is_secret && !strcmp(text_string(&step->text), "?")) {
    text_add(out, " moves in secret");
  } else {
    text_add(out, " plays ");
    text_paint(out, has_colour, STYLE_BOLD, "%s", text_string(&step->text));
  }
  if (remarks && remarks[step->mover].length)
    text_format(out, "  (%s)", text_string(&remarks[step->mover]));
  text_add(out, "\n");
}

static void add_steps(Chronicle *chronicle, const Narration *narration, const Text *remarks) {
  Text *out = &chronicle->lines;
  const NarratedStep *steps = narration->steps;
  for (int i = 0; i < narration->step_count; i++)
    text_format(&chronicle->moves, " %s", text_string(&steps[i].text));
  if (steps->kind != NARRATED_MOVE) {
    text_format(out, "%*srolled ", INDENT, "");
    text_paint(out, chronicle->style.has_colour, STYLE_BOLD, "%s", text_string(&steps->text));
    text_add(out, "\n");
    return;
  }
  chronicle->plies++;
  memcpy(chronicle->marked, narration->cells, sizeof chronicle->marked);
  text_format(out, "%d. %s", chronicle->plies, narration->step_count > 1 ? "at once:\n" : "");
  for (int i = 0; i < narration->step_count; i++) {
    if (narration->step_count > 1) text_format(out, "%*s", INDENT, "");
    add_move(chronicle, &steps[i], remarks);
  }
}

static void add_narration(Chronicle *chronicle, const Narration *narration, const Text *remarks) {
  Change change = {chronicle->game, narration->before, narration->after, chronicle->viewer,
                   .named_faces = narration->faces};
  for (int i = 0; i < narration->step_count; i++) change.is_secret |= narration->steps[i].is_secret;
  if (narration->steps->text.length) {
    chronicle_end_deal(chronicle);
    add_steps(chronicle, narration, remarks);
    add_change(chronicle, change);
  } else {
    add_to_deal(chronicle, &change);
  }
  if (narration->told.length) chronicle_end_deal(chronicle);
  add_told(chronicle, &narration->told);
}

void chronicle_follow(Chronicle *chronicle, const Engine *engine, const Text *remarks) {
  for (const Narration *narration; (narration = narrator_next(chronicle->narrator, engine));)
    add_narration(chronicle, narration, remarks);
}
