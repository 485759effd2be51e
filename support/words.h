/* Wording for people, wherever it is shown: wrapping, quoting, numbers and plurals. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include <stdint.h>
#include <string.h>

#include "support/text.h"

static inline int string_width(const char *text) { return text_width(text, strlen(text)); }
static inline int larger_of(int a, int b) { return a > b ? a : b; }
static inline int smaller_of(int a, int b) { return a < b ? a : b; }

/* Adds the words, going on from `column`, in lines that begin at `indent` and fit `width`. Keeps
 * their own line breaks, and ends the last line. */
void text_wrap(Text *out, const char *words, int column, int indent, int width);
/* Adds the word so that a shell reads it back as one word, in quotes only if it needs them. */
void text_add_quoted(Text *out, const char *word);

/* Short strings by value, so that any thread may make them: printf("%s", grouped(n).text). */
typedef struct {
  char text[32];
} Label;

/* 1,234,567 */
Label grouped(uint64_t number);
/* "12 ms", "3.4 s", "2 min 05 s", "1 h 20 min" */
Label duration(double seconds);
/* "s", unless the count is 1. */
static inline const char *plural(int64_t count) { return count == 1 ? "" : "s"; }

#endif
