#include "grammar/lower/piles.h"

#include "grammar/lower/cards.h"
#include "grammar/lower/cuts.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"

/* ---- Transfers ---- */

static bool is_pile(const Term *term) {
  if (term->kind == TERM_SELECT) return is_pile(term->b) && is_pile(term->c);
  return term->kind == TERM_VAR && term->var->family == FAMILY_PILES;
}

/* The condition under which the term reads this pile. */
static const Term *reads(Ir *ir, const Term *term, const Var *pile) {
  if (term->kind != TERM_SELECT) return NUMBER(term->var == pile);
  return SELECT(term->a, reads(ir, term->b, pile), reads(ir, term->c, pile));
}

/* All piles change at once, so that no term sees a card in two. */
void transfer_cards(Lowering *lowering, const Term *cards, const Term *pile, Place place) {
  Ir *ir = lowering->ir;
  Vars piles = lowering->cards->piles;
  if (!spend(lowering, place, piles.count)) return;
  Node change = {.kind = NODE_ASSIGN};
  const Term *from_elsewhere = cards;
  for (int i = 0; i < piles.count; i++) {
    const Term *old = piles.items[i]->term;
    const Term *gains = reads(ir, pile, piles.items[i]);
    bool is_own = piles.items[i]->owner == player_alone(lowering->path.mover);
    if (lowering->path.round && !is_own && gains == ir->no) continue;
    if (lowering->path.round) from_elsewhere = BINARY(MINUS, from_elsewhere, old);
    PUSH(change.targets, piles.items[i]);
    PUSH(change.values, SELECT(gains, BINARY(OR, old, cards), BINARY(MINUS, old, cards)));
  }
  if (lowering->path.round)
    fail_if(lowering, UNARY(ANY, from_elsewhere), place,
            "in `together move`, a player may move only cards that lie in their own piles");
  block_add(lowering->block, change);
}

/* NULL after an error. */
static const Term *lower_pile(Lowering *lowering, Expression *expression) {
  Rvalue pile = lower_expression(lowering, expression);
  if (pile.type == TYPE_LIST || pile.type == TYPE_ERROR)
    return convert(lowering, pile, TYPE_CARDS, expression->place).term;
  if (pile.type == TYPE_CARDS && is_pile(pile.term)) return pile.term;
  return type_error(lowering, expression->place,
                    "name one that `pile` declares; a local name holds only a copy of its cards",
                    "cards go to a pile, and this is none")
      .term;
}

void lower_transfer(Lowering *lowering, const Term *cards, const Statement *statement) {
  const Term *pile = lower_pile(lowering, statement->carry.to);
  if (pile) transfer_cards(lowering, cards, pile, statement->place);
}

/* ---- Rolls ---- */

static bool lies_in_one_pile(const Term *cards) {
  switch (cards->kind) {
  case TERM_SELECT: return lies_in_one_pile(cards->b) && lies_in_one_pile(cards->c);
  case TERM_AND: return lies_in_one_pile(cards->a) || lies_in_one_pile(cards->b);
  case TERM_MINUS: return lies_in_one_pile(cards->a);
  default: return is_pile(cards);
  }
}

static Terms split_by_pile(Lowering *lowering, const Term *cards) {
  Ir *ir = lowering->ir;
  Terms parts = {0};
  Vars piles = lies_in_one_pile(cards) ? (Vars){0} : lowering->cards->piles;
  for (int i = 0; i < piles.count; i++) {
    PUSH(parts, BINARY(AND, cards, piles.items[i]->term));
    cards = settle_term(lowering, BINARY(MINUS, cards, piles.items[i]->term));
  }
  PUSH(parts, cards);
  return parts;
}

Rvalue open_card_roll(Lowering *lowering, const Statement *statement, const Term *cards) {
  Ir *ir = lowering->ir;
  const Term *index;
  if (!lowering->unit->game.deck.has_copies)
    return open_choice(lowering, statement, rvalue_of(TYPE_CARDS, cards), &index);
  Terms parts = split_by_pile(lowering, cards);
  const Term *outcomes = ir->nothing;
  for (int i = 0; i < parts.count; i++)
    outcomes =
        settle_term(lowering, BINARY(OR, outcomes, one_of_each_face(lowering, parts.items[i])));
  Rvalue card = open_choice(lowering, statement, rvalue_of(TYPE_CARDS, outcomes), &index);
  const Term *weight = NULL;
  for (int i = 0; i < parts.count; i++) {
    const Term *part = parts.items[i];
    const Term *here = UNARY(COUNT, BINARY(AND, part, with_all_copies(lowering, card.term)));
    weight = settle_term(lowering, weight ? SELECT(MEET(part, card.term), here, weight) : here);
  }
  weigh_by(lowering, weight);
  return card;
}

/* ---- Dealing ----
 *
 * One phase rolls every card of a deal, and comes back to itself until none is left to deal. */

/* Those that are not in the pile already. NULL after an error. */
static const Term *cards_to_deal(Lowering *lowering, const Statement *statement,
                                 const Term **pile) {
  const Term *source = lower_as(lowering, statement->deal.source, TYPE_CARDS);
  *pile = lower_pile(lowering, statement->deal.pile);
  return *pile ? term_binary(lowering->ir, TERM_MINUS, source, *pile) : NULL;
}

/* `left` is NULL for a single card. */
static void deal_cards(Lowering *lowering, const Statement *statement, Var *left,
                       const Rest *rest) {
  Ir *ir = lowering->ir;
  Cut *cut = begin_roll(lowering, statement->place);
  const Term *pile;
  const Term *cards = cards_to_deal(lowering, statement, &pile);
  if (!cards) {
    end_cut(lowering, cut);
    return;
  }
  Rvalue card = open_card_roll(lowering, statement, cards);
  transfer_cards(lowering, card.term, pile, statement->place);
  if (left) {
    block_add_assign(lowering->block, left,
                     BINARY(MAX, BINARY(SUBTRACT, left->term, ir->yes), ir->no));
    Node *fork = block_add(lowering->block, (Node){NODE_IF, .a = BINARY(LESS, ir->no, left->term)});
    enter_block(lowering, &fork->body);
    repeat_cut(lowering, cut);
    enter_block(lowering, &fork->other);
  }
  lower_rest(lowering, lowering->block, rest);
  end_cut(lowering, cut);
}

void lower_deal(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  if (lowering->path.is_probe && !lowering->dry) {
    block_add(lowering->block, (Node){.kind = NODE_SUCCEED});
    return;
  }
  const Term *count = lower_as(lowering, statement->deal.count, TYPE_NUMBER);
  const Term *pile;
  const Term *cards = cards_to_deal(lowering, statement, &pile);
  if (!cards || !lowering->cards->all || count->high <= 0) {
    lower_rest(lowering, lowering->block, rest);
    return;
  }
  const Term *size = UNARY(COUNT, cards);
  fail_with_value_if(lowering, BINARY(LESS, size, count), statement->place,
                     "there are too few cards for this deal: only ", size, "");
  if (count->low <= 0) {
    Node *fork = block_add(lowering->block, (Node){NODE_IF, .a = BINARY(LESS, ir->no, count)});
    lower_rest(lowering, &fork->other, rest);
    enter_block(lowering, &fork->body);
  }
  Var *left = count->high > 1 ? ir_var(ir, (Var){.high = MAX_CARDS, .name = "left"}) : NULL;
  if (left)
    block_add_assign(lowering->block, left,
                     BINARY(MAX, BINARY(MIN, count, NUMBER(MAX_CARDS)), ir->no));
  deal_cards(lowering, statement, left, rest);
}
