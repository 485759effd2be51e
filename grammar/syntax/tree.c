#include "grammar/syntax/tree.h"

#include <string.h>

#include "support/words.h"

static Expression *make(Expression expression) {
  Expression *made = NEW(Expression);
  *made = expression;
  return made;
}

static Expression *over(Expression *whole, const Expression *part) {
  if (!part) return whole;
  whole->nesting = larger_of(whole->nesting, part->nesting + 1);
  whole->height = larger_of(whole->height, part->height + 1);
  return whole;
}

static Expression *over_all(Expression *whole, Expressions parts) {
  for (int i = 0; i < parts.count; i++) over(whole, parts.items[i]);
  return whole;
}

Expression *expression_leaf(ExpressionKind kind, Place place, int64_t number) {
  return make((Expression){.kind = kind, .place = place, .number = number});
}

Expression *expression_string(String string) {
  return make(
      (Expression){.kind = EXPRESSION_STRING, .place = string.place, .string = string.text});
}

Expression *expression_call(ExpressionKind kind, Place place, Name name, Expressions arguments) {
  Expression call = {.kind = kind, .place = place, .call = {name, arguments}};
  return over_all(make(call), arguments);
}

Expression *expression_list(Place place, Expressions items) {
  return over_all(make((Expression){.kind = EXPRESSION_LIST, .place = place, .list = items}),
                  items);
}

Expression *expression_add_entry(Expression *table, String key, Expression *item) {
  PUSH(table->keys, key);
  PUSH(table->list, item);
  return over(table, item);
}

Expression *expression_operation(Operator kind, Place place, Expression *left, Expression *right) {
  Expression *made = make((Expression){.kind = right ? EXPRESSION_BINARY : EXPRESSION_UNARY,
                                       .place = place,
                                       .nesting = left->nesting,
                                       .height = left->height + 1,
                                       .operation = {kind, left, right}});
  return over(made, right ? right : left);
}

Expression *expression_conditional(Place place, Expression *condition, Expression *then,
                                   Expression *otherwise) {
  Expression *made = make((Expression){
      .kind = EXPRESSION_CONDITIONAL, .place = place, .conditional = {condition, then, otherwise}});
  made->branches = otherwise->branches + 1;
  if (otherwise->kind == EXPRESSION_CONDITIONAL) {
    made->nesting = otherwise->nesting;
    made->height = otherwise->height;
  } else {
    over(made, otherwise);
  }
  return over(over(made, condition), then);
}

Expression *expression_view(Place place, Expression *player, Expression *value) {
  Expression view = {.kind = EXPRESSION_AS, .place = place, .view = {player, value}};
  return over(over(make(view), player), value);
}

Expression *expression_series(ExpressionKind kind, Place place, Expression *item,
                              Iterations iterations) {
  Expression *made = make((Expression){.kind = kind, .place = place, .series = {item, iterations}});
  for (int i = 0; i < iterations.count; i++)
    over(over(made, iterations.items[i].source), iterations.items[i].filter);
  over(made, item)->nesting += iterations.count - 1;
  return made;
}

static Expression *closing_value(const Statement *last) {
  if (last->kind == STATEMENT_CALL) return last->simple.value;
  if (last->kind == STATEMENT_AS) {
    Expression *value = expression_block(last->loop.body);
    return value ? expression_view(last->place, last->loop.subject, value) : NULL;
  }
  if (last->kind != STATEMENT_IF) return NULL;
  Expression *then = expression_block(last->choice.then);
  Expression *otherwise = expression_block(last->choice.otherwise);
  if (!then || !otherwise) return NULL;
  return expression_conditional(last->place, last->choice.condition, then, otherwise);
}

Expression *expression_block(Statements statements) {
  if (!statements.count) return NULL;
  statements.count--;
  Expression *value = closing_value(statements.items[statements.count]);
  if (!value || !statements.count) return value;
  Expression block = {
      .kind = EXPRESSION_BLOCK, .place = value->place, .block = {statements, value}};
  return over(make(block), value);
}

static int nesting_of(Statements statements) {
  int nesting = 0;
  for (int i = 0; i < statements.count; i++)
    nesting = larger_of(nesting, statements.items[i]->nesting);
  return nesting;
}

Statement *next_branch(const Statement *choice) {
  Statements otherwise = choice->choice.otherwise;
  return otherwise.count == 1 && otherwise.items[0]->kind == choice->kind ? otherwise.items[0]
                                                                          : NULL;
}

Statement *opening_roll(Statement *statement) {
  if (statement->kind == STATEMENT_IF && statement->choice.then.count &&
      !statement->choice.otherwise.count)
    statement = statement->choice.then.items[0];
  return statement->kind == STATEMENT_ROLL ? statement : NULL;
}

Statement *statement_new(Statement statement) {
  Statement *made = NEW(Statement);
  *made = statement;
  if (made->kind == STATEMENT_IF || made->kind == STATEMENT_EITHER) {
    const Statement *next = next_branch(made);
    made->branches = next ? next->branches + 1 : 1;
    made->nesting = larger_of(1 + nesting_of(made->choice.then),
                              next ? next->nesting : 1 + nesting_of(made->choice.otherwise));
  } else if (made->kind >= STATEMENT_FOR && made->kind <= STATEMENT_REPEAT) {
    made->nesting = 1 + nesting_of(made->loop.body);
  }
  return made;
}

Declaration *declaration_new(Declaration declaration) {
  Declaration *made = NEW(Declaration);
  *made = declaration;
  return made;
}

const char *place_text(Place place) {
  char *text = collected_copy(place.source->text + place.offset, (size_t)place.length), *end = text;
  for (const char *at = text; *at; at++) {
    if (!strchr(" \t\r\n", *at))
      *end++ = *at;
    else if (end > text && end[-1] != ' ')
      *end++ = ' ';
  }
  *end = '\0';
  return text;
}

bool is_super_line(const Statement *statement) {
  return statement->kind == STATEMENT_LINE && !statement->line.arguments.count &&
         strcmp(statement->line.word.word->text, "super") == 0;
}
