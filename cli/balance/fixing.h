/* `balance --fix`: where the variant goes, and writing it. Each of these fails as errors.h does. */
#ifndef CLI_BALANCE_FIXING_H
#define CLI_BALANCE_FIXING_H

#include "balance/fix/fix.h"
#include "cli/options.h"

/* In collected memory. */
typedef struct {
  const char *path; /* of a file that does not exist yet */
  const char *base; /* the game, as `extends` must name it from there */
} FixFile;

/* Before any long work. */
ExitStatus check_fix_usage(const Options *options);
ExitStatus choose_fix_file(const Options *options, const Game *game, FixFile *file);

/* Writes the variant, if there is one, and names it in the fix's report. */
ExitStatus save_fix(const Options *options, FixFile file, Fix fix);

#endif
