/* What one player sees of a state, and knows of its steps. */
#include "api/state.h"
#include "interp/secrets/narration.h"

static gp_status check_player(gp_state *state, int player) {
  int count = state->game->game->player_count;
  if (player >= 0 && player < count) return state_status(state);
  return object_refuse(&state->object, "there is no player %d: give one from 0 to %d", player,
                       count - 1);
}

gp_status state_view(gp_state *state, int player, Position *view) {
  gp_status status = check_player(state, player);
  if (status != GP_OK) return status;
  if (!state->view_room)
    state->view_room = heap_allocate(view_words(state->game->game), sizeof(uint64_t));
  *view = engine_view(state->engine, player_alone(player), state->view_room);
  return state_status(state);
}

static gp_status write_view(gp_state *state, int player, const char **text) {
  Position view;
  gp_status status = state_view(state, player, &view);
  if (status != GP_OK) return status;
  text_clear(&state->text);
  position_write(state->game->game, view, &state->text);
  *text = text_string(&state->text);
  return GP_OK;
}

gp_status gp_state_write_view(gp_state *state, int player, const char **text) {
  RETURN_GUARDED(&state->object, write_view(state, player, text));
}

static gp_status describe_knowledge(gp_state *state, int player, const gp_knowledge **knowledge) {
  gp_status status = check_player(state, player);
  if (status != GP_OK) return status;
  Witness **witness = &state->witnesses[player];
  if (!*witness) *witness = witness_create(state->game->game, player);
  const Knowledge *known = witness_follow(*witness, state->engine, &state->object.error);
  if (!known) return GP_REFUSED;
  text_clear(&state->text);
  knowledge_describe(state->engine, player, &state->text);
  state->knowledge = (gp_knowledge){known->key, text_string(&state->text)};
  *knowledge = &state->knowledge;
  return GP_OK;
}

gp_status gp_state_knowledge(gp_state *state, int player, const gp_knowledge **knowledge) {
  RETURN_GUARDED(&state->object, describe_knowledge(state, player, knowledge));
}
