/* A Game is compiled rules: what it is made of. It never changes, and threads may share it. */
#ifndef INTERP_GAME_H
#define INTERP_GAME_H

#include "interp/deck.h"
#include "interp/field.h"
#include "support/source.h"
#include "support/text.h"

enum {
  MAX_PLAYERS = 8,
  MAX_SIGNALS = 16,
  DEFAULT_MAX_PLIES = 10000,
  DECIMAL_SCALE = 1000, /* a decimal is held in thousandths */
  NO_PLAYER = -1,
  NO_RULE = -1,
  MAX_STACK_HEIGHT = 256,
};

/* Bit p stands for player p. */
typedef uint8_t PlayerSet;

static inline PlayerSet player_alone(int player) { return (PlayerSet)(1U << player); }

typedef struct {
  const char *name;
  const char *text; /* in a position */
  PlayerSet team;   /* the player, and any partners */
} Player;

typedef struct {
  const char *name;
  bool is_neutral;
  const char *symbols[MAX_PLAYERS]; /* by owner; a neutral piece has only the first */
} PieceKind;

typedef struct {
  const char *name;
  ValueType type; /* a number, a decimal or a truth value */
  int32_t value, low, high;
  bool is_addition; /* the game's first edition lacks it */
} Parameter;

static inline int parameter_scale(const Parameter *parameter) {
  return parameter->type == VALUE_DECIMAL ? DECIMAL_SCALE : 1;
}

typedef struct {
  const char *name;
  Place place;
  bool is_untraced; /* moves do not show each use: a `can` asks, or it follows another rule */
  bool is_secret;
} Rule;

typedef enum { ENDING_WIN, ENDING_LOSE, ENDING_DRAW, ENDING_SCORE, ENDING_PAYOFF } EndingKind;

/* A `win`, `lose`, `draw`, `score` or `payoff` line. Ending 0 has no line: it is the draw that
 * follows when a player is stuck and no `stuck` line holds. */
typedef struct {
  EndingKind kind;
  const char *reason; /* the author's, or else one made from the line */
  Place place;
} Ending;

typedef struct GameTest GameTest;
typedef struct Look Look;
typedef struct Notation Notation;
typedef struct PickGroup PickGroup;
typedef struct Program Program;

struct Game {
  const char *name, *about;
  /* If the file changes the rules of a game that it extends but keeps its `about`: the name of the
   * game that `about` tells of, and the file's `extends`. Else NULL, and nowhere. */
  const char *about_game;
  Place about_inherited_at;
  /* The rule file, then each file that it extends. */
  int source_count;
  const Source *const *sources;
  /* Of the rules and the parameters' values. Comments, layout, `about`, `look`, `notation`,
   * `sound`, tests, the optimiser and the back end do not change it. */
  uint64_t fingerprint;
  /* What the fingerprint leaves out: a hash of where statements end. Two games have the same rules
   * only if both agree. They are kept apart because stored files of version 1 hold the first alone.
   */
  uint64_t statement_ends;

  Board board;
  Deck deck;
  int player_count, kind_count, variable_count, parameter_count, rule_count, ending_count;
  /* The text that holds only tests, which compile_again() spares itself. */
  int test_stretch_count;
  const Place *test_stretches;
  int test_count;
  const Player *players;
  const PieceKind *kinds;
  const Field *fields;    /* PLANE_FIELDS of them, and then the variables */
  const Field *variables; /* within `fields` */
  /* With `stacks`: how high one may be, and the last two of the variables. Else 0 and NULL. */
  int highest_stack;
  const Field *stack_fields;
  const Field *revealed; /* the variable that marks pieces whose kinds all see, or NULL */
  /* Strategy i is evaluation `first_strategy + i`: see engine_evaluate(). */
  int strategy_count, first_strategy;
  const char *const *strategy_names;
  const bool *is_decimal_evaluation; /* by evaluation: whether it gives thousandths */
  const Look *look;
  int notation_count;
  const Notation *notations; /* the first is our own */
  const Parameter *parameters;
  const Rule *rules;
  const Ending *endings;
  const GameTest *tests;

  /* See interp/choice.h. */
  int64_t choice_count;
  int pick_group_count;
  const PickGroup *pick_groups;

  /* A position is `position_words` words. It begins with `plane_count` sets that together fix what
   * stands on every cell: one for each player, one more for neutral pieces if there are any (these
   * are the `owner_count`), then one for each kind from `first_plane_kind` on. The kind before
   * that, if any, stands wherever no other does. */
  int position_words, plane_count, owner_count, first_plane_kind;

  bool has_chance, has_scores, has_evaluate;
  bool has_payoffs, has_teams;
  bool has_rounds;        /* in which players move together */
  bool has_secrets;       /* apart from the choices of a round; also if anyone is told anything */
  bool has_sight;         /* pieces may be hidden */
  bool has_silence;       /* a move may pass unseen */
  bool uses_history;      /* the rules use `repeats` */
  bool history_decides;   /* for more than to call a draw */
  bool has_late_requires; /* engine_play() may refuse a candidate */
  bool has_stuck_rule;
  bool has_threats; /* see engine_sift() */
  bool has_checks;  /* see engine_is_in_check() */
  /* A bit for each of the board's directions along which the move rules gather cells into groups.
   */
  uint32_t group_directions;
  /* The turnings of the board that the rules are proved not to tell from the original, which is
   * left out. A position and its image have the same value. There may be more than are proved. */
  int symmetry_count;
  const Symmetry *symmetries;
  int32_t score_scale; /* 1, or DECIMAL_SCALE where a score may be a decimal */
  int signal_set_count, signal_number_count;

  const Program *program;
};

static inline PlayerSet all_players(const Game *game) {
  return (PlayerSet)((1U << game->player_count) - 1);
}

/* Whether the searches for boards can play it: all is seen, players move one at a time, and each
 * wants only to come first. Any other game is played from what each player knows. */
static inline bool game_suits_minimax(const Game *game) {
  return !game->has_secrets && !game->has_rounds && !game->has_payoffs && !game->has_teams &&
         !game->deck.face_count;
}

/* An owner is a player, or player_count for a neutral piece. */
typedef struct {
  int owner, kind;
} Occupant;

static inline int32_t buried_code(const Game *game, Occupant piece) {
  return 1 + piece.owner * game->kind_count + piece.kind;
}

static inline Occupant buried_piece(const Game *game, int32_t code) {
  return (Occupant){(code - 1) / game->kind_count, (code - 1) % game->kind_count};
}

static inline const char *occupant_symbol(const Game *game, Occupant piece) {
  return game->kinds[piece.kind].symbols[piece.owner % game->player_count];
}

/* No engine of the game may be left. */
void game_free(const Game *game);

#endif
