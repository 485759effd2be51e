#include "cli/solve/mixed.h"

#include <math.h>
#include <string.h>

#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/solve/strategy.h"
#include "cli/terminal.h"
#include "search/mixed/gambit.h"
#include "search/mixed/strategy_file.h"
#include "search/solve.h"

enum { USUAL_SAMPLES = 32, MOST_IN_JSON = 5000 };

static const struct {
  const char *name, *explanation;
} STATUSES[] = {
    [MIXED_FINISHED] = {"finished", NULL},
    [MIXED_TIME_LIMIT] = {"time limit", "stopped at the limit of --time"},
    [MIXED_INTERRUPTED] = {"interrupted", "interrupted"},
    [MIXED_NODE_LIMIT] = {"node limit", "stopped at the limit of --nodes"},
    [MIXED_TOO_LARGE] = {"too large", NULL},
    [MIXED_TOO_LONG] = {"too long", NULL},
    [MIXED_ENDLESS] = {"endless",
                       "the bounds stay apart, because rounds can go on for ever; give the "
                       "game a limit on its length"},
    [MIXED_UNSETTLED] = {"unsettled", "the gains do not go away: the method is not sure to find an "
                                      "equilibrium in such a game"},
};

static const char *node_name(const MixedResult *result) {
  if (result->nodes == 1) return result->is_by_position ? "position" : "history";
  return result->is_by_position ? "positions" : "histories";
}

typedef struct {
  MixedWatcher watcher;
  Progress progress;
} Watcher;

static void show_progress(MixedWatcher *watcher, const MixedResult *so_far) {
  Progress *progress = &((Watcher *)watcher)->progress;
  if (!progress_is_due(progress)) return;
  Text line = {0};
  text_format(&line, "%s, %s %s", duration(so_far->seconds).text, grouped(so_far->nodes).text,
              node_name(so_far));
  if (so_far->iterations) text_format(&line, ", %s iterations", grouped(so_far->iterations).text);
  if (so_far->has_bounds) text_format(&line, ": from %+.4f to %+.4f", so_far->lower, so_far->upper);
  progress_show(progress, "%s", text_string(&line));
  text_free(&line);
}

/* ---- Files ---- */

static const OutputKind *output_kind(const char *path) {
  const char *dot = strrchr(path, '.');
  if (dot && !strcasecmp(dot, ".efg")) return &EXTENSIVE_FORM_OUTPUT;
  return dot && !strcasecmp(dot, ".nfg") ? &NORMAL_FORM_OUTPUT : &STRATEGY_OUTPUT;
}

static bool save(const Options *options, MixedSolution *solution) {
  const OutputKind *kind = output_kind(options->output);
  Text contents = {0};
  if (kind == &STRATEGY_OUTPUT) {
    strategy_file_write(solution, &contents);
  } else if (kind == &EXTENSIVE_FORM_OUTPUT) {
    extensive_form_write(solution, &contents);
  } else if (!normal_form_write(solution, &contents)) {
    fail(options,
         "the game has too many pure strategies for a table, which has at most %s cells; an .efg "
         "file holds its tree",
         grouped(MOST_NORMAL_FORM_CELLS).text);
    return false;
  }
  return save_output(options, options->output, kind, &contents);
}

/* ---- JSON ---- */

typedef struct {
  DecisionVisitor visitor;
  bool is_by_position;
  json_t *array;
} JsonLister;

static void list_decision(DecisionVisitor *visitor, const Decision *decision) {
  const JsonLister *lister = (const JsonLister *)visitor;
  json_array_append_new(lister->array, decision_json(decision, lister->is_by_position));
}

static json_t *strategy_json(MixedSolution *solution) {
  const MixedResult *result = &solution->job.result;
  if (!result->has_payoffs) return json_null();
  JsonLister lister = {{list_decision}, result->is_by_position, json_array()};
  mixed_each_decision(solution, MOST_IN_JSON, &lister.visitor);
  return lister.array;
}

static json_t *by_seat_json(const Game *game, const MixedResult *result, const double *numbers) {
  if (!result->has_payoffs) return json_null();
  json_t *array = json_array();
  for (int player = 0; player < game->player_count; player++)
    json_array_append_new(array, json_real(numbers[player]));
  return array;
}

/* It has the keys of a forced result too, for scripts that read those. */
static void print_solution_json(MixedSolution *solution) {
  const Game *game = engine_game(solution->start);
  const MixedResult *result = &solution->job.result;
  print_json(json_pack(
      "{ss sn sn sn sI sf ss sb so so so so so sI sI so so}", "outcome", "unknown", "plies",
      "margin", "move", "nodes", (json_int_t)result->nodes, "seconds", result->seconds, "status",
      STATUSES[result->status].name, "endless", result->status == MIXED_ENDLESS, "position",
      position_json(solution->start), "expected", by_seat_json(game, result, result->expected),
      "bounds", result->has_bounds ? json_pack("[ff]", result->lower, result->upper) : json_null(),
      "exploitability",
      result->has_payoffs ? json_real(mixed_exploitability(game, result)) : json_null(), "gains",
      by_seat_json(game, result, result->gains), "information_states",
      (json_int_t)result->information_states, "iterations", (json_int_t)result->iterations,
      "matrix", matrix_json(solution), "strategy", strategy_json(solution)));
}

/* ---- For a person ---- */

/* Enough to tell the two bounds apart. */
static int places_for(const MixedResult *result) {
  double gap = result->upper - result->lower;
  return result->has_bounds && gap > 1e-7 && gap < 1e-3 / 2 ? 6 : 4;
}

static void write_by_seat(const Game *game, const char *title, const double *numbers, Text *out) {
  text_format(out, "%s:", title);
  for (int player = 0; player < game->player_count; player++)
    text_format(out, "%s %s %+.4f", player ? "," : "", game->players[player].name,
                without_rounding(numbers[player]));
  text_add(out, "\n");
}

static void write_value(const Game *game, const MixedResult *result, bool has_colour, Text *out) {
  const char *first = game->players[0].name;
  int places = places_for(result);
  if (result->has_payoffs) {
    text_paint(out, has_colour, STYLE_BOLD, "value for %s: %+.4f", first,
               without_rounding(result->expected[0]));
    if (pays_at_most_one(game))
      text_format(out, ", which is a score of %.2f%% with draws as halves",
                  50 + 50 * result->expected[0]);
    text_add(out, "\n");
  }
  if (result->has_payoffs && result->upper - result->lower < 1e-7) return;
  double scale = pow(10, places);
  text_format(out, "proven: from %+.*f to %+.*f for %s\n", places,
              floor(result->lower * scale) / scale, places, ceil(result->upper * scale) / scale,
              first);
}

static void write_payoffs(const MixedSolution *solution, bool has_colour, Text *out) {
  const Game *game = engine_game(solution->start);
  const MixedResult *result = &solution->job.result;
  const MixedOptions *options = &solution->job.options;
  if (result->has_bounds && !options->agent) write_value(game, result, has_colour, out);
  if (!result->has_payoffs || (result->has_bounds && !options->agent)) return;
  if (options->agent)
    text_paint(out, has_colour, STYLE_BOLD, "exploitability: %.4f\n",
               mixed_exploitability(game, result));
  write_by_seat(game, options->agent ? "payoffs against itself" : "expected payoffs",
                result->expected, out);
  write_by_seat(game, "gain from the best way to deviate alone", result->gains, out);
  if (!options->agent)
    text_wrap(out,
              "This is no value of the game: that takes one player, or two whose payoffs have a "
              "constant sum. Other equilibria may pay differently.",
              0, 0, terminal_prose_width(stdout));
  if (solution->job.agent_varied)
    text_format(
        out,
        "The agent's chances are from %d tries in each state, so this errs on the high side.\n",
        options->samples);
}

static void print_solution(const Options *options, MixedSolution *solution) {
  const MixedResult *result = &solution->job.result;
  bool has_colour = terminal_has_colour(stdout);
  Text out = {0};
  if (result->has_payoffs && !solution->job.options.agent) {
    if (mixed_is_matrix(solution)) matrix_draw(solution, &out);
    strategy_draw(solution, !options->output, &out);
  }
  write_payoffs(solution, has_colour, &out);
  const char *explanation = STATUSES[result->status].explanation;
  if (explanation) text_wrap(&out, explanation, 0, 0, terminal_prose_width(stdout));
  text_paint(&out, has_colour, STYLE_DIM, "%s information state%s, %s %s, %s\n",
             grouped(result->information_states).text, plural((int64_t)result->information_states),
             grouped(result->nodes).text, node_name(result), duration(result->seconds).text);
  text_print(&out, stdout);
}

static ExitStatus refuse(const Options *options, const MixedSolution *solution) {
  const MixedResult *result = &solution->job.result;
  const char *advice = "make it smaller with --set, or let agents play it with `gameplay match` or "
                       "`gameplay balance`";
  if (result->status == MIXED_FAILED) return fail(options, "%s", text_string(&solution->job.error));
  if (result->status == MIXED_TOO_LONG)
    return fail(options, "a game goes on for too many steps to be listed, and perhaps for ever; %s",
                advice);
  if (result->estimated_nodes > 0)
    return fail(options, "this game is too large to solve: it has %s 10^%.0f histories; %s",
                isfinite(result->estimated_nodes) ? "about" : "more than",
                fmin(log10(result->estimated_nodes), 300), advice);
  return fail(
      options, "this game does not fit in %zu MB, which hold %s of its %s; raise --memory, %s",
      solution->job.options.megabytes, grouped(result->nodes).text, node_name(result), advice);
}

static ExitStatus report(const Options *options, MixedSolution *solution) {
  const MixedResult *result = &solution->job.result;
  if (result->status == MIXED_FAILED || result->status == MIXED_TOO_LARGE ||
      result->status == MIXED_TOO_LONG)
    return refuse(options, solution);
  if (options->output && !result->has_payoffs)
    print_warning("%s is not written, since there is no strategy yet", options->output);
  else if (options->output && !save(options, solution))
    return STATUS_FAILED;
  if (options->wants_json)
    print_solution_json(solution);
  else
    print_solution(options, solution);
  return STATUS_DONE;
}

ExitStatus solve_mixed(const Options *options, Searcher *searcher, Engine *engine) {
  const char *objection = mixed_objection(engine);
  if (objection) return fail(options, "%s", objection);
  const OutputKind *kind = options->output ? output_kind(options->output) : NULL;
  if (kind && (!may_write(options, options->output, kind) ||
               !spares_rules(options, options->output, engine_game(engine))))
    return STATUS_FAILED;
  if (searcher && !searcher_get_ready(searcher, engine)) return STATUS_FAILED;
  Watcher watcher = {{show_progress}, progress_start()};
  MixedOptions wanted = {options->gap,
                         (size_t)options_megabytes(options, SOLVE_DEFAULT_MEGABYTES, 1),
                         (uint64_t)options->nodes,
                         .cutoff = cutoff_after(options->seconds, interrupt_catch()),
                         .watcher = &watcher.watcher,
                         .agent = searcher ? searcher->agents[0] : NULL,
                         .samples = options->games ? (int)fmin((double)options->games, 1e9)
                                                   : USUAL_SAMPLES,
                         .seed = options->seed};
  MixedSolution *solution = mixed_solve(engine, &wanted, kind && kind != &STRATEGY_OUTPUT);
  progress_clear(&watcher.progress);
  ExitStatus status = report(options, solution);
  mixed_solution_free(solution);
  return status;
}
