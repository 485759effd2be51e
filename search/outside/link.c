#include "search/outside/link.h"

#include <string.h>

#include "search/kind.h"
#include "search/outside/protocol.h"
#include "support/clock.h"

const char *spec_option(const AgentSpec *spec, const char *name) {
  for (int i = spec->option_count; i-- > 0;)
    if (!strcmp(spec->options[i].name, name)) return spec->options[i].value;
  return NULL;
}

bool link_takes(const char *name) { return !strcmp(name, "command") || !strcmp(name, "timeout"); }

bool link_check(const AgentSpec *spec, const char *example, Text *error) {
  for (const AgentOption *option = spec->options; option < spec->options + spec->option_count;
       option++) {
    if (!strpbrk(option->value, "\r\n") && !strpbrk(option->name, "\r\n")) continue;
    text_format(error, "the value of '%s' holds a line break", option->name);
    return false;
  }
  const char *command = spec_option(spec, "command");
  const char *timeout = spec_option(spec, "timeout");
  double seconds = 0;
  if (!command || !*command)
    text_format(error, "an outside engine needs a command, as in %s:%s", spec->kind->name, example);
  else if (timeout && !(word_to_number(timeout, &seconds) && seconds > 0))
    text_format(error, "'timeout' takes a number of seconds above 0, not '%s'", timeout);
  else
    return true;
  return false;
}

bool link_open(Link *link, const AgentSpec *spec, Text *error) {
  *link = (Link){.command = spec_option(spec, "command")};
  word_to_number(spec_option(spec, "timeout"), &link->timeout);
  Text cause = {0};
  link->child = child_start(link->command, &cause);
  if (!link->child) {
    link_blame(link, error);
    text_add(error, text_string(&cause));
  }
  text_free(&cause);
  return link->child;
}

void link_close(Link *link) {
  if (!link->child) return;
  child_send(link->child, "quit\n", clock_seconds() + SECONDS_BETWEEN_LOOKS);
  child_free(link->child);
}

double link_patience(const Link *link, double usual) {
  return link->timeout > 0 ? link->timeout : usual;
}

double link_patience_for_move(const Link *link, const Limits *limits) {
  return limits->seconds +
         link_patience(link, limits->seconds > 0 ? USUAL_PATIENCE : UNTIMED_PATIENCE);
}

void link_blame(const Link *link, Text *error) {
  text_format(error, "the engine '%s' ", link->command);
}

void link_explain(const Link *link, ChildStatus status, const char *question, const char *awaited,
                  double seconds, Text *error) {
  link_blame(link, error);
  if (status == CHILD_SILENT) {
    text_format(error, "fell silent: no %s within %g s of '%s' (timeout=SECONDS allows longer)",
                awaited, seconds, question);
    return;
  }
  if (status == CHILD_GONE)
    child_write_fate(link->child, error);
  else
    text_format(error, "wrote a line of more than %d bytes", CHILD_LINE_LIMIT - 1);
  text_format(error, " before it answered '%s'", question);
}
