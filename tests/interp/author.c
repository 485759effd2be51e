#include "tests/interp/author.h"

#include <ctype.h>
#include <stdlib.h>

#include "tests/support/support.h"

enum { MOST_BRACES = 8 };

/* What a growing production's weight is multiplied by, inside so many others. */
static const int growth[] = {16, 9, 5, 2, 1, 0};
enum { FULL_WEIGHT = 8 };

typedef struct {
  int weight;
  bool grows;
  const char *text;
} Production;

typedef struct {
  const char *name, *conditions;
  VECTOR(Production) productions;
} Nonterminal;

struct Grammar {
  const char *start; /* the first symbol of the last file */
  VECTOR(Nonterminal) nonterminals;
};

typedef struct {
  const char *symbol, *text;
} Word;

typedef struct {
  const Grammar *grammar;
  Random random;
  VECTOR(Word) words; /* those in view, oldest first */
  int depth, name_count;
} Author;

/* One production on its way out. */
typedef struct {
  Text *out;
  const char *name, *value;
  int words_at_brace[MOST_BRACES], brace_count;
  int lasting_words; /* how many outlive it, or -1 for all */
} Expansion;

static Nonterminal *nonterminal_named(const Grammar *grammar, const char *name) {
  for (int i = 0; i < grammar->nonterminals.count; i++)
    if (strcmp(grammar->nonterminals.items[i].name, name) == 0)
      return &grammar->nonterminals.items[i];
  return NULL;
}

static void add_productions(Grammar *grammar, const char *path) {
  Nonterminal *current = NULL;
  char *rest = collected_format("%s", read_whole_file(path));
  for (char *line; (line = strsep(&rest, "\n"));) {
    if (!*line || *line == '#') continue;
    if (*line != ' ') {
      const char *name = strsep(&line, ":");
      if (!current) grammar->start = name;
      if (!nonterminal_named(grammar, name))
        PUSH(grammar->nonterminals, (Nonterminal){name, line, {0}});
      current = nonterminal_named(grammar, name);
    } else if (current && isdigit((unsigned char)line[2])) {
      Production production = {(int)strtol(line, &line, 10), false, NULL};
      production.grows = *line == '*';
      production.text = line + strspn(line, "* ");
      PUSH(current->productions, production);
    } else if (current && current->productions.count) {
      const char **text = &current->productions.items[current->productions.count - 1].text;
      *text = collected_format("%s %s", *text, line + strspn(line, " "));
    }
  }
}

const Grammar *grammar_read(void) {
  Grammar *grammar = NEW(Grammar);
  add_productions(grammar, "tests/interp/rules.grammar");
  return grammar;
}

const Grammar *grammar_read_with_secrets(void) {
  Grammar *grammar = NEW(Grammar);
  add_productions(grammar, "tests/interp/rules.grammar");
  add_productions(grammar, "tests/interp/secrets.grammar");
  return grammar;
}

static int count_words(const Author *author, const char *symbol) {
  int count = 0;
  for (int i = 0; i < author->words.count; i++)
    count += strcmp(author->words.items[i].symbol, symbol) == 0;
  return count;
}

static bool starts_directive(const char *at) { return at[0] == '<' && !strchr(" =", at[1]); }

/* What is between < and >. Leaves `at` on the latter. */
static char *take_directive(const char **at) {
  const char *start = *at + 1;
  *at += strcspn(*at, ">");
  return collected_copy(start, (size_t)(*at - start));
}

static bool is_possible(Author *author, const char *text);

static bool directive_is_possible(Author *author, char *directive) {
  if (*directive == '!') {
    int most = (int)strtol(directive + 1, &directive, 10);
    return count_words(author, directive + strspn(directive, " ")) < (most ? most : 1);
  }
  char *sign = strpbrk(directive, "=~"), *symbol = sign ? sign + 1 : directive;
  symbol[strcspn(symbol, " ")] = '\0';
  if (!islower((unsigned char)*symbol)) return true;
  const Nonterminal *nonterminal = nonterminal_named(author->grammar, symbol);
  return nonterminal ? is_possible(author, nonterminal->conditions) : count_words(author, symbol);
}

/* The words that the text itself defines count for what follows them. */
static bool is_possible(Author *author, const char *text) {
  int words = author->words.count;
  bool holds = true;
  for (const char *at = text; holds && *at; at++) {
    if (!starts_directive(at)) continue;
    char *directive = take_directive(&at);
    holds = directive_is_possible(author, directive);
    if (!strpbrk(directive, "=~")) continue;
    directive[strcspn(directive, ":=~")] = '\0';
    PUSH(author->words, (Word){directive, ""});
  }
  author->words.count = words;
  return holds;
}

static int below(Author *author, int limit) {
  return (int)random_below(&author->random, (uint32_t)limit);
}

static int in_range(Author *author, char *range) {
  int low = (int)strtol(range, &range, 10), high = (int)strtol(range + strlen(".."), NULL, 10);
  return low + below(author, high - low + 1);
}

static int weight_of(const Author *author, const Production *production) {
  return production->weight * (production->grows ? growth[author->depth] : FULL_WEIGHT);
}

/* Draws until one is possible, for that is quicker than asking of all. */
static const Production *choose_production(Author *author, const Nonterminal *nonterminal) {
  const Production *productions = nonterminal->productions.items;
  int total = 0;
  for (int i = 0; i < nonterminal->productions.count; i++)
    total += weight_of(author, &productions[i]);
  for (int attempt = 0; attempt < 10000; attempt++) {
    const Production *chosen = productions;
    for (int left = below(author, total); (left -= weight_of(author, chosen)) >= 0;) chosen++;
    if (is_possible(author, chosen->text)) return chosen;
  }
  fail_msg("no production of <%s> is possible", nonterminal->name);
  abort();
}

/* Later words are likelier, as they are in rules that people write. */
static const char *choose_word(Author *author, const char *symbol) {
  int count = count_words(author, symbol), newer = below(author, 3) ? below(author, count) : 0;
  for (int i = author->words.count - 1; i >= 0; i--)
    if (strcmp(author->words.items[i].symbol, symbol) == 0 && newer-- == 0)
      return author->words.items[i].text;
  fail_msg("there is no <%s>", symbol);
  abort();
}

static void expand_text(Author *author, const char *text, Text *out);

static void expand_symbol(Author *author, const char *symbol, Text *out) {
  const Nonterminal *nonterminal = nonterminal_named(author->grammar, symbol);
  if (!nonterminal) {
    text_add(out, choose_word(author, symbol));
    return;
  }
  const Production *production = choose_production(author, nonterminal);
  author->depth += production->grows;
  expand_text(author, production->text, out);
  author->depth -= production->grows;
}

static const char *expansion_of(Author *author, const char *symbol) {
  if (!*symbol || *symbol == '\'') return symbol + (*symbol == '\'');
  Text text = {0};
  expand_symbol(author, symbol, &text);
  return collected_text(&text);
}

static void define(Author *author, Expansion *expansion, char *directive) {
  char *sign = strpbrk(directive, "=~");
  const char *value = expansion_of(author, sign + 1);
  bool is_named = *sign == '=', is_lasting = !is_named || sign[-1] == ':';
  directive[strcspn(directive, ":=~")] = '\0';
  if (!is_lasting && expansion->lasting_words < 0) expansion->lasting_words = author->words.count;
  if (is_named) {
    expansion->name = collected_format("%s_%d", directive, ++author->name_count);
    expansion->value = value;
  }
  PUSH(author->words, (Word){directive, is_named ? expansion->name : value});
}

static void follow_directive(Author *author, Expansion *expansion, char *directive) {
  if (*directive == '!') return;
  if (strpbrk(directive, "=~")) {
    define(author, expansion, directive);
  } else if (strcmp(directive, "NAME") == 0 || strcmp(directive, "VALUE") == 0) {
    text_add(expansion->out, *directive == 'N' ? expansion->name : expansion->value);
  } else if (!islower((unsigned char)*directive)) {
    text_format(expansion->out, "%d", in_range(author, directive));
  } else {
    const char *symbol = strsep(&directive, " ");
    for (int times = directive ? in_range(author, directive) : 1; times > 0; times--)
      expand_symbol(author, symbol, expansion->out);
  }
}

static void expand_text(Author *author, const char *text, Text *out) {
  Expansion expansion = {out, "", "", .lasting_words = -1};
  for (const char *at = text; *at; at++) {
    if (starts_directive(at)) {
      follow_directive(author, &expansion, take_directive(&at));
      continue;
    }
    if (*at == '{') expansion.words_at_brace[expansion.brace_count++] = author->words.count;
    if (*at == '}') author->words.count = expansion.words_at_brace[--expansion.brace_count];
    text_add_bytes(out, at, 1);
  }
  if (expansion.lasting_words >= 0 && expansion.lasting_words < author->words.count)
    author->words.count = expansion.lasting_words;
}

/* A line for each statement, indented by its braces. */
static const char *lay_out(const char *rules) {
  Text text = {0};
  int depth = 0;
  bool starts_line = true, is_quoted = false;
  for (const char *at = rules; *at; at++) {
    if (starts_line && *at == ' ') continue;
    is_quoted ^= *at == '"';
    depth -= *at == '}' && !is_quoted;
    if (starts_line) text_format(&text, "%*s", 2 * depth, "");
    if (*at != ';') text_add_bytes(&text, at, 1);
    depth += *at == '{' && !is_quoted;
    starts_line = *at == ';' || (*at == '{' && !is_quoted);
    if (starts_line) text_add(&text, "\n");
  }
  return collected_text(&text);
}

const char *random_rules(const Grammar *grammar, uint64_t seed) {
  Author author = {.grammar = grammar, .random = {hash_mix(0, seed)}};
  return lay_out(expansion_of(&author, grammar->start));
}
