#include "search/policy/groups.h"

#include <string.h>

#include "search/learn/wide.h"
#include "support/words.h"

enum { FEW_LIBERTIES = 2 };

Groups groups_create(const Game *game, const int16_t *owners) {
  const Board *board = &game->board;
  size_t cells = (size_t)board->cell_count;
  Groups groups = {.game = game,
                   .owners = owners,
                   .cells = heap_allocate(cells, sizeof(GroupCell)),
                   .codes = heap_allocate(cells * (size_t)game->player_count, sizeof(int16_t)),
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
  heap_free(groups->codes);
  heap_free(groups->liberties);
}

static inline uint64_t *liberties_of(const Groups *groups, int head) {
  return groups->liberties + head * groups->game->board.set_words;
}

static inline void set_exclude(uint64_t *set, int cell) {
  set[cell / 64] &= ~((uint64_t)1 << cell % 64);
}

static inline void include_liberties(const Groups *groups, int head, uint64_t *set) {
  for (int word = 0; word < groups->game->board.set_words; word++)
    set[word] |= liberties_of(groups, head)[word];
}

static inline void count_liberties(Groups *groups, int head) {
  include_liberties(groups, head, groups->changed);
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

static inline void free_cell(Groups *groups, int cell) {
  const GroupCell *here = &groups->cells[cell];
  set_exclude(groups->heads, cell);
  set_include(groups->changed, cell);
  for (int i = 0; i < here->join_count; i++) {
    set_include(groups->changed, here->joins[i]);
    if (groups->owners[here->joins[i]] == NO_OWNER) continue;
    int head = groups->cells[here->joins[i]].head;
    set_include(liberties_of(groups, head), cell);
    count_liberties(groups, head);
  }
}

WIDE_LOOPS bool groups_remove(Groups *groups, const uint64_t *gone) {
  int words = groups->game->board.set_words;
  for (int word = 0; word < words; word++)
    for (uint64_t bits = gone[word]; bits; bits &= bits - 1)
      if (!set_holds(gone, groups->cells[word * 64 + __builtin_ctzll(bits)].next)) return false;
  for (int word = 0; word < words; word++)
    for (uint64_t bits = gone[word]; bits; bits &= bits - 1)
      free_cell(groups, word * 64 + __builtin_ctzll(bits));
  return true;
}

WIDE_LOOPS void groups_rebuild(Groups *groups) {
  const int16_t *owners = groups->owners;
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

static inline int code_of(const Groups *groups, int cell, int mover) {
  const GroupCell *here = &groups->cells[cell];
  int taken = 0;
  int rescued = 0;
  int size = 1;
  bool threatens = false;
  bool strengthens = false;

  for (int i = 0; i < here->join_count; i++) {
    int owner = groups->owners[here->joins[i]];
    if (owner == NO_OWNER) continue;
    int head = groups->cells[here->joins[i]].head;
    const GroupCell *group = &groups->cells[head];
    if (owner == mover) size += group->size;
    if (group->liberty_count > FEW_LIBERTIES) continue;

    if (group->liberty_count == FEW_LIBERTIES) {
      strengthens |= owner == mover;
      threatens |= owner != mover;
    } else if (owner == mover) {
      rescued += group->size;
    } else {
      taken += group->size;
    }
  }
  int code = smaller_of(taken, 3);
  code = code * 3 + smaller_of(rescued, 2);
  code = code * 4 + smaller_of(liberties_after(groups, cell, mover), 3);
  return code << 4 | threatens << 3 | strengthens << 2 | (size > 3) << 1;
}

static inline void include_answers(Groups *groups, int cell) {
  int head = groups->cells[cell].head;
  if (groups->owners[cell] != NO_OWNER && set_holds(groups->heads, head))
    include_liberties(groups, head, groups->answers);
}

WIDE_LOOPS void groups_settle(Groups *groups, int mover, int last) {
  const Game *game = groups->game;
  int16_t *codes = groups->codes + mover * game->board.cell_count;
  groups->mover_codes = codes;
  for (int word = 0; word < game->board.set_words; word++) {
    uint64_t tense = 0;
    for (int part = 0; part < game->board.set_words; part++)
      for (uint64_t heads = groups->heads[part]; heads; heads &= heads - 1)
        tense |= liberties_of(groups, part * 64 + __builtin_ctzll(heads))[word];
    for (int player = 0; player < game->player_count; player++)
      groups->stale[player][word] |= groups->changed[word];
    for (uint64_t due = tense & groups->stale[mover][word]; due; due &= due - 1) {
      int cell = word * 64 + __builtin_ctzll(due);
      codes[cell] = (int16_t)code_of(groups, cell, mover);
    }
    groups->stale[mover][word] &= ~tense;
    groups->tense[word] = tense;
    groups->changed[word] = 0;
    groups->answers[word] = 0;
  }
  if (last == NO_CELL || groups->owners[last] == NO_OWNER) return;
  include_answers(groups, last);
  for (int i = 0; i < groups->cells[last].join_count; i++)
    include_answers(groups, groups->cells[last].joins[i]);
}
