#include "cli/check/witness.h"

#include <stdlib.h>

#include "cli/terminal.h"
#include "interp/text/notation.h"
#include "search/agent.h"

/* Plays the line, or as much of it as the rules let pass, and returns its text. */
static const char *replay(Engine *engine, Line line) {
  MoveList list = {0};
  Text moves = {0};
  engine_reset(engine);
  for (int i = 0; i < line.count && !engine_fault(engine); i++) {
    engine_legal_moves(engine, &list);
    if (engine_fault(engine)) break;
    text_add(&moves, i ? " " : "");
    engine_write_move(engine, line.items[i], &moves);
    engine_play(engine, &list, line.items[i]);
  }
  const char *text = collected_format("%s", text_string(&moves));
  text_free(&moves);
  move_list_free(&list);
  return text;
}

static const char *command_for(const Report *report, const char *option, const char *value) {
  const Strings *settings = &report->options->settings;
  Text command = {0};
  text_add(&command, "gameplay moves ");
  text_add_quoted(&command, report->name);
  for (int i = 0; i < settings->count; i++) {
    text_add(&command, " --set ");
    text_add_quoted(&command, settings->items[i]);
  }
  if (*value) text_format(&command, " %s ", option);
  if (*value) text_add_quoted(&command, value);
  const char *text = collected_format("%s", text_string(&command));
  text_free(&command);
  return text;
}

static void add_finding(Report *report, Diagnostic diagnostic, const char *moves) {
  diagnostic.hint =
      collected_format("%s; to see it: %s", diagnostic.hint, command_for(report, "--moves", moves));
  PUSH(report->findings, (Finding){diagnostic, moves});
}

/* The legal move that makes the rules fail, if it takes one. */
static Move failing_move(Engine *engine) {
  MoveList list = {0};
  Move found = NO_MOVE;
  engine_legal_moves(engine, &list);
  for (int i = 0; i < list.count && !engine_fault(engine); i++) {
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

void witness_fault(Report *report, const Game *game, Line line, Diagnostic fault) {
  Engine *engine = engine_create(game);
  const char *moves = replay(engine, line);
  Move last = failing_move(engine);
  if (last != NO_MOVE) {
    PUSH(line, last);
    moves = replay(engine, line);
  }
  if (!fault.hint) fault.hint = "it happens in play";
  add_finding(report, fault, moves);
  engine_free(engine);
}

void witness_stuck(Report *report, const Game *game, Line line) {
  Engine *engine = engine_create(game);
  const char *moves = replay(engine, line);
  add_finding(report,
              (Diagnostic){.severity = SEVERITY_WARNING,
                           .message = collected_format(
                               "%s can be stuck with no legal move, and no 'stuck' line says what "
                               "happens then, so the game is drawn",
                               game->players[engine_mover(engine)].name),
                           .hint = "add 'stuck { lose }', 'stuck { draw }' or a move that passes"},
              moves);
  engine_free(engine);
}

void witness_overlong(Report *report, const Game *game, Line line, int usual_plies) {
  Engine *engine = engine_create(game);
  replay(engine, line);
  Text position = {0};
  position_write(game, engine_position(engine), &position);
  report_add(report, (Diagnostic){
                         .severity = SEVERITY_WARNING,
                         .message = collected_format(
                             "some games seem never to end: %d of %d random games were still going "
                             "after %s plies, and all the others ended within %d",
                             report->unfinished_games, report->games,
                             grouped((uint64_t)report->options->max_plies).text, usual_plies),
                         .hint = collected_format(
                             "add a draw by repetition or by a count of moves; to see one: %s",
                             command_for(report, "--position", text_string(&position)))});
  text_free(&position);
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

static uint64_t *slot_of(Reachable *region, const Engine *engine) {
  uint64_t key = engine_key(engine) | 1;
  size_t at = (key >> 1) % SLOTS;
  while (region->keys[at] && region->keys[at] != key) at = (at + 1) % SLOTS;
  return &region->keys[at];
}

static void region_add(Reachable *region, const Engine *engine) {
  uint64_t *slot = slot_of(region, engine);
  if (*slot) return;
  *slot = engine_key(engine) | 1;
  if (!(region->count & (region->count - 1)))
    region->positions = heap_resize(region->positions, 2 * (size_t)region->count + 1,
                                    region->words * sizeof(uint64_t));
  memcpy(region->positions + (size_t)region->count++ * region->words, engine_position(engine).words,
         region->words * sizeof(uint64_t));
}

/* Gathers all that can follow the engine's position. False if that is too much, or holds an end. */
static bool is_closed(Reachable *region, Engine *engine) {
  MoveList list = {0};
  bool may_be = true;
  region_add(region, engine);
  for (int next = 0, tries = 0; may_be && next < region->count; next++) {
    engine_set_position(engine, (Position){region->positions + (size_t)next * region->words});
    engine_legal_moves(engine, &list);
    may_be = list.count > 0;
    for (int i = 0; may_be && i < list.count; i++) {
      may_be = ++tries < MOST_TRIES && region->count < MOST_POSITIONS &&
               engine_play(engine, &list, list.moves[i]) && !engine_has_ended(engine);
      if (!may_be) break;
      region_add(region, engine);
      engine_undo(engine);
    }
  }
  move_list_free(&list);
  return may_be;
}

/* Plays the line until it enters the region, or to its end without one. Returns how far it went. */
static int follow(Engine *engine, Line line, Reachable *region) {
  MoveList list = {0};
  int played = 0;
  engine_reset(engine);
  while (played < line.count && !(region && *slot_of(region, engine)))
    play_move(engine, &list, line.items[played++]);
  move_list_free(&list);
  return played;
}

bool witness_endless(Report *report, const Game *game, Line line) {
  /* With `repeats`, what follows a position depends on how it was reached. */
  if (game->uses_history) return false;
  Engine *engine = engine_create(game);
  Reachable *region = heap_allocate(1, sizeof *region);
  region->words = (size_t)game->position_words;
  follow(engine, line, NULL);
  bool is_endless = is_closed(region, engine);
  if (is_endless) {
    line.count = follow(engine, line, region);
    add_finding(report,
                (Diagnostic){.severity = SEVERITY_WARNING,
                             .message = "some games never end: there is a position from which no "
                                        "play at all leads to a result",
                             .hint = "add an 'end' line for it, such as a draw by repetition"},
                replay(engine, line));
  }
  heap_free(region->positions);
  heap_free(region);
  engine_free(engine);
  return is_endless;
}
