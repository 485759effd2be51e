/* What every protocol does with an outside engine: its settings, starting it, and saying what went
 * wrong. */
#ifndef SEARCH_OUTSIDE_LINK_H
#define SEARCH_OUTSIDE_LINK_H

#include "search/outside/child.h"
#include "search/spec.h"

/* How long an answer may take, unless `timeout` says otherwise. Only a timed move has a length
 * that we can foresee. */
enum { USUAL_PATIENCE = 10, UNTIMED_PATIENCE = 60 };
#define SECONDS_BETWEEN_LOOKS 0.05 /* at a request's stop flag */

typedef struct {
  const char *command;
  double timeout; /* 0 where none was given */
  Child *child;
} Link;

/* The value of the last option of this name, or NULL. */
const char *spec_option(const AgentSpec *spec, const char *name);
/* Whether the option is `command` or `timeout`. */
bool link_takes(const char *name);
/* Judges those two. `example` is the settings of a good AGENT text. */
bool link_check(const AgentSpec *spec, const char *example, Text *error);

bool link_open(Link *link, const AgentSpec *spec, Text *error);
/* Asks it to quit, if it was opened. */
void link_close(Link *link);

/* In seconds. */
double link_patience(const Link *link, double usual);
double link_patience_for_move(const Link *link, const Limits *limits);

/* Adds "the engine '...' ". */
void link_blame(const Link *link, Text *error);
/* For a status other than CHILD_OK. `awaited` is in words. */
void link_explain(const Link *link, ChildStatus status, const char *question, const char *awaited,
                  double seconds, Text *error);

#endif
