#include "cli/command.h"

#include <string.h>
#include <unistd.h>

#include "grammar/compile.h"

const Command *const commands[] = {
#define X(name) &name##_command,
    COMMAND_LIST(X)
#undef X
        NULL};

const Command *command_named(const char *name) {
  if (!strcmp(name, "analyze")) name = "analyse";
  for (const Command *const *command = commands; *command; command++)
    if (!strcmp((*command)->name, name)) return *command;
  return NULL;
}

const char *command_meant_by(const char *word) {
  const char *file = collected_format("%s.game", word);
  if (!access(word, F_OK) || !access(file, F_OK)) return NULL;
  for (const EmbeddedFile *game = bundled_games; game->name; game++)
    if (!strcmp(game->name, file)) return NULL;
  Suggestion suggestion = {.typed = word};
  for (const Command *const *command = commands; *command; command++)
    suggestion_offer(&suggestion, (*command)->name);
  return suggestion.best;
}
