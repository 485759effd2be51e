#include "interp/deck.h"

#include <string.h>
#include <strings.h>

void cards_forget_copies(const Deck *deck, uint64_t *cards) {
  for (int word = 0; deck->has_copies && word < deck->set_words; word++) {
    for (;;) {
      uint64_t free_below = cards[word] >> 1 & ~cards[word] & deck->followed[word];
      if (!free_below) break;
      cards[word] ^= free_below | free_below << 1;
    }
  }
}

/* The cards that should change places with their next copy. No two of them are neighbours. */
static uint64_t out_of_order(uint64_t followed, const uint64_t *words, const int *starts,
                             int count) {
  uint64_t undecided = followed;
  uint64_t wrong = 0;
  for (int i = 0; i < count; i++) {
    uint64_t set = words[starts[i]];
    uint64_t differ = (set ^ set >> 1) & undecided;
    wrong |= differ & ~set;
    undecided &= ~differ;
  }
  return wrong & ~(wrong << 1);
}

void cards_sort_copies(const Deck *deck, uint64_t *words, const int *starts, int count) {
  for (int word = 0; word < deck->set_words; word++) {
    uint64_t wrong;
    while ((wrong = out_of_order(deck->followed[word], words + word, starts, count))) {
      for (int i = 0; i < count; i++) {
        uint64_t *set = &words[starts[i] + word];
        uint64_t differ = (*set ^ *set >> 1) & wrong;
        *set ^= differ | differ << 1;
      }
    }
  }
}

bool cards_take_copy(const Deck *deck, int face, uint64_t *taken, uint64_t *cards) {
  const CardFace *wanted = &deck->faces[face];
  for (int card = wanted->first; card < wanted->first + wanted->copies; card++) {
    if (set_holds(taken, card)) continue;
    set_include(taken, card);
    set_include(cards, card);
    return true;
  }
  return false;
}

int face_named(const Deck *deck, const char *text) {
  int found = NO_FACE;
  int count = 0;
  for (int face = 0; face < deck->face_count; face++) {
    if (strcmp(deck->faces[face].text, text) == 0) return face;
    if (strcasecmp(deck->faces[face].text, text) != 0) continue;
    found = face;
    count++;
  }
  return count == 1 ? found : NO_FACE;
}

void cards_write(const Deck *deck, const uint64_t *cards, const char *between, Text *out) {
  size_t start = out->length;
  for (int card = 0; card < deck->slot_count; card++) {
    if (!set_holds(cards, card)) continue;
    if (out->length > start) text_add(out, between);
    text_add(out, deck->faces[deck->face_of[card]].text);
  }
  if (out->length == start) text_add(out, "-");
}
