#include "grammar/lower/tells.h"

#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/pieces.h"

enum { MOST_ITEMS = 256 };

/* The hidden words. Each path through a step takes them in order, from the first. */
typedef struct Tells {
  Vars pools[TELL_POOLS];
  VECTOR(int) heads;
  VECTOR(Tell) tells;
} Tells;

Tells *tells_create(void) { return NEW(Tells); }

static Var *take_word(Lowering *lowering, TellPool pool) {
  Tells *tells = lowering->tells;
  Vars *words = &tells->pools[pool];
  int index = lowering->path.tell_words[pool]++;
  if (index < words->count) return words->items[index];
  Var model = {.is_set = pool == TELL_SETS, .low = INT64_MIN, .high = INT64_MAX};
  PUSH(*words, add_state(lowering, ir_var(lowering->ir, model)));
  if (pool == TELL_HEADS) PUSH(tells->heads, words->items[index]->word);
  return words->items[index];
}

static void add_tell(Lowering *lowering, TellKind kind, const Term *audience, Rvalues values,
                     Place place) {
  Ir *ir = lowering->ir;
  Unit *unit = lowering->unit;
  Tells *tells = lowering->tells;
  if (lowering->dry || lowering->path.is_probe) return;
  Var *head = take_word(lowering, TELL_HEADS);
  fail_if(lowering, UNARY(NOT, BINARY(EQUAL, head->term, ir->no)), place,
          "this line runs twice in one move: give it a whole set, outside the loop");
  Field *items = NEW_ARRAY(Field, values.count);
  int *sources = NEW_ARRAY(int, values.count);
  Tell tell = {kind, values.count, 0, items, sources};
  for (int i = 0; i < values.count; i++) {
    Var *word = take_word(lowering, values.items[i].term->is_set ? TELL_SETS : TELL_NUMBERS);
    block_add_assign(lowering->block, word, values.items[i].term);
    items[i] = (Field){"", stored_type(values.items[i].type), .length = 1, .word = tell.words};
    sources[i] = word->word;
    tell.words += field_words(&unit->game, &items[i]);
  }
  PUSH(tells->tells, tell);
  block_add_assign(lowering->block, head,
                   BINARY(ADD, audience, NUMBER((int64_t)tells->tells.count << TELL_SHIFT)));
  unit->program.tells = tells->tells.items;
  unit->program.tell_heads = tells->heads.items;
  unit->program.tell_head_count = tells->heads.count;
  unit->game.has_secrets = true;
  unit->game.has_silence |= kind == TELL_SILENCE;
}

static const Term *is_among(Lowering *lowering, int seat, Rvalue given, Place place) {
  Ir *ir = lowering->ir;
  Rvalues players = is_listed(given.type) ? given.items : (Rvalues){&given, 1, 1};
  const Term *is_named = ir->no;
  for (int i = 0; i < players.count; i++) {
    const Term *player = convert(lowering, players.items[i], TYPE_PLAYER, place).term;
    if (!player) return ir->no;
    const Term *is_this =
        BINARY(BOTH, guard_of(lowering, players.items[i]), BINARY(EQUAL, player, NUMBER(seat)));
    is_named = settle_term(lowering, BINARY(EITHER, is_named, is_this));
  }
  return is_named;
}

const Term *lower_is_among(Lowering *lowering, int seat, Expression *expression) {
  return is_among(lowering, seat, lower_expression(lowering, expression), expression->place);
}

static const Term *lower_audience(Lowering *lowering, Expression *expression) {
  Ir *ir = lowering->ir;
  Rvalue given = lower_expression(lowering, expression);
  const Term *audience = ir->no;
  for (int seat = 0; seat < lowering->unit->game.player_count; seat++) {
    const Term *is_told = is_among(lowering, seat, given, expression->place);
    audience = BINARY(ADD, audience, SELECT(is_told, NUMBER(player_alone(seat)), ir->no));
  }
  return audience;
}

static void add_items(Lowering *lowering, Rvalue value, Place place, Rvalues *items) {
  for (int i = 0; value.type == TYPE_LIST && i < value.items.count; i++)
    add_items(lowering, value.items.items[i], place, items);
  if (value.type == TYPE_LIST || value.type == TYPE_ERROR) return;
  if (!has_term(value.type))
    type_error(lowering, place, "tell single values, or lists of a fixed length",
               "%s cannot be told", type_name(value.type));
  else if (items->count == MOST_ITEMS)
    type_error(lowering, place, NULL, "this tells more values than the limit of %d", MOST_ITEMS);
  else
    PUSH(*items, value);
}

static void lower_tell(Lowering *lowering, const Statement *statement) {
  const Term *audience = lower_audience(lowering, statement->tell.audience);
  Rvalues items = {0};
  for (int i = 0; i < statement->tell.items.count; i++) {
    Expression *item = statement->tell.items.items[i];
    add_items(lowering, lower_expression(lowering, item), item->place, &items);
  }
  add_tell(lowering, TELL_VALUES, audience, items, statement->place);
}

static void lower_reveal(Lowering *lowering, const Statement *statement) {
  Ir *ir = lowering->ir;
  const Game *game = &lowering->unit->game;
  Rvalue value = lower_expression(lowering, statement->simple.value);
  if (value.type == TYPE_CARDS || !lowering->revealed) {
    type_error(lowering, statement->place, "to show cards, write `tell players: cards`",
               "`reveal` shows the kinds of pieces on a board");
    return;
  }
  const Term *cells = convert(lowering, value, TYPE_CELLS, statement->simple.value->place).term;
  if (!cells) return;
  cells = settle_term(lowering, BINARY(AND, cells, occupied_cells(lowering)));
  Rvalues planes = {0};
  for (int plane = 0; plane < game->plane_count; plane++)
    PUSH(planes, rvalue_of(TYPE_CELLS, BINARY(AND, plane_var(lowering, plane)->term, cells)));
  add_tell(lowering, TELL_KINDS, NUMBER(all_players(game)), planes, statement->place);
  block_add_assign(lowering->block, lowering->revealed,
                   BINARY(OR, lowering->revealed->term, cells));
}

void lower_telling(Lowering *lowering, const Statement *statement) {
  if (statement->kind == STATEMENT_TELL)
    lower_tell(lowering, statement);
  else if (statement->kind == STATEMENT_REVEAL)
    lower_reveal(lowering, statement);
  else
    add_tell(lowering, TELL_SILENCE, lowering->ir->no, (Rvalues){0}, statement->place);
}
