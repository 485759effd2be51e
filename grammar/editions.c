#include "grammar/editions.h"

#include <string.h>

#include "grammar/compile.h"

/* Each first edition begins with its `game` line, so other games need not read it. */
static bool names_game(const EmbeddedFile *edition, Declarations declarations) {
  for (int i = 0; i < declarations.count; i++) {
    const Declaration *declaration = declarations.items[i];
    if (declaration->kind != DECLARATION_GAME) continue;
    const char *line = collected_format("game \"%s\"", declaration->strings.items[0].text);
    return strncmp(edition->text, line, strlen(line)) == 0;
  }
  return false;
}

static const EmbeddedFile *current_edition(const EmbeddedFile *first) {
  const EmbeddedFile *file = bundled_games;
  while (strcmp(file->name, first->name) != 0) file++;
  return file;
}

/* Only its hashes are of use. */
static Frontend after_reading(const Frontend *before, const EmbeddedFile *file) {
  Frontend frontend = {.diagnostics = NEW(Diagnostics),
                       .fingerprint = before->fingerprint,
                       .statement_ends = before->statement_ends};
  parse_source(&frontend,
               source_decode(file->name, file->text, file->length, frontend.diagnostics));
  return frontend;
}

Declarations parse_rule_file(Frontend *frontend, const Source *source) {
  const Frontend before = *frontend;
  Declarations declarations = parse_source(frontend, source);
  for (const EmbeddedFile *first = first_editions; first->name; first++) {
    if (!names_game(first, declarations)) continue;
    Frontend current = after_reading(&before, current_edition(first));
    if (current.fingerprint != frontend->fingerprint ||
        current.statement_ends != frontend->statement_ends)
      continue;
    Frontend released = after_reading(&before, first);
    frontend->fingerprint = released.fingerprint;
    frontend->statement_ends = released.statement_ends;
  }
  return declarations;
}
