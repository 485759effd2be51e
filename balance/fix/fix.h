/* Looks for the smallest change that makes a game fair. Each change gets a short study, and the
 * best is confirmed by a whole one, with fresh players. All of it is counted work, so the same
 * study always leads to the same change. For a thread that the collector knows. */
#ifndef BALANCE_FIX_FIX_H
#define BALANCE_FIX_FIX_H

#include <jansson.h>

#include "balance/run.h"

typedef struct {
  const char *name; /* by which the variant is to extend the game */
  bool goes_native;
  RunOptions run; /* for one shard, with no log */
  LearningHooks hooks;
  const char **doing; /* is kept at words for a progress line */
} FixOptions;

typedef struct {
  json_t *report;   /* a new reference: the `fix` of docs/balance-files.md, but for its `file` */
  const char *text; /* of the variant; NULL if there is none */
} Fix;

/* The study is complete, and of one variant from its usual start. */
Fix fix_find(const Study *study, const FixOptions *options);

#endif
