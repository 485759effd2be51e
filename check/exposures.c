#include "check/exposures.h"

#include <string.h>

#include "interp/choice.h"
#include "interp/secrets/move_key.h"
#include "interp/secrets/view.h"

/* Fewer steps than these could agree by chance. */
enum { FEWEST_STORES = 5, MOST_STEPS = 20000 };

/* For one pick and one store: a variable, or after the last of those, the pieces. */
typedef struct {
  int stores;
  int32_t first_value;
  bool varies, is_refuted;
  Place place;
  Line line; /* the shortest */
} Evidence;

typedef struct {
  const Pick *pick;
  int32_t value;
  PlayerSet watchers;
  Place place;
} OpenPick;

struct Exposures {
  const Game *game;
  Evidence *evidence; /* by pick group, then by store */
  /* The public picks of the last step, or of all in its round, which lie between these heights. */
  VECTOR(OpenPick) picks;
  int first_height, last_height;
  int steps;
  uint64_t *room;
};

Exposures *exposures_create(const Game *game) {
  if (!game->has_secrets) return NULL;
  Exposures *exposures = NEW(Exposures);
  exposures->game = game;
  exposures->evidence = NEW_ARRAY(Evidence, game->pick_group_count * (game->variable_count + 1));
  exposures->room = NEW_ARRAY(uint64_t, view_words(game));
  return exposures;
}

/* ---- What a step does with a value ---- */

/* Of several entries, the last in this order counts. */
typedef enum { UNTOUCHED, CHANGED_OTHERWISE, HELD_ALREADY, STORED, SHOWN } Fate;

typedef struct {
  const Game *game;
  Position before, after, view;
  PickType type;
  int32_t value;
} Step;

static int copies_in(const Step *step, const uint64_t *set) {
  if (step->type == PICKED_CELL) return set_holds(set, step->value);
  const CardFace *face = &step->game->deck.faces[step->value];
  int count = 0;
  for (int copy = 0; copy < face->copies; copy++) count += set_holds(set, face->first + copy);
  return count;
}

static Fate fate_in_set(const Step *step, const Field *field, int element, bool is_seen) {
  const uint64_t *before = position_cells(step->game, step->before, field, element);
  const uint64_t *after = position_cells(step->game, step->after, field, element);
  if (step->type != (field->type == VALUE_CARDS ? PICKED_CARD : PICKED_CELL)) return UNTOUCHED;
  int gain = copies_in(step, after) - copies_in(step, before);
  if (is_seen) return gain ? SHOWN : UNTOUCHED;
  if (gain > 0) return STORED;
  return memcmp(before, after, (size_t)step->game->board.set_words * sizeof *before)
             ? CHANGED_OTHERWISE
             : UNTOUCHED;
}

static bool is_indexed_by_value(const Step *step, const Field *field, int element) {
  if (!field->shape.dimensions) return false;
  int last = field->shape.dimensions - 1;
  const Index *index = &field->shape.indices[last];
  int place = field_index(field, element, last);
  switch (index->kind) {
  case INDEX_NUMBER: return step->type == PICKED_NUMBER && index->low + place == step->value;
  case INDEX_PIECE: return step->type == PICKED_PIECE && place == step->value;
  case INDEX_CELL: return step->type == PICKED_CELL && place == step->value;
  case INDEX_WORD:
    return step->type == PICKED_WORD &&
           !strcmp(index->names[place], step->game->program->words[step->value]);
  default: return false;
  }
}

static Fate fate_in_number(const Step *step, const Field *field, int element, bool is_seen) {
  int64_t before = position_number(step->before, field, element);
  int64_t after = position_number(step->after, field, element);
  bool is_of_type = (int)field->type == (int)step->type;
  bool holds = is_of_type && after == step->value;
  if (before == after) return holds && !is_seen ? HELD_ALREADY : UNTOUCHED;
  if (holds || (is_of_type && field->type <= VALUE_DECIMAL && after - before == step->value) ||
      (after - before == 1 && is_indexed_by_value(step, field, element)))
    return is_seen ? SHOWN : STORED;
  return is_seen ? UNTOUCHED : CHANGED_OTHERWISE;
}

static Fate fate_on_cell(const Step *step, int cell) {
  Occupant before, after;
  if (!position_occupant(step->game, step->after, cell, &after) ||
      (position_occupant(step->game, step->before, cell, &before) && before.owner == after.owner &&
       before.kind == after.kind))
    return UNTOUCHED;
  if (step->type == PICKED_CELL && cell == step->value)
    return position_sees_cell(step->view, cell) ? SHOWN : STORED;
  if (step->type != PICKED_PIECE) return UNTOUCHED;
  bool is_seen = position_sees_kind(step->game, step->view, cell);
  if (after.kind == step->value) return is_seen ? SHOWN : STORED;
  return is_seen ? UNTOUCHED : CHANGED_OTHERWISE;
}

static Fate fate_in_entry(const Step *step, int store, int entry) {
  if (store == step->game->variable_count) return fate_on_cell(step, entry);
  const Field *field = &step->game->variables[store];
  bool is_seen = position_sees(step->game, step->view, field, entry);
  return is_set_type(field->type) ? fate_in_set(step, field, entry, is_seen)
                                  : fate_in_number(step, field, entry, is_seen);
}

static Fate fate_in(const Step *step, int store) {
  const Game *game = step->game;
  int count = store < game->variable_count ? game->variables[store].length : game->board.cell_count;
  Fate fate = UNTOUCHED;
  for (int entry = 0; entry < count; entry++) {
    Fate own = fate_in_entry(step, store, entry);
    if (own > fate) fate = own;
  }
  return fate;
}

/* ---- Gathering evidence ---- */

static void weigh(Exposures *exposures, const View *view, const OpenPick *open) {
  const Game *game = exposures->game;
  Step step = {game,
               engine_position_at(view->engine, exposures->first_height),
               engine_position(view->engine),
               engine_view(view->engine, open->watchers, exposures->room),
               open->pick->type,
               open->value};
  for (int store = 0; store <= game->variable_count; store++)
    if (fate_in(&step, store) == SHOWN) return;
  for (int store = 0; store <= game->variable_count; store++) {
    Evidence *known = &exposures->evidence[open->pick->group * (game->variable_count + 1) + store];
    Fate fate = fate_in(&step, store);
    known->is_refuted |= fate == CHANGED_OTHERWISE;
    if (fate != STORED) continue;
    if (!known->stores) known->first_value = open->value;
    if (!known->stores || view->step_count < known->line.count) known->line = line_from(view);
    known->stores++;
    known->varies |= open->value != known->first_value;
    known->place = open->place;
  }
}

static void add_open_picks(Exposures *exposures, const Engine *engine, const MoveList *list) {
  const Game *game = exposures->game;
  int height = engine_height(engine) - 1;
  GameStep step = engine_step(engine, height);
  int rule = move_rule(game, step.move);
  const Program *program = game->program;
  const Phase *phase =
      &program->phases[engine_position_at(engine, height).words[program->phase_word]];
  PlayerSet watchers = all_players(game);
  if (!step.is_roll) watchers &= (PlayerSet)~player_alone(step.mover);
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, step.move, picked);
  for (int i = 0; watchers && i < count; i++)
    if (!picked[i].pick->is_secret && picked[i].pick->type != PICKED_ITEM)
      PUSH(exposures->picks, (OpenPick){picked[i].pick, picked_value(picked[i]), watchers,
                                        rule == NO_RULE ? phase->place : game->rules[rule].place});
}

void exposures_note(Exposures *exposures, const View *view, const MoveList *list) {
  if (!exposures || exposures->steps >= MOST_STEPS) return;
  exposures->steps++;
  int height = engine_height(view->engine);
  if (!exposures->picks.count || exposures->last_height != height - 1) {
    exposures->picks.count = 0;
    exposures->first_height = height - 1;
  }
  exposures->last_height = height;
  add_open_picks(exposures, view->engine, list);
  if (engine_is_mid_round(view->engine)) return;
  for (int i = 0; i < exposures->picks.count; i++)
    weigh(exposures, view, &exposures->picks.items[i]);
  exposures->picks.count = 0;
}

/* ---- Reporting ---- */

static Diagnostic describe(const Game *game, const PickGroup *group, int store, Place place) {
  const char *word = group->rule == NO_RULE ? "roll" : "pick";
  const char *secret = store == game->variable_count
                           ? "a hidden piece"
                           : collected_format("the secret '%s'", game->variables[store].name);
  return (Diagnostic){
      SEVERITY_WARNING, place,
      collected_format("everyone sees the %s '%s', which gives away %s", word, group->name, secret),
      collected_format("write `secret` at the end of the %s", word)};
}

void exposures_report(const Exposures *exposures, Checker *checker) {
  const Game *game = checker->game;
  for (int group = 0; exposures && group < game->pick_group_count; group++) {
    for (int store = 0; store <= game->variable_count; store++) {
      const Evidence *known = &exposures->evidence[group * (game->variable_count + 1) + store];
      if (known->stores < FEWEST_STORES || !known->varies || known->is_refuted) continue;
      witness_line(checker, known->line,
                   describe(game, &game->pick_groups[group], store, known->place));
      break;
    }
  }
}
