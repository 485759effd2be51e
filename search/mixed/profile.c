#include "search/mixed/profile.h"

#include "search/mixed/numbering.h"

typedef struct {
  MoveKey move;
  double chance;
} Entry;

struct Profile {
  bool is_by_position;
  Numbering states;
  HEAP_ARRAY(size_t) firsts; /* by state: its first entry */
  HEAP_ARRAY(Entry) entries;
};

Profile *profile_create(bool is_by_position) {
  Profile *profile = heap_allocate(1, sizeof *profile);
  profile->is_by_position = is_by_position;
  return profile;
}

void profile_free(Profile *profile) {
  if (!profile) return;
  numbering_free(&profile->states);
  heap_free(profile->firsts.items);
  heap_free(profile->entries.items);
  heap_free(profile);
}

bool profile_is_by_position(const Profile *profile) { return profile->is_by_position; }

bool profile_has(const Profile *profile, uint64_t state) {
  return numbering_find(&profile->states, state) != NOT_NUMBERED;
}

void profile_add(Profile *profile, uint64_t state, MoveKey move, double chance) {
  if (chance <= 0) return;
  size_t number = numbering_add(&profile->states, state);
  if (number == profile->firsts.count) HEAP_PUSH(profile->firsts, profile->entries.count);
  if (number + 1 == profile->firsts.count) HEAP_PUSH(profile->entries, (Entry){move, chance});
}

typedef struct {
  const Entry *first, *end;
} Entries;

static Entries entries_of(const Profile *profile, uint64_t state) {
  int64_t number = numbering_find(&profile->states, state);
  if (number == NOT_NUMBERED) return (Entries){0};
  const size_t *first = &profile->firsts.items[number];
  size_t end = (size_t)number + 1 < profile->firsts.count ? first[1] : profile->entries.count;
  return (Entries){profile->entries.items + *first, profile->entries.items + end};
}

bool profile_weigh(const Profile *profile, const Knowledge *knowledge, double *chances) {
  Entries entries =
      entries_of(profile, profile->is_by_position ? knowledge->position_key : knowledge->key);
  bool has_move = false;
  for (const Entry *entry = entries.first; entry != entries.end; entry++) {
    int option = knowledge_option(knowledge, entry->move);
    if (option >= 0) chances[option] += entry->chance;
    has_move |= option >= 0;
  }
  return has_move;
}
