/* The summary's lines on why a game is as it is. */
#ifndef CLI_BALANCE_NOTES_H
#define CLI_BALANCE_NOTES_H

#include "cli/balance/sheet.h"

void add_notes(const Sheet *sheet);

#endif
