#include "check/checker.h"

static const double SECONDS_PER_PROGRESS = 0.1, GRACE_SECONDS = 0.5;

bool checker_must_stop(Checker *checker) {
  const CheckPlan *plan = &checker->plan;
  if (checker->report.is_cut_short) return true;
  double now = clock_seconds_coarsely();
  if (plan->on_progress && now >= checker->next_progress) {
    checker->next_progress = now + SECONDS_PER_PROGRESS;
    plan->on_progress(plan->context, &checker->report);
  }
  checker->report.is_cut_short = cutoff_is_reached(checker->cutoff);
  if (checker->report.is_cut_short) checker->stopped_at = now;
  return checker->report.is_cut_short;
}

bool checker_is_past_grace(Checker *checker) {
  return checker_must_stop(checker) &&
         clock_seconds_coarsely() > checker->stopped_at + GRACE_SECONDS;
}

void checker_add(Checker *checker, Diagnostic diagnostic) {
  PUSH(checker->report.findings, (Finding){.diagnostic = diagnostic});
}

void checker_warn(Checker *checker, Place place, const char *hint, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = collected_vformat(pattern, arguments);
  va_end(arguments);
  checker_add(checker, (Diagnostic){SEVERITY_WARNING, place, message, hint});
}

Diagnostic diagnostic_of_fault(const Fault *fault) {
  Diagnostic diagnostic = {SEVERITY_ERROR, fault->place, collected_format("%s", fault->message),
                           NULL};
  if (fault->position)
    diagnostic.hint = collected_format("in the position \"%s\"", fault->position);
  return diagnostic;
}

const char *engine_position_text(const Engine *engine) {
  Text text = {0};
  engine_write_position(engine, &text);
  return collected_text(&text);
}
