/* From the bytes of one rule file to its declarations. */
#ifndef GRAMMAR_SYNTAX_PARSE_H
#define GRAMMAR_SYNTAX_PARSE_H

#include "grammar/diagnostics.h"
#include "grammar/syntax/tree.h"
#include "support/table.h"

enum { MAX_FILE_BYTES = 4 << 20 };

/* What the files of one game share. */
typedef struct {
  Diagnostics *diagnostics;
  Table words;
  uint64_t fingerprint;    /* of every token so far that bears on play */
  uint64_t statement_ends; /* among those tokens */
  /* The stretches of text that hold only tests, in order within each file. Those that are here
   * before a file is parsed are not read. */
  VECTOR(Place) test_stretches;
} Frontend;

Word *intern_word(Frontend *frontend, const char *text);

/* A copy of the bytes as a source. NULL, with an error, if they are too many or not UTF-8. */
const Source *source_decode(const char *name, const char *bytes, size_t length,
                            Diagnostics *diagnostics);

/* A declaration with a syntax error is left out, and the others are still read. */
Declarations parse_source(Frontend *frontend, const Source *source);

#endif
