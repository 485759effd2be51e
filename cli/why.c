#include "cli/why.h"

#include "cli/errors.h"
#include "cli/json.h"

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
