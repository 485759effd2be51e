#include "cli/engine/uci.h"

#include <string.h>
#include <strings.h>

#include "cli/draw/draw.h"
#include "cli/engine/go.h"
#include "cli/engine/thinker.h"
#include "cli/engine/variants.h"
#include "cli/help.h"
#include "interp/claims.h"
#include "interp/notation.h"
#include "interp/text/moves.h"
#include "search/outside/protocol.h"

typedef enum { HASH, THREADS, MOVE_OVERHEAD, MULTI_PV, SPIN_COUNT } Spin;

static const struct {
  const char *name;
  int low, high;
} spins[SPIN_COUNT] = {
    [HASH] = {"Hash", 1, 1048576},
    [THREADS] = {"Threads", 1, 1024},
    [MOVE_OVERHEAD] = {"Move Overhead", 0, 10000},
    [MULTI_PV] = {"MultiPV", 1, 1024},
};

enum { USUAL_OVERHEAD_MS = 10 };
static const char NULL_MOVE[] = "0000";

struct UciServer {
  Host *host;
  FILE *out;
  int values[SPIN_COUNT];
  bool may_ponder;
  bool wants_uci_texts; /* the client has shown that it does not expect our own */

  /* Of the game in use. */
  Engine *engine;
  Engine *root; /* the same, as it is searched: past a draw that was not claimed */
  Thinker *thinker;
  bool has_position;    /* false after a bad one: to search the last instead would mislead */
  bool has_waived_draw; /* in the last search */
  Limits after_ponder;

  char *rest; /* of the line in hand */
  Text error; /* what was wrong with it */
  bool has_obeyed, has_quit;
};

static void complain(UciServer *server) {
  if (server->error.length) say(server->out, "info string error: %s", text_string(&server->error));
  text_clear(&server->error);
}

/* ---- The game in use ---- */

static bool uses_given_game(const UciServer *server) {
  return server->host->game == engine_game(server->host->setup->start);
}

/* Texts in `uci` are read in any case, unless they could be mistaken for our own. */
static const Notation *notation_in_use(const UciServer *server) {
  const Notation *asked = engine_notation(server->host->setup->start);
  if (asked && uses_given_game(server)) return asked;
  const Notation *uci = notation_named(server->host->game, "uci");
  return uci && (server->wants_uci_texts || uci->is_on_request) ? uci : NULL;
}

static void adopt_uci_texts(UciServer *server) {
  server->wants_uci_texts = true;
  engine_use_notation(server->engine, notation_in_use(server));
}

static void go_to_start(UciServer *server) {
  if (uses_given_game(server))
    engine_copy(server->engine, server->host->setup->start);
  else
    engine_reset(server->engine);
  engine_use_notation(server->engine, notation_in_use(server));
  server->has_position = true;
}

static void open_game(UciServer *server) {
  const Game *game = server->host->game;
  server->engine = engine_create(game);
  server->root = engine_create(game);
  server->thinker = thinker_create(game, server->out);
  go_to_start(server);
}

static void close_game(UciServer *server) {
  thinker_free(server->thinker);
  engine_free(server->root);
  engine_free(server->engine);
}

/* ---- Options ---- */

static void greet(UciServer *server, const char *answer) {
  const Game *given = engine_game(server->host->setup->start);
  say(server->out, "id name gameplay %s (%s)", GP_VERSION, given->name);
  say(server->out, "id author the gameplay authors");
  for (Spin i = 0; i < SPIN_COUNT; i++)
    say(server->out, "option name %s type spin default %d min %d max %d", spins[i].name,
        server->values[i], spins[i].low, spins[i].high);
  say(server->out, "option name Ponder type check default false");
  Text variants = {0};
  variants_write(given, &variants);
  say(server->out, "option name %s type combo %s", VARIANT_OPTION, text_string(&variants));
  text_free(&variants);
  say(server->out, "%s", answer);
  host_agent(server->host, &server->error);
}

static void obey_uci(UciServer *server) { greet(server, "uciok"); }
static void obey_ugi(UciServer *server) { greet(server, "ugiok"); }

static void obey_uai(UciServer *server) {
  adopt_uci_texts(server);
  greet(server, "uaiok");
}

static void obey_isready(UciServer *server) {
  host_agent(server->host, &server->error);
  say(server->out, "readyok");
}

static void set_spin(UciServer *server, Spin spin) {
  double number = 0;
  if (!word_to_number(take_word(&server->rest), &number) || number < spins[spin].low ||
      number > spins[spin].high) {
    text_format(&server->error, "%s takes a number from %d to %d", spins[spin].name,
                spins[spin].low, spins[spin].high);
    return;
  }
  server->values[spin] = (int)number;
  if (spin != HASH && spin != THREADS) return;
  thinker_wait(server->thinker);
  server->host->memory_mb = server->values[HASH];
  server->host->threads = server->values[THREADS];
  host_drop_agent(server->host);
}

static void set_ponder(UciServer *server) {
  const char *value = take_words_until(&server->rest, NULL);
  if (!strcasecmp(value, "true") || !strcasecmp(value, "false"))
    server->may_ponder = !strcasecmp(value, "true");
  else
    text_add(&server->error, "Ponder takes true or false");
}

/* NULL after an error. */
static const Game *game_of_variant(UciServer *server, const char *variant) {
  const Host *host = server->host;
  const Game *given = engine_game(host->setup->start);
  if (variant_is_given(given, variant)) return given;
  if (variant_is_given(host->game, variant)) return host->game;
  const char *name = bundled_game_of_variant(variant);
  if (name) return host_compile_bundled(host, name, &server->error);
  text_format(&server->error, "there is no variant '%.80s'", variant);
  return NULL;
}

static void set_variant(UciServer *server) {
  const Game *game = game_of_variant(server, take_words_until(&server->rest, NULL));
  if (!game) return;
  adopt_uci_texts(server);
  if (game == server->host->game) return;
  close_game(server);
  host_use(server->host, game);
  open_game(server);
}

static void obey_setoption(UciServer *server) {
  take_words_until(&server->rest, "name");
  const char *name = take_words_until(&server->rest, "value");
  Spin spin = 0;
  while (spin < SPIN_COUNT && strcasecmp(spins[spin].name, name) != 0) spin++;
  if (spin < SPIN_COUNT)
    set_spin(server, spin);
  else if (!strcasecmp(name, "Ponder"))
    set_ponder(server);
  else if (!strcasecmp(name, VARIANT_OPTION))
    set_variant(server);
  else
    text_format(&server->error, "there is no option '%.80s'", name);
}

/* ---- Positions ---- */

static void obey_newgame(UciServer *server) {
  thinker_wait(server->thinker);
  host_new_game(server->host);
  go_to_start(server);
}

/* The null move is a pass, in a game that has one. */
static Move read_null_move(UciServer *server, Engine *engine, MoveList *list, Text *cause) {
  adopt_uci_texts(server);
  Text ignored = {0};
  Move move = engine_read_move(engine, "pass", READ_EXACTLY, list, &ignored);
  text_free(&ignored);
  return move != NO_MOVE ? move : engine_read_move(engine, NULL_MOVE, READ_WHOLE, list, cause);
}

static bool play_word(UciServer *server, const char *word, Text *cause) {
  Engine *engine = server->engine;
  engine_play_on(engine);
  if (strcmp(word, NULL_MOVE) != 0) return engine_play_word(engine, word, READ_WHOLE, cause);
  MoveList list = {0};
  Move move = read_null_move(server, engine, &list, cause);
  bool is_played = move != NO_MOVE && engine_play(engine, &list, move);
  move_list_free(&list);
  return is_played;
}

static bool play_moves(UciServer *server) {
  Text cause = {0};
  int number = 0;
  bool is_good = true;
  for (const char *word; is_good && (word = strtok_r(server->rest, " \t\r,;", &server->rest));) {
    word = after_move_number(server->host->game, word);
    if (!*word) continue;
    number++;
    is_good = play_word(server, word, &cause);
  }
  if (!is_good) text_format(&server->error, "move %d: %s", number, text_string(&cause));
  text_free(&cause);
  return is_good;
}

static void obey_position(UciServer *server) {
  const char *kind = take_word(&server->rest);
  const char *text = take_words_until(&server->rest, "moves");
  if (kind && !strcmp(kind, "startpos") && !*text)
    go_to_start(server);
  else if (kind && !strcmp(kind, "fen"))
    engine_read_position(server->engine, text, &server->error);
  else
    text_add(&server->error, "write: position startpos|fen TEXT [moves M1 M2 ...]");
  server->has_position = !server->error.length && play_moves(server);
}

static bool has_position(UciServer *server) {
  bool is_sound = server->has_position;
  if (is_sound) engine_is_over(server->engine); /* which runs the rules */
  const Fault *fault = engine_fault(server->engine);
  if (!is_sound || fault)
    text_add(&server->error, fault ? fault->message : "the last position was wrong");
  return is_sound && !fault;
}

/* ---- Searching ---- */

static bool sets_root(UciServer *server) {
  if (!has_position(server)) return false;
  engine_copy(server->root, server->engine);
  bool waives_draw = engine_waive_draw(server->root);
  /* What the agent remembers was found under other rules. */
  if (waives_draw != server->has_waived_draw) host_new_game(server->host);
  server->has_waived_draw = waives_draw;
  if (engine_is_over(server->root))
    text_add(&server->error, "the game is over");
  else if (engine_is_chance(server->root))
    text_add(&server->error, "a roll comes next: add its outcome to the moves");
  return !server->error.length;
}

/* Leaves the legal moves that `go` names in `kept`. False if it names some, and none is legal. */
static bool read_search_moves(UciServer *server, const Go *go, MoveList *kept) {
  size_t count = go->search_moves.count;
  if (!count) return true;
  Move *named = heap_allocate(count, sizeof *named);
  Text cause = {0};
  for (size_t i = 0; i < count; i++) {
    const char *word = go->search_moves.items[i];
    named[i] = strcmp(word, NULL_MOVE) != 0
                   ? engine_read_move(server->root, word, READ_WHOLE, kept, &cause)
                   : read_null_move(server, server->root, kept, &cause);
    if (named[i] == NO_MOVE && !server->error.length)
      text_format(&server->error, "searchmoves: %s", text_string(&cause));
    text_clear(&cause);
  }
  move_list_keep(kept, (MoveSet){named, (int)count});
  complain(server);
  text_free(&cause);
  heap_free(named);
  return kept->count;
}

static void start_search(UciServer *server, const Go *go, const MoveList *only) {
  const Host *host = server->host;
  double overhead = server->values[MOVE_OVERHEAD] / 1000.0;
  Limits asked = go_limits(go, host->game, engine_mover(server->root), overhead);
  server->after_ponder = host_limits(host, asked, false);
  bool waits = go->is_infinite || go->is_pondering;
  ThinkerTask task = {.agent = host->agent,
                      .limits = host_limits(host, asked, waits),
                      .is_infinite = waits,
                      .is_pondering = go->is_pondering,
                      .only = {only->moves, only->count},
                      .line_count = server->values[MULTI_PV],
                      .names_reply = server->may_ponder};
  engine_use_notation(server->root, notation_in_use(server));
  thinker_start(server->thinker, server->root, task);
}

static void answer_without_memory(void *out) { say_out_of_memory(out, NULL); }

static void obey_go(UciServer *server) {
  Cleanup answer;
  cleanup_add(&answer, answer_without_memory, server->out);
  thinker_wait(server->thinker);
  Go go = go_read(server->rest, &server->error);
  complain(server);
  MoveList only = {0};
  if (sets_root(server) && read_search_moves(server, &go, &only) &&
      host_agent(server->host, &server->error)) {
    start_search(server, &go, &only);
  } else {
    complain(server);
    say(server->out, "bestmove (none)");
  }
  move_list_free(&only);
  go_free(&go);
  cleanup_drop(&answer);
}

static void obey_stop(UciServer *server) { thinker_stop(server->thinker); }

static void obey_ponderhit(UciServer *server) {
  thinker_end_pondering(server->thinker, server->after_ponder);
}

static void obey_quit(UciServer *server) {
  thinker_stop(server->thinker);
  server->has_quit = true;
}

/* ---- Questions ---- */

static const char *result_word(Engine *engine) {
  if (!engine_is_over(engine) || engine_fault(engine)) return "none";
  Result result = engine_result(engine);
  int winner = result_winning_side(engine_game(engine), &result);
  if (winner != NO_PLAYER) return collected_format("p%dwin", winner + 1);
  return result.is_draw || result.leaders ? "draw" : "p2win";
}

/* The client waits for a response. So after a bad position it gets one for the last good one. */
static void obey_query(UciServer *server) {
  const char *question = take_words_until(&server->rest, NULL);
  Engine *engine = server->engine;
  has_position(server);
  complain(server);
  const char *response = "none";
  if (!strcmp(question, "p1turn"))
    response = engine_mover(engine) == 0 ? "true" : "false";
  else if (!strcmp(question, "gameover"))
    response = engine_is_over(engine) ? "true" : "false";
  else if (!strcmp(question, "result"))
    response = result_word(engine);
  else
    text_add(&server->error, "write: query p1turn|gameover|result");
  complain(server);
  say(server->out, "response %s", response);
}

static void obey_display(UciServer *server) {
  if (!has_position(server)) return;
  const Engine *engine = server->engine;
  Text text = {0};
  draw_position(server->host->game, engine_position(engine),
                (DrawStyle){.notation = engine_notation(engine)}, &text);
  text_add(&text, "fen ");
  engine_write_position(engine, &text);
  fprintf(server->out, "%s\n", text_string(&text));
  fflush(server->out);
  text_free(&text);
}

/* ---- Lines ---- */

static void ignore(UciServer *server) { (void)server; }

typedef struct {
  const char *word;
  void (*obey)(UciServer *server);
} Order;

static const Order orders[] = {
    {"uci", obey_uci},
    {"ugi", obey_ugi},
    {"uai", obey_uai},
    {"isready", obey_isready},
    {"setoption", obey_setoption},
    {"ucinewgame", obey_newgame},
    {"uginewgame", obey_newgame},
    {"uainewgame", obey_newgame},
    {"position", obey_position},
    {"go", obey_go},
    {"stop", obey_stop},
    {"ponderhit", obey_ponderhit},
    {"quit", obey_quit},
    {"query", obey_query},
    {"d", obey_display},
    {"debug", ignore},
    {"register", ignore},
};

/* As UCI asks, unknown words before a command are passed over. */
static const Order *take_order(UciServer *server) {
  const char *first = take_word(&server->rest);
  for (const char *word = first; word; word = take_word(&server->rest))
    for (const Order *order = orders; order < orders + COUNT_OF(orders); order++)
      if (!strcmp(order->word, word)) return order;
  if (first) text_format(&server->error, "there is no command '%.80s'", first);
  return NULL;
}

static void refuse_long_line(UciServer *server, const Order *order) {
  text_clear(&server->error);
  text_format(&server->error, "the line is longer than the limit of %d bytes", MAX_COMMAND_BYTES);
  complain(server);
  if (!order) return;
  if (order->obey == obey_position) server->has_position = false;
  if (order->obey == obey_query) say(server->out, "response none");
  if (order->obey == obey_go) {
    thinker_wait(server->thinker);
    say(server->out, "bestmove (none)");
  }
}

void uci_obey(UciServer *server, char *line, bool is_cut) {
  server->rest = line;
  const Order *order = take_order(server);
  server->has_obeyed |= order != NULL;
  if (is_cut)
    refuse_long_line(server, order);
  else if (order)
    order->obey(server);
  complain(server);
}

bool uci_has_obeyed(const UciServer *server) { return server->has_obeyed; }
bool uci_has_quit(const UciServer *server) { return server->has_quit; }

UciServer *uci_server_create(Host *host, FILE *out) {
  UciServer *server = heap_allocate(1, sizeof *server);
  *server =
      (UciServer){host, out, .values = {host->memory_mb, host->threads, USUAL_OVERHEAD_MS, 1}};
  open_game(server);
  return server;
}

void uci_server_free(UciServer *server) {
  close_game(server);
  text_free(&server->error);
  heap_free(server);
}
