#include "cli/play/human.h"

#include <strings.h>

#include "cli/draw/draw.h"
#include "cli/interrupt.h"
#include "cli/load.h"
#include "cli/terminal.h"
#include "cli/why.h"
#include "interp/text/notation.h"

typedef struct {
  const char *name, *argument, *purpose;
  TurnEnd (*run)(Record *record, const char *argument, Text *out);
} Word;

static TurnEnd list_moves(Record *record, const char *argument, Text *out) {
  (void)argument;
  draw_legal_moves(record->engine, out);
  return TURN_GOES_ON;
}

static TurnEnd give_hint(Record *record, const char *argument, Text *out) {
  (void)argument;
  Choice choice;
  if (!searcher_choose(record->searcher, record->engine, (Request){0}, &choice)) return TURN_FAILED;
  text_add(out, "hint: ");
  engine_write_move(record->engine, choice.move, out);
  if (choice.has_value) text_add(out, "  (");
  searcher_describe(record->searcher, &choice, out);
  text_add(out, choice.has_value ? ")\n" : "\n");
  return interrupt_is_final() ? TURN_STOPS : TURN_GOES_ON;
}

static TurnEnd undo(Record *record, const char *argument, Text *out) {
  (void)argument;
  if (record_undo(record))
    record_show_board(record, NULL);
  else
    text_add(out, "there is no move of yours to take back\n");
  return TURN_GOES_ON;
}

/* Explaining needs the rules compiled another way, so the game is played again on those. */
static TurnEnd explain(Record *record, const char *move, Text *out) {
  if (!*move) {
    text_add(out, "name the move: why MOVE\n");
    return TURN_GOES_ON;
  }
  const Options *options = record->searcher->options;
  const Game *game =
      load_game_again(options, engine_game(record->engine), &(CompileOptions){.explains = true});
  if (!game) return TURN_FAILED;
  Engine *engine = load_start(options, game);
  if (engine) {
    Text played = {0};
    record_write(record, &played);
    if (engine_play_text(engine, text_string(&played), out)) why_write(engine, move, out);
    text_free(&played);
    engine_free(engine);
  }
  game_free(game);
  return engine ? TURN_GOES_ON : TURN_FAILED;
}

static TurnEnd show_board(Record *record, const char *argument, Text *out) {
  (void)argument;
  record_show_board(record, NULL);
  text_add(out, "position: ");
  position_write(engine_game(record->engine), engine_position(record->engine), out);
  text_add(out, "\n");
  return TURN_GOES_ON;
}

static TurnEnd tell_rules(Record *record, const char *argument, Text *out) {
  (void)argument;
  const char *about = engine_game(record->engine)->about;
  text_wrap(out, about && *about ? about : "the rule file has no 'about'", 0, 0, USUAL_WIDTH);
  return TURN_GOES_ON;
}

static TurnEnd quit(Record *record, const char *argument, Text *out) {
  (void)record;
  (void)argument;
  (void)out;
  return TURN_STOPS;
}

static TurnEnd show_help(Record *record, const char *argument, Text *out);

static const Word WORDS[] = {
    {"moves", "", "list the legal moves", list_moves},
    {"hint", "", "ask the computer for a move", give_hint},
    {"undo", "", "take back your last move", undo},
    {"why", "MOVE", "name the rule that forbids a move", explain},
    {"board", "", "show the position again", show_board},
    {"rules", "", "tell the rules in words", tell_rules},
    {"help", "", "show this list", show_help},
    {"quit", "", "stop, and show how to go on later", quit},
};

static TurnEnd show_help(Record *record, const char *argument, Text *out) {
  (void)record;
  (void)argument;
  text_add(out, "Type a move, or a beginning that only one move has. Tab completes it. Or type:\n");
  for (const Word *word = WORDS; word < WORDS + COUNT_OF(WORDS); word++)
    text_format(out, "  %-10s %s\n", collected_format("%s %s", word->name, word->argument),
                word->purpose);
  text_add(out, "If a move has the same name as one of these, /undo and so on mean the command.\n");
  return TURN_GOES_ON;
}

static const Word *word_for(const char *line) {
  if (!strcmp(line, "?")) line = "help";
  if (!strcasecmp(line, "exit")) line = "quit";
  line += *line == '/';
  size_t length = strcspn(line, " \t");
  for (const Word *word = WORDS; word < WORDS + COUNT_OF(WORDS); word++)
    if (length == strlen(word->name) && !strncasecmp(line, word->name, length)) return word;
  return NULL;
}

static Strings completions(Engine *engine) {
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  MoveTexts texts = move_texts(engine_game(engine), &list);
  Strings words = {0};
  for (int i = 0; i < texts.count; i++) PUSH(words, collected_format("%s", texts.texts[i]));
  for (size_t i = 0; i < COUNT_OF(WORDS); i++) PUSH(words, WORDS[i].name);
  move_texts_free(&texts);
  move_list_free(&list);
  return words;
}

/* A move's whole text comes before a command, and a command before the beginning of a move. */
static TurnEnd obey(Record *record, const char *line, Text *out) {
  const Word *word = word_for(line);
  MoveList list = {0};
  Text objection = {0};
  Move move = word && *line == '/'
                  ? NO_MOVE
                  : engine_read_move(record->engine, line, word ? READ_EXACTLY : READ_PREFIX, &list,
                                     &objection);
  TurnEnd end = TURN_GOES_ON;
  if (move != NO_MOVE) {
    record_move(record, move, "");
  } else if (word) {
    const char *rest = line + strcspn(line, " \t");
    end = word->run(record, rest + strspn(rest, " \t"), out);
  } else {
    text_wrap(out, text_string(&objection), 0, 0, USUAL_WIDTH);
    text_add(out, "Try again, or type 'help'.\n");
  }
  text_free(&objection);
  move_list_free(&list);
  return end;
}

TurnEnd human_answer(Record *record, Prompt *prompt) {
  Engine *engine = record->engine;
  const char *name = engine_game(engine)->players[engine_mover(engine)].name;
  interrupt_catch();
  const char *line = prompt_read(prompt, collected_format("%s> ", name), completions(engine));
  if (!line) return TURN_STOPS;
  Text out = {0};
  TurnEnd end = *line ? obey(record, line, &out) : TURN_GOES_ON;
  text_print(&out, record->screen);
  interrupt_catch();
  return end;
}
