/* The statements that do not branch: statements.c, and results.c. */
#ifndef GRAMMAR_LOWER_STATEMENTS_H
#define GRAMMAR_LOWER_STATEMENTS_H

#include "grammar/lower/lowering.h"

void lower_statement(Lowering *lowering, Statement *statement);
void lower_statements(Lowering *lowering, Statements statements);
void store_in(Lowering *lowering, Rvalue place, Rvalue value, Place where);
/* `reason` is for `--why`. After an error `holds` may be NULL. */
void add_require(Lowering *lowering, const Term *holds, Place place, const char *reason);
void add_watch(Lowering *lowering, WatchKind kind, Place place, const char *message);

struct Results *results_create(void);
void lower_result(Lowering *lowering, Statement *statement);
/* Lists the endings in the game, once all are known. */
void describe_results(const Lowering *lowering);

#endif
