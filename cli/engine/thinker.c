#include "cli/engine/thinker.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "interp/text/notation.h"
#include "search/interval.h"
#include "support/clock.h"
#include "support/thread_pool.h"

enum { MOST_CENTIPAWNS = 30000 };

struct Thinker {
  FILE *out;
  Engine *engine, *root; /* one to search on, and one that stays put for writing moves */
  ThreadPool *pool;
  Agent *agent;
  Limits limits;
  bool is_infinite;
  double started;
  uint64_t nodes_said; /* in the last "info" */
  char *best_so_far;   /* as text, or NULL */
  atomic_bool stop;
  sem_t release; /* of an infinite search's move */
  Cleanup unblocking;
};

void say(FILE *out, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *line = heap_vformat(pattern, arguments);
  va_end(arguments);
  for (char *at = strpbrk(line, "\r\n"); at; at = strpbrk(at, "\r\n")) *at = ' ';
  fprintf(out, "%s\n", line);
  fflush(out);
  heap_free(line);
}

void say_out_of_memory(FILE *out, const char *best_move) {
  fprintf(out, "info string error: out of memory\nbestmove %s\n", best_move ? best_move : "(none)");
  fflush(out);
}

Thinker *thinker_create(const Game *game, FILE *out) {
  Thinker *thinker = heap_allocate(1, sizeof *thinker);
  thinker->out = out;
  thinker->engine = engine_create(game);
  thinker->root = engine_create(game);
  sem_init(&thinker->release, 0, 0);
  return thinker;
}

void thinker_free(Thinker *thinker) {
  thinker_wait(thinker);
  sem_destroy(&thinker->release);
  engine_free(thinker->engine);
  engine_free(thinker->root);
  heap_free(thinker);
}

/* Without an `evaluate` there are no pawns to count, so the expected score is given as Elo. */
static void write_score(const Game *game, const Choice *choice, Text *out) {
  if (choice->outcome == OUTCOME_WIN || choice->outcome == OUTCOME_LOSS) {
    int moves = (choice->plies + 1) / 2;
    text_format(out, " score mate %d", choice->outcome == OUTCOME_WIN ? moves : -moves);
    return;
  }
  bool counts_pawns = game->has_evaluate && !game->has_chance && game_suits_minimax(game);
  double score = counts_pawns ? choice->number : elo_from_score(choice->expectation);
  text_format(out, " score cp %ld", lround(fmin(fmax(score, -MOST_CENTIPAWNS), MOST_CENTIPAWNS)));
}

static void say_info(Thinker *thinker, const Choice *choice) {
  if (!choice->has_value || choice->move == NO_MOVE || choice->nodes == thinker->nodes_said) return;
  thinker->nodes_said = choice->nodes;
  double seconds = clock_seconds() - thinker->started;
  Text line = {0};
  text_format(&line, "info depth %d", choice->depth);
  write_score(engine_game(thinker->root), choice, &line);
  text_format(&line, " nodes %" PRIu64 " nps %.0f time %.0f", choice->nodes,
              (double)choice->nodes / fmax(seconds, 1e-6), 1000 * seconds);
  if (choice->line_length) text_add(&line, " pv ");
  choice_write_line(choice, thinker->root, &line);
  say(thinker->out, "%s", text_string(&line));
  text_free(&line);
}

static void report_depth(void *context, const Choice *choice, bool is_new_depth) {
  Thinker *thinker = context;
  if (!is_new_depth || choice->move == NO_MOVE) return;
  Text move = {0};
  engine_write_move(thinker->root, choice->move, &move);
  char *text = text_take(&move);
  heap_free(thinker->best_so_far);
  thinker->best_so_far = text;
  say_info(thinker, choice);
}

/* The session learns of it only at a later command, and the GUI sends none until it has a move. */
static void answer_without_memory(void *subject) {
  const Thinker *thinker = subject;
  say_out_of_memory(thinker->out, thinker->best_so_far);
}

static void think(void *task) {
  Thinker *thinker = task;
  Cleanup answer;
  cleanup_add(&answer, answer_without_memory, thinker);
  Request request = {&thinker->limits, &thinker->stop, .on_progress = report_depth,
                     .context = thinker};
  Choice choice;
  Text error = {0}, move = {0};
  if (agent_choose(thinker->agent, thinker->engine, &request, &choice, &error)) {
    say_info(thinker, &choice);
    engine_write_move(thinker->root, choice.move, &move);
  } else {
    say(thinker->out, "info string error: %s", text_string(&error));
    text_add(&move, "(none)");
  }
  if (thinker->is_infinite) TEMP_FAILURE_RETRY(sem_wait(&thinker->release));
  say(thinker->out, "bestmove %s", text_string(&move));
  cleanup_drop(&answer);
  text_free(&error);
  text_free(&move);
  heap_free(thinker->best_so_far);
  thinker->best_so_far = NULL;
}

static void release_infinite_search(void *subject) {
  Thinker *thinker = subject;
  if (!thinker->is_infinite) return;
  thinker->stop = true;
  sem_post(&thinker->release);
}

void thinker_start(Thinker *thinker, Agent *agent, const Engine *position, Limits limits,
                   bool is_infinite) {
  thinker_wait(thinker);
  thinker->started = clock_seconds();
  engine_copy(thinker->engine, position);
  engine_copy(thinker->root, position);
  thinker->nodes_said = UINT64_MAX;
  thinker->agent = agent;
  thinker->limits = limits;
  thinker->is_infinite = is_infinite;
  thinker->stop = false;
  thinker->pool = thread_pool_start((PoolPlan){think, thinker, 1, .stop = &thinker->stop});
  cleanup_add(&thinker->unblocking, release_infinite_search, thinker);
}

void thinker_stop(Thinker *thinker) {
  thinker->stop = true;
  thinker_wait(thinker);
}

void thinker_wait(Thinker *thinker) {
  if (!thinker->pool) return;
  cleanup_drop(&thinker->unblocking);
  release_infinite_search(thinker);
  thread_pool_join(thinker->pool);
  thinker->pool = NULL;
}
