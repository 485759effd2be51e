/* An Engine is one thread's line of play in a game: a stack of positions that grows by
 * engine_play() and shrinks by engine_undo(). Its buffers, and those of a MoveList, grow to what
 * the game needs and are then reused, so nothing allocates per move. */
#ifndef INTERP_ENGINE_H
#define INTERP_ENGINE_H

#include "interp/move.h"
#include "interp/position.h"
#include "interp/result.h"
#include "support/random.h"

typedef struct Engine Engine;
typedef struct Tell Tell;

/* An Engine begins with this, so that what a search asks at every node needs no call. */
typedef struct {
  const uint64_t *position;
  uint8_t *movers; /* by phase */
  int phase_word, ending_word;
} EngineHead;

static inline const EngineHead *engine_head(const Engine *engine) {
  return (const EngineHead *)engine;
}

/* What stopped the rules at run time: an error in them, or a limit. */
typedef struct {
  const char *message;
  Place place;          /* nowhere, for a limit that has no line */
  const char *position; /* the text of the position in which the rules were run */
} Fault;

/* Adds "file:line: cause, in the position ...". */
void fault_write(const Fault *fault, Text *out);
/* The same, without the position. */
void fault_write_cause(const Fault *fault, Text *out);

/* A move, or an outcome of a roll. */
typedef struct {
  Move move;
  int mover; /* at a roll, the player whose turn it is */
  bool is_roll;
  bool is_ply; /* a roll is none, and of a round only the first choice is one */
} GameStep;

/* An engine at the start of the game. `setup` can fault, as any rule can. */
NEVER_NULL Engine *engine_create(const Game *game);
/* A slower engine that counts what the rules do, for budgets that must not depend on a clock. The
 * work is in simple instructions, and is the same on every machine and back end. */
NEVER_NULL Engine *engine_create_counting(const Game *game);
uint64_t engine_work(const Engine *engine);
/* The widest sets do not fit in registers, so each unit of work takes longer than its width says.
 */
static inline double work_spill_factor(int set_words) { return set_words > 8 ? 2 : 1; }
void engine_free(Engine *engine);
const Game *engine_game(const Engine *engine);
/* NULL until the rules fail. From then on there are no moves, nothing can be played, and other
 * answers mean nothing, so a search may run to its end and look once. */
const Fault *engine_fault(const Engine *engine);
/* The line of play is as it was before the call that failed. */
void engine_clear_fault(Engine *engine);

/* Each of these replaces the whole line of play and clears a fault. */
void engine_reset(Engine *engine);
void engine_copy(Engine *engine, const Engine *original);
void engine_set_position(Engine *engine, Position position);
/* In the engine's notation, or any that cannot be mistaken for it. On bad text, or a position that
 * the rules call unsound: false, the cause in `error`, and the engine as it was. */
bool engine_read_position(Engine *engine, const char *text, Text *error);
/* Adds the position's text, in the engine's notation. */
void engine_write_position(const Engine *engine, Text *out);

/* The notation of the texts that the engine reads and writes; NULL, as at first, is our own. It
 * lasts through a reset, and engine_copy() passes it on. */
void engine_use_notation(Engine *engine, const Notation *notation);
const Notation *engine_notation(const Engine *engine);

static inline Position engine_position(const Engine *engine) {
  return (Position){.words = engine_head(engine)->position};
}
/* How many times engine_undo() can be called. */
int engine_height(const Engine *engine);
/* The step that was played at this height, which is below the engine's. */
GameStep engine_step(const Engine *engine, int height);
/* The position in which it was played. */
Position engine_position_at(const Engine *engine, int height);
/* The position at height 0, and whether that is the game's own start. */
Position engine_first_position(const Engine *engine);
bool engine_starts_as_usual(const Engine *engine);
/* A new engine, with the line of play as it was at this height. */
NEVER_NULL Engine *engine_create_earlier(const Engine *engine, int height);
/* At a roll, the player whose turn it is. */
static inline int engine_mover(const Engine *engine) {
  const EngineHead *head = engine_head(engine);
  return head->movers[head->position[head->phase_word]];
}
/* Whether a roll comes next. Its outcomes are generated and played as moves, but are not plies. */
bool engine_is_chance(const Engine *engine);
/* Whether that roll opens a turn, and is not part of a move. */
bool engine_is_opening_roll(const Engine *engine);
/* Whether players are moving together, and whether some of them have chosen already. Their choices
 * are held apart from the variables until the last is in. */
bool engine_is_in_round(const Engine *engine);
bool engine_is_mid_round(const Engine *engine);
/* The mover and whether a roll comes next, with no move. */
GameStep engine_next_step(const Engine *engine);
/* A hash of the position alone. */
uint64_t engine_key(const Engine *engine);
/* The same in two parts. `apart` has a bit for each word of the position that goes in the second.
 */
typedef struct {
  uint64_t main, apart;
} SplitKey;
SplitKey engine_split_key(const Engine *engine, uint64_t apart);
/* Stands for the mover's choice in a game with no secrets: their seat, and the position, which in a
 * round is the one from before it. */
uint64_t position_key_for_mover(const Engine *engine);
/* A hash of all that `repeats` can see of the line so far, in any order; 0 if the rules never ask.
 * Two lines have the same future only if both keys agree. */
uint64_t engine_history_key(const Engine *engine);

/* The candidates: every legal move, and perhaps some that a late `require` will refuse. At a roll,
 * one entry for each equally likely face, with equal outcomes next to each other. None if the game
 * has ended. */
void engine_generate(Engine *engine, MoveList *list);
/* Only the candidates that land on another player's piece, or are already known to take one. */
void engine_generate_captures(Engine *engine, MoveList *list);
/* Those of them whose target is this cell. */
void engine_generate_captures_on(Engine *engine, MoveList *list, int cell);
/* The same test, for a candidate of this position. */
bool engine_is_capture(const Engine *engine, const MoveList *list, Move move);
/* The legal moves, or the outcomes of the roll, each once. */
void engine_legal_moves(Engine *engine, MoveList *list);

typedef enum { SIFTED_WINS, SIFTED_ALL, SIFTED_SOME } Sifted;

/* These two are for a game that `has_threats`. There two players take turns, and the game ends only
 * by the mover's win, or in a draw if the mover is stuck. This lists the moves that win, if there
 * are any. Otherwise it lists all moves but those after which the other player can win at once. */
Sifted engine_sift(Engine *engine, MoveList *list);
/* On how many empty cells a piece of the player's would win, were it allowed there now. */
int engine_threats(Engine *engine, int player);

/* How many candidates the player would have here, without listing them. */
int engine_mobility(Engine *engine, int player);

/* Plays a candidate that `list` was given in this position. False, with the engine unchanged, if it
 * turns out not to be legal. */
bool engine_play(Engine *engine, const MoveList *list, Move move);
void engine_undo(Engine *engine);
/* As engine_evaluate(), for the mover, once the legal move's own rule has run and nothing more. */
int32_t engine_evaluate_move(Engine *engine, const MoveList *list, Move move, int evaluation);

typedef struct {
  const Tell *tell;
  PlayerSet audience;
  Position values; /* for the tell's items */
} Told;

/* Goes through what the last step told, from a Told of all zeroes. False after the last. */
bool engine_next_told(const Engine *engine, Told *told);
/* The null move, for a search: the next player's turn begins, and no rule runs. It is undone as a
 * move is. */
void engine_pass(Engine *engine);
/* Whether the `require` lines that follow `move` in `turn` fail for the mover as things stand, so
 * that the next move must mend that. */
bool engine_is_in_check(Engine *engine);
/* Plays a legal move of this position, with `list` as scratch. False if it is not one. */
bool play_move(Engine *engine, MoveList *list, Move move);
/* Plays a uniformly random legal move, or rolls, and returns it; NO_MOVE if there is none. Then
 * `list` holds enough to pass that move to move_add_cells(), or to play it again after an undo. */
Move engine_play_random(Engine *engine, MoveList *list, Random *random);

/* A game is over when a result line has ended it, which costs nothing to ask, or else when the
 * mover is stuck, which a search finds out anyway by having no candidate that can be played. */
static inline bool engine_has_ended(const Engine *engine) {
  return engine_head(engine)->position[engine_head(engine)->ending_word];
}
bool engine_has_move(Engine *engine);
static inline bool engine_is_over(Engine *engine) { return !engine_has_move(engine); }
/* Sets aside a `draw` line that has ended the game here, as players may who do not claim it. False,
 * with nothing changed, unless the mover then has a move and the game suits minimax. */
bool engine_play_on(Engine *engine);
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

#endif
