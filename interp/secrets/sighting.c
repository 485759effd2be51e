#include "interp/secrets/sighting.h"

typedef struct {
  uint64_t told; /* 0 if nothing was */
  bool is_silent;
} News;

/* Two lines that tell the same values cannot be told apart. */
static News news_for(const Engine *engine, int viewer) {
  const Game *game = engine_game(engine);
  News news = {0};
  for (Told told = {0}; engine_next_told(engine, &told);) {
    news.is_silent |= told.tell->kind == TELL_SILENCE;
    if (!(told.audience >> viewer & 1)) continue;
    for (const Field *item = told.tell->items; item < told.tell->items + told.tell->item_count;
         item++)
      for (int word = 0; word < field_words(game, item); word++)
        news.told = hash_mix(news.told + item->type, told.values.words[item->word + word]);
  }
  return news;
}

ShownStep step_show(const Engine *engine, const MoveList *list, Move move) {
  const Game *game = engine_game(engine);
  return (ShownStep){move_public_key(game, list, move), engine_mover(engine),
                     move_is_secret_roll(game, list, move)};
}

Outlook outlook_at_start(Engine *engine, int viewer, uint64_t *room) {
  uint64_t view = view_key(engine_game(engine), engine_view(engine, player_alone(viewer), room));
  return (Outlook){viewer, view, .known = hash_mix(view, (uint64_t)viewer)};
}

uint64_t outlook_follow(Outlook *outlook, Engine *engine, ShownStep step, uint64_t *room) {
  uint64_t shown = hash_mix(outlook->held + (uint64_t)step.mover, step.key);
  if (engine_is_mid_round(engine)) {
    outlook->held = shown;
    return NO_SIGHTING;
  }
  outlook->held = 0;
  News news = news_for(engine, outlook->viewer);
  uint64_t view =
      view_key(engine_game(engine), engine_view(engine, player_alone(outlook->viewer), room));
  bool may_pass_unseen = step.is_secret_roll || (news.is_silent && step.mover != outlook->viewer);
  if (may_pass_unseen && view == outlook->view && !news.told) return NO_SIGHTING;
  uint64_t sighting = hash_mix(shown + news.told, view) | 1;
  outlook->view = view;
  outlook->known = hash_mix(outlook->known, sighting);
  return sighting;
}
