#include "tests/interp/observe.h"

#include <string.h>

#include "interp/program.h"
#include "interp/secrets/view.h"
#include "support/collector.h"

const char *position_text(const Engine *engine) {
  Text text = {0};
  position_write(engine_game(engine), engine_position(engine), &text);
  return collected_text(&text);
}

const char *result_text(const Game *game, Result result) {
  Text text = {0};
  text_format(&text, "\"%s\", leaders %#x, winner %d, draw %d, scores",
              game->endings[result.ending].reason, result.leaders, result.winner, result.is_draw);
  for (int player = 0; player < game->player_count; player++)
    text_format(&text, " %d", result.scores[player]);
  return collected_text(&text);
}

const char *playout_text(const Game *game, Playout playout) {
  return collected_format("%d plies, %s", playout.plies,
                          playout.is_finished ? result_text(game, playout.result) : "unfinished");
}

const char *state_text(Engine *engine) {
  const char *position = position_text(engine);
  if (engine_has_ended(engine))
    return collected_format("%s, ended by %s", position,
                            result_text(engine_game(engine), engine_result(engine)));
  return collected_format("%s, player %d %s", position, engine_mover(engine),
                          engine_is_chance(engine) ? "rolls" : "moves");
}

const char *view_text(Engine *engine, int player) {
  const Game *game = engine_game(engine);
  uint64_t *room = collected_plain(view_words(game), sizeof *room);
  Text text = {0};
  position_write(game, engine_view(engine, player_alone(player), room), &text);
  return collected_text(&text);
}

const char *sights_text(Engine *engine) {
  const Game *game = engine_game(engine);
  Text text = {0};
  for (int player = 0; game->has_secrets && player < game->player_count; player++)
    text_format(&text, "; %d sees %s", player, view_text(engine, player));
  for (Told told = {0}; engine_next_told(engine, &told);) {
    text_format(&text, "; %#x told", told.audience);
    for (int word = 0; word < told.tell->words; word++)
      text_format(&text, " %llx", (unsigned long long)told.values.words[word]);
  }
  return collected_text(&text);
}

const char *fault_text(const Engine *engine) {
  const Fault *fault = engine_fault(engine);
  if (!fault) return "no fault";
  return collected_format("line %d: %s", fault->place.source ? place_line(fault->place) : 0,
                          fault->message);
}

Complaint differs(const char *what, const char *expected, const char *found) {
  if (strcmp(expected, found) == 0) return NULL;
  return collected_format("%s:\n  expected %.1500s\n  found    %.1500s", what, expected, found);
}

Complaint numbers_differ(const char *what, int64_t expected, int64_t found) {
  if (expected == found) return NULL;
  return collected_format("%s: expected %lld, found %lld", what, (long long)expected,
                          (long long)found);
}
