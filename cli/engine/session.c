#include "cli/engine/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/draw/draw.h"
#include "cli/engine/go.h"
#include "cli/engine/thinker.h"
#include "cli/help.h"
#include "interp/text/notation.h"
#include "search/kind.h"
#include "search/outside/protocol.h"

typedef enum { HASH, THREADS, MOVE_OVERHEAD, SETTING_COUNT } Setting;

static const struct {
  const char *name;
  int low, high;
} settings[SETTING_COUNT] = {
    [HASH] = {"Hash", 1, 1048576},
    [THREADS] = {"Threads", 1, 1024},
    [MOVE_OVERHEAD] = {"Move Overhead", 0, 10000},
};

enum { USUAL_OVERHEAD_MS = 10 };
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct {
  const SessionSetup *setup;
  FILE *out;
  Engine *engine;
  bool has_position; /* false after a bad one: to search the last instead would mislead */
  int values[SETTING_COUNT];
  Agent *agent; /* NULL until it is needed */
  Thinker *thinker;
  char *rest; /* of the line in hand */
  Text error; /* what was wrong with it */
  bool has_quit;
} Session;

/* The first call may learn an evaluation, which takes a moment. */
static bool has_agent(Session *session) {
  const SessionSetup *setup = session->setup;
  if (session->agent) return true;
  AgentSetup agent_setup = {evaluations_get(setup->evaluations, setup->spec, &session->error),
                            session->values[HASH], session->values[THREADS]};
  if (!agent_setup.evaluation) return false;
  session->agent =
      agent_create(engine_game(setup->start), setup->spec, &agent_setup, &session->error);
  if (session->agent) agent_new_game(session->agent, setup->seed);
  return session->agent != NULL;
}

/* ---- The commands ---- */

static void greet(Session *session, const char *answer) {
  say(session->out, "id name gameplay %s (%s)", GP_VERSION, engine_game(session->engine)->name);
  say(session->out, "id author the gameplay authors");
  for (Setting i = 0; i < SETTING_COUNT; i++)
    say(session->out, "option name %s type spin default %d min %d max %d", settings[i].name,
        session->values[i], settings[i].low, settings[i].high);
  say(session->out, "%s", answer);
  has_agent(session);
}

static void obey_uci(Session *session) { greet(session, "uciok"); }
static void obey_ugi(Session *session) { greet(session, "ugiok"); }

static void obey_isready(Session *session) {
  has_agent(session);
  say(session->out, "readyok");
}

static void obey_setoption(Session *session) {
  take_words_until(&session->rest, "name");
  const char *name = take_words_until(&session->rest, "value");
  Setting i = 0;
  while (i < SETTING_COUNT && strcasecmp(settings[i].name, name) != 0) i++;
  double number = 0;
  if (i == SETTING_COUNT) {
    text_format(&session->error, "there is no option '%s'", name);
  } else if (!word_to_number(take_word(&session->rest), &number) || number < settings[i].low ||
             number > settings[i].high) {
    text_format(&session->error, "%s takes a number from %d to %d", settings[i].name,
                settings[i].low, settings[i].high);
  } else {
    thinker_wait(session->thinker);
    session->values[i] = (int)number;
    agent_free(session->agent);
    session->agent = NULL;
  }
}

static void obey_newgame(Session *session) {
  thinker_wait(session->thinker);
  if (session->agent) agent_new_game(session->agent, session->setup->seed);
  engine_copy(session->engine, session->setup->start);
  session->has_position = true;
}

static void obey_position(Session *session) {
  const char *kind = take_word(&session->rest);
  const char *text = take_words_until(&session->rest, "moves");
  if (kind && !strcmp(kind, "startpos") && !*text)
    engine_copy(session->engine, session->setup->start);
  else if (kind && !strcmp(kind, "fen"))
    engine_read_position(session->engine, text, &session->error);
  else
    text_add(&session->error, "write: position startpos|fen TEXT [moves M1 M2 ...]");
  session->has_position =
      !session->error.length && engine_play_text(session->engine, session->rest, &session->error);
}

static bool has_position(Session *session) {
  bool is_sound = session->has_position;
  if (is_sound) engine_is_over(session->engine); /* which runs the rules */
  const Fault *fault = engine_fault(session->engine);
  if (!is_sound || fault)
    text_add(&session->error, fault ? fault->message : "the last position was wrong");
  return is_sound && !fault;
}

static bool has_choice(Session *session) {
  if (!has_position(session)) return false;
  if (engine_is_over(session->engine))
    text_add(&session->error, "the game is over");
  else if (engine_is_chance(session->engine))
    text_add(&session->error, "a roll comes next: add its outcome to the moves");
  return !session->error.length;
}

static Limits limits_for(const Session *session, const Go *go) {
  const AgentSpec *spec = session->setup->spec;
  double overhead = session->values[MOVE_OVERHEAD] / 1000.0;
  Limits limits =
      go->is_infinite ? (Limits){0} : go_limits(go, engine_mover(session->engine), overhead);
  if (!(spec->kind->settings & TAKES_DEPTH)) limits.depth = 0;
  bool has_limit = limits.depth || limits.nodes || limits.seconds > 0;
  if (session->setup->caps_every_search || (!has_limit && !go->is_infinite))
    return limits_combined(limits, spec->limits);
  return limits;
}

static void complain(Session *session) {
  if (session->error.length)
    say(session->out, "info string error: %s", text_string(&session->error));
  text_clear(&session->error);
}

static void answer_without_memory(void *out) { say_out_of_memory(out, NULL); }

static void obey_go(Session *session) {
  Cleanup answer;
  cleanup_add(&answer, answer_without_memory, session->out);
  thinker_wait(session->thinker);
  Go go = go_read(session->rest, &session->error);
  complain(session);
  if (has_choice(session) && has_agent(session)) {
    thinker_start(session->thinker, session->agent, session->engine, limits_for(session, &go),
                  go.is_infinite);
  } else {
    complain(session);
    say(session->out, "bestmove (none)");
  }
  cleanup_drop(&answer);
}

static void obey_stop(Session *session) { thinker_stop(session->thinker); }

static void obey_quit(Session *session) {
  thinker_stop(session->thinker);
  session->has_quit = true;
}

static void answer_result(Session *session) {
  if (!engine_is_over(session->engine)) {
    say(session->out, "response none");
    return;
  }
  Result result = engine_result(session->engine);
  if (result.winner != NO_PLAYER)
    say(session->out, "response p%dwin", result.winner + 1);
  else
    say(session->out, "response %s", result.is_draw || result.leaders ? "draw" : "p2win");
}

static void obey_query(Session *session) {
  const char *question = take_words_until(&session->rest, NULL);
  if (!has_position(session)) return;
  if (!strcmp(question, "p1turn"))
    say(session->out, "response %s", engine_mover(session->engine) == 0 ? "true" : "false");
  else if (!strcmp(question, "gameover"))
    say(session->out, "response %s", engine_is_over(session->engine) ? "true" : "false");
  else if (!strcmp(question, "result"))
    answer_result(session);
  else
    text_add(&session->error, "write: query p1turn|gameover|result");
}

static void obey_display(Session *session) {
  if (!has_position(session)) return;
  const Game *game = engine_game(session->engine);
  Text text = {0};
  draw_position(game, engine_position(session->engine), (DrawStyle){0}, &text);
  text_add(&text, "fen ");
  position_write(game, engine_position(session->engine), &text);
  fprintf(session->out, "%s\n", text_string(&text));
  fflush(session->out);
  text_free(&text);
}

static void ignore(Session *session) { (void)session; }

static const struct {
  const char *word;
  void (*obey)(Session *session);
} orders[] = {
    {"uci", obey_uci},
    {"ugi", obey_ugi},
    {"isready", obey_isready},
    {"setoption", obey_setoption},
    {"ucinewgame", obey_newgame},
    {"uginewgame", obey_newgame},
    {"position", obey_position},
    {"go", obey_go},
    {"stop", obey_stop},
    {"ponderhit", obey_stop},
    {"quit", obey_quit},
    {"query", obey_query},
    {"d", obey_display},
    {"debug", ignore},
    {"register", ignore},
};

/* As UCI asks, unknown words before a command are passed over. */
static void obey(Session *session) {
  const char *first = take_word(&session->rest);
  for (const char *word = first; word; word = take_word(&session->rest))
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
      if (strcmp(orders[i].word, word) != 0) continue;
      orders[i].obey(session);
      return;
    }
  if (first) text_format(&session->error, "there is no command '%.80s'", first);
}

void session_run(const SessionSetup *setup, FILE *in, FILE *out) {
  const Game *game = engine_game(setup->start);
  Session session = {setup, out, engine_create(game), .thinker = thinker_create(game, out),
                     .values = {setup->memory_mb, setup->threads, USUAL_OVERHEAD_MS}};
  obey_newgame(&session);
  char *line = NULL;
  size_t capacity = 0;
  while (!session.has_quit) {
    if (getline(&line, &capacity, in) < 0) {
      if (!feof(in) && errno == ENOMEM) out_of_memory();
      break;
    }
    session.rest = line + (strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    obey(&session);
    complain(&session);
  }
  free(line);
  thinker_free(session.thinker);
  agent_free(session.agent);
  engine_free(session.engine);
  text_free(&session.error);
}
