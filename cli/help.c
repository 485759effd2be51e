#include "cli/help.h"

#include <string.h>

#include "cli/terminal.h"

enum { HELP_INDENT = 26 };

typedef struct {
  Text text;
  int width;
  bool has_colour;
} Page;

static void add_heading(Page *page, const char *heading) {
  text_add(&page->text, "\n");
  text_paint(&page->text, page->has_colour, STYLE_BOLD, "%s", heading);
  text_add(&page->text, "\n");
}

static void add_entry(Page *page, const char *term, const char *meaning) {
  text_format(&page->text, "  %-*s", HELP_INDENT - 2, term);
  if (strlen(term) + 4 > HELP_INDENT) text_format(&page->text, "\n%*s", HELP_INDENT, "");
  text_wrap(&page->text, meaning, HELP_INDENT, HELP_INDENT, page->width);
}

static void add_example(Page *page, Example example) {
  text_format(&page->text, "  gameplay %s\n      ", example.words);
  text_wrap(&page->text, example.purpose, 6, 6, page->width);
}

static void add_command_help(Page *page, const Command *command) {
  text_format(&page->text, "Usage: gameplay %s %s%s[OPTION]...\n\n", command->name,
              command->arguments, *command->arguments ? " " : "");
  text_wrap(&page->text, command->description, 0, 0, page->width);
  add_heading(page, "Options:");
  for (OptionId id = 0; id < OPTION_COUNT; id++) {
    const OptionSpec *spec = &option_specs[id];
    if (!((command->options | WITH(HELP)) >> id & 1)) continue;
    add_entry(page,
              spec->value ? collected_format("%s %s", option_spelling(id), spec->value)
                          : option_spelling(id),
              spec->help);
  }
  add_heading(page, "Examples:");
  for (int i = 0; i < MAX_EXAMPLES && command->examples[i].words; i++)
    add_example(page, command->examples[i]);
}

static void add_overview(Page *page) {
  static const Example examples[] = {
      {"connect-four --depth 6", "watch a bundled game play itself, six plies deep"},
      {"reversi --human black", "play against the computer"},
      {"new mine && gameplay check mine.game", "start a game of your own, and test it"},
  };
  text_add(&page->text, "gameplay: " GAMEPLAY_SUMMARY "\n\n"
                        "Usage: gameplay GAME [OPTION]...\n"
                        "       gameplay COMMAND [ARGUMENT]... [OPTION]...\n\n"
                        "GAME is the path of a rule file, or the name of a bundled game.\n");
  add_heading(page, "Commands:");
  for (const Command *const *command = commands; *command; command++)
    add_entry(page, collected_format("%s %s", (*command)->name, (*command)->arguments),
              (*command)->summary);
  add_heading(page, "Examples:");
  for (size_t i = 0; i < COUNT_OF(examples); i++) add_example(page, examples[i]);
  text_add(&page->text, "\n`gameplay COMMAND --help` lists a command's options, with examples.\n"
                        "`gameplay --version` prints the version.\n");
}

void help_print(const Command *command, FILE *stream) {
  Page page = {.width = terminal_prose_width(stream), .has_colour = terminal_has_colour(stream)};
  if (command)
    add_command_help(&page, command);
  else
    add_overview(&page);
  text_print(&page.text, stream);
}
