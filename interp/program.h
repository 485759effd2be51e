/* Compiled rules: what grammar/ makes and interp/ runs.
 *
 * Each path through a move rule ends at a site. A Move is its site in the low 16 bits, then the
 * values of the picks on that path; making it runs the site's routine. Where the picks do not fit,
 * as in a chain, the move is stored: generation leaves its whole position in the MoveList. */
#ifndef INTERP_PROGRAM_H
#define INTERP_PROGRAM_H

#include "interp/choice.h"
#include "interp/vm/machine.h"

enum {
  CELL_BITS = 10,
  MAX_SITES = 1 << SITE_BITS,
  MAX_CANDIDATES = 4000000,
  MAX_FACES = 4096,
  MAX_WAYS_TO_FALL = 50000, /* of a handful of dice */
  MAX_POSITION_BYTES = 64 << 10,
  NO_ROUTINE = -1,
  /* The ending word is the ending, then the player whose line it was, then the set of any others
   * for whom it held after a round. */
  ENDING_ACTOR_SHIFT = 20,
  ENDING_MASK = (1 << ENDING_ACTOR_SHIFT) - 1,
  ENDING_PARTNERS_SHIFT = ENDING_ACTOR_SHIFT + 3,
  TELL_SHIFT = MAX_PLAYERS, /* a head word is who is told, then the tell's number from 1 */
};

_Static_assert((int)WIDEST_SET == MAX_SET_WORDS, "machine.h can include nothing that says so");

typedef enum { PICK_CELL, PICK_NUMBER, PICK_LISTED } PickKind;
typedef enum { CASE_AS_IS, CASE_UPPER, CASE_LOWER } LetterCase;

/* Either a literal, or the value of the latest pick that `source` made. */
typedef struct {
  const char *literal;
  int source;
  LetterCase letter_case;
} TextPart;

typedef struct {
  PickKind kind;
  int source;               /* the same for every copy of one `pick` line */
  const char *const *texts; /* by value, for PICK_LISTED */
  int text_count;           /* 0 for cards, whose texts the deck has */
  int part_count;
  const TextPart *parts;
  bool is_secret;
  bool is_dealt;

  /* For its choices: see interp/choice.h. */
  int rule, group;
  const char *name;
  PickType type;
  const int32_t *values; /* by what a move holds; NULL if that is the value itself */
  int32_t low, high;     /* of the values; an empty range if no move has this pick */
} Pick;

/* Bits of the move, added to `value`. With no width the value is fixed. */
typedef struct {
  int pick;
  int shift, width;
  int32_t value;
} MoveBits;

typedef struct {
  int rule;    /* -1 for a roll */
  int routine; /* for a stored move, only what follows it; that may be nothing */
  bool is_stored;
  bool merges;        /* with a stored move of the same rule, first pick and final position */
  bool is_distinct;   /* it merges whatever the first pick */
  bool may_have_twin; /* another legal move with the same rule and picks */
  bool is_late;       /* its routine may refuse it */
  int field_count;
  const MoveBits *fields;
  MoveBits origin, target; /* NO_CELL where there is none */
} Site;

/* Whose turn it is, and how far it has got. Each player has one phase for each roll that opens
 * `turn` and then one for choosing a move; these come first, player by player. The rest
 * lie within a turn: a roll, a choice after one, or a part of a round. */
typedef struct {
  int mover;
  bool is_roll;
  Place place;  /* of the roll */
  int generate; /* leaves late requires to the sites */
  int legal;
  bool aims_exactly; /* `generate` emits only the moves that land within the machine's aim */
  int history;       /* remembers the position for `repeats`, if the rules use that */
  /* It may go on to another phase: past a roll under an `if` that does not hold, past a player who
   * has no move in a round, or through a part of the turn that needs no choice. */
  int skip;
  int turn_of;       /* the mover, but in a round the player whose `turn` holds it */
  bool is_automatic; /* it has no moves of its own, and is left by `skip` */
  bool is_in_round;
  bool opens_turn;   /* it follows the start of the turn with no change to the position */
  bool sorts_copies; /* the deck has some, and no local holds a card */
  bool needs_settling;
  /* Of a choice after a roll: its rule, which of that rule's it is for this mover, from 1, and the
   * locals that wait in the position. */
  int rule, ordinal;
  int held_count;
  const Field *held;
} Phase;

typedef struct {
  int after_move, stuck, signals, check_test;
  int sound; /* gives the number of the first line that fails, from 1, or 0 */
  /* If the game `has_threats`. The first emits the moves that win and gives -1, or else emits those
   * that do not lose at once and gives how many moves there are. The second counts the threats. */
  int sifting, counting;
  const int *evaluations;
  /* The bits of a position that the player may see. `sight` works out which of them are hidden for
   * now: cells, kinds, and veils. It is NO_ROUTINE if none ever are. */
  const uint64_t *may_see;
  int sight, veil_count;
  const BitSpan *veils;
} PlayerRoutines;

typedef enum { TELL_VALUES, TELL_KINDS, TELL_SILENCE } TellKind;

/* A `tell`, a `reveal` or a `silent`. It leaves a head and its items in hidden words, and the
 * engine takes them out. The items of a `reveal` are the planes, cut down to its cells. */
typedef struct Tell {
  TellKind kind;
  int item_count, words;
  const Field *items; /* as they lie in a Told */
  const int *sources; /* each one's word in the position */
} Tell;

/* What to say when a run-time check fails. The failed value goes between the two parts, if there is
 * a second. Check 0 is none, and check 1 is for the engine's own faults. */
typedef struct {
  Place place;
  const char *message, *after_value;
} Check;

enum { CHECK_BY_ENGINE = 1 };

typedef struct {
  int level; /* how many chains are open round it */
  int size;  /* of a link, in words */
  ChainKind kind;
  Place place;
  bool is_distinct; /* see Site */
} ChainShape;

typedef enum { WATCH_PICK, WATCH_REQUIRE, WATCH_CHAIN, WATCH_TIER, WATCH_FINISH } WatchKind;

/* A line at which a path may stop, for engine_explain(). */
typedef struct {
  WatchKind kind;
  int rule;
  int progress; /* how many such lines the path has passed */
  Place place;
  const char *message;
} Watch;

/* A `require` line of `sound`. */
typedef struct {
  Place place;
  const char *reason;
} SoundLine;

typedef struct Native Native;

struct Program {
  const int32_t *code;
  int routine_count;
  const int32_t *routine_starts; /* and then the end of the code */
  const char *const *routine_names;
  const uint64_t *data;
  const uint64_t *constants; /* the words before the frame */
  int constant_words, frame_words, memo_words;

  int phase_word, ending_word, score_word; /* in a position */
  /* The sets of those who have chosen in the round, and of those as whom `end` is due. Each is 0 if
   * there is no such word. */
  int round_word, judges_word;
  /* Where each variable's sets of cards start, with the piles first. */
  int card_set_count, pile_count;
  const int *card_sets;
  int tell_head_count;
  const int *tell_heads;
  const Tell *tells;
  int opening_rolls;
  bool has_twins;        /* some site may */
  bool merges_moves;     /* some site does */
  bool borrows_position; /* generation changes it for a while */
  int phase_count, site_count, pick_count, chain_levels;
  const Phase *phases;
  const Site *sites;
  const Pick *picks;
  const Check *checks;
  const ChainShape *chains;
  const Watch *watches;
  const SoundLine *sound_lines;
  int direction_count, word_count;
  const char *const *direction_names, *const *words; /* by their values */
  const bool *scores_are_decimal;                    /* by ending */

  int setup;
  int playout; /* plays a whole random game, or NO_ROUTINE */
  PlayerRoutines players[MAX_PLAYERS];

  Native *native;
};

static inline int turn_phase(const Program *program, int player, int rolls_done) {
  return player * (program->opening_rolls + 1) + rolls_done;
}

static inline const Tell *tell_of_head(const Program *program, uint64_t head) {
  return &program->tells[(head >> TELL_SHIFT) - 1];
}

static inline const Site *move_site(const Program *program, Move move) {
  return &program->sites[move % MAX_SITES];
}

static inline int32_t move_bits_value(const MoveBits *field, Move move) {
  return (int32_t)(field->value +
                   (int64_t)(move >> field->shift & (((Move)1 << field->width) - 1)));
}

#endif
