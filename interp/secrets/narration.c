#include "interp/secrets/narration.h"

#include <string.h>

#include "interp/stack.h"
#include "interp/text/move_text.h"

struct Narrator {
  const Game *game;
  Engine *engine;
  Outlook outlook;
  Narration narration;
  MoveList list;
  uint64_t *before, *room; /* views: at the last sighting, and now */
};

Narrator *narrator_create(const Engine *engine, int viewer) {
  const Game *game = engine_game(engine);
  Narrator *narrator = heap_allocate(1, sizeof *narrator);
  *narrator = (Narrator){game, engine_create_earlier(engine, 0),
                         .before = heap_allocate(view_words(game), sizeof(uint64_t)),
                         .room = heap_allocate(view_words(game), sizeof(uint64_t))};
  narrator->outlook = outlook_at_start(narrator->engine, viewer, narrator->before);
  return narrator;
}

void narrator_free(Narrator *narrator) {
  if (!narrator) return;
  for (int i = 0; i < MAX_PLAYERS; i++) text_free(&narrator->narration.steps[i].text);
  text_free(&narrator->narration.told);
  text_free(&narrator->narration.news);
  engine_free(narrator->engine);
  move_list_free(&narrator->list);
  heap_free(narrator->before);
  heap_free(narrator->room);
  heap_free(narrator);
}

static void separate(Text *text, const char *mark) {
  if (text->length) text_add(text, mark);
}

/* ---- What is told ---- */

static void write_kinds(const Game *game, Position planes, Text *out) {
  Occupant piece;
  for (int cell = 0; cell < game->board.cell_count; cell++) {
    if (!position_occupant(game, planes, cell, &piece)) continue;
    separate(out, ", ");
    if (piece.owner < game->player_count)
      text_format(out, "%s's ", game->players[piece.owner].name);
    text_format(out, "%s on %s", game->kinds[piece.kind].name, game->board.cells[cell].name);
  }
}

static void write_told(const Narrator *narrator, Text *out) {
  for (Told told = {0}; engine_next_told(narrator->engine, &told);) {
    if (!(told.audience >> narrator->outlook.viewer & 1)) continue;
    if (told.tell->kind == TELL_KINDS) write_kinds(narrator->game, told.values, out);
    for (int i = 0; told.tell->kind == TELL_VALUES && i < told.tell->item_count; i++) {
      separate(out, " ");
      position_write_value(narrator->game, told.values, &told.tell->items[i], 0, out);
    }
  }
}

void narrator_write_opening(const Narrator *narrator, Text *out) { write_told(narrator, out); }

/* ---- What has changed ---- */

typedef struct {
  const Game *game;
  Position before, after;
  int viewer;
  Narration *narration;
} Comparison;

static int owner_of(const Field *field, int element) {
  bool has_owner = field->shape.dimensions && field->shape.indices[0].kind == INDEX_PLAYER;
  return has_owner ? field_index(field, element, 0) : NO_PLAYER;
}

static void name_element(const Comparison *comparison, const Field *field, int element) {
  const Game *game = comparison->game;
  Text *news = &comparison->narration->news;
  int owner = owner_of(field, element);
  separate(news, ", ");
  comparison->narration->news_is_own &= owner == comparison->viewer;
  if (owner == comparison->viewer && field->is_pile && field->is_secret &&
      field->shape.dimensions == 1) {
    text_add(news, "holding ");
    return;
  }
  if (owner != NO_PLAYER && owner != comparison->viewer)
    text_format(news, "%s's ", game->players[owner].name);
  text_add(news, field->name);
  for (int i = owner != NO_PLAYER; i < field->shape.dimensions; i++)
    text_format(news, "[%s]",
                index_name(game, &field->shape.indices[i], field_index(field, element, i)));
  text_add(news, " ");
}

static void compare_cards(const Comparison *comparison, const Field *field, int element) {
  const Game *game = comparison->game;
  const uint64_t *before = position_cells(game, comparison->before, field, element);
  const uint64_t *after = position_cells(game, comparison->after, field, element);
  bool was_seen = position_sees(game, comparison->before, field, element);
  uint64_t gained[MAX_SET_WORDS] = {0};
  for (int word = 0; word < game->board.set_words; word++)
    gained[word] = was_seen ? after[word] & ~before[word] : after[word];
  if (!set_size(&game->board, gained)) return;
  name_element(comparison, field, element);
  cards_write(&game->deck, gained, "+", &comparison->narration->news);
}

static bool has_changed(const Comparison *comparison, const Field *field, int element) {
  const Game *game = comparison->game;
  if (!position_sees(game, comparison->before, field, element)) return true;
  if (!is_set_type(field->type))
    return position_number(comparison->before, field, element) !=
           position_number(comparison->after, field, element);
  return memcmp(position_cells(game, comparison->before, field, element),
                position_cells(game, comparison->after, field, element),
                (size_t)game->board.set_words * sizeof(uint64_t)) != 0;
}

/* After a public step, the rules say what becomes of the public variables. */
static void compare_variables(const Comparison *comparison, bool is_step_secret) {
  const Game *game = comparison->game;
  for (int i = 0; i < written_variable_count(game); i++) {
    const Field *field = &game->variables[i];
    for (int element = 0; field != game->revealed && element < field->length; element++) {
      bool is_uncovered = !position_sees(game, comparison->before, field, element);
      if (!position_sees(game, comparison->after, field, element) ||
          !field_has_element(game, field, element) || !(is_step_secret || is_uncovered) ||
          field->role == FIELD_ROLLED)
        continue;
      if (field->type == VALUE_CARDS) {
        compare_cards(comparison, field, element);
      } else if (has_changed(comparison, field, element)) {
        name_element(comparison, field, element);
        position_write_value(game, comparison->after, field, element, &comparison->narration->news);
      }
    }
  }
}

/* ---- Steps ---- */

static void add_step(Narrator *narrator, Move move) {
  const Game *game = narrator->game;
  Engine *engine = narrator->engine;
  const MoveList *list = &narrator->list;
  Narration *narration = &narrator->narration;
  NarratedStep *step = &narration->steps[narration->step_count++];
  step->mover = engine_mover(engine);
  step->kind = engine_is_chance(engine) ? NARRATED_ROLL : NARRATED_MOVE;
  if (move_is_deal(game, list, move)) step->kind = NARRATED_DEAL;
  bool is_own = step->kind == NARRATED_MOVE && step->mover == narrator->outlook.viewer;
  step->is_secret = !is_own && move_public_key(game, list, move) != move_key(game, list, move);
  text_clear(&step->text);
  if (is_own)
    move_write_plainly(game, list, move, &step->text);
  else if (!move_is_secret_roll(game, list, move))
    move_write_publicly(game, list, move, &step->text);
  if (!step->is_secret && step->kind == NARRATED_MOVE)
    move_add_cells(game, list, move, narration->cells);
}

static Position view_in(const Game *game, const uint64_t *room) {
  return (Position){room, room + game->position_words};
}

/* outlook_follow() has left the new view in `room`. */
static void complete(Narrator *narrator) {
  const Game *game = narrator->game;
  Narration *narration = &narrator->narration;
  text_clear(&narration->told);
  text_clear(&narration->news);
  narration->news_is_own = true;
  write_told(narrator, &narration->told);
  bool is_secret = false;
  for (int i = 0; i < narration->step_count; i++) is_secret |= narration->steps[i].is_secret;
  Comparison comparison = {game, view_in(game, narrator->before), view_in(game, narrator->room),
                           narrator->outlook.viewer, narration};
  compare_variables(&comparison, is_secret);
  words_copy(narrator->before, narrator->room, view_words(game));
}

const Narration *narrator_next(Narrator *narrator, const Engine *engine) {
  Engine *own = narrator->engine;
  Narration *narration = &narrator->narration;
  while (engine_height(own) < engine_height(engine)) {
    if (!engine_is_mid_round(own)) {
      narration->step_count = 0;
      memset(narration->cells, 0, sizeof narration->cells);
    }
    Move move = engine_step(engine, engine_height(own)).move;
    engine_generate(own, &narrator->list);
    add_step(narrator, move);
    ShownStep shown = step_show(own, &narrator->list, move);
    if (!engine_play(own, &narrator->list, move)) break;
    if (outlook_follow(&narrator->outlook, own, shown, narrator->room) == NO_SIGHTING) continue;
    complete(narrator);
    return narration;
  }
  return NULL;
}

/* ---- A whole history ---- */

static void write_steps(const Narration *narration, bool *has_moved, Text *out) {
  for (int i = 0; i < narration->step_count; i++) {
    const NarratedStep *step = &narration->steps[i];
    if (!step->text.length) continue;
    separate(out, i ? " and " : ", ");
    if (step->kind == NARRATED_MOVE && !*has_moved) text_add(out, "after ");
    *has_moved |= step->kind == NARRATED_MOVE;
    text_add(out, text_string(&step->text));
  }
}

void knowledge_describe(const Engine *engine, int player, Text *out) {
  Narrator *narrator = narrator_create(engine, player);
  Text text = {0};
  narrator_write_opening(narrator, &text);
  bool has_moved = false;
  for (const Narration *narration; (narration = narrator_next(narrator, engine));) {
    write_steps(narration, &has_moved, &text);
    if (narration->told.length)
      text_format(&text, "%s(%s)", text.length ? " " : "", text_string(&narration->told));
    if (!narration->news.length) continue;
    separate(&text, ", ");
    text_add(&text, text_string(&narration->news));
  }
  text_add(out, text.length ? text_string(&text) : "at the start");
  text_free(&text);
  narrator_free(narrator);
}
