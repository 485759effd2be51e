#include "grammar/diagnostics.h"

#include <string.h>

/* Past this many, the later ones mostly follow from the earlier ones. */
enum { MAX_ERRORS = 20, MAX_DIAGNOSTICS = 100 };

bool diagnostics_are_full(const Diagnostics *diagnostics) {
  return diagnostics->error_count >= MAX_ERRORS;
}

static bool says_the_same(const Diagnostic *a, const Diagnostic *b) {
  if (a->severity != b->severity || a->place.source != b->place.source) return false;
  return a->place.source ? a->place.offset == b->place.offset : !strcmp(a->message, b->message);
}

void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic) {
  bool is_error = diagnostic.severity == SEVERITY_ERROR;
  if (is_error ? diagnostics_are_full(diagnostics) : diagnostics->list.count >= MAX_DIAGNOSTICS)
    return;
  for (int i = 0; i < diagnostics->list.count; i++)
    if (says_the_same(&diagnostics->list.items[i], &diagnostic)) return;
  PUSH(diagnostics->list, diagnostic);
  diagnostics->error_count += is_error;
}

void diagnostics_error(Diagnostics *diagnostics, Place place, const char *hint, const char *pattern,
                       ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = collected_vformat(pattern, arguments);
  va_end(arguments);
  diagnostics_add(diagnostics, (Diagnostic){SEVERITY_ERROR, place, message, hint});
}

void diagnostic_write(const Diagnostic *diagnostic, Text *out) {
  Place place = diagnostic->place;
  if (place.source)
    text_format(out, "%s:%d:%d: ", place.source->name, place_line(place), place_column(place));
  text_format(out, "%s: %s\n", diagnostic->severity == SEVERITY_ERROR ? "error" : "warning",
              diagnostic->message);
  if (place.source) place_excerpt(place, out);
  if (diagnostic->hint) text_format(out, "      = %s\n", diagnostic->hint);
}

const char *hint_from(const Suggestion *suggestion, const char *otherwise) {
  return suggestion->best ? collected_format("did you mean '%s'?", suggestion->best) : otherwise;
}
