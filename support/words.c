#include "support/words.h"

#include <inttypes.h>
#include <stdio.h>

void text_wrap(Text *out, const char *words, int column, int indent, int width) {
  bool starts_line = true;
  for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
    size_t length = strcspn(words, " \n");
    int word_width = text_width(words, length);
    if (!length || (!starts_line && column + 1 + word_width > width)) {
      if (!length) words++; /* past the line break */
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
  for (; *word; word++) {
    if (*word == '\'')
      text_add(out, "'\\''");
    else
      text_add_bytes(out, word, 1);
  }
  text_add(out, "'");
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
