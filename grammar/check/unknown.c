/* What to say about a name that nothing declares. */
#include <ctype.h>
#include <string.h>

#include "grammar/check/checker.h"
#include "grammar/syntax/tokens.h"

/* Words that come to mind before the language's own. */
static const struct {
  const char *words, *hint;
} synonyms[] = {
    {"enemy enemies opponents foe hostile", "their pieces are `theirs`, and they are `opponent`"},
    {"my own friend friends friendly", "my pieces are `mine`"},
    {"player mover self current current_player", "the player to move is `me`"},
    {"board cells squares everywhere", "the set of every cell is `all`"},
    {"free vacant blank", "the cells with no piece are `empty`"},
    {"null nil", "the set of no cells is `nothing`"},
    {"neighbours neighbors neighbour neighbor", "the cells next to c are around(c)"},
    {"left right", "the directions are `west` and `east`"},
    {"forward backward", "declare it: let forward = [north, south][me]"},
    {"row column col", "the cells of a row are rank(n), and those of a column file(n)"},
    {"len length", "count(...) gives the size of a set or a list"},
    {"range", "a range is written 1..6, and includes both ends"},
    {"random dice", "chance is a statement: roll die in 1..6"},
    {"break continue", "a loop cannot be left early: put the rest of it in an `if`"},
    {"pass skip", "a pass is a rule of its own: move pass {}"},
};

static const char *synonym_hint(const char *text) {
  for (size_t i = 0; i < COUNT_OF(synonyms); i++)
    if (strstr(collected_format(" %s ", synonyms[i].words), collected_format(" %s ", text)))
      return synonyms[i].hint;
  return NULL;
}

void offer_symbols(Suggestion *suggestion, Symbols symbols) {
  for (int i = 0; i < symbols.count; i++)
    suggestion_offer(suggestion, symbols.items[i]->name.word->text);
}

static const char *hint_for_local(const Checker *checker, Name name) {
  const Word *word = name.word;
  for (int i = checker->past_locals.count - 1; i >= 0; i--) {
    const Symbol *local = checker->past_locals.items[i];
    if (local->name.word != word || !local->binding ||
        local->name.place.source != name.place.source)
      continue;
    return collected_format(
        "the `%s` of line %d is known only inside its { }: %s", word->text,
        place_line(local->name.place),
        local->declaration == checker->scope->declaration
            ? "move this line in there, or keep the value in a `var` made before the block"
            : "pass it as an argument, or keep it in a `var` declared outside every block");
  }
  return NULL;
}

static const char *hint_for_value(const Checker *checker, Suggestion suggestion) {
  const Rules *rules = checker->rules;
  const char *synonym = synonym_hint(suggestion.typed);
  char *lower = collected_format("%s", suggestion.typed);
  for (char *at = lower; *at; at++) *at = (char)tolower((unsigned char)*at);
  if (cell_named((Name){.word = &(Word){.text = lower}}))
    return collected_format("cells are written in lower case: %s", lower);
  if (synonym) return synonym;
  for (int kind = 0; kind < DECLARATION_KINDS; kind++)
    if (kind != DECLARATION_MOVE) offer_symbols(&suggestion, rules->declared[kind]);
  offer_symbols(&suggestion, rules->players);
  offer_symbols(&suggestion, rules->rolled);
  offer_symbols(&suggestion, rules->standard);
  suggestion_offer(&suggestion, "true");
  suggestion_offer(&suggestion, "false");
  return hint_from(&suggestion, "declare it with `let`, `param`, `var` or `pick`");
}

const char *hint_for_unknown(const Checker *checker, Name name, Role role) {
  const Symbols *declared = checker->rules->declared;
  const char *text = name.word->text, *hint = hint_for_local(checker, name);
  Suggestion suggestion = {.typed = text};
  offer_symbols(&suggestion, checker->scope->locals);
  if (role == ROLE_FILE && !text[1] && text[0] >= 'a')
    return collected_format("files go by their numbers: file(%d)", text[0] - 'a' + 1);
  if (hint) return hint;
  if (name.word->rule && role != ROLE_PIECE && role != ROLE_VARIABLE)
    return collected_format("it is a move rule: ask `can %s`, or write `move %s` in `turn`", text,
                            text);
  switch (role) {
  case ROLE_PIECE:
    offer_symbols(&suggestion, declared[DECLARATION_PIECE]);
    return hint_from(&suggestion, collected_format("declare it: piece %s", text));
  case ROLE_VARIABLE:
    offer_symbols(&suggestion, declared[DECLARATION_VAR]);
    return hint_from(&suggestion, collected_format("declare it: var %s = 0", text));
  case ROLE_SHAPE:
    return "the shapes are grid(w, h), hexagon(n), rhombus(n), triangle(n) and graph(...)";
  case ROLE_ACTION:
    hint = synonym_hint(text);
    if (hint) return hint;
    offer_symbols(&suggestion, declared[DECLARATION_ACTION]);
    suggest_statement_word(&suggestion);
    return hint_from(&suggestion, collected_format("declare it: action %s { ... }", text));
  default: return hint_for_value(checker, suggestion);
  }
}
