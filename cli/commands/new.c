#include <stdio.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/terminal.h"
#include "grammar/compile.h"

/* cli/starter.game: a whole rule file but for its `game` line. */
extern const EmbeddedFile starter_files[];

static const char SUFFIX[] = ".game";

static const char *with_suffix(const char *name) {
  size_t length = strlen(name), suffix = strlen(SUFFIX);
  bool has_it = length >= suffix && !strcmp(name + length - suffix, SUFFIX);
  return has_it ? name : collected_format("%s%s", name, SUFFIX);
}

/* "games/my-game.game" gives "My game". What a string cannot hold becomes a blank. */
static const char *title_of(const char *path) {
  const char *name = basename(path);
  json_t *valid = string_json(collected_copy(name, strlen(name) - strlen(SUFFIX)));
  char *title = collected_format("%s", json_string_value(valid));
  json_decref(valid);
  for (char *at = title; *at; at++)
    if ((unsigned char)*at < ' ' || strchr("-_\"\\{}\x7f", *at)) *at = ' ';
  if (*title >= 'a' && *title <= 'z') *title = (char)(*title - 'a' + 'A');
  return title;
}

/* NULL after failing. */
static const char *bundled_text(const Options *options, const char *name) {
  Suggestion suggestion = {.typed = name};
  for (const EmbeddedFile *file = bundled_games; file->name; file++) {
    if (!strcmp(file->name, with_suffix(name))) return file->text;
    suggestion_offer(&suggestion, collected_copy(file->name, strlen(file->name) - strlen(SUFFIX)));
  }
  fail(options, "no bundled game is called '%s': %s", name,
       hint_from(&suggestion, "'gameplay games' lists them"));
  return NULL;
}

static void print_next_steps(const char *path) {
  static const char *const steps[][2] = {{"", " --human 1"}, {"check ", ""}, {"balance ", ""}};
  Text out = {0};
  text_format(&out, "Wrote %s. Edit it, then play it, test it, and see whether it is fair:\n",
              path);
  for (size_t i = 0; i < COUNT_OF(steps); i++) {
    text_format(&out, "  gameplay %s%s", steps[i][0], *path == '-' ? "./" : "");
    text_add_quoted(&out, path);
    text_format(&out, "%s\n", steps[i][1]);
  }
  text_print(&out, stdout);
}

static ExitStatus run_new(const Options *options) {
  const char *path = with_suffix(options->arguments.items[0]);
  if (!strcmp(basename(path), SUFFIX)) return fail_usage(options, "the game needs a name");
  const char *text =
      options->from ? bundled_text(options, options->from)
                    : collected_format("game \"%s\"\n%s", title_of(path), starter_files[0].text);
  if (!text) return STATUS_FAILED;
  Text contents = {0};
  text_add(&contents, text);
  if (!create_output(options, path, &contents)) return STATUS_FAILED;
  if (options->wants_json)
    print_json(json_pack("{so}", "file", string_json(path)));
  else
    print_next_steps(path);
  return STATUS_DONE;
}

const Command new_command = {
    .name = "new",
    .arguments = "NAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "write a rule file to start from",
    .description = "Writes NAME.game: a small working game with comments and tests, or with --from "
                   "a copy of a bundled game. It never overwrites a file.",
    .options = WITH(FROM) | WITH(JSON),
    .examples = {{"new mine", "write mine.game"},
                 {"new wide-four --from connect-four", "start from a bundled game's rules"}},
    .run = run_new,
};
