#include "balance/panel/probe.h"

#include <math.h>
#include <string.h>

#include "balance/outline.h"
#include "balance/panel/mirror.h"
#include "grammar/compile.h"
#include "interp/geometry/turnings.h"
#include "search/secrets/agents.h"
#include "support/words.h"

/* Beyond any merit of an idea. */
static const double DECISIVE = 1e11;

/* ---- Which a game has ---- */

static void add_mirrors(const Game *game, Probes *probes) {
  if (game->player_count != 2) return;
  if (game->board.shape == BOARD_NONE) {
    PUSH(probes->list, (Probe){PROBE_MIRROR, "mirror", .method = "copying each move"});
    return;
  }
  Symmetry *turnings = collected_plain(MOST_TURNINGS, sizeof *turnings);
  int count = board_turnings(&game->board, turnings);
  for (int i = 0; i < count; i++) {
    const char *name = mirror_name(&game->board, &turnings[i]);
    if (!name) continue;
    Symmetry *kept = collected_plain(1, sizeof *kept);
    *kept = turnings[i];
    PUSH(probes->list, (Probe){PROBE_MIRROR, "mirror",
                               collected_format("mirroring each move %s", name), .turning = kept});
  }
}

/* NULL if the score cannot be worked out during play, as when it uses a local name. */
static const Game *compile_scorer(const Game *game, bool skips_optimiser) {
  if (!game->has_scores) return NULL;
  Outline outline = outline_of(game);
  const ResultBlock *block = outline.end.scores.count ? &outline.end : &outline.stuck;
  if (!block->scores.count) return NULL;
  Place place = block->scores.items[0];
  const char *score = collected_format("(%.*s)", place.length, place.source->text + place.offset);
  TextList settings = parameter_settings(game);
  CompileOptions options = {settings.count, settings.items, 1, &score,
                            .skips_optimiser = skips_optimiser};
  const Game *scorer = compile_again(game, &options, &(Diagnostics){0});
  if (!scorer || scorer->position_words == game->position_words) return scorer;
  game_free(scorer);
  return NULL;
}

static void add_greed(const Game *game, Probes *probes) {
  if (probes->scorer)
    PUSH(probes->list, (Probe){PROBE_SCORE, "greed", .method = "taking the best score at once"});
  if (game->kind_count)
    PUSH(probes->list,
         (Probe){PROBE_MATERIAL, "greed", .method = "taking the most pieces at once"});
  for (int i = 0; i < game->variable_count; i++) {
    const Field *variable = &game->variables[i];
    bool is_per_player = field_is_per_player(variable);
    if (!is_per_player || variable->type > VALUE_DECIMAL) continue;
    const char *method = collected_format("taking the best lead in %s at once", variable->name);
    PUSH(probes->list, (Probe){PROBE_VARIABLE, "greed", method, .index = i});
  }
}

static void add_declared(const Game *game, Probes *probes) {
  for (int i = 0; i < game->strategy_count; i++) {
    char *name = collected_format("%s", game->strategy_names[i]);
    PUSH(probes->declared, (Probe){PROBE_DECLARED, collected_format("%s%s", DECLARED_PREFIX, name),
                                   collected_format("following the strategy %s", name),
                                   .spec = {&strategy_agent, .strategy = name}});
  }
}

Probes probes_of(const Game *game, const Elements *elements, bool skips_optimiser) {
  Probes probes = {.game = game, .elements = elements};
  add_declared(game, &probes);
  if (!has_cheap_probes(game)) return probes;
  probes.scorer = compile_scorer(game, skips_optimiser);
  add_mirrors(game, &probes);
  for (int i = 0; i < elements->count; i++) {
    const Element *element = &elements->items[i];
    const char *method = collected_format("always using %s", element->label);
    PUSH(probes.list, (Probe){PROBE_ALWAYS, element->name, method, .index = i});
  }
  add_greed(game, &probes);
  PUSH(probes.list, (Probe){PROBE_STALL, "stall", .method = "changing as little as possible"});
  return probes;
}

void probes_free(Probes *probes) {
  if (probes->scorer) game_free(probes->scorer);
  *probes = (Probes){0};
}

/* ---- Judging a move ---- */

static size_t position_bytes(const Game *game) {
  return (size_t)game->position_words * sizeof(uint64_t);
}

static double holding_of(ProbeSeat *self, const Engine *engine, int player) {
  const Game *game = engine_game(engine);
  Position position = engine_position(engine);
  if (self->probe->kind == PROBE_MATERIAL)
    return set_size(&game->board, position_plane(game, position, player));
  if (self->probe->kind == PROBE_VARIABLE)
    return position_number(position, &game->variables[self->probe->index], player);
  engine_set_position(self->scorer, position);
  int32_t score = engine_evaluate(self->scorer, 1, player);
  /* A score need not make sense before the end. */
  return engine_fault(self->scorer) ? 0 : score;
}

static double lead_of(ProbeSeat *self, const Engine *engine, int mover) {
  int players = engine_game(engine)->player_count;
  double lead = 0;
  for (int player = 0; player < players; player++)
    lead += holding_of(self, engine, player) * (player == mover ? players - 1 : -1);
  return lead;
}

static double change_of(const ProbeSeat *self, const Engine *engine) {
  const Game *game = engine_game(engine);
  Position now = {.words = self->now};
  Position after = engine_position(engine);
  uint64_t cells[MAX_SET_WORDS];
  changed_cells(game, now, after, cells);
  int change = set_size(&game->board, cells);
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++)
    for (int i = 0; field->type != VALUE_CELLS && !field_is_on_cells(field) && i < field->length;
         i++)
      change += position_number(now, field, i) != position_number(after, field, i);
  return change;
}

/* The move has been played. A roll that is part of it counts at its mean. */
static double merit_of_position(ProbeSeat *self, Engine *engine, int mover, bool may_roll) {
  /* With no `stuck` rule, to have no move is a draw, and not worth a listing of the moves. */
  if (engine_game(engine)->has_stuck_rule ? engine_is_over(engine) : engine_has_ended(engine)) {
    Result result = engine_result(engine);
    double share = result_share(engine_game(engine), &result, mover);
    if (!result.is_draw) return share > 0 ? DECISIVE * share : -DECISIVE;
  }
  if (may_roll && engine_is_chance(engine) && !engine_is_opening_roll(engine)) {
    double sum = 0;
    engine_generate(engine, &self->outcomes);
    int faces = self->outcomes.count;
    int tried = smaller_of(faces, PROBED_FACES);
    for (int i = 0; i < tried; i++) {
      Move face = self->outcomes.moves[(2 * i + 1) * faces / (2 * tried)];
      if (!engine_play(engine, &self->outcomes, face)) continue;
      sum += merit_of_position(self, engine, mover, false);
      engine_undo(engine);
    }
    return sum / fmax(tried, 1);
  }
  switch (self->probe->kind) {
  case PROBE_MIRROR:
  case PROBE_ALWAYS: return 0;
  case PROBE_STALL: return -change_of(self, engine);
  default: return lead_of(self, engine, mover);
  }
}

/* The position before the last move of another player. */
static Position recall_earlier(ProbeSeat *self, const View *view) {
  const Engine *engine = view->engine;
  for (int i = view->step_count - 1; i >= 0; i--) {
    GameStep step = view_step(view, i);
    if (step.is_roll || step.mover == engine_mover(engine)) continue;
    memcpy(self->earlier, engine_position_at(engine, view->start_height + i).words,
           position_bytes(engine_game(engine)));
    return (Position){.words = self->earlier};
  }
  return (Position){.words = self->now};
}

static double merit_of_move(ProbeSeat *self, Engine *engine, Position earlier, int index) {
  const Probe *probe = self->probe;
  int mover = engine_mover(engine);
  if (!engine_play(engine, &self->list, self->list.moves[index])) return -INFINITY;
  double merit = merit_of_position(self, engine, mover, true);
  if (probe->kind == PROBE_ALWAYS)
    merit += (double)(self->reader.of_move[index] >> probe->index & 1);
  if (probe->kind == PROBE_MIRROR)
    merit += mirror_merit(engine_game(engine), probe->turning,
                          (MirrorTurn){earlier, {.words = self->now}, engine_position(engine)});
  engine_undo(engine);
  return merit;
}

/* ---- Its seat ---- */

static SeatAnswer choose(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  ProbeSeat *self = (ProbeSeat *)seat;
  Engine *engine = view->engine;
  memcpy(self->now, engine_position(engine).words, position_bytes(engine_game(engine)));
  Position earlier = recall_earlier(self, view);
  engine_legal_moves(engine, &self->list);
  if (self->probe->kind == PROBE_ALWAYS)
    element_reader_look(&self->reader, self->probes->elements, engine, &self->list);
  double highest = -INFINITY;
  uint32_t equals = 0;
  for (int i = 0; i < self->list.count; i++) {
    double merit = merit_of_move(self, engine, earlier, i);
    if (merit < highest) continue;
    equals = merit > highest ? 1 : equals + 1;
    highest = merit;
    if (!random_below(&self->random, equals)) choice->move = self->list.moves[i];
  }
  return engine_fault(engine) ? SEAT_FAILS : SEAT_MOVES;
}

void probe_seat_start(ProbeSeat *seat, const Probes *probes, const Probe *probe, uint64_t seed) {
  if (!seat->now) {
    seat->now = heap_allocate(1, position_bytes(probes->game));
    seat->earlier = heap_allocate(1, position_bytes(probes->game));
    seat->scorer = probes->scorer ? engine_create(probes->scorer) : NULL;
  }
  seat->seat.choose = choose;
  seat->probes = probes;
  seat->probe = probe;
  seat->random = (Random){seed};
}

void probe_seat_free(ProbeSeat *seat) {
  move_list_free(&seat->list);
  move_list_free(&seat->outcomes);
  element_reader_free(&seat->reader);
  engine_free(seat->scorer);
  heap_free(seat->earlier);
  heap_free(seat->now);
  *seat = (ProbeSeat){0};
}
