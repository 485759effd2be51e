/* Between the scanner and the parser. Most keywords are keywords only where they can be, so that
 * they stay free as names and a new one breaks no file. */
#include <string.h>

#include "grammar/syntax/parser.h"
#include "grammar/syntax/tokens.h"
#include "support/random.h"

typedef struct {
  const char *text;
  int kind;
} Keyword;

static const Keyword reserved_words[] = {
    {"let", TOKEN_LET},     {"var", TOKEN_VAR},     {"if", TOKEN_IF},
    {"else", TOKEN_ELSE},   {"for", TOKEN_FOR},     {"in", TOKEN_IN},
    {"and", TOKEN_AND},     {"while", TOKEN_WHILE}, {"or", TOKEN_OR},
    {"not", TOKEN_NOT},     {"as", TOKEN_AS},       {"true", TOKEN_TRUE},
    {"false", TOKEN_FALSE}, {"can", TOKEN_CAN},     {0}};

static const Keyword declaration_words[] = {{"game", TOKEN_GAME},
                                            {"about", TOKEN_ABOUT},
                                            {"extends", TOKEN_EXTENDS},
                                            {"without", TOKEN_WITHOUT},
                                            {"param", TOKEN_PARAM},
                                            {"players", TOKEN_PLAYERS},
                                            {"board", TOKEN_BOARD},
                                            {"direction", TOKEN_DIRECTION},
                                            {"piece", TOKEN_PIECE},
                                            {"action", TOKEN_ACTION},
                                            {"setup", TOKEN_SETUP},
                                            {"move", TOKEN_MOVE},
                                            {"turn", TOKEN_TURN},
                                            {"end", TOKEN_END},
                                            {"stuck", TOKEN_STUCK},
                                            {"evaluate", TOKEN_EVALUATE},
                                            {"test", TOKEN_TEST},
                                            {"stacks", TOKEN_STACKS},
                                            {"swap", TOKEN_SWAP},
                                            {"look", TOKEN_LOOK},
                                            {"notation", TOKEN_NOTATION},
                                            {"sound", TOKEN_SOUND},
                                            {"cards", TOKEN_CARDS},
                                            {"pile", TOKEN_PILE},
                                            {"sight", TOKEN_SIGHT},
                                            {"teams", TOKEN_TEAMS},
                                            {"strategy", TOKEN_STRATEGY},
                                            {"secret", TOKEN_SECRET},
                                            {0}};

static const Keyword statement_words[] = {
    {"pick", TOKEN_PICK},     {"roll", TOKEN_ROLL},         {"require", TOKEN_REQUIRE},
    {"prefer", TOKEN_PREFER}, {"next", TOKEN_NEXT},         {"remove", TOKEN_REMOVE},
    {"put", TOKEN_PUT},       {"chain", TOKEN_CHAIN},       {"repeat", TOKEN_REPEAT},
    {"either", TOKEN_EITHER}, {"win", TOKEN_WIN},           {"lose", TOKEN_LOSE},
    {"draw", TOKEN_DRAW},     {"score", TOKEN_SCORE},       {"move", TOKEN_MOVE},
    {"deal", TOKEN_DEAL},     {"tell", TOKEN_TELL},         {"reveal", TOKEN_REVEAL},
    {"payoff", TOKEN_PAYOFF}, {"together", TOKEN_TOGETHER}, {0}};

static const Keyword clause_words[] = {{"at", TOKEN_AT},
                                       {"text", TOKEN_TEXT},
                                       {"without", TOKEN_WITHOUT},
                                       {"wrap", TOKEN_WRAP},
                                       {"on", TOKEN_ON},
                                       {"under", TOKEN_UNDER},
                                       {"grows", TOKEN_GROWS},
                                       {"distinct", TOKEN_DISTINCT},
                                       {0}};

/* Each is a keyword only in a declaration or a statement that starts with `head`. */
static const struct {
  int head;
  Keyword word;
} own_clause_words[] = {
    {TOKEN_VAR, {"secret", TOKEN_SECRET}},   {TOKEN_VAR, {"seen", TOKEN_SEEN}},
    {TOKEN_PILE, {"secret", TOKEN_SECRET}},  {TOKEN_PILE, {"seen", TOKEN_SEEN}},
    {TOKEN_PICK, {"secret", TOKEN_SECRET}},  {TOKEN_ROLL, {"secret", TOKEN_SECRET}},
    {TOKEN_DEAL, {"from", TOKEN_FROM}},      {TOKEN_DEAL, {"to", TOKEN_TO}},
    {TOKEN_CARDS, {"copies", TOKEN_COPIES}}, {TOKEN_SIGHT, {"kinds", TOKEN_KINDS}},
};

bool is_word(const Token *token, const char *text) {
  return token->kind == TOKEN_NAME && strcmp(token->word->text, text) == 0;
}

static int own_clause_kind(int head, const Token *token) {
  for (size_t i = 0; i < COUNT_OF(own_clause_words); i++)
    if (own_clause_words[i].head == head && is_word(token, own_clause_words[i].word.text))
      return own_clause_words[i].word.kind;
  return token->kind;
}

static int keyword_kind(const Keyword *keywords, const Token *token) {
  if (token->kind != TOKEN_NAME) return token->kind;
  for (; keywords->text; keywords++)
    if (strcmp(keywords->text, token->word->text) == 0) return keywords->kind;
  return TOKEN_NAME;
}

static void suggest(const Keyword *keywords, Suggestion *suggestion) {
  for (; keywords->text; keywords++) suggestion_offer(suggestion, keywords->text);
  suggestion_offer(suggestion, "let");
  suggestion_offer(suggestion, "var");
}

void suggest_declaration_word(Suggestion *suggestion) { suggest(declaration_words, suggestion); }
void suggest_statement_word(Suggestion *suggestion) { suggest(statement_words, suggestion); }

const char *keyword_text(KeywordGroup group, int index) {
  static const Keyword *const groups[] = {[WORDS_RESERVED] = reserved_words,
                                          [WORDS_OF_DECLARATIONS] = declaration_words,
                                          [WORDS_OF_STATEMENTS] = statement_words,
                                          [WORDS_OF_CLAUSES] = clause_words};
  return groups[group][index].text;
}

typedef struct {
  Parse *parse;
  Tokens laid;
  VECTOR(Token) open; /* brackets */
  int declaration;    /* the kind of its first token */
  int statement;      /* the same; outside any block, the declaration's */
  /* Indentation means nothing, but it shows which brace of this declaration is the odd one. */
  const Token *early_closer;
  Token late_opener;
  const Token *bare_head; /* the last token of a line such as `move name` that has no `{` */
  /* For going on after a mistake. */
  int margin;        /* the indentation of the file's first line */
  const Token *head; /* of the latest declaration that is surely one */
  int laid_before_head;
  int mistake_offset;
  /* For the fingerprint. */
  int hashed_kind; /* of the latest token in this file that went into it */
  bool has_ended;  /* a statement or a declaration, since that token */
} Layout;

static int last_kind(const Layout *layout) {
  return layout->laid.count ? layout->laid.items[layout->laid.count - 1].kind : TOKEN_FINISH;
}

static int innermost(const Layout *layout) {
  return layout->open.count ? layout->open.items[layout->open.count - 1].kind : 0;
}

static bool is_one_of(int kind, const char *marks) {
  return kind > 0 && kind < 128 && strchr(marks, kind);
}

static bool ends_operand(int kind) {
  return kind == TOKEN_NAME || kind == TOKEN_NUMBER || kind == TOKEN_DECIMAL ||
         kind == TOKEN_STRING || kind == TOKEN_TRUE || kind == TOKEN_FALSE || is_one_of(kind, ")]");
}

static bool starts_operand(int kind) {
  return (ends_operand(kind) && !is_one_of(kind, ")]")) || is_one_of(kind, "([-") ||
         kind == TOKEN_NOT || kind == TOKEN_AS || kind == TOKEN_CAN;
}

static bool joins_lines(int kind) {
  return is_one_of(kind, "+*/%|&<>=,:{") || kind == TOKEN_AND || kind == TOKEN_OR ||
         kind == TOKEN_ELSE || kind == TOKEN_ARROW || (kind >= TOKEN_EQUAL && kind <= TOKEN_DOTS);
}

static const Token *after_line_ends(const Token *token) {
  while (token->kind == TOKEN_NEWLINE) token++;
  return token;
}

/* `next` is the first token of the following line. */
static bool line_goes_on(const Layout *layout, const Token *next) {
  int last = last_kind(layout), coming = keyword_kind(reserved_words, next);
  if (is_one_of(innermost(layout), "([") || last == TOKEN_FINISH || last == TOKEN_NEWLINE)
    return true;
  if (coming == TOKEN_FINISH) return false;
  if (joins_lines(last) || last == '-' || last == TOKEN_IN || joins_lines(coming)) return true;
  /* A block's last line may be a negative value, but that has no blank after its sign. */
  if (coming == '-') return !layout->open.count || next[1].offset > next->offset + 1;
  if (coming == TOKEN_IN || coming == TOKEN_IF) return coming == TOKEN_IN || !layout->open.count;
  if (coming == TOKEN_STRING) return !layout->open.count || layout->declaration == TOKEN_TEST;
  int clause = keyword_kind(clause_words, next);
  if (!layout->open.count && !is_word(next + 1, "move") &&
      (own_clause_kind(layout->declaration, next) != next->kind ||
       (layout->declaration == TOKEN_CARDS && clause == TOKEN_TEXT)))
    return true;
  /* At the left margin, `without` starts a declaration of its own. */
  if (clause == TOKEN_WITHOUT && layout->parse->source->text[next->offset - 1] == '\n')
    return false;
  return !layout->open.count && layout->declaration == TOKEN_BOARD && clause != next->kind;
}

/* In a 1.0 file these words may be names: `reveal(c)`, `deal[me] = 1`, `tell - a -> b`. The checker
 * turns the first of those into the statement if the file has no such action. */
static bool starts_later_statement(const Layout *layout, const Token *token) {
  int next = keyword_kind(reserved_words, token + 1);
  if (!is_one_of(next, "([-") && next != TOKEN_NOT && next != TOKEN_IF) return starts_operand(next);
  if (layout->declaration == TOKEN_LET || layout->declaration == TOKEN_EVALUATE ||
      layout->declaration == TOKEN_STRATEGY)
    return false;
  int depth = 0, parts = 0;
  for (const Token *at = token + 1; at->kind != TOKEN_FINISH; at++) {
    if (!depth && (at->kind == TOKEN_NEWLINE || is_one_of(at->kind, ";}"))) break;
    bool assigns = at->kind == '=' || (at->kind >= TOKEN_ADD_TO && at->kind <= TOKEN_NARROW_TO);
    if (!depth && (assigns || at->kind == TOKEN_ARROW)) return false;
    parts += !depth;
    depth += is_one_of(at->kind, "([") - is_one_of(at->kind, ")]");
  }
  return parts > 1;
}

static int statement_kind(const Layout *layout, const Token *token) {
  int kind = keyword_kind(statement_words, token), next = keyword_kind(reserved_words, token + 1);
  bool touches = token[1].offset == token->offset + token->length, fits;
  switch (kind) {
  case TOKEN_CHAIN:
  case TOKEN_REPEAT:
  case TOKEN_EITHER: fits = next == '{' || (next == TOKEN_NEWLINE && token[2].kind == '{'); break;
  case TOKEN_DEAL:
  case TOKEN_TELL:
  case TOKEN_REVEAL:
  case TOKEN_PAYOFF: fits = starts_later_statement(layout, token); break;
  case TOKEN_TOGETHER: fits = is_word(token + 1, "move"); break;
  case TOKEN_PICK: fits = token[1].kind == TOKEN_NAME; break;
  case TOKEN_ROLL: fits = token[1].kind == TOKEN_NAME || token[1].kind == TOKEN_NUMBER; break;
  case TOKEN_WIN:
  case TOKEN_LOSE:
  case TOKEN_DRAW:
  case TOKEN_MOVE: fits = !joins_lines(next) && !is_one_of(next, "([-"); break;
  default: fits = starts_operand(next) && !(next == '[' && touches);
  }
  return fits ? kind : TOKEN_NAME;
}

/* In `put me on at c`, and `put me under[n] at c`, the word is the kind of piece. */
static int clause_kind(const Token *token) {
  int kind = keyword_kind(clause_words, token);
  if (kind != TOKEN_ON && kind != TOKEN_UNDER && kind != TOKEN_GROWS && kind != TOKEN_DISTINCT)
    return kind;
  const Token *next = token + 1;
  for (int depth = 0; next->kind != TOKEN_FINISH && (depth || is_one_of(next->kind, "([")); next++)
    depth += is_one_of(next->kind, "([") - is_one_of(next->kind, ")]");
  return keyword_kind(clause_words, next) == TOKEN_AT ? TOKEN_NAME : kind;
}

static bool has_own_lines(int declaration) {
  return declaration == TOKEN_LOOK || declaration == TOKEN_NOTATION;
}

static int word_kind(const Layout *layout, const Token *token) {
  int last = last_kind(layout), kind = keyword_kind(reserved_words, token);
  if (layout->declaration == TOKEN_TEST && layout->open.count)
    return kind == TOKEN_TRUE || kind == TOKEN_FALSE ? kind : TOKEN_NAME;
  if (kind != TOKEN_NAME) return kind;
  if (last == TOKEN_FINISH) return keyword_kind(declaration_words, token);
  if (last == TOKEN_NEWLINE || last == '{')
    return has_own_lines(layout->declaration) ? TOKEN_LINE_WORD : statement_kind(layout, token);
  if ((last == TOKEN_SECRET || last == TOKEN_TOGETHER) && is_word(token, "move")) return TOKEN_MOVE;
  if (last == TOKEN_SEEN && is_word(token, "by")) return TOKEN_BY;
  if (layout->declaration == TOKEN_PIECE)
    return (last == TOKEN_PIECE || last == ',') && token[1].kind == TOKEN_NAME &&
                   is_word(token, "neutral")
               ? TOKEN_NEUTRAL
               : TOKEN_NAME;
  if (!ends_operand(last)) return TOKEN_NAME;
  /* In `roll 2 secret in 1..6`, the word is the name of the dice. */
  if (!is_word(token + 1, "in")) kind = own_clause_kind(layout->statement, token);
  return kind == TOKEN_NAME ? clause_kind(token) : kind;
}

static bool report_unclosed(Layout *layout) {
  const Token *open = &layout->open.items[layout->open.count - 1];
  if (open->kind == '{' && layout->late_opener.kind) open = &layout->late_opener;
  int closer = open->kind == '(' ? ')' : open->kind + 2;
  layout->mistake_offset = open->offset;
  diagnostics_error(layout->parse->frontend->diagnostics, token_place(layout->parse, open),
                    collected_format("add the `%c` that belongs to it", closer),
                    "this `%c` is never closed", open->kind);
  return false;
}

static bool reads_as_declaration(const Token *token) {
  int kind = keyword_kind(declaration_words, token), next = token[1].kind;
  if (kind == token->kind) return false;
  if (kind == TOKEN_MOVE) return next == TOKEN_NAME && token[2].kind == '{';
  return next == '{' || next == TOKEN_STRING ||
         (next == TOKEN_NAME && keyword_kind(reserved_words, token + 1) == TOKEN_NAME);
}

/* A declaration at the left margin, inside brackets, shows where a closing one is missing. */
static bool cuts_brackets_short(const Layout *layout, const Token *token) {
  return layout->open.count && layout->parse->source->text[token->offset - 1] == '\n' &&
         reads_as_declaration(token);
}

/* The blanks at the start of the token's line, or -1 if that is too far back to look. */
static int indentation(const Layout *layout, const Token *token) {
  enum { LONGEST_LINE = 200 };
  const char *text = layout->parse->source->text;
  int start = token->offset;
  for (; start && text[start - 1] != '\n'; start--)
    if (token->offset - start == LONGEST_LINE) return -1;
  return (int)strspn(text + start, " \t");
}

static bool is_at_margin(const Layout *layout, const Token *token) {
  bool starts_line = token == layout->parse->tokens.items || token[-1].kind == TOKEN_NEWLINE;
  return starts_line && token->kind != TOKEN_NEWLINE &&
         indentation(layout, token) <= layout->margin;
}

static bool is_let_or_var(const Token *token) {
  int kind = keyword_kind(reserved_words, token);
  return kind == TOKEN_LET || kind == TOKEN_VAR;
}

/* For a `}` that starts its line. */
static void compare_indentation(Layout *layout, const Token *closer) {
  const Token *opener = &layout->open.items[layout->open.count - 1];
  int opened = indentation(layout, opener), closed = indentation(layout, closer);
  if (opened < 0 || closed < 0) return;
  if (closed < opened && !layout->late_opener.kind) layout->late_opener = *opener;
  if (closed > opened && !layout->early_closer) layout->early_closer = closer;
}

static bool report_unopened(const Layout *layout, const Token *closer, int opener) {
  Diagnostics *diagnostics = layout->parse->frontend->diagnostics;
  if (opener == '{' && layout->bare_head) {
    diagnostics_error(diagnostics, token_place(layout->parse, layout->bare_head),
                      "add `{` at the end of this line", "this block is closed, but never opened");
    return false;
  }
  if (opener == '{' && layout->early_closer) closer = layout->early_closer;
  diagnostics_error(diagnostics, token_place(layout->parse, closer),
                    collected_format("remove it, or add the `%c` that it belongs to", opener),
                    "this `%c` closes nothing", closer->kind);
  return false;
}

static bool needs_block(int declaration) {
  return declaration == TOKEN_ACTION || declaration == TOKEN_MOVE || declaration == TOKEN_TURN ||
         declaration == TOKEN_END || declaration == TOKEN_STUCK || declaration == TOKEN_TEST ||
         declaration == TOKEN_SOUND || has_own_lines(declaration);
}

/* After a head that lacks its `{`, a `let` may be the block's own. */
static bool is_head(const Layout *layout, const Token *at, int kind) {
  if (is_let_or_var(at)) return !layout->bare_head;
  return kind != at->kind || kind == TOKEN_MISTAKE;
}

/* `at` is the token as it was scanned, and `kind` what it has become. */
static void note_outline(Layout *layout, const Token *at, int kind) {
  int last = last_kind(layout);
  if (last == TOKEN_FINISH) layout->declaration = kind == TOKEN_SECRET ? TOKEN_MOVE : kind;
  if (last == TOKEN_FINISH || last == TOKEN_NEWLINE || last == '{') layout->statement = kind;
  if (last_kind(layout) == TOKEN_FINISH && is_at_margin(layout, at) && is_head(layout, at, kind)) {
    layout->early_closer = NULL;
    layout->bare_head = NULL;
    layout->late_opener.kind = 0;
    layout->head = at;
    layout->laid_before_head = layout->laid.count;
  }
  if (kind == TOKEN_FINISH && last_kind(layout) != '}' && !layout->bare_head &&
      (needs_block(layout->declaration) || last_kind(layout) == TOKEN_SETUP)) {
    while (at->kind == TOKEN_NEWLINE || at->kind == ';') at--;
    layout->bare_head = at;
  }
  if (kind == '}' && innermost(layout) == '{' && at[-1].kind == TOKEN_NEWLINE)
    compare_indentation(layout, at);
}

static bool match_bracket(Layout *layout, const Token *token) {
  Diagnostics *diagnostics = layout->parse->frontend->diagnostics;
  Place place = token_place(layout->parse, token);
  if (token->kind == '{' && is_one_of(innermost(layout), "([") && ends_operand(last_kind(layout)))
    return report_unclosed(layout);
  if (is_one_of(token->kind, "([{")) {
    PUSH(layout->open, *token);
    if (layout->open.count <= MAX_NESTING) return true;
    diagnostics_error(diagnostics, place, "name a part of it with `let` or `action`",
                      "this is nested more deeply than the limit of %d", MAX_NESTING);
    return false;
  }
  if (!is_one_of(token->kind, ")]}")) return true;
  int opener = token->kind == ')' ? '(' : token->kind - 2;
  if (innermost(layout) == opener) {
    layout->open.count--;
    return true;
  }
  if (is_one_of(innermost(layout), "([")) return report_unclosed(layout);
  return report_unopened(layout, token, opener);
}

/* In a diagram of several lines, blanks and empty lines are only layout. */
static const char *without_layout(const char *text) {
  if (!strchr(text, '\n')) return text;
  char *kept = collected_format("%s", text), *end = kept;
  for (; *text; text++)
    if (*text != ' ' && (*text != '\n' || (end > kept && end[-1] != '\n'))) *end++ = *text;
  *end = '\0';
  return kept;
}

/* An end counts only between two statements, and is known by all that came before it. Where one
 * file gives way to the next counts too, for that decides the order of what they declare. */
static void add_statement_end(Layout *layout, const Token *next) {
  Frontend *frontend = layout->parse->frontend;
  bool starts_file = !layout->hashed_kind;
  if (starts_file || (layout->has_ended && layout->hashed_kind != '{' && next->kind != '}'))
    frontend->statement_ends =
        hash_mix(frontend->statement_ends + starts_file, frontend->fingerprint);
  layout->hashed_kind = next->kind;
  layout->has_ended = false;
}

static void add_to_fingerprint(Layout *layout, const Token *token) {
  int declaration = layout->declaration;
  if (declaration == TOKEN_ABOUT || declaration == TOKEN_TEST || declaration == TOKEN_EXTENDS ||
      declaration == TOKEN_SOUND || has_own_lines(declaration))
    return;
  if (token->kind == TOKEN_NEWLINE || token->kind == TOKEN_FINISH) {
    layout->has_ended = true;
    return;
  }
  add_statement_end(layout, token);
  uint64_t *hash = &layout->parse->frontend->fingerprint;
  const char *text = layout->parse->source->text + token->offset;
  if (token->kind == TOKEN_NAME)
    *hash = hash_string(*hash, token->word->text);
  else if (token->kind == TOKEN_STRING)
    *hash =
        hash_string(*hash + 1, layout->declaration == TOKEN_SETUP ? without_layout(token->string)
                                                                  : token->string);
  else
    for (int i = 0; i < token->length; i++) *hash = hash_mix(*hash, (unsigned char)text[i]);
}

/* False after a mistake that leaves the brackets in doubt. */
static bool lay_token(Layout *layout, const Token *at) {
  Token token = *at;
  layout->mistake_offset = token.offset;
  if (cuts_brackets_short(layout, at)) return report_unclosed(layout);
  if (token.kind == TOKEN_NEWLINE) {
    if (line_goes_on(layout, after_line_ends(at))) return true;
    token.length = 0;
    if (token.offset && layout->parse->source->text[token.offset - 1] == '\r') token.offset--;
  }
  if (token.kind == ';') token.kind = TOKEN_NEWLINE;
  if (token.kind == TOKEN_NEWLINE && !layout->open.count) token.kind = TOKEN_FINISH;
  if (token.kind == TOKEN_FINISH && last_kind(layout) == TOKEN_FINISH) return true;
  if (token.kind == TOKEN_NAME) token.kind = word_kind(layout, at);
  note_outline(layout, at, token.kind);
  if (token.kind == TOKEN_MISTAKE || !match_bracket(layout, &token)) return false;
  add_to_fingerprint(layout, &token);
  PUSH(layout->laid, token);
  return true;
}

/* Leaves out the declaration that holds the mistake, and gives the start of the next. If this one
 * has a block that is not indented, a `let` or a `move` at the margin may be its own. */
static const Token *skip_declaration(Layout *layout) {
  const Token *at = layout->head;
  for (bool indents = true; at->kind != TOKEN_FINISH; at++) {
    if (at->kind == '{' && is_at_margin(layout, after_line_ends(at + 1))) indents = false;
    if (at->offset <= layout->mistake_offset || !is_at_margin(layout, at)) continue;
    bool is_keyword = is_let_or_var(at) || keyword_kind(declaration_words, at) != at->kind;
    if (indents ? is_keyword : reads_as_declaration(at)) break;
  }
  layout->laid.count = layout->laid_before_head;
  *layout = (Layout){layout->parse, layout->laid, .margin = layout->margin, .head = at,
                     .laid_before_head = layout->laid.count};
  return at;
}

void lay_out_tokens(Parse *parse) {
  enum { LOOKAHEAD = 3 };
  scan_mark(parse, TOKEN_NEWLINE, 0);
  for (int i = 0; i < LOOKAHEAD; i++) scan_mark(parse, TOKEN_FINISH, 0);
  const Token *at = after_line_ends(parse->tokens.items);
  Layout layout = {.parse = parse, .head = at};
  layout.margin = indentation(&layout, at);
  while (at->kind != TOKEN_FINISH || layout.open.count) {
    bool is_laid = at->kind == TOKEN_FINISH ? report_unclosed(&layout) : lay_token(&layout, at);
    if (is_laid) {
      at = at->kind == TOKEN_NEWLINE ? after_line_ends(at) : at + 1;
      continue;
    }
    at = skip_declaration(&layout);
    if (diagnostics_are_full(parse->frontend->diagnostics)) break;
  }
  parse->tokens = layout.laid;
}
