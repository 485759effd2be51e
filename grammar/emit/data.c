/* Constants and tables, each placed once. */
#include "grammar/emit/emitter.h"
#include "support/random.h"

typedef struct {
  const void *first, *second;
  bool is_lines;
  int32_t place;
} Placed;

static bool is_same(const void *item, const void *key) {
  const Placed *a = item, *b = key;
  return a->first == b->first && a->second == b->second && a->is_lines == b->is_lines;
}

/* True if it is new, and so must be added at `key.place`. */
static bool is_new(Emitter *emitter, Placed *key) {
  TableEntry *entry = table_find(
      &emitter->placed, hash_mix((uintptr_t)key->first, (uintptr_t)key->second), is_same, key);
  if (entry->item) {
    key->place = ((const Placed *)entry->item)->place;
    return false;
  }
  entry->item = memcpy(NEW(Placed), key, sizeof *key);
  return true;
}

int32_t constant_slot(Emitter *emitter, const Term *constant) {
  int words = constant->is_set ? emitter->ir->set_words : 1,
      end = (emitter->constants.count + 2 * words - 1) / words * words;
  Placed key = {constant, .place = -8 * end};
  if (!is_new(emitter, &key)) return key.place;
  while (emitter->constants.count < end - words) PUSH(emitter->constants, 0);
  for (int i = words - 1; i >= 0; i--)
    PUSH(emitter->constants,
         constant->is_set ? constant->bits->words[i] : (uint64_t)constant->number);
  return key.place;
}

static void add_bits(Emitter *emitter, const Bits *bits) {
  for (int i = 0; i < emitter->ir->set_words; i++) PUSH(emitter->data, bits->words[i]);
}

int32_t place_lookup(Emitter *emitter, const Lookup *table) {
  Placed key = {table, .place = emitter->data.count};
  if (!is_new(emitter, &key)) return key.place;
  for (int i = 0; i <= table->count; i++) {
    if (table->items[i]->is_set)
      add_bits(emitter, table->items[i]->bits);
    else
      PUSH(emitter->data, (uint64_t)table->items[i]->number);
  }
  return key.place;
}

int32_t place_shifts(Emitter *emitter, const Relation *relation) {
  Placed key = {relation, .place = emitter->data.count};
  if (!is_new(emitter, &key)) return key.place;
  PUSH(emitter->data, (uint64_t)relation->count);
  for (int i = 0; i < relation->count; i++) {
    PUSH(emitter->data, (uint64_t)relation->shifts[i].distance);
    add_bits(emitter, &relation->shifts[i].sources);
  }
  return key.place;
}

int32_t place_ways(Emitter *emitter, const Relation *relation) {
  Placed key = {relation, relation, .place = emitter->data.count};
  if (!is_new(emitter, &key)) return key.place;
  uint64_t ways[WAYS_WORDS] = {0}, *up = ways, *down = ways + WAYS_WORDS / 2;
  for (const Shift *shift = relation->shifts; shift < relation->shifts + relation->count; shift++) {
    uint64_t *way = shift->distance > 0 ? up++ : down++;
    way[0] = (uint64_t)(shift->distance > 0 ? shift->distance : -shift->distance);
    way[WAYS_WORDS / 4] = bits_shift(&shift->sources, (int)shift->distance).words[0];
  }
  for (int i = 0; i < WAYS_WORDS; i++) PUSH(emitter->data, ways[i]);
  return key.place;
}

/* For each cell, all that lies ahead of it. Steps only rise or only fall, so the farther cells'
 * answers are ready first. */
static Bits *cells_ahead(const Relation *relation, int cell_count, bool rises) {
  Bits *ahead = collected_plain((size_t)cell_count, sizeof *ahead);
  for (int i = 0; relation && i < cell_count; i++) {
    int cell = rises ? cell_count - 1 - i : i;
    for (int k = 0; k < relation->count; k++) {
      if (!bits_has(&relation->shifts[k].sources, cell)) continue;
      int next = cell + (int)relation->shifts[k].distance;
      ahead[cell] = ahead[next];
      bits_add(&ahead[cell], next);
    }
  }
  return ahead;
}

int32_t place_lines(Emitter *emitter, const Relation *rising, const Relation *falling) {
  Placed key = {rising, falling, true, emitter->data.count};
  if (!is_new(emitter, &key)) return key.place;
  int count = emitter->ir->cell_count;
  const Bits *below = cells_ahead(falling, count, false), *above = cells_ahead(rising, count, true);
  for (int cell = 0; cell < count; cell++) {
    add_bits(emitter, &below[cell]);
    add_bits(emitter, &above[cell]);
  }
  return key.place;
}
