#include "balance/report/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

json_t *real_json(double number) { return isfinite(number) ? json_real(number) : json_null(); }

json_t *ratio_json(int64_t part, double whole) {
  return whole > 0 ? json_real((double)part / whole) : json_null();
}

json_t *interval_json(Interval interval) {
  if (!isfinite(interval.low) || !isfinite(interval.high)) return json_null();
  return json_pack("[ff]", interval.low, interval.high);
}

json_t *with_estimate(json_t *object, const char *key, Estimate estimate) {
  json_object_set_new(object, key, real_json(estimate.value));
  json_object_set_new(object, "interval", interval_json(estimate.interval));
  return object;
}

json_t *seed_json(uint64_t seed) {
  return seed >> 53 ? json_sprintf("%" PRIu64, seed) : json_integer((json_int_t)seed);
}

json_t *names_json(const TextList *words) {
  json_t *array = json_array();
  for (int i = 0; i < words->count; i++) json_array_append_new(array, string_json(words->items[i]));
  return array;
}

json_t *params_json(const Game *game) {
  json_t *params = json_object();
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    int32_t scale = parameter_scale(parameter);
    json_object_set_new(params, parameter->name,
                        parameter->type == VALUE_TRUTH ? json_boolean(parameter->value)
                                                       : scaled_json(parameter->value, scale));
  }
  return params;
}

static json_t *outcome_json(Engine *engine) {
  if (!engine_is_over(engine)) return json_null();
  const Game *game = engine_game(engine);
  Result result = engine_result(engine);
  const char *winner = result.winner == NO_PLAYER ? NULL : game->players[result.winner].name;
  return json_pack("{ss? ss}", "winner", winner, "reason", game->endings[result.ending].reason);
}

void add_game_json(json_t *object, Engine *engine, MoveList *list, const Step *steps, int count) {
  json_t *moves = json_array();
  Text text = {0};
  for (int i = 0; i < count; i++) {
    text_clear(&text);
    engine_write_move(engine, steps[i].move, &text);
    json_array_append_new(moves, json_string(text_string(&text)));
    play_move(engine, list, steps[i].move);
  }
  text_free(&text);
  json_object_set_new(object, "moves", moves);
  json_object_set_new(object, "result", outcome_json(engine));
}

json_t *exact_json(const Variant *variant) {
  const Exact *exact = &variant->exact;
  const Game *game = variant->game;
  if (!exact->is_known) return json_null();
  return json_pack("{s:s? s:o s:o}", "winner",
                   exact->winner == NO_PLAYER ? NULL : game->players[exact->winner].name, "plies",
                   exact->plies ? json_integer(exact->plies) : json_null(), "margin",
                   exact->has_margin ? scaled_json(exact->margin, game->score_scale) : json_null());
}

bool exact_read(const json_t *value, Variant *variant) {
  if (!json_is_object(value)) return json_is_null(value);
  const Game *game = variant->game;
  const json_t *margin = json_object_get(value, "margin");
  variant->exact = (Exact){.is_known = true,
                           .winner = NO_PLAYER,
                           .plies = (int)json_integer_value(json_object_get(value, "plies")),
                           .has_margin = json_is_number(margin),
                           .margin = llround(json_number_value(margin) * game->score_scale)};
  const char *winner = json_string_value(json_object_get(value, "winner"));
  for (int seat = 0; winner && seat < game->player_count; seat++)
    if (!strcmp(game->players[seat].name, winner)) variant->exact.winner = seat;
  return !winner || variant->exact.winner != NO_PLAYER;
}

json_t *value_json(const Variant *variant) {
  const SolvedValue *value = &variant->value;
  if (!value->is_known) return json_null();
  json_t *expected = json_array();
  for (int seat = 0; seat < variant->game->player_count; seat++)
    json_array_append_new(expected, json_real(value->expected[seat]));
  return json_pack("{so so}", "expected", expected, "bounds", interval_json(value->bounds));
}

bool value_read(json_t *value, Variant *variant) {
  if (!value || json_is_null(value)) return true;
  SolvedValue *read = &variant->value;
  json_t *expected = NULL;
  if (json_unpack(value, "{so s[FF]}", "expected", &expected, "bounds", &read->bounds.low,
                  &read->bounds.high))
    return false;
  for (size_t seat = 0; seat < COUNT_OF(read->expected); seat++)
    read->expected[seat] = json_number_value(json_array_get(expected, seat));
  read->is_known = variant->game->player_count <= 2;
  return read->is_known;
}
