#include "cli/help.h"

#include <string.h>

#include "cli/terminal.h"

enum { HELP_WIDTH = 80, HELP_INDENT = 26 };

static void add_heading(Text *out, bool has_colour, const char *heading) {
  text_add(out, "\n");
  text_paint(out, has_colour, STYLE_BOLD, "%s", heading);
  text_add(out, "\n");
}

static void add_entry(Text *out, const char *term, const char *meaning) {
  text_format(out, "  %-*s", HELP_INDENT - 2, term);
  if (strlen(term) + 4 > HELP_INDENT) text_format(out, "\n%*s", HELP_INDENT, "");
  text_wrap(out, meaning, HELP_INDENT, HELP_INDENT, HELP_WIDTH);
}

static void add_example(Text *out, Example example) {
  text_format(out, "  gameplay %s\n      ", example.words);
  text_wrap(out, example.purpose, 6, 6, HELP_WIDTH);
}

static void add_command_help(Text *out, bool has_colour, const Command *command) {
  text_format(out, "Usage: gameplay %s %s%s[OPTION]...\n\n", command->name, command->arguments,
              *command->arguments ? " " : "");
  text_wrap(out, command->description, 0, 0, HELP_WIDTH);
  add_heading(out, has_colour, "Options:");
  for (OptionId id = 0; id < OPTION_COUNT; id++) {
    const OptionSpec *spec = &option_specs[id];
    if (!((command->options | WITH(HELP)) >> id & 1)) continue;
    add_entry(out,
              spec->value ? collected_format("%s %s", option_spelling(id), spec->value)
                          : option_spelling(id),
              spec->help);
  }
  add_heading(out, has_colour, "Examples:");
  for (int i = 0; i < MAX_EXAMPLES && command->examples[i].words; i++)
    add_example(out, command->examples[i]);
}

static void add_overview(Text *out, bool has_colour) {
  static const Example examples[] = {
      {"connect-four --depth 6", "watch a bundled game play itself, six plies deep"},
      {"reversi --human black", "play against the computer"},
      {"new mine && gameplay check mine.game", "start a game of your own, and test it"},
  };
  text_add(out, "gameplay: " GAMEPLAY_SUMMARY "\n\n"
                "Usage: gameplay GAME [OPTION]...\n"
                "       gameplay COMMAND [ARGUMENT]... [OPTION]...\n\n"
                "GAME is the path of a rule file, or the name of a bundled game.\n");
  add_heading(out, has_colour, "Commands:");
  for (const Command *const *command = commands; *command; command++)
    add_entry(out, collected_format("%s %s", (*command)->name, (*command)->arguments),
              (*command)->summary);
  add_heading(out, has_colour, "Examples:");
  for (size_t i = 0; i < COUNT_OF(examples); i++) add_example(out, examples[i]);
  text_add(out, "\n`gameplay COMMAND --help` lists a command's options, with examples.\n"
                "`gameplay --version` prints the version.\n");
}

void help_print(const Command *command, FILE *stream) {
  Text out = {0};
  if (command)
    add_command_help(&out, terminal_has_colour(stream), command);
  else
    add_overview(&out, terminal_has_colour(stream));
  text_print(&out, stream);
}
