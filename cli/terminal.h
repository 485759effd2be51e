/* What a terminal can show: colour and width. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

#include "support/words.h"

enum { USUAL_WIDTH = 80 };

typedef enum {
  STYLE_PLAIN,
  STYLE_BOLD,
  STYLE_DIM,
  STYLE_GOOD,
  STYLE_WARNING,
  STYLE_BAD,
  STYLE_FIRST_PLAYER,       /* and one after it for each further player */
  STYLE_FIRST_COLOUR = 256, /* and one after it for each further colour of the terminal's 256 */
  STYLE_LAST_COLOUR = 511,
} Style;

static inline Style player_style(int player) { return (Style)(STYLE_FIRST_PLAYER + player); }

/* The nearest to a colour such as "#d23b31". Near black or white it is bold, since either may be
 * the background. */
Style colour_style(const char *rgb);

/* Whether the stream is a terminal that can rewrite a line. */
bool terminal_is_live(FILE *stream);
/* The same, unless NO_COLOR is set. */
bool terminal_has_colour(FILE *stream);
/* Its columns, or 0 if it is no terminal. */
int terminal_device_width(FILE *stream);
/* The width to write for: COLUMNS, or else the terminal's, or else 80. */
int terminal_width(FILE *stream);
/* The same, but at most 80, since long lines are hard to read. */
int terminal_prose_width(FILE *stream);

/* Leaves nothing to read on a terminal, nor to scroll back to. Elsewhere it adds an empty line. */
void terminal_wipe(FILE *stream);

/* As text_format(), in the style if `has_colour`. */
void text_paint(Text *out, bool has_colour, Style style, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
/* Prints the text and frees it. */
void text_print(Text *text, FILE *stream);

#endif
