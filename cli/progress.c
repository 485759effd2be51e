#include "cli/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/terminal.h"
#include "support/clock.h"

static const double FIRST_WAIT = 0.3, LATER_WAIT = 0.1;

Progress progress_start(void) {
  double now = clock_seconds();
  return (Progress){now, now + FIRST_WAIT, terminal_is_live(stderr), false};
}

bool progress_is_due(const Progress *progress) {
  return progress->is_wanted && clock_seconds() >= progress->next_showing;
}

/* A line that wrapped could not be wiped, so it is cut to the terminal. */
static void draw(Progress *progress, const char *start, const char *pattern, va_list arguments) {
  char *rest = heap_vformat(pattern, arguments);
  char *line = heap_format("%s%s", start, rest);
  size_t length = strlen(line);
  int width = terminal_width(stderr), device_width = terminal_device_width(stderr);
  if (device_width) width = smaller_of(width, device_width);
  while (length && ((line[length] & 0xc0) == 0x80 || text_width(line, length) >= width)) length--;
  fflush(stdout);
  fprintf(stderr, "\r%.*s\033[K", (int)length, line);
  heap_free(line);
  heap_free(rest);
  progress->is_shown = true;
  progress->next_showing = clock_seconds() + LATER_WAIT;
}

void progress_show(Progress *progress, const char *pattern, ...) {
  if (!progress_is_due(progress)) return;
  va_list arguments;
  va_start(arguments, pattern);
  draw(progress, "", pattern, arguments);
  va_end(arguments);
}

void progress_bar(Progress *progress, double done, const char *pattern, ...) {
  if (!progress_is_due(progress)) return;
  static const char full[] = "####################";
  int width = (int)strlen(full);
  done = fmin(fmax(done, 0), 1);
  Text start = {0};
  text_format(&start, "[%-*.*s] %3d%%  ", width, (int)(done * width), full, (int)(done * 100));
  if (done >= 0.01) {
    double left = (clock_seconds() - progress->started) * (1 - done) / done;
    text_format(&start, "%s left  ", duration(fmax(left, 1)).text);
  }
  va_list arguments;
  va_start(arguments, pattern);
  draw(progress, text_string(&start), pattern, arguments);
  va_end(arguments);
  text_free(&start);
}

void progress_clear(Progress *progress) {
  if (progress->is_shown) fputs("\r\033[K", stderr);
  progress->is_shown = false;
}
