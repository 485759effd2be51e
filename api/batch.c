/* Many games at once, played by action number. */
#include <string.h>

#include "api/state.h"
#include "interp/observation.h"
#include "interp/store.h"

enum { MOST_GAMES = 1 << 24, MOST_OBSERVED = 1 << 24, MOST_DEALS = 1000 };

_Static_assert((int)GP_ACTION_MORE == ACTION_MORE, "it passes through the API as it is");

/* One game of a batch. Once it has ended, its draft has no moves.
 *
 * An engine is many kilobytes, and thousands would not fit in a cache. So the games take turns on
 * one, unless the rules look back at earlier positions. */
typedef struct {
  MoveDraft draft;
  uint64_t *position;
  HEAP_ARRAY(Move) line; /* the steps from the batch's start */
  Engine *engine;
  Random dice, sampler;
  int moves_played;
} Episode;

struct gp_batch {
  Object object;
  gp_game *game;
  int size, max_moves;
  bool resets_itself;
  ObservationLayout layout;
  gp_observation_part *parts;

  Episode *episodes;
  Engine *start;
  bool is_playable; /* it has been reset, and the rules have not failed since */
  const Engine *failed;
  MoveList scratch;
  uint64_t *view_room;
};

/* ---- Its life ---- */

static void describe_parts(gp_batch *batch) {
  batch->parts = heap_allocate(batch->layout.parts.count, sizeof *batch->parts);
  for (size_t i = 0; i < batch->layout.parts.count; i++) {
    const ObservationPart *part = &batch->layout.parts.items[i];
    batch->parts[i] = (gp_observation_part){part->name, (int)part->offset, (int)part->size,
                                            part->dimensions, part->shape};
  }
}

static gp_status set_up(gp_batch *batch) {
  const Game *game = batch->game->game;
  observation_lay_out(game, &batch->layout);
  if (batch->layout.size > MOST_OBSERVED || game->choice_count > MOST_OBSERVED) return GP_REFUSED;
  describe_parts(batch);
  batch->view_room = heap_allocate(view_words(game), sizeof *batch->view_room);
  batch->start = engine_create(game);
  batch->episodes = heap_allocate((size_t)batch->size, sizeof *batch->episodes);
  size_t words = (size_t)game->position_words;
  uint64_t *positions = heap_allocate((size_t)batch->size * words, sizeof *positions);
  for (int i = 0; i < batch->size; i++) {
    Episode *episode = &batch->episodes[i];
    episode->position = positions + (size_t)i * words;
    episode->engine =
        i == 0 || game->uses_history ? engine_create(game) : batch->episodes[0].engine;
  }
  return GP_OK;
}

static gp_status set_up_guarded(gp_batch *batch) { RETURN_GUARDED(&batch->object, set_up(batch)); }

gp_status gp_batch_create(const gp_game *game, int size, int max_moves, unsigned flags,
                          gp_batch **batch) {
  *batch = NULL;
  if (size < 1 || size > MOST_GAMES || max_moves < 0) return GP_REFUSED;
  gp_batch *made = (gp_batch *)object_create(sizeof *made);
  if (!made) return GP_OUT_OF_MEMORY;
  made->game = game_hold(game);
  made->size = size;
  made->max_moves = max_moves ? max_moves : DEFAULT_MAX_PLIES;
  made->resets_itself = flags & GP_AUTO_RESET;
  gp_status status = set_up_guarded(made);
  if (status == GP_OK)
    *batch = made;
  else
    gp_batch_free(made);
  return status;
}

void gp_batch_free(gp_batch *batch) {
  if (!batch) return;
  gp_game *game = batch->game;
  region_free(batch->object.region);
  gp_game_free(game);
}

const char *gp_batch_error(const gp_batch *batch) { return object_error(&batch->object); }

int gp_batch_observation_size(const gp_batch *batch) { return (int)batch->layout.size; }

const gp_observation_part *gp_batch_observation_part(const gp_batch *batch, int index) {
  return index >= 0 && (size_t)index < batch->layout.parts.count ? &batch->parts[index] : NULL;
}

static gp_status check_playable(gp_batch *batch) {
  if (batch->failed) return object_check_engine(&batch->object, batch->failed);
  return batch->is_playable ? GP_OK : object_refuse(&batch->object, "reset the batch first");
}

static gp_status check_engine(gp_batch *batch, const Engine *engine) {
  if (!engine_fault(engine)) return GP_OK;
  batch->failed = engine;
  return check_playable(batch);
}

/* ---- Playing ---- */

static bool has_ended(const Episode *episode) { return !episode->draft.moves.count; }

/* The engine, in the game's position. */
static Engine *engine_for(const gp_batch *batch, const Episode *episode) {
  if (!batch->game->game->uses_history)
    engine_set_position(episode->engine, (Position){.words = episode->position});
  return episode->engine;
}

/* Rolls until a player must choose. False if the game ends, or the rules fail. */
static bool reach_choice(gp_batch *batch, Episode *episode) {
  const Game *game = batch->game->game;
  Engine *engine = episode->engine;
  while (game->has_chance && engine_is_chance(engine)) {
    Move outcome = engine_play_random(engine, &batch->scratch, &episode->dice);
    if (outcome == NO_MOVE) break;
    HEAP_PUSH(episode->line, outcome);
    draft_note_roll(&episode->draft, game, &batch->scratch, outcome);
  }
  words_copy(episode->position, engine_position(engine).words, (size_t)game->position_words);
  return draft_begin(&episode->draft, engine);
}

static gp_status refuse_ended_start(gp_batch *batch) {
  return object_refuse(&batch->object, "the game is over before any player has a choice");
}

static gp_status restart(gp_batch *batch, Episode *episode) {
  episode->moves_played = 0;
  for (int deal = 0; deal < MOST_DEALS; deal++) {
    engine_copy(episode->engine, batch->start);
    episode->line.count = 0;
    draft_forget(&episode->draft);
    if (reach_choice(batch, episode)) return GP_OK;
    if (engine_fault(episode->engine)) return check_engine(batch, episode->engine);
  }
  batch->is_playable = false;
  return refuse_ended_start(batch);
}

static gp_status check_same_game(gp_batch *batch, const gp_state *state) {
  if (state->game != batch->game)
    return object_refuse(&batch->object, "the state is of another game");
  if (state->object.is_broken) return object_refuse(&batch->object, "the state ran out of memory");
  return GP_OK;
}

static gp_status reset(gp_batch *batch, uint64_t seed, const gp_state *start) {
  gp_status status = start ? check_same_game(batch, start) : GP_OK;
  if (status == GP_OK && start) status = object_check_engine(&batch->object, start->engine);
  if (status != GP_OK) return status;
  if (start && engine_is_over(start->engine) && !engine_fault(start->engine))
    return refuse_ended_start(batch);
  if (start)
    engine_copy(batch->start, start->engine);
  else
    engine_reset(batch->start);
  engine_use_notation(batch->start, NULL);
  batch->failed = NULL;
  batch->is_playable = true;
  status = check_engine(batch, batch->start);
  for (int i = 0; i < batch->size && status == GP_OK; i++) {
    Episode *episode = &batch->episodes[i];
    episode->dice = (Random){hash_mix(seed, (uint64_t)i)};
    episode->sampler = (Random){random_next(&episode->dice)};
    status = restart(batch, episode);
  }
  return status;
}

gp_status gp_batch_reset(gp_batch *batch, uint64_t seed, const gp_state *start) {
  RETURN_GUARDED(&batch->object, reset(batch, seed, start));
}

/* Each game's buffers are blocks of their own, which the processor cannot know to fetch ahead. */
static inline const Episode *episode_ahead(const gp_batch *batch, int index) {
  enum { LEAD = 8 };
  return &batch->episodes[index + LEAD < batch->size ? index + LEAD : index];
}

static inline __attribute__((always_inline)) void fetch_offers_ahead(const gp_batch *batch,
                                                                     int index) {
  __builtin_prefetch(episode_ahead(batch, index)->draft.offered.items);
}

static inline __attribute__((always_inline)) void fetch_moves_ahead(const gp_batch *batch,
                                                                    int index) {
  const Episode *episode = episode_ahead(batch, index);
  __builtin_prefetch(episode->draft.offered.items);
  __builtin_prefetch(episode->draft.moves.moves);
  __builtin_prefetch(episode->draft.moves.store);
  if (episode->line.count) __builtin_prefetch(episode->line.items + episode->line.count);
}

static gp_status check_actions(gp_batch *batch, const int32_t *actions) {
  for (int i = 0; i < batch->size; i++) {
    const Episode *episode = &batch->episodes[i];
    fetch_offers_ahead(batch, i);
    if (has_ended(episode) || draft_offers(&episode->draft, actions[i])) continue;
    if (batch->size > 1) object_refuse(&batch->object, "in game %d, ", i);
    return object_refuse(&batch->object, "action %d is not legal for %s", actions[i],
                         batch->game->game->players[episode->draft.mover].name);
  }
  return GP_OK;
}

typedef enum { STEP_GOES_ON, STEP_TERMINATES, STEP_TRUNCATES } StepEnd;

static StepEnd take_action(gp_batch *batch, Episode *episode, int32_t action) {
  Move move = draft_take(&episode->draft, batch->game->game, action);
  if (move == NO_MOVE) return STEP_GOES_ON;
  engine_play(engine_for(batch, episode), &episode->draft.moves, move);
  HEAP_PUSH(episode->line, move);
  if (!reach_choice(batch, episode)) return STEP_TERMINATES;
  if (++episode->moves_played < batch->max_moves) return STEP_GOES_ON;
  episode->draft.moves.count = 0;
  return STEP_TRUNCATES;
}

static void write_rewards(Engine *engine, float *rewards) {
  const Game *game = engine_game(engine);
  Result result = engine_result(engine);
  for (int player = 0; player < game->player_count && !engine_fault(engine); player++)
    rewards[player] = (float)result_payoff(game, &result, player);
}

static gp_status step(gp_batch *batch, const int32_t *actions, float *rewards, bool *terminated,
                      bool *truncated) {
  gp_status status = check_playable(batch);
  if (status == GP_OK) status = check_actions(batch, actions);
  if (status != GP_OK) return status;
  size_t players = (size_t)batch->game->game->player_count;
  memset(rewards, 0, (size_t)batch->size * players * sizeof *rewards);
  for (int i = 0; i < batch->size && status == GP_OK; i++) {
    Episode *episode = &batch->episodes[i];
    fetch_moves_ahead(batch, i);
    StepEnd end = has_ended(episode) ? STEP_GOES_ON : take_action(batch, episode, actions[i]);
    terminated[i] = end == STEP_TERMINATES;
    truncated[i] = end == STEP_TRUNCATES;
    if (end == STEP_GOES_ON) continue;
    if (terminated[i] && !engine_fault(episode->engine))
      write_rewards(episode->engine, rewards + (size_t)i * players);
    status = check_engine(batch, episode->engine);
    if (status == GP_OK && batch->resets_itself) status = restart(batch, episode);
  }
  return status;
}

gp_status gp_batch_step(gp_batch *batch, const int32_t *actions, float *rewards, bool *terminated,
                        bool *truncated) {
  RETURN_GUARDED(&batch->object, step(batch, actions, rewards, terminated, truncated));
}

static gp_status random_actions(gp_batch *batch, int32_t *actions) {
  gp_status status = check_playable(batch);
  for (int i = 0; i < batch->size && status == GP_OK; i++) {
    Episode *episode = &batch->episodes[i];
    fetch_offers_ahead(batch, i);
    uint32_t count = (uint32_t)episode->draft.moves.count;
    actions[i] = count ? episode->draft.offered.items[random_below(&episode->sampler, count)] : 0;
  }
  return status;
}

gp_status gp_batch_random_actions(gp_batch *batch, int32_t *actions) {
  RETURN_GUARDED(&batch->object, random_actions(batch, actions));
}

/* ---- Looking ---- */

static void observe_episode(gp_batch *batch, const Episode *episode, int viewer, float *row,
                            int8_t *mask) {
  const MoveDraft *draft =
      !has_ended(episode) && episode->draft.mover == viewer ? &episode->draft : NULL;
  const Game *game = batch->layout.game;
  Position view = {.words = episode->position};
  if (game->has_secrets || game->has_rounds)
    view = engine_view(engine_for(batch, episode), player_alone(viewer), batch->view_room);
  observation_write(&batch->layout, view, viewer, draft, row);
  const int32_t *offered = episode->draft.offered.items;
  for (int i = 0, count = draft ? draft->moves.count : 0; i < count; i++) mask[offered[i]] = 1;
}

static gp_status observe(gp_batch *batch, int player, float *observations, int8_t *masks) {
  const Game *game = batch->game->game;
  if (player < GP_MOVER || player >= game->player_count)
    return object_refuse(&batch->object, "there is no player %d: give one from 0 to %d", player,
                         game->player_count - 1);
  gp_status status = check_playable(batch);
  memset(masks, 0, (size_t)(batch->size * game->choice_count));
  for (int i = 0; i < batch->size && status == GP_OK; i++) {
    const Episode *episode = &batch->episodes[i];
    fetch_offers_ahead(batch, i);
    observe_episode(batch, episode, player == GP_MOVER ? episode->draft.mover : player,
                    observations + i * batch->layout.size, masks + i * game->choice_count);
    if (game->has_secrets) status = check_engine(batch, episode->engine);
  }
  return status;
}

gp_status gp_batch_observe(gp_batch *batch, int player, float *observations, int8_t *masks) {
  RETURN_GUARDED(&batch->object, observe(batch, player, observations, masks));
}

static gp_status describe_turns(gp_batch *batch, int32_t *movers, int32_t *actions_taken) {
  gp_status status = check_playable(batch);
  for (int i = 0; i < batch->size && status == GP_OK; i++) {
    const Episode *episode = &batch->episodes[i];
    movers[i] = has_ended(episode) ? GP_NOBODY : episode->draft.mover;
    actions_taken[i] = episode->draft.taken;
  }
  return status;
}

gp_status gp_batch_turns(gp_batch *batch, int32_t *movers, int32_t *actions_taken) {
  RETURN_GUARDED(&batch->object, describe_turns(batch, movers, actions_taken));
}

/* ---- One game ---- */

static gp_status check_index(gp_batch *batch, int index) {
  if (index >= 0 && index < batch->size) return check_playable(batch);
  return object_refuse(&batch->object, "there is no game %d among %d", index, batch->size);
}

static gp_status check_copy(gp_batch *batch, int index, const gp_state *state) {
  gp_status status = check_index(batch, index);
  return status == GP_OK ? check_same_game(batch, state) : status;
}

static gp_status check_copy_guarded(gp_batch *batch, int index, const gp_state *state) {
  RETURN_GUARDED(&batch->object, check_copy(batch, index, state));
}

static gp_status replay(gp_state *state, const Engine *start, const Episode *episode) {
  const Notation *notation = engine_notation(state->engine);
  engine_copy(state->engine, start);
  engine_use_notation(state->engine, notation);
  for (size_t i = 0; i < episode->line.count; i++)
    play_move(state->engine, &state->scratch, episode->line.items[i]);
  return state_note_change(state);
}

static gp_status replay_guarded(gp_state *state, const Engine *start, const Episode *episode) {
  RETURN_GUARDED(&state->object, replay(state, start, episode));
}

/* The copy's memory is the state's, so it is made under that one's guard. */
gp_status gp_batch_get_state(gp_batch *batch, int index, gp_state *state) {
  gp_status status = check_copy_guarded(batch, index, state);
  return status == GP_OK ? replay_guarded(state, batch->start, &batch->episodes[index]) : status;
}

static gp_status find_action(gp_batch *batch, int index, const char *text, int32_t *action) {
  gp_status status = check_index(batch, index);
  if (status != GP_OK) return status;
  Episode *episode = &batch->episodes[index];
  if (has_ended(episode)) return object_refuse(&batch->object, "the game is over");
  Move move = engine_read_move(engine_for(batch, episode), text, READ_WHOLE, &batch->scratch,
                               &batch->object.error);
  if (move == NO_MOVE)
    return engine_fault(episode->engine) ? check_engine(batch, episode->engine) : GP_REFUSED;
  *action = draft_action_for(&episode->draft, move);
  if (*action != NO_ACTION) return GP_OK;
  return object_refuse(&batch->object, "%s does not go on from the actions taken so far", text);
}

gp_status gp_batch_find_action(gp_batch *batch, int index, const char *move, int32_t *action) {
  RETURN_GUARDED(&batch->object, find_action(batch, index, move, action));
}
