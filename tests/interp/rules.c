#include "tests/interp/rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "interp/native/backend.h"
#include "interp/program.h"
#include "tests/support/support.h"

static Complaint refusal(const char *how, const Diagnostics *diagnostics) {
  Text text = {0};
  for (int i = 0; i < diagnostics->list.count; i++)
    if (diagnostics->list.items[i].severity == SEVERITY_ERROR)
      diagnostic_write(&diagnostics->list.items[i], &text);
  Complaint complaint = collected_format("it does not compile %s: %s", how, text_string(&text));
  text_free(&text);
  return complaint;
}

static void note_code(const Game *game, Coverage *coverage) {
  const Program *program = game->program;
  const int32_t *end = program->code + program->routine_starts[program->routine_count];
  for (const int32_t *at = program->code; at < end; at += 1 + operand_count((Opcode)*at))
    coverage->has_opcode[*at] = true;
  coverage->playout_routines += program->playout != NO_ROUTINE;
}

static const Game *compile_alike(const Game *game, bool skips_optimiser, Diagnostics *diagnostics) {
  const char **settings = NEW_ARRAY(const char *, game->parameter_count + 1);
  CompileOptions options = {.settings = settings, .skips_optimiser = skips_optimiser};
  for (int i = 0; i < game->parameter_count; i++)
    if (game->parameters[i].type != VALUE_DECIMAL)
      settings[options.setting_count++] =
          collected_format("%s=%d", game->parameters[i].name, game->parameters[i].value);
  return compile_again(game, &options, diagnostics);
}

Complaint check_game(const Game *game, Effort effort, Coverage *coverage) {
  Diagnostics diagnostics = {0};
  const Game *plain = compile_alike(game, true, &diagnostics);
  if (!plain) return refusal("with -O0", &diagnostics);
  note_code(game, coverage);
  note_code(plain, coverage);
  coverage->games_by_set_words[game->board.set_words]++;
  Complaint complaint = check_optimiser(plain, game, effort, &coverage->optimiser);
  game_free(plain);
  effort.games = (effort.games + 2) / 3;
  if (!complaint) complaint = check_promises(game, effort, &coverage->promises);
  return complaint ? complaint : check_plain_vm(game, effort, &coverage->twins);
}

Complaint compile_rules(const char *rules, const Game **game) {
  Diagnostics diagnostics = {0};
  *game = compile_text("test.game", rules, strlen(rules), &(CompileOptions){0}, &diagnostics);
  return *game ? NULL : refusal("at all", &diagnostics);
}

bool is_too_large(Complaint complaint) {
  return complaint && strstr(complaint, "the rules pass the limit of");
}

Complaint check_rules(const char *rules, Effort effort, Coverage *coverage) {
  const Game *game;
  Complaint complaint = compile_rules(rules, &game);
  if (complaint) return complaint;
  complaint = check_game(game, effort, coverage);
  game_free(game);
  return complaint;
}

Complaint check_native(const Game *game, Effort effort, Tally *tally) {
  Diagnostics diagnostics = {0};
  const Game *interpreted = compile_alike(game, false, &diagnostics);
  if (!interpreted) return refusal("again", &diagnostics);
  Text error = {0};
  Complaint complaint = NULL;
  if (game_go_native(game, NATIVE_NOW, &error) && game_is_native(game)) {
    Engine *first = engine_create(interpreted), *second = engine_create(game);
    complaint = check_twins(first, second, effort, tally);
    engine_free(first);
    engine_free(second);
  } else {
    complaint = collected_format("there is no native code: %s", text_string(&error));
  }
  text_free(&error);
  game_free(interpreted);
  return complaint;
}

void assert_no_complaint(const char *subject, Complaint complaint) {
  if (!complaint) return;
  /* cmocka cuts its own messages short. */
  (void)fprintf(stderr, "%s\n%s\n", subject, complaint);
  fail();
}

int number_from_environment(const char *name, int otherwise) {
  const char *value = getenv(name);
  return value && *value ? (int)strtol(value, NULL, 10) : otherwise;
}
