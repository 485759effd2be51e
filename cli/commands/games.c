#include <string.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/terminal.h"

static const char *short_name(const EmbeddedFile *file) {
  return collected_copy(file->name, strlen(file->name) - strlen(".game"));
}

static ExitStatus run_games(const Options *options) {
  (void)options;
  for (const EmbeddedFile *file = bundled_games; file->name; file++) puts(short_name(file));
  return STATUS_DONE;
}

const Command games_command = {
    .name = "games",
    .arguments = "",
    .summary = "list the bundled games",
    .description = "Lists the games that are built into the program.",
    .examples = {{"games", "list them all"}},
    .run = run_games,
};
