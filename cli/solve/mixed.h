/* `solve` for games of chance, of simultaneous moves and of secrets. */
#ifndef CLI_SOLVE_MIXED_H
#define CLI_SOLVE_MIXED_H

#include "cli/searcher.h"

/* With a searcher it measures that agent; with NULL it solves the game. */
ExitStatus solve_mixed(const Options *options, Searcher *searcher, Engine *engine);

#endif
