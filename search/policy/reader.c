#include "search/policy/reader.h"

#include <string.h>

#include "interp/program.h"
#include "search/learn/wide.h"
#include "search/policy/groups.h"

/* A move with more picks than this is judged by its first ones and its target. */
enum { MOST_FURTHER_PICKS = 3 };

struct PolicyReader {
  const Policy *policy;
  const Game *game;
  uint64_t *planes; /* of the owners, in the last position */
  int16_t *owners;  /* [cell] */
  int32_t *rings;   /* [player][cell] */
  Groups groups;

  /* Of the position in hand. */
  Position position;
  int mover, last_target;
  const int16_t *weights; /* the mover's */
  const int32_t *mover_rings;
  const uint8_t *near_last, *near_own; /* by cell, from NO_CELL */

  MoveList list;
  int32_t *logits;
  float *odds;
  int capacity;
};

PolicyReader *policy_reader_create(const Policy *policy) {
  const Game *game = policy->game;
  size_t cells = (size_t)game->board.cell_count;
  PolicyReader *reader = heap_allocate(1, sizeof *reader);
  reader->policy = policy;
  reader->game = game;
  reader->planes =
      heap_allocate((size_t)game->owner_count * (size_t)game->board.set_words, sizeof(uint64_t));
  reader->owners = heap_allocate(cells, sizeof(int16_t));
  for (size_t cell = 0; cell < cells; cell++) reader->owners[cell] = NO_OWNER;
  reader->rings = heap_allocate((size_t)game->player_count * cells, sizeof(int32_t));
  for (size_t player = 0; player < (size_t)game->player_count; player++)
    memcpy(reader->rings + player * cells, policy->empty_rings, cells * sizeof(int32_t));
  if (policy->has_groups) reader->groups = groups_create(game, reader->owners);
  return reader;
}

void policy_reader_free(PolicyReader *reader) {
  if (!reader) return;
  groups_free(&reader->groups);
  move_list_free(&reader->list);
  heap_free(reader->planes);
  heap_free(reader->owners);
  heap_free(reader->rings);
  heap_free(reader->logits);
  heap_free(reader->odds);
  heap_free(reader);
}

/* ---- Following the position ---- */

static inline int ring_digit(int owner, int player) {
  return (owner != NO_OWNER) * (1 + (owner != player));
}

static inline void set_owner(PolicyReader *reader, int cell, int owner) {
  const Policy *policy = reader->policy;
  const RingPlace *first = policy->places + policy->first_place[cell];
  const RingPlace *end = policy->places + policy->first_place[cell + 1];
  for (int player = 0; player < reader->game->player_count; player++) {
    int change = ring_digit(owner, player) - ring_digit(reader->owners[cell], player);
    int32_t *rings = reader->rings + player * reader->game->board.cell_count;
    for (const RingPlace *place = first; place < end; place++)
      rings[place->cell] += change * place->worth;
  }
  reader->owners[cell] = (int16_t)owner;
}

static inline int owner_at(const Game *game, const uint64_t *words, int bit) {
  int owner = NO_OWNER;
  for (int plane = 0; plane < game->owner_count; plane++)
    owner += (int)(words[plane * game->board.set_words] >> bit & 1) * (plane + 1);
  return owner;
}

/* Pieces go first, so that a piece that comes finds the groups as they are. */
static inline void read_cells(PolicyReader *reader, const uint64_t *words) {
  const Game *game = reader->game;
  int stride = game->board.set_words;
  uint64_t gone[MAX_SET_WORDS];
  uint64_t come[MAX_SET_WORDS];
  for (int word = 0; word < stride; word++) {
    gone[word] = 0;
    come[word] = 0;
    for (int at = word; at < game->owner_count * stride; at += stride) {
      gone[word] |= reader->planes[at] & ~words[at];
      come[word] |= words[at] & ~reader->planes[at];
      reader->planes[at] = words[at];
    }
    for (uint64_t bits = gone[word]; bits; bits &= bits - 1)
      set_owner(reader, word * 64 + __builtin_ctzll(bits), NO_OWNER);
  }
  bool has_groups = reader->policy->has_groups;
  bool keeps_groups = has_groups && groups_remove(&reader->groups, gone);
  for (int word = 0; word < stride; word++)
    for (uint64_t bits = come[word]; bits; bits &= bits - 1) {
      int bit = __builtin_ctzll(bits);
      set_owner(reader, word * 64 + bit, owner_at(game, words + word, bit));
      if (keeps_groups) groups_add(&reader->groups, word * 64 + bit);
    }
  if (has_groups && !keeps_groups) groups_rebuild(&reader->groups);
}

/* Of the latest move below this height, which then becomes that move's. Rolls are passed over. */
static inline int earlier_target(const Engine *engine, const Game *game, int *height) {
  while (*height > 0) {
    --*height;
    GameStep step = engine_step(engine, *height);
    if (!step.is_roll)
      return move_bits_value(&move_site(game->program, step.move)->target, step.move);
  }
  return NO_CELL;
}

WIDE_LOOPS void policy_reader_look(PolicyReader *reader, const Engine *engine,
                                   const int16_t *weights) {
  const Policy *policy = reader->policy;
  int cells = reader->game->board.cell_count;
  reader->position = engine_position(engine);
  read_cells(reader, reader->position.words);
  reader->mover = engine_mover(engine);
  reader->weights = weights + reader->mover * policy_feature_count(policy);
  reader->mover_rings = reader->rings + reader->mover * cells;
  int height = engine_height(engine);
  reader->last_target = earlier_target(engine, reader->game, &height);
  if (policy->has_groups) groups_settle(&reader->groups, reader->mover, reader->last_target);
  int own_target = earlier_target(engine, reader->game, &height);
  reader->near_last = policy->nearness + (reader->last_target + 1) * (cells + 1) + 1;
  reader->near_own = policy->nearness + (own_target + 1) * (cells + 1) + 1;
}

/* ---- A move's features ---- */

/* They are listed if there is a list, and else their weights are added up. */
typedef struct {
  const PolicyReader *reader;
  MoveFeatures *list;
  int32_t logit;
} FeatureSink;

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE void show(FeatureSink *sink, PolicyTable table, int index) {
  const PolicyReader *reader = sink->reader;
  int feature = reader->policy->starts[table] + index;
  if (sink->list)
    sink->list->items[sink->list->count++] =
        reader->mover * policy_feature_count(reader->policy) + feature;
  else
    sink->logit += reader->weights[feature];
}

static inline int kind_at(const PolicyReader *reader, int cell) {
  const Game *game = reader->game;
  int kind = 0;
  for (int plane = game->owner_count; plane < game->plane_count; plane++)
    kind += set_holds(position_plane(game, reader->position, plane), cell) *
            (game->first_plane_kind + plane - game->owner_count);
  return kind < POLICY_KINDS ? kind : POLICY_KINDS - 1;
}

ALWAYS_INLINE int rule_of(const Policy *policy, const Site *site) {
  return (unsigned)site->rule < (unsigned)policy->rule_count ? site->rule : policy->rule_count - 1;
}

ALWAYS_INLINE void show_nearness(FeatureSink *sink, int rule, int target) {
  show(sink, POLICY_NEAR_LAST, rule * NEAR_COUNT + sink->reader->near_last[target]);
  show(sink, POLICY_NEAR_OWN, sink->reader->near_own[target]);
}

ALWAYS_INLINE void show_target(FeatureSink *sink, int actor, int target) {
  const PolicyReader *reader = sink->reader;
  const Policy *policy = reader->policy;
  int ring = reader->mover_rings[target];
  show(sink, POLICY_TARGET, actor * reader->game->board.cell_count + target);
  show(sink, POLICY_TARGET_RING, ring);
  if (reader->near_last[target] < NEAR_SAME)
    show(sink, POLICY_REPLY, reader->near_last[target] * policy->ring_count + ring);
  if (policy->has_groups && set_holds(reader->groups.tense, target))
    show(sink, POLICY_GROUPS, groups_code(&reader->groups, target));
}

ALWAYS_INLINE void show_origin(FeatureSink *sink, int actor, int origin, int target) {
  const PolicyReader *reader = sink->reader;
  int owner = reader->owners[target];
  int victim = owner == NO_OWNER ? 0 : owner == reader->mover ? 1 : 2 + kind_at(reader, target);
  show(sink, POLICY_ORIGIN, actor * reader->game->board.cell_count + origin);
  show(sink, POLICY_ORIGIN_RING, reader->mover_rings[origin]);
  show(sink, POLICY_VICTIM, actor * (2 + reader->policy->kind_count) + victim);
}

ALWAYS_INLINE void show_further_picks(FeatureSink *sink, const Site *site, Move move, int origin,
                                      int target) {
  const PolicyReader *reader = sink->reader;
  int shown = 0;
  for (int i = 0; i < site->field_count && shown < MOST_FURTHER_PICKS; i++) {
    const Pick *pick = &reader->game->program->picks[site->fields[i].pick];
    int32_t value = move_bits_value(&site->fields[i], move);
    if (pick->kind != PICK_CELL) {
      uint32_t key = (uint32_t)(pick->values ? pick->values[value] : value);
      show(sink, POLICY_OTHER_PICK,
           (int)((key + 37U * (uint32_t)site->rule + 101U * (uint32_t)i) % OTHER_PICKS));
      shown++;
    } else if (value != origin && value != target && reader->policy->has_origins) {
      show(sink, POLICY_MIDDLE, value);
      show(sink, POLICY_MIDDLE_RING, reader->mover_rings[value]);
      shown++;
    }
  }
}

ALWAYS_INLINE void show_move(FeatureSink *sink, Move move) {
  const PolicyReader *reader = sink->reader;
  const Policy *policy = reader->policy;
  const Site *site = move_site(reader->game->program, move);
  int rule = rule_of(policy, site);
  int target = move_bits_value(&site->target, move);
  int origin = policy->has_origins ? move_bits_value(&site->origin, move) : NO_CELL;
  int actor = policy->kind_count + rule;
  show_nearness(sink, rule, target);
  if (origin != NO_CELL) {
    if (reader->owners[origin] != NO_OWNER) actor = kind_at(reader, origin);
    show_origin(sink, actor, origin, target);
  }
  if (target != NO_CELL) show_target(sink, actor, target);
  if (site->field_count > (origin != NO_CELL) + (target != NO_CELL))
    show_further_picks(sink, site, move, origin, target);
}

ALWAYS_INLINE int32_t logit_of(const PolicyReader *reader, Move move) {
  FeatureSink sink = {reader, NULL, 0};
  show_move(&sink, move);
  return sink.logit;
}

void policy_features(const PolicyReader *reader, Move move, MoveFeatures *features) {
  features->count = 0;
  show_move(&(FeatureSink){reader, features, 0}, move);
}

/* ---- Lists of moves ---- */

static void make_room(PolicyReader *reader, int count) {
  if (count <= reader->capacity) return;
  reader->capacity = 2 * count;
  reader->logits = heap_resize(reader->logits, (size_t)reader->capacity, sizeof(int32_t));
  reader->odds = heap_resize(reader->odds, (size_t)reader->capacity, sizeof(float));
}

/* Moves of one site that pick a cell and nothing else, from `first` on. They are most of what a
 * playout sees, and here their site is read once. Returns where they end. */
ALWAYS_INLINE int rate_placements(const PolicyReader *reader, const MoveList *list, int first,
                                  int32_t *restrict logits) {
  const Site *site = move_site(reader->game->program, list->moves[first]);
  if (site->field_count != 1 || !site->target.width || reader->policy->has_origins) return first;

  int rule = rule_of(reader->policy, site);
  int end = first;
  for (; end < list->count && move_site(reader->game->program, list->moves[end]) == site; end++) {
    FeatureSink sink = {reader, NULL, 0};
    int target = move_bits_value(&site->target, list->moves[end]);
    if (target == NO_CELL) break;
    show_nearness(&sink, rule, target);
    show_target(&sink, reader->policy->kind_count + rule, target);
    logits[end] = sink.logit;
  }
  return end;
}

WIDE_LOOPS const int32_t *policy_logits(PolicyReader *reader, const MoveList *list) {
  make_room(reader, list->count);
  int32_t *restrict logits = reader->logits;
  for (int i = 0; i < list->count; i++) {
    i = rate_placements(reader, list, i, logits);
    if (i < list->count) logits[i] = logit_of(reader, list->moves[i]);
  }
  return logits;
}

WIDE_LOOPS Odds policy_odds_of(PolicyReader *reader, const MoveList *list) {
  const int32_t *logits = policy_logits(reader, list);
  Odds odds = {reader->odds, list->count, 0};
  for (int i = 0; i < list->count; i++) {
    odds.of[i] = policy_odds(reader->policy, logits[i]);
    odds.total += odds.of[i];
  }
  return odds;
}

int odds_draw(Odds odds, Random *random) {
  float wanted = odds.total * (float)(random_next(random) >> 40) / (1 << 24);
  float sum = 0;
  for (int i = 0; i < odds.count - 1; i++) {
    sum += odds.of[i];
    if (sum > wanted) return i;
  }
  return odds.count - 1;
}

static void drop_move(MoveList *list, Odds *odds, int index) {
  list->count--;
  odds->count--;
  list->moves[index] = list->moves[list->count];
  odds->of[index] = odds->of[odds->count];
  odds->total = 0;
  for (int i = 0; i < odds->count; i++) odds->total += odds->of[i];
}

static void compare(const PolicyReader *reader, Move played, Move rival, Comparison *comparison) {
  comparison->mover = reader->mover;
  comparison->played.count = 0;
  if (played == rival) return;
  policy_features(reader, played, &comparison->played);
  policy_features(reader, rival, &comparison->rival);
}

Move policy_play(PolicyReader *reader, const int16_t *weights, Engine *engine, Random *random,
                 Comparison *comparison) {
  MoveList *list = &reader->list;
  if (comparison) comparison->played.count = 0;
  if (reader->game->has_chance && engine_is_chance(engine))
    return engine_play_random(engine, list, random);
  engine_generate(engine, list);
  if (!list->count) return NO_MOVE;
  policy_reader_look(reader, engine, weights);
  Odds odds = policy_odds_of(reader, list);
  while (list->count && !engine_fault(engine)) {
    int index = odds_draw(odds, random);
    Move move = list->moves[index];
    if (comparison) compare(reader, move, list->moves[odds_draw(odds, random)], comparison);
    if (engine_play(engine, list, move)) return move;
    drop_move(list, &odds, index);
  }
  if (comparison) comparison->played.count = 0;
  return NO_MOVE;
}
