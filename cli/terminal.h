/* Text for people: colour, width, wrapping and large numbers. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "support/text.h"

enum { USUAL_WIDTH = 80 };

typedef enum {
  STYLE_PLAIN,
  STYLE_BOLD,
  STYLE_DIM,
  STYLE_GOOD,
  STYLE_WARNING,
  STYLE_BAD,
  STYLE_FIRST_PLAYER, /* and one after it for each further player */
} Style;

static inline Style player_style(int player) { return (Style)(STYLE_FIRST_PLAYER + player); }

/* Whether the stream is a terminal that can rewrite a line. */
bool terminal_is_live(FILE *stream);
/* The same, unless NO_COLOR is set. */
bool terminal_has_colour(FILE *stream);
/* Its columns, or 80 if it is no terminal. */
int terminal_width(FILE *stream);

static inline int string_width(const char *text) { return text_width(text, strlen(text)); }
static inline int larger_of(int a, int b) { return a > b ? a : b; }
static inline int smaller_of(int a, int b) { return a < b ? a : b; }

/* As text_format(), in the style if `has_colour`. */
void text_paint(Text *out, bool has_colour, Style style, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
/* Adds the words, going on from `column`, in lines that begin at `indent` and fit `width`. Keeps
 * their own line breaks, and ends the last line. */
void text_wrap(Text *out, const char *words, int column, int indent, int width);
/* Adds the word so that a shell reads it back as one word, in quotes only if it needs them. */
void text_add_quoted(Text *out, const char *word);
/* Prints the text and frees it. */
void text_print(Text *text, FILE *stream);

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
