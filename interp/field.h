/* The fields of a position: the planes of pieces, and the rules' variables. A field is an array of
 * values of one type, with an index for each of its dimensions. Text, drawing, symmetry and the
 * learner's inputs all go through these calls, and a hash covers the words that the fields lie in.
 * Stacks are two fields too. */
#ifndef INTERP_FIELD_H
#define INTERP_FIELD_H

#include "interp/board.h"

typedef struct Game Game;

typedef enum {
  VALUE_NUMBER,
  VALUE_DECIMAL,
  VALUE_TRUTH,
  VALUE_PLAYER,
  VALUE_PIECE,
  VALUE_DIRECTION,
  VALUE_WORD,
  VALUE_CELLS,
  VALUE_CARDS,
  /* No rule has a value of these types. */
  VALUE_CELL,   /* the index of one */
  VALUE_CARD,   /* the same */
  VALUE_BURIED, /* a piece in a stack, as buried_code() gives it; 0 is none */
} ValueType;

static inline bool is_set_type(ValueType type) {
  return type == VALUE_CELLS || type == VALUE_CARDS;
}

enum { NO_VALUE = -1 }; /* `no_player` and `no_piece` */

typedef enum {
  INDEX_PLAYER,
  INDEX_PIECE,
  INDEX_CELL,
  INDEX_OWNER,      /* the players, then the neutral side if it has pieces */
  INDEX_PLANE_KIND, /* the kinds of piece that have a plane */
  INDEX_NUMBER,     /* a range */
  INDEX_WORD,       /* a list of words */
} IndexKind;

typedef struct {
  IndexKind kind;
  int count;
  int32_t low;              /* the first number of a range */
  const char *const *names; /* of a range's numbers, or the words */
} Index;

enum { MAX_DIMENSIONS = 3, NO_DIMENSION = -1 };

/* The last index changes fastest. */
typedef struct {
  int dimensions;
  Index indices[MAX_DIMENSIONS];
} Shape;

typedef enum {
  FIELD_DECLARED,
  FIELD_ROLLED, /* set by a roll before `move` in `turn` */
  FIELD_STACK,  /* see interp/stack.h */
} FieldRole;

typedef struct {
  const char *name;
  ValueType type;
  Shape shape;
  int length; /* its elements */
  int word;   /* where it starts in a position */
  /* Each element takes so many bits: 2, 4, 8, 16 or 32. With 0, it takes a word or a set. */
  int packed_bits;
  FieldRole role;
  bool may_be_none; /* it may hold NO_VALUE */
  bool is_pile;     /* its elements share no card with any pile's */
  bool is_secret;   /* some player may not see all of it */
  /* A set's `text`: a letter for each of these cells. */
  int letter_count;
  const char *const *letters;
  const int16_t *lettered_cells;
} Field;

/* The fields that come before the variables: the owners' planes, then the kinds'. */
enum { PLANE_FIELDS = 2 };
void plane_fields_describe(const Game *game, Field fields[PLANE_FIELDS]);

/* An index of any kind but a range or a list of words. */
Index index_over(const Game *game, IndexKind kind);
int64_t shape_length(Shape shape);
/* NULL for a hole in the board. */
const char *index_name(const Game *game, const Index *index, int place);

/* The dimension that runs over the cells, or NO_DIMENSION. */
static inline int field_cell_dimension(const Field *field) {
  for (int i = 0; i < field->shape.dimensions; i++)
    if (field->shape.indices[i].kind == INDEX_CELL) return i;
  return NO_DIMENSION;
}

static inline bool field_is_on_cells(const Field *field) {
  return field_cell_dimension(field) != NO_DIMENSION;
}

/* Whether it has one value for each cell, and no other index. */
static inline bool field_is_per_cell(const Field *field) {
  return field->shape.dimensions == 1 && field->shape.indices[0].kind == INDEX_CELL;
}

/* Whether its first index is the player, who then owns the element. */
static inline bool field_has_owners(const Field *field) {
  return field->shape.dimensions && field->shape.indices[0].kind == INDEX_PLAYER;
}

static inline bool field_is_per_player(const Field *field) {
  return field->shape.dimensions == 1 && field->shape.indices[0].kind == INDEX_PLAYER;
}

/* How many words of a position it takes. */
int field_words(const Game *game, const Field *field);
typedef struct {
  int first, count;
} BitSpan;

/* Where in a position so many elements lie, from this one on. */
BitSpan field_bits(const Game *game, const Field *field, int element, int count);
void bits_clear_span(uint64_t *words, BitSpan span);
/* An element's index along one dimension. */
int field_index(const Field *field, int element, int dimension);
/* NO_PLAYER if the field has no owners. */
int field_owner(const Field *field, int element);
/* False for an element at a hole in the board. */
bool field_has_element(const Game *game, const Field *field, int element);

/* A way to turn or flip the board, and to pass the seats round. */
typedef struct {
  int seats; /* player p becomes player p + seats, in a circle */
  int16_t cells[MAX_CELLS];
} Symmetry;

/* The neutral owner stays itself. */
int symmetry_owner(const Game *game, const Symmetry *symmetry, int owner);
/* Where an element goes. */
int symmetry_element(const Game *game, const Symmetry *symmetry, const Field *field, int element);
/* What a value that is not a set of cells becomes. */
int32_t symmetry_value(const Game *game, const Symmetry *symmetry, ValueType type, int32_t value);

#endif
