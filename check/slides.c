#include "check/slides.h"

#include <string.h>

#include "check/coverage.h"

enum {
  /* A cell that was never reached stands out only if each of the others was reached this often, */
  OFTEN = 30,
  /* and if no more than one cell in so many is like it. */
  FEW = 4,
};

typedef struct {
  int from, to;
} Slide;

struct Slides {
  const Game *game;
  uint64_t placed[MAX_SET_WORDS];
  int *arrivals;    /* by cell */
  uint64_t *routes; /* for each player and cell, the set of cells slid to from it */

  /* The position in hand. */
  int mover;
  uint64_t own[MAX_SET_WORDS], occupied[MAX_SET_WORDS];
  VECTOR(Slide) offered;
  uint64_t *reach; /* for each cell, the set of cells that its piece can move to */
};

Slides *slides_create(const Game *game) {
  size_t cells = (size_t)game->board.cell_count;
  size_t set_bytes = (size_t)game->board.set_words * sizeof(uint64_t);
  Slides *slides = NEW(Slides);
  slides->game = game;
  slides->arrivals = collected_plain(cells, sizeof(int));
  slides->routes = collected_plain(cells * (size_t)game->player_count, set_bytes);
  slides->reach = collected_plain(cells, set_bytes);
  return slides;
}

static uint64_t *reach_of(const Slides *slides, int cell) {
  return slides->reach + cell * slides->game->board.set_words;
}

static uint64_t *routes_of(const Slides *slides, int player, int cell) {
  const Board *board = &slides->game->board;
  return slides->routes + (player * board->cell_count + cell) * board->set_words;
}

void slides_begin(Slides *slides, Position position, int mover) {
  const Game *game = slides->game;
  slides->mover = mover;
  for (int word = 0; game->owner_count && word < game->board.set_words; word++) {
    slides->own[word] = position_plane(game, position, mover)[word];
    slides->occupied[word] = 0;
    for (int owner = 0; owner < game->owner_count; owner++)
      slides->occupied[word] |= position_plane(game, position, owner)[word];
  }
}

enum { SEVERAL_CELLS = -2 };

/* The cell that is in `a` but not in `b`; or NO_CELL, or SEVERAL_CELLS. */
static int only_difference(const Board *board, const uint64_t *a, const uint64_t *b) {
  int found = NO_CELL;
  for (int word = 0; word < board->set_words; word++) {
    uint64_t bits = a[word] & ~b[word];
    if (!bits) continue;
    if (found != NO_CELL || bits & (bits - 1)) return SEVERAL_CELLS;
    found = word * 64 + __builtin_ctzll(bits);
  }
  return found;
}

void slides_note(Slides *slides, Position after) {
  const Game *game = slides->game;
  if (!game->owner_count) return;
  const uint64_t *own = position_plane(game, after, slides->mover);
  Slide slide = {only_difference(&game->board, slides->own, own),
                 only_difference(&game->board, own, slides->own)};
  if (slide.to < 0 || slide.from == SEVERAL_CELLS) return;
  if (slide.from == NO_CELL) {
    set_include(slides->placed, slide.to);
  } else if (!set_holds(reach_of(slides, slide.from), slide.to)) {
    set_include(reach_of(slides, slide.from), slide.to);
    PUSH(slides->offered, slide);
  }
}

/* A piece that may go to every free cell flies, and shows nothing about the board's lines. */
static bool flies(const Slides *slides, int from) {
  for (int word = 0; word < slides->game->board.set_words; word++)
    if (slides->placed[word] & ~slides->occupied[word] & ~reach_of(slides, from)[word])
      return false;
  return true;
}

void slides_finish(Slides *slides) {
  const Slide *offered = slides->offered.items;
  for (int i = 0; i < slides->offered.count; i++) {
    if (flies(slides, offered[i].from)) continue;
    slides->arrivals[offered[i].to]++;
    set_include(routes_of(slides, slides->mover, offered[i].from), offered[i].to);
  }
  for (int i = 0; i < slides->offered.count; i++)
    reach_of(slides, offered[i].from)[offered[i].to / 64] = 0;
  slides->offered.count = 0;
}

/* Where pieces only go forward, as on a track, it is natural that none comes back to the start. */
static bool mostly_go_both_ways(const Slides *slides) {
  const Game *game = slides->game;
  int routes = 0, two_way = 0;
  for (int player = 0; player < game->player_count; player++) {
    for (int from = 0; from < game->board.cell_count; from++) {
      for (int to = 0; to < game->board.cell_count; to++) {
        if (!set_holds(routes_of(slides, player, from), to)) continue;
        routes++;
        two_way += set_holds(routes_of(slides, player, to), from);
      }
    }
  }
  return 2 * two_way > routes;
}

void slides_report(const Slides *slides, Checker *checker) {
  const Board *board = &slides->game->board;
  uint64_t cut_off[MAX_SET_WORDS] = {0};
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (!set_holds(slides->placed, cell) || slides->arrivals[cell] >= OFTEN) continue;
    if (slides->arrivals[cell]) return;
    set_include(cut_off, cell);
  }
  int count = set_size(board, cut_off);
  if (!count || count * FEW > set_size(board, slides->placed) || !mostly_go_both_ways(slides))
    return;
  checker_warn(
      checker, (Place){0},
      "look for a slip in the board's lines, or in the rule that moves a piece",
      "pieces are placed on %s, but no piece ever slid there, as they do to every other cell",
      cell_names(board, cut_off));
}
