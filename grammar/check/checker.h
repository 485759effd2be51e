/* What the checks of names (names.c) and of statements (statements.c) share. */
#ifndef GRAMMAR_CHECK_CHECKER_H
#define GRAMMAR_CHECK_CHECKER_H

#include "grammar/check/rules.h"

/* One declaration that is being checked. */
typedef struct Scope {
  struct Scope *caller;
  Declaration *declaration;
  Symbols locals; /* those in view, innermost last */
} Scope;

typedef struct {
  Rules *rules;
  Diagnostics *diagnostics;
  const Source *prelude;
  Scope *scope;
  int depth;
} Checker;

/* Does nothing if it has been checked. `use` is where it is needed. */
void check_declaration(Checker *checker, Declaration *declaration, Place use);
void check_expression(Checker *checker, Expression *expression);
/* The action that the statement calls, or NULL with an error. */
Declaration *check_action_call(Checker *checker, Expression *call);
void check_rule_name(Checker *checker, Name *name);
/* Declares the iteration's name. */
void check_iteration(Checker *checker, Iteration *iteration);

void declare_local(Checker *checker, Name *name, const Statement *binding);
/* Takes the locals after the first `count` out of view. */
void leave_locals(Checker *checker, int count);
void warn_if_unused(Checker *checker, const Symbol *symbol);

/* Returns their deeds, and reports any that are not `allowed`. Their locals stay in view. */
unsigned check_statements(Checker *checker, Statements statements, unsigned allowed);

#endif
