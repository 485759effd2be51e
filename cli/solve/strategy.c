#include "cli/solve/strategy.h"

#include "cli/terminal.h"
#include "interp/text/notation.h"
#include "search/mixed/strategy_file.h"

enum { MOST_SHOWN = 40 };
static const double LEAST_SHOWN = 0.005;

typedef struct {
  DecisionVisitor visitor;
  const MixedSolution *solution;
  Text lines[MAX_PLAYERS];
  uint64_t count;
} Lister;

/* The likeliest first. */
static void write_chances(const Decision *decision, bool is_exact, Text *out) {
  MoveTexts texts = move_texts(engine_game(decision->engine), decision->list);
  bool *is_written = heap_allocate((size_t)texts.count, sizeof *is_written);
  for (int written = 0; written < texts.count; written++) {
    int best = -1;
    for (int i = 0; i < texts.count; i++)
      if (!is_written[i] && (best < 0 || decision->chances[i] > decision->chances[best] + 1e-9))
        best = i;
    double chance = decision->chances[best];
    if (written && chance < (is_exact ? LEAST_SHOWN / 10 : LEAST_SHOWN)) break;
    is_written[best] = true;
    text_format(out, "%s%s", written ? ", " : "", texts.texts[best]);
    if (chance < 1 - LEAST_SHOWN) text_format(out, " %.*f%%", is_exact, 100 * chance);
  }
  heap_free(is_written);
  move_texts_free(&texts);
}

static void list_decision(DecisionVisitor *visitor, const Decision *decision) {
  Lister *lister = (Lister *)visitor;
  bool is_matrix = mixed_is_matrix(lister->solution);
  Text line = {0};
  if (!is_matrix) {
    decision_describe(decision, lister->solution->job.result.is_by_position, &line);
    text_add(&line, ": ");
  }
  write_chances(decision, is_matrix, &line);
  Text *lines = &lister->lines[engine_mover(decision->engine)];
  text_add(lines, "  ");
  text_wrap(lines, text_string(&line), 2, 6, terminal_width(stdout));
  text_free(&line);
  lister->count++;
}

void strategy_draw(MixedSolution *solution, bool tells_of_output, Text *out) {
  const Game *game = engine_game(solution->start);
  Lister lister = {{list_decision}, .solution = solution};
  mixed_each_decision(solution, MOST_SHOWN, &lister.visitor);
  for (int player = 0; player < game->player_count; player++) {
    if (!lister.lines[player].length) continue;
    text_paint(out, terminal_has_colour(stdout), player_style(player), "%s",
               game->players[player].name);
    text_format(out, " plays\n%s", text_string(&lister.lines[player]));
    text_free(&lister.lines[player]);
  }
  uint64_t left = solution->job.result.information_states - lister.count;
  if (left)
    text_format(out, "and %s later or rarer state%s%s\n", grouped(left).text, plural((int64_t)left),
                tells_of_output ? "; --output FILE saves them all" : "");
  if (lister.count) text_add(out, "\n");
}
