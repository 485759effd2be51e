/* Syntax errors in a designer's words: a guess at what was meant, or else what could come next. */
#include <string.h>

#include "grammar/syntax/parser.h"
#include "grammar/syntax/tokens.h"

typedef struct {
  Parse *parse;
  const Token *token; /* that the parser refused */
  const Token *first; /* of its statement or declaration */
  bool is_top_level;
  const char *const *expected;
  int expected_count;
} Mistake;

static const char *spelling(const Mistake *mistake, const Token *token) {
  return place_text(token_place(mistake->parse, token));
}

static bool is_line_end(const Token *token) {
  return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_FINISH;
}

static bool expects(const Mistake *mistake, const char *what) {
  for (int i = 0; i < mistake->expected_count; i++)
    if (strcmp(mistake->expected[i], what) == 0) return true;
  return false;
}

static const char *form_of(const Mistake *mistake) {
  switch (mistake->first->kind) {
  case TOKEN_GAME: return "game \"Its Name\"";
  case TOKEN_ABOUT: return "about \"The rules in words.\"";
  case TOKEN_EXTENDS: return "extends \"other.game\"";
  case TOKEN_PARAM: return "param size = 8 in 4..26";
  case TOKEN_PLAYERS: return "players white, black";
  case TOKEN_BOARD: return "board grid(8, 8)";
  case TOKEN_DIRECTION: return "direction track = a1 -> b1 -> c1";
  case TOKEN_PIECE: return "piece pawn \"P\", king \"K\"";
  case TOKEN_STACKS: return "stacks 15";
  case TOKEN_SWAP: return "swap, or swap(c) = cell(y(c), x(c))";
  case TOKEN_LOOK: return "look { chequered }";
  case TOKEN_NOTATION: return "notation san { algebraic pawn }";
  case TOKEN_SOUND: return "sound { require condition \"reason\" }";
  case TOKEN_CARDS: return "cards suit in suits, value in 1..13; or cards guard * 5 value 1, king";
  case TOKEN_PILE: return "pile hand[player] secret, or pile deck = all_cards seen by nobody";
  case TOKEN_SIGHT: return "sight cells, or sight cells kinds cells";
  case TOKEN_TEAMS: return "teams [north, south], [east, west]";
  case TOKEN_STRATEGY: return "strategy name = value";
  case TOKEN_SECRET: return "secret move name { ... }";
  case TOKEN_DEAL: return "deal 1 from deck to hand[me]";
  case TOKEN_TELL: return "tell player: value, value";
  case TOKEN_PAYOFF: return "payoff amount if condition \"reason\"";
  case TOKEN_VAR: return "var name = 0";
  case TOKEN_LET: return "let name = value";
  case TOKEN_ACTION: return "action name(c) { ... }";
  case TOKEN_SETUP: return "setup { ... }";
  case TOKEN_MOVE: return mistake->is_top_level ? "move name { ... }" : "move first else second";
  case TOKEN_END: return "end { win if condition }";
  case TOKEN_STUCK: return "stuck { lose }";
  case TOKEN_TEST: return "test \"what it shows\" { ... }";
  case TOKEN_PICK: return "pick name in cells";
  case TOKEN_ROLL: return "roll name in 1..6";
  case TOKEN_PUT: return "put piece at cells";
  case TOKEN_IF: return "if condition { ... } else { ... }";
  case TOKEN_FOR: return "for name in cells { ... }";
  case TOKEN_WHILE: return "while condition { ... }";
  case TOKEN_EITHER: return "either { ... } or { ... }";
  case TOKEN_WIN: return "win if condition \"reason\"";
  case TOKEN_LOSE: return "lose if condition \"reason\"";
  case TOKEN_DRAW: return "draw if condition \"reason\"";
  case TOKEN_SCORE: return "score points if condition \"reason\"";
  default: return NULL;
  }
}

static const char *usual_hint(const Mistake *mistake) {
  const char *form = form_of(mistake);
  if (form) return collected_format("the form is: %s", form);
  return expects(mistake, "the end of the line")
             ? "put an operator between the two, or start a new line"
             : "something is missing before this, or this is too much";
}

static bool line_holds(const Mistake *mistake, int kind) {
  for (const Token *at = mistake->first; at < mistake->token; at++)
    if (at->kind == kind) return true;
  return false;
}

/* For what people write in one kind of statement or declaration. */
static const char *hint_by_start(const Mistake *mistake) {
  const Token *token = mistake->token, *first = mistake->first;
  switch (first->kind) {
  case TOKEN_PARAM:
    return line_holds(mistake, '=') && !is_line_end(token)
               ? "a `param` and its range are plain values: param size = 8 in 4..26; "
                 "to work something out, use `let`"
               : NULL;
  case TOKEN_MOVE:
    return mistake->is_top_level || token > first + 2
               ? NULL
               : "a piece moves by `from -> to`, without the word `move`";
  case TOKEN_PICK:
    if (token == first + 2 && token->kind == ',') return "write a `pick` line for each name";
    if (token[-1].kind == TOKEN_SECRET) return "`secret` comes last, after any `text`";
    if (is_word(token, "where") || (line_holds(mistake, TOKEN_IF) && expects(mistake, "`else`")))
      return "put the condition on the next line, after `require`";
    return NULL;
  case TOKEN_SECRET:
    return "it comes before `move`, and after all else: var die[player] = 0 secret";
  case TOKEN_DEAL:
  case TOKEN_PAYOFF: return usual_hint(mistake);
  case TOKEN_WIN:
  case TOKEN_LOSE:
  case TOKEN_DRAW:
    if (first->kind == TOKEN_DRAW && token == first + 1 && token->kind == TOKEN_NUMBER)
      return "`draw` is a result; to take cards, write: deal 1 from deck to hand[me]";
    if (token->kind != TOKEN_NAME || is_word(token, "is")) return NULL;
    if (token > first + 1) return "a reason goes in quotes; join conditions with `and` or `or`";
    return first->kind == TOKEN_DRAW || is_word(token, "when")
               ? NULL
               : "it is `me` who wins or loses; for one player, write: as white { win if ... }";
  default: return NULL;
  }
}

static const char *particular_hint(const Mistake *mistake) {
  const Token *token = mistake->token;
  int kind = token->kind, previous = token > mistake->first ? token[-1].kind : 0;
  const char *hint = hint_by_start(mistake);
  if (hint) return hint;
  if (kind == '-' && previous == TOKEN_NAME && token[1].offset == token->offset + 1)
    return "a name cannot hold a dash: write _ in its place";
  if (kind == ',' && expects(mistake, "')'") && token - 2 >= mistake->first &&
      token[-2].kind == '(')
    return "the cell at two coordinates is cell(x, y); a list is written [a, b]";
  if (kind == '=' && expects(mistake, "`==`")) return "write `==` to compare; `=` sets a variable";
  if (kind == TOKEN_EQUAL && expects(mistake, "'='")) return "write `=` here; `==` compares";
  if (kind == TOKEN_AS && expects(mistake, "a number"))
    return "put it in brackets: (as opponent: ...)";
  if (kind >= TOKEN_LET && kind <= TOKEN_FALSE && expects(mistake, "a name") &&
      !expects(mistake, "a number"))
    return collected_format("`%s` is a keyword: choose another name", spelling(mistake, token));
  if ((kind == '<' || kind == '>' || (kind >= TOKEN_EQUAL && kind <= TOKEN_AT_LEAST)) &&
      expects(mistake, "`and`"))
    return "compare two things at a time, and join the comparisons with `and`";
  if (kind == '{' && expects(mistake, "a number"))
    return "a list is written [a, b], and a set of cells a1 | b2";
  if (kind == ',' && mistake->first->kind != TOKEN_MOVE && expects(mistake, "'|'"))
    return "join cells with `|`, and conditions with `and`";
  if (expects(mistake, "`else`") && !expects(mistake, "the end of the line"))
    return "a value is chosen with `a if condition else b`; a statement, with `if condition { ... "
           "}`";
  if (previous == '}' && kind == TOKEN_NAME && strncmp(token->word->text, "el", 2) == 0)
    return "write `else if`";
  if (is_word(token, "is")) return "compare with `==` or `in`";
  return usual_hint(mistake);
}

static const char *wanted(const Mistake *mistake) {
  static const char *const closers[] = {"'{'", "`at`", "`else`", "')'", "']'", "':'"};
  if (expects(mistake, "a number") && expects(mistake, "a name")) return "a value";
  if (expects(mistake, "`distinct`")) return "'{'";
  if (mistake->expected_count <= 3) {
    const char *list = "";
    /* Any name can go on with a bracket, which is seldom what is missing. */
    for (int i = 0; i < mistake->expected_count; i++)
      if (!i ||
          (strcmp(mistake->expected[i], "'('") != 0 && strcmp(mistake->expected[i], "'['") != 0))
        list = collected_format("%s%s%s", list, i ? " or " : "", mistake->expected[i]);
    return list;
  }
  if (expects(mistake, "the end of the line")) return "the end of the line";
  for (size_t i = 0; i < COUNT_OF(closers); i++)
    if (expects(mistake, closers[i])) return closers[i];
  return "something else";
}

static void report_unknown_start(const Mistake *mistake) {
  const char *word = spelling(mistake, mistake->first);
  Suggestion here = {.typed = word}, elsewhere = {.typed = word};
  suggest_declaration_word(mistake->is_top_level ? &here : &elsewhere);
  suggest_statement_word(mistake->is_top_level ? &elsewhere : &here);
  const char *hint = "a line here starts with game, players, board, piece, var, let, setup, move, "
                     "end or another declaration";
  if (!mistake->is_top_level)
    hint = "a statement starts with pick, require, put, remove, let, if or the like; "
           "a piece moves by `from -> to`";
  if (!mistake->is_top_level && strcmp(word, "return") == 0)
    hint = "a `let` gives the value of its last line: leave out `return`";
  if (strcmp(word, "shuffle") == 0) hint = "a pile has no order, and `deal` takes cards at random";
  if (elsewhere.best && strcmp(elsewhere.best, word) == 0) {
    here.best = NULL;
    hint = mistake->is_top_level
               ? "it belongs inside a block such as `move name { ... }` or `end { ... }`"
               : "it belongs outside every block: is a `}` missing above?";
  }
  if (strcmp(word, "together") == 0) {
    here.best = NULL;
    hint = "declare the rules with `move`, and write: turn { together move }";
  }
  diagnostics_error(mistake->parse->frontend->diagnostics,
                    token_place(mistake->parse, mistake->first), hint_from(&here, hint),
                    "`%s` does not start a %s", word,
                    mistake->is_top_level ? "declaration" : "statement");
}

void report_syntax_error(Parse *parse, const char *const *expected, int expected_count) {
  const Token *start = &parse->tokens.items[parse->first];
  const Token *token = &parse->tokens.items[parse->next - 1], *first = token;
  while (first > start && first[-1].kind != TOKEN_NEWLINE && first[-1].kind != '{') first--;
  Mistake mistake = {parse, token, first, first == start, expected, expected_count};
  bool starts_value = token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER ||
                      token->kind == '{' || token->kind == TOKEN_STRING;
  /* After a mistake in a declaration, its indented lines are no new ones. */
  if (token == start && parse->frontend->diagnostics->error_count && token->offset &&
      parse->source->text[token->offset - 1] != '\n')
    return;
  if (token == start || (first->kind == TOKEN_NAME && token == first + 1 && starts_value)) {
    report_unknown_start(&mistake);
    return;
  }
  const char *found = is_line_end(token)
                          ? "the line ends"
                          : collected_format("found `%s`", spelling(&mistake, token));
  char *expectation = collected_format("%s", wanted(&mistake));
  for (char *at = expectation; *at; at++)
    if (*at == '\'') *at = '`';
  diagnostics_error(parse->frontend->diagnostics, token_place(parse, token),
                    particular_hint(&mistake), "expected %s here, but %s", expectation, found);
}
