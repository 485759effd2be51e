/* Reads lines from standard input. On a terminal they can be edited, recalled and completed. */
#ifndef CLI_PLAY_PROMPT_H
#define CLI_PLAY_PROMPT_H

#include <stdio.h>

#include "cli/options.h"

typedef struct Prompt Prompt;

NEVER_NULL Prompt *prompt_open(FILE *screen);
void prompt_close(Prompt *prompt);
/* No key brings back anything that was typed before. */
void prompt_forget(Prompt *prompt);
/* The next line, in collected memory and with no blanks around it. Tab completes it to one of
 * `words`. NULL at the end of input, or on Ctrl-C. */
const char *prompt_read(Prompt *prompt, const char *question, Strings words);

#endif
