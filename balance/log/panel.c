#include "balance/log/panel.h"

#include <string.h>

#include "balance/report/values.h"
#include "search/learn/default.h"

static const double MOST_EFFORT = 1e6;

static json_t *panel_json(const Plan *plan) {
  json_t *rungs = json_array();
  for (const Rung *rung = plan->rungs; rung < plan->rungs + plan->rung_count; rung++)
    json_array_append_new(rungs,
                          json_pack("{sb si sI}", "shared", rung->has_panel, "tutor", rung->tutor,
                                    "book_games", (json_int_t)rung->book_games));
  return json_pack("{si sf so}", "size", plan->panel_size, "effort", plan->effort, "agents", rungs);
}

static json_t *probing_json(Probing probing) {
  return json_pack("{sI sI si sI sI}", "games", (json_int_t)probing.games, "random_games",
                   (json_int_t)probing.random_games, "screening_agent", probing.screening_rung,
                   "screening_games", (json_int_t)probing.screening_games, "random_screening_games",
                   (json_int_t)probing.random_screening_games);
}

static json_t *handicaps_json(const Plan *plan) {
  const Handicaps *handicaps = &plan->handicaps;
  const Elements *elements = plan->variants.items[0].elements;
  json_t *banned = json_array();
  for (int i = 0; i < handicaps->count; i++) {
    json_t *labels = json_array();
    for (int element = 0; element < elements->count; element++)
      if (handicaps->banned[i] >> element & 1)
        json_array_append_new(labels, string_json(elements->items[element].label));
    json_array_append_new(banned, labels);
  }
  return json_pack("{si sI so}", "agent", handicaps->rung, "games", (json_int_t)handicaps->games,
                   "banned", banned);
}

void header_add_panel(const Plan *plan, json_t *header) {
  json_t *unbeaten = json_array();
  json_t *stealing = json_array();
  json_t *values = json_array();
  for (int i = 0; i < plan->variants.count; i++) {
    json_array_append_new(stealing, json_boolean(plan->variants.items[i].opener_can_steal));
    json_array_append_new(values, value_json(&plan->variants.items[i]));
    const Exact *exact = &plan->variants.items[i].exact;
    json_array_append_new(unbeaten,
                          exact->has_unbeaten ? json_integer(exact->unbeaten) : json_null());
  }
  json_object_set_new(header, "stealing", stealing);
  json_object_set_new(header, "values", values);
  json_object_update_new(header, json_pack("{so so so so}", "panel", panel_json(plan), "probing",
                                           probing_json(plan->probing), "handicaps",
                                           handicaps_json(plan), "unbeaten", unbeaten));
}

static bool is_count(json_int_t number, int64_t most) { return number >= 0 && number <= most; }

static bool read_rung(json_t *entry, const Plan *plan, Rung *rung) {
  int is_shared = 0;
  json_int_t book_games = 0;
  if (json_unpack(entry, "{sb si sI}", "shared", &is_shared, "tutor", &rung->tutor, "book_games",
                  &book_games))
    return false;
  rung->has_panel = is_shared;
  rung->book_games = book_games;
  return rung->tutor >= NO_RUNG && rung->tutor < plan->rung_count &&
         is_count(book_games, MAX_BOOK_GAMES);
}

static bool read_panel(json_t *panel, Plan *plan) {
  json_t *rungs = NULL;
  if (json_unpack(panel, "{si sF so}", "size", &plan->panel_size, "effort", &plan->effort, "agents",
                  &rungs))
    return false;
  for (int i = 0; i < plan->rung_count; i++)
    if (!read_rung(json_array_get(rungs, (size_t)i), plan, &plan->rungs[i])) return false;
  return plan->panel_size > 1 && plan->panel_size <= MAX_PANEL && plan->effort > 0 &&
         plan->effort <= MOST_EFFORT;
}

static bool read_probing(json_t *entry, Plan *plan) {
  json_int_t games[4] = {0};
  int rung = 0;
  if (json_unpack(entry, "{sI sI si sI sI}", "games", &games[0], "random_games", &games[1],
                  "screening_agent", &rung, "screening_games", &games[2], "random_screening_games",
                  &games[3]))
    return false;
  plan->probing = (Probing){games[0], games[1], rung, games[2], games[3]};
  for (size_t i = 0; i < COUNT_OF(games); i++)
    if (!is_count(games[i], MAX_GAMES)) return false;
  return is_count(rung, plan->rung_count - 1);
}

/* Empty if one of the labels is no element's. */
static ElementSet elements_labelled(const Elements *elements, const json_t *labels) {
  ElementSet set = 0;
  for (size_t i = 0; i < json_array_size(labels); i++) {
    const char *label = json_string_value(json_array_get(labels, i));
    int element = 0;
    while (label && element < elements->count && strcmp(elements->items[element].label, label) != 0)
      element++;
    if (!label || element == elements->count) return 0;
    set |= element_alone(element);
  }
  return set;
}

static bool read_handicaps(json_t *entry, Plan *plan) {
  Handicaps *handicaps = &plan->handicaps;
  json_int_t games = 0;
  json_t *banned = NULL;
  if (json_unpack(entry, "{si sI so}", "agent", &handicaps->rung, "games", &games, "banned",
                  &banned) ||
      json_array_size(banned) > (plan->kind == PLAN_SINGLE ? MAX_HANDICAPS : 0))
    return false;
  handicaps->games = games;
  handicaps->count = (int)json_array_size(banned);
  for (int i = 0; i < handicaps->count; i++) {
    handicaps->banned[i] =
        elements_labelled(plan->variants.items[0].elements, json_array_get(banned, (size_t)i));
    if (!handicaps->banned[i]) return false;
  }
  return is_count(handicaps->rung, plan->rung_count - 1) && is_count(games, MAX_GAMES);
}

static bool read_unbeaten(const json_t *seats, Plan *plan) {
  for (int i = 0; i < plan->variants.count; i++) {
    Variant *variant = &plan->variants.items[i];
    const json_t *seat = json_array_get(seats, (size_t)i);
    if (!is_count(json_integer_value(seat), variant->game->player_count - 1)) return false;
    variant->exact.has_unbeaten = json_is_integer(seat);
    variant->exact.unbeaten = (int)json_integer_value(seat);
  }
  return true;
}

const char *header_read_panel(const json_t *header, Plan *plan) {
  if (plan->log_version == 1) {
    plan->panel_size = 1;
    plan->effort = DEFAULT_EFFORT;
    for (int i = 0; i < plan->rung_count; i++) plan->rungs[i].tutor = NO_RUNG;
    return NULL;
  }
  if (!read_panel(json_object_get(header, "panel"), plan)) return "panel";
  if (!read_probing(json_object_get(header, "probing"), plan)) return "probing";
  if (!read_handicaps(json_object_get(header, "handicaps"), plan)) return "handicaps";
  for (int i = 0; i < plan->variants.count; i++)
    plan->variants.items[i].opener_can_steal =
        json_is_true(json_array_get(json_object_get(header, "stealing"), (size_t)i));
  for (int i = 0; i < plan->variants.count; i++)
    if (!value_read(json_array_get(json_object_get(header, "values"), (size_t)i),
                    &plan->variants.items[i]))
      return "values";
  return read_unbeaten(json_object_get(header, "unbeaten"), plan) ? NULL : "unbeaten";
}
