#include "balance/outline.h"

#include <ctype.h>
#include <string.h>

#include "grammar/syntax/parse.h"

static void find_scores(Statements body, ResultBlock *block) {
  for (int i = 0; i < body.count; i++) {
    const Statement *statement = body.items[i];
    if (statement->kind == STATEMENT_SCORE) PUSH(block->scores, statement->result.score->place);
    if (statement->kind != STATEMENT_IF) continue;
    find_scores(statement->choice.then, block);
    find_scores(statement->choice.otherwise, block);
  }
}

/* A file comes before the one that it extends, so the first of each kind is in force. */
static void note_declaration(const Declaration *declaration, Outline *outline) {
  DeclarationKind kind = declaration->kind;
  outline->has_setup |= kind == DECLARATION_SETUP;
  outline->has_turn |= kind == DECLARATION_TURN;
  if (kind != DECLARATION_END && kind != DECLARATION_STUCK) return;
  ResultBlock *block = kind == DECLARATION_END ? &outline->end : &outline->stuck;
  if (block->whole.source) return;
  block->whole = declaration->extent;
  find_scores(declaration->body, block);
}

Outline outline_of(const Game *game) {
  Frontend frontend = {.diagnostics = NEW(Diagnostics)};
  for (int i = 0; i < game->test_stretch_count; i++)
    PUSH(frontend.test_stretches, game->test_stretches[i]);
  Outline outline = {0};
  for (int i = 0; i < game->source_count; i++) {
    Declarations declarations = parse_source(&frontend, game->sources[i]);
    for (int j = 0; j < declarations.count; j++) note_declaration(declarations.items[j], &outline);
  }
  return outline;
}

static bool is_in_name(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static bool has_word(const Game *game, const char *word) {
  for (int i = 0; i < game->source_count; i++) {
    const char *text = game->sources[i]->text;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word))
      if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(word)])) return true;
  }
  return false;
}

const char *unused_name(const Game *game, const char *wanted) {
  while (has_word(game, wanted)) wanted = collected_format("%s_", wanted);
  return wanted;
}

const char *parameter_text(const Parameter *parameter, int32_t value) {
  if (parameter->type == VALUE_TRUTH) return value ? "true" : "false";
  if (parameter->type != VALUE_DECIMAL) return collected_format("%d", value);
  double number = (double)value / DECIMAL_SCALE;
  return collected_format(value % DECIMAL_SCALE ? "%.13g" : "%.1f", number);
}

TextList parameter_settings(const Game *game) {
  TextList settings = {0};
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    PUSH(settings,
         collected_format("%s=%s", parameter->name, parameter_text(parameter, parameter->value)));
  }
  return settings;
}
