#include "cli/check/trial.h"

int note_arrival(Coverage *coverage, Engine *engine) {
  coverage_note_position(coverage, engine_position(engine));
  if (!engine_is_over(engine) || engine_fault(engine)) return -1;
  int ending = engine_result(engine).ending;
  if (engine_fault(engine)) return -1;
  coverage->endings[ending] = true;
  return ending;
}

void trial_run(Trial *trial, Engine *engine) {
  MoveList *list = &trial->list;
  trial->open_count = 0;
  trial->strands = NO_MOVE;
  engine_legal_moves(engine, list);
  if (trial->slides) slides_begin(trial->slides, engine_position(engine), engine_mover(engine));
  for (int i = 0; i < list->count && engine_play(engine, list, list->moves[i]); i++) {
    Move move = list->moves[i];
    coverage_note_move(trial->coverage, list, move);
    if (trial->slides) slides_note(trial->slides, engine_position(engine));
    int ending = note_arrival(trial->coverage, engine);
    if (engine_fault(engine)) break;
    engine_undo(engine);
    if (ending == 0) trial->strands = move;
    if (ending >= 0) continue;
    list->moves[i] = list->moves[trial->open_count];
    list->moves[trial->open_count++] = move;
  }
  if (trial->slides) slides_finish(trial->slides);
}
