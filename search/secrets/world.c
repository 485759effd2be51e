#include "search/secrets/world.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS_UNSEEN = 1000, MOST_TRIES = 512 };

World world_create(const Game *game) { return (World){.engine = engine_create(game)}; }

void world_free(World *world) {
  engine_free(world->engine);
  heap_free(world->steps.items);
}

static void make_room(WorldSteps *steps, int count) {
  if (count <= steps->capacity) return;
  steps->capacity = 2 * count + 64;
  steps->items = heap_resize(steps->items, (size_t)steps->capacity, sizeof(WorldStep));
}

void world_steps_copy(WorldSteps *steps, const WorldSteps *original) {
  make_room(steps, original->count + 1);
  steps->count = original->count;
  if (steps->count) memcpy(steps->items, original->items, (size_t)steps->count * sizeof(WorldStep));
}

void world_copy(World *world, const World *original) {
  World copy = *original;
  copy.engine = world->engine;
  copy.steps = world->steps;
  engine_copy(copy.engine, original->engine);
  world_steps_copy(&copy.steps, &original->steps);
  *world = copy;
}

void replayer_free(Replayer *replayer) {
  move_list_free(&replayer->list);
  heap_free(replayer->keys.items);
  heap_free(replayer->room);
}

void world_start(Replayer *replayer, World *world) {
  const Knowledge *knowledge = replayer->knowledge;
  if (!replayer->room)
    replayer->room = heap_allocate(view_words(knowledge->game), sizeof(uint64_t));
  /* On its way to the first choice, the usual start may leave something for `repeats` to count. */
  engine_reset(world->engine);
  size_t size = (size_t)knowledge->game->position_words * sizeof *knowledge->start;
  if (memcmp(engine_position(world->engine).words, knowledge->start, size) != 0)
    engine_set_position(world->engine, (Position){.words = knowledge->start});
  *world = (World){world->engine, world->steps,
                   .outlook = outlook_at_start(world->engine, knowledge->player, replayer->room)};
  world->steps.count = 0;
}

/* ---- One step ---- */

typedef enum { STEP_FITS, STEP_DIFFERS, STEP_DERAILS } StepFit;

typedef struct {
  Replayer *replayer;
  World *world;
  const Game *game;
  const Event *events;
  ReplayMode mode;
} Replay;

static void note_misfit(const Replay *replay, int event, bool blames_moves) {
  World *world = replay->world;
  Replayer *replayer = replay->replayer;
  const Program *program = replay->game->program;
  if (world->misfits) return;
  world->first = (Misfit){.event = event};
  if (!replay->game->deck.face_count) return;
  Position view =
      engine_view(world->engine, player_alone(replayer->knowledge->player), replayer->room);
  for (int pile = 0; pile < program->pile_count; pile++)
    for (int word = 0; !view.seen[program->card_sets[pile]] && word < replay->game->deck.set_words;
         word++)
      world->first.unseen[word] |=
          engine_position(world->engine).words[program->card_sets[pile] + word];
  for (int i = 0; blames_moves && i < replayer->list.count; i++)
    move_add_faces(replay->game, &replayer->list, replayer->list.moves[i], true,
                   world->first.present);
}

/* Plays the move. `outlook` goes from before it to after it. */
static StepFit try_move(const Replay *replay, Move move, int event, Outlook *outlook,
                        bool *is_seen) {
  Replayer *replayer = replay->replayer;
  Engine *engine = replay->world->engine;
  ShownStep shown = step_show(engine, &replayer->list, move);
  replayer->steps++;
  if (!engine_play(engine, &replayer->list, move)) return STEP_DERAILS;
  uint64_t sighting = outlook_follow(outlook, engine, shown, replayer->room);
  *is_seen = sighting != NO_SIGHTING;
  if (!*is_seen) return STEP_FITS;
  if (replay->events[event].kind == EVENT_SIGHTING)
    return sighting == replay->events[event].hash ? STEP_FITS : STEP_DIFFERS;
  engine_undo(engine);
  return STEP_DERAILS;
}

/* The move that has just been played does not fit. */
static void blame_sighting(const Replay *replay, Move move, int event) {
  World *world = replay->world;
  Replayer *replayer = replay->replayer;
  int player = replayer->knowledge->player;
  if (world->misfits) return;
  engine_undo(world->engine);
  note_misfit(replay, event, false);
  uint64_t before[MAX_SET_WORDS];
  cards_in_view(world->engine, player, replayer->room, before);
  engine_play(world->engine, &replayer->list, move);
  sighting_add_faces(world->engine, player, before, replayer->room, world->first.present);
}

static void keep_picks(const Replay *replay, WorldStep *step) {
  const Game *game = replay->game;
  Picked picked[MAX_PICKS];
  int count = move_picks(game, &replay->replayer->list, step->move, picked);
  step->rule = move_rule(game, step->move);
  bool is_secret =
      step->rule != NO_RULE && (game->rules[step->rule].is_secret || game->has_silence);
  step->is_hidden = is_secret || move_site(game->program, step->move)->may_have_twin;
  step->pick_count = count <= MOST_KEPT_PICKS ? count : 0;
  for (int i = 0; i < count; i++) {
    KeptPick kept = {picked[i].pick->group, picked_value(picked[i]),
                     is_secret || picked[i].pick->is_secret};
    if (picked[i].pick->is_dealt && set_holds(replay->events[step->event].faces, kept.value))
      kept.is_hidden = false;
    step->is_hidden |= kept.is_hidden;
    if (i < step->pick_count) step->picks[i] = kept;
  }
}

static WorldStep *begin_step(World *world) {
  make_room(&world->steps, world->steps.count + 1);
  WorldStep *step = &world->steps.items[world->steps.count];
  *step = (WorldStep){world->outlook, world->event, .misfits = world->misfits};
  return step;
}

/* False if the world cannot go on. */
static bool take_step(const Replay *replay, Move move, int event) {
  World *world = replay->world;
  Outlook outlook = world->outlook;
  bool is_seen = false;
  StepFit fit = try_move(replay, move, event, &outlook, &is_seen);
  if (fit == STEP_DERAILS) {
    note_misfit(replay, event, false);
    return false;
  }
  if (fit == STEP_DIFFERS && replay->mode == REPLAY_FREELY) blame_sighting(replay, move, event);
  world->misfits += fit == STEP_DIFFERS;
  world->outlook = outlook;
  world->event = event + is_seen;
  world->steps.count++;
  return true;
}

static bool play_own_move(const Replay *replay) {
  World *world = replay->world;
  Replayer *replayer = replay->replayer;
  const Event *event = &replay->events[world->event];
  WorldStep *step = begin_step(world);
  engine_legal_moves(world->engine, &replayer->list);
  move_keys_find(replay->game, &replayer->list, &replayer->keys);
  bool has_same_moves = event->kind == EVENT_CHOICE && event->hash == replayer->keys.sum;
  bool is_last = world->event == replayer->knowledge->event_count - 1;
  if (is_last || !has_same_moves) note_misfit(replay, world->event, false);
  world->is_complete = is_last && has_same_moves;
  int place = move_keys_place(&replayer->keys, replayer->list.count, event->move);
  if (is_last || event->kind != EVENT_CHOICE || place < 0) return false;
  world->misfits += !has_same_moves;
  step->move = replayer->list.moves[place];
  return take_step(replay, step->move, world->event + 1);
}

/* ---- The steps of others, and rolls ---- */

/* The public key that the step must have, or 0 if it may have any. */
static MoveKey key_shown(const Replay *replay) {
  const World *world = replay->world;
  const Engine *engine = world->engine;
  int event = world->event;
  if (replay->events[event].kind == EVENT_CHOICE && engine_is_in_round(engine)) event++;
  if (event == replay->replayer->knowledge->event_count) return 0;
  if (engine_is_chance(engine) ? move_is_secret_roll(replay->game, &replay->replayer->list,
                                                     *replay->replayer->list.moves)
                               : replay->game->has_silence)
    return 0;
  return replay->events[event].shown[engine_mover(engine)];
}

static bool tells_twins_apart(const Replay *replay) {
  return replay->game->program->has_twins && !engine_is_chance(replay->world->engine);
}

static MoveKey key_at(const Replay *replay, int place) {
  const Replayer *replayer = replay->replayer;
  return tells_twins_apart(replay)
             ? replayer->keys.items[place]
             : move_key(replay->game, &replayer->list, replayer->list.moves[place]);
}

/* Its place in the list, or -1. Mostly it has the same bits as it had before. */
static int find_wish(const Replay *replay, const WorldStep *wish) {
  const MoveList *list = &replay->replayer->list;
  for (int i = 0; i < list->count; i++)
    if (list->moves[i] == wish->move && key_at(replay, i) == wish->key) return i;
  for (int i = 0; i < list->count; i++)
    if (key_at(replay, i) == wish->key) return i;
  return -1;
}

static bool would_fit(const Replay *replay, int place) {
  Outlook outlook = replay->world->outlook;
  bool is_seen;
  StepFit fit = try_move(replay, replay->replayer->list.moves[place], replay->world->event,
                         &outlook, &is_seen);
  if (fit != STEP_DERAILS) engine_undo(replay->world->engine);
  return fit == STEP_FITS;
}

static void exchange_moves(const Replay *replay, int a, int b) {
  Replayer *replayer = replay->replayer;
  Move move = replayer->list.moves[a];
  replayer->list.moves[a] = replayer->list.moves[b];
  replayer->list.moves[b] = move;
  if (!tells_twins_apart(replay)) return;
  MoveKey key = replayer->keys.items[a];
  replayer->keys.items[a] = replayer->keys.items[b];
  replayer->keys.items[b] = key;
}

static bool shows_as(const Replay *replay, int place, MoveKey shown) {
  const MoveList *list = &replay->replayer->list;
  return !shown || move_public_key(replay->game, list, list->moves[place]) == shown;
}

/* A random one of the moves that look right; with `must_fit`, of those that give the right
 * sighting. It shuffles the list. -1 if there is none. */
static int draw_move(const Replay *replay, MoveKey shown, bool must_fit) {
  Replayer *replayer = replay->replayer;
  int count = replayer->list.count;
  for (int i = 0, tries = 0; i < count && tries < MOST_TRIES; i++) {
    exchange_moves(replay, i, i + (int)random_below(replayer->random, (uint32_t)(count - i)));
    if (!shows_as(replay, i, shown)) continue;
    if (!must_fit || would_fit(replay, i)) return i;
    tries++;
  }
  return -1;
}

static int choose_freely(const Replay *replay, const WorldStep *wish) {
  MoveKey shown = key_shown(replay);
  int place = wish && !wish->is_void ? find_wish(replay, wish) : -1;
  if (place >= 0 && !shows_as(replay, place, shown)) place = -1;
  /* After a misfit the sightings may all differ, and then there is nothing to look for. */
  if (place >= 0 && (replay->world->misfits || would_fit(replay, place))) return place;
  bool has_wish = place >= 0;
  place = replay->world->misfits ? -1 : draw_move(replay, shown, true);
  if (place >= 0) return place;
  return has_wish ? find_wish(replay, wish) : draw_move(replay, shown, false);
}

static double chance_of(const Replay *replay, Move move) {
  const MoveList *list = &replay->replayer->list;
  int ways = 0;
  for (int i = 0; i < list->count; i++) ways += list->moves[i] == move;
  return (double)ways / list->count;
}

static double log_chance_of_look(const Replay *replay, const WorldStep *step) {
  MoveKey shown = key_shown(replay);
  if (!shown) return 0;
  if (!step->is_hidden) return step->log_chance;
  int count = replay->replayer->list.count;
  int alike = 0;
  for (int i = 0; i < count; i++) alike += shows_as(replay, i, shown);
  return alike ? log((double)alike / count) : step->log_chance;
}

static bool play_other_step(const Replay *replay, const WorldStep *wish) {
  World *world = replay->world;
  Replayer *replayer = replay->replayer;
  WorldStep *step = begin_step(world);
  (engine_is_chance(world->engine) ? engine_generate : engine_legal_moves)(world->engine,
                                                                           &replayer->list);
  if (tells_twins_apart(replay)) move_keys_find(replay->game, &replayer->list, &replayer->keys);
  int place = -1;
  if (replayer->list.count && replay->mode == REPLAY_FREELY)
    place = choose_freely(replay, wish);
  else if (replayer->list.count && wish)
    place = wish->is_void ? draw_move(replay, key_shown(replay), false) : find_wish(replay, wish);
  if (place < 0) {
    if (replay->mode == REPLAY_FREELY) note_misfit(replay, world->event, true);
    return false;
  }
  step->move = replayer->list.moves[place];
  step->key = key_at(replay, place);
  step->log_chance = log(chance_of(replay, step->move));
  keep_picks(replay, step);
  step->log_chance_of_look = log_chance_of_look(replay, step);
  return take_step(replay, step->move, world->event);
}

static void cut_back(World *world, int kept) {
  world->is_complete = false;
  if (kept == world->steps.count) return;
  const WorldStep *step = &world->steps.items[kept];
  world->outlook = step->outlook;
  world->event = step->event;
  world->misfits = step->misfits;
  world->steps.count = kept;
  while (engine_height(world->engine) > kept) engine_undo(world->engine);
}

/* The wishes of one event serve its steps in order, and a void one serves them all. */
void world_replay(Replayer *replayer, World *world, int kept, const WorldSteps *wishes,
                  ReplayMode mode, int most_misfits) {
  const Knowledge *knowledge = replayer->knowledge;
  Replay replay = {replayer, world, knowledge->game, knowledge->events, mode};
  cut_back(world, kept);
  const WorldStep *wish = wishes->items + kept, *end = wishes->items + wishes->count;
  for (int unseen = 0; world->misfits <= most_misfits && unseen < MOST_STEPS_UNSEEN;) {
    int event = world->event;
    for (; wish < end && wish->event < event; wish++)
      if (mode == REPLAY_EXACTLY && !wish->is_void) return;
    const WorldStep *own = wish < end && wish->event == event ? wish : NULL;
    bool is_own_turn =
        !engine_is_chance(world->engine) && engine_mover(world->engine) == knowledge->player;
    if (!(is_own_turn ? play_own_move(&replay) : play_other_step(&replay, own))) return;
    wish += own && !own->is_void;
    unseen = world->event == event ? unseen + 1 : 0;
  }
}
