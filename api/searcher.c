/* Searching a state, with progress and a stop. */
#include "api/state.h"
#include "search/agent.h"

enum { MOST_THREADS = 1024, MOST_MEGABYTES = 1 << 20 };

_Static_assert((int)GP_UNKNOWN == OUTCOME_UNKNOWN && (int)GP_WIN == OUTCOME_WIN &&
                   (int)GP_LOSS == OUTCOME_LOSS && (int)GP_DRAW == OUTCOME_DRAW,
               "these numbers pass through the API as they are");

struct gp_searcher {
  Object object;
  gp_game *game;
  AgentSpec spec;
  AgentSetup setup;
  uint64_t seed;
  gp_progress *progress;
  void *context;
  atomic_bool stop;

  /* Made by the first search that needs them. */
  Evaluations *evaluations;
  Agent *agent;
  Engine *engine, *root; /* one to search on, and one that stays put for writing moves */

  locale_t callers_locale;
  gp_report report;
  Text move, line, value;
};

gp_status gp_searcher_create(const gp_game *game, gp_searcher **searcher) {
  gp_searcher *made = (gp_searcher *)object_create(sizeof *made);
  *searcher = made;
  if (!made) return GP_OUT_OF_MEMORY;
  made->game = game_hold(game);
  made->spec.kind = &best_agent;
  made->seed = 1;
  return GP_OK;
}

void gp_searcher_free(gp_searcher *searcher) {
  if (!searcher) return;
  gp_game *game = searcher->game;
  region_free(searcher->object.region);
  gp_game_free(game);
}

const char *gp_searcher_error(const gp_searcher *searcher) {
  return object_error(&searcher->object);
}

void gp_searcher_stop(gp_searcher *searcher) { searcher->stop = true; }

/* ---- Settings ---- */

static void drop_agent(gp_searcher *searcher) {
  agent_free(searcher->agent);
  searcher->agent = NULL;
}

static gp_status set_agent(gp_searcher *searcher, const char *text) {
  AgentSpec spec;
  if (!agent_spec_read(text, &spec, &searcher->object.error)) return GP_REFUSED;
  if (spec.evaluate) {
    agent_spec_free(&spec);
    return object_refuse(&searcher->object, "put `evaluate` in the rules, not in the agent");
  }
  drop_agent(searcher);
  agent_spec_free(&searcher->spec);
  searcher->spec = spec;
  return GP_OK;
}

gp_status gp_searcher_set_agent(gp_searcher *searcher, const char *agent) {
  RETURN_GUARDED(&searcher->object, set_agent(searcher, agent));
}

static gp_status set_resources(gp_searcher *searcher, int threads, int megabytes) {
  if (threads < 1 || threads > MOST_THREADS || megabytes < 0 || megabytes > MOST_MEGABYTES)
    return object_refuse(&searcher->object, "give from 1 to %d threads, and at most %d megabytes",
                         MOST_THREADS, MOST_MEGABYTES);
  drop_agent(searcher);
  searcher->setup.threads = threads;
  searcher->setup.memory_mb = megabytes;
  return GP_OK;
}

gp_status gp_searcher_set_resources(gp_searcher *searcher, int threads, int megabytes) {
  RETURN_GUARDED(&searcher->object, set_resources(searcher, threads, megabytes));
}

static gp_status new_game(gp_searcher *searcher, uint64_t seed) {
  searcher->seed = seed;
  if (searcher->agent) agent_new_game(searcher->agent, seed);
  return GP_OK;
}

gp_status gp_searcher_new_game(gp_searcher *searcher, uint64_t seed) {
  RETURN_GUARDED(&searcher->object, new_game(searcher, seed));
}

void gp_searcher_set_progress(gp_searcher *searcher, gp_progress *progress, void *context) {
  searcher->progress = progress;
  searcher->context = context;
}

/* ---- Reports ---- */

static void fill_report(gp_searcher *searcher, const Choice *choice, double learned) {
  text_clear(&searcher->move);
  text_clear(&searcher->line);
  text_clear(&searcher->value);
  if (choice->move != NO_MOVE) engine_write_move(searcher->root, choice->move, &searcher->move);
  choice_write_line(choice, searcher->root, &searcher->line);
  if (choice->has_value)
    evaluation_write(searcher->setup.evaluation, choice->value, &searcher->value);
  searcher->report = (gp_report){.learned = learned,
                                 .move = text_string(&searcher->move),
                                 .line = text_string(&searcher->line),
                                 .has_value = choice->has_value,
                                 .value = text_string(&searcher->value),
                                 .expectation = choice->expectation,
                                 .outcome = (gp_outcome)choice->outcome,
                                 .plies = choice->plies,
                                 .depth = choice->depth,
                                 .nodes = choice->nodes,
                                 .seconds = choice->seconds};
}

static void show_progress(gp_searcher *searcher, const Choice *choice, double learned) {
  if (!searcher->progress) return;
  fill_report(searcher, choice, learned);
  locale_t ours = uselocale(searcher->callers_locale);
  if (!searcher->progress(searcher->context, &searcher->report)) searcher->stop = true;
  uselocale(ours);
}

static void show_learning(void *searcher, double done) {
  if (done < 1) show_progress(searcher, &(Choice){0}, done);
}

static void show_search(void *searcher, const Choice *choice, bool is_new_depth) {
  (void)is_new_depth;
  show_progress(searcher, choice, 1);
}

/* ---- Searching ---- */

static gp_status take_position(gp_searcher *searcher, const gp_state *state) {
  Object *object = &searcher->object;
  if (state->game != searcher->game) return object_refuse(object, "the state is of another game");
  if (state->object.is_broken) return object_refuse(object, "the state ran out of memory");
  if (engine_fault(state->engine)) return object_check_engine(object, state->engine);
  if (!searcher->engine) {
    searcher->engine = engine_create(searcher->game->game);
    searcher->root = engine_create(searcher->game->game);
  }
  engine_copy(searcher->engine, state->engine);
  engine_copy(searcher->root, state->engine);
  bool is_over = engine_is_over(searcher->engine);
  if (engine_fault(searcher->engine)) return object_check_engine(object, searcher->engine);
  if (is_over) return object_refuse(object, "the game is over");
  if (engine_is_chance(searcher->engine)) return object_refuse(object, "a roll comes next");
  return GP_OK;
}

static bool ready_agent(gp_searcher *searcher, Limits limits) {
  if (searcher->agent) return true;
  const Game *game = searcher->game->game;
  Text *error = &searcher->object.error;
  if (!searcher->evaluations)
    searcher->evaluations =
        evaluations_create(game, (LearningHooks){show_learning, searcher, .stop = &searcher->stop});
  AgentSpec limited = searcher->spec;
  limited.limits = limits;
  searcher->setup.evaluation = evaluations_get(searcher->evaluations, &limited, error);
  if (!searcher->setup.evaluation) return false;
  searcher->agent = agent_create(game, &searcher->spec, &searcher->setup, error);
  if (searcher->agent) agent_new_game(searcher->agent, searcher->seed);
  return searcher->agent != NULL;
}

static gp_status choose(gp_searcher *searcher, Limits limits) {
  if (!ready_agent(searcher, limits)) return GP_REFUSED;
  bool has_stopped_learning = searcher->stop && evaluation_is_cut_short(searcher->setup.evaluation);
  Request request = {&limits, &searcher->stop, .on_progress = show_search, .context = searcher};
  Choice choice;
  bool has_chosen =
      agent_choose(searcher->agent, searcher->engine, &request, &choice, &searcher->object.error);
  if (has_chosen) fill_report(searcher, &choice, 1);
  /* One stop must not weaken every later search. */
  if (has_stopped_learning) {
    drop_agent(searcher);
    evaluations_free(searcher->evaluations);
    searcher->evaluations = NULL;
  }
  if (has_chosen) return GP_OK;
  return engine_fault(searcher->engine) ? object_check_engine(&searcher->object, searcher->engine)
                                        : GP_REFUSED;
}

static gp_status search(gp_searcher *searcher, const gp_state *state, Limits limits,
                        const gp_report **report) {
  if (limits.depth < 0 || limits.depth > MAX_DEPTH || !(limits.seconds >= 0))
    return object_refuse(&searcher->object, "give a depth from 0 to %d, and no negative time",
                         MAX_DEPTH);
  gp_status status = take_position(searcher, state);
  if (status != GP_OK) return status;
  bool has_limit = limits.depth || limits.nodes || limits.seconds > 0;
  status = choose(searcher, has_limit ? limits : searcher->spec.limits);
  searcher->stop = false;
  *report = &searcher->report;
  return status;
}

gp_status gp_search(gp_searcher *searcher, const gp_state *state, int depth, uint64_t nodes,
                    double seconds, const gp_report **report) {
  searcher->callers_locale = uselocale((locale_t)0);
  Limits limits = {depth, nodes, seconds};
  RETURN_GUARDED(&searcher->object, search(searcher, state, limits, report));
}
