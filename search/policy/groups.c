#include "search/policy/groups.h"

#include <string.h>

#include "search/learn/wide.h"

enum { FEW_LIBERTIES = 2 };

Groups groups_create(const Game *game, const int8_t *owners) {
  const Board *board = &game->board;
  size_t cells = (size_t)board->cell_count;
  Groups groups = {.game = game,
                   .owners = owners,
                   .cells = heap_allocate(cells, sizeof(GroupCell)),
                   .liberties = heap_allocate(cells * (size_t)board->set_words, sizeof(uint64_t))};
  for (int cell = 0; cell < board->cell_count; cell++) {
    GroupCell *here = &groups.cells[cell];
    for (uint32_t ways = game->group_directions; ways && here->join_count < MOST_JOINS;
         ways &= ways - 1) {
      int16_t neighbour = board->neighbours[__builtin_ctz(ways) * board->cell_count + cell];
      if (neighbour != NO_CELL) here->joins[here->join_count++] = neighbour;
    }
  }
  return groups;
}

void groups_free(Groups *groups) {
  heap_free(groups->cells);
  heap_free(groups->liberties);
}

static inline uint64_t *liberties_of(const Groups *groups, int head) {
  return groups->liberties + head * groups->game->board.set_words;
}

static inline void set_exclude(uint64_t *set, int cell) {
  set[cell / 64] &= ~((uint64_t)1 << cell % 64);
}

static inline void count_liberties(Groups *groups, int head) {
  int count = set_size(&groups->game->board, liberties_of(groups, head));
  groups->cells[head].liberty_count = (int16_t)count;
  if (count <= FEW_LIBERTIES)
    set_include(groups->heads, head);
  else
    set_exclude(groups->heads, head);
}

static inline void start_group(Groups *groups, int cell) {
  GroupCell *here = &groups->cells[cell];
  here->head = (int16_t)cell;
  here->next = (int16_t)cell;
  here->size = 1;
  uint64_t *liberties = liberties_of(groups, cell);
  for (int word = 0; word < groups->game->board.set_words; word++) {
    uint64_t found = 0;
    for (int i = 0; i < here->join_count; i++) {
      unsigned neighbour = (unsigned)here->joins[i];
      bool counts = (groups->owners[neighbour] == NO_OWNER) & (neighbour / 64 == (unsigned)word);
      found |= (uint64_t)counts << neighbour % 64;
    }
    liberties[word] = found;
  }
}

/* The smaller group takes the larger one's head. */
static inline void join(Groups *groups, int one, int other) {
  GroupCell *cells = groups->cells;
  if (one == other) return;
  int kept = cells[one].size >= cells[other].size ? one : other;
  int lost = one + other - kept;
  for (int cell = lost; cells[cell].head != kept; cell = cells[cell].next)
    cells[cell].head = (int16_t)kept;
  int16_t next = cells[kept].next;
  cells[kept].next = cells[lost].next;
  cells[lost].next = next;
  cells[kept].size = (int16_t)(cells[kept].size + cells[lost].size);
  for (int word = 0; word < groups->game->board.set_words; word++)
    liberties_of(groups, kept)[word] |= liberties_of(groups, lost)[word];
  set_exclude(groups->heads, lost);
}

WIDE_LOOPS void groups_add(Groups *groups, int cell) {
  const GroupCell *here = &groups->cells[cell];
  start_group(groups, cell);
  for (int i = 0; i < here->join_count; i++) {
    int neighbour = here->joins[i];
    if (groups->owners[neighbour] == NO_OWNER) continue;
    int head = groups->cells[neighbour].head;
    set_exclude(liberties_of(groups, head), cell);
    if (groups->owners[neighbour] == groups->owners[cell])
      join(groups, head, here->head);
    else
      count_liberties(groups, head);
  }
  count_liberties(groups, here->head);
}

WIDE_LOOPS void groups_rebuild(Groups *groups) {
  const int8_t *owners = groups->owners;
  const GroupCell *cells = groups->cells;
  int count = groups->game->board.cell_count;
  memset(groups->heads, 0, sizeof groups->heads);
  for (int cell = 0; cell < count; cell++) {
    if (owners[cell] == NO_OWNER) continue;
    start_group(groups, cell);
    for (int i = 0; i < cells[cell].join_count; i++) {
      int neighbour = cells[cell].joins[i];
      if (neighbour < cell && owners[neighbour] == owners[cell])
        join(groups, cells[neighbour].head, cells[cell].head);
    }
  }
  for (int cell = 0; cell < count; cell++)
    if (owners[cell] != NO_OWNER && cells[cell].head == cell) count_liberties(groups, cell);
}

void groups_settle(Groups *groups) {
  int words = groups->game->board.set_words;
  for (int word = 0; word < words; word++) {
    uint64_t tense = 0;
    for (int part = 0; part < words; part++)
      for (uint64_t heads = groups->heads[part]; heads; heads &= heads - 1)
        tense |= liberties_of(groups, part * 64 + __builtin_ctzll(heads))[word];
    groups->tense[word] = tense;
  }
}

/* The liberties that a piece of the mover's would have there, before anything is taken. */
static inline int liberties_after(const Groups *groups, int cell, int mover) {
  const GroupCell *here = &groups->cells[cell];
  int count = 0;
  for (int word = 0; word < groups->game->board.set_words; word++) {
    uint64_t found = 0;
    for (int i = 0; i < here->join_count; i++) {
      int neighbour = here->joins[i];
      if (groups->owners[neighbour] == mover)
        found |= liberties_of(groups, groups->cells[neighbour].head)[word];
      else if (groups->owners[neighbour] == NO_OWNER && neighbour / 64 == word)
        found |= (uint64_t)1 << neighbour % 64;
    }
    if (cell / 64 == word) found &= ~((uint64_t)1 << cell % 64);
    count += __builtin_popcountll(found);
  }
  return count;
}

static inline bool touches(const Groups *groups, int head, int cell) {
  if (cell == NO_CELL || groups->owners[cell] == NO_OWNER) return false;
  const GroupCell *there = &groups->cells[cell];
  bool is_found = there->head == head;
  for (int i = 0; i < there->join_count; i++)
    is_found |=
        groups->owners[there->joins[i]] != NO_OWNER && groups->cells[there->joins[i]].head == head;
  return is_found;
}

static inline int at_most(int number, int most) { return number < most ? number : most; }

WIDE_LOOPS int groups_code(const Groups *groups, int cell, int mover, int last) {
  const GroupCell *here = &groups->cells[cell];
  int taken = 0;
  int rescued = 0;
  int size = 1;
  bool threatens = false;
  bool strengthens = false;
  bool answers = false;
  for (int i = 0; i < here->join_count; i++) {
    int owner = groups->owners[here->joins[i]];
    if (owner == NO_OWNER) continue;
    int head = groups->cells[here->joins[i]].head;
    const GroupCell *group = &groups->cells[head];
    if (owner == mover) size += group->size;
    if (group->liberty_count > FEW_LIBERTIES) continue;
    answers = answers || touches(groups, head, last);
    if (group->liberty_count == FEW_LIBERTIES) {
      strengthens |= owner == mover;
      threatens |= owner != mover;
    } else if (owner == mover) {
      rescued += group->size;
    } else {
      taken += group->size;
    }
  }
  int code = at_most(taken, 3);
  code = code * 3 + at_most(rescued, 2);
  code = code * 4 + at_most(liberties_after(groups, cell, mover), 3);
  return code << 4 | threatens << 3 | strengthens << 2 | (size > 3) << 1 | answers;
}
