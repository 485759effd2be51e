#include "cli/terminal.h"

#include <inttypes.h>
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

int terminal_width(FILE *stream) {
  struct winsize size = {0};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) || !size.ws_col ? USUAL_WIDTH : size.ws_col;
}

void text_paint(Text *out, bool has_colour, Style style, const char *pattern, ...) {
  static const char *const codes[STYLE_FIRST_PLAYER + MAX_PLAYERS] = {
      "0",    "1",    "2",    "1;32", "1;33", "1;31", "1;31",
      "1;36", "1;33", "1;32", "1;35", "1;34", "0;33", "0;35"};
  va_list arguments;
  va_start(arguments, pattern);
  char *words = heap_vformat(pattern, arguments);
  va_end(arguments);
  if (has_colour && style != STYLE_PLAIN)
    text_format(out, "\033[%sm%s\033[0m", codes[style], words);
  else
    text_add(out, words);
  heap_free(words);
}

void text_wrap(Text *out, const char *words, int column, int indent, int width) {
  bool starts_line = true;
  while (*(words += strspn(words, " "))) {
    size_t length = strcspn(words, " \n");
    int word_width = text_width(words, length);
    if (!length || (!starts_line && column + 1 + word_width > width)) {
      words += !length;
      if (!*words) break;
      text_add(out, "\n");
      column = 0;
      starts_line = true;
      continue;
    }
    int blanks = !starts_line ? 1 : column ? 0 : indent;
    text_format(out, "%*s%.*s", blanks, "", (int)length, words);
    column += blanks + word_width;
    words += length;
    starts_line = false;
  }
  text_add(out, "\n");
}

void text_add_quoted(Text *out, const char *word) {
  static const char harmless[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (*word && !word[strspn(word, harmless)]) {
    text_add(out, word);
    return;
  }
  text_add(out, "'");
  for (; *word; word++) text_add_bytes(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
  text_add(out, "'");
}

void text_print(Text *text, FILE *stream) {
  fputs(text_string(text), stream);
  text_free(text);
}

Label grouped(uint64_t number) {
  char digits[24];
  int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
  Label label = {{0}};
  for (int i = 0, at = 0; i < count; i++) {
    if (i && (count - i) % 3 == 0) label.text[at++] = ',';
    label.text[at++] = digits[i];
  }
  return label;
}

Label duration(double seconds) {
  Label label;
  int whole = seconds < 1e9 ? (int)(seconds + 0.5) : 1000000000;
  if (seconds < 0.9995)
    snprintf(label.text, sizeof label.text, "%.0f ms", seconds * 1000);
  else if (whole < 60)
    snprintf(label.text, sizeof label.text, "%.1f s", seconds);
  else if (whole < 3600)
    snprintf(label.text, sizeof label.text, "%d min %02d s", whole / 60, whole % 60);
  else
    snprintf(label.text, sizeof label.text, "%d h %02d min", whole / 3600, whole / 60 % 60);
  return label;
}
