#include "cli/engine/gtp.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "cli/draw/draw.h"
#include "cli/engine/gtp_clock.h"
#include "cli/engine/gtp_setup.h"
#include "cli/help.h"
#include "interp/text/moves.h"
#include "interp/text/values.h"
#include "search/kind.h"
#include "search/outside/gtp_terms.h"
#include "search/outside/protocol.h"
#include "support/cutoff.h"
#include "support/words.h"

enum { FEWEST_MOVES_TO_GO = 16, LEAST_HANDICAP = 2 };
static const char SYNTAX_ERROR[] = "syntax error";

struct GtpServer {
  Host *host;
  FILE *out;
  Text obstacle; /* why this game or agent cannot be served; if so, there is no board */
  GtpBoard board;
  TimeSettings time;
  GtpClock clocks[2];
  char *rest;  /* of the line in hand */
  Text answer; /* to it: the result, or the cause of failure */
  bool has_quit;
};

typedef struct {
  const char *name;
  bool (*obey)(GtpServer *server);
  bool needs_board;
} Order;

static const Order *order_named(const char *name);

static bool succeed(GtpServer *server, const char *result) {
  text_add(&server->answer, result);
  return true;
}

static bool refuse(GtpServer *server, const char *cause) {
  text_add(&server->answer, cause);
  return false;
}

/* ---- Arguments ---- */

static bool is_whole_number(const char *word) {
  return word && *word && !word[strspn(word, "0123456789")];
}

static bool take_count(GtpServer *server, int *count) {
  const char *word = take_word(&server->rest);
  return is_whole_number(word) && number_read(word, false, count);
}

static bool has_more(const GtpServer *server) { return server->rest[strspn(server->rest, " ")]; }

/* The protocol's are whole, but some clients send fractions, or run past zero. */
static bool take_seconds(GtpServer *server, double *seconds) {
  return word_to_number(take_word(&server->rest), seconds);
}

static bool take_colour(GtpServer *server, int *player) {
  const char *word = take_word(&server->rest);
  for (*player = 0; word && *player < 2; ++*player) {
    const char *colour = GTP_COLOURS[*player];
    if (!strcasecmp(word, colour) || (!word[1] && tolower((unsigned char)*word) == *colour))
      return true;
  }
  return false;
}

/* ---- Who it is ---- */

static bool obey_protocol_version(GtpServer *server) { return succeed(server, "2"); }
static bool obey_name(GtpServer *server) { return succeed(server, "gameplay"); }
static bool obey_version(GtpServer *server) { return succeed(server, GP_VERSION); }

static bool obey_known_command(GtpServer *server) {
  const char *name = take_word(&server->rest);
  return succeed(server, name && order_named(name) ? "true" : "false");
}

static bool obey_list_games(GtpServer *server) { return succeed(server, server->host->game->name); }

/* Besides its title, a game has the names that its SGF's GM takes. */
static bool obey_set_game(GtpServer *server) {
  const Game *game = server->host->game;
  const char *name = take_words_until(&server->rest, NULL);
  const NotationTag *tag = notation_tag(notation_named(game, "sgf"), "GM");
  for (int i = 0; tag && i < tag->others.count; i++)
    if (!strcasecmp(name, tag->others.items[i])) return true;
  return !strcasecmp(name, game->name) || refuse(server, "unsupported game");
}

static bool obey_quit(GtpServer *server) {
  server->has_quit = true;
  return true;
}

/* ---- Setting up ---- */

static void start_clocks(GtpServer *server) {
  for (int player = 0; player < 2; player++) server->clocks[player] = gtp_clock_start(server->time);
}

static bool obey_clear_board(GtpServer *server) {
  gtp_board_clear(&server->board);
  host_new_game(server->host);
  start_clocks(server);
  return true;
}

/* Clients for Hex give the height too. */
static bool obey_boardsize(GtpServer *server) {
  int width = 0;
  if (!take_count(server, &width)) return refuse(server, SYNTAX_ERROR);
  int height = width;
  if (has_more(server) && !take_count(server, &height)) return refuse(server, SYNTAX_ERROR);
  if (width != height || !gtp_set_size(server->host, &server->board, width))
    return refuse(server, "unacceptable size");
  return obey_clear_board(server);
}

static bool obey_komi(GtpServer *server) {
  double komi = 0;
  if (!word_to_number(take_word(&server->rest), &komi)) return refuse(server, SYNTAX_ERROR);
  return gtp_set_komi(server->host, &server->board, komi) || refuse(server, "unacceptable komi");
}

static bool obey_loadsgf(GtpServer *server) {
  const char *path = take_word(&server->rest);
  int move_number = INT_MAX;
  if (!path || (has_more(server) && !take_count(server, &move_number)))
    return refuse(server, SYNTAX_ERROR);
  Text cause = {0};
  bool is_loaded =
      gtp_load_record(server->host, &server->board, path, larger_of(move_number, 1), &cause);
  if (!is_loaded) text_format(&server->answer, "cannot load file\n%s", text_string(&cause));
  text_free(&cause);
  return is_loaded;
}

static void write_vertices(GtpServer *server, const uint64_t *cells, const char *separator) {
  const Game *game = server->host->game;
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(cells, cell))
      text_format(&server->answer, "%s%s", server->answer.length ? separator : "",
                  notation_cell_name(game, server->board.notation, cell));
}

static bool is_handicap(const Board *board, int stones) {
  return stones >= LEAST_HANDICAP && stones < count_cells(board);
}

static bool place_handicap(GtpServer *server, bool is_fixed) {
  int count = 0;
  if (!take_count(server, &count)) return refuse(server, SYNTAX_ERROR);
  if (!gtp_board_is_empty(&server->board)) return refuse(server, "board not empty");
  uint64_t cells[MAX_SET_WORDS] = {0};
  bool is_found = is_handicap(&server->host->game->board, count);
  if (is_found && is_fixed) is_found = gtp_find_fixed_handicap(server->host, count, cells);
  if (is_found && !is_fixed) gtp_find_free_handicap(server->host, count, cells);
  if (!is_found || !gtp_board_set_stones(&server->board, cells))
    return refuse(server, "invalid number of stones");
  write_vertices(server, cells, " ");
  return true;
}

static bool obey_fixed_handicap(GtpServer *server) { return place_handicap(server, true); }
static bool obey_place_free_handicap(GtpServer *server) { return place_handicap(server, false); }

static bool obey_set_free_handicap(GtpServer *server) {
  const Game *game = server->host->game;
  if (!gtp_board_is_empty(&server->board)) return refuse(server, "board not empty");
  uint64_t cells[MAX_SET_WORDS] = {0};
  bool is_good = true;
  for (const char *word; is_good && (word = take_word(&server->rest));) {
    int cell = NO_CELL;
    is_good = gtp_read_vertex(game, server->board.notation, word, &cell) && !set_holds(cells, cell);
    if (is_good) set_include(cells, cell);
  }
  is_good = is_good && is_handicap(&game->board, set_size(&game->board, cells));
  return (is_good && gtp_board_set_stones(&server->board, cells)) ||
         refuse(server, "bad vertex list");
}

/* ---- Time ---- */

static bool obey_time_settings(GtpServer *server) {
  TimeSettings time = {0};
  if (!take_seconds(server, &time.main) || !take_seconds(server, &time.period) ||
      !take_count(server, &time.stones))
    return refuse(server, SYNTAX_ERROR);
  server->time = time;
  start_clocks(server);
  return true;
}

static bool obey_time_left(GtpServer *server) {
  int player = 0;
  GtpClock clock = {.is_running = true};
  if (!take_colour(server, &player) || !take_seconds(server, &clock.left) ||
      !take_count(server, &clock.stones))
    return refuse(server, SYNTAX_ERROR);
  bool is_unlimited = server->time.period > 0 && !server->time.stones;
  if (!is_unlimited) server->clocks[player] = clock;
  return true;
}

/* A player is taken to fill a third of the empty cells. */
static double allowance(const GtpServer *server, int player) {
  const Game *game = server->host->game;
  int empty = game->board.width * game->board.height;
  for (int owner = 0; owner < game->owner_count; owner++)
    empty -=
        set_size(&game->board, position_plane(game, engine_position(server->board.engine), owner));
  return gtp_clock_allowance(server->clocks[player], server->time,
                             larger_of(empty / 3, FEWEST_MOVES_TO_GO));
}

/* ---- Playing ---- */

static bool play(GtpServer *server, int player, const char *move) {
  if (server->board.moves.count == MAX_GTP_MOVES) {
    text_format(&server->answer, "the game is longer than the limit of %d moves", MAX_GTP_MOVES);
    return false;
  }
  return gtp_board_play(&server->board, player, move) || refuse(server, "illegal move");
}

/* Some clients pass on the other engine's resignation. */
static bool obey_play(GtpServer *server) {
  int player = 0;
  if (!take_colour(server, &player) || !has_more(server)) return refuse(server, SYNTAX_ERROR);
  const char *move = take_word(&server->rest);
  return !strcasecmp(move, "resign") || play(server, player, move);
}

static bool obey_undo(GtpServer *server) {
  return gtp_board_undo(&server->board) || refuse(server, "cannot undo");
}

/* A game that ends by its score is passed out. */
static const char *move_when_over(Engine *engine, int player) {
  Result result = engine_result(engine);
  bool is_scored = engine_game(engine)->endings[result.ending].kind == ENDING_SCORE;
  return !is_scored && result.winner == !player ? "resign" : "pass";
}

/* Learning an evaluation counts against the move's time. */
static bool search(GtpServer *server, Engine *engine, Text *move) {
  Cutoff cutoff = cutoff_after(allowance(server, engine_mover(engine)), NULL);
  Agent *agent = host_agent(server->host, &server->answer);
  if (!agent) return false;
  Limits limits =
      host_limits(server->host, (Limits){.seconds = cutoff_seconds_left(cutoff)}, false);
  Choice choice;
  if (!agent_choose(agent, engine, &(Request){.limits = &limits}, &choice, &server->answer))
    return false;
  engine_write_move(engine, choice.move, move);
  return true;
}

static bool choose(GtpServer *server, int player, Text *move) {
  const Engine *line = server->board.engine;
  Engine *engine = engine_create_earlier(line, engine_height(line));
  gtp_give_turn(engine, player);
  bool has_chosen = true;
  if (engine_is_over(engine))
    text_add(move, move_when_over(engine, player));
  else if (engine_mover(engine) != player)
    has_chosen = refuse(server, "the other player is in the middle of a move");
  else
    has_chosen = search(server, engine, move);
  engine_free(engine);
  return has_chosen;
}

static bool obey_genmove(GtpServer *server) {
  int player = 0;
  if (!take_colour(server, &player)) return refuse(server, SYNTAX_ERROR);
  double started = clock_seconds();
  Text text = {0};
  bool is_made = choose(server, player, &text);
  const char *move = text_string(&text);
  if (is_made && strcmp(move, "resign") != 0) is_made = play(server, player, move);
  if (is_made) succeed(server, move);
  gtp_clock_charge(&server->clocks[player], server->time, clock_seconds() - started);
  text_free(&text);
  return is_made;
}

/* It forgets earlier searches, so that the answer depends on the position alone. */
static bool obey_reg_genmove(GtpServer *server) {
  int player = 0;
  if (!take_colour(server, &player)) return refuse(server, SYNTAX_ERROR);
  host_new_game(server->host);
  return choose(server, player, &server->answer);
}

/* ---- Looking ---- */

static bool obey_final_score(GtpServer *server) {
  const Game *game = server->host->game;
  Result result;
  if (!gtp_board_score(&server->board, &result)) return refuse(server, "cannot score");
  if (result.winner == NO_PLAYER) return succeed(server, "0");
  text_add(&server->answer, result.winner ? "W+" : "B+");
  int64_t margin = result_margin(game, &result, result.winner);
  if (margin) draw_scaled(margin, game->score_scale, &server->answer);
  return true;
}

/* The rules score the board as it stands, so every stone is alive. */
static bool obey_final_status_list(GtpServer *server) {
  const char *status = take_words_until(&server->rest, NULL);
  if (!strcmp(status, "dead") || !strcmp(status, "seki")) return true;
  if (strcmp(status, "alive") != 0) return refuse(server, SYNTAX_ERROR);
  Position position = engine_position(server->board.engine);
  for (int player = 0; player < 2; player++)
    write_vertices(server, position_plane(server->host->game, position, player), "\n");
  return true;
}

static bool obey_showboard(GtpServer *server) {
  text_add(&server->answer, "\n");
  draw_position(server->host->game, engine_position(server->board.engine),
                (DrawStyle){.notation = server->board.notation}, &server->answer);
  return true;
}

/* ---- Lines ---- */

static bool obey_list_commands(GtpServer *server);

static const Order orders[] = {
    {"protocol_version", obey_protocol_version, false},
    {"name", obey_name, false},
    {"version", obey_version, false},
    {"known_command", obey_known_command, false},
    {"list_commands", obey_list_commands, false},
    {"list_games", obey_list_games, false},
    {"set_game", obey_set_game, false},
    {"quit", obey_quit, false},
    {"boardsize", obey_boardsize, true},
    {"clear_board", obey_clear_board, true},
    {"komi", obey_komi, true},
    {"fixed_handicap", obey_fixed_handicap, true},
    {"place_free_handicap", obey_place_free_handicap, true},
    {"set_free_handicap", obey_set_free_handicap, true},
    {"play", obey_play, true},
    {"genmove", obey_genmove, true},
    {"kgs-genmove_cleanup", obey_genmove, true},
    {"undo", obey_undo, true},
    {"time_settings", obey_time_settings, false},
    {"time_left", obey_time_left, false},
    {"final_score", obey_final_score, true},
    {"final_status_list", obey_final_status_list, true},
    {"loadsgf", obey_loadsgf, true},
    {"reg_genmove", obey_reg_genmove, true},
    {"showboard", obey_showboard, true},
};

static bool obey_list_commands(GtpServer *server) {
  for (size_t i = 0; i < COUNT_OF(orders); i++)
    text_format(&server->answer, "%s\n", orders[i].name);
  return true;
}

static const Order *order_named(const char *name) {
  for (const Order *order = orders; order < orders + COUNT_OF(orders); order++)
    if (!strcmp(order->name, name)) return order;
  return NULL;
}

/* As the protocol asks: no control characters, no comment, and a blank for each tab. */
static void clean(char *line) {
  char *end = line;
  for (; *line && *line != '#'; line++) {
    if (*line == '\t')
      *end++ = ' ';
    else if ((unsigned char)*line >= ' ' && *line != '\x7f')
      *end++ = *line;
  }
  *end = '\0';
}

bool gtp_owns_line(const char *line) {
  char *copy = heap_format("%s", line);
  clean(copy);
  char *rest = copy;
  const char *word = take_word(&rest);
  bool owns = is_whole_number(word) || (word && order_named(word) && strcmp(word, "quit") != 0);
  heap_free(copy);
  return owns;
}

/* An empty line ends a response, so none may be inside it. */
static void respond(GtpServer *server, bool is_done, const char *id) {
  const char *line = text_string(&server->answer);
  fprintf(server->out, "%c%s ", is_done ? '=' : '?', id);
  for (bool is_first = true; is_first || *line; is_first = false) {
    int length = (int)strcspn(line, "\n");
    if (is_first || line[strspn(line, " ")] != '\n') fprintf(server->out, "%.*s\n", length, line);
    line += length + (line[length] == '\n');
  }
  fputc('\n', server->out);
  fflush(server->out);
  text_clear(&server->answer);
}

static bool obey(GtpServer *server, const char *name) {
  const Order *order = name ? order_named(name) : NULL;
  if (!order) return refuse(server, "unknown command");
  if (order->needs_board && server->obstacle.length)
    return refuse(server, text_string(&server->obstacle));
  return order->obey(server);
}

void gtp_obey(GtpServer *server, char *line, bool is_cut) {
  is_cut = is_cut && !strchr(line, '#');
  clean(line);
  server->rest = line;
  const char *word = take_word(&server->rest);
  if (!word && !is_cut) return;
  const char *id = is_whole_number(word) ? word : "";
  if (*id) word = take_word(&server->rest);
  if (is_cut)
    text_format(&server->answer, "the line is longer than the limit of %d bytes",
                MAX_COMMAND_BYTES);
  respond(server, !is_cut && obey(server, word), id);
}

bool gtp_has_quit(const GtpServer *server) { return server->has_quit; }

/* A colour may move out of turn, which no outside engine or memory of the game could follow. */
static bool can_serve(const Host *host, Text *obstacle) {
  if (!gtp_suits(host->game, obstacle)) return false;
  if (!game_suits_minimax(host->game))
    text_add(obstacle, "GTP is for games with no secrets, cards, payoffs or simultaneous moves");
  else if (host->setup->spec->kind->settings & (TAKES_OPTIONS | TAKES_STRATEGY))
    text_format(obstacle, "GTP cannot be served by the agent %s", host->setup->spec->kind->name);
  return !obstacle->length;
}

GtpServer *gtp_server_create(Host *host, FILE *out) {
  GtpServer *server = heap_allocate(1, sizeof *server);
  *server = (GtpServer){host, .out = out};
  if (!can_serve(host, &server->obstacle)) return server;
  server->board = gtp_board_create(host->game);
  gtp_board_follow(&server->board, host->setup->start);
  return server;
}

void gtp_server_free(GtpServer *server) {
  if (!server->obstacle.length) gtp_board_free(&server->board);
  text_free(&server->obstacle);
  text_free(&server->answer);
  heap_free(server);
}
