#include "balance/log/line.h"

#include <string.h>

#include "balance/report/values.h"

static const char *const KIND_NAMES[BATCH_KIND_COUNT] = {
    "level", "duel", "survey", "confirmation", "handicap", "probe", "random-probe"};

static int add_bytes(const char *bytes, size_t length, void *out) {
  text_add_bytes(out, bytes, length);
  return 0;
}

void log_add_line(const json_t *value, Text *out) {
  json_dump_callback(value, add_bytes, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
  text_add(out, "\n");
}

/* NULL if no mover had any. */
static json_t *expectations_json(const Transcript *transcript) {
  int first = 0;
  while (first < transcript->step_count && transcript->steps[first].expectation == NO_EXPECTATION)
    first++;
  if (first == transcript->step_count) return NULL;
  json_t *array = json_array();
  for (int i = 0; i < transcript->step_count; i++) {
    int expected = transcript->steps[i].expectation;
    json_array_append_new(array, expected == NO_EXPECTATION ? json_null() : json_integer(expected));
  }
  return array;
}

void log_line_write(const Batch *batch, const Transcript *transcript, Referee *referee, Text *out) {
  referee_set(referee, transcript->variant);
  json_t *line = json_pack("{ss si si so* sI}", "kind", KIND_NAMES[batch->kind], "variant",
                           batch->variant, "agent", batch->rung, "rival",
                           batch->kind == BATCH_DUEL ? json_integer(batch->rival) : NULL, "game",
                           (json_int_t)transcript->index);
  if (batch->kind == BATCH_HANDICAP)
    json_object_set_new(line, "handicap", json_integer(batch->subject));
  if (batch->kind >= BATCH_PROBE)
    json_object_update_new(line,
                           json_pack("{si so so}", "seat", batch->subject, "probe",
                                     string_json(text_string(&transcript->probe_name)), "method",
                                     string_json(text_string(&transcript->probe_method))));
  add_game_json(line, referee->engine, &referee->list, transcript->steps, transcript->step_count);
  json_t *expectations = expectations_json(transcript);
  if (expectations) json_object_set_new(line, "expectations", expectations);
  log_add_line(line, out);
  json_decref(line);
}

typedef struct {
  const char *kind;
  json_int_t variant, rung, rival, index;
  int handicap, seat;
  const char *probe, *method;
  json_t *moves, *result, *expectations;
} Fields;

static int batch_of_kind(const Plan *plan, const Fields *fields, BatchKind kind) {
  int variant = (int)fields->variant;
  int rung = (int)fields->rung;
  switch (kind) {
  case BATCH_LEVEL: return plan_level(plan, variant, rung);
  case BATCH_DUEL:
    return fields->rival >= 0 && fields->rival < rung ? plan_duel(plan, rung, (int)fields->rival)
                                                      : -1;
  case BATCH_SURVEY:
  case BATCH_CONFIRMATION: return plan_followup(plan, variant, rung);
  case BATCH_HANDICAP: return plan_handicap(plan, fields->handicap);
  case BATCH_PROBE:
  case BATCH_RANDOM_PROBE:
    return fields->probe && fields->method ? plan_probe(plan, variant, fields->seat, kind) : -1;
  default: return -1;
  }
}

/* -1 if the plan has no such game. */
static int find_batch(const Plan *plan, const Fields *fields) {
  if (fields->variant < 0 || fields->variant >= plan->variants.count || fields->rung < 0 ||
      fields->rung >= plan->rung_count || fields->index < 0)
    return -1;
  BatchKind kind = 0;
  while (kind < BATCH_KIND_COUNT && strcmp(fields->kind, KIND_NAMES[kind]) != 0) kind++;
  int index = batch_of_kind(plan, fields, kind);
  if (index < 0) return -1;
  const Batch *batch = &plan->batches.items[index];
  bool is_planned = batch->kind == kind && batch->variant == fields->variant &&
                    batch->rung == fields->rung && fields->index < batch->games;
  return is_planned ? index : -1;
}

static const char *replay(const Fields *fields, Referee *referee, Transcript *transcript) {
  for (size_t i = 0; i < json_array_size(fields->moves); i++) {
    const char *text = json_string_value(json_array_get(fields->moves, i));
    const json_t *given = json_array_get(fields->expectations, i);
    json_int_t expected = json_is_integer(given) ? json_integer_value(given) : NO_EXPECTATION;
    if (!text || expected < NO_EXPECTATION || expected > PER_MILLE)
      return collected_format("move %zu of the game is damaged", i + 1);
    text_clear(&referee->error);
    Move move =
        engine_read_move(referee->engine, text, READ_EXACTLY, &referee->list, &referee->error);
    bool is_ply = engine_next_step(referee->engine).is_ply;
    if (move == NO_MOVE || !engine_play(referee->engine, &referee->list, move))
      return collected_format("move %zu of the game: %s", i + 1, text_string(&referee->error));
    transcript_step(transcript, &referee->list, (Step){move, (int)expected}, is_ply);
  }
  transcript_finish(transcript, referee->engine, &referee->list);
  const Fault *fault = engine_fault(referee->engine);
  return fault ? collected_format("the rules fail in this game: %s", fault->message) : NULL;
}

/* The reason is left out: where the author gave none, its words are ours, and may change. */
static bool ends_as_told(const Fields *fields, const Transcript *transcript, int max_plies) {
  if (!transcript->is_finished)
    return json_is_null(fields->result) && transcript->plies == max_plies;
  int winner = transcript->result.winner;
  const json_t *told = json_object_get(fields->result, "winner");
  if (transcript->plies > max_plies) return false;
  if (winner == NO_PLAYER) return json_is_null(told);
  return json_is_string(told) &&
         !strcmp(json_string_value(told), transcript->variant->game->players[winner].name);
}

const char *log_line_read(const json_t *line, Referee *referee, int *batch,
                          Transcript *transcript) {
  Fields fields = {.rival = -1, .handicap = -1, .seat = -1};
  json_error_t problem;
  if (json_unpack_ex((json_t *)line, &problem, 0,
                     "{s:s s:I s:I s?I s:I s:o s:o s?o s?i s?i s?s s?s}", "kind", &fields.kind,
                     "variant", &fields.variant, "agent", &fields.rung, "rival", &fields.rival,
                     "game", &fields.index, "moves", &fields.moves, "result", &fields.result,
                     "expectations", &fields.expectations, "handicap", &fields.handicap, "seat",
                     &fields.seat, "probe", &fields.probe, "method", &fields.method))
    return collected_format("the line is not a game: %s", problem.text);
  const Plan *plan = referee->plan;
  *batch = find_batch(plan, &fields);
  if (*batch < 0) return "the header plans no such game";
  referee_set(referee, &plan->variants.items[fields.variant]);
  transcript_start(transcript, referee->variant, fields.index);
  transcript_suit(transcript, plan, &plan->batches.items[*batch]);
  if (fields.probe && fields.method) transcript_name_probe(transcript, fields.probe, fields.method);
  const char *failure = replay(&fields, referee, transcript);
  if (failure) return failure;
  return ends_as_told(&fields, transcript, plan->max_plies)
             ? NULL
             : "the moves do not lead to the result that the line gives";
}
