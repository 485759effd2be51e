#include "cli/balance/fixing.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/errors.h"
#include "cli/outputs.h"
#include "support/json.h"

static const char EXTENSION[] = ".game";

ExitStatus check_fix_usage(const Options *options) {
  if (!options->wants_fix)
    return options->output ? fail_usage(options, "--output names the file for --fix to write")
                           : STATUS_DONE;
  const char *clash = NULL;
  if (options->arguments.count > 1) clash = "a second game";
  if (options->sweeps.count) clash = "--sweep";
  if (options->agents.count) clash = "--agent";
  if (options->shard) clash = "--shard";
  if (options->position) clash = "--position";
  if (options->moves) clash = "--moves";
  if (options->record) clash = "--record";
  if (!clash) return STATUS_DONE;
  return fail_usage(options,
                    "--fix plans its own studies of one game, from its start; leave out %s", clash);
}

/* Beside the rule file: NAME-fair.game, or else NAME-fair-2.game and so on. */
static const char *free_path(const char *rules) {
  size_t length = strlen(rules);
  if (length > strlen(EXTENSION) && !strcmp(rules + length - strlen(EXTENSION), EXTENSION))
    length -= strlen(EXTENSION);
  const char *path = collected_format("%.*s-fair%s", (int)length, rules, EXTENSION);
  for (int number = 2; !access(path, F_OK); number++)
    path = collected_format("%.*s-fair-%d%s", (int)length, rules, number, EXTENSION);
  return path;
}

static const char *base_from(const char *path, const char *rules) {
  /* A bundled game has a name, but no file. */
  char absolute[PATH_MAX];
  if (!realpath(rules, absolute)) return rules;
  const char *beside =
      collected_format("%.*s%s", (int)(basename(path) - path), path, basename(rules));
  return is_same_file(beside, rules) ? basename(rules) : collected_format("%s", absolute);
}

ExitStatus choose_fix_file(const Options *options, const Game *game, FixFile *file) {
  const char *rules = game->sources[0]->name;
  const char *path = options->output ? options->output : free_path(rules);
  if (!access(path, F_OK))
    return fail(options, "%s exists, and is left as it is; choose another name for --output", path);
  const char *const others[] = {options->log, options->html, options->csv};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (others[i] && is_same_file(path, others[i]))
      return fail_usage(options, "%s is named twice; it would be overwritten", path);
  if (!may_write(options, path, NULL)) return STATUS_FAILED;
  *file = (FixFile){path, base_from(path, rules)};
  return STATUS_DONE;
}

ExitStatus save_fix(const Options *options, FixFile file, Fix fix) {
  json_object_set_new(fix.report, "file", string_json(fix.text ? file.path : NULL));
  if (!fix.text) return STATUS_DONE;
  Text text = {0};
  text_add(&text, fix.text);
  if (create_output(options, file.path, &text)) return STATUS_DONE;
  print_warning("these are the rules that could not be written:\n%s", fix.text);
  return STATUS_FAILED;
}
