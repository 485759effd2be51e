#include "check/why.h"

#include <string.h>

#include "grammar/compile.h"
#include "interp/text/move_text.h"
#include "interp/text/moves.h"
#include "interp/text/notated_moves.h"
#include "interp/text/position_text.h"
#include "interp/text/values.h"

/* Names a legal move that is the same but for its length. */
static void write_near_move(Engine *engine, const char *typed, Text *out) {
  MoveList list = {0};
  Text ignored = {0};
  Move move = engine_read_move(engine, typed, READ_PREFIX, &list, &ignored);
  if (move != NO_MOVE) {
    text_add(out, "It is how the legal move ");
    engine_write_move(engine, move, out);
    text_add(out, " begins, and may be typed for it.\n");
  }
  MoveTexts legal = engine_move_texts(engine, &list);
  for (int i = 0; i < legal.count && move == NO_MOVE; i++) {
    size_t length = strlen(legal.texts[i]);
    if (strncmp(legal.texts[i], typed, length) != 0) continue;
    text_format(out, "%s is a whole legal move, without `%s`.\n", legal.texts[i], typed + length);
    break;
  }
  move_texts_free(&legal);
  text_free(&ignored);
  move_list_free(&list);
}

/* By way of text, since each compile has moves and words of its own. */
static bool follow_line(Engine *twin, const Engine *engine) {
  Engine *first = engine_create_earlier(engine, 0);
  Text start = {0}, usual_start = {0}, moves = {0}, ignored = {0};
  position_write(engine_game(first), engine_position(first), &start);
  position_write(engine_game(twin), engine_position(twin), &usual_start);
  engine_write_line_in(engine, NULL, 0, &moves);
  bool is_at_start = !strcmp(text_string(&start), text_string(&usual_start)) ||
                     engine_read_position_as(twin, text_string(&start), POSITION_TRUSTED, &ignored);
  bool has_followed = is_at_start;
  for (char *rest = moves.length ? moves.bytes : NULL; has_followed && rest;) {
    engine_play_on(twin);
    has_followed = engine_play_text(twin, strsep(&rest, " "), &ignored);
  }
  text_free(&start);
  text_free(&usual_start);
  text_free(&moves);
  text_free(&ignored);
  engine_free(first);
  return has_followed;
}

/* As the / of 24/18, which is part of the move's text, and no mere mark between two cells. */
static bool has_own_mark(const Game *game, const char *typed) {
  for (; *typed; typed++)
    if (*typed != '-' && path_mark_length(typed) == 1 && moves_may_hold(game, *typed)) return true;
  return false;
}

/* Only rules that were compiled for it can follow a move line by line. */
static void find_obstacles(Explanation *explanation, const Engine *engine) {
  const Game *game = engine_game(engine);
  VECTOR(const char *) settings = {0};
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    Text value = {0};
    value_write(game, parameter->type, parameter->value, &value);
    PUSH(settings, collected_format("%s=%s", parameter->name, text_string(&value)));
    text_free(&value);
  }
  CompileOptions options = {
      .setting_count = settings.count, .settings = settings.items, .explains = true};
  explanation->game = compile_again(game, &options, &(Diagnostics){0});
  if (!explanation->game) return;
  Engine *twin = engine_create(explanation->game);
  const Notation *notation = engine_notation(engine);
  bool is_own = !notation && has_own_mark(game, explanation->move);
  char *own = is_own ? NULL : move_in_own_names(game, notation, explanation->move);
  if (follow_line(twin, engine))
    explanation->obstacles = engine_explain(twin, own ? own : explanation->move);
  heap_free(own);
  engine_free(twin);
}

Explanation explain_move(Engine *engine, const char *move) {
  Explanation explanation = {.move = move};
  MoveList list = {0};
  Text objection = {0};
  explanation.is_legal = engine_read_move(engine, move, READ_WHOLE, &list, &objection) != NO_MOVE;
  if (!explanation.is_legal) {
    find_obstacles(&explanation, engine);
    if (!explanation.obstacles.count)
      text_format(&explanation.remarks, "%s\n", text_string(&objection));
    write_near_move(engine, move, &explanation.remarks);
  }
  text_free(&objection);
  move_list_free(&list);
  return explanation;
}

void explanation_write(const Explanation *explanation, Text *out) {
  text_format(out, "%s is %s\n", explanation->move, explanation->is_legal ? "legal" : "not legal:");
  for (int i = 0; i < explanation->obstacles.count; i++) {
    const Obstacle *obstacle = &explanation->obstacles.items[i];
    Place place = obstacle->place;
    if (place.source)
      text_format(out, "%s:%d:%d: ", place.source->name, place_line(place), place_column(place));
    text_format(out, "move %s: %s\n", explanation->game->rules[obstacle->rule].name,
                obstacle->message);
    if (place.source) place_excerpt(place, out);
  }
  text_add(out, text_string(&explanation->remarks));
}

void explanation_free(Explanation *explanation) {
  obstacles_free(&explanation->obstacles);
  text_free(&explanation->remarks);
  game_free(explanation->game);
}
