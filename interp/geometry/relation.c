#include "interp/geometry/relation.h"

#include "support/random.h"

void draft_add_shift(RelationDraft *draft, Bits sources, int distance) {
  if (!bits_any(sources)) return;
  int at = 0;
  for (int end = draft->shifts.count; at < end;) {
    int middle = (at + end) / 2;
    if (draft->shifts.items[middle].distance < distance)
      at = middle + 1;
    else
      end = middle;
  }
  if (at == draft->shifts.count || draft->shifts.items[at].distance != distance) {
    PUSH(draft->shifts, (Shift){0});
    Shift *gap = &draft->shifts.items[at];
    memmove(gap + 1, gap, (size_t)(draft->shifts.count - 1 - at) * sizeof *gap);
    *gap = (Shift){.distance = distance};
  }
  draft->shifts.items[at].sources = bits_union(draft->shifts.items[at].sources, sources);
}

void draft_add_step(RelationDraft *draft, int from, int to) {
  draft_add_shift(draft, bits_single(from), to - from);
}

static bool has_shifts(const void *item, const void *key) {
  const Relation *relation = item;
  const RelationDraft *draft = key;
  return relation->count == draft->shifts.count &&
         (!relation->count || memcmp(relation->shifts, draft->shifts.items,
                                     (size_t)relation->count * sizeof(Shift)) == 0);
}

static Relation *find_or_add(Relations *relations, const RelationDraft *draft) {
  uint64_t hash = 0;
  Bits seen = {0};
  bool is_function = true;
  for (int i = 0; i < draft->shifts.count; i++) {
    const Shift *shift = &draft->shifts.items[i];
    hash = hash_mix(hash + (uint64_t)shift->distance, bits_hash(&shift->sources));
    is_function &= !bits_any(bits_intersection(seen, shift->sources));
    seen = bits_union(seen, shift->sources);
  }
  TableEntry *entry = table_find(&relations->table, hash, has_shifts, draft);
  if (entry->item) return entry->item;
  Relation *relation = NEW(Relation);
  *relation = (Relation){draft->shifts.count, draft->shifts.items, NULL, is_function,
                         (int)relations->table.count};
  return entry->item = relation;
}

const Relation *relation_from(Relations *relations, const RelationDraft *draft) {
  Relation *relation = find_or_add(relations, draft);
  if (relation->converse) return relation;
  RelationDraft backwards = {0};
  for (int i = relation->count - 1; i >= 0; i--) {
    int distance = (int)relation->shifts[i].distance;
    draft_add_shift(&backwards, bits_shift(&relation->shifts[i].sources, distance), -distance);
  }
  Relation *converse = find_or_add(relations, &backwards);
  converse->converse = relation;
  relation->converse = converse;
  return relation;
}

const Relation *relation_union(Relations *relations, const Relation *a, const Relation *b) {
  RelationDraft draft = {0};
  for (int i = 0; i < a->count + b->count; i++) {
    const Shift *shift = i < a->count ? &a->shifts[i] : &b->shifts[i - a->count];
    draft_add_shift(&draft, shift->sources, (int)shift->distance);
  }
  return relation_from(relations, &draft);
}

const Relation *relation_sequence(Relations *relations, const Relation *first,
                                  const Relation *second) {
  RelationDraft draft = {0};
  for (const Shift *a = first->shifts; a < first->shifts + first->count; a++)
    for (const Shift *b = second->shifts; b < second->shifts + second->count; b++)
      draft_add_shift(&draft,
                      bits_intersection(a->sources, bits_shift(&b->sources, (int)-a->distance)),
                      (int)(a->distance + b->distance));
  return relation_from(relations, &draft);
}

Bits relation_step(const Relation *relation, Bits from) {
  Bits reached = {0};
  for (int i = 0; i < relation->count; i++) {
    Bits going = bits_intersection(from, relation->shifts[i].sources);
    if (bits_any(going))
      reached = bits_union(reached, bits_shift(&going, (int)relation->shifts[i].distance));
  }
  return reached;
}

Bits relation_flood(const Relation *relation, Bits from, Bits through) {
  Bits reached = {0};
  while (bits_any(from)) {
    from = bits_difference(bits_intersection(relation_step(relation, from), through), reached);
    reached = bits_union(reached, from);
  }
  return reached;
}
