/* The fields of a position: the planes of pieces, and the rules' variables. A field is an array of
 * values of one type, with an index for each of its dimensions. Text, drawing, symmetry and the
 * learner's inputs all go through these calls, and a hash covers the words that the fields lie in.
 * So a new shape of variable is a new IndexKind or a new entry in SHAPES, both in field.c. */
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
} ValueType;

typedef enum {
  INDEX_PLAYER,
  INDEX_PIECE,
  INDEX_CELL,
  INDEX_OWNER,      /* the players, then the neutral side if it has pieces */
  INDEX_PLANE_KIND, /* the kinds of piece that have a plane */
} IndexKind;

enum { MAX_DIMENSIONS = 2 };

/* The last index changes fastest. */
typedef struct {
  int dimensions;
  IndexKind indices[MAX_DIMENSIONS];
} Shape;

typedef struct {
  const char *name;
  ValueType type;
  Shape shape;
  int length;     /* its elements */
  int word;       /* where it starts in a position */
  bool is_rolled; /* set by a roll before `move` in `turn` */
  /* A set's `text`: a letter for each of these cells. */
  int letter_count;
  const char *const *letters;
  const int16_t *lettered_cells;
} Field;

/* The fields that come before the variables: the owners' planes, then the kinds'. */
enum { PLANE_FIELDS = 2 };
void plane_fields_describe(const Game *game, Field fields[PLANE_FIELDS]);

/* The shape that a rule file spells as "", "[player]" and so on. False if there is none. */
bool shape_spelt(const char *spelling, Shape *shape);
int shape_length(const Game *game, Shape shape);

/* How many values the index has. */
int index_length(const Game *game, IndexKind kind);
/* NULL for a hole in the board. */
const char *index_name(const Game *game, IndexKind kind, int index);

/* Whether it has one value for each cell. Those take 32 bits each, and are drawn on the board. */
static inline bool field_is_per_cell(const Field *field) {
  return field->shape.dimensions == 1 && field->shape.indices[0] == INDEX_CELL;
}

static inline bool field_is_per_player(const Field *field) {
  return field->shape.dimensions == 1 && field->shape.indices[0] == INDEX_PLAYER;
}

/* How many words of a position it takes. */
int field_words(const Game *game, const Field *field);
/* An element's index along one dimension. */
int field_index(const Game *game, const Field *field, int element, int dimension);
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
