#include "cli/check/survey.h"

int survey_arrival(Coverage *coverage, Engine *engine) {
  coverage_note_position(coverage, engine_position(engine));
  if (!engine_is_over(engine) || engine_fault(engine)) return -1;
  int ending = engine_result(engine).ending;
  if (engine_fault(engine)) return -1;
  coverage->endings[ending] = true;
  return ending;
}

void survey_position(Survey *survey, Engine *engine) {
  MoveList *list = &survey->list;
  survey->open_count = 0;
  survey->strands = NO_MOVE;
  engine_legal_moves(engine, list);
  if (survey->slides) slides_begin(survey->slides, engine_position(engine), engine_mover(engine));
  for (int i = 0; i < list->count && engine_play(engine, list, list->moves[i]); i++) {
    Move move = list->moves[i];
    coverage_note_move(survey->coverage, list, move);
    if (survey->slides) slides_note(survey->slides, engine_position(engine));
    int ending = survey_arrival(survey->coverage, engine);
    if (engine_fault(engine)) break;
    engine_undo(engine);
    if (ending == 0) survey->strands = move;
    if (ending >= 0) continue;
    list->moves[i] = list->moves[survey->open_count];
    list->moves[survey->open_count++] = move;
  }
  if (survey->slides) slides_finish(survey->slides);
}
