/* The stages of learning. Where pieces are placed, playouts may judge a position better than a
 * network, so both are learned at first. Trials then say which search makes the best of them. */
#include "search/learn/learn.h"

#include <string.h>

#include "search/learn/material.h"
#include "search/learn/rounds.h"
#include "search/learn/trials.h"
#include "support/resources.h"

/* A stage takes its part of the plan, but no more than its effort. */
typedef struct {
  double part, effort;
} Allowance;

static const Allowance MATERIAL = {0.03, 0.4};
static const Allowance PLAYOUTS = {0.4, 60};
static const Allowance EARLY_TRIAL = {0.25, 20};
static const Allowance LATE_TRIAL = {0.06, 24}; /* for each rival */
static const Allowance TUNING_TRIAL = {0.1, 600};
static const double SECOND_TRIAL_BEGINS = 0.8;
static const double LATE_TRIALS_BEGIN = 0.6;
/* A shorter plan has only the early trials, or none of the settings. */
static const double LEAST_LATE_TRIAL_EFFORT = 40;
static const double LEAST_TUNING_EFFORT = 100;
/* It starts afresh, with room to grow, from a model that had less than this part of its effort. */
static const double LEAST_KEPT_EFFORT = 0.1;
/* The hidden layer doubles in width at each of these efforts, while its rows fit. */
static const double EFFORTS_FOR_WIDTH[] = {12, 100, 800};
/* With fewer moves alpha-beta sees far, and the time is better spent on its network. */
static const double LEAST_PLAYOUT_BRANCHING = 10;
/* A prior that has learned from searches deserves more trust than the playouts' policy. */
enum { PRIOR_EXPLORATION = 40 };
enum {
  MOST_ROW_WEIGHTS = 1 << 20,
  REPLAY_MEGABYTES = 512,
  SAMPLES_PER_EFFORT = 100000,
  LEAST_SAMPLES = 30000
};

static double part_for(const Learner *learner, Allowance allowance) {
  return fmin(allowance.part, allowance.effort / learning_effort(&learner->clock));
}

static double part_after(const Learner *learner, Allowance allowance) {
  return fmin(learning_part_done(&learner->clock) + part_for(learner, allowance),
              learner->last_part);
}

/* ---- The model to start from ---- */

static int width_for(const FeatureSet *features, double effort) {
  int width = UNIT_BLOCK;
  for (size_t i = 0; i < COUNT_OF(EFFORTS_FOR_WIDTH); i++)
    if (effort >= EFFORTS_FOR_WIDTH[i] && 2 * width * features->feature_count <= MOST_ROW_WEIGHTS)
      width *= 2;
  return width;
}

static bool pieces_vanish(const Survey *survey) {
  const Game *game = survey->game;
  for (int i = 0; i < survey->count; i++)
    for (int word = 0;
         survey_leads_on(survey, i) && word < game->owner_count * game->board.set_words; word++)
      if (survey_position(survey, i).words[word] & ~survey_position(survey, i + 1).words[word])
        return true;
  return false;
}

static Policy *choose_policy(const Survey *survey) {
  const Game *game = survey->game;
  bool has_groups = game->group_directions && !survey->pieces_travel && pieces_vanish(survey);
  return policy_create(game, has_groups, survey->pieces_travel);
}

static Model *fresh_model(const Survey *survey, double effort) {
  FeatureSet features = features_choose(survey);
  Model *model = model_create(network_create(features, width_for(&features, effort), true));
  model->policy = choose_policy(survey);
  model->tuning.values[TUNE_POLICY] = 1;
  return model;
}

static Model *model_like(const Survey *survey, const Model *start, double effort) {
  const Network *network = start->network;
  int width = width_for(&network->features, effort + start->effort);
  if (width < network->width) width = network->width;
  Model *model =
      model_create(network_create(features_copy(&network->features), width, network->is_squared));
  model->policy = start->policy ? policy_copy(start->policy) : choose_policy(survey);
  model->tuning = start->tuning;
  model->effort = start->effort;
  return model;
}

static void start_from_material(Learner *learner, const Survey *survey) {
  const FeatureSet *features = &learner->learned.model->network->features;
  double operations =
      part_for(learner, MATERIAL) * learning_effort(&learner->clock) * OPERATIONS_PER_EFFORT;
  float *worths = heap_allocate(MAX_PLAYERS * (size_t)features->cell_states, sizeof *worths);
  bool is_fitted =
      material_fit(survey, features, (uint64_t)(operations / learner->costs.random_ply), worths);
  if (is_fitted) trainer_set_material(learner->trainer, worths);
  heap_free(worths);
}

static ReplayBuffer replay_for(const FeatureSet *features, double effort) {
  double room =
      (double)affordable_megabytes(REPLAY_MEGABYTES, 1) * (1 << 20) / (double)sample_size(features);
  return replay_create(features,
                       (size_t)fmin(fmax(effort * SAMPLES_PER_EFFORT, LEAST_SAMPLES), room));
}

/* ---- The stages ---- */

static TrialGround ground_of(Learner *learner, const Survey *survey) {
  return (TrialGround){&learner->clock, &learner->evaluation, learner->costs,
                       survey_game_plies(survey)};
}

static bool suits_playouts(const Survey *survey) {
  const Game *game = survey->game;
  bool places_pieces = game->board.cell_count && !survey->pieces_travel;
  return game->player_count > 1 && places_pieces &&
         rule_costs(survey).branching >= LEAST_PLAYOUT_BRANCHING;
}

static void start_playouts(Learner *learner, const Symmetries *symmetries) {
  Policy *policy = learner->learned.model->policy;
  policy_add_role(policy, ROLE_PLAYOUT);
  learner->playout_learner =
      playout_learner_create(&learner->evaluation, policy, symmetries, learner->clock.plan->seed);
}

static void end_playouts(Learner *learner) {
  playout_learner_free(learner->playout_learner);
  learner->playout_learner = NULL;
}

/* The prior starts as the playouts' policy, where there is one. */
static void start_prior(Learner *learner, const Symmetries *symmetries) {
  Policy *policy = learner->learned.model->policy;
  bool is_new = !policy->weights[ROLE_PRIOR];
  policy_add_role(policy, ROLE_PRIOR);
  if (is_new && policy->weights[ROLE_PLAYOUT])
    memcpy(policy->weights[ROLE_PRIOR], policy->weights[ROLE_PLAYOUT],
           policy_weight_count(policy) * sizeof(int16_t));
  learner->prior_trainer = policy_trainer_create(policy, ROLE_PRIOR, symmetries);
}

static Tuning with_family(Tuning tuning, SearchFamily family, int playout_plies) {
  tuning.family = family;
  tuning.values[TUNE_PLAYOUT_PLIES] = playout_plies;
  return tuning;
}

static bool try_whole_playouts(Learner *learner, const Survey *survey) {
  Tuning *tuning = &learner->learned.model->tuning;
  tuning->family = FAMILY_ALPHABETA;
  return trial_rival(ground_of(learner, survey), part_for(learner, EARLY_TRIAL),
                     with_family(*tuning, FAMILY_PUCT, LONGEST_PLAYOUT_PLIES), tuning);
}

/* If playouts lose now, their first win was luck or did not last. Alpha-beta is then owed the
 * operations that they have had since, or it would be left with no prior and half a network. */
static bool try_playouts_again(Learner *learner, const Survey *survey) {
  double operations = learner->clock.operations;
  if (!learner_run(learner, SECOND_TRIAL_BEGINS) || !try_whole_playouts(learner, survey))
    return false;
  if (learner->learned.model->tuning.family != FAMILY_PUCT)
    learning_put_back(&learner->clock, operations);
  return true;
}

/* With little time, whole playouts are all that may beat alpha-beta. They go on while they do. They
 * learn sooner than a network, so they must win again once it has caught up. */
static bool learn_playouts(Learner *learner, const Survey *survey, const Symmetries *symmetries,
                           bool has_early_trials) {
  const Tuning *tuning = &learner->learned.model->tuning;
  start_playouts(learner, symmetries);
  bool goes_on = learner_run(learner, part_after(learner, PLAYOUTS));
  if (goes_on && has_early_trials) {
    goes_on = try_whole_playouts(learner, survey);
    if (goes_on && tuning->family == FAMILY_PUCT) goes_on = try_playouts_again(learner, survey);
    if (goes_on && tuning->family == FAMILY_PUCT)
      goes_on = learner_run(learner, learner->last_part);
  }
  end_playouts(learner);
  return goes_on;
}

/* Each kind of PUCT in turn meets the winner so far. */
static bool run_late_trials(Learner *learner, const Survey *survey) {
  Model *model = learner->learned.model;
  static const int PLIES[] = {SHORT_PLAYOUT, LONGEST_PLAYOUT_PLIES};
  bool has_playouts = model_policy_weights(model, ROLE_PLAYOUT);
  model->tuning.family = FAMILY_ALPHABETA;
  for (size_t i = 0; i < (has_playouts ? COUNT_OF(PLIES) : 1); i++) {
    Tuning rival = with_family(model->tuning, FAMILY_PUCT, PLIES[i]);
    if (model->effort <= 0) rival.values[TUNE_EXPLORATION] = PRIOR_EXPLORATION;
    if (!trial_rival(ground_of(learner, survey), part_for(learner, LATE_TRIAL), rival,
                     &model->tuning))
      return false;
  }
  return true;
}

static bool run_stages(Learner *learner, const Survey *survey, const Symmetries *symmetries) {
  Model *model = learner->learned.model;
  const LearningClock *clock = &learner->clock;
  bool has_rivals = survey->game->player_count > 1;
  bool has_late_trials = has_rivals && learning_effort(clock) >= LEAST_LATE_TRIAL_EFFORT;
  bool has_tuning =
      has_rivals && learning_is_timed(clock) && learning_effort(clock) >= LEAST_TUNING_EFFORT;
  learner->last_part = has_tuning ? 1 - part_for(learner, TUNING_TRIAL) : 1;
  bool is_untried = !has_late_trials && model->effort <= 0;
  if (suits_playouts(survey) && model->effort * PLAYOUTS.part < PLAYOUTS.effort &&
      !learn_playouts(learner, survey, symmetries, is_untried))
    return false;
  if (learning_part_done(clock) >= learner->last_part) return true;
  start_prior(learner, symmetries);
  if (has_late_trials &&
      !(learner_run(learner, LATE_TRIALS_BEGIN) && run_late_trials(learner, survey)))
    return false;
  if (!learner_run(learner, learner->last_part)) return false;
  return !has_tuning || trial_tunings(ground_of(learner, survey), 0.995 - learning_part_done(clock),
                                      &model->tuning);
}

Learned learn(const Survey *survey, const LearningPlan *plan) {
  Learner learner = {.clock = {plan, survey->cutoff.deadline, .started = clock_seconds()}};
  double effort = learning_effort(&learner.clock);
  const Model *start = plan->start;
  bool is_fresh = !start || start->effort < LEAST_KEPT_EFFORT * effort;
  Model *model = is_fresh ? fresh_model(survey, effort) : model_like(survey, start, effort);
  Symmetries symmetries = symmetries_find(survey);
  learner.learned = (Learned){.model = model, .symmetries = symmetries.count};
  learner.evaluation = evaluation_learned(survey, model);
  learner.costs = work_costs(survey, model);
  learner.trainer = trainer_create(model->network, &symmetries, plan->seed);
  learner.replay = replay_for(&model->network->features, effort);
  learner.playing_nodes = model->effort * OPERATIONS_PER_EFFORT / 2 / learner.costs.node;
  if (is_fresh)
    start_from_material(&learner, survey);
  else
    trainer_import(learner.trainer, start->network);
  trainer_export(learner.trainer, model->network);

  bool is_whole = !cutoff_is_reached(survey->cutoff) && run_stages(&learner, survey, &symmetries);
  learner.learned.was_stopped = plan->hooks.stop && *plan->hooks.stop;
  model->is_cut_short = learner.learned.was_stopped ||
                        (!is_whole && !learner.learned.fault && !learning_is_timed(&learner.clock));
  model->effort += effort * fmin(learning_part_done(&learner.clock), 1);
  policy_trainer_free(learner.prior_trainer);
  trainer_free(learner.trainer);
  replay_free(&learner.replay);
  symmetries_free(&symmetries);
  return learner.learned;
}

void learned_free(Learned *learned) {
  model_free(learned->model);
  heap_free(learned->fault);
}
