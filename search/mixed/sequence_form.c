#include "search/mixed/sequence_form.h"

#include <math.h>

enum { LONGEST_GAME = 2000 };
/* What regret minimisation will add for each sequence. */
enum { SOLVING_BYTES = 6 * sizeof(double) };

/* What one depth of the walk needs. */
typedef struct {
  MoveList list;
  MoveKeys keys;
  HEAP_ARRAY(int) ways;
  HEAP_ARRAY(uint32_t) sequences;
} Level;

/* How a history was reached. */
typedef struct {
  int depth;
  double chance;
  uint32_t sequences[MAX_PLAYERS];
  Outlook outlooks[MAX_PLAYERS];
} Way;

/* With a job it lists the game, and with a visitor it goes through it again. */
typedef struct {
  SequenceForm *form;
  Engine *engine;
  const Game *game;
  MixedJob *job;
  HistoryVisitor *visitor;
  Level *levels;
  uint64_t *room;
} Walk;

static size_t form_bytes(const SequenceForm *form) {
  size_t bytes = HEAP_BYTES(form->sequences) + HEAP_BYTES(form->worths);
  for (const Treeplex *own = form->players; own < form->players + form->player_count; own++)
    bytes += numbering_bytes(&own->keys) + HEAP_BYTES(own->states) + HEAP_BYTES(own->moves) +
             own->moves.count * SOLVING_BYTES;
  return bytes;
}

static void add_end(const Walk *walk, const Way *way) {
  SequenceForm *form = walk->form;
  Result result = engine_result(walk->engine);
  double sum = 0;
  for (int player = 0; player < form->player_count; player++) {
    double payoff = result_payoff(walk->game, &result, player);
    HEAP_PUSH(form->sequences, way->sequences[player]);
    HEAP_PUSH(form->worths, way->chance * payoff);
    sum += payoff;
  }
  if (!form->end_count) form->sum = sum;
  form->is_constant_sum &= fabs(sum - form->sum) < 1e-7;
  form->end_count++;
}

static void add_state(Treeplex *own, const Level *level, uint32_t parent, int depth) {
  size_t first = own->moves.count;
  size_t count = (size_t)level->list.count;
  HEAP_PUSH(own->states,
            (InformationState){parent, (uint32_t)first, (uint32_t)count, (uint32_t)depth});
  for (size_t i = 0; i < count; i++) HEAP_PUSH(own->moves, level->keys.items[i]);
}

/* Puts the list in the order of the state's sequences. Moves with equal keys are alike. */
static void order_moves(const Treeplex *own, InformationState state, Level *level) {
  Move *moves = level->list.moves;
  MoveKey *keys = level->keys.items;
  level->sequences.count = 0;
  for (uint32_t place = 0; place < state.count; place++) {
    uint32_t found = place;
    while (keys[found] != own->moves.items[state.first + place]) found++;
    Move move = moves[found];
    moves[found] = moves[place];
    moves[place] = move;
    keys[found] = keys[place];
    keys[place] = own->moves.items[state.first + place];
    HEAP_PUSH(level->sequences, state.first + place);
  }
}

static void describe_choice(const Walk *walk, const Way *way, Level *level, History *history) {
  int player = engine_mover(walk->engine);
  Treeplex *own = &walk->form->players[player];
  move_keys_find(walk->game, &level->list, &level->keys);
  uint32_t state =
      numbering_add(&own->keys, outlook_state(&way->outlooks[player], level->keys.sum));
  if (state == own->states.count) {
    add_state(own, level, way->sequences[player], way->depth);
    if (walk->job) walk->job->result.information_states++;
  }
  order_moves(own, own->states.items[state], level);
  history->player = player;
  history->state = state;
  history->sequences = level->sequences.items;
}

static void describe_roll(Level *level, History *history) {
  MoveList *list = &level->list;
  history->all_ways = list->count;
  level->ways.count = 0;
  list->count = 0;
  for (int i = 0; i < history->all_ways; i++) {
    if (!list->count || list->moves[i] != list->moves[list->count - 1]) {
      list->moves[list->count++] = list->moves[i];
      HEAP_PUSH(level->ways, 0);
    }
    level->ways.items[list->count - 1]++;
  }
  history->ways = level->ways.items;
}

static bool enter(const Walk *walk, const Way *way);

static bool follow(const Walk *walk, const Way *way, const History *history, int place) {
  const Level *level = &walk->levels[way->depth];
  Way next = *way;
  next.depth++;
  if (history->ways) {
    next.chance *= (double)history->ways[place] / history->all_ways;
  } else {
    next.sequences[history->player] = history->sequences[place];
    outlook_choose(&next.outlooks[history->player], level->keys.sum, level->keys.items[place]);
  }
  ShownStep shown = step_show(walk->engine, history->list, history->list->moves[place]);
  if (!engine_play(walk->engine, history->list, history->list->moves[place])) return false;
  for (int player = 0; player < walk->game->player_count && !engine_has_ended(walk->engine);
       player++)
    outlook_follow(&next.outlooks[player], walk->engine, shown, walk->room);
  bool goes_on = enter(walk, &next);
  engine_undo(walk->engine);
  return goes_on;
}

static bool enter(const Walk *walk, const Way *way) {
  MixedJob *job = walk->job;
  if (job && way->depth == LONGEST_GAME) job->result.status = MIXED_TOO_LONG;
  if (job && !job_take_node(job, form_bytes(walk->form))) return false;
  Level *level = &walk->levels[way->depth];
  bool is_roll = engine_is_chance(walk->engine);
  (is_roll ? engine_generate : engine_legal_moves)(walk->engine, &level->list);
  History history = {walk->engine, &level->list, .player = NO_PLAYER};
  if (!level->list.count && job) add_end(walk, way);
  if (engine_fault(walk->engine)) return false;
  if (is_roll) describe_roll(level, &history);
  if (!is_roll && level->list.count) describe_choice(walk, way, level, &history);
  if (walk->visitor && !walk->visitor->visit(walk->visitor, &history)) return false;
  for (int place = 0; place < level->list.count; place++)
    if (!follow(walk, way, &history, place)) return false;
  return true;
}

static bool walk_all(Walk walk) {
  const Game *game = engine_game(walk.engine);
  walk.game = game;
  walk.levels = heap_allocate(LONGEST_GAME, sizeof(Level));
  walk.room = heap_allocate(view_words(game), sizeof(uint64_t));
  Way start = {.chance = 1};
  for (int player = 0; player < game->player_count; player++)
    start.outlooks[player] = outlook_at_start(walk.engine, player, walk.room);
  bool is_whole = enter(&walk, &start);
  for (Level *level = walk.levels; level < walk.levels + LONGEST_GAME; level++) {
    move_list_free(&level->list);
    heap_free(level->keys.items);
    heap_free(level->ways.items);
    heap_free(level->sequences.items);
  }
  heap_free(walk.levels);
  heap_free(walk.room);
  return is_whole;
}

bool sequence_form_list(SequenceForm *form, Engine *engine, MixedJob *job) {
  *form = (SequenceForm){engine_game(engine)->player_count, .is_constant_sum = true};
  for (int player = 0; player < form->player_count; player++)
    HEAP_PUSH(form->players[player].moves, 0);
  bool is_whole = walk_all((Walk){form, engine, .job = job});
  return job_rules_hold(job, engine) && is_whole;
}

bool sequence_form_walk(SequenceForm *form, Engine *engine, HistoryVisitor *visitor) {
  return walk_all((Walk){form, engine, .visitor = visitor});
}

void sequence_form_free(SequenceForm *form) {
  for (Treeplex *own = form->players; own < form->players + form->player_count; own++) {
    numbering_free(&own->keys);
    heap_free(own->states.items);
    heap_free(own->moves.items);
  }
  heap_free(form->sequences.items);
  heap_free(form->worths.items);
  *form = (SequenceForm){0};
}

TreeSize estimate_tree(Engine *engine, int games) {
  Random random = {1};
  MoveList list = {0};
  int height = engine_height(engine);
  TreeSize total = {0};
  for (int game = 0; game < games && isfinite(total.histories); game++) {
    for (double width = 1; engine_height(engine) - height < LONGEST_GAME; width *= list.count) {
      total.histories += width;
      engine_legal_moves(engine, &list);
      if (!list.count) total.ends += width;
      if (!list.count ||
          !engine_play(engine, &list, list.moves[random_below(&random, (uint32_t)list.count)]))
        break;
    }
    while (engine_height(engine) > height) engine_undo(engine);
  }
  move_list_free(&list);
  return (TreeSize){total.histories / games, total.ends / games};
}
