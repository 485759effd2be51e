/* What --tree FILE adds to a search. */
#ifndef CLI_TREE_OPTION_H
#define CLI_TREE_OPTION_H

#include "cli/searcher.h"

/* Sets the options to the textbook search, which is the one that is drawn. On wrong usage it fails
 * as errors.h does. */
ExitStatus tree_prepare_options(Options *options);
/* As searcher_choose(), and it writes the file. */
bool tree_choose_and_draw(Searcher *searcher, Engine *engine, Choice *choice);

#endif
