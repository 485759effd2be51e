#include "cli/errors.h"

#include <string.h>

#include "check/check.h"
#include "cli/command.h"
#include "cli/json.h"
#include "cli/terminal.h"

void diagnostic_print(const Diagnostic *diagnostic, FILE *stream) {
  Text plain = {0};
  diagnostic_write(diagnostic, &plain);
  const char *text = text_string(&plain);
  bool is_error = diagnostic->severity == SEVERITY_ERROR;
  const char *label = is_error ? "error:" : "warning:";
  const Source *source = diagnostic->place.source;
  const char *found = strstr(text + (source ? strlen(source->name) : 0), label);

  Text out = {0};
  bool has_colour = terminal_has_colour(stream);
  text_paint(&out, has_colour, STYLE_BOLD, "%.*s", (int)(found - text), text);
  text_paint(&out, has_colour, is_error ? STYLE_BAD : STYLE_WARNING, "%s", label);
  text_add(&out, found + strlen(label));
  fflush(stdout);
  text_print(&out, stream);
  text_free(&plain);
}

json_t *diagnostic_json(const Diagnostic *diagnostic) {
  Place place = diagnostic->place;
  return json_pack("{so so so so so}", "file",
                   string_json(place.source ? place.source->name : NULL), "line",
                   place.source ? json_integer(place_line(place)) : json_null(), "column",
                   place.source ? json_integer(place_column(place)) : json_null(), "message",
                   string_json(diagnostic->message), "hint", string_json(diagnostic->hint));
}

json_t *diagnostics_json(const Diagnostics *diagnostics, Severity severity) {
  json_t *array = json_array();
  for (int i = 0; i < diagnostics->list.count; i++)
    if (diagnostics->list.items[i].severity == severity)
      json_array_append_new(array, diagnostic_json(&diagnostics->list.items[i]));
  return array;
}

ExitStatus fail_with_diagnostics(const Options *options, const Diagnostics *diagnostics) {
  for (int i = 0; i < diagnostics->list.count; i++)
    diagnostic_print(&diagnostics->list.items[i], stderr);
  if (options->wants_json)
    print_json(json_pack("{so so}", "errors", diagnostics_json(diagnostics, SEVERITY_ERROR),
                         "warnings", diagnostics_json(diagnostics, SEVERITY_WARNING)));
  return STATUS_FAILED;
}

static ExitStatus fail_with(const Options *options, Diagnostic diagnostic) {
  Diagnostics diagnostics = {0};
  diagnostics_add(&diagnostics, diagnostic);
  return fail_with_diagnostics(options, &diagnostics);
}

ExitStatus fail_with_fault(const Options *options, const Fault *fault) {
  return fail_with(options, diagnostic_of_fault(fault));
}

ExitStatus fail(const Options *options, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = collected_vformat(pattern, arguments);
  va_end(arguments);
  return fail_with(options, (Diagnostic){.severity = SEVERITY_ERROR, .message = message});
}

ExitStatus fail_usage(const Options *options, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = collected_vformat(pattern, arguments);
  va_end(arguments);
  const char *hint = options->command
                         ? collected_format("see 'gameplay %s --help'", options->command->name)
                         : "see 'gameplay --help'";
  fail_with(options, (Diagnostic){.severity = SEVERITY_ERROR, .message = message, .hint = hint});
  return STATUS_USAGE;
}

void print_warning(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = collected_vformat(pattern, arguments);
  va_end(arguments);
  diagnostic_print(&(Diagnostic){.severity = SEVERITY_WARNING, .message = message}, stderr);
}
