/* What the scanner, the layout rules and the parser share. */
#ifndef GRAMMAR_SYNTAX_TOKENS_H
#define GRAMMAR_SYNTAX_TOKENS_H

#include "grammar/syntax/parse.h"

typedef struct {
  int kind; /* a character, or one of the parser's TOKEN_ kinds */
  int offset, length;
  union {
    Word *word;
    const char *string;
    int64_t number;
  };
} Token;

typedef VECTOR(Token) Tokens;

typedef struct {
  Frontend *frontend;
  const Source *source;
  Tokens tokens;
  int offset;           /* the scanner's */
  int first, next, end; /* the parser's: the tokens of one declaration */
  Declarations declarations;
} Parse;

static inline Place token_place(const Parse *parse, const Token *token) {
  return (Place){parse->source, token->offset, token->length};
}

/* Adds to `tokens` those between two offsets. Every word is a name, and every line end a token. */
void scan_source(Parse *parse, int from, int to);

/* The scanner's actions, for the bytes just before `offset`. */
void scan_mark(Parse *parse, int kind, int length);
void scan_word(Parse *parse, int length);
void scan_number(Parse *parse, int length);
void scan_string(Parse *parse, int length, int quotes);
void scan_mistake(Parse *parse, int length, const char *cause, const char *hint);

/* Decides which words are keywords and which line ends count, and puts TOKEN_FINISH after each
 * declaration. One with a scanner's mistake, or whose brackets do not match, is left out. */
void lay_out_tokens(Parse *parse);
void suggest_declaration_word(Suggestion *suggestion);
void suggest_statement_word(Suggestion *suggestion);

typedef enum {
  WORDS_RESERVED,
  WORDS_OF_DECLARATIONS,
  WORDS_OF_STATEMENTS,
  WORDS_OF_CLAUSES
} KeywordGroup;

bool is_word(const Token *token, const char *text);

/* For editors. The index counts from 0, and just past the last there is NULL. */
const char *keyword_text(KeywordGroup group, int index);

/* Explains why the parser could not take the token before `next`. */
void report_syntax_error(Parse *parse, const char *const *expected, int expected_count);

#endif
