#include "search/learn/network.h"

Network *network_create(FeatureSet features, int width, bool is_squared) {
  Network *network = heap_allocate(1, sizeof *network);
  network->features = features;
  network->width = width;
  network->is_squared = is_squared;
  size_t row_numbers = (size_t)features.feature_count * (size_t)width;
  size_t entry_numbers = ((size_t)features.entry_count + UNIT_BLOCK - 1) / UNIT_BLOCK * UNIT_BLOCK;
  size_t per_view = row_numbers + (size_t)width + entry_numbers;
  network->number_count = per_view * (size_t)features.game->player_count;
  network->numbers = heap_allocate(network->number_count, sizeof(int16_t));
  for (int viewer = 0; viewer < features.game->player_count; viewer++) {
    int16_t *rows = network->numbers + (size_t)viewer * per_view;
    network->views[viewer] = (ViewWeights){rows, rows + row_numbers, rows + row_numbers + width};
  }
  return network;
}

void network_free(Network *network) {
  if (!network) return;
  features_free(&network->features);
  heap_free(network->numbers);
  heap_free(network);
}

uint64_t network_checksum(const Network *network) {
  const FeatureSet *features = &network->features;
  uint64_t hash = (uint64_t)features->kinds_apart;
  for (const Input *input = features->inputs; input < features->inputs + features->input_count;
       input++) {
    int32_t fields[] = {(int32_t)input->kind, input->source, input->element,
                        input->low,           input->shift,  input->states};
    for (size_t i = 0; i < COUNT_OF(fields); i++) hash = hash_mix(hash, (uint32_t)fields[i]);
  }
  for (int i = 0; i < features->pattern_count; i++)
    for (int digit = 0; digit < features->patterns[i].length; digit++)
      hash = hash_mix(hash, (uint64_t)features->patterns[i].cells[digit]);
  for (size_t i = 0; i < network->number_count; i++)
    hash = hash_mix(hash, (uint16_t)network->numbers[i]);
  return hash;
}
