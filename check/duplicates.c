#include "check/duplicates.h"

#include <stdlib.h>

#include "interp/text/move_text.h"

static int compare_successors(const void *a, const void *b) {
  const Successor *first = a, *second = b;
  if (first->key != second->key) return first->key < second->key ? -1 : 1;
  return first->rule - second->rule;
}

static void note_pair(Duplicates *duplicates, const Expansion *expansion, const Successor *pair,
                      const View *view) {
  int at = 0;
  while (at < duplicates->count && (duplicates->items[at].earlier_rule != pair[0].rule ||
                                    duplicates->items[at].later_rule != pair[1].rule))
    at++;
  if (at == duplicates->count)
    PUSH(*duplicates, (Duplicate){.earlier_rule = pair[0].rule, .later_rule = pair[1].rule});
  Duplicate *known = &duplicates->items[at];
  if (known->move && known->line.count <= view->step_count) return;
  Text move = {0};
  move_write_plainly(expansion->coverage->game, &expansion->list, pair[0].move, &move);
  known->move = collected_text(&move);
  known->line = line_from(view);
}

/* Texts are slow to write, so only moves that lead to one position get them. */
static void add_texts_to_keys(const Expansion *expansion, Successor *alike, int count,
                              Text *scratch) {
  for (int i = 0; i < count; i++) {
    text_clear(scratch);
    move_write_plainly(expansion->coverage->game, &expansion->list, alike[i].move, scratch);
    alike[i].key = hash_string(alike[i].key, text_string(scratch));
  }
}

void duplicates_note(Duplicates *duplicates, Expansion *expansion, const View *view) {
  Successor *successors = expansion->successors.items;
  int count = expansion->successors.count;
  if (count < 2) return;
  qsort(successors, (size_t)count, sizeof *successors, compare_successors);
  for (int first = 0, alike; first < count; first += alike) {
    Successor *run = successors + first;
    alike = 1;
    while (first + alike < count && run[alike].key == run[0].key) alike++;
    if (alike == 1) continue;
    add_texts_to_keys(expansion, run, alike, &expansion->scratch);
    qsort(run, (size_t)alike, sizeof *run, compare_successors);
    for (int i = 0; i + 1 < alike; i++)
      if (run[i].key == run[i + 1].key) note_pair(duplicates, expansion, run + i, view);
  }
}

static Diagnostic describe(const Game *game, const Duplicate *duplicate) {
  static const char harm[] = "with the same effect, which doubles its chance in random play";
  const Rule *earlier = &game->rules[duplicate->earlier_rule];
  const Rule *later = &game->rules[duplicate->later_rule];
  if (earlier == later)
    return (Diagnostic){
        SEVERITY_WARNING, later->place,
        collected_format("the rule '%s' gives the move %s twice %s", later->name, duplicate->move,
                         harm),
        "look for 'either' blocks that overlap, or a pick that neither shows nor matters"};
  return (Diagnostic){
      SEVERITY_WARNING, later->place,
      collected_format("the rules '%s' (%s:%d) and '%s' both give the move %s %s", earlier->name,
                       earlier->place.source->name, place_line(earlier->place), later->name,
                       duplicate->move, harm),
      "let one of them leave out what the other gives, or put them in tiers with 'else' in 'turn'"};
}

void duplicates_report(const Duplicates *duplicates, Checker *checker) {
  for (int i = 0; i < duplicates->count; i++)
    witness_line(checker, duplicates->items[i].line,
                 describe(checker->game, &duplicates->items[i]));
}
