/* Compiling rules, and describing the game. */
#include "balance/plan.h"
#include "grammar/files.h"
#include "interp/picture/picture.h"
#include "records/format.h"
#include "web/wasm/session.h"

enum { TABLE_MEGABYTES = 32 };

json_t *answer_bundled_games(Session *session, const json_t *request) {
  (void)session;
  (void)request;
  json_t *games = json_array();
  for (const EmbeddedFile *file = bundled_games; file->name; file++)
    json_array_append_new(games, json_pack("{ss ss}", "name", file->name, "text", file->text));
  return games;
}

json_t *diagnostics_json(const gp_diagnostics *diagnostics) {
  json_t *list = json_array();
  const gp_diagnostic *item;
  for (int i = 0; (item = gp_diagnostics_get(diagnostics, i)); i++)
    json_array_append_new(
        list, json_pack("{sb so si si si so so so}", "isError", item->is_error, "file",
                        string_json(item->file), "line", item->line, "column", item->column,
                        "length", item->length, "message", string_json(item->message), "hint",
                        string_json(item->hint), "text", string_json(item->text)));
  return list;
}

/* ---- Describing ---- */

static json_t *players_json(const gp_game_info *info) {
  json_t *players = json_array();
  for (int i = 0; i < info->player_count; i++)
    json_array_append_new(players,
                          json_pack("{ss si}", "name", info->players[i], "team", info->teams[i]));
  return players;
}

static json_t *params_json(const gp_game *game) {
  json_t *params = json_array();
  const gp_param *param;
  for (int i = 0; (param = gp_game_param(game, i)); i++) {
    ValueType type = game->game->parameters[i].type;
    const char *name = type == VALUE_TRUTH ? "truth" : type == VALUE_DECIMAL ? "decimal" : "number";
    json_array_append_new(params,
                          json_pack("{ss ss sf sf sf}", "name", param->name, "type", name, "value",
                                    param->value, "low", param->low, "high", param->high));
  }
  return params;
}

static json_t *bases_json(const Game *game) {
  json_t *bases = json_array();
  for (int i = 1; i < game->source_count; i++) {
    const Source *source = game->sources[i];
    json_array_append_new(bases, json_pack("{ss ss sb}", "name", source->name, "text", source->text,
                                           "isBundled", source_is_bundled(source)));
  }
  return bases;
}

static json_t *plain_notations_json(const Game *game) {
  json_t *notations = json_array();
  for (int i = 0; i < game->notation_count; i++) {
    const Synonyms *names = &game->notations[i].names;
    for (int j = 0; j < names->count && !game->notations[i].is_on_request; j++)
      json_array_append_new(notations, json_string(names->items[j]));
  }
  return notations;
}

/* The list, which suits any game, comes last. */
static json_t *record_formats_json(const Game *game) {
  json_t *formats = json_array();
  for (int format = RECORD_FORMAT_COUNT - 1; format >= 0; format--)
    if (!format_obstacle((RecordFormat)format, game))
      json_array_append_new(formats, json_string(format_traits[format].name));
  return formats;
}

static json_t *description_json(const gp_game *compiled) {
  const Game *game = compiled->game;
  json_t *description =
      json_pack("{ss ss so so so so so si}", "name", game->name, "about", game->about, "players",
                players_json(gp_game_describe(compiled)), "params", params_json(compiled), "bases",
                bases_json(game), "plainNotations", plain_notations_json(game), "recordFormats",
                record_formats_json(game), "testCount", game->test_count);
  json_object_update_new(description,
                         json_pack("{sb sb sb sb so}", "hasChance", game->has_chance, "hasSecrets",
                                   game->has_secrets, "hasRounds", game->has_rounds, "needsWeights",
                                   game_needs_network(game), "layout", layout_json(game)));
  return description;
}

/* ---- Compiling ---- */

CompileOptions session_options(const Session *session) {
  const json_t *settings = json_object_get(session->rules, "settings");
  size_t count = json_array_size(settings);
  const char **texts = NEW_ARRAY(const char *, count + 1);
  for (size_t i = 0; i < count; i++) texts[i] = json_string_value(json_array_get(settings, i));
  return (CompileOptions){.setting_count = (int)count, .settings = texts};
}

/* Once for each session. */
json_t *answer_compile(Session *session, const json_t *request) {
  session->rules = json_incref((json_t *)request);
  const json_t *text = json_object_get(request, "text");
  gp_diagnostics *diagnostics = NULL;
  gp_compile(string_in(request, "name"), json_string_value(text), json_string_length(text),
             session_options(session).settings, 0, &session->game, &diagnostics);
  json_t *answer = json_pack("{so so?}", "diagnostics", diagnostics_json(diagnostics),
                             "description", session->game ? description_json(session->game) : NULL);
  gp_diagnostics_free(diagnostics);
  if (!session->game) return answer;
  gp_state_create(session->game, &session->state);
  gp_searcher_create(session->game, &session->searcher);
  if (!session->state || !session->searcher) out_of_memory();
  gp_searcher_set_resources(session->searcher, 1, TABLE_MEGABYTES);
  return answer;
}
