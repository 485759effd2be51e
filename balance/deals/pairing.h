/* Playing one deal several times, with the hands passed on by a seat each time, so that its luck
 * cancels out. A hand is all that the opening rolls give one player: cards, or dice. */
#ifndef BALANCE_DEALS_PAIRING_H
#define BALANCE_DEALS_PAIRING_H

#include "search/driver.h"

enum { MOST_DEAL_STEPS = 256 };

/* All zeroes pairs nothing. */
typedef struct {
  int step_count;
  /* Each opening roll gets the outcome that this one had when the hands were a seat back. */
  uint8_t source[MOST_DEAL_STEPS];
} DealPairing;

/* None for a game that suits minimax, has only one side, or deals its players unlike hands. */
DealPairing deal_pairing_of(const Engine *start);

/* The player whose piles got a card of this face in the engine's last step, or else NO_PLAYER. */
int card_receiver(const Engine *engine, int face);
/* The face that a roll's outcome deals, or NO_FACE. */
int face_dealt(const Game *game, const MoveList *list, Move outcome);

/* The seat of the dice. All zeroes is a new one. */
typedef struct {
  Seat seat;
  MoveList list;
  int step_count;
  Move outcomes[MOST_DEAL_STEPS];
} Dealer;

/* Draws a deal, to be made with its hands so many seats on. The engine is at the start, and is left
 * there. Hands stay put unless every passing is legal and as likely, so no deal gains or loses. */
void dealer_shuffle(Dealer *dealer, const DealPairing *pairing, Engine *engine, Random *dice,
                    int seats);
void dealer_free(Dealer *dealer);

#endif
