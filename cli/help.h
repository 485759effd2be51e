/* --help, made from the tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

#include "api/gameplay.h"
#include "cli/command.h"

#define GAMEPLAY_SUMMARY "describe a board game in a few lines, then play, solve and balance it"

/* The command's help, or with NULL the program's. */
void help_print(const Command *command, FILE *stream);

#endif
