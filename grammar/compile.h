/* The compiler: from a rule file to a Game. All that it returns is in collected memory, so it is
 * for threads that the collector knows. A Game lives until game_free(). */
#ifndef GRAMMAR_COMPILE_H
#define GRAMMAR_COMPILE_H

#include "grammar/diagnostics.h"
#include "interp/game.h"
#include "support/embedded.h"

typedef struct {
  int setting_count;
  const char *const *settings; /* NAME=VALUE; a later one overrides an earlier one */
  int evaluation_count;
  const char *const *evaluations; /* expressions, for engine_evaluate() to number from 1 */
  bool skips_optimiser;           /* -O0 */
  bool explains;                  /* for engine_explain(); slow */
} CompileOptions;

/* `name` is a path or a bundled game's name. Returns NULL if there are errors. Errors and warnings
 * are added to `diagnostics`. */
const Game *compile_game(const char *name, const CompileOptions *options, Diagnostics *diagnostics);

/* The same, for rules that are already in memory. `name` is for messages and for `extends`. */
const Game *compile_text(const char *name, const char *text, size_t length,
                         const CompileOptions *options, Diagnostics *diagnostics);

/* The same rules under other options and with no tests, without reading any file again. */
const Game *compile_again(const Game *game, const CompileOptions *options,
                          Diagnostics *diagnostics);

/* As compile_text(), from a game's `sources`. */
const Game *compile_sources(int count, const Source *const *sources, const CompileOptions *options,
                            Diagnostics *diagnostics);

/* NAME.game for each bundled game, in the order of the alphabet. */
extern const EmbeddedFile bundled_games[];

#endif
