/* The one header through which the rest of the program sees a game.
 *
 * A Game is compiled rules. It never changes, and threads may share it. An Engine is one thread's
 * line of play in a game: a stack of positions that grows by engine_play() and shrinks by
 * engine_undo(). Its buffers, and those of a MoveList, grow to what the game needs and are then
 * reused, so nothing allocates per move. */
#ifndef INTERP_GAME_H
#define INTERP_GAME_H

#include <stdbool.h>
#include <stdint.h>

#include "support/random.h"
#include "support/source.h"
#include "support/text.h"

/* ---- What a game is made of ---- */

enum {
  MAX_PLAYERS = 8,
  MAX_CELLS = 1024,
  MAX_SET_WORDS = MAX_CELLS / 64,
  MAX_SIGNALS = 16,
  DEFAULT_MAX_PLIES = 10000,
  DECIMAL_SCALE = 1000, /* a decimal is held in thousandths */
  NO_CELL = -1,
  NO_PLAYER = -1,
};

typedef enum { BOARD_NONE, BOARD_GRID, BOARD_HEXAGONAL, BOARD_GRAPH } BoardShape;

/* Coordinates count from 0, from the bottom left. A hexagonal board is drawn with each row half a
 * cell further right than the row below. */
typedef struct {
  const char *name; /* as moves write it; NULL where the index is a hole */
  int x, y, z;
} Cell;

/* A cell is an index. A set of cells is `set_words` words, with cell i at bit i % 64 of word
 * i / 64. */
typedef struct {
  BoardShape shape;
  int width, height, depth;
  int cell_count; /* holes included */
  int set_words;  /* 1, 2, 4, 8 or 16 */
  const Cell *cells;
  const int16_t *cell_at; /* [(z * height + y) * width + x], or NO_CELL */
  /* The directions of `adjacent`: the drawn lines of a graph, all eight ways on a grid. */
  int direction_count;
  const int16_t *neighbours; /* [direction * cell_count + cell], or NO_CELL */
} Board;

typedef struct {
  const char *name;
  const char *text; /* in a position */
} Player;

typedef struct {
  const char *name;
  bool is_neutral;
  const char *symbols[MAX_PLAYERS]; /* by owner; a neutral piece has only the first */
} PieceKind;

typedef enum {
  VALUE_NUMBER,
  VALUE_DECIMAL,
  VALUE_TRUTH,
  VALUE_PLAYER,
  VALUE_PIECE,
  VALUE_DIRECTION,
  VALUE_WORD,
  VALUE_CELLS,
} ValueType;

typedef enum { SINGLE, PER_PLAYER, PER_PIECE, PER_PLAYER_AND_PIECE, PER_CELL } VariableShape;

typedef struct {
  const char *name;
  ValueType type;
  VariableShape shape;
  int length;     /* its elements; [player][piece] is at player * kind_count + piece */
  int word;       /* where it starts in a position */
  bool is_rolled; /* set by a roll before `move` in `turn` */
  /* A set's `text`: a letter for each of these cells. */
  int letter_count;
  const char *const *letters;
  const int16_t *lettered_cells;
} Variable;

typedef struct {
  const char *name;
  ValueType type; /* a number, a decimal or a truth value */
  int32_t value, low, high;
} Parameter;

typedef struct {
  const char *name;
  Place place;
} Rule;

typedef enum { ENDING_WIN, ENDING_LOSE, ENDING_DRAW, ENDING_SCORE } EndingKind;

/* A `win`, `lose`, `draw` or `score` line. Ending 0 has no line: it is the draw that follows when
 * a player is stuck and no `stuck` line holds. */
typedef struct {
  EndingKind kind;
  const char *reason; /* the author's, or else one made from the line */
  Place place;
} Ending;

/* One line of a `test` block. */
typedef enum {
  STEP_POSITION,    /* position TEXT */
  STEP_PLAY,        /* play TEXT */
  STEP_POSITION_IS, /* position is TEXT */
  STEP_MOVES_ARE,   /* moves are TEXT: exactly these, in any order */
  STEP_MOVES_COUNT, /* moves count NUMBER */
  STEP_LEGAL,       /* legal TEXT: each of these */
  STEP_ILLEGAL,     /* illegal TEXT: each of these */
  STEP_MOVER,       /* mover PLAYER */
  STEP_WINNER,      /* result PLAYER wins [TEXT], where the text is the reason */
  STEP_LOSER,       /* result PLAYER loses [TEXT] */
  STEP_DRAW,        /* result draw [TEXT] */
  STEP_GOES_ON,     /* result none */
  STEP_SCORE,       /* score PLAYER is NUMBER, held in thousandths */
  STEP_PERFT,       /* perft DEPTH is NUMBER */
  STEP_BEST,        /* best TEXT depth DEPTH: the search chooses one of these */
  STEP_AVOID,       /* avoid TEXT depth DEPTH: it chooses none of these */
} StepKind;

typedef struct {
  StepKind kind;
  Place place;
  const char *text;   /* NULL where it is left out */
  const char *player; /* a name, which the test's own settings may or may not give a seat */
  int depth;
  int64_t number;
} TestStep;

typedef struct {
  const char *name;
  Place place;
  int setting_count;
  const char *const *settings; /* from its `set` lines, as NAME=VALUE */
  int step_count;
  const TestStep *steps;
} GameTest;

typedef struct Program Program;

typedef struct {
  const char *name, *about;
  /* The rule file, then each file that it extends. */
  int source_count;
  const Source *const *sources;
  /* Of the rules and the parameters' values. Comments, layout, `about`, tests, the optimiser and
   * the back end do not change it. */
  uint64_t fingerprint;

  Board board;
  int player_count, kind_count, variable_count, parameter_count, rule_count, ending_count;
  int test_count;
  const Player *players;
  const PieceKind *kinds;
  const Variable *variables;
  const Parameter *parameters;
  const Rule *rules;
  const Ending *endings;
  const GameTest *tests;

  /* A position is `position_words` words. It begins with `plane_count` sets that together fix what
   * stands on every cell: one for each player, one more for neutral pieces if there are any (these
   * are the `owner_count`), then one for each kind from `first_plane_kind` on. The kind before
   * that, if any, stands wherever no other does. */
  int position_words, plane_count, owner_count, first_plane_kind;

  bool has_chance, has_scores, has_evaluate;
  bool uses_history;      /* the rules use `repeats` */
  bool history_decides;   /* for more than to call a draw */
  bool has_late_requires; /* engine_play() may refuse a candidate */
  int32_t score_scale;    /* 1, or DECIMAL_SCALE where a score may be a decimal */
  int signal_set_count, signal_number_count;

  const Program *program;
} Game;

/* No engine of the game may be left. Like compiling, this is for the main thread only. */
void game_free(const Game *game);
void game_disassemble(const Game *game, Text *out);

/* About how many words of bytecode each job runs, judged from the code alone. */
typedef struct {
  int generate, play, signals;
} CodeSizes;

CodeSizes game_code_sizes(const Game *game);

typedef enum {
  NATIVE_NOW,        /* waits for the C compiler */
  NATIVE_WHEN_READY, /* compiles meanwhile, unless the game is freed very soon */
} NativeTiming;

/* Moves the game's engines from the VM to native code, which gives the same results. If that cannot
 * be done they stay on the VM: false, and the reason in `error`. */
bool game_go_native(const Game *game, NativeTiming timing, Text *error);
bool game_is_native(const Game *game);

/* ---- Positions ---- */

/* A view of a position's words. One from an engine is valid until the engine next changes. */
typedef struct {
  const uint64_t *words;
} Position;

/* An owner is a player, or player_count for a neutral piece. */
typedef struct {
  int owner, kind;
} Occupant;

static inline bool set_holds(const uint64_t *set, int cell) {
  return set[cell / 64] >> (cell % 64) & 1;
}

static inline const uint64_t *position_plane(const Game *game, Position position, int plane) {
  return position.words + plane * game->board.set_words;
}

/* False if the cell is empty. */
bool position_occupant(const Game *game, Position position, int cell, Occupant *occupant);
/* An element of a variable that does not hold cells, and of one that does. */
int32_t position_number(Position position, const Variable *variable, int element);
const uint64_t *position_cells(const Game *game, Position position, const Variable *variable,
                               int element);
/* These change a copy of a position's words, for engine_set_position(). */
void position_set_number(uint64_t *words, const Variable *variable, int element, int32_t value);
void position_set_mover(const Game *game, uint64_t *words, int player);
/* Adds an element of a variable, as position text writes it. */
void position_write_value(const Game *game, Position position, const Variable *variable,
                          int element, Text *out);
void position_write(const Game *game, Position position, Text *out);

/* ---- Moves ---- */

/* A move, or an outcome of a roll. In one position, one move always has the same value, whichever
 * engine of the Game made it. In different positions a value mostly means the same rule and picks,
 * which is good enough for ordering moves and for nothing else. */
typedef uint64_t Move;
#define NO_MOVE ((Move)0)

typedef struct MoveStore MoveStore;

/* All zeroes is an empty list. The caller may reorder or drop moves. */
typedef struct {
  Move *moves;
  int count, capacity;
  MoveStore *store; /* what long moves keep outside their 64 bits */
} MoveList;

void move_list_free(MoveList *list);

/* An index into the game's rules, or -1 for an outcome of a roll. */
int move_rule(const Game *game, Move move);
/* The first and the last cell that the move picks. With one cell it has only a target. */
int move_origin(const Game *game, Move move);
int move_target(const Game *game, Move move);
/* Marks in `set` every cell that the move picks. */
void move_add_cells(const Game *game, const MoveList *list, Move move, uint64_t *set);

/* ---- Playing ---- */

typedef struct Engine Engine;

/* What stopped the rules at run time: an error in them, or a limit. */
typedef struct {
  const char *message;
  Place place;          /* nowhere, for a limit that has no line */
  const char *position; /* the text of the position in which the rules were run */
} Fault;

typedef struct {
  int ending;
  /* Bit p is set if player p has the best result. With every bit set it is a draw, but a lone
   * player has won if `winner` says so. */
  uint8_t leaders;
  int winner; /* the only leader, or NO_PLAYER */
  bool is_draw;
  /* Each player's `score` in units of 1 / score_scale if the ending is one, else 0. */
  int32_t scores[MAX_PLAYERS];
} Result;

/* The player's part of one point: 1 for a win, 0 for a loss, equal parts among those who tie for
 * the lead. A lone player's draw is a half. */
double result_share(const Game *game, const Result *result, int player);
/* The player's score less the best other. */
int64_t result_margin(const Game *game, const Result *result, int player);

/* An engine at the start of the game. `setup` can fault, as any rule can. */
NEVER_NULL Engine *engine_create(const Game *game);
/* A slower engine that counts what the rules do, for budgets that must not depend on a clock. The
 * work is in simple instructions, and is the same on every machine and back end. */
NEVER_NULL Engine *engine_create_counting(const Game *game);
uint64_t engine_work(const Engine *engine);
void engine_free(Engine *engine);
const Game *engine_game(const Engine *engine);
/* NULL until the rules fail. From then on there are no moves, nothing can be played, and other
 * answers mean nothing, so a search may run to its end and look once. */
const Fault *engine_fault(const Engine *engine);

/* Each of these replaces the whole line of play and clears a fault. */
void engine_reset(Engine *engine);
void engine_copy(Engine *engine, const Engine *original);
void engine_set_position(Engine *engine, Position position);
/* On bad text: false, the cause in `error`, and the engine as it was. */
bool engine_read_position(Engine *engine, const char *text, Text *error);

Position engine_position(const Engine *engine);
/* How many times engine_undo() can be called. */
int engine_height(const Engine *engine);
/* At a roll, the player whose turn it is. */
int engine_mover(const Engine *engine);
/* Whether a roll comes next. Its outcomes are generated and played as moves, but are not plies. */
bool engine_is_chance(const Engine *engine);
/* A hash of the position alone. */
uint64_t engine_key(const Engine *engine);
/* A hash of all that `repeats` can see of the line so far, in any order; 0 if the rules never ask.
 * Two lines have the same future only if both keys agree. */
uint64_t engine_history_key(const Engine *engine);

/* The candidates: every legal move, and perhaps some that a late `require` will refuse. At a roll,
 * one entry for each equally likely face, with equal outcomes next to each other. None if the game
 * has ended. */
void engine_generate(Engine *engine, MoveList *list);
/* Only the candidates that land on another player's piece, or are already known to take one. */
void engine_generate_captures(Engine *engine, MoveList *list);
/* The same test, for a candidate of this position. */
bool engine_is_capture(const Engine *engine, const MoveList *list, Move move);
/* The legal moves, or the outcomes of the roll, each once. */
void engine_legal_moves(Engine *engine, MoveList *list);
/* How many candidates the player would have here, without listing them. */
int engine_mobility(Engine *engine, int player);

/* Plays a candidate that `list` was given in this position. False, with the engine unchanged, if it
 * turns out not to be legal. */
bool engine_play(Engine *engine, const MoveList *list, Move move);
void engine_undo(Engine *engine);
/* Plays a uniformly random legal move, or rolls, and returns it; NO_MOVE if there is none. Then
 * `list` holds enough to pass that move to move_add_cells(), or to play it again after an undo. */
Move engine_play_random(Engine *engine, MoveList *list, Random *random);

/* A game is over when a result line has ended it, which costs nothing to ask, or else when the
 * mover is stuck, which a search finds out anyway by having no candidate that can be played. */
bool engine_has_ended(const Engine *engine);
bool engine_has_move(Engine *engine);
static inline bool engine_is_over(Engine *engine) { return !engine_has_move(engine); }
/* Only for a game that is over, in either way. */
Result engine_result(Engine *engine);

typedef struct {
  int plies;
  bool is_finished; /* else it reached the ply limit, or faulted */
  Result result;
} Playout;

/* Plays a uniformly random game from here, as fast as it can be done, and leaves the engine as it
 * was. It is the game that calls of engine_play_random() play from the same seed. */
Playout engine_playout(Engine *engine, Random *random, int max_plies);
/* The move sequences of exactly `depth` plies. Each outcome of a roll counts. */
uint64_t engine_perft(Engine *engine, int depth);

/* Evaluation 0 is the file's `evaluate`, if it has one. Those from 1 on are the ones that the
 * compiler was asked for. Each is worked out as the player, and higher is better for them. */
int32_t engine_evaluate(Engine *engine, int evaluation, int player);

/* What the end rules look at, as the player: raw material for a learned evaluation. */
typedef struct {
  uint64_t sets[MAX_SIGNALS][MAX_SET_WORDS];
  int32_t numbers[MAX_SIGNALS];
} Signals;

void engine_signals(Engine *engine, int player, Signals *signals);

/* ---- Moves as text ---- */

/* The texts of a list's moves, in its order. They have no blanks, and no two are alike. */
typedef struct {
  char **texts;
  int count;
} MoveTexts;

/* `list` must come from engine_legal_moves(). */
MoveTexts move_texts(const Game *game, const MoveList *list);
void move_texts_free(MoveTexts *texts);
/* Adds the text of a legal move of this position. */
void engine_write_move(Engine *engine, Move move, Text *out);

typedef enum {
  READ_EXACTLY, /* any text of the move, in either case, with or without commas and dashes */
  READ_PREFIX,  /* also a beginning that only one move has */
} MoveReading;

/* Fills `list` with the legal moves and returns the one meant. Otherwise NO_MOVE, with the cause
 * and what would be legal in `error`. */
Move engine_read_move(Engine *engine, const char *text, MoveReading reading, MoveList *list,
                      Text *error);
/* Plays moves separated by blanks or commas, skipping move numbers such as "1.". At the first bad
 * one: false, and its number and the cause in `error`. */
bool engine_play_text(Engine *engine, const char *moves, Text *error);

/* Why a move is not legal: for each rule that came closest, the line that stopped it. */
typedef struct {
  int rule;
  Place place;
  char *message;
} Obstacle;

typedef struct {
  Obstacle *items;
  int count;
} Obstacles;

/* The game must have been compiled with `explains`. */
Obstacles engine_explain(Engine *engine, const char *move);
void obstacles_free(Obstacles *obstacles);

#endif
