#include "cli/json.h"

#include <stdio.h>
#include <utf8proc.h>

void print_json(json_t *object) {
  json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
  putchar('\n');
  json_decref(object);
}

json_t *string_json(const char *text) {
  if (!text) return json_null();
  Text mended = {0};
  while (*text) {
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
    if (size > 0)
      text_add_bytes(&mended, text, (size_t)size);
    else
      text_add(&mended, "\xef\xbf\xbd");
    text += size > 0 ? size : 1;
  }
  json_t *string = json_string(text_string(&mended));
  text_free(&mended);
  return string;
}

json_t *scaled_json(int64_t number, int32_t scale) {
  return number % scale ? json_real((double)number / scale) : json_integer(number / scale);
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
