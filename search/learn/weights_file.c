#include "search/learn/weights_file.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/json.h"

enum { FORMAT_VERSION = 1, HASH_TEXT = 17 };
static const char FORMAT_NAME[] = "gameplay weights";

static void write_hash(uint64_t hash, char *text) {
  snprintf(text, HASH_TEXT, "%016" PRIx64, hash);
}

static uint64_t checksum_of(const Model *model) {
  const Layout *layout = &model->layout;
  uint64_t hash = (uint64_t)layout->kinds_apart;
  for (const Input *input = layout->inputs; input < layout->inputs + layout->input_count; input++) {
    int32_t fields[] = {(int32_t)input->kind, input->source, input->element,
                        input->low,           input->shift,  input->states};
    for (size_t i = 0; i < COUNT_OF(fields); i++) hash = hash_mix(hash, (uint32_t)fields[i]);
  }
  for (int i = 0; i < layout->pattern_count; i++)
    for (int digit = 0; digit < layout->patterns[i].length; digit++)
      hash = hash_mix(hash, (uint64_t)layout->patterns[i].cells[digit]);
  for (size_t i = 0; i < model->number_count; i++)
    hash = hash_mix(hash, (uint16_t)model->numbers[i]);
  return hash;
}

/* The game's name, with its parameters. */
static char *rules_title(const Game *game) {
  Text title = {0};
  text_format(&title, "\"%s\"", game->name);
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    text_format(&title, "%s%s=", i ? " " : " with ", parameter->name);
    if (parameter->type == VALUE_TRUTH)
      text_add(&title, parameter->value ? "true" : "false");
    else
      text_format(&title, "%.13g",
                  (double)parameter->value /
                      (parameter->type == VALUE_DECIMAL ? DECIMAL_SCALE : 1));
  }
  return text_take(&title);
}

/* ---- Writing ---- */

static json_t *header_of(const Model *model) {
  const Layout *layout = &model->layout;
  json_t *inputs = json_array(), *patterns = json_array();
  for (int i = layout->game->board.cell_count + 1; i < layout->input_count; i++) {
    const Input *input = &layout->inputs[i];
    json_array_append_new(inputs, json_pack("[iiiiii]", input->kind, input->source, input->element,
                                            input->low, input->shift, input->states));
  }
  for (int i = 0; i < layout->pattern_count; i++) {
    json_t *cells = json_array();
    for (int digit = 0; digit < layout->patterns[i].length; digit++)
      json_array_append_new(cells, json_integer(layout->patterns[i].cells[digit]));
    json_array_append_new(patterns, cells);
  }
  char fingerprint[HASH_TEXT], checksum[HASH_TEXT], *title = rules_title(layout->game);
  write_hash(layout->game->fingerprint, fingerprint);
  write_hash(checksum_of(model), checksum);
  json_t *header =
      json_pack("{ss si so ss ss si so so}", "format", FORMAT_NAME, "version", FORMAT_VERSION,
                "game", string_json(title), "rules", fingerprint, "checksum", checksum, "kinds",
                layout->kinds_apart, "inputs", inputs, "patterns", patterns);
  free(title);
  return header;
}

/* Closes the file. */
static bool write_model(const Model *model, FILE *file) {
  json_t *header = header_of(model);
  json_dumpf(header, file, JSON_COMPACT);
  json_decref(header);
  fputc('\n', file);
  for (size_t i = 0; i < model->number_count; i++) {
    uint16_t stored = htole16((uint16_t)model->numbers[i]);
    fwrite_unlocked(&stored, sizeof stored, 1, file);
  }
  bool is_written = !ferror(file);
  return !fclose(file) && is_written;
}

static char *draft_path(const char *path) {
  return heap_format("%s.%ld.part", path, (long)gettid());
}

static bool is_replaceable(const char *path) {
  struct stat status;
  if (stat(path, &status)) return true;
  if (!S_ISREG(status.st_mode)) return false;
  json_t *header = json_load_file(path, JSON_DISABLE_EOF_CHECK, NULL);
  const char *format = json_string_value(json_object_get(header, "format"));
  bool holds_weights = format && !strcmp(format, FORMAT_NAME);
  json_decref(header);
  return holds_weights || !status.st_size;
}

bool weights_may_write(const char *path, Text *error) {
  if (!is_replaceable(path)) {
    text_format(error, "%s is there already, and is not a weights file", path);
    return false;
  }
  char *draft = draft_path(path);
  FILE *file = fopen(draft, "wb");
  bool is_writable = file && !fclose(file) && !unlink(draft);
  if (!is_writable) text_format(error, "cannot write %s: %s", path, strerror(errno));
  free(draft);
  return is_writable;
}

bool weights_write(const Model *model, const char *path, Text *error) {
  char *draft = draft_path(path);
  FILE *file = fopen(draft, "wb");
  bool is_written = file && write_model(model, file) && !rename(draft, path);
  if (!is_written) {
    text_format(error, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
  }
  free(draft);
  return is_written;
}

/* ---- Reading ---- */

static bool read_layout(json_t *inputs, json_t *patterns, Layout *layout) {
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    Input input = {0};
    int kind = 0;
    if (json_unpack(json_array_get(inputs, i), "[iiiiii!]", &kind, &input.source, &input.element,
                    &input.low, &input.shift, &input.states))
      return false;
    input.kind = (InputKind)kind;
    if (!layout_add_input(layout, input)) return false;
  }
  for (size_t i = 0; i < json_array_size(patterns); i++) {
    json_t *cells = json_array_get(patterns, i);
    if (json_array_size(cells) > LONGEST_PATTERN) return false;
    Pattern pattern = {.length = (int)json_array_size(cells)};
    for (int digit = 0; digit < pattern.length; digit++)
      pattern.cells[digit] = (int)json_integer_value(json_array_get(cells, (size_t)digit));
    if (!layout_add_pattern(layout, pattern)) return false;
  }
  return true;
}

static bool read_numbers(FILE *file, Model *model) {
  if (fgetc(file) != '\n') return false;
  size_t count = fread(model->numbers, sizeof(int16_t), model->number_count, file);
  for (size_t i = 0; i < count; i++)
    model->numbers[i] = (int16_t)le16toh((uint16_t)model->numbers[i]);
  return count == model->number_count && fgetc(file) == EOF;
}

/* NULL if it is damaged. */
static Model *read_model(const Game *game, json_t *header, FILE *file) {
  const char *checksum = NULL;
  int kinds = 0;
  json_t *inputs = NULL, *patterns = NULL;
  if (json_unpack(header, "{ss si so so}", "checksum", &checksum, "kinds", &kinds, "inputs",
                  &inputs, "patterns", &patterns) ||
      kinds < 1 || kinds >= MOST_STATES || kinds * game->owner_count >= MOST_STATES)
    return NULL;
  Layout layout = layout_start(game, kinds);
  bool has_layout = read_layout(inputs, patterns, &layout);
  Model *model = model_create(layout);
  if (has_layout && read_numbers(file, model)) {
    char found[HASH_TEXT];
    write_hash(checksum_of(model), found);
    if (!strcmp(found, checksum)) return model;
  }
  model_free(model);
  return NULL;
}

static void refuse_rules(const Game *game, const char *path, const char *theirs, Text *error) {
  char *ours = rules_title(game);
  if (strcmp(ours, theirs) != 0)
    text_format(error, "%s holds weights for %s, not for %s", path, theirs, ours);
  else
    text_format(error, "%s holds weights for other rules of %s: learn them again", path, ours);
  free(ours);
}

static bool suits_game(const Game *game, const char *path, json_t *header, Text *error) {
  const char *format = NULL, *title = "", *rules = "";
  int version = 0;
  if (json_unpack(header, "{ss si s?s s?s}", "format", &format, "version", &version, "game", &title,
                  "rules", &rules) ||
      strcmp(format, FORMAT_NAME) != 0) {
    text_format(error, "%s is not a weights file from `gameplay learn`", path);
    return false;
  }
  if (version != FORMAT_VERSION) {
    text_format(error, "%s holds weights of version %d, and this program reads version %d", path,
                version, FORMAT_VERSION);
    return false;
  }
  char fingerprint[HASH_TEXT];
  write_hash(game->fingerprint, fingerprint);
  if (strcmp(rules, fingerprint) != 0) refuse_rules(game, path, title, error);
  return !strcmp(rules, fingerprint);
}

Model *weights_read(const Game *game, const char *path, Text *error) {
  FILE *file = fopen(path, "rb");
  json_t *header = file ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
  Model *model = NULL;
  if (!file || ferror(file)) {
    text_format(error, "cannot read %s: %s", path, strerror(errno));
  } else if (suits_game(game, path, header, error)) {
    model = read_model(game, header, file);
    if (!model) text_format(error, "the weights file %s is damaged", path);
  }
  json_decref(header);
  if (file) fclose(file);
  return model;
}
