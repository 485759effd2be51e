/* The one loop that plays a game. It asks each seat for its moves, rolls the dice, keeps the
 * history, and keeps to the limits. Matches, studies, self-play, `check` and `play` differ only in
 * their seats and their observer.
 *
 *   Driver driver = {.max_plies = 200, .dice = {seed}, .seats = {&first.seat, &second.seat}};
 *   driver_start(&driver, engine);
 *   GameEnd end = driver_play(&driver);
 *   driver_free(&driver);
 */
#ifndef SEARCH_DRIVER_H
#define SEARCH_DRIVER_H

#include "search/agent.h"
#include "support/cutoff.h"

typedef enum {
  SEAT_MOVES, /* the choice's move, which is legal */
  SEAT_DRAWS, /* leaves it to the dice: every legal move is as likely as another */
  SEAT_WAITS, /* the driver looks at the game again, as after driver_undo() */
  SEAT_STOPS, /* leaves the game unfinished */
  SEAT_FAILS, /* with the cause in `error`, or in the engine's fault */
} SeatAnswer;

/* Embed it first in a struct of your own. It is asked only where there is a legal move. */
typedef struct Seat Seat;
struct Seat {
  SeatAnswer (*choose)(Seat *seat, const View *view, Choice *choice, Text *error);
};

/* An agent, asked the same at every move. */
typedef struct {
  Seat seat;
  Agent *agent;
  Request request;
  bool has_resigned; /* that is why it last failed */
} AgentSeat;

AgentSeat agent_seat(Agent *agent, Request request);

typedef struct Driver Driver;

/* Embed it first in a struct of your own. Either hook may be NULL. */
typedef struct GameObserver GameObserver;
struct GameObserver {
  /* Before each try at a step, so perhaps also where the game turns out to be over. Returning false
   * stops the game. */
  bool (*before_step)(GameObserver *observer, Driver *driver);
  /* The step is in the history, and the driver's `list` holds its move. `choice` is NULL if the
   * dice made it. */
  void (*after_step)(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice);
};

/* All zeroes but the settings is a new driver. Its buffers serve one game after another. */
struct Driver {
  /* The settings. They may be changed at any time, also from a hook. */
  Seat *seats[MAX_PLAYERS]; /* NULL leaves every move to the dice */
  Seat *dealer;             /* chooses the outcomes of rolls; NULL rolls them fairly */
  GameObserver *observer;   /* may be NULL */
  Random dice;
  int max_plies; /* rolls that follow the last ply are still made, as they may end the game */
  Cutoff cutoff;

  View view; /* the game so far */
  MoveList list;
  Text error; /* after GAME_FAILED, if the engine has no fault */
};

typedef enum {
  GAME_OVER,
  GAME_AT_LIMIT,
  GAME_STOPPED, /* by the cutoff, the observer or a seat */
  GAME_FAILED,
} GameEnd;

/* Begins a game where the engine stands. The engine stays the caller's. */
void driver_start(Driver *driver, Engine *engine);
/* Puts this seat, which may be NULL, at every player's place. */
void driver_seat_all(Driver *driver, Seat *seat);
/* Plays on. It may be called again, for instance with other seats and a higher limit. */
GameEnd driver_play(Driver *driver);
/* Takes back the last step. */
void driver_undo(Driver *driver);
void driver_free(Driver *driver);

/* As engine_playout(), but slower, and it gives up at the cutoff. */
Playout playout_until(Engine *engine, Random *random, int max_plies, Cutoff cutoff);

#endif
