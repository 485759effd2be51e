/* The agents that the search options ask for, with a progress line and Ctrl-C.
 * An agent and its evaluation are made when they are first asked for a move. */
#ifndef CLI_SEARCHER_H
#define CLI_SEARCHER_H

#include "cli/options.h"
#include "cli/progress.h"
#include "search/agent.h"

typedef struct Searcher Searcher;

struct Searcher {
  const Options *options;
  /* One for all players, or one for each in turn order. */
  int count;
  AgentSpec specs[MAX_PLAYERS];
  Agent *agents[MAX_PLAYERS];

  Evaluations *evaluations;
  const Evaluation *evaluation; /* of the search in hand, or the last one */
  Engine *root;                 /* a copy of the position in hand, for writing moves */
  Progress progress;
  const atomic_bool *stop;
  bool is_discreet; /* a person is playing, who may not see its thoughts or the position */
  bool has_failed;  /* and has said so, as errors.h does */
  /* May be set. Called after each depth, with the progress line cleared. */
  void (*on_depth)(Searcher *searcher, const Choice *choice);
};

/* From --algorithm, --plain, --weights and the limits, with a default limit if none is given. On
 * wrong usage it fails as errors.h does. The spec needs no freeing. */
ExitStatus spec_from_options(const Options *options, AgentSpec *spec);
/* For a game that does not suit minimax: "secrets", "simultaneous moves" or the like. */
const char *what_rules_out_minimax(const Game *game);
/* Shows learning on this progress line. `stop` may be NULL. */
LearningHooks learning_hooks(Progress *progress, const atomic_bool *stop);

/* Says so if the clock ended its learning. */
void warn_if_cut_short(const Evaluation *evaluation);

/* As run_from_start(), with a searcher for each --agent, or else for spec_from_options(). Ctrl-C is
 * caught throughout the job. */
typedef ExitStatus SearchJob(Searcher *searcher, Engine *engine);
ExitStatus run_with_searcher(const Options *options, SearchJob *job);

/* Makes the mover's agent if need be, and sets `evaluation`. False after failing as errors.h does.
 * searcher_choose() calls it. */
bool searcher_get_ready(Searcher *searcher, Engine *engine);
/* Searches for the mover; it fills in the request's `stop` and `on_progress`. Afterwards
 * interrupt_was_asked() tells whether Ctrl-C cut it short. False after failing as errors.h does. */
bool searcher_choose(Searcher *searcher, Engine *engine, Request request, Choice *choice);
/* After a search for this player, waits for the rest of their time, so that a person at a terminal
 * cannot tell a forced move by its speed. */
void searcher_use_up_time(Searcher *searcher, int player);
/* As fail_with_fault(), but if the searcher is discreet, without the position or any number. */
ExitStatus searcher_fail_with_fault(const Searcher *searcher, const Fault *fault);
/* Collected memory for Request.chances, or NULL in a game that suits minimax. */
double *room_for_chances(Engine *engine);
/* Adds "+35, depth 6, 12,345 nodes" for the last search, or nothing if its agent judges nothing. */
void searcher_describe(const Searcher *searcher, const Choice *choice, Text *out);

/* By --seed and the length of the game, so that taking a move back changes no dice. */
Random dice_at(const Options *options, const Engine *engine);

#endif
