#include "balance/referee.h"

#include <math.h>
#include <stdlib.h>

/* In the opening, an agent draws from the moves whose expectation is this near to the best. Moves
 * drawn from all would change the answer: they throw away won games. */
static const double OPENING_VARIETY = 0.05;
/* A survey has few games for each first move, and they must differ. */
static const double SURVEY_VARIETY = 0.1;

static void clear(Referee *referee) {
  for (int rung = 0; rung < MAX_RUNGS; rung++) {
    if (referee->agents[rung]) agent_free(referee->agents[rung]);
    referee->agents[rung] = NULL;
  }
  if (referee->engine) engine_free(referee->engine);
}

void referee_set(Referee *referee, const Variant *variant) {
  if (referee->variant != variant) {
    clear(referee);
    referee->variant = variant;
    referee->engine = engine_create(variant->game);
  }
  engine_copy(referee->engine, variant->start);
}

void referee_free(Referee *referee) {
  clear(referee);
  move_list_free(&referee->list);
  heap_free(referee->history);
  text_free(&referee->error);
}

static bool is_random(const Referee *referee, int rung) {
  return referee->plan->rungs[rung].spec.kind == &random_agent;
}

static bool seat_agent(Referee *referee, int rung, uint64_t seed) {
  if (is_random(referee, rung)) return true;
  Agent **agent = &referee->agents[rung];
  AgentSetup setup = {referee->variant->evaluation_of[rung], referee->plan->memory_mb, 1};
  if (!*agent)
    *agent = agent_create(referee->variant->game, &referee->plan->rungs[rung].spec, &setup,
                          &referee->error);
  if (*agent) agent_new_game(*agent, seed);
  return *agent != NULL;
}

/* The moves so far, for an outside engine; NULL if the games do not start at the very bottom. */
static const Move *history_of(Referee *referee, const Transcript *transcript) {
  if (engine_height(referee->engine) != transcript->step_count) return NULL;
  if (referee->history_capacity < transcript->step_capacity) {
    referee->history_capacity = transcript->step_capacity;
    referee->history =
        heap_resize(referee->history, (size_t)transcript->step_capacity, sizeof(Move));
  }
  for (int i = 0; i < transcript->step_count; i++) referee->history[i] = transcript->steps[i].move;
  return referee->history;
}

/* Each of these plays a step and returns it, or has NO_MOVE if the game cannot go on. */

static Step play_searched(Referee *referee, int rung, double variety,
                          const Transcript *transcript) {
  Engine *engine = referee->engine;
  Request request = {.stop = referee->stop, .history = history_of(referee, transcript)};
  if (transcript->plies < referee->plan->opening_plies) request.variety = variety;
  Choice choice;
  if (engine_is_over(engine) || atomic_load(referee->stop) ||
      !agent_choose(referee->agents[rung], engine, &request, &choice, &referee->error) ||
      !play_move(engine, &referee->list, choice.move))
    return (Step){.move = NO_MOVE};
  return (Step){choice.move,
                choice.has_value ? (int)lround(choice.expectation * PER_MILLE) : NO_EXPECTATION};
}

static Step play_dictated(Referee *referee, int64_t index) {
  MoveList *list = &referee->list;
  engine_legal_moves(referee->engine, list);
  Move move = list->count ? list->moves[index % list->count] : NO_MOVE;
  return (Step){move && engine_play(referee->engine, list, move) ? move : NO_MOVE, NO_EXPECTATION};
}

static Step play_step(Referee *referee, const Batch *batch, const Transcript *transcript,
                      Random *random) {
  Engine *engine = referee->engine;
  int rung = batch->rung;
  if (rung != batch->rival &&
      engine_mover(engine) != duel_seat(referee->variant->game, transcript->index))
    rung = batch->rival;
  bool is_dictated = batch->kind == BATCH_SURVEY && !transcript->plies;
  if ((is_random(referee, rung) && !is_dictated) || engine_is_chance(engine))
    return (Step){engine_play_random(engine, &referee->list, random), NO_EXPECTATION};
  if (is_dictated) return play_dictated(referee, transcript->index);
  double variety = batch->kind == BATCH_SURVEY ? SURVEY_VARIETY : OPENING_VARIETY;
  return play_searched(referee, rung, variety, transcript);
}

GameStatus referee_play(Referee *referee, const Batch *batch, int64_t index,
                        Transcript *transcript) {
  referee_set(referee, &referee->plan->variants.items[batch->variant]);
  uint64_t seed = hash_mix(batch->seed, (uint64_t)index);
  if (!seat_agent(referee, batch->rung, hash_mix(seed, 1)) ||
      (batch->rival != batch->rung && !seat_agent(referee, batch->rival, hash_mix(seed, 2))))
    return GAME_FAILED;
  Random random = {seed};
  transcript_start(transcript, referee->variant, index);
  /* A roll inside the last move may still end the game. */
  while (transcript->plies < referee->plan->max_plies || engine_is_chance(referee->engine)) {
    Step step = play_step(referee, batch, transcript, &random);
    if (step.move == NO_MOVE) break;
    transcript_step(transcript, &referee->list, step);
  }
  /* A search that was cut short may have played another move than it would have. */
  if (atomic_load(referee->stop)) return GAME_STOPPED;
  if (!engine_fault(referee->engine) && !referee->error.length)
    transcript_finish(transcript, referee->engine, &referee->list);
  return engine_fault(referee->engine) || referee->error.length ? GAME_FAILED : GAME_PLAYED;
}
