#include "cli/why.h"

#include <string.h>

#include "cli/errors.h"
#include "cli/json.h"
#include "interp/text/explain.h"
#include "interp/text/notation.h"

/* `objection` gets what the reader of moves says, for when no line of the rules is to blame. */
static bool is_legal(Engine *engine, const char *move, Text *objection) {
  MoveList list = {0};
  bool is_found = engine_read_move(engine, move, READ_EXACTLY, &list, objection) != NO_MOVE;
  move_list_free(&list);
  return is_found;
}

static const char *rule_name(const Engine *engine, const Obstacle *obstacle) {
  return obstacle->rule < 0 ? NULL : engine_game(engine)->rules[obstacle->rule].name;
}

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
  MoveTexts legal = move_texts(engine_game(engine), &list);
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

void why_write(Engine *engine, const char *move, Text *out) {
  Text objection = {0};
  bool is_allowed = is_legal(engine, move, &objection);
  Obstacles obstacles = is_allowed ? (Obstacles){0} : engine_explain(engine, move);
  text_format(out, "%s is %s\n", move, is_allowed ? "legal" : "not legal:");
  for (int i = 0; i < obstacles.count; i++) {
    const Obstacle *obstacle = &obstacles.items[i];
    Place place = obstacle->place;
    if (place.source)
      text_format(out, "%s:%d:%d: ", place.source->name, place_line(place), place_column(place));
    if (rule_name(engine, obstacle)) text_format(out, "move %s: ", rule_name(engine, obstacle));
    text_format(out, "%s\n", obstacle->message);
    if (place.source) place_excerpt(place, out);
  }
  if (!is_allowed && !obstacles.count) text_format(out, "%s\n", text_string(&objection));
  if (!is_allowed) write_near_move(engine, move, out);
  obstacles_free(&obstacles);
  text_free(&objection);
}

json_t *why_json(Engine *engine, const char *move) {
  Text objection = {0};
  bool is_allowed = is_legal(engine, move, &objection);
  Obstacles obstacles = is_allowed ? (Obstacles){0} : engine_explain(engine, move);
  json_t *entries = json_array();
  for (int i = 0; i < obstacles.count; i++) {
    const Obstacle *obstacle = &obstacles.items[i];
    json_t *entry =
        diagnostic_json(&(Diagnostic){.place = obstacle->place, .message = obstacle->message});
    json_object_del(entry, "hint");
    json_object_set_new(entry, "rule", string_json(rule_name(engine, obstacle)));
    json_array_append_new(entries, entry);
  }
  obstacles_free(&obstacles);
  text_free(&objection);
  return json_pack("{so sb so}", "move", string_json(move), "legal", is_allowed, "obstacles",
                   entries);
}
