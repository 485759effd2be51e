#include "search/learn/model.h"

#include <stdlib.h>

Model *model_create(Layout layout) {
  Model *model = heap_allocate(1, sizeof *model);
  model->layout = layout;
  size_t row_numbers = (size_t)layout.feature_count * HIDDEN;
  size_t per_view =
      row_numbers + HIDDEN + ((size_t)layout.entry_count + HIDDEN - 1) / HIDDEN * HIDDEN;
  model->number_count = per_view * (size_t)layout.game->player_count;
  model->numbers = heap_allocate(model->number_count, sizeof(int16_t));
  for (int viewer = 0; viewer < layout.game->player_count; viewer++) {
    int16_t *rows = model->numbers + (size_t)viewer * per_view;
    model->views[viewer] = (ViewWeights){rows, rows + row_numbers, rows + row_numbers + HIDDEN};
  }
  return model;
}

void model_free(Model *model) {
  if (!model) return;
  layout_free(&model->layout);
  free(model->numbers);
  free(model);
}
