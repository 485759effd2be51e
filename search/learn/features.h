/* What a learned evaluation looks at. All of it comes from the compiled game.
 *
 * An input is one small fact of a position, which is always in one of a few states. A pattern is a
 * few cells taken together. Each state of an input is a feature. Each feature, and each way to fill
 * a pattern, is an entry in a table of weights, with the features first. */
#ifndef SEARCH_LEARN_FEATURES_H
#define SEARCH_LEARN_FEATURES_H

#include "interp/engine.h"
#include "search/survey.h"

/* Weights files hold these numbers. */
typedef enum {
  INPUT_CELL,          /* what stands on cell `element`: 0 for nothing */
  INPUT_MOVER,         /* always there, so it is also the bias */
  INPUT_NUMBER,        /* an element of variable `source` */
  INPUT_MARK,          /* whether cell `low` is in an element of variable `source` */
  INPUT_MOBILITY,      /* the moves of the player `element` seats after the viewer */
  INPUT_SIGNAL_SIZE,   /* the size of that player's signal set `source` */
  INPUT_SIGNAL_NUMBER, /* that player's signal number `source` */
} InputKind;

enum { MOST_STATES = 256, MOST_FEATURES = 1 << 16, MOST_ENTRIES = 1 << 20 };
enum { LONGEST_PATTERN = 8, MOST_FILLINGS = 1 << 16 };

typedef struct {
  InputKind kind;
  int source, element;
  int32_t low; /* a quantity's state is (quantity - low) >> shift, kept within its states */
  int shift, states;
  int first_feature;
} Input;

/* The first cell is the lowest digit of a filling. */
typedef struct {
  int length, cells[LONGEST_PATTERN];
  int fillings, first_entry;
} Pattern;

/* Input c is cell c. Those that need the rules to be run come last. */
typedef struct {
  const Game *game;
  int kinds_apart; /* later kinds count as the last of these */
  int owners_seen; /* the pieces of any later owner look like empty cells */
  int cell_states;
  int input_count, pattern_count;
  Input *inputs;
  Pattern *patterns;
  int feature_count, entry_count;
} FeatureSet;

/* How many kinds of piece there is room to tell apart. */
int features_most_kinds(const Game *game);
/* With the inputs for the cells and the mover, and nothing else. With fewer kinds than there is
 * room for, they are those of a game that lacks the rest. So weights outlive a new neutral piece.
 */
FeatureSet features_start(const Game *game, int kinds_apart);
/* False, with nothing added, if it does not suit the game or is one too many. All inputs come
 * before any pattern. These fill in the fields that number features and entries. */
bool features_add_input(FeatureSet *features, Input input);
bool features_add_pattern(FeatureSet *features, Pattern pattern);
FeatureSet features_copy(const FeatureSet *original);
/* Whether it looks at what the rolls that open a turn gave. */
bool features_see_rolls(const FeatureSet *features);
void features_free(FeatureSet *features);

/* The inputs that vary in the survey, and patterns along the board's directions. */
FeatureSet features_choose(const Survey *survey);
void features_choose_patterns(FeatureSet *features, const Survey *survey);

static inline bool input_is_quantity(const Input *input) {
  return input->kind == INPUT_NUMBER || input->kind >= INPUT_MOBILITY;
}

static inline int input_state_of(const Input *input, int32_t quantity) {
  int64_t state = ((int64_t)quantity - input->low) >> input->shift;
  return state < 0 ? 0 : state < input->states ? (int)state : input->states - 1;
}

static inline int features_cell_state(const FeatureSet *features, Occupant occupant) {
  if (occupant.owner >= features->owners_seen) return 0;
  int kind = occupant.kind < features->kinds_apart ? occupant.kind : features->kinds_apart - 1;
  return 1 + occupant.owner * features->kinds_apart + kind;
}

enum { NO_ONE_WORD = -1 };
/* The word of a position that alone decides a number or a mark. NO_ONE_WORD for other inputs. */
int input_word(const Game *game, const Input *input);

/* Reads the inputs of one position, and asks for each player's signals only once in a row. Set the
 * first three fields, and `signals_of` to NO_PLAYER. */
typedef struct {
  const Game *game;
  Engine *engine;
  int viewer, signals_of;
  Signals signals;
} InputReader;

/* For an input that needs the rules to be run. */
int32_t input_by_rules(InputReader *reader, const Input *input);

/* For any input but a cell. */
static inline int32_t input_quantity(InputReader *reader, const Input *input) {
  if (input->kind == INPUT_MOVER) return engine_mover(reader->engine);
  if (input->kind >= INPUT_MOBILITY) return input_by_rules(reader, input);
  const Field *variable = &reader->game->variables[input->source];
  Position position = engine_position(reader->engine);
  if (input->kind == INPUT_NUMBER) return position_number(position, variable, input->element);
  const uint64_t *marked = position_cells(reader->game, position, variable, input->element);
  return input->low + set_holds(marked, input->low);
}

#endif
