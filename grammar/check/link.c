/* Joins the prelude, the files that a game extends, and its own file. */
#include <string.h>
#include <strings.h>

#include "grammar/check/checker.h"

static Symbol *new_symbol(Symbol symbol) {
  Symbol *made = NEW(Symbol);
  *made = symbol;
  return made;
}

void rules_start(Rules *rules, Declarations prelude) {
#define AS_SPELLING(name, spelling, ...) spelling,
  static const char *const spellings[] = {BUILTIN_LIST(AS_SPELLING)};
  for (int i = 0; i < (int)COUNT_OF(spellings); i++) {
    Name name = {.word = intern_word(rules->frontend, spellings[i])};
    PUSH(rules->standard, new_symbol((Symbol){.kind = SYMBOL_BUILTIN, .name = name, .index = i}));
  }
  for (int i = 0; i < prelude.count; i++) {
    Declaration *declaration = prelude.items[i];
    Symbol symbol = {
        .kind = SYMBOL_DECLARED, .name = declaration->name, .declaration = declaration};
    PUSH(rules->standard, new_symbol(symbol));
  }
  for (int i = 0; i < rules->standard.count; i++)
    rules->standard.items[i]->name.word->standard = rules->standard.items[i];
}

static void report_double(Rules *rules, Place place, Place earlier, const char *remedy) {
  diagnostics_error(rules->frontend->diagnostics, place,
                    collected_format("the first is on line %d: %s", place_line(earlier), remedy),
                    "`%s` is declared twice", place_text(place));
}

static void take_out(Symbols *symbols, const Symbol *symbol) {
  int kept = 0;
  for (int i = 0; i < symbols->count; i++)
    if (symbols->items[i] != symbol) symbols->items[kept++] = symbols->items[i];
  symbols->count = kept;
}

static void inherit_range(Rules *rules, Declaration *parameter) {
  Name written = parameter->range.inherited;
  const Declaration *replaced = parameter->replaced;
  if (strcmp(written.word->text, "super") != 0)
    diagnostics_error(rules->frontend->diagnostics, written.place,
                      "write it as `in 1..9`, or as `in super` to keep an inherited one",
                      "the range of a param is two numbers");
  else if (!replaced || replaced->kind != DECLARATION_PARAM)
    diagnostics_error(rules->frontend->diagnostics, written.place, "write the range out: in 1..9",
                      "`super` needs a param of this name in the game that this one extends");
  else
    parameter->range = replaced->range;
}

static void add_named(Rules *rules, Declaration *declaration) {
  Word *word = declaration->name.word;
  Symbol **meaning = declaration->kind == DECLARATION_MOVE ? &word->rule : &word->global;
  Symbol *symbol = *meaning;
  if (symbol && symbol->name.place.source == declaration->place.source) {
    report_double(rules, declaration->place, symbol->name.place, "rename one");
    return;
  }
  if (symbol) declaration->replaced = symbol->declaration;
  if (declaration->kind == DECLARATION_PARAM && declaration->range.inherited.word)
    inherit_range(rules, declaration);
  bool was_dropped = symbol && symbol->index < 0;
  if (!symbol || was_dropped || symbol->declaration->kind != declaration->kind) {
    if (symbol) take_out(&rules->declared[symbol->declaration->kind], symbol);
    symbol = new_symbol((Symbol){.kind = SYMBOL_DECLARED});
    *meaning = symbol;
    PUSH(rules->declared[declaration->kind], symbol);
  }
  symbol->name = declaration->name;
  symbol->declaration = declaration;
  declaration->name.symbol = symbol;
}

static void add_only(Rules *rules, Declaration *declaration) {
  Declaration *earlier = rules->only[declaration->kind];
  if (earlier && earlier->place.source == declaration->place.source) {
    report_double(rules, declaration->place, earlier->place, "join the two into one");
    return;
  }
  /* The other game's look was made for its own board. */
  const Declaration *look = rules->only[DECLARATION_LOOK];
  if (declaration->kind == DECLARATION_BOARD && look &&
      look->place.source != declaration->place.source)
    rules->only[DECLARATION_LOOK] = NULL;
  declaration->replaced = earlier;
  rules->only[declaration->kind] = declaration;
}

static void drop_rules(Rules *rules, Names names) {
  Symbols *moves = &rules->declared[DECLARATION_MOVE];
  for (int i = 0; i < names.count; i++) {
    Symbol *rule = names.items[i].word->rule;
    if (!rule && rules->only[DECLARATION_EVALUATE] &&
        strcmp(names.items[i].word->text, "evaluate") == 0) {
      rules->only[DECLARATION_EVALUATE] = NULL;
      continue;
    }
    if (rule) {
      take_out(moves, rule);
      rule->index = -1;
      continue;
    }
    Suggestion suggestion = {.typed = names.items[i].word->text};
    for (int k = 0; k < moves->count; k++)
      suggestion_offer(&suggestion, moves->items[k]->name.word->text);
    diagnostics_error(rules->frontend->diagnostics, names.items[i].place,
                      hint_from(&suggestion,
                                "`without` drops inherited move rules, or an inherited `evaluate`; "
                                "to take cells out, put it on the line of `board`"),
                      "there is no move rule `%s` to drop", suggestion.typed);
  }
}

/* Players and the rolls that open `turn` are names too, known once no file can replace them. */
static void add_late_name(Rules *rules, Symbols *list, SymbolKind kind, Name *name) {
  if (name->word->global)
    report_double(rules, name->place, name->word->global->name.place, "rename one");
  name->symbol = new_symbol((Symbol){.kind = kind, .name = *name, .index = list->count});
  name->word->global = name->symbol;
  PUSH(*list, name->symbol);
}

static void add_attribute(Rules *rules, Name *name) {
  name->symbol = name->word->global;
  if (name->symbol && name->symbol->kind == SYMBOL_ATTRIBUTE) return;
  add_late_name(rules, &rules->attributes, SYMBOL_ATTRIBUTE, name);
  Name with = {intern_word(rules->frontend, collected_format("with_%s", name->word->text)),
               .place = name->place};
  if (!with.word->global)
    with.word->global =
        new_symbol((Symbol){SYMBOL_WITH_ATTRIBUTE, with, .index = name->symbol->index});
}

static void add_card_names(Rules *rules, Declaration *deck) {
  for (int i = 0; i < deck->cards.entries.count; i++) {
    CardEntry *entry = &deck->cards.entries.items[i];
    if (entry->values) {
      add_attribute(rules, &entry->name);
      PUSH(deck->parameters, entry->name);
    } else {
      add_late_name(rules, &rules->named_cards, SYMBOL_CARD, &entry->name);
    }
    for (int k = 0; k < entry->attributes.count; k++)
      add_attribute(rules, &entry->attributes.items[k]);
  }
}

/* A file's `cards` lines add up, and together they replace those of the game that it extends. */
static void add_deck(Rules *rules, Declaration *deck) {
  if (rules->decks.count && rules->decks.items[0]->place.source != deck->place.source)
    rules->decks.count = 0;
  PUSH(rules->decks, deck);
}

static bool share_a_name(const Declaration *notation, const Declaration *other) {
  for (int i = 0; i < notation->titles.count; i++)
    for (int k = 0; k < other->titles.count; k++)
      if (strcasecmp(notation->titles.items[i].word->text, other->titles.items[k].word->text) == 0)
        return true;
  return false;
}

static void add_notation(Rules *rules, Declaration *notation) {
  Declarations *notations = &rules->notations;
  int kept = 0;
  for (int i = 0; i < notations->count; i++) {
    Declaration *earlier = notations->items[i];
    if (!share_a_name(notation, earlier))
      notations->items[kept++] = earlier;
    else if (earlier->place.source == notation->place.source)
      report_double(rules, notation->place, earlier->place, "join the two into one");
    else if (!notation->replaced)
      notation->replaced = earlier;
  }
  notations->count = kept;
  PUSH(*notations, notation);
}

/* Whether other positions may now be reached, or a name has a new meaning. */
static bool outdates_sound(const Declaration *declaration) {
  DeclarationKind kind = declaration->kind;
  const Word *word = declaration->name.word;
  if (!word || kind == DECLARATION_MOVE || kind == DECLARATION_PIECE)
    return kind >= DECLARATION_WITHOUT && kind <= DECLARATION_TURN;
  if (declaration->replaced)
    return kind != DECLARATION_PARAM || declaration->replaced->kind != DECLARATION_PARAM;
  return word->standard || cell_named(declaration->name);
}

static void drop_outdated_sound(Rules *rules, Declarations declarations) {
  const Declaration *sound = rules->only[DECLARATION_SOUND];
  for (int i = 0; sound && i < declarations.count; i++)
    if (sound->place.source != declarations.items[i]->place.source &&
        outdates_sound(declarations.items[i]))
      rules->only[DECLARATION_SOUND] = NULL;
}

static void finish(Rules *rules) {
  for (int i = 0; i < rules->decks.count; i++) add_card_names(rules, rules->decks.items[i]);
  const Declaration *players = rules->only[DECLARATION_PLAYERS],
                    *turn = rules->only[DECLARATION_TURN];
  for (int i = 0; players && i < players->seats.count; i++)
    add_late_name(rules, &rules->players, SYMBOL_PLAYER, &players->seats.items[i].name);
  for (int i = 0; turn && i < turn->body.count && opening_roll(turn->body.items[i]); i++)
    add_late_name(rules, &rules->rolled, SYMBOL_ROLLED,
                  &opening_roll(turn->body.items[i])->binding.name);
  for (int kind = 0; kind < DECLARATION_KINDS; kind++)
    for (int i = 0; i < rules->declared[kind].count; i++) rules->declared[kind].items[i]->index = i;
}

void rules_add_file(Rules *rules, Declarations declarations, bool is_outermost) {
  for (int i = 0; i < declarations.count; i++) {
    Declaration *declaration = declarations.items[i];
    if (declaration->name.word)
      add_named(rules, declaration);
    else if (declaration->kind == DECLARATION_WITHOUT)
      drop_rules(rules, declaration->parameters);
    else if (declaration->kind == DECLARATION_CARDS)
      add_deck(rules, declaration);
    else if (declaration->kind == DECLARATION_NOTATION)
      add_notation(rules, declaration);
    else if (declaration->kind != DECLARATION_TEST)
      add_only(rules, declaration);
    else if (is_outermost)
      PUSH(rules->tests, declaration);
  }
  drop_outdated_sound(rules, declarations);
  if (is_outermost) finish(rules);
}
