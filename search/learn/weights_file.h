/* A model on disk. docs/search.md gives the format. */
#ifndef SEARCH_LEARN_WEIGHTS_FILE_H
#define SEARCH_LEARN_WEIGHTS_FILE_H

#include <jansson.h>

#include "search/learn/model.h"

/* Whether weights can be written there, and would replace nothing but other weights. */
bool weights_may_write(const char *path, Text *error);
/* What the file would hold, as a string in Base 64. A new reference. */
json_t *weights_json(const Model *model);
/* The file appears whole or not at all. On failure the cause is added to `error`. */
bool weights_write(const Model *model, const char *path, Text *error);
/* NULL, with the cause in `error`, unless the file is sound and was made for these very rules. */
Model *weights_read(const Game *game, const char *path, Text *error);

/* Whether there is a plain file with something in it, which can be read without being used up. */
bool weights_are_stored(const char *path);

#endif
