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

static json_t *header_of(const Network *network) {
  const FeatureSet *features = &network->features;
  json_t *inputs = json_array(), *patterns = json_array();
  for (int i = features->game->board.cell_count + 1; i < features->input_count; i++) {
    const Input *input = &features->inputs[i];
    json_array_append_new(inputs, json_pack("[iiiiii]", input->kind, input->source, input->element,
                                            input->low, input->shift, input->states));
  }
  for (int i = 0; i < features->pattern_count; i++) {
    json_t *cells = json_array();
    for (int digit = 0; digit < features->patterns[i].length; digit++)
      json_array_append_new(cells, json_integer(features->patterns[i].cells[digit]));
    json_array_append_new(patterns, cells);
  }
  char fingerprint[HASH_TEXT], checksum[HASH_TEXT], *title = rules_title(features->game);
  write_hash(features->game->fingerprint, fingerprint);
  write_hash(network_checksum(network), checksum);
  json_t *header =
      json_pack("{ss si so ss ss si so so}", "format", FORMAT_NAME, "version", FORMAT_VERSION,
                "game", string_json(title), "rules", fingerprint, "checksum", checksum, "kinds",
                features->kinds_apart, "inputs", inputs, "patterns", patterns);
  heap_free(title);
  return header;
}

/* Closes the file. */
static bool write_network(const Network *network, FILE *file) {
  json_t *header = header_of(network);
  json_dumpf(header, file, JSON_COMPACT);
  json_decref(header);
  fputc('\n', file);
  for (size_t i = 0; i < network->number_count; i++) {
    uint16_t stored = htole16((uint16_t)network->numbers[i]);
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
  heap_free(draft);
  return is_writable;
}

bool weights_write(const Network *network, const char *path, Text *error) {
  char *draft = draft_path(path);
  FILE *file = fopen(draft, "wb");
  bool is_written = file && write_network(network, file) && !rename(draft, path);
  if (!is_written) {
    text_format(error, "cannot write %s: %s", path, strerror(errno));
    unlink(draft);
  }
  heap_free(draft);
  return is_written;
}

/* ---- Reading ---- */

static bool read_features(json_t *inputs, json_t *patterns, FeatureSet *features) {
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    Input input = {0};
    int kind = 0;
    if (json_unpack(json_array_get(inputs, i), "[iiiiii!]", &kind, &input.source, &input.element,
                    &input.low, &input.shift, &input.states))
      return false;
    input.kind = (InputKind)kind;
    if (!features_add_input(features, input)) return false;
  }
  for (size_t i = 0; i < json_array_size(patterns); i++) {
    json_t *cells = json_array_get(patterns, i);
    if (json_array_size(cells) > LONGEST_PATTERN) return false;
    Pattern pattern = {.length = (int)json_array_size(cells)};
    for (int digit = 0; digit < pattern.length; digit++)
      pattern.cells[digit] = (int)json_integer_value(json_array_get(cells, (size_t)digit));
    if (!features_add_pattern(features, pattern)) return false;
  }
  return true;
}

static bool read_numbers(FILE *file, Network *network) {
  if (fgetc(file) != '\n') return false;
  size_t count = fread(network->numbers, sizeof(int16_t), network->number_count, file);
  for (size_t i = 0; i < count; i++)
    network->numbers[i] = (int16_t)le16toh((uint16_t)network->numbers[i]);
  return count == network->number_count && fgetc(file) == EOF;
}

/* NULL if it is damaged. */
static Network *read_network(const Game *game, json_t *header, FILE *file) {
  const char *checksum = NULL;
  int kinds = 0;
  json_t *inputs = NULL, *patterns = NULL;
  if (json_unpack(header, "{ss si so so}", "checksum", &checksum, "kinds", &kinds, "inputs",
                  &inputs, "patterns", &patterns) ||
      kinds < 1 || kinds >= MOST_STATES || kinds * game->owner_count >= MOST_STATES)
    return NULL;
  FeatureSet features = features_start(game, kinds);
  bool has_features = read_features(inputs, patterns, &features);
  Network *network = network_create(features);
  if (has_features && read_numbers(file, network)) {
    char found[HASH_TEXT];
    write_hash(network_checksum(network), found);
    if (!strcmp(found, checksum)) return network;
  }
  network_free(network);
  return NULL;
}

static void refuse_rules(const Game *game, const char *path, const char *theirs, Text *error) {
  char *ours = rules_title(game);
  if (strcmp(ours, theirs) != 0)
    text_format(error, "%s holds weights for %s, not for %s", path, theirs, ours);
  else
    text_format(error, "%s holds weights for other rules of %s: learn them again", path, ours);
  heap_free(ours);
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

Network *weights_read(const Game *game, const char *path, Text *error) {
  FILE *file = fopen(path, "rb");
  json_t *header = file ? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
  Network *network = NULL;
  if (!file || ferror(file)) {
    text_format(error, "cannot read %s: %s", path, strerror(errno));
  } else if (suits_game(game, path, header, error)) {
    network = read_network(game, header, file);
    if (!network) text_format(error, "the weights file %s is damaged", path);
  }
  json_decref(header);
  if (file) fclose(file);
  return network;
}
