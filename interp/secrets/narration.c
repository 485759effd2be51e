#include "interp/secrets/narration.h"

#include <string.h>

#include "interp/secrets/knowledge.h"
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
  narrator->outlook.viewer = viewer;
  if (viewer == NO_PLAYER)
    engine_view(narrator->engine, 0, narrator->before);
  else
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

static void write_values(const Game *game, Told told, Text *out) {
  if (told.tell->kind == TELL_KINDS) write_kinds(game, told.values, out);
  for (int i = 0; told.tell->kind == TELL_VALUES && i < told.tell->item_count; i++) {
    separate(out, " ");
    position_write_value(game, told.values, &told.tell->items[i], 0, out);
  }
}

/* As "first is told: king". */
static void write_for_spectator(const Game *game, Told told, Text *out) {
  Text audience = {0}, values = {0};
  write_values(game, told, &values);
  bool is_all = told.audience == all_players(game);
  for (int player = 0; !is_all && player < game->player_count; player++) {
    if (!(told.audience >> player & 1)) continue;
    separate(&audience, " and ");
    text_add(&audience, game->players[player].name);
  }
  if (values.length && told.audience) {
    separate(out, "; ");
    text_format(out, "%s %s told: %s", is_all ? "all" : text_string(&audience),
                is_all || __builtin_popcount(told.audience) > 1 ? "are" : "is",
                text_string(&values));
  }
  text_free(&audience);
  text_free(&values);
}

static void write_told(const Narrator *narrator, Text *out) {
  int viewer = narrator->outlook.viewer;
  for (Told told = {0}; engine_next_told(narrator->engine, &told);)
    if (viewer == NO_PLAYER)
      write_for_spectator(narrator->game, told, out);
    else if (told.audience >> viewer & 1)
      write_values(narrator->game, told, out);
}

void narrator_write_opening(const Narrator *narrator, Text *out) { write_told(narrator, out); }

/* ---- What has changed ---- */

typedef struct {
  const Game *game;
  Position before, after;
  int viewer;
  Narration *narration;
} Comparison;

static bool is_own_hand(const Comparison *comparison, const Field *field, int element) {
  return field_owner(field, element) == comparison->viewer && field->is_pile && field->is_secret &&
         field->shape.dimensions == 1;
}

static void name_element(const Comparison *comparison, const Field *field, int element) {
  const Game *game = comparison->game;
  Text *news = &comparison->narration->news;
  int owner = field_owner(field, element);
  comparison->narration->is_only_drawing = !news->length && is_own_hand(comparison, field, element);
  separate(news, ", ");
  if (is_own_hand(comparison, field, element)) {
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
  memcpy(comparison->narration->drawn, gained, sizeof gained);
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

static bool are_written_alike(const Pick *a, const Pick *b) {
  if (a->type != b->type || a->is_secret || b->is_secret || a->part_count != b->part_count)
    return false;
  for (int i = 0; i < a->part_count; i++) {
    const char *own = a->parts[i].literal, *other = b->parts[i].literal;
    if (own && other ? strcmp(own, other) != 0 : own != other) return false;
  }
  return true;
}

static bool has_pick_like(const Program *program, int rule, const Pick *model) {
  for (const Pick *pick = program->picks; pick < program->picks + program->pick_count; pick++)
    if (pick->rule == rule && are_written_alike(pick, model)) return true;
  return false;
}

/* Whether another rule could give the same text, as `buy` and `sell` of one card do. What the mover
 * could really have played is a secret, so this looks only at the rules. */
static bool needs_rule_name(const Game *game, const MoveList *list, Move move) {
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, move, picked), own = move_rule(game, move);
  for (int rule = 0; own != NO_RULE && count && rule < game->rule_count; rule++) {
    int alike = 0;
    while (alike < count && has_pick_like(game->program, rule, picked[alike].pick)) alike++;
    if (rule != own && alike == count) return true;
  }
  return false;
}

static void add_step(Narrator *narrator, Move move) {
  const Game *game = narrator->game;
  Engine *engine = narrator->engine;
  const MoveList *list = &narrator->list;
  Narration *narration = &narrator->narration;
  NarratedStep *step = &narration->steps[narration->step_count++];
  int viewer = narrator->outlook.viewer;
  step->mover = engine_mover(engine);
  step->kind = engine_is_chance(engine) ? NARRATED_ROLL : NARRATED_MOVE;
  if (move_is_deal(game, list, move)) step->kind = NARRATED_DEAL;
  bool is_known = step->kind == NARRATED_MOVE && (step->mover == viewer || viewer == NO_PLAYER);
  step->is_secret = !is_known && move_public_key(game, list, move) != move_key(game, list, move);
  text_clear(&step->text);
  if (needs_rule_name(game, list, move))
    text_format(&step->text, "%s:", game->rules[move_rule(game, move)].name);
  if (is_known || (viewer == NO_PLAYER && step->kind == NARRATED_ROLL))
    move_write_plainly(game, list, move, &step->text);
  else if (!move_is_secret_roll(game, list, move))
    move_write_publicly(game, list, move, &step->text);
  if (step->is_secret || step->kind != NARRATED_MOVE) return;
  move_add_cells(game, list, move, narration->cells);
  move_add_faces(game, list, move, true, narration->faces);
}

static void complete(Narrator *narrator) {
  const Game *game = narrator->game;
  Narration *narration = &narrator->narration;
  text_clear(&narration->told);
  text_clear(&narration->news);
  narration->is_only_drawing = false;
  write_told(narrator, &narration->told);
  bool is_secret = false;
  for (int i = 0; i < narration->step_count; i++) is_secret |= narration->steps[i].is_secret;
  Comparison comparison = {game, view_in(game, narrator->before), view_in(game, narrator->room),
                           narrator->outlook.viewer, narration};
  compare_variables(&comparison, is_secret);
  narration->before = comparison.before;
  narration->after = comparison.after;
  uint64_t *latest = narrator->room;
  narrator->room = narrator->before;
  narrator->before = latest;
}

/* Whether the last step gave a sighting. If so, the new view is in `room`. */
static bool look(Narrator *narrator, ShownStep shown) {
  Engine *engine = narrator->engine;
  if (narrator->outlook.viewer != NO_PLAYER)
    return outlook_follow(&narrator->outlook, engine, shown, narrator->room) != NO_SIGHTING;
  engine_view(engine, 0, narrator->room);
  return !engine_is_mid_round(engine);
}

const Narration *narrator_next(Narrator *narrator, const Engine *engine) {
  Engine *own = narrator->engine;
  Narration *narration = &narrator->narration;
  while (engine_height(own) < engine_height(engine) && !engine_fault(own)) {
    if (!engine_is_mid_round(own)) {
      narration->step_count = 0;
      memset(narration->cells, 0, sizeof narration->cells);
      memset(narration->faces, 0, sizeof narration->faces);
    }
    Move move = engine_step(engine, engine_height(own)).move;
    engine_play_on(own);
    engine_generate(own, &narrator->list);
    add_step(narrator, move);
    ShownStep shown = step_show(own, &narrator->list, move);
    if (!engine_play(own, &narrator->list, move)) break;
    if (!look(narrator, shown) || engine_fault(own)) continue;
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

static void write_drawn(const Game *game, uint64_t *drawn, Text *out) {
  if (!set_size(&game->board, drawn)) return;
  separate(out, ", ");
  text_add(out, "holding ");
  cards_write(&game->deck, drawn, "+", out);
  memset(drawn, 0, MAX_SET_WORDS * sizeof *drawn);
}

static bool is_plain_draw(const Narration *narration) {
  return narration->is_only_drawing && !narration->told.length && narration->step_count == 1 &&
         narration->steps[0].kind == NARRATED_DEAL && !narration->steps[0].text.length;
}

/* Cards that are dealt one after another are named together, whatever their order. */
void knowledge_describe(const Engine *engine, int player, Text *out) {
  Narrator *narrator = narrator_create(engine, player);
  Text text = {0};
  narrator_write_opening(narrator, &text);
  bool has_moved = false;
  uint64_t drawn[MAX_SET_WORDS] = {0};
  for (const Narration *narration; (narration = narrator_next(narrator, engine));) {
    if (is_plain_draw(narration)) {
      for (int word = 0; word < MAX_SET_WORDS; word++) drawn[word] |= narration->drawn[word];
      continue;
    }
    write_drawn(engine_game(engine), drawn, &text);
    write_steps(narration, &has_moved, &text);
    if (narration->told.length)
      text_format(&text, "%s(%s)", text.length ? " " : "", text_string(&narration->told));
    if (!narration->news.length) continue;
    separate(&text, ", ");
    text_add(&text, text_string(&narration->news));
  }
  write_drawn(engine_game(engine), drawn, &text);
  text_add(out, text.length ? text_string(&text) : "at the start");
  text_free(&text);
  narrator_free(narrator);
}
