/* The `cards` lines, written out as faces. */
#include <ctype.h>
#include <string.h>

#include "grammar/lower/cards.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/path.h"

typedef struct {
  Lowering *lowering;
  const Declaration *line;
  Rvalues *choices; /* for each of the line's attributes */
  VECTOR(CardFace) faces;
  VECTOR(int32_t) face_of;
  Bits all, followed, *named;
  int tries; /* faces, with those that have no copies */
  bool has_failed;
} DeckBuilder;

static void fail(DeckBuilder *builder, Place place, const char *hint, const char *message) {
  if (!builder->has_failed) type_error(builder->lowering, place, hint, "%s", message);
  builder->has_failed = true;
}

static int64_t count_copies(DeckBuilder *builder, Expression *expression) {
  if (!expression) return 1;
  Lowering *lowering = builder->lowering;
  const Term *count =
      convert(lowering, lower_constant(lowering, expression), TYPE_NUMBER, expression->place).term;
  builder->has_failed |= !count;
  if (count && count->number < 0)
    fail(builder, expression->place, "0 leaves the card out",
         "this is a negative number of copies");
  return builder->has_failed ? 0 : count->number;
}

static void join_text(Text *text, const char *part) {
  bool would_run_on = text->length && !isdigit((unsigned char)text->bytes[text->length - 1]) ==
                                          !isdigit((unsigned char)*part);
  text_format(text, "%s%s", would_run_on ? "-" : "", part);
}

static const char *face_text(DeckBuilder *builder, const CardEntry *named) {
  Lowering *lowering = builder->lowering;
  Expression *own = builder->line->cards.text;
  if (own) {
    Rvalue text = lower_constant(lowering, own);
    if (text.type != TYPE_WORD) text = convert(lowering, text, TYPE_NUMBER, own->place);
    builder->has_failed |= !text.term;
    return text.term ? item_text(lowering, text, 0) : "";
  }
  Text text = {0};
  for (int i = 0; i < builder->line->parameters.count; i++)
    join_text(&text, item_text(lowering, lowering->env.locals[i], 0));
  if (named) join_text(&text, named->name.word->text);
  return collected_text(&text);
}

static void check_face_text(DeckBuilder *builder, const char *text) {
  const Declaration *line = builder->line;
  Place place = line->cards.text ? line->cards.text->place : line->place;
  builder->has_failed |= !check_text(builder->lowering, text, ",;/+?", place);
  if (strcmp(text, "-") == 0)
    fail(builder, place, "choose another text", "`-` stands for no cards");
  for (int face = 0; face < builder->faces.count; face++)
    if (strcmp(builder->faces.items[face].text, text) == 0)
      fail(builder, place, "let the text depend on every attribute; equal cards are `copies`",
           collected_format("two different cards would be written `%s`", text));
}

/* A card that was given no value for an attribute is left unset. */
static void set_attribute(DeckBuilder *builder, Name name, Rvalue value, Place place) {
  Rvalues *values = &builder->lowering->cards->attributes[name.word->global->index];
  builder->has_failed |= value.type == TYPE_ERROR;
  if (!has_term(value.type) || value.term->is_set || value.type == TYPE_DIRECTION)
    fail(builder, place, "give a number, a word, a player, or true or false",
         collected_format("an attribute of a card cannot be %s", type_name(value.type)));
  for (int face = 0; face < values->count; face++)
    if (values->items[face].type && values->items[face].type != value.type)
      fail(builder, place, "give an attribute the same type on every card",
           collected_format("this is %s, but on another card `%s` is %s", type_name(value.type),
                            name.word->text, type_name(values->items[face].type)));
  while (values->count <= builder->faces.count) PUSH(*values, (Rvalue){0});
  values->items[builder->faces.count] = value;
}

static void add_copies(DeckBuilder *builder, CardFace face, const CardEntry *named) {
  while (builder->face_of.count % 64 + face.copies > 64)
    PUSH(builder->face_of, builder->faces.count - 1);
  face.first = builder->face_of.count;
  if (face.first + face.copies > MAX_CARDS)
    fail(builder, builder->line->place, NULL,
         collected_format("there are more cards than the limit of %d", MAX_CARDS));
  for (int card = face.first; card < face.first + face.copies && !builder->has_failed; card++) {
    PUSH(builder->face_of, builder->faces.count);
    bits_add(&builder->all, card);
    if (card > face.first) bits_add(&builder->followed, card - 1);
    if (named) bits_add(&builder->named[named->name.symbol->index], card);
  }
  PUSH(builder->faces, face);
}

static void add_face(DeckBuilder *builder, const CardEntry *named) {
  Lowering *lowering = builder->lowering;
  const Declaration *line = builder->line;
  int64_t copies = count_copies(builder, line->cards.copies);
  if (named) copies *= count_copies(builder, named->copies);
  if (copies > MAX_COPIES)
    fail(builder, line->place, "count such things with a variable",
         collected_format("a card has more copies than the limit of %d", MAX_COPIES));
  if (++builder->tries > MAX_LIST_LENGTH)
    fail(builder, line->place, NULL,
         collected_format("there are more cards than the limit of %d", MAX_CARDS));
  if (!copies || builder->has_failed) return;
  for (int i = 0; i < line->parameters.count; i++)
    set_attribute(builder, line->parameters.items[i], lowering->env.locals[i],
                  line->parameters.items[i].place);
  for (int i = 0; named && i < named->attributes.count; i++)
    set_attribute(builder, named->attributes.items[i],
                  lower_constant(lowering, named->settings.items[i]),
                  named->settings.items[i]->place);
  const char *text = builder->has_failed ? "" : face_text(builder, named);
  if (!builder->has_failed) check_face_text(builder, text);
  if (!builder->has_failed) add_copies(builder, (CardFace){text, .copies = (int)copies}, named);
}

/* The first attribute changes slowest, and the named cards fastest. */
static void add_faces(DeckBuilder *builder, int attribute) {
  const Declaration *line = builder->line;
  if (attribute < line->parameters.count) {
    for (int i = 0; i < builder->choices[attribute].count && !builder->has_failed; i++) {
      builder->lowering->env.locals[attribute] = builder->choices[attribute].items[i];
      add_faces(builder, attribute + 1);
    }
    return;
  }
  if (line->parameters.count == line->cards.entries.count) add_face(builder, NULL);
  for (int i = 0; i < line->cards.entries.count; i++)
    if (!line->cards.entries.items[i].values) add_face(builder, &line->cards.entries.items[i]);
}

static void add_line(DeckBuilder *builder, const Declaration *line) {
  Lowering *lowering = builder->lowering;
  enter_declaration(lowering, line, line->place);
  builder->line = line;
  builder->choices = NEW_ARRAY(Rvalues, line->parameters.count);
  for (int i = 0, attribute = 0; i < line->cards.entries.count; i++) {
    Expression *values = line->cards.entries.items[i].values;
    if (!values) continue;
    Rvalue source = lower_constant(lowering, values);
    builder->has_failed |= source.type == TYPE_ERROR;
    Rvalues *choices = &builder->choices[attribute++];
    if (!rvalue_items(lowering, source, MAX_CARDS, choices) || !choices->count)
      fail(builder, values->place, "give a range or a list: value in 1..13",
           collected_format("an attribute needs from 1 to %d values", MAX_CARDS));
  }
  if (!builder->has_failed) add_faces(builder, 0);
}

/* A set now has room for the cells, and for the cards. */
static void widen_sets(Lowering *lowering, Bits cards, int slot_count) {
  Board *board = &lowering->geometry.board;
  while (64 * board->set_words < slot_count) board->set_words *= 2;
  lowering->unit->game.board = *board;
  ir_set_board(lowering->ir, bits_union(lowering->geometry.all, cards),
               slot_count > board->cell_count ? slot_count : board->cell_count, board->set_words);
}

static void describe_deck(const DeckBuilder *builder) {
  Lowering *lowering = builder->lowering;
  Ir *ir = lowering->ir;
  Cards *cards = lowering->cards;
  int slot_count = builder->face_of.count;
  widen_sets(lowering, builder->all, slot_count);
  cards->all = term_cells(ir, builder->all);
  lowering->unit->game.deck = (Deck){builder->faces.count,
                                     slot_count,
                                     ir->set_words,
                                     bits_any(builder->followed),
                                     builder->faces.items,
                                     builder->face_of.items,
                                     term_cells(ir, builder->followed)->bits->words};
  RelationDraft draft = {0};
  if (bits_any(builder->followed)) draft_add_shift(&draft, builder->followed, 1);
  cards->to_next_copy = relation_from(&ir->relations, &draft);
  const char **texts = NEW_ARRAY(const char *, slot_count);
  Terms copies = {0};
  for (int card = 0; card < slot_count; card++) {
    const CardFace *face = &builder->faces.items[builder->face_of.items[card]];
    Bits alike = {0};
    for (int copy = 0; copy < face->copies; copy++) bits_add(&alike, face->first + copy);
    PUSH(copies, term_cells(ir, alike));
    texts[card] = face->text;
  }
  cards->copies = ir_lookup(ir, copies, ir->nothing);
  cards->texts = texts;
  for (int i = 0; i < lowering->rules->named_cards.count; i++)
    PUSH(cards->named, term_cells(ir, builder->named[i]));
}

void declare_cards(Lowering *lowering) {
  const Rules *rules = lowering->rules;
  if (!rules->decks.count) return;
  lowering->cards->attributes = NEW_ARRAY(Rvalues, rules->attributes.count);
  DeckBuilder builder = {lowering, .named = NEW_ARRAY(Bits, rules->named_cards.count)};
  for (int i = 0; i < rules->decks.count && !builder.has_failed; i++)
    add_line(&builder, rules->decks.items[i]);
  if (!builder.faces.count)
    fail(&builder, rules->decks.items[0]->place, "give some card a copy", "this leaves no cards");
  if (!builder.has_failed) describe_deck(&builder);
}
