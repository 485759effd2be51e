/* An opening book that learns from results. Each position keeps the moves that an agent has
 * proposed there, and what they went on to score. In training, the agent proposes ever more seldom,
 * and in between the moves are tried by UCB1. So each seat finds the opening that suits it best,
 * even where its evaluation cannot tell the moves apart. */
#ifndef BALANCE_PANEL_BOOK_H
#define BALANCE_PANEL_BOOK_H

#include "search/agent.h"

enum { MOST_BOOK_MOVES = 12 /* in one position */, SHORTLISTED_MOVES = 3 };

typedef struct Book Book;

/* With room for this many positions. Any more are not learned. */
NEVER_NULL Book *book_create(int positions);
void book_free(Book *book);

/* Where there are more first moves than a book can try, the opener keeps to a shortlist of them.
 * It is empty until it is set. */
void book_set_shortlist(Book *book, const Move moves[SHORTLISTED_MOVES]);
MoveSet book_shortlist(const Book *book);

/* A move, or else NO_MOVE and how widely the agent should choose: see Request.variety. */
typedef struct {
  Move move;
  double variety;
} BookAdvice;

/* For a game that the book will learn from. */
BookAdvice book_explore(const Book *book, const Engine *engine);
/* The mover played this move here, and got this share of the point. */
void book_learn(Book *book, const Engine *engine, Move move, double share);

/* For a game that counts: the agent's move, or another that has clearly scored more. With less
 * evidence than that, a search is the better guide. */
Move book_correct(const Book *book, const Engine *engine, Move move);

#endif
