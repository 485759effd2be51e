/* A game at the terminal, shown step by step as the driver plays it. A spectator sees everything.
 * Where people play a game that hides something, the screen is one person's at a time, and shows
 * only what that player sees. */
#ifndef CLI_PLAY_DISPLAY_H
#define CLI_PLAY_DISPLAY_H

#include <stdio.h>

#include "cli/play/chronicle.h"
#include "cli/searcher.h"
#include "search/driver.h"

/* What one person, or the spectator, has been shown. */
typedef struct {
  Chronicle chronicle;
  size_t shown;     /* bytes of its lines */
  size_t last_turn; /* where in them the person was last asked to move */
} Reader;

typedef struct {
  GameObserver observer;
  Searcher *searcher;
  FILE *screen; /* NULL for nowhere */
  PlayerSet people;
  bool is_private;
  int viewer; /* whose the screen is, if it is private; else, or while it is nobody's, NO_PLAYER */
  Reader readers[MAX_PLAYERS], spectator;
  Text remarks[MAX_PLAYERS]; /* on each player's last choice */
  int drawn_height;          /* the engine's, when a private screen last had the position */
  bool has_news;             /* a private screen has had more lines since the last prompt */
} Display;

Display display_create(Searcher *searcher, FILE *screen);
/* Shows the game's name, and where it stands. */
void display_start(Display *display, Engine *engine, PlayerSet people);
void display_free(Display *display);

/* The position as the screen may show it. `room` has view_words(). */
Position display_position(const Display *display, Engine *engine, uint64_t *room);
/* `marked` is a set of cells, or NULL. */
void display_board(const Display *display, Engine *engine, const uint64_t *marked);
/* Before a prompt or the result: shows whatever has been held back. */
void display_catch_up(Display *display, Engine *engine);
/* After steps were taken back. */
void display_go_back(Display *display, Engine *engine);

/* For a private screen: shows the viewer the lines that they have not had, but not the position. */
void display_tell_news(Display *display, Engine *engine);
/* Makes it this player's. If it has been wiped, it goes on from their last turn. */
void display_hand_to(Display *display, const Engine *engine, int player, bool is_wiped);
/* The viewer's, or the spectator's. It is not started in a game that suits minimax. */
const Chronicle *display_chronicle(Display *display);

#endif
