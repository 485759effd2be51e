/* describe manual|completion: copies a template from standard input, and puts what the tables of
 * commands and options say in place of each line that is @COMMANDS@, @OPTIONS@ and so on. */
#include <stdlib.h>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "grammar/compile.h"

static bool takes(const Command *command, OptionId id) {
  return (command->options | WITH(HELP)) >> id & 1;
}

/* ---- The manual page ---- */

/* The leading \& keeps a full stop or an apostrophe from starting a request. */
static const char *roff(const char *text) {
  const char *escaped = "\\&";
  for (; *text; text++) {
    const char *special = *text == '-'    ? "\\-"
                          : *text == '\\' ? "\\e"
                          : *text == '\'' ? "\\(aq"
                          : *text == '`'  ? "\\(ga"
                          : *text == '\n' ? "\n.PP\n\\&"
                                          : NULL;
    escaped = collected_format("%s%s", escaped, special ? special : collected_copy(text, 1));
  }
  return escaped;
}

static void print_title(void) {
  printf(".TH GAMEPLAY 1 \"\" \"gameplay " GP_VERSION "\" \"User Commands\"\n"
         ".SH NAME\ngameplay \\- " GAMEPLAY_SUMMARY "\n");
}

static void print_manual_commands(void) {
  for (const Command *const *at = commands; *at; at++) {
    const Command *command = *at;
    printf(".SS \"%s %s\"\n%s\n.PP\nOptions:\n", command->name, roff(command->arguments),
           roff(command->description));
    for (OptionId id = 0; id < OPTION_COUNT; id++)
      if (takes(command, id)) printf(".B %s\n", roff(option_spelling(id)));
    for (int i = 0; i < MAX_EXAMPLES && command->examples[i].words; i++)
      printf(".TP\n\\fBgameplay %s\\fR\n%s\n", roff(command->examples[i].words),
             roff(command->examples[i].purpose));
  }
}

static void print_manual_options(void) {
  for (OptionId id = 0; id < OPTION_COUNT; id++) {
    const OptionSpec *spec = &option_specs[id];
    printf(".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(option_spelling(id)),
           roff(spec->value ? spec->value : ""), roff(spec->help));
  }
}

/* ---- Completion ---- */

static void print_names(void) {
  printf("  local commands='");
  for (const Command *const *command = commands; *command; command++)
    printf("%s ", (*command)->name);
  printf("'\n  local games='");
  for (const EmbeddedFile *file = bundled_games; file->name; file++)
    printf("%.*s ", (int)strcspn(file->name, "."), file->name);
  printf("'\n");
}

static void print_command_cases(void) {
  for (const Command *const *command = commands; *command; command++) {
    printf("  %s) options='", (*command)->name);
    for (OptionId id = 0; id < OPTION_COUNT; id++)
      if (takes(*command, id)) printf("%s ", option_spelling(id));
    printf("' arguments='%s' ;;\n", (*command)->arguments);
  }
}

static void print_option_cases(void) {
  for (OptionId id = 0; id < OPTION_COUNT; id++)
    if (option_specs[id].value)
      printf("  %s) value='%s' ;;\n", option_spelling(id), option_specs[id].value);
}

int main(int count, char **words) {
  static const struct {
    const char *kind, *line;
    void (*print)(void);
  } parts[] = {
      {"manual", "@TITLE@\n", print_title},
      {"manual", "@COMMANDS@\n", print_manual_commands},
      {"manual", "@OPTIONS@\n", print_manual_options},
      {"completion", "@NAMES@\n", print_names},
      {"completion", "@COMMANDS@\n", print_command_cases},
      {"completion", "@OPTIONS@\n", print_option_cases},
  };
  if (count != 2) return EXIT_FAILURE;
  collector_attach();
  char *line = NULL;
  for (size_t size = 0; getline(&line, &size, stdin) > 0;) {
    size_t i = 0;
    while (i < COUNT_OF(parts) &&
           (strcmp(parts[i].kind, words[1]) != 0 || strcmp(parts[i].line, line) != 0))
      i++;
    if (i < COUNT_OF(parts))
      parts[i].print();
    else
      fputs(line, stdout);
  }
  free(line);
  return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
