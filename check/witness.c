#include "check/witness.h"

#include "interp/text/moves.h"
#include "support/words.h"

Line line_from(const View *view) {
  Line line = {0};
  for (int i = 0; i < view->step_count; i++) PUSH(line, view_step(view, i).move);
  return line;
}

/* Plays the line, or as much of it as the rules let pass, and returns its text. NULL if the time
 * runs out. */
static const char *replay(Checker *checker, Engine *engine, Line line) {
  MoveList list = {0};
  Text moves = {0};
  engine_reset(engine);
  bool is_late = false;
  for (int i = 0; i < line.count && !engine_fault(engine); i++) {
    is_late = checker_is_past_grace(checker);
    if (is_late) break;
    engine_legal_moves(engine, &list);
    if (engine_fault(engine)) break;
    text_add(&moves, i ? " " : "");
    engine_write_move(engine, line.items[i], &moves);
    engine_play(engine, &list, line.items[i]);
  }
  move_list_free(&list);
  const char *text = collected_text(&moves);
  return is_late ? NULL : text;
}

static void add_finding(Checker *checker, Diagnostic diagnostic, const char *moves) {
  PUSH(checker->report.findings, (Finding){.diagnostic = diagnostic, .moves = moves});
}

void witness_line(Checker *checker, Line line, Diagnostic diagnostic) {
  Engine *engine = engine_create(checker->game);
  add_finding(checker, diagnostic, replay(checker, engine, line));
  engine_free(engine);
}

/* The legal move that makes the rules fail, if it takes one. */
static Move failing_move(Checker *checker, Engine *engine) {
  MoveList list = {0};
  Move found = NO_MOVE;
  engine_legal_moves(engine, &list);
  for (int i = 0; i < list.count && !engine_fault(engine) && !checker_is_past_grace(checker); i++) {
    if (engine_play(engine, &list, list.moves[i]) && engine_is_over(engine) &&
        !engine_fault(engine))
      engine_result(engine);
    if (engine_fault(engine))
      found = list.moves[i];
    else
      engine_undo(engine);
  }
  move_list_free(&list);
  return found;
}

void witness_fault(Checker *checker, Line line, Diagnostic fault) {
  Engine *engine = engine_create(checker->game);
  const char *moves = replay(checker, engine, line);
  Move last = moves ? failing_move(checker, engine) : NO_MOVE;
  if (last != NO_MOVE) {
    PUSH(line, last);
    moves = replay(checker, engine, line);
  } else if (!engine_fault(engine) && checker_is_past_grace(checker)) {
    moves = NULL;
  }
  if (!fault.hint) fault.hint = "it happens in play";
  add_finding(checker, fault, moves);
  engine_free(engine);
}

void witness_stuck(Checker *checker, Line line) {
  Engine *engine = engine_create(checker->game);
  const char *moves = replay(checker, engine, line);
  add_finding(
      checker,
      (Diagnostic){.severity = SEVERITY_WARNING,
                   .message = collected_format(
                       "%s can be stuck with no legal move, and no 'stuck' line says what "
                       "happens then, so the game is drawn",
                       moves ? checker->game->players[engine_mover(engine)].name : "a player"),
                   .hint = "add 'stuck { lose }', 'stuck { draw }' or a move that passes"},
      moves);
  engine_free(engine);
}

void witness_overlong(Checker *checker, Line line, int usual_plies) {
  Engine *engine = engine_create(checker->game);
  const char *position = replay(checker, engine, line) ? engine_position_text(engine) : NULL;
  Diagnostic diagnostic = {
      .severity = SEVERITY_WARNING,
      .message = collected_format("some games seem never to end: %d of %d random games were still "
                                  "going after %s plies, and all the others ended within %d",
                                  checker->report.unfinished_games, checker->report.games,
                                  grouped((uint64_t)checker->plan.max_plies).text, usual_plies),
      .hint = "add a draw by repetition or by a count of moves"};
  PUSH(checker->report.findings, (Finding){.diagnostic = diagnostic, .position = position});
  engine_free(engine);
}

/* ---- Positions from which no end can be reached ---- */

enum { MOST_POSITIONS = 1 << 13, SLOTS = 2 * MOST_POSITIONS, MOST_TRIES = 100000 };

/* The positions found so far, in order, and a hash set of their keys. */
typedef struct {
  size_t words;
  uint64_t *positions;
  int count;
  uint64_t keys[SLOTS];
} Reachable;

static uint64_t *slot_of(Reachable *reachable, const Engine *engine) {
  uint64_t key = engine_key(engine) | 1;
  size_t at = (key >> 1) % SLOTS;
  while (reachable->keys[at] && reachable->keys[at] != key) at = (at + 1) % SLOTS;
  return &reachable->keys[at];
}

static void reachable_add(Reachable *reachable, const Engine *engine) {
  uint64_t *slot = slot_of(reachable, engine);
  if (*slot) return;
  *slot = engine_key(engine) | 1;
  if (!(reachable->count & (reachable->count - 1)))
    reachable->positions = heap_resize(reachable->positions, 2 * (size_t)reachable->count + 1,
                                       reachable->words * sizeof(uint64_t));
  memcpy(reachable->positions + (size_t)reachable->count * reachable->words,
         engine_position(engine).words, reachable->words * sizeof(uint64_t));
  reachable->count++;
}

/* Gathers all that can follow the engine's position. False if that is too much, or holds an end. */
static bool is_closed(Checker *checker, Reachable *reachable, Engine *engine) {
  MoveList list = {0};
  bool may_be = true;
  reachable_add(reachable, engine);
  for (int next = 0, tries = 0; may_be && next < reachable->count; next++) {
    engine_set_position(
        engine, (Position){.words = reachable->positions + (size_t)next * reachable->words});
    engine_legal_moves(engine, &list);
    may_be = list.count > 0;
    for (int i = 0; may_be && i < list.count; i++) {
      tries++;
      may_be = tries < MOST_TRIES && !checker_must_stop(checker) &&
               reachable->count < MOST_POSITIONS && engine_play(engine, &list, list.moves[i]) &&
               !engine_has_ended(engine);
      if (!may_be) break;
      reachable_add(reachable, engine);
      engine_undo(engine);
    }
  }
  move_list_free(&list);
  return may_be;
}

/* Plays the line until it meets one of the positions, or to its end if they are NULL. Returns how
 * far it went. */
static int follow(Checker *checker, Engine *engine, Line line, Reachable *reachable) {
  MoveList list = {0};
  int played = 0;
  engine_reset(engine);
  while (played < line.count && !checker_is_past_grace(checker) &&
         !(reachable && *slot_of(reachable, engine)))
    play_move(engine, &list, line.items[played++]);
  move_list_free(&list);
  return played;
}

bool witness_endless(Checker *checker, Line line) {
  /* With `repeats`, what follows a position depends on how it was reached. */
  if (checker->game->uses_history) return false;
  Engine *engine = engine_create(checker->game);
  Reachable *reachable = heap_allocate(1, sizeof *reachable);
  reachable->words = (size_t)checker->game->position_words;
  follow(checker, engine, line, NULL);
  bool is_endless = is_closed(checker, reachable, engine);
  if (is_endless) {
    line.count = follow(checker, engine, line, reachable);
    add_finding(checker,
                (Diagnostic){.severity = SEVERITY_WARNING,
                             .message = "some games never end: there is a position from which no "
                                        "play at all leads to a result",
                             .hint = "add an 'end' line for it, such as a draw by repetition"},
                replay(checker, engine, line));
  }
  heap_free(reachable->positions);
  heap_free(reachable);
  engine_free(engine);
  return is_endless;
}
