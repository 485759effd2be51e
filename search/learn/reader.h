/* Works out a model's estimates for one viewer, on one thread.
 *
 * It remembers the last position that it read, and reckons only with what differs. A search's
 * leaves come in order, each much like the last, so it needs no hooks in the search. */
#ifndef SEARCH_LEARN_READER_H
#define SEARCH_LEARN_READER_H

#include "search/learn/model.h"

typedef struct Reader Reader;

NEVER_NULL Reader *reader_create(const Model *model, int viewer);
void reader_free(Reader *reader);
/* Call it when the model's weights have changed. */
void reader_forget(Reader *reader);

int32_t reader_estimate(Reader *reader, Engine *engine);
/* Of the last position read: the state of each input, then the filling of each pattern. */
void reader_copy_states(const Reader *reader, uint16_t *states);

#endif
