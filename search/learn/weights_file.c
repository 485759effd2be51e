#include "search/learn/weights_file.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "search/learn/signal_identity.h"
#include "support/json.h"
#include "support/output.h"

#define FORMAT_NAME "gameplay weights"
enum { FORMAT_VERSION = 2 };
/* What version 1 took for granted. It tells nothing of its effort, and `learn` then took a minute.
 */
enum { FIRST_VERSION = 1, FIRST_WIDTH = 32, FIRST_EFFORT = 120 };
static const char *const ROLE_NAMES[ROLE_COUNT] = {"prior", "playout"};
static const OutputKind WEIGHTS = {"a weights file", "{\"format\":\"" FORMAT_NAME "\"", NULL};

typedef struct {
  char digits[17];
} HashText;

static HashText hash_text(uint64_t hash) {
  HashText text;
  snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
  return text;
}

static bool spells(const char *text, uint64_t hash) {
  return text && strcmp(text, hash_text(hash).digits) == 0;
}

/* What other libraries hold, which no region would release. */
typedef struct {
  FILE *file;
  json_t *header;
} Held;

static void release(void *subject) {
  const Held *held = subject;
  json_decref(held->header);
  if (held->file) fclose(held->file);
}

static bool is_signal(const Input *input) {
  return input->kind == INPUT_SIGNAL_SIZE || input->kind == INPUT_SIGNAL_NUMBER;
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
      text_format(&title, "%.13g", (double)parameter->value / parameter_scale(parameter));
  }
  return text_take(&title);
}

/* ---- Writing ---- */

/* These take the value over. Jansson gives NULL, or fails, only for lack of memory. */
static json_t *set_member(json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value)) out_of_memory();
  return value;
}

static json_t *append(json_t *array, json_t *value) {
  if (json_array_append_new(array, value)) out_of_memory();
  return value;
}

static void set_hash(json_t *header, const char *key, uint64_t hash) {
  set_member(header, key, json_string(hash_text(hash).digits));
}

static void append_numbers(json_t *array, const int *numbers, int count) {
  json_t *row = append(array, json_array());
  for (int i = 0; i < count; i++) append(row, json_integer(numbers[i]));
}

static void set_identities(json_t *header, const char *key, Identities identities) {
  json_t *array = set_member(header, key, json_array());
  for (int i = 0; i < identities.count; i++)
    append(array, json_string(hash_text(identities.items[i]).digits));
}

static uint64_t model_checksum(const Model *model, const Network *as_stored) {
  uint64_t hash = network_checksum(as_stored);
  for (PolicyRole role = 0; role < ROLE_COUNT; role++) {
    const int16_t *weights = model_policy_weights(model, role);
    for (size_t i = 0; weights && i < policy_weight_count(model->policy); i++)
      hash = hash_mix(hash, (uint16_t)weights[i]);
  }
  return hash;
}

static void describe_search(const Model *model, json_t *header) {
  set_member(header, "effort", json_integer((json_int_t)(model->effort + 0.5)));
  set_member(header, "search", json_string(FAMILY_NAMES[model->tuning.family]));
  json_t *tuning = set_member(header, "tuning", json_object());
  for (Tunable i = 0; i < TUNE_COUNT; i++)
    set_member(tuning, TUNABLES[i].name, json_integer(model->tuning.values[i]));
  if (!model->policy) return;
  json_t *policy = set_member(header, "policy", json_object());
  set_member(policy, "groups", json_boolean(model->policy->has_groups));
  set_member(policy, "origins", json_boolean(model->policy->has_origins));
  for (PolicyRole role = 0; role < ROLE_COUNT; role++)
    set_member(policy, ROLE_NAMES[role], json_boolean(model->policy->weights[role]));
}

static void fill_header(const Model *model, json_t *header) {
  const Network *network = model->network;
  const FeatureSet *features = &network->features;
  const Game *game = features->game;
  set_member(header, "format", json_string(FORMAT_NAME));
  set_member(header, "version", json_integer(FORMAT_VERSION));
  char *title = rules_title(game);
  set_member(header, "game", string_json(title));
  heap_free(title);
  set_hash(header, "rules", game->fingerprint);
  set_hash(header, "statement_ends", game->statement_ends);
  set_hash(header, "checksum", model_checksum(model, model->network));
  describe_search(model, header);
  set_member(header, "width", json_integer(network->width));
  set_member(header, "squared", json_boolean(network->is_squared));
  set_member(header, "kinds", json_integer(features->kinds_apart));
  SignalIdentities identities = signal_identities(game);
  set_identities(header, "signal_sets", identities.sets);
  set_identities(header, "signal_numbers", identities.numbers);
  json_t *inputs = set_member(header, "inputs", json_array());
  for (int i = game->board.cell_count + 1; i < features->input_count; i++) {
    const Input *input = &features->inputs[i];
    int fields[] = {(int)input->kind, input->source, input->element,
                    input->low,       input->shift,  input->states};
    append_numbers(inputs, fields, COUNT_OF(fields));
  }
  json_t *patterns = set_member(header, "patterns", json_array());
  for (int i = 0; i < features->pattern_count; i++)
    append_numbers(patterns, features->patterns[i].cells, features->patterns[i].length);
}

static void write_header(const Model *model, Text *out) {
  Held held = {.header = json_object()};
  Cleanup cleanup;
  cleanup_add(&cleanup, release, &held);
  fill_header(model, held.header);
  /* Unlike json_dumps(), this has no buffer of its own whose failure to grow could go unseen. */
  size_t length = json_dumpb(held.header, NULL, 0, JSON_COMPACT);
  char *line = heap_allocate(length + 1, 1);
  if (!length || json_dumpb(held.header, line, length, JSON_COMPACT) != length) out_of_memory();
  text_format(out, "%s\n", line);
  heap_free(line);
  cleanup_drop(&cleanup);
  release(&held);
}

bool weights_are_stored(const char *path) {
  struct stat status;
  return !stat(path, &status) && S_ISREG(status.st_mode) && status.st_size;
}

bool weights_may_write(const char *path, Text *error) {
  return output_check(path, &WEIGHTS, error);
}

static void write_numbers(const int16_t *numbers, size_t count, Text *out) {
  for (size_t i = 0; i < count; i++) {
    uint16_t stored = htole16((uint16_t)numbers[i]);
    text_add_bytes(out, (const char *)&stored, sizeof stored);
  }
}

static void write_model(const Model *model, Text *out) {
  write_header(model, out);
  write_numbers(model->network->numbers, model->network->number_count, out);
  for (PolicyRole role = 0; role < ROLE_COUNT; role++)
    if (model_policy_weights(model, role))
      write_numbers(model->policy->weights[role], policy_weight_count(model->policy), out);
}

json_t *weights_json(const Model *model) {
  Text contents = {0};
  write_model(model, &contents);
  json_t *string = base64_json(contents.bytes, contents.length);
  text_free(&contents);
  return string;
}

bool weights_write(const Model *model, const char *path, Text *error) {
  Text contents = {0};
  write_model(model, &contents);
  /* With no kind, so that a spoilt entry of the cache is replaced too. */
  bool is_written = output_write(path, NULL, &contents, error);
  text_free(&contents);
  return is_written;
}

/* ---- Reading ---- */

typedef enum { FILE_SOUND, FILE_DAMAGED, FILE_NEEDS_LOST_SIGNAL } Soundness;

static const char *string_member(const json_t *header, const char *key) {
  return json_string_value(json_object_get(header, key));
}

/* Turns the input's source from the file's number for a signal into the game's. A file from 1.0 has
 * no identities, and its numbers stand. */
static Soundness renumber(const json_t *header, const SignalIdentities *known, Input *input) {
  bool is_set = input->kind == INPUT_SIGNAL_SIZE;
  const json_t *stored = json_object_get(header, is_set ? "signal_sets" : "signal_numbers");
  if (!is_signal(input) || !stored) return FILE_SOUND;
  const char *identity = json_string_value(json_array_get(stored, (size_t)input->source));
  if (!identity) return FILE_DAMAGED;
  const Identities *ours = is_set ? &known->sets : &known->numbers;
  if (input->source < ours->count && spells(identity, ours->items[input->source]))
    return FILE_SOUND;
  int matches = 0;
  for (int i = 0; i < ours->count; i++) {
    if (!spells(identity, ours->items[i])) continue;
    input->source = i;
    matches++;
  }
  return matches == 1 ? FILE_SOUND : FILE_NEEDS_LOST_SIGNAL;
}

static bool read_input(const json_t *row, Input *input) {
  int fields[6];
  if (json_array_size(row) != COUNT_OF(fields)) return false;
  for (size_t i = 0; i < COUNT_OF(fields); i++) {
    if (!json_is_integer(json_array_get(row, i))) return false;
    fields[i] = (int)json_integer_value(json_array_get(row, i));
  }
  *input = (Input){(InputKind)fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], 0};
  return true;
}

static Soundness read_features(const json_t *header, FeatureSet *features) {
  const json_t *inputs = json_object_get(header, "inputs");
  const json_t *patterns = json_object_get(header, "patterns");
  SignalIdentities known = signal_identities(features->game);
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    Input input;
    if (!read_input(json_array_get(inputs, i), &input)) return FILE_DAMAGED;
    Soundness soundness = renumber(header, &known, &input);
    if (soundness != FILE_SOUND) return soundness;
    if (!features_add_input(features, input)) return FILE_DAMAGED;
  }
  for (size_t i = 0; i < json_array_size(patterns); i++) {
    const json_t *cells = json_array_get(patterns, i);
    if (json_array_size(cells) > LONGEST_PATTERN) return FILE_DAMAGED;
    Pattern pattern = {.length = (int)json_array_size(cells)};
    for (int digit = 0; digit < pattern.length; digit++)
      pattern.cells[digit] = (int)json_integer_value(json_array_get(cells, (size_t)digit));
    if (!features_add_pattern(features, pattern)) return FILE_DAMAGED;
  }
  return FILE_SOUND;
}

static bool read_numbers(FILE *file, int16_t *numbers, size_t wanted) {
  size_t count = fread(numbers, sizeof(int16_t), wanted, file);
  for (size_t i = 0; i < count; i++) numbers[i] = (int16_t)le16toh((uint16_t)numbers[i]);
  return count == wanted;
}

static bool read_all_numbers(FILE *file, Model *model) {
  if (fgetc(file) != '\n' ||
      !read_numbers(file, model->network->numbers, model->network->number_count))
    return false;
  for (PolicyRole role = 0; role < ROLE_COUNT; role++)
    if (model_policy_weights(model, role) &&
        !read_numbers(file, model->policy->weights[role], policy_weight_count(model->policy)))
      return false;
  return fgetc(file) == EOF;
}

static bool has_sound_outputs(const Network *network) {
  for (int viewer = 0; viewer < network->features.game->player_count; viewer++)
    for (int unit = 0; unit < network->width; unit++)
      if (abs(network->views[viewer].outputs[unit]) > most_output(network->width)) return false;
  return true;
}

/* A setting that the file lacks keeps its usual value. */
static bool read_search(const json_t *header, Model *model) {
  const char *family = string_member(header, "search");
  while (model->tuning.family < FAMILY_COUNT &&
         (!family || strcmp(family, FAMILY_NAMES[model->tuning.family]) != 0))
    model->tuning.family++;
  for (Tunable i = 0; i < TUNE_COUNT; i++) {
    const json_t *value = json_object_get(json_object_get(header, "tuning"), TUNABLES[i].name);
    if (!value) continue;
    if (!json_is_integer(value) || !tunable_allows(i, json_integer_value(value))) return false;
    model->tuning.values[i] = (int)json_integer_value(value);
  }
  model->effort = json_number_value(json_object_get(header, "effort"));
  const json_t *policy = json_object_get(header, "policy");
  if (policy)
    model->policy = policy_create(model->network->features.game,
                                  json_is_true(json_object_get(policy, "groups")),
                                  json_is_true(json_object_get(policy, "origins")));
  for (PolicyRole role = 0; role < ROLE_COUNT; role++)
    if (json_is_true(json_object_get(policy, ROLE_NAMES[role])))
      policy_add_role(model->policy, role);
  return model->tuning.family < FAMILY_COUNT && model->effort >= 0;
}

/* The checksum is of the inputs as the file numbers them. */
static bool has_checksum(const Model *model, const json_t *header) {
  const Network *network = model->network;
  const FeatureSet *features = &network->features;
  Input *inputs = heap_allocate((size_t)features->input_count, sizeof *inputs);
  memcpy(inputs, features->inputs, (size_t)features->input_count * sizeof *inputs);
  const json_t *rows = json_object_get(header, "inputs");
  Input *listed = inputs + features->game->board.cell_count + 1;
  for (size_t i = 0; i < json_array_size(rows); i++)
    read_input(json_array_get(rows, i), &listed[i]);
  Network as_stored = *network;
  as_stored.features.inputs = inputs;
  uint64_t checksum = model_checksum(model, &as_stored);
  heap_free(inputs);
  return spells(string_member(header, "checksum"), checksum);
}

static Soundness read_model(const Game *game, Held held, Model **model) {
  const json_t *header = held.header;
  bool is_first = json_integer_value(json_object_get(header, "version")) == FIRST_VERSION;
  json_int_t kinds = json_integer_value(json_object_get(header, "kinds"));
  json_int_t width = is_first ? FIRST_WIDTH : json_integer_value(json_object_get(header, "width"));
  if (kinds < 1 || kinds >= MOST_STATES || kinds * game->owner_count >= MOST_STATES)
    return FILE_DAMAGED;
  if (width < UNIT_BLOCK || width > MOST_WIDTH || width % UNIT_BLOCK) return FILE_DAMAGED;
  FeatureSet features = features_start(game, (int)kinds);
  Soundness soundness = read_features(header, &features);
  bool is_squared = !is_first && json_is_true(json_object_get(header, "squared"));
  *model = model_create(network_create(features, (int)width, is_squared));
  (*model)->effort = FIRST_EFFORT;
  if (soundness != FILE_SOUND) return soundness;
  bool is_whole = (is_first || read_search(header, *model)) &&
                  read_all_numbers(held.file, *model) && has_checksum(*model, header) &&
                  has_sound_outputs((*model)->network);
  return is_whole ? FILE_SOUND : FILE_DAMAGED;
}

static void refuse_rules(const Game *game, const char *path, const char *theirs, Text *error) {
  char *ours = rules_title(game);
  if (strcmp(ours, theirs) != 0)
    text_format(error, "%s holds weights for %s, not for %s", path, theirs, ours);
  else
    text_format(error, "%s holds weights for other rules of %s: learn them again", path, ours);
  heap_free(ours);
}

static bool suits_game(const Game *game, const char *path, const json_t *header, Text *error) {
  const char *format = string_member(header, "format"), *title = string_member(header, "game");
  const json_t *version = json_object_get(header, "version");
  if (!format || strcmp(format, FORMAT_NAME) != 0 || !json_is_integer(version)) {
    text_format(error, "%s is not a weights file from `gameplay learn`", path);
    return false;
  }
  if (json_integer_value(version) < FIRST_VERSION || json_integer_value(version) > FORMAT_VERSION) {
    text_format(error, "%s holds weights of version %lld, and this program reads versions 1 to %d",
                path, json_integer_value(version), FORMAT_VERSION);
    return false;
  }
  const char *ends = string_member(header, "statement_ends"); /* 1.0 wrote none */
  bool suits = spells(string_member(header, "rules"), game->fingerprint) &&
               (!ends || spells(ends, game->statement_ends));
  if (!suits) refuse_rules(game, path, title ? title : "", error);
  return suits;
}

static Model *read_opened(const Game *game, const char *path, Held held, Text *error) {
  if (!suits_game(game, path, held.header, error)) return NULL;
  Model *model = NULL;
  Soundness soundness = read_model(game, held, &model);
  if (soundness == FILE_SOUND) return model;
  model_free(model);
  if (soundness == FILE_DAMAGED)
    text_format(error, "the weights file %s is damaged", path);
  else
    text_format(error,
                "%s weighs a measure of the end rules that this version of the program does not "
                "take: learn the weights again",
                path);
  return NULL;
}

Model *weights_read(const Game *game, const char *path, Text *error) {
  errno = 0;
  Held held = {.file = fopen(path, "rbe")};
  json_error_t cause = {0};
  if (held.file) held.header = json_loadf(held.file, JSON_DISABLE_EOF_CHECK, &cause);
  int failure = errno;
  Cleanup cleanup;
  cleanup_add(&cleanup, release, &held);
  /* Jansson calls most failed allocations bad syntax, or names no cause, but malloc() tells. */
  if (!held.header && (failure == ENOMEM || json_error_code(&cause) == json_error_out_of_memory))
    out_of_memory();
  Model *model = NULL;
  if (!held.file || ferror(held.file))
    text_format(error, "cannot read %s: %s", path, strerror(failure));
  else
    model = read_opened(game, path, held, error);
  cleanup_drop(&cleanup);
  release(&held);
  return model;
}
