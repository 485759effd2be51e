/* A position as text: its rows, the mover, then each variable. */
#include "interp/text/position_text.h"

#include <stdlib.h>
#include <string.h>

#include "interp/engine_state.h"
#include "interp/stack.h"
#include "interp/text/move_text.h"
#include "interp/text/notated_position.h"
#include "interp/text/rows.h"
#include "interp/text/values.h"
#include "support/words.h"

static const char not_yet_rolled[] = "?", in_mid_move[] = "(rolling)";
static const char in_mid_round[] = "(choosing)";
static const char mid_move_refusal[] =
    "this is in the middle of a move: give an earlier position and the moves from there";

static const char *rule_in_hand(const Game *game, const Phase *phase) {
  return phase->rule == NO_RULE ? "turn" : game->rules[phase->rule].name;
}

/* As "(attack:2 target=c3 die=4)". The number tells apart the ways through one rule. */
static void write_move_so_far(const Game *game, Position position, const Phase *phase, Text *out) {
  text_format(out, " (%s", rule_in_hand(game, phase));
  if (phase->ordinal > 1) text_format(out, ":%d", phase->ordinal);
  for (const Field *local = phase->held; local < phase->held + phase->held_count; local++) {
    text_format(out, " %s=", local->name);
    position_write_value(game, position, local, 0, out);
  }
  text_add(out, ")");
}

void position_write(const Game *game, Position position, Text *out) {
  const Program *program = game->program;
  int phase = (int)position.words[program->phase_word];
  bool is_mid_move = position_is_mid_move(game, position);
  if (game->board.cell_count) {
    rows_write(game, (RowStyle){0}, position, out);
    text_add(out, " ");
  }
  text_add(out, game->players[program->phases[phase].turn_of].text);
  for (int i = 0; i < written_variable_count(game); i++) {
    const Field *variable = &game->variables[i];
    text_add(out, " ");
    if (position_awaits(game, position, variable))
      text_add(out, not_yet_rolled);
    else
      variable_write(game, position, variable, out);
  }
  if (is_mid_move && program->phases[phase].is_roll)
    text_format(out, " %s", in_mid_move);
  else if (holds_choices(program, position.words))
    text_format(out, " %s", in_mid_round);
  else if (is_mid_move && !program->phases[phase].opens_turn)
    write_move_so_far(game, position, &program->phases[phase], out);
}

void engine_write_position(const Engine *engine, Text *out) {
  const Notation *notation = engine->notation;
  int turn_start = turn_phase(engine->program, engine_phase(engine)->turn_of, 0);
  if (notation && notation->pattern_count &&
      engine_phase(engine) == &engine->program->phases[turn_start])
    notated_position_write(engine->game, notation, engine_position(engine), out);
  else
    position_write(engine->game, engine_position(engine), out);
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

/* The phase in which that player chooses after a roll, by its name in a text; or else -1. */
static int phase_named(const Game *game, int mover, const char *word) {
  const Program *program = game->program;
  if (*word != '(') return -1;
  size_t length = strcspn(word + 1, ":)");
  long ordinal = word[1 + length] == ':' ? strtol(word + 2 + length, NULL, 10) : 1;
  for (int i = turn_phase(program, game->player_count, 0); i < program->phase_count; i++) {
    const Phase *phase = &program->phases[i];
    if (phase->is_roll || phase->turn_of != mover || phase->ordinal != ordinal) continue;
    const char *rule = rule_in_hand(game, phase);
    if (strlen(rule) == length && strncmp(rule, word + 1, length) == 0) return i;
  }
  return -1;
}

static bool read_move_so_far(const Game *game, const Phase *phase, char *rest, uint64_t *position,
                             Text *error) {
  if (game->deck.has_copies && !phase->sorts_copies) {
    text_add(error, mid_move_refusal);
    return false;
  }
  char *closer = rest ? strrchr(rest, ')') : NULL;
  if (closer) *closer = ' ';
  for (const Field *local = phase->held; local < phase->held + phase->held_count; local++) {
    char *value = next_word(&rest);
    const char *name = strsep(&value, "=");
    if (!name || !value || strcmp(name, local->name) != 0) {
      text_format(error, "the move in brackets needs `%s=` next", local->name);
      return false;
    }
    if (!variable_read(game, local, value, position, error)) return false;
  }
  const char *surplus = next_word(&rest);
  if (surplus) text_format(error, "`%.80s` is too much for the move in brackets", surplus);
  return !surplus;
}

static void empty_piles(const Game *game, uint64_t *position) {
  for (int pile = 0; pile < game->program->pile_count; pile++)
    memset(position + game->program->card_sets[pile], 0,
           (size_t)game->board.set_words * sizeof *position);
}

/* A pile that the text leaves out has those of its first cards that the text does not place. */
static void fill_piles_left_out(const Game *game, int given, Position start, uint64_t *position) {
  uint64_t taken[MAX_SET_WORDS] = {0};
  find_piled_cards(game, position, taken);
  for (const Field *pile = game->variables + given; pile < game->variables + game->variable_count;
       pile++)
    for (int element = 0; pile->is_pile && element < pile->length; element++)
      for (int card = 0; card < game->deck.slot_count; card++)
        if (set_holds(position_cells(game, start, pile, element), card))
          cards_take_copy(&game->deck, game->deck.face_of[card], taken,
                          position + pile->word + element * game->board.set_words);
}

enum { NO_BOARD_READ = -1 };

/* `position` comes with the variables of the start. `given` counts those that the text has, once it
 * is past the board. */
static bool read_words(const Game *game, char *rest, uint64_t *position, int *given, Text *error) {
  if (strstr(rest, in_mid_move) || (game->has_rounds && strstr(rest, in_mid_round))) {
    text_add(error, mid_move_refusal);
    return false;
  }
  empty_piles(game, position);
  char *word = next_word(&rest);
  if (!word) {
    text_add(error, "it is empty");
    return false;
  }
  if (game->board.cell_count) {
    if (rows_read(game, (RowStyle){0}, word, position, error)) return false;
    word = next_word(&rest);
  }
  *given = 0;
  int mover, rolls = 0, rolled_seen = 0;
  if (!read_mover(game, word, &mover, error)) return false;
  for (int i = 0; (word = next_word(&rest)); i++) {
    int phase = phase_named(game, mover, word);
    if (phase >= 0) {
      position[game->program->phase_word] = (uint64_t)phase;
      return read_move_so_far(game, &game->program->phases[phase], rest, position, error);
    }
    if (i == written_variable_count(game)) {
      text_format(error, "`%.80s` is too much: the rules have %d variable%s", word, i, plural(i));
      return false;
    }
    *given = i + 1;
    const Field *variable = &game->variables[i];
    bool is_rolled = variable->role == FIELD_ROLLED;
    if (is_rolled && (strcmp(word, not_yet_rolled) == 0 || rolls < rolled_seen++)) {
      rolled_seen++;
      continue;
    }
    if (!variable_read(game, variable, word, position, error)) return false;
    rolls += is_rolled;
  }
  position[game->program->phase_word] = (uint64_t)turn_phase(game->program, mover, rolls);
  return true;
}

/* The start may have gone on by itself to the turn's first choice. */
static bool is_start(const Engine *start, const uint64_t *position) {
  const Program *program = start->program;
  const Phase *phase = engine_phase(start);
  size_t words = phase->opens_turn ? (size_t)program->phase_word : start->position_words;
  return memcmp(position, start->machine.frame, words * sizeof *position) == 0 &&
         program->phases[position[program->phase_word]].mover == phase->turn_of;
}

/* ---- In whichever notation fits ---- */

typedef struct {
  const Game *game;
  const char *text;
  Position start;
  uint64_t *position;
  Text cause; /* of the attempt that came furthest */
  size_t progress;
} PositionReader;

static void clear_board(PositionReader *reader) {
  const Game *game = reader->game;
  uint64_t *position = reader->position;
  /* What comes after the variables is the engine's own, and starts as zeroes. */
  memset(position, 0, (size_t)game->position_words * sizeof *position);
  words_copy(position, reader->start.words, (size_t)game->program->phase_word);
  memset(position, 0, (size_t)(game->plane_count * game->board.set_words) * sizeof *position);
  for (int i = written_variable_count(game); i < game->variable_count; i++)
    memset(position + game->variables[i].word, 0,
           (size_t)field_words(game, &game->variables[i]) * sizeof *position);
}

/* Frees the cause. */
static void note_refusal(PositionReader *reader, const Notation *notation, size_t progress,
                         Text *cause) {
  if (!reader->cause.length || progress > reader->progress) {
    text_clear(&reader->cause);
    if (notation) text_format(&reader->cause, "read as %s, ", notation_name(notation));
    text_add(&reader->cause, text_string(cause));
    reader->progress = progress;
  }
  text_free(cause);
}

static bool read_own(PositionReader *reader) {
  clear_board(reader);
  char *copy = heap_format("%s", reader->text);
  int given = NO_BOARD_READ;
  Text cause = {0};
  bool is_good = read_words(reader->game, copy, reader->position, &given, &cause);
  heap_free(copy);
  if (is_good) {
    fill_piles_left_out(reader->game, given, reader->start, reader->position);
    return true;
  }
  /* The board, the mover and the variables that fitted. */
  const char *at = reader->text;
  for (int words = given == NO_BOARD_READ ? 0 : 2 + given - !reader->game->board.cell_count;
       words > 0; words--) {
    at += strspn(at, " \t\r\n");
    at += strcspn(at, " \t\r\n");
  }
  note_refusal(reader, NULL, (size_t)(at - reader->text), &cause);
  return false;
}

static bool read_notated(PositionReader *reader, const Notation *notation) {
  char *text = notation->pattern_count ? with_plain_marks(reader->text) : NULL;
  PatternMatch match = {0};
  for (int i = 0; i < notation->pattern_count && !match.is_good; i++) {
    clear_board(reader);
    Text cause = {0};
    match = notated_position_read(reader->game, notation, &notation->patterns[i], text,
                                  reader->position, &cause);
    if (!match.is_good) note_refusal(reader, notation, match.progress, &cause);
  }
  heap_free(text);
  return match.is_good;
}

static bool read_any(PositionReader *reader, const Notation *chosen) {
  if ((chosen && read_notated(reader, chosen)) || read_own(reader)) return true;
  for (int i = 0; i < reader->game->notation_count; i++) {
    const Notation *notation = &reader->game->notations[i];
    if (notation != chosen && !notation->is_on_request && read_notated(reader, notation))
      return true;
  }
  return false;
}

/* ---- Starting from it ---- */

/* `judge` is an engine to spare. */
static bool is_sound(Engine *judge, const uint64_t *position, Text *error) {
  const Program *program = judge->program;
  const Phase *phase = &program->phases[position[program->phase_word]];
  int routine = program->players[phase->turn_of].sound;
  if (routine == NO_ROUTINE || position_is_mid_move(judge->game, (Position){.words = position}))
    return true;
  engine_clear_fault(judge);
  words_copy(judge->machine.frame, position, judge->position_words);
  int64_t flaw = engine_run(judge, routine);
  engine_note_failure(judge, position);
  if (engine_fault(judge)) {
    fault_write_cause(engine_fault(judge), error);
  } else if (flaw) {
    SoundLine found = program->sound_lines[flaw - 1];
    text_format(error, "no game comes to this position: %s (%s:%d)", found.reason,
                found.place.source->name, place_line(found.place));
  }
  return !engine_fault(judge) && !flaw;
}

bool engine_read_position_as(Engine *engine, const char *text, PositionTrust trust, Text *error) {
  const Game *game = engine->game;
  Engine *start = engine_create(game);
  uint64_t *position = engine->saved;
  PositionReader reader = {game, text, engine_position(start), .position = position};
  bool is_good = read_any(&reader, engine->notation);
  if (!is_good) text_add(error, text_string(&reader.cause));
  bool is_first = is_good && is_start(start, position);
  if (is_good && trust == POSITION_DOUBTED && !is_first) is_good = is_sound(start, position, error);
  if (is_good) {
    bool follows_move = !is_first && !position_is_mid_move(game, (Position){.words = position});
    engine_start_at(engine, position, trust != POSITION_OPEN && follows_move);
  }
  text_free(&reader.cause);
  engine_free(start);
  return is_good;
}

bool engine_read_position(Engine *engine, const char *text, Text *error) {
  return engine_read_position_as(engine, text, POSITION_DOUBTED, error);
}
