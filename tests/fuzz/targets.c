#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "balance/sweep.h"
#include "cli/command.h"
#include "cli/draw/draw.h"
#include "cli/engine/session.h"
#include "interp/bytecode.h"
#include "interp/notation.h"
#include "interp/text/explain.h"
#include "interp/text/moves.h"
#include "interp/text/position_text.h"
#include "records/encoding.h"
#include "records/replay.h"
#include "records/tags.h"
#include "records/writing.h"

enum { PLIES = 24, SEARCH_NODES = 100 };
enum { SEARCHING_INPUTS = 32 }; /* one in so many, of a protocol */

#define insist(condition) ((condition) ? (void)0 : break_promise(#condition, __LINE__))

static void break_promise(const char *condition, int line) {
  fprintf(stderr, "%s:%d: broken promise: %s\n", __FILE__, line, condition);
  abort();
}

static const Game *compile_bundled(const EmbeddedFile *file, CompileOptions options) {
  static const char *const zero[] = {"0"};
  options.evaluations = zero;
  options.evaluation_count = 1;
  Diagnostics diagnostics = {0};
  const Game *game = compile_text(file->name, file->text, file->length, &options, &diagnostics);
  insist(game);
  return game;
}

Fixtures fixtures_create(const char *scratch_file) {
  Fixtures fixtures = {.scratch_file = scratch_file};
  for (const EmbeddedFile *file = bundled_games; file->name; file++) {
    PUSH(fixtures.games, compile_bundled(file, (CompileOptions){0}));
    PUSH(fixtures.explaining_games, compile_bundled(file, (CompileOptions){.explains = true}));
  }
  return fixtures;
}

void fixtures_free(Fixtures *fixtures) {
  for (int i = 0; i < fixtures->games.count; i++) {
    game_free(fixtures->games.items[i]);
    game_free(fixtures->explaining_games.items[i]);
  }
}

/* Takes off the first line, which names a bundled game. Any other line picks one too. */
static int take_game(const Fixtures *fixtures, Input *input) {
  size_t length = strcspn(input->bytes, "\n");
  const char *file = collected_format("%.*s.game", (int)length, input->bytes);
  length += input->bytes[length] == '\n';
  *input = (Input){input->bytes + length, input->length - length};
  for (int i = 0; bundled_games[i].name; i++)
    if (!strcmp(bundled_games[i].name, file)) return i;
  return (int)(hash_string(0, file) % (uint64_t)fixtures->games.count);
}

/* ---- Playing on from whatever was accepted ---- */

static const char *position_text(const Engine *engine) {
  Text text = {0};
  position_write(engine_game(engine), engine_position(engine), &text);
  return collected_text(&text);
}

/* The text of a move in progress, such as a long deal, is only for people. */
static void insist_position_reads_back(const Engine *engine) {
  if (position_is_mid_move(engine_game(engine), engine_position(engine))) return;
  Engine *reader = engine_create(engine_game(engine));
  Text error = {0};
  if (engine_read_position_as(reader, position_text(engine), POSITION_TRUSTED, &error))
    insist(!strcmp(position_text(reader), position_text(engine)));
  else
    insist(engine_fault(reader));
  text_free(&error);
  engine_free(reader);
}

static void insist_notation_reads_back(const Engine *original, const Notation *notation,
                                       Move move) {
  Engine *engine = engine_create_earlier(original, engine_height(original));
  engine_use_notation(engine, notation);
  MoveList list = {0};
  Text text = {0};
  Text ignored = {0};
  engine_write_move(engine, move, &text);
  insist(engine_read_move(engine, text_string(&text), READ_EXACTLY, &list, &ignored) == move);
  text_clear(&text);
  engine_write_position(engine, &text);
  engine_read_position(engine, text_string(&text), &ignored);
  text_free(&text);
  text_free(&ignored);
  move_list_free(&list);
  engine_free(engine);
}

/* Each move is played by its text, also on `twin`, which may be NULL and must agree. */
static void play_on(Engine *engine, Engine *twin) {
  Random random = {1};
  MoveList list = {0}, twin_list = {0};
  Text text = {0}, ignored = {0};
  for (int ply = 0; ply < PLIES && !engine_fault(engine); ply++) {
    draw_position(engine_game(engine), engine_position(engine), (DrawStyle){0}, &ignored);
    draw_state(engine, false, &ignored);
    engine_legal_moves(engine, &list);
    if (twin) engine_legal_moves(twin, &twin_list);
    if (engine_fault(engine) || (twin && engine_fault(twin))) break;
    insist(!twin ||
           (list.count == twin_list.count && !strcmp(position_text(engine), position_text(twin))));
    if (!list.count) break;
    Move move = list.moves[random_below(&random, (uint32_t)list.count)];
    const Game *game = engine_game(engine);
    if (ply < game->notation_count) insist_notation_reads_back(engine, &game->notations[ply], move);
    text_clear(&text);
    engine_write_move(engine, move, &text);
    insist(engine_read_move(engine, text_string(&text), READ_EXACTLY, &list, &ignored) == move);
    insist(engine_play(engine, &list, move) || engine_fault(engine));
    insist(!twin || engine_play_text(twin, text_string(&text), &ignored) || engine_fault(twin));
  }
  if (!engine_fault(engine)) insist_position_reads_back(engine);
  text_free(&text);
  text_free(&ignored);
  move_list_free(&list);
  move_list_free(&twin_list);
}

/* ---- The targets ---- */

static bool fuzz_rules(const Fixtures *fixtures, Input input) {
  (void)fixtures;
  Diagnostics diagnostics = {0};
  const Game *game =
      compile_text("fuzz.game", input.bytes, input.length, &(CompileOptions){0}, &diagnostics);
  insist(!game == (diagnostics.error_count > 0));
  Text text = {0};
  for (int i = 0; i < diagnostics.list.count; i++)
    diagnostic_write(&diagnostics.list.items[i], &text);
  if (game) {
    game_disassemble(game, &text);
    const Game *plain =
        compile_again(game, &(CompileOptions){.skips_optimiser = true}, &diagnostics);
    Engine *engine = engine_create(game), *twin = plain ? engine_create(plain) : NULL;
    play_on(engine, twin);
    engine_free(engine);
    if (twin) engine_free(twin);
    if (plain) game_free(plain);
    game_free(game);
  }
  text_free(&text);
  return game != NULL;
}

static bool fuzz_position(const Fixtures *fixtures, Input input) {
  Engine *engine = engine_create(fixtures->games.items[take_game(fixtures, &input)]);
  uint64_t key = engine_key(engine);
  Text error = {0};
  bool is_read = engine_read_position(engine, input.bytes, &error);
  if (is_read)
    play_on(engine, NULL);
  else
    insist(error.length && engine_key(engine) == key);
  text_free(&error);
  engine_free(engine);
  return is_read;
}

/* The input is a list of moves, and its last word is also asked about. */
static bool fuzz_moves(const Fixtures *fixtures, Input input) {
  int index = take_game(fixtures, &input);
  Engine *engine = engine_create(fixtures->games.items[index]);
  Engine *explainer = engine_create(fixtures->explaining_games.items[index]);
  Text text = {0};
  bool is_played = engine_play_text(engine, input.bytes, &text);
  insist(is_played || text.length);
  insist(engine_play_text(explainer, input.bytes, &text) == is_played);
  const char *last = strrchr(input.bytes, ' ');
  Obstacles obstacles = engine_explain(explainer, last ? last + 1 : input.bytes);
  obstacles_free(&obstacles);
  text_free(&text);
  engine_free(engine);
  engine_free(explainer);
  return is_played;
}

/* What was read must be written, and read back to the same position. */
static void insist_record_reads_back(Engine *engine, RecordFormat format) {
  const Game *game = engine_game(engine);
  if (format_obstacle(format, game)) return;
  Text text = {0};
  record_write(engine, format, &(RecordDetails){0}, &text);
  Diagnostics diagnostics = {0};
  const Record *record = record_parse("written", text.bytes, text.length, 1, &diagnostics);
  Engine *reader = engine_create(game);
  insist(record && record_play(record, reader, &diagnostics));
  insist(!strcmp(position_text(reader), position_text(engine)));
  engine_free(reader);
  text_free(&text);
}

/* It is played under the game's usual params, whatever it asks for. */
static bool fuzz_record(const Fixtures *fixtures, Input input) {
  const Game *game = fixtures->games.items[take_game(fixtures, &input)];
  Text text = {0};
  text_add_bytes(&text, input.bytes, input.length);
  record_decode(&text);
  Diagnostics diagnostics = {0};
  RecordSettings settings = {0};
  const Record *record = record_parse("fuzz", text.bytes, text.length, 1, &diagnostics);
  Engine *engine = engine_create(game);
  bool is_read = record && record_check_game(record, game, &diagnostics) &&
                 record_settings(record, game, &settings, &diagnostics) &&
                 record_play(record, engine, &diagnostics);
  insist(is_read == !diagnostics.error_count);
  for (int i = 0; i < diagnostics.list.count; i++)
    diagnostic_write(&diagnostics.list.items[i], &text);
  for (RecordFormat format = 0; is_read && format < RECORD_FORMAT_COUNT; format++)
    if (!engine_fault(engine)) insist_record_reads_back(engine, format);
  engine_free(engine);
  text_free(&text);
  return is_read;
}

/* All that the engine says to the input, after `greeting`. */
static const char *session_answers(const Fixtures *fixtures, Input input, const char *greeting) {
  const Game *game = fixtures->games.items[take_game(fixtures, &input)];
  Engine *start = engine_create(game);
  AgentSpec spec = {.kind = &alphabeta_agent,
                    .limits.nodes = SEARCH_NODES,
                    .evaluate = collected_format("0"),
                    .evaluation = 1};
  /* A search first surveys the game, which costs as much as many inputs do. */
  if (input.length % SEARCHING_INPUTS) spec = (AgentSpec){.kind = &random_agent};
  SessionSetup setup = {.options = &(Options){.backend = BACKEND_VM},
                        .start = start,
                        .spec = &spec,
                        .caps_every_search = true,
                        .memory_mb = 1,
                        .threads = 1};
  Text lines = {0};
  text_add(&lines, greeting);
  text_add_bytes(&lines, input.bytes, input.length);
  char *answers = NULL;
  size_t length = 0;
  FILE *in = fmemopen(lines.bytes, lines.length, "r");
  FILE *out = open_memstream(&answers, &length);
  session_run(&setup, in, out);
  fclose(in);
  fclose(out);
  const char *copy = collected_copy(answers, length);
  free(answers);
  text_free(&lines);
  engine_free(start);
  return copy;
}

/* It counts as accepted if the engine makes a move. */
static bool fuzz_engine(const Fixtures *fixtures, Input input) {
  return strstr(session_answers(fixtures, input, "debug off\n"), "bestmove ") != NULL;
}

/* It counts as accepted if no command fails. `loadsgf` is kept within the current folder. */
static bool fuzz_gtp(const Fixtures *fixtures, Input input) {
  if (memchr(input.bytes, '/', input.length)) return false;
  bool is_accepted = true;
  for (const char *response = session_answers(fixtures, input, "name\n"); *response;) {
    const char *end = strstr(response, "\n\n");
    insist(end && (*response == '=' || *response == '?'));
    is_accepted &= *response == '=';
    response = end + 2;
  }
  return is_accepted;
}

static bool read_options(char *line, Options *options) {
  VECTOR(char *) words = {0};
  PUSH(words, collected_format("gameplay"));
  while (line) PUSH(words, strsep(&line, " \n"));
  PUSH(words, NULL);
  return options_read(words.count - 1, words.items, options);
}

static bool is_agent_that_reads_back(const char *written) {
  AgentSpec spec;
  Text text = {0};
  bool is_read = agent_spec_read(written, &spec, &text);
  insist(is_read == !text.length);
  if (is_read) {
    agent_spec_write(&spec, &text);
    agent_spec_free(&spec);
    const char *tidied = collected_copy(text.bytes, text.length);
    text_clear(&text);
    insist(agent_spec_read(tidied, &spec, &text));
    agent_spec_write(&spec, &text);
    agent_spec_free(&spec);
    insist(!strcmp(text_string(&text), tidied));
  }
  text_free(&text);
  return is_read;
}

static bool is_sweep(Strings texts) {
  Sweep sweep;
  Text error = {0};
  bool is_read = sweep_read(texts.items, texts.count, &sweep, &error);
  insist(is_read == !error.length);
  text_free(&error);
  return is_read;
}

/* A command line is read, with its agents and sweeps, and never run. */
static bool fuzz_options(const Fixtures *fixtures, Input input) {
  (void)fixtures;
  size_t length = input.length - (input.length && input.bytes[input.length - 1] == '\n');
  Options options;
  bool is_read = read_options(collected_copy(input.bytes, length), &options);
  for (int i = 0; is_read && i < options.agents.count; i++)
    is_read = is_agent_that_reads_back(options.agents.items[i]);
  return is_read && (!options.sweeps.count || is_sweep(options.sweeps));
}

/* Runs a command on the input as a file, whose path is added at the end of the line. */
static bool run_on_file(const Fixtures *fixtures, Input input, const char *line) {
  FILE *file = fopen(fixtures->scratch_file, "w");
  insist(file && fwrite(input.bytes, 1, input.length, file) == input.length && !fclose(file));
  Options options;
  insist(read_options(collected_format("%s%s", line, fixtures->scratch_file), &options));
  return options.command->run(&options) == STATUS_DONE;
}

static bool fuzz_log(const Fixtures *fixtures, Input input) {
  return run_on_file(fixtures, input, "report ");
}

static bool fuzz_weights(const Fixtures *fixtures, Input input) {
  return run_on_file(fixtures, input,
                     "analyse tests/promises/noughts.game --backend vm --depth 2 --memory 1 "
                     "--weights ");
}

static bool fuzz_strategy(const Fixtures *fixtures, Input input) {
  return run_on_file(fixtures, input,
                     "solve kuhn-poker --backend vm --threads 1 --agent strategy:file=");
}

const FuzzTarget fuzz_targets[] = {{"rules", fuzz_rules},
                                   {"position", fuzz_position},
                                   {"moves", fuzz_moves},
                                   {"record", fuzz_record},
                                   {"engine", fuzz_engine},
                                   {"gtp", fuzz_gtp},
                                   {"log", fuzz_log},
                                   {"weights", fuzz_weights},
                                   {"strategy", fuzz_strategy},
                                   {"options", fuzz_options},
                                   {0}};
