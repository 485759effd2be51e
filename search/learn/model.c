#include "search/learn/model.h"

Model *model_create(Network *network) {
  Model *model = heap_allocate(1, sizeof *model);
  model->network = network;
  model->tuning = tuning_usual(network->features.game->has_checks);
  return model;
}

void model_free(Model *model) {
  if (!model) return;
  network_free(model->network);
  policy_free(model->policy);
  heap_free(model);
}
