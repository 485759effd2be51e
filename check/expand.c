#include "check/expand.h"

int note_arrival(Coverage *coverage, Engine *engine) {
  coverage_note_position(coverage, engine_position(engine));
  if (!engine_is_over(engine) || engine_fault(engine)) return -1;
  int ending = engine_result(engine).ending;
  if (engine_fault(engine)) return -1;
  coverage->endings[ending] = true;
  return ending;
}

void expand(Expansion *expansion, Engine *engine) {
  MoveList *list = &expansion->list;
  expansion->open_count = 0;
  expansion->stuck_move = NO_MOVE;
  expansion->successors.count = 0;
  engine_legal_moves(engine, list);
  if (expansion->slides)
    slides_begin(expansion->slides, engine_position(engine), engine_mover(engine));
  for (int i = 0; i < list->count && !checker_must_stop(expansion->checker); i++) {
    Move move = list->moves[i];
    if (!engine_play(engine, list, move)) break;
    int rule = move_rule(engine_game(engine), move);
    if (rule != NO_RULE) PUSH(expansion->successors, (Successor){move, rule, engine_key(engine)});
    coverage_note_move(expansion->coverage, list, move);
    if (expansion->slides) slides_note(expansion->slides, engine_position(engine));
    int ending = note_arrival(expansion->coverage, engine);
    if (engine_fault(engine)) break;
    engine_undo(engine);
    if (ending == 0) expansion->stuck_move = move;
    if (ending >= 0) continue;
    list->moves[i] = list->moves[expansion->open_count];
    list->moves[expansion->open_count++] = move;
  }
  if (expansion->slides) slides_finish(expansion->slides);
}

void expansion_free(Expansion *expansion) {
  move_list_free(&expansion->list);
  text_free(&expansion->scratch);
}
