/* libgameplay: compiles the rules of a board game, plays it, and searches it.
 * docs/library.md is the guide, and the programs in examples/ show each part.
 *
 * OBJECTS. A gp_game never changes, and any number of threads may share it. Every other object is
 * for one thread at a time, which may be any thread. Objects may be freed in any order, and each
 * free function accepts NULL. No other argument may be NULL, unless that is said.
 *
 * RECORDS. The structs whose members are shown here are only ever made by the library, and may gain
 * members at their ends. A record or a string belongs to the object that gave it. Those of a game
 * and of diagnostics last until that is freed. Those of a state or a searcher last until the next
 * call on that object. All text is UTF-8.
 *
 * FAILURE. The library never prints, exits or aborts. A call that fails leaves its object as it
 * was, except as gp_status says, and the object's error function tells the cause. */
#ifndef GAMEPLAY_H
#define GAMEPLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GP_VERSION "1.1.0"

/* Of the library that is running. */
const char *gp_version(void);

typedef enum {
  GP_OK = 0,
  /* The call cannot be made as asked: an illegal move, a bad text, an index out of range. */
  GP_REFUSED = 1,
  /* The rules do not compile. */
  GP_BAD_RULES = 2,
  /* The rules failed as they ran, say by dividing by zero. A state then fails every call until it
   * is reset, reads a position, or undoes a step. */
  GP_RULES_FAILED = 3,
  /* There is no more memory, or no thread can be started. The state, searcher or batch that the
   * call was on can then only be freed, which releases all that it held. Every other object is
   * unharmed. */
  GP_OUT_OF_MEMORY = 4,
} gp_status;

enum { GP_NOBODY = -1, GP_NO_CELL = -1 };

/* ---- Games ---- */

typedef struct gp_game gp_game;
typedef struct gp_diagnostics gp_diagnostics;

typedef enum {
  /* Waits for the system's C compiler to make the rules faster. If that cannot be done, there is a
   * warning, and the game runs on the VM with the same results. */
  GP_NATIVE = 1,
  GP_UNOPTIMISED = 2,
} gp_compile_flag;

/* Compiles rules. `name` is for messages, and `extends` looks beside it. `params` is NULL, or a
 * list of "NAME=VALUE" that ends with NULL. `flags` is 0, or gp_compile_flags joined by `|`.
 * `*game` is NULL unless the status is GP_OK. `diagnostics` may be NULL; else it receives the
 * errors and warnings, or NULL if memory ran out. */
gp_status gp_compile(const char *name, const char *text, size_t length, const char *const *params,
                     unsigned flags, gp_game **game, gp_diagnostics **diagnostics);
/* The same, for the path of a rule file or the name of a bundled game. */
gp_status gp_load(const char *name, const char *const *params, unsigned flags, gp_game **game,
                  gp_diagnostics **diagnostics);
void gp_game_free(gp_game *game);

/* The file name of a bundled game, such as "chess.game", for gp_load(). NULL past the last. */
const char *gp_bundled_game(int index);

typedef enum { GP_NO_BOARD = 0, GP_GRID = 1, GP_HEXAGONAL = 2, GP_GRAPH = 3 } gp_board_shape;

typedef struct {
  const char *name, *about;
  int player_count;
  const char *const *players; /* in turn order */
  int rule_count;
  const char *const *rules; /* the names of the move rules */
  int param_count;
  int64_t choice_count; /* see gp_choice */
  bool has_chance, has_scores, is_native;
  /* A hexagonal board is drawn with each row half a cell further right than the row below. */
  gp_board_shape shape;
  int width, height, depth;
  int cell_count;      /* holes included */
  int direction_count; /* the drawn lines of a graph, or all the ways from a cell to the next */
  bool has_secrets;    /* see "What a player knows" */
  bool has_rounds;     /* in which players choose at once */
  bool has_payoffs, has_teams;
  const int *teams; /* by player: the first player of their team */
} gp_game_info;

const gp_game_info *gp_game_describe(const gp_game *game);

typedef struct {
  const char *name;
  double value, low, high; /* a truth value is 0 or 1 */
} gp_param;

/* NULL past the last. */
const gp_param *gp_game_param(const gp_game *game, int index);

typedef struct {
  const char *name;      /* as moves write it */
  int x, y, z;           /* from 0, from the bottom left */
  const int *neighbours; /* by direction: a cell, or GP_NO_CELL */
} gp_cell;

/* NULL for a hole, and past the last. */
const gp_cell *gp_game_cell(const gp_game *game, int index);

/* Runs the rules' tests and plays random games, as `gameplay check` does, for at most `seconds`, or
 * 0 for its usual limit. GP_BAD_RULES if the findings hold an error. */
gp_status gp_game_check(const gp_game *game, uint64_t seed, double seconds,
                        gp_diagnostics **findings);

/* ---- Diagnostics ---- */

typedef struct {
  bool is_error;    /* else a warning */
  const char *file; /* NULL if it has no place, and then line and column are 0 */
  int line, column; /* from 1; a column is a character */
  const char *message;
  const char *hint; /* or NULL */
  const char *text; /* all of it in whole lines, with an excerpt, as the command line shows it */
  int length;       /* the characters that it is about, from that column on */
} gp_diagnostic;

/* NULL past the last. `diagnostics` may be NULL, which has none. */
const gp_diagnostic *gp_diagnostics_get(const gp_diagnostics *diagnostics, int index);
void gp_diagnostics_free(gp_diagnostics *diagnostics);

/* ---- States ---- */

/* A game in play: a position, and the steps that led to it. A step is a move or an outcome of a
 * roll.
 */
typedef struct gp_state gp_state;

/* At the start of the game. */
gp_status gp_state_create(const gp_game *game, gp_state **state);
/* A new state with the same position and steps. */
gp_status gp_state_copy(const gp_state *original, gp_state **state);
void gp_state_free(gp_state *state);
/* Why the last call failed, or "". */
const char *gp_state_error(const gp_state *state);

/* From now on the state reads and writes moves and positions in a notation of the game, as under
 * --notation, and so does a search of it. It starts in "own". */
gp_status gp_state_use_notation(gp_state *state, const char *name);

gp_status gp_state_reset(gp_state *state);
/* Starts afresh from the text of a position. */
gp_status gp_state_read_position(gp_state *state, const char *text);
gp_status gp_state_write_position(gp_state *state, const char **text);

typedef struct {
  int steps;    /* that can be undone */
  int mover;    /* at a roll, the player whose turn it is */
  bool is_roll; /* the "moves" are then its outcomes */
  bool is_over;
  /* The rest is for a game that is over. */
  int winner; /* or GP_NOBODY */
  bool is_draw;
  const char *reason;
  const double *shares; /* each player's part of one point */
  const double *scores; /* by player; 0 unless the game ended by `score` or `payoff` */
  /* By player: the amount of a `payoff` line. After any other line the leaders share +1 and the
   * rest share -1, and a draw pays nothing; but where there is no rival, a `score` is the payoff.
   */
  const double *payoffs;
  /* For a game that goes on: the mover chooses in a round. Its choices are played one by one, in
   * turn order, and change nothing that can be seen until the last is in. */
  bool is_in_round;
} gp_turn;

gp_status gp_state_turn(gp_state *state, const gp_turn **turn);

/* ---- Moves ---- */

/* A move is named by its index among the legal moves, which holds until the state changes or is
 * narrowed. What names it for good is its text, or its choices. The order of the moves tells the
 * mover no secret. */
gp_status gp_state_count_moves(gp_state *state, int *count);

typedef struct {
  const char *text;
  const char *rule; /* NULL for an outcome of a roll */
  int pick_count;
  int choice_count;
  const int64_t *choices; /* its rule, if it has one, and then its picks */
  double chance;          /* of an outcome of a roll; 0 for a move */
} gp_move;

gp_status gp_state_move(gp_state *state, int index, const gp_move **move);
gp_status gp_state_play(gp_state *state, int index);
/* Plays moves and outcomes such as "e2e4 e7e5", as --moves does: all of them, or else none. */
gp_status gp_state_play_text(gp_state *state, const char *moves);
/* Plays any legal move with equal chance, or rolls fairly. Any `*seed` will do, and it is moved on.
 */
gp_status gp_state_play_random(gp_state *state, uint64_t *seed);
gp_status gp_state_undo(gp_state *state);
/* Whole lines that say that the move is legal, or name each line of the rules that stops it. */
gp_status gp_state_explain(gp_state *state, const char *move, const char **text);

/* ---- Whole games, as PGN, PDN, SGF or a list of moves ---- */

typedef struct {
  int game_count; /* in the whole text */
  /* "NAME=VALUE" for each param that the record has otherwise than the state's game, then NULL. */
  const char *const *params;
  int tag_count;
  const char *const *tag_names, *const *tag_values;
  const char *warnings; /* whole lines, or "" */
} gp_record;

/* Describes the game with this number, from 1, in a text of any of the formats. It plays nothing.
 */
gp_status gp_state_inspect_record(gp_state *state, const char *text, size_t length, int number,
                                  const gp_record **record);
/* The same, and the state starts afresh and plays that game. It is refused if there are `params`:
 * compile the rules again with those first. */
gp_status gp_state_read_record(gp_state *state, const char *text, size_t length, int number,
                               const gp_record **record);
/* All of the state's game, secrets included. `format` is "list", which every game has, or "pgn",
 * "pdn" or "sgf". `names` is NULL, or has a text or NULL for each player. */
gp_status gp_state_write_record(gp_state *state, const char *format, const char *const *names,
                                const char **text);

/* ---- The parts of a move ---- */

typedef enum {
  GP_CHOICE_FINISH = 0, /* no further pick, where a longer move begins alike */
  GP_CHOICE_RULE = 1,   /* the value is an index into `rules` */
  GP_CHOICE_NUMBER = 2,
  GP_CHOICE_DECIMAL = 3, /* in thousandths */
  GP_CHOICE_TRUTH = 4,
  GP_CHOICE_PLAYER = 5,
  GP_CHOICE_PIECE = 6,
  GP_CHOICE_DIRECTION = 7,
  GP_CHOICE_WORD = 8,
  GP_CHOICE_CELL = 9,  /* an index for gp_game_cell() */
  GP_CHOICE_ITEM = 10, /* a place in a list, from 0, whose items have no lasting value */
  GP_CHOICE_CARD = 11, /* its face, from 0, in the order of the `cards` lines */
} gp_choice_type;

/* A move is a run of choices: its rule, then a value for each pick. A choice has a number that
 * means the same in every position and for every player. Numbers are below the game's choice_count,
 * except for a picked number that lies 256 or more into its range. */
typedef struct {
  int64_t number;
  gp_choice_type type;
  const char *rule; /* NULL for a roll, and for GP_CHOICE_FINISH */
  const char *name; /* of the pick; NULL if it is none */
  int32_t value;
  const char *text; /* of the value: "e4", "queen", "3" */
} gp_choice;

/* One pick of a legal move. */
gp_status gp_state_pick(gp_state *state, int move_index, int pick_index, const gp_choice **choice);
/* What a number means. The position plays no part. */
gp_status gp_state_describe_choice(gp_state *state, int64_t number, const gp_choice **choice);

/* The choices that may come next, in rising order. There are none once the choices made are a whole
 * move that no other goes on from: then play move 0. */
gp_status gp_state_choices(gp_state *state, const int64_t **numbers, int *count);
/* Narrows the legal moves, as the calls above count and index them, to those that go on with this
 * choice. */
gp_status gp_state_choose(gp_state *state, int64_t number);
/* Takes back all the choices made. Whatever changes the position does so too. */
gp_status gp_state_clear_choices(gp_state *state);

/* ---- Drawing ---- */

/* What stands on the board, and the variables in words. gp_game_cell() says where each cell lies.
 */
typedef struct {
  /* By cell. On an empty one the texts are NULL; a neutral piece's owner is GP_NOBODY too. */
  const int *owners;
  const char *const *kinds, *const *symbols;
  /* The variables that have a value on each cell: layer_texts[layer][cell], NULL at a hole. */
  int layer_count;
  const char *const *layer_names, *const *const *layer_texts;
  /* The others, such as "score" and "white 2, black 0". */
  int caption_count;
  const char *const *caption_names, *const *caption_texts;
  const int *captions_above; /* by caption: nonzero if it belongs above the board */
  /* By cell, and each text may be NULL. A stack of two or more has its symbols from the bottom up,
   * with blanks between them; the arrays above tell of its top. Colours are as "#d23b31". */
  const int *heights;
  const char *const *stacks, *const *glyphs, *const *piece_colours;
  const char *const *marks, *const *labels, *const *cell_colours;
  /* Each edge lies along the side of a cell that faces the place (x + dx, y + dy). */
  int edge_count;
  const int *edge_cells, *edge_dxs, *edge_dys;
  const char *const *edge_colours;
  int is_chequered, is_on_crossings;
  /* The files and ranks to draw. On a board that grows, they go on round its edges. */
  int first_x, first_y, width, height;
  /* By cell, in a player's view: nonzero if it is hidden, and so may not be empty. A piece of a
   * hidden kind is of the kind "unknown", with the symbol "*". */
  const int *unseen;
} gp_scene;

gp_status gp_state_scene(gp_state *state, const gp_scene **scene);

/* ---- What a player knows ---- */

/* A state holds every secret, and the calls above give them away: the position, the scene, the
 * moves, an explanation, an error. The calls here give only what `player` has seen. They are
 * refused for a player that the game does not have. */

/* The visible part of the position. Its text has ? for what is hidden, and cannot be read back. */
gp_status gp_state_write_view(gp_state *state, int player, const char **text);
gp_status gp_state_view_scene(gp_state *state, int player, const gp_scene **scene);

/* All that a player has seen and chosen since the state's first position. */
typedef struct {
  uint64_t key;     /* equal for games that the player cannot tell apart: the information state */
  const char *text; /* "holding J, after check, bet" */
} gp_knowledge;

gp_status gp_state_knowledge(gp_state *state, int player, const gp_knowledge **knowledge);

/* ---- Searching ---- */

typedef struct gp_searcher gp_searcher;

/* It starts as "best", with seed 1, one thread and the usual memory. */
gp_status gp_searcher_create(const gp_game *game, gp_searcher **searcher);
void gp_searcher_free(gp_searcher *searcher);
/* Why the last call failed, or "". */
const char *gp_searcher_error(const gp_searcher *searcher);

/* An AGENT text of the command line, such as "mcts" or "alphabeta:weights=FILE". It needs no limit,
 * and cannot have `evaluate`, which belongs in the rules. */
gp_status gp_searcher_set_agent(gp_searcher *searcher, const char *agent);
/* More threads help only a search with no limit of depth or nodes. 0 megabytes is the usual. */
gp_status gp_searcher_set_resources(gp_searcher *searcher, int threads, int megabytes);
/* Forgets all earlier searches. With limits of depth or nodes, the same seed and the same searches
 * then give the same moves. */
gp_status gp_searcher_new_game(gp_searcher *searcher, uint64_t seed);

typedef enum { GP_UNKNOWN = 0, GP_WIN = 1, GP_LOSS = 2, GP_DRAW = 3 } gp_outcome;

/* For the player to move. */
typedef struct {
  /* Below 1 while the first search of a game learns how to judge it; the rest is then empty. */
  double learned;
  const char *move;   /* for gp_state_play_text(); "" in a progress report that has none yet */
  const char *line;   /* the play that it expects, from that move on */
  bool has_value;     /* false for an agent that judges nothing */
  const char *value;  /* "+35", "62.5%" or "win in 3" */
  double expectation; /* the expected share of the point, from 0 to 1 */
  gp_outcome outcome; /* only what is proven */
  int plies;          /* to a proven win or loss */
  int depth;
  uint64_t nodes;
  double seconds;
} gp_report;

/* Called on the thread that searches, after each depth and several times a second. Returning false
 * stops the search. It must return, and may make no call on that searcher but gp_searcher_stop().
 */
typedef bool gp_progress(void *context, const gp_report *so_far);
/* `progress` may be NULL. */
void gp_searcher_set_progress(gp_searcher *searcher, gp_progress *progress, void *context);

/* Finds a move in a state of the searcher's game that is not over and not at a roll. It ends at the
 * first limit that it reaches, where 0 is none. If all are 0 it takes the agent's; without those,
 * it goes on until it is stopped or has a proof. However it ends, the move is legal.
 *
 * In a game with secrets or rounds, it searches from what the mover knows, and may mix its moves.
 *
 * Unless the rules or the agent bring an evaluation, the first search learns one. That takes a few
 * seconds beyond the limits, can be stopped too, and is kept in the user's cache folder. */
gp_status gp_search(gp_searcher *searcher, const gp_state *state, int depth, uint64_t nodes,
                    double seconds, const gp_report **report);
/* Ends the search under way, or else the next one, with the best move so far. Any thread may call
 * it at any time, and so may a signal handler. */
void gp_searcher_stop(gp_searcher *searcher);

/* ---- Batches ---- */

/* Many games of the same rules, played by action number and seen as arrays, for learners. It rolls
 * the dice itself. Its buffers grow to what the game needs, and then no step allocates.
 *
 * An action is the number of a gp_choice, below the game's choice_count. A move's actions are its
 * picks and then its rule, less each that is forced; but every move takes at least one. So a stone
 * in Go is its cell, and a pass is the rule `pass`. GP_ACTION_MORE passes over what is offered, to
 * reach the next 256 values of a number, or the next of several moves with the same picks.
 *
 * Every array is the caller's, and has a row for each game. After GP_RULES_FAILED, each call fails
 * until the batch is reset. */
typedef struct gp_batch gp_batch;

enum { GP_ACTION_MORE = 0, GP_MOVER = -1 };

typedef enum {
  /* A game that ends is replaced by a new one within the same step. */
  GP_AUTO_RESET = 1,
} gp_batch_flag;

/* It must be reset before it is played. A game is cut short after `max_moves` moves, or 10,000 if
 * that is 0. Refused for a size outside 1 to 16,777,216, a negative limit, or rules whose
 * observation would have more numbers than that. */
gp_status gp_batch_create(const gp_game *game, int size, int max_moves, unsigned flags,
                          gp_batch **batch);
void gp_batch_free(gp_batch *batch);
/* Why the last call failed, or "". */
const char *gp_batch_error(const gp_batch *batch);

/* An observation is a row of numbers, in parts that lie one after another. docs/python.md says what
 * each holds. */
typedef struct {
  const char *name;
  int offset, size;
  int dimensions;
  const int *shape; /* the last index changes fastest */
} gp_observation_part;

int gp_batch_observation_size(const gp_batch *batch);
/* NULL past the last. It lasts as long as the batch. */
const gp_observation_part *gp_batch_observation_part(const gp_batch *batch, int index);

/* Starts every game afresh: from a copy of `start`, or from the game's own start if that is NULL.
 * Later games start there too. Game i's dice depend only on the seed, on i and on its own play. A
 * game that the dice end before anyone has chosen is dealt again; if 1,000 in a row are, it is
 * refused, and the batch must be reset again. */
gp_status gp_batch_reset(gp_batch *batch, uint64_t seed, const gp_state *start);
/* Takes one action in each game; that of a game that has ended is ignored. If any is not legal the
 * call is refused, and no game changes. `rewards` has a column for each player, and is 0 but for
 * the payoffs of a game that this step ends. The other two tell whether it did, or cut the game
 * short. */
gp_status gp_batch_step(gp_batch *batch, const int32_t *actions, float *rewards, bool *terminated,
                        bool *truncated);
/* What the player sees, or with GP_MOVER each game's mover. It is made from their view alone.
 * `masks` has choice_count columns: 1 for each action that this player may take now, and else 0. */
gp_status gp_batch_observe(gp_batch *batch, int player, float *observations, int8_t *masks);
/* Each game's mover, or GP_NOBODY if it has ended; and how many actions their move has had. */
gp_status gp_batch_turns(gp_batch *batch, int32_t *movers, int32_t *actions_taken);
/* The next action of a move that is drawn evenly from those still possible, as the agent `random`
 * plays; 0 for a game that has ended. It leaves the dice as they are. */
gp_status gp_batch_random_actions(gp_batch *batch, int32_t *actions);

/* Makes a state of the same game into a copy of one game, as it was before the move in hand. */
gp_status gp_batch_get_state(gp_batch *batch, int index, gp_state *state);
/* The next action towards a move, given as text. Refused if it is not legal, or if the actions so
 * far have ruled it out. */
gp_status gp_batch_find_action(gp_batch *batch, int index, const char *move, int32_t *action);

#ifdef __cplusplus
}
#endif

#endif
