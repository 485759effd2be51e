#include "balance/transcript.h"

#include <stdlib.h>
#include <string.h>

/* Between two players, 60 to 40. */
enum { CLEAR_LEAD = 200 };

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
  transcript->step_count = transcript->plies = 0;
  transcript->identity = 0;
}

void transcript_step(Transcript *transcript, const MoveList *list, Step step) {
  if (transcript->step_count == transcript->step_capacity) {
    transcript->step_capacity = 2 * transcript->step_capacity + 64;
    transcript->steps =
        heap_resize(transcript->steps, (size_t)transcript->step_capacity, sizeof step);
  }
  transcript->steps[transcript->step_count++] = step;
  transcript->identity = hash_mix(transcript->identity, step.move);
  const Game *game = transcript->variant->game;
  int rule = move_add_rule_cells(game, list, step.move, transcript->rule_cells);
  if (rule == NO_RULE) return;
  transcript->plies++;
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

static void study(Transcript *transcript, Engine *engine, MoveList *list) {
  const Game *game = transcript->variant->game;
  Course *course = &transcript->course;
  *course = (Course){0};
  Race race = {.last_leader = NO_PLAYER};
  engine_copy(engine, transcript->variant->start);
  add_occupied(game, engine_position(engine), course->occupied);
  for (int i = 0, ply = 0; i < transcript->step_count; i++) {
    engine_legal_moves(engine, list);
    if (!engine_is_chance(engine)) {
      course->choices += list->count;
      if (list->count > course->most_choices) course->most_choices = list->count;
      follow_race(&race, transcript, engine_mover(engine), transcript->steps[i].expectation, ply++);
    }
    if (!engine_play(engine, list, transcript->steps[i].move)) return;
  }
  add_occupied(game, engine_position(engine), course->occupied);
}

void transcript_finish(Transcript *transcript, Engine *engine, MoveList *list) {
  transcript->is_finished = engine_is_over(engine);
  transcript->result =
      transcript->is_finished ? engine_result(engine) : (Result){.winner = NO_PLAYER};
  if (engine_fault(engine)) return;
  name_opening(transcript, engine, list);
  if (transcript_is_studied(transcript)) study(transcript, engine, list);
}

void transcript_free(Transcript *transcript) {
  heap_free(transcript->steps);
  heap_free(transcript->rule_uses);
  heap_free(transcript->rule_cells);
  text_free(&transcript->opening);
  *transcript = (Transcript){0};
}
