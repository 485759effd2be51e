/* A person's turn at the prompt. */
#ifndef CLI_PLAY_HUMAN_H
#define CLI_PLAY_HUMAN_H

#include "cli/play/prompt.h"
#include "cli/play/record.h"

/* TURN_FAILED has already failed as errors.h does. */
typedef enum { TURN_GOES_ON, TURN_STOPS, TURN_FAILED } TurnEnd;

/* Reads one line and does what it asks: a move, or a command such as undo or hint. */
TurnEnd human_answer(Record *record, Prompt *prompt);

#endif
