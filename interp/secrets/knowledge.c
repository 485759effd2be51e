#include "interp/secrets/knowledge.h"

#include <string.h>

/* ---- The cards that an event names ---- */

static void add_faces_of(const Deck *deck, const uint64_t *cards, uint64_t *faces) {
  for (int word = 0; word < deck->set_words; word++)
    for (uint64_t rest = cards[word]; rest; rest &= rest - 1)
      set_include(faces, deck->face_of[word * 64 + __builtin_ctzll(rest)]);
}

void move_add_faces(const Game *game, const MoveList *list, Move move, bool with_secrets,
                    uint64_t *faces) {
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, move, picked);
  for (int i = 0; i < count; i++)
    if (picked[i].pick->type == PICKED_CARD && (with_secrets || !picked[i].pick->is_secret))
      set_include(faces, picked_value(picked[i]));
}

void cards_in_view(Engine *engine, int viewer, uint64_t *room, uint64_t *cards) {
  const Game *game = engine_game(engine);
  const Program *program = game->program;
  memset(cards, 0, MAX_SET_WORDS * sizeof *cards);
  if (!program->card_set_count) return;
  Position view = engine_view(engine, player_alone(viewer), room);
  for (int i = 0; i < program->card_set_count; i++) {
    const uint64_t *shown = view.words + program->card_sets[i];
    for (int word = 0; view.seen[program->card_sets[i]] && word < game->deck.set_words; word++)
      for (uint64_t rest = shown[word]; rest; rest &= rest - 1)
        cards_take_copy(&game->deck, game->deck.face_of[64 * word + __builtin_ctzll(rest)], cards,
                        cards);
  }
}

void sighting_add_faces(Engine *engine, int viewer, const uint64_t *before, uint64_t *room,
                        uint64_t *faces) {
  const Deck *deck = &engine_game(engine)->deck;
  uint64_t fresh[MAX_SET_WORDS];
  cards_in_view(engine, viewer, room, fresh);
  for (int word = 0; word < deck->set_words; word++) fresh[word] &= ~before[word];
  add_faces_of(deck, fresh, faces);
  for (Told told = {0}; engine_next_told(engine, &told);)
    for (int i = 0; told.audience >> viewer & 1 && i < told.tell->item_count; i++)
      if (told.tell->items[i].type == VALUE_CARDS)
        add_faces_of(deck, told.values.words + told.tell->items[i].word, faces);
}

int knowledge_option(const Knowledge *knowledge, MoveKey move) {
  int low = 0;
  for (int high = knowledge->option_count; low < high;) {
    int middle = (low + high) / 2;
    if (knowledge->options[middle] < move)
      low = middle + 1;
    else
      high = middle;
  }
  return low < knowledge->option_count && knowledge->options[low] == move ? low : -1;
}

/* ---- The witness ---- */

struct Witness {
  Knowledge knowledge;
  Engine *engine; /* as far as it has followed */
  Outlook outlook;
  Event *events;
  int count, capacity;
  Event coming; /* what the steps since the last sighting have shown */
  bool has_started;
  uint64_t *start, *room;
  MoveList list;
  MoveKeys keys, options;
};

Witness *witness_create(const Game *game, int player) {
  Witness *witness = heap_allocate(1, sizeof *witness);
  witness->knowledge = (Knowledge){game, .player = player};
  witness->engine = engine_create(game);
  witness->start = heap_allocate((size_t)game->position_words, sizeof(uint64_t));
  witness->room = heap_allocate(view_words(game), sizeof(uint64_t));
  return witness;
}

void witness_free(Witness *witness) {
  if (!witness) return;
  engine_free(witness->engine);
  move_list_free(&witness->list);
  heap_free(witness->keys.items);
  heap_free(witness->options.items);
  heap_free(witness->events);
  heap_free(witness->start);
  heap_free(witness->room);
  heap_free(witness);
}

static bool are_same(const Game *game, Position a, Position b) {
  return memcmp(a.words, b.words, (size_t)game->position_words * sizeof *a.words) == 0;
}

static bool leads_to(const Witness *witness, const Engine *engine) {
  const Engine *own = witness->engine;
  if (!witness->has_started || engine_fault(own) || engine_height(own) > engine_height(engine) ||
      !are_same(witness->knowledge.game, engine_first_position(own), engine_first_position(engine)))
    return false;
  for (int height = 0; height < engine_height(own); height++)
    if (engine_step(own, height).move != engine_step(engine, height).move) return false;
  return true;
}

static void start_again(Witness *witness, const Engine *engine) {
  Knowledge *knowledge = &witness->knowledge;
  const Game *game = knowledge->game;
  Engine *own = witness->engine;
  engine_reset(own);
  bool is_known = are_same(game, engine_position(own), engine_first_position(engine));
  if (!is_known) {
    engine_set_position(own, engine_first_position(engine));
    is_known = sees_whole_position(own, player_alone(knowledge->player), witness->room);
  }
  words_copy(witness->start, engine_position(own).words, (size_t)game->position_words);
  knowledge->start = is_known ? witness->start : NULL;
  witness->outlook = outlook_at_start(own, knowledge->player, witness->room);
  witness->coming = (Event){0};
  witness->count = 0;
  witness->has_started = true;
}

static Event *next_event(Witness *witness) {
  if (witness->count == witness->capacity) {
    witness->capacity = 2 * witness->capacity + 64;
    witness->events = heap_resize(witness->events, (size_t)witness->capacity, sizeof(Event));
  }
  return &witness->events[witness->count];
}

static bool is_own_turn(const Witness *witness) {
  return !engine_is_chance(witness->engine) &&
         engine_mover(witness->engine) == witness->knowledge.player;
}

static void note_choice(Witness *witness, Move move) {
  const Game *game = witness->knowledge.game;
  move_keys_find(game, &witness->list, &witness->keys);
  Event *event = next_event(witness);
  *event = (Event){EVENT_CHOICE, .hash = witness->keys.sum};
  for (int i = 0; i < witness->list.count; i++)
    if (witness->list.moves[i] == move) event->move = witness->keys.items[i];
  move_add_faces(game, &witness->list, move, true, event->faces);
  outlook_choose(&witness->outlook, event->hash, event->move);
  witness->count++;
}

static bool follow_step(Witness *witness, Move move) {
  const Game *game = witness->knowledge.game;
  Engine *engine = witness->engine;
  int player = witness->knowledge.player;
  engine_play_on(engine);
  (engine_is_chance(engine) ? engine_generate : engine_legal_moves)(engine, &witness->list);
  if (is_own_turn(witness)) note_choice(witness, move);
  uint64_t in_view[MAX_SET_WORDS];
  cards_in_view(engine, player, witness->room, in_view);
  ShownStep shown = step_show(engine, &witness->list, move);
  Event event = witness->coming;
  event.shown[shown.mover] = shown.key;
  move_add_faces(game, &witness->list, move, false, event.faces);
  if (!engine_play(engine, &witness->list, move)) return false;
  event.hash = outlook_follow(&witness->outlook, engine, shown, witness->room);
  witness->coming = engine_is_mid_round(engine) ? event : (Event){0};
  if (event.hash == NO_SIGHTING) return true;
  sighting_add_faces(engine, player, in_view, witness->room, event.faces);
  *next_event(witness) = event;
  witness->count++;
  return true;
}

static void sum_up(Witness *witness) {
  Knowledge *knowledge = &witness->knowledge;
  witness->list.count = 0;
  if (is_own_turn(witness)) engine_legal_moves(witness->engine, &witness->list);
  int count = witness->list.count;
  move_keys_find(knowledge->game, &witness->list, &witness->keys);
  move_keys_find(knowledge->game, &witness->list, &witness->options);
  move_keys_sort(witness->options.items, (size_t)count);
  *next_event(witness) = (Event){EVENT_CHOICE, .hash = witness->keys.sum};
  knowledge->key = outlook_state(&witness->outlook, witness->keys.sum);
  if (!knowledge->game->has_secrets)
    knowledge->position_key = position_key_for_mover(witness->engine);
  knowledge->events = witness->events;
  knowledge->event_count = witness->count + (count > 0);
  knowledge->options = witness->options.items;
  knowledge->option_count = count;
}

const Knowledge *witness_follow(Witness *witness, const Engine *engine, Text *error) {
  if (!leads_to(witness, engine)) start_again(witness, engine);
  Engine *own = witness->engine;
  while (engine_height(own) < engine_height(engine))
    if (!follow_step(witness, engine_step(engine, engine_height(own)).move)) break;
  sum_up(witness);
  if (!engine_fault(own)) return &witness->knowledge;
  text_add(error, engine_fault(own)->message);
  return NULL;
}

void witness_order_chances(const Witness *witness, const double *by_option, double *by_place) {
  const Knowledge *knowledge = &witness->knowledge;
  for (int place = 0; place < witness->list.count; place++) {
    int option = knowledge_option(knowledge, witness->keys.items[place]);
    int twins = 0;
    by_place[place] = 0;
    for (; option < knowledge->option_count &&
           knowledge->options[option] == witness->keys.items[place];
         twins++)
      by_place[place] += by_option[option++];
    by_place[place] /= twins;
  }
}

Move witness_move(const Witness *witness, MoveKey key) {
  int place = move_keys_place(&witness->keys, witness->list.count, key);
  return place < 0 ? NO_MOVE : witness->list.moves[place];
}
