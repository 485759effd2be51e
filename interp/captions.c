#include "interp/captions.h"

#include <string.h>

#include "interp/program.h"
#include "interp/stack.h"
#include "support/words.h"

typedef struct {
  Scene *scene;
  Position position;
  const Field *field;
  const VariableLook *look;
  Showing side; /* of the caption that is being written */
} Writer;

static void add_caption(Scene *scene, const char *name, Text *text, Showing side) {
  scene->captions =
      heap_resize(scene->captions, (size_t)scene->caption_count + 1, sizeof(SceneCaption));
  scene->captions[scene->caption_count++] =
      (SceneCaption){name, text_take(text), side == SHOWN_ABOVE};
}

/* ---- Layers ---- */

/* `first` is the element at cell 0. */
static void add_layer(const Writer *writer, int first) {
  Scene *scene = writer->scene;
  const Game *game = scene->game;
  const Field *field = writer->field;
  int cell_dimension = field_cell_dimension(field);
  int stride = 1;
  Text name = {0};
  text_add(&name, field->name);
  for (int i = 0; i < field->shape.dimensions; i++) {
    const Index *index = &field->shape.indices[i];
    if (i > cell_dimension) stride *= index->count;
    if (i != cell_dimension)
      text_format(&name, "[%s]", index_name(game, index, field_index(field, first, i)));
  }
  SceneLayer layer = {text_take(&name),
                      heap_allocate((size_t)game->board.cell_count, sizeof(char *))};
  for (int cell = 0; cell < game->board.cell_count; cell++) {
    if (!game->board.cells[cell].name) continue;
    Text text = {0};
    position_write_value(game, writer->position, field, first + cell * stride, &text);
    layer.texts[cell] = text_take(&text);
  }
  scene->layers = heap_resize(scene->layers, (size_t)scene->layer_count + 1, sizeof layer);
  scene->layers[scene->layer_count++] = layer;
}

static void add_layers(const Writer *writer) {
  const Field *field = writer->field;
  for (int element = 0; element < field->length; element++) {
    int row = field_has_owners(field) ? field_index(field, element, 0) : 0;
    if (!field_index(field, element, field_cell_dimension(field)) &&
        writer->look->rows[row] != SHOWN_NOWHERE)
      add_layer(writer, element);
  }
}

/* ---- Captions ---- */

/* A hand or a score sheet names only what it has. */
static bool is_worth_naming(const Writer *writer, int element) {
  const Field *field = writer->field;
  if (field->shape.indices[field->shape.dimensions - 1].kind == INDEX_PLAYER ||
      field->role == FIELD_ROLLED ||
      !position_sees(writer->scene->game, writer->position, field, element))
    return true;
  if (field->type == VALUE_NUMBER || field->type == VALUE_TRUTH)
    return position_number(writer->position, field, element);
  return !field->may_be_none || position_number(writer->position, field, element) != NO_VALUE;
}

static void write_value(const Writer *writer, int element, Text *out) {
  const Game *game = writer->scene->game;
  const Field *field = writer->field;
  if (field->type != VALUE_CARDS) {
    position_write_value(game, writer->position, field, element, out);
    return;
  }
  const uint64_t *cards = position_cells(game, writer->position, field, element);
  int count = set_size(&game->board, cards);
  if (position_sees(game, writer->position, field, element))
    cards_write(&game->deck, cards, " ", out);
  else if (field->is_pile && !count)
    text_add(out, "-");
  else if (field->is_pile && (count > 1 || field->shape.dimensions < 2))
    text_format(out, "(%d card%s)", count, plural(count));
  else
    text_add(out, "?");
}

static void write_entry(const Writer *writer, const Index *index, int place, int element,
                        Text *out) {
  const Game *game = writer->scene->game;
  const Field *field = writer->field;
  /* Dice, and words in numbered places, speak for themselves. */
  bool is_named =
      field->role != FIELD_ROLLED && (index->kind != INDEX_NUMBER || field->type != VALUE_WORD);
  bool has_value = field->type != VALUE_TRUTH || index->kind < INDEX_NUMBER ||
                   !position_sees(game, writer->position, field, element);
  bool is_bracketed = has_value && index->kind == INDEX_NUMBER;
  if (is_named) text_format(out, is_bracketed ? "[%s]" : "%s", index_name(game, index, place));
  if (is_named && has_value) text_add(out, " ");
  if (has_value || !is_named) write_value(writer, element, out);
}

/* Adds the elements whose indices before `dimension` make up `prefix`. False if it leaves out all
 * the players. */
static bool write_elements(const Writer *writer, int dimension, int prefix, Text *out) {
  const Index *index = &writer->field->shape.indices[dimension];
  bool is_last = dimension == writer->field->shape.dimensions - 1;
  bool is_shown = false;
  size_t start = out->length;
  for (int place = 0; place < index->count; place++) {
    int element = prefix * index->count + place;
    if (!dimension && writer->look->rows[index->kind == INDEX_PLAYER ? place : 0] != writer->side)
      continue;
    is_shown = true;
    if (is_last && !is_worth_naming(writer, element)) continue;
    if (out->length > start) text_add(out, is_last ? ", " : "; ");
    if (is_last) {
      write_entry(writer, index, place, element, out);
    } else {
      text_format(out, "%s has ", index_name(writer->scene->game, index, place));
      write_elements(writer, dimension + 1, element, out);
    }
  }
  if (is_shown && out->length == start) text_add(out, "none");
  return is_shown;
}

static void add_captions(Writer *writer) {
  const Field *field = writer->field;
  for (writer->side = SHOWN_BELOW; writer->side < SHOWN_NOWHERE; writer->side++) {
    Text text = {0};
    if (position_awaits(writer->scene->game, writer->position, field)) {
      if (writer->look->rows[0] != writer->side) continue;
      text_add(&text, "?");
    } else if (field->shape.dimensions) {
      if (!write_elements(writer, 0, 0, &text)) continue;
    } else {
      if (writer->look->rows[0] != writer->side) continue;
      write_value(writer, 0, &text);
    }
    add_caption(writer->scene, field->name, &text, writer->side);
  }
}

/* The dice of a handful share their name, and so one caption. */
static void add_move_so_far(Scene *scene, Position position, const Phase *phase) {
  Text text = {0};
  for (int i = 0; i < phase->held_count; i++) {
    const Field *local = &phase->held[i];
    if (strcmp(local->name, "_") == 0 || strcmp(local->name, "next") == 0) continue;
    if (text.length) text_add(&text, ", ");
    position_write_value(scene->game, position, local, 0, &text);
    if (i + 1 == phase->held_count || strcmp(local[1].name, local->name) != 0)
      add_caption(scene, local->name, &text, SHOWN_BELOW);
  }
}

void scene_add_variables(Scene *scene, Position position) {
  const Game *game = scene->game;
  for (int i = 0; i < written_variable_count(game); i++) {
    Writer writer = {scene, position, &game->variables[i], .look = &game->look->variables[i]};
    if (writer.field == game->revealed) continue;
    if (field_is_on_cells(writer.field))
      add_layers(&writer);
    else
      add_captions(&writer);
  }
  const Phase *phase = &game->program->phases[position.words[game->program->phase_word]];
  if (!phase->is_roll) add_move_so_far(scene, position, phase);
}
