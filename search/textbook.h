/* Minimax and alpha-beta as a textbook gives them: one pass, in the rules' own order of moves. They
 * are the oracles for the real search, and what `analyse --tree` draws. */
#ifndef SEARCH_TEXTBOOK_H
#define SEARCH_TEXTBOOK_H

#include "search/kind.h"

/* With three or more players, minimax is max-n and alpha-beta is paranoid. */
typedef enum { TEXTBOOK_MINIMAX, TEXTBOOK_ALPHABETA } TextbookMethod;

typedef struct Textbook Textbook;

NEVER_NULL Textbook *textbook_create(const Evaluation *evaluation, TextbookMethod method);
void textbook_free(Textbook *self);
/* With no limit of depth, it searches each depth in turn. */
void textbook_choose(Textbook *self, Agent *agent, Engine *engine, const Request *request,
                     Choice *choice);

#endif
