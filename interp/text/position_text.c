/* A position as text: its rows, the mover, then each variable. */
#include <stdlib.h>
#include <string.h>

#include "interp/engine_state.h"
#include "interp/text/rows.h"
#include "interp/text/values.h"

static const char not_yet_rolled[] = "?", in_mid_move[] = "(rolling)";

void position_write(const Game *game, Position position, Text *out) {
  const Program *program = game->program;
  int phase = (int)position.words[program->phase_word],
      rolls = phase % (program->opening_rolls + 1);
  bool is_mid_move = phase >= turn_phase(program, game->player_count, 0);
  if (game->board.cell_count) {
    rows_write(game, position, out);
    text_add(out, " ");
  }
  text_add(out, game->players[program->phases[phase].mover].text);
  for (const Field *variable = game->variables; variable < game->variables + game->variable_count;
       variable++) {
    text_add(out, " ");
    if (variable->is_rolled && !is_mid_move && rolls-- <= 0)
      text_add(out, not_yet_rolled);
    else
      variable_write(game, position, variable, out);
  }
  if (is_mid_move) text_format(out, " %s", in_mid_move);
}

static char *next_word(char **rest) {
  char *word;
  do word = strsep(rest, " \t\r\n");
  while (word && !*word);
  return word;
}

static bool read_mover(const Game *game, const char *word, int *mover, Text *error) {
  *mover = word ? player_named(game, word) : 0;
  if (*mover != NO_PLAYER) return true;
  text_format(error, "`%.80s` is not a player; the players are", word);
  for (int i = 0; i < game->player_count; i++)
    text_format(error, "%s %s", i ? "," : "", game->players[i].name);
  return false;
}

/* `position` comes with the variables of the start. */
static bool read_words(const Game *game, char *rest, uint64_t *position, Text *error) {
  if (strstr(rest, in_mid_move)) {
    text_add(error,
             "this is in the middle of a move: give an earlier position and the moves from there");
    return false;
  }
  char *word = next_word(&rest);
  if (!word) {
    text_add(error, "it is empty");
    return false;
  }
  memset(position, 0, (size_t)(game->plane_count * game->board.set_words) * sizeof *position);
  if (game->board.cell_count) {
    if (rows_read(game, word, position, error)) return false;
    word = next_word(&rest);
  }
  int mover, rolls = 0, rolled_seen = 0;
  if (!read_mover(game, word, &mover, error)) return false;
  for (int i = 0; (word = next_word(&rest)); i++) {
    if (i == game->variable_count) {
      text_format(error, "`%.80s` is too much: the rules have %d variable%s", word, i,
                  i == 1 ? "" : "s");
      return false;
    }
    const Field *variable = &game->variables[i];
    if (variable->is_rolled && (strcmp(word, not_yet_rolled) == 0 || rolls < rolled_seen++)) {
      rolled_seen++;
      continue;
    }
    if (!variable_read(game, variable, word, position, error)) return false;
    rolls += variable->is_rolled;
  }
  position[game->program->phase_word] = (uint64_t)turn_phase(game->program, mover, rolls);
  return true;
}

bool engine_read_position(Engine *engine, const char *text, Text *error) {
  const Game *game = engine->game;
  Engine *start = engine_create(game);
  uint64_t *position = engine->saved;
  size_t size = engine->position_words * sizeof *position;
  /* What comes after the variables is the engine's own, and starts as zeroes. */
  memset(position, 0, size);
  words_copy(position, start->machine.frame, (size_t)game->program->phase_word);
  char *copy = heap_format("%s", text);
  bool is_good = read_words(game, copy, position, error);
  if (is_good) engine_start_at(engine, position, memcmp(position, start->machine.frame, size) != 0);
  heap_free(copy);
  engine_free(start);
  return is_good;
}
