#include "balance/transcript.h"

#include <stdlib.h>
#include <string.h>

/* Between two players, 60 to 40. */
enum { CLEAR_LEAD = 200 };
/* An expectation below this, per mille, counts as a loss. */
enum { HOPELESS = 30 };

void transcript_start(Transcript *transcript, const Variant *variant, int64_t index) {
  size_t rules = (size_t)variant->game->rule_count;
  size_t words = rules * (size_t)variant->game->board.set_words;
  if (transcript->variant != variant) {
    transcript->rule_uses =
        heap_resize(transcript->rule_uses, rules, sizeof *transcript->rule_uses);
    transcript->rule_cells =
        heap_resize(transcript->rule_cells, words, sizeof *transcript->rule_cells);
  }
  memset(transcript->rule_uses, 0, rules * sizeof *transcript->rule_uses);
  memset(transcript->rule_cells, 0, words * sizeof *transcript->rule_cells);
  transcript->variant = variant;
  transcript->index = index;
  transcript->step_count = transcript->plies = transcript->choice_count = 0;
  transcript->identity = 0;
  transcript->has_usage = transcript->has_draws = false;
}

void transcript_suit(Transcript *transcript, const Plan *plan, const Batch *batch) {
  bool is_level = batch->kind == BATCH_LEVEL && !plan->rungs[batch->rung].is_weak;
  if (!is_level || plan->kind != PLAN_SINGLE || !transcript_is_studied(transcript)) return;
  size_t faces = (size_t)transcript->variant->game->deck.face_count;
  transcript->has_draws = faces > 0;
  if (faces) {
    if (!transcript->draws) transcript->draws = heap_allocate(faces, sizeof(FaceDraws));
    memset(transcript->draws, 0, faces * sizeof(FaceDraws));
  }
  transcript->has_usage = transcript->variant->elements->count > 0;
  if (!transcript->has_usage) return;
  if (!transcript->usage) transcript->usage = heap_allocate(1, sizeof(Usage));
  memset(transcript->usage, 0, sizeof(Usage));
}

void transcript_name_probe(Transcript *transcript, const char *name, const char *method) {
  text_clear(&transcript->probe_name);
  text_add(&transcript->probe_name, name);
  text_clear(&transcript->probe_method);
  text_add(&transcript->probe_method, method);
}

void transcript_step(Transcript *transcript, const MoveList *list, Step step, bool is_ply) {
  if (transcript->step_count == transcript->step_capacity) {
    transcript->step_capacity = 2 * transcript->step_capacity + 64;
    transcript->steps =
        heap_resize(transcript->steps, (size_t)transcript->step_capacity, sizeof step);
  }
  transcript->steps[transcript->step_count++] = step;
  transcript->identity = hash_mix(transcript->identity, step.move);
  const Game *game = transcript->variant->game;
  int rule = move_add_rule_cells(game, list, step.move, transcript->rule_cells);
  transcript->plies += is_ply;
  if (rule == NO_RULE) return;
  transcript->choice_count++;
  transcript->rule_uses[rule]++;
}

static void name_opening(Transcript *transcript, Engine *engine, MoveList *list) {
  const Variant *variant = transcript->variant;
  text_clear(&transcript->opening);
  if (!transcript->plies) return;
  for (int i = 0; i < variant->first_moves.count; i++) {
    if (variant->first_moves.moves[i] != transcript->steps[0].move) continue;
    text_add(&transcript->opening, variant->first_texts.texts[i]);
    transcript->opener = engine_mover(variant->start);
    return;
  }
  engine_copy(engine, variant->start);
  const Step *step = transcript->steps;
  while (engine_is_chance(engine)) play_move(engine, list, step++->move);
  engine_write_move(engine, step->move, &transcript->opening);
  transcript->opener = engine_mover(engine);
}

static void add_occupied(const Game *game, Position position, uint64_t *cells) {
  for (int owner = 0; owner < game->owner_count; owner++)
    for (int word = 0; word < game->board.set_words; word++)
      cells[word] |= position_plane(game, position, owner)[word];
  for (int i = 0; i < game->variable_count; i++) {
    const Field *variable = &game->variables[i];
    if (!field_is_per_cell(variable)) continue;
    for (int cell = 0; cell < variable->length; cell++)
      if (position_number(position, variable, cell)) set_include(cells, cell);
  }
}

/* A search is too hopeful, or too gloomy, by about as much whichever seat it plays. So the lead
 * goes by the difference between the players' latest expectations, in which that cancels. */
static int clear_leader(const int *expectations, int players) {
  int best = 0;
  for (int player = 1; player < players; player++)
    if (expectations[player] > expectations[best]) best = player;
  for (int player = 0; player < players; player++)
    if (player != best && expectations[best] - expectations[player] < CLEAR_LEAD) return NO_PLAYER;
  return best;
}

typedef struct {
  int expectations[MAX_PLAYERS];
  unsigned heard; /* a bit for each player who has given one */
  int last_leader;
} Race;

static void follow_race(Race *race, Transcript *transcript, int mover, int expectation, int ply) {
  int players = transcript->variant->game->player_count;
  if (expectation != NO_EXPECTATION) {
    race->expectations[mover] = expectation;
    race->heard |= 1U << mover;
  }
  Course *course = &transcript->course;
  course->has_leads = players > 1 && race->heard == (1U << players) - 1;
  if (!course->has_leads) return;
  int leader = clear_leader(race->expectations, players);
  if (leader == NO_PLAYER || leader != transcript->result.winner) course->decided_ply = ply + 1;
  if (leader == NO_PLAYER) return;
  course->lead_changes += race->last_leader != NO_PLAYER && race->last_leader != leader;
  race->last_leader = leader;
}

static void add_material(const Game *game, Position position, MaterialSums *sums) {
  int64_t sample[MOST_WEIGHED_KINDS + 1] = {1};
  Occupant occupant;
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (position_occupant(game, position, cell, &occupant) && occupant.owner < 2)
      sample[1 + occupant.kind] += occupant.owner ? -1 : 1;
  for (int row = 0; row <= game->kind_count; row++)
    for (int column = 0; column <= game->kind_count; column++)
      sums->products[row][column] += sample[row] * sample[column];
}

/* Material is counted only at the first player's turns, since pieces that are placed in turn would
 * otherwise stand for who is to move. */
static void add_usage(Transcript *transcript, Engine *engine, const MoveList *list, Step step) {
  const Variant *variant = transcript->variant;
  Usage *usage = transcript->usage;
  bool is_settled = step.expectation != NO_EXPECTATION &&
                    (step.expectation < HOPELESS || step.expectation > PER_MILLE - HOPELESS);
  element_reader_look(&transcript->reader, variant->elements, engine, list);
  element_uses_add(is_settled ? usage->settled : usage->open, variant->elements,
                   &transcript->reader, list, step.move);
  if (game_has_material(variant->game) && engine_mover(engine) == 0)
    add_material(variant->game, engine_position(engine), &usage->material);
}

static void study(Transcript *transcript, Engine *engine, MoveList *list) {
  const Game *game = transcript->variant->game;
  Course *course = &transcript->course;
  *course = (Course){0};
  Race race = {.last_leader = NO_PLAYER};
  engine_copy(engine, transcript->variant->start);
  add_occupied(game, engine_position(engine), course->occupied);
  for (int i = 0, ply = 0; i < transcript->step_count; i++) {
    engine_legal_moves(engine, list);
    GameStep step = engine_next_step(engine);
    if (!step.is_roll) {
      course->choices += list->count;
      if (list->count > course->most_choices) course->most_choices = list->count;
      follow_race(&race, transcript, step.mover, transcript->steps[i].expectation, ply);
      ply += step.is_ply;
      if (transcript->has_usage) add_usage(transcript, engine, list, transcript->steps[i]);
    }
    if (!engine_play(engine, list, transcript->steps[i].move)) return;
    if (step.is_roll && transcript->has_draws)
      draws_add(transcript->draws, engine, list, transcript->steps[i].move);
  }
  add_occupied(game, engine_position(engine), course->occupied);
}

void transcript_finish(Transcript *transcript, Engine *engine, MoveList *list) {
  transcript->is_finished = engine_is_over(engine);
  transcript->result =
      transcript->is_finished ? engine_result(engine) : (Result){.winner = NO_PLAYER};
  if (engine_fault(engine) || transcript->index == UNCOUNTED_GAME) return;
  name_opening(transcript, engine, list);
  if (transcript_is_studied(transcript)) study(transcript, engine, list);
}

void transcript_free(Transcript *transcript) {
  heap_free(transcript->steps);
  heap_free(transcript->rule_uses);
  heap_free(transcript->rule_cells);
  heap_free(transcript->usage);
  heap_free(transcript->draws);
  element_reader_free(&transcript->reader);
  text_free(&transcript->opening);
  text_free(&transcript->probe_name);
  text_free(&transcript->probe_method);
  *transcript = (Transcript){0};
}
