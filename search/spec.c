#include "search/spec.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "search/kind.h"
#include "search/outside/agent.h"
#include "search/secrets/agents.h"

static const AgentKind *const kinds[] = {
    &random_agent, &minimax_agent, &alphabeta_agent, &mcts_agent, &puct_agent,
    &best_agent,   &uci_agent,     &ugi_agent,       &gtp_agent,  &strategy_agent,
};

typedef enum {
  DEPTH,
  NODES,
  TIME,
  PLAIN,
  QUIESCENCE,
  WEIGHTS,
  EVALUATE,
  FILE_PATH,
  SETTING_COUNT
} Setting;

static const struct {
  const char *name;
  AgentSettings group;
  const char *wanted;
} settings[SETTING_COUNT] = {
    [DEPTH] = {"depth", TAKES_DEPTH, "a whole number from 1 to 1024"},
    [NODES] = {"nodes", TAKES_NODES, "a whole number from 1"},
    [TIME] = {"time", TAKES_TIME, "a number of seconds above 0, such as 0.1"},
    [PLAIN] = {"plain", TAKES_PRUNING, "true or false"},
    [QUIESCENCE] = {"quiescence", TAKES_PRUNING, "true or false"},
    [WEIGHTS] = {"weights", TAKES_EVALUATION, "the path of a weights file"},
    [EVALUATE] = {"evaluate", TAKES_EVALUATION, "an expression, such as count(mine)"},
    [FILE_PATH] = {"file", TAKES_STRATEGY, "the path of a file that `solve` wrote"},
};

const AgentKind *agent_kind_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (!strcmp(kinds[i]->name, name)) return kinds[i];
  return NULL;
}

static char *trimmed_copy(const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start)) start++;
  while (start < end && isspace((unsigned char)end[-1])) end--;
  return heap_format("%.*s", (int)(end - start), start);
}

/* The first comma outside brackets, since an expression may hold some of its own. */
static const char *setting_end(const char *text) {
  for (int open = 0; *text && (*text != ',' || open > 0); text++)
    open += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
  return text;
}

static bool read_count(const char *text, uint64_t most, uint64_t *count) {
  char *end = NULL;
  errno = 0;
  *count = strtoull(text, &end, 10);
  return isdigit((unsigned char)*text) && !*end && !errno && *count >= 1 && *count <= most;
}

static bool read_seconds(const char *text, double *seconds) {
  char *end = NULL;
  *seconds = strtod(text, &end);
  return !*end && *seconds > 0 && *seconds <= 1e9;
}

/* A name alone is true. */
static bool read_truth(const char *text, bool when, bool *flag) {
  bool is_true = !*text || !strcmp(text, "true");
  *flag = is_true == when;
  return is_true || !strcmp(text, "false");
}

static bool read_string(const char *text, char **string) {
  heap_free(*string);
  *string = heap_format("%s", text);
  return *text;
}

static bool read_value(Setting setting, const char *value, AgentSpec *spec) {
  switch (setting) {
  case DEPTH: {
    uint64_t depth = 0;
    if (!read_count(value, MAX_DEPTH, &depth)) return false;
    spec->limits.depth = (int)depth;
    return true;
  }
  case NODES: return read_count(value, INT64_MAX, &spec->limits.nodes);
  case TIME: return read_seconds(value, &spec->limits.seconds);
  case PLAIN: return read_truth(value, true, &spec->is_plain);
  case QUIESCENCE: return read_truth(value, false, &spec->skips_quiescence);
  case WEIGHTS: return read_string(value, &spec->weights);
  case FILE_PATH: return read_string(value, &spec->file);
  default: return read_string(value, &spec->evaluate);
  }
}

static void refuse_setting(const AgentKind *kind, const char *name, Text *error) {
  Suggestion suggestion = {.typed = name};
  const char *separator = "; it takes ";
  text_format(error, "the agent '%s' has no setting '%s'", kind->name, name);
  for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
    if (!(kind->settings & settings[setting].group)) continue;
    suggestion_offer(&suggestion, settings[setting].name);
    text_format(error, "%s%s", separator, settings[setting].name);
    separator = ", ";
  }
  if (suggestion.best) text_format(error, ". Did you mean '%s'?", suggestion.best);
}

static bool apply_setting(const char *name, const char *value, AgentSpec *spec, Text *error) {
  if (spec->kind->settings & TAKES_STRATEGY && *name && !*value)
    return read_string(name, &spec->strategy);
  for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
    if (!(spec->kind->settings & settings[setting].group)) continue;
    if (strcmp(settings[setting].name, name) != 0) continue;
    if (read_value(setting, value, spec)) return true;
    text_format(error, "an agent's '%s' must be %s, not '%s'", name, settings[setting].wanted,
                value);
    return false;
  }
  if (!(spec->kind->settings & TAKES_OPTIONS)) {
    refuse_setting(spec->kind, name, error);
    return false;
  }
  spec->options = heap_resize(spec->options, (size_t)spec->option_count + 1, sizeof(AgentOption));
  spec->options[spec->option_count++] =
      (AgentOption){heap_format("%s", name), heap_format("%s", value)};
  return true;
}

static bool read_settings(const char *text, AgentSpec *spec, Text *error) {
  bool is_good = true;
  while (is_good && *text) {
    const char *start = text + 1;
    text = setting_end(start);
    const char *equals = memchr(start, '=', (size_t)(text - start));
    char *name = trimmed_copy(start, equals ? equals : text);
    char *value = trimmed_copy(equals ? equals + 1 : text, text);
    if (*name || equals) is_good = apply_setting(name, value, spec, error);
    heap_free(name);
    heap_free(value);
  }
  return is_good;
}

static void refuse_kind(const char *name, Text *error) {
  Suggestion suggestion = {.typed = name};
  text_format(error, "there is no agent '%s'; there are", name);
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    suggestion_offer(&suggestion, kinds[i]->name);
    text_format(error, "%s %s", i ? "," : "", kinds[i]->name);
  }
  if (suggestion.best) text_format(error, ". Did you mean '%s'?", suggestion.best);
}

static bool is_consistent(const AgentSpec *spec, Text *error) {
  if (spec->evaluate && spec->weights) {
    text_add(error, "an agent takes 'evaluate' or 'weights', not both");
    return false;
  }
  return !spec->kind->check || spec->kind->check(spec, error);
}

bool agent_spec_read(const char *text, AgentSpec *spec, Text *error) {
  const char *colon = strchrnul(text, ':');
  char *name = trimmed_copy(text, colon);
  *spec = (AgentSpec){.kind = agent_kind_named(name)};
  if (!spec->kind) refuse_kind(name, error);
  heap_free(name);
  if (spec->kind && read_settings(colon, spec, error) && is_consistent(spec, error)) return true;
  agent_spec_free(spec);
  return false;
}

bool agent_spec_parse(const char *text, AgentSpec *spec, Text *error) {
  if (!agent_spec_read(text, spec, error)) return false;
  const AgentKind *kind = spec->kind;
  bool has_limit = spec->limits.depth || spec->limits.nodes || spec->limits.seconds > 0;
  if (has_limit || kind->settings & NEEDS_NO_LIMIT ||
      !(kind->settings & (TAKES_DEPTH | TAKES_NODES | TAKES_TIME)))
    return true;
  text_format(error, "the agent '%s' needs a limit, as in %s:time=0.1", kind->name, kind->name);
  agent_spec_free(spec);
  return false;
}

void agent_spec_write(const AgentSpec *spec, Text *out) {
  Text list = {0};
  if (spec->limits.depth) text_format(&list, ",depth=%d", spec->limits.depth);
  if (spec->limits.nodes) text_format(&list, ",nodes=%" PRIu64, spec->limits.nodes);
  if (spec->limits.seconds > 0) text_format(&list, ",time=%.12g", spec->limits.seconds);
  if (spec->is_plain) text_add(&list, ",plain");
  if (spec->skips_quiescence) text_add(&list, ",quiescence=false");
  if (spec->strategy) text_format(&list, ",%s", spec->strategy);
  if (spec->file) text_format(&list, ",file=%s", spec->file);
  if (spec->weights) text_format(&list, ",weights=%s", spec->weights);
  if (spec->evaluate) text_format(&list, ",evaluate=%s", spec->evaluate);
  for (int i = 0; i < spec->option_count; i++)
    text_format(&list, ",%s=%s", spec->options[i].name, spec->options[i].value);
  text_add(out, spec->kind->name);
  if (list.length) text_format(out, ":%s", text_string(&list) + 1);
  text_free(&list);
}

void agent_spec_free(AgentSpec *spec) {
  for (int i = 0; i < spec->option_count; i++) {
    heap_free(spec->options[i].name);
    heap_free(spec->options[i].value);
  }
  heap_free(spec->options);
  heap_free(spec->evaluate);
  heap_free(spec->weights);
  heap_free(spec->strategy);
  heap_free(spec->file);
  *spec = (AgentSpec){0};
}

int agent_specs_number(AgentSpec *specs, int count, const char **expressions) {
  int numbered = 0;
  for (int i = 0; i < count; i++) {
    if (!specs[i].evaluate) continue;
    expressions[numbered++] = specs[i].evaluate;
    specs[i].evaluation = numbered;
  }
  return numbered;
}
