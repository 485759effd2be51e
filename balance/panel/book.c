#include "balance/panel/book.h"

#include <math.h>
#include <string.h>

/* By the Nth visit, the agent has been asked about this many times the root of N. */
static const double PROPOSALS = 2;
static const double PROPOSAL_VARIETY = 0.08;
static const double EXPLORATION = 0.3;
/* A move starts as if it had the position's mean score from this many games. */
static const double PRIOR_GAMES = 6;
/* In standard errors of games that are won or lost by even chances. */
static const double ENOUGH_EVIDENCE = 1.3;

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
  BookMove moves[MOST_BOOK_MOVES];
} BookEntry;

struct Book {
  size_t slot_count;
  int room;
  BookEntry *slots;
  int shortlisted;
  Move shortlist[SHORTLISTED_MOVES];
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

void book_set_shortlist(Book *book, const Move moves[SHORTLISTED_MOVES]) {
  memcpy(book->shortlist, moves, sizeof book->shortlist);
  book->shortlisted = SHORTLISTED_MOVES;
}

MoveSet book_shortlist(const Book *book) { return (MoveSet){book->shortlist, book->shortlisted}; }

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
  double prior = entry->points / entry->games;
  return (move->points + PRIOR_GAMES * prior) / (move->games + PRIOR_GAMES);
}

static bool asks_for_proposal(const BookEntry *entry) {
  return entry->move_count < MOST_BOOK_MOVES &&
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
  if (index == MOST_BOOK_MOVES) return;
  entry->move_count += index == entry->move_count;
  entry->moves[index].move = move;
  entry->moves[index].games++;
  entry->moves[index].points += share;
}

static double variance_of(const BookMove *move) { return 0.25 / (move->games + PRIOR_GAMES); }

Move book_correct(const Book *book, const Engine *engine, Move move) {
  const BookEntry *entry = entry_of(book, engine);
  int chosen = 0;
  while (chosen < entry->move_count && entry->moves[chosen].move != move) chosen++;
  if (chosen == entry->move_count) return move;
  double strongest_evidence = ENOUGH_EVIDENCE;
  for (int i = 0; i < entry->move_count; i++) {
    double gain = likely_score(entry, i) - likely_score(entry, chosen);
    double evidence =
        gain / sqrt(variance_of(&entry->moves[i]) + variance_of(&entry->moves[chosen]));
    if (evidence <= strongest_evidence) continue;
    strongest_evidence = evidence;
    move = entry->moves[i].move;
  }
  return move;
}
