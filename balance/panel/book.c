#include "balance/panel/book.h"

#include <math.h>

enum { MOST_MOVES = 12, FEWEST_TRUSTED_GAMES = 8 };

/* By the Nth visit, the agent has been asked about this many times the root of N. */
static const double PROPOSALS = 2;
static const double PROPOSAL_VARIETY = 0.15;
static const double EXPLORATION = 0.35;
/* A move starts as if it had the position's mean score from this many games. The agent's own first
 * choice starts a little higher, so that the book needs evidence to overrule it. */
static const double PRIOR_GAMES = 6;
static const double FIRST_CHOICE_BONUS = 0.05;
/* A game that counts may take any move that is this near to the best. */
static const double NEAR_BEST = 0.03;

typedef struct {
  Move move;
  int games;
  double points;
} BookMove;

typedef struct {
  uint64_t key;
  int games; /* 0 in an empty slot */
  double points;
  int move_count;
  BookMove moves[MOST_MOVES];
} BookEntry;

struct Book {
  size_t slot_count;
  int room;
  BookEntry *slots;
};

Book *book_create(int positions) {
  Book *book = heap_allocate(1, sizeof *book);
  book->room = positions;
  book->slot_count = (size_t)positions + (size_t)positions / 4 + 1;
  book->slots = heap_allocate(book->slot_count, sizeof *book->slots);
  return book;
}

void book_free(Book *book) {
  if (!book) return;
  heap_free(book->slots);
  heap_free(book);
}

static uint64_t key_of(const Engine *engine) {
  return hash_mix(engine_key(engine), engine_history_key(engine));
}

/* The position's entry, or the empty slot where it would go. */
static BookEntry *entry_of(const Book *book, const Engine *engine) {
  uint64_t key = key_of(engine);
  size_t slot = key % book->slot_count;
  while (book->slots[slot].games && book->slots[slot].key != key)
    slot = (slot + 1) % book->slot_count;
  return &book->slots[slot];
}

static double likely_score(const BookEntry *entry, int index) {
  const BookMove *move = &entry->moves[index];
  double prior = entry->points / entry->games + (index ? 0 : FIRST_CHOICE_BONUS);
  return (move->points + PRIOR_GAMES * prior) / (move->games + PRIOR_GAMES);
}

static bool asks_for_proposal(const BookEntry *entry) {
  return entry->move_count < MOST_MOVES &&
         floor(PROPOSALS * sqrt(entry->games + 1)) > floor(PROPOSALS * sqrt(entry->games));
}

BookAdvice book_explore(const Book *book, const Engine *engine) {
  const BookEntry *entry = entry_of(book, engine);
  if (!entry->games) return (BookAdvice){NO_MOVE, 0};
  if (asks_for_proposal(entry)) return (BookAdvice){NO_MOVE, PROPOSAL_VARIETY};
  BookAdvice advice = {NO_MOVE, 0};
  double highest = -1;
  for (int i = 0; i < entry->move_count; i++) {
    double doubt = sqrt(log(entry->games) / (entry->moves[i].games + PRIOR_GAMES));
    double promise = likely_score(entry, i) + EXPLORATION * doubt;
    if (promise <= highest) continue;
    highest = promise;
    advice.move = entry->moves[i].move;
  }
  return advice;
}

void book_learn(Book *book, const Engine *engine, Move move, double share) {
  BookEntry *entry = entry_of(book, engine);
  if (!entry->games && !book->room) return;
  book->room -= !entry->games;
  entry->key = key_of(engine);
  entry->games++;
  entry->points += share;
  int index = 0;
  while (index < entry->move_count && entry->moves[index].move != move) index++;
  if (index == MOST_MOVES) return;
  entry->move_count += index == entry->move_count;
  entry->moves[index].move = move;
  entry->moves[index].games++;
  entry->moves[index].points += share;
}

/* The moves near the best are drawn in proportion to their games, so a lucky newcomer seldom is. */
Move book_draw(const Book *book, const Engine *engine, Random *random) {
  const BookEntry *entry = entry_of(book, engine);
  if (entry->games < FEWEST_TRUSTED_GAMES) return NO_MOVE;
  int most_played = 0;
  for (int i = 1; i < entry->move_count; i++)
    if (entry->moves[i].games > entry->moves[most_played].games) most_played = i;
  Move drawn = NO_MOVE;
  uint32_t games = 0;
  for (int i = 0; i < entry->move_count; i++) {
    if (likely_score(entry, i) < likely_score(entry, most_played) - NEAR_BEST) continue;
    games += (uint32_t)entry->moves[i].games;
    if (random_below(random, games) < (uint32_t)entry->moves[i].games) drawn = entry->moves[i].move;
  }
  return drawn;
}
