#include "cli/terminal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "interp/game.h"

bool terminal_is_live(FILE *stream) {
  const char *kind = getenv("TERM");
  return isatty(fileno(stream)) && !(kind && !strcmp(kind, "dumb"));
}

bool terminal_has_colour(FILE *stream) {
  const char *refusal = getenv("NO_COLOR");
  return terminal_is_live(stream) && !(refusal && *refusal);
}

int terminal_device_width(FILE *stream) {
  struct winsize size = {0};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) ? 0 : size.ws_col;
}

int terminal_width(FILE *stream) {
  const char *asked = getenv("COLUMNS");
  char *end = NULL;
  long columns = strtol(asked ? asked : "", &end, 10);
  if (!*end && columns > 0 && columns <= USHRT_MAX) return (int)columns;
  int width = terminal_device_width(stream);
  return width ? width : USUAL_WIDTH;
}

int terminal_prose_width(FILE *stream) { return smaller_of(terminal_width(stream), USUAL_WIDTH); }

void terminal_wipe(FILE *stream) {
  enum { TALLEST_SCREEN = 200 };
  if (terminal_is_live(stream))
    fputs("\033[H\033[2J\033[3J", stream);
  else
    for (int lines = isatty(fileno(stream)) ? TALLEST_SCREEN : 1; lines; lines--)
      fputc('\n', stream);
  fflush(stream);
}

Style colour_style(const char *rgb) {
  /* The 256 colours have a cube of 6 by 6 by 6 from the 16th on. */
  enum { FIRST_IN_CUBE = 16, SIDE = 6 };
  unsigned long number = strtoul(rgb + 1, NULL, 16);
  int place = 0;
  int brightness = 0;
  for (int shift = 16; shift >= 0; shift -= 8) {
    int level = larger_of(0, ((int)(number >> shift & 0xff) - 35) / 40);
    place = place * SIDE + level;
    brightness += level;
  }
  if (brightness <= 1 || brightness >= 3 * (SIDE - 1) - 1) return STYLE_BOLD;
  return (Style)(STYLE_FIRST_COLOUR + FIRST_IN_CUBE + place);
}

void text_paint(Text *out, bool has_colour, Style style, const char *pattern, ...) {
  static const char *const codes[STYLE_FIRST_PLAYER + MAX_PLAYERS] = {
      "0",    "1",    "2",    "1;32", "1;33", "1;31", "1;31",
      "1;36", "1;33", "1;32", "1;35", "1;34", "0;33", "0;35"};
  va_list arguments;
  va_start(arguments, pattern);
  char *words = heap_vformat(pattern, arguments);
  va_end(arguments);
  if (has_colour && style >= STYLE_FIRST_COLOUR)
    text_format(out, "\033[38;5;%dm%s\033[0m", (int)style - STYLE_FIRST_COLOUR, words);
  else if (has_colour && style != STYLE_PLAIN)
    text_format(out, "\033[%sm%s\033[0m", codes[style], words);
  else
    text_add(out, words);
  heap_free(words);
}

void text_print(Text *text, FILE *stream) {
  fputs(text_string(text), stream);
  text_free(text);
}
