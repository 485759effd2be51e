/* A network on disk. docs/search.md gives the format. */
#ifndef SEARCH_LEARN_WEIGHTS_FILE_H
#define SEARCH_LEARN_WEIGHTS_FILE_H

#include "search/learn/network.h"

/* Whether weights can be written there, and would replace nothing but other weights. */
bool weights_may_write(const char *path, Text *error);
/* The file appears whole or not at all. On failure the cause is added to `error`. */
bool weights_write(const Network *network, const char *path, Text *error);
/* NULL, with the cause in `error`, unless the file is sound and was made for these very rules. */
Network *weights_read(const Game *game, const char *path, Text *error);

#endif
