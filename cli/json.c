#include "cli/json.h"

#include <stdio.h>

void print_json(json_t *object) {
  json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
  putchar('\n');
  json_decref(object);
}

json_t *result_json(const Game *game, const Result *result) {
  const Ending *ending = &game->endings[result->ending];
  json_t *scores = json_array();
  for (int player = 0; player < game->player_count; player++) {
    double share = result_share(game, result, player);
    json_array_append_new(scores, ending->kind == ENDING_SCORE
                                      ? scaled_json(result->scores[player], game->score_scale)
                                  : share == (int)share ? json_integer((int)share)
                                                        : json_real(share));
  }
  const char *winner = result->winner == NO_PLAYER ? NULL : game->players[result->winner].name;
  return json_pack("{so so so}", "winner", string_json(winner), "scores", scores, "reason",
                   string_json(ending->reason));
}

json_t *engine_result_json(Engine *engine) {
  if (!engine_is_over(engine)) return json_null();
  Result result = engine_result(engine);
  return result_json(engine_game(engine), &result);
}

json_t *position_json(const Engine *engine) {
  Text text = {0};
  position_write(engine_game(engine), engine_position(engine), &text);
  json_t *string = string_json(text_string(&text));
  text_free(&text);
  return string;
}
