#include "support/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "support/words.h"

void text_add_bytes(Text *text, const char *bytes, size_t length) {
  if (text->length + length >= text->capacity) {
    text->capacity = 2 * (text->length + length) + 32;
    text->bytes = heap_resize(text->bytes, text->capacity, 1);
  }
  memcpy(text->bytes + text->length, bytes, length);
  text->length += length;
  text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_format(Text *text, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *formatted = heap_vformat(pattern, arguments);
  va_end(arguments);
  text_add(text, formatted);
  heap_free(formatted);
}

const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }

void text_clear(Text *text) {
  text->length = 0;
  if (text->bytes) text->bytes[0] = '\0';
}

char *text_take(Text *text) {
  text_add(text, "");
  char *string = text->bytes;
  *text = (Text){0};
  return string;
}

void text_free(Text *text) {
  heap_free(text->bytes);
  *text = (Text){0};
}

/* glibc and musl hand out one built-in object for it, which needs no freeing. */
locale_t plain_locale(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }

int text_width(const char *bytes, size_t length) {
  int width = 0;
  for (size_t at = 0; at < length;) {
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                             (utf8proc_ssize_t)(length - at), &letter);
    width += size > 0 ? utf8proc_charwidth(letter) : 1;
    at += size > 0 ? (size_t)size : 1;
  }
  return width;
}

enum { LONGEST_SUGGESTION = 48 };

static int folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
  for (int i = 0; i <= a_length; i++) {
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = smaller_of(smaller_of(cost[i - 1][j], cost[i][j - 1]) + 1,
                              cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = smaller_of(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
  int typed_length = (int)strnlen(suggestion->typed, LONGEST_SUGGESTION + 1);
  int length = (int)strnlen(candidate, LONGEST_SUGGESTION + 1);
  int allowed = (typed_length + (typed_length > 2)) / 3;
  if (typed_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION) return;
  if (abs(typed_length - length) > allowed) return;
  int distance = edit_distance(suggestion->typed, typed_length, candidate, length);
  if (distance > allowed || (suggestion->best && distance >= suggestion->distance)) return;
  suggestion->best = candidate;
  suggestion->distance = distance;
}
