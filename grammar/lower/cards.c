#include "grammar/lower/cards.h"

#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"

/* ---- Copies ---- */

static const Term *copies_beyond(Lowering *lowering, const Term *cards, const Relation *way) {
  return term_along(lowering->ir, TERM_FLOOD, way, cards, lowering->cards->all);
}

const Term *with_all_copies(Lowering *lowering, const Term *cards) {
  Ir *ir = lowering->ir;
  const Cards *deck = lowering->cards;
  if (!lowering->unit->game.deck.has_copies) return cards;
  if (cards->kind == TERM_SINGLE) return term_look_up(ir, deck->copies, cards->a);
  return BINARY(OR, BINARY(OR, cards, copies_beyond(lowering, cards, deck->to_next_copy)),
                copies_beyond(lowering, cards, deck->to_next_copy->converse));
}

const Term *one_of_each_face(Lowering *lowering, const Term *cards) {
  if (!lowering->unit->game.deck.has_copies || cards->kind == TERM_SINGLE) return cards;
  return term_binary(lowering->ir, TERM_MINUS, cards,
                     copies_beyond(lowering, cards, lowering->cards->to_next_copy));
}

int only_face(Lowering *lowering, const Term *cards) {
  if (!term_is_constant(cards) || bits_count(one_of_each_face(lowering, cards)->bits) != 1)
    return NO_FACE;
  return lowering->unit->game.deck.face_of[bits_next(cards->bits, 0)];
}

/* ---- Names ---- */

static bool has_deck(Lowering *lowering, Place place) {
  if (lowering->cards->all) return true;
  if (lowering->rules->decks.count)
    value_error(lowering, place, "the players, the board and the cards may depend on a `param`",
                "this is used before there are cards");
  else
    value_error(lowering, place, "add a line such as: cards value in 1..13",
                "the game has no cards");
  return false;
}

Rvalue lower_all_cards(Lowering *lowering, bool wants_all, Place place) {
  if (!has_deck(lowering, place)) return error_value();
  return rvalue_of(TYPE_CARDS, wants_all ? lowering->cards->all : lowering->ir->nothing);
}

/* A card that was given none has 0, false, or the word "none". */
static Rvalues values_by_card(Lowering *lowering, int attribute) {
  const Deck *deck = &lowering->unit->game.deck;
  Rvalues given = lowering->cards->attributes[attribute];
  Type type = given.count ? given.items[given.count - 1].type : TYPE_NUMBER;
  Rvalue lacking =
      type == TYPE_WORD ? word_value(lowering, "none") : rvalue_of(type, lowering->ir->no);
  Rvalues values = {NEW_ARRAY(Rvalue, deck->slot_count), deck->slot_count, deck->slot_count};
  for (int card = 0; card < deck->slot_count; card++) {
    int face = deck->face_of[card];
    values.items[card] = face < given.count && given.items[face].type ? given.items[face] : lacking;
  }
  return values;
}

static Rvalue lower_attribute(Lowering *lowering, Rvalues values, Expression *argument) {
  Ir *ir = lowering->ir;
  const Term *cards = lower_as(lowering, argument, TYPE_CARDS);
  const Term *count = UNARY(COUNT, one_of_each_face(lowering, cards));
  fail_with_value_if(lowering, UNARY(NOT, BINARY(EQUAL, count, ir->yes)), argument->place,
                     "one card is needed here, but this is a set of ", count, "");
  Terms terms = {0};
  for (int i = 0; i < values.count; i++) PUSH(terms, values.items[i].term);
  const Lookup *table = ir_lookup(ir, terms, values.items[0].term);
  return rvalue_of(values.items[0].type, term_look_up(ir, table, UNARY(FIRST, cards)));
}

static const Term *cards_with(Lowering *lowering, Rvalues values, int64_t value) {
  Bits cards = {0};
  for (int card = 0; card < values.count; card++)
    if (values.items[card].term->number == value) bits_add(&cards, card);
  return term_cells(lowering->ir, bits_intersection(cards, *lowering->cards->all->bits));
}

static Rvalue lower_with_attribute(Lowering *lowering, Rvalues values, Expression *argument) {
  Ir *ir = lowering->ir;
  const Term *wanted = lower_as(lowering, argument, values.items[0].type);
  if (term_is_constant(wanted))
    return rvalue_of(TYPE_CARDS, cards_with(lowering, values, wanted->number));
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (int card = 0; card < values.count; card++) {
    int64_t value = values.items[card].term->number;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (high - low >= MAX_LIST_LENGTH)
    return value_error(lowering, argument->place, "write union(c for c in cards if ...)",
                       "to be looked up during play, the values must lie within %d of each other",
                       MAX_LIST_LENGTH);
  Terms sets = {0};
  for (int64_t value = low; value <= high; value++) PUSH(sets, cards_with(lowering, values, value));
  if (!spend(lowering, argument->place, sets.count)) return error_value();
  return rvalue_of(TYPE_CARDS, term_look_up(ir, ir_lookup(ir, sets, ir->nothing),
                                            BINARY(SUBTRACT, wanted, NUMBER(low))));
}

Rvalue lower_card_name(Lowering *lowering, const Expression *call) {
  const Symbol *symbol = call->call.name.symbol;
  if (!has_deck(lowering, call->place)) return error_value();
  if (symbol->kind == SYMBOL_CARD)
    return rvalue_of(TYPE_CARDS, lowering->cards->named.items[symbol->index]);
  Rvalues values = values_by_card(lowering, symbol->index);
  Expression *argument = call->call.arguments.items[0];
  return symbol->kind == SYMBOL_ATTRIBUTE ? lower_attribute(lowering, values, argument)
                                          : lower_with_attribute(lowering, values, argument);
}
