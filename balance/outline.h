/* What a game's rule files declare, for code that writes more rules. In collected memory. */
#ifndef BALANCE_OUTLINE_H
#define BALANCE_OUTLINE_H

#include "interp/game.h"
#include "support/collector.h"

typedef VECTOR(const char *) TextList;

/* An `end` or a `stuck`. */
typedef struct {
  Place whole;          /* nowhere if there is none */
  VECTOR(Place) scores; /* the values of its `score` lines, in the order of the text */
} ResultBlock;

/* Of the declarations that are in force. */
typedef struct {
  bool has_setup, has_turn;
  ResultBlock end, stuck;
} Outline;

Outline outline_of(const Game *game);

/* The first of `wanted`, `wanted_`, `wanted__` and so on that no file of the game has in it. */
const char *unused_name(const Game *game, const char *wanted);

/* As a rule file or --set would spell it. */
const char *parameter_text(const Parameter *parameter, int32_t value);
/* A NAME=VALUE for each param, as the game has it. */
TextList parameter_settings(const Game *game);

#endif
