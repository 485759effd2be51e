#include "cli/balance/notes.h"

#include <string.h>

#include "support/collector.h"

enum { MOST_REASONS = 3, MOST_NAMES = 6 };

/* Each note adds its words, or none if it has nothing to say. */
typedef struct {
  const json_t *report, *level; /* the strongest */
  Text words;
} Note;

static void note_exact(Note *note) {
  const json_t *exact = member(note->report, "exact");
  if (!json_is_object(exact)) return;
  const char *winner = string_of(exact, "winner");
  text_format(&note->words, "%s%s", winner ? winner : "a draw", winner ? " wins" : "");
  if (winner && number_of(exact, "margin") > 0)
    text_format(&note->words, " by %.13g", number_of(exact, "margin"));
  if (number_of(exact, "plies") > 0)
    text_format(&note->words, " on ply %.0f", number_of(exact, "plies"));
}

/* By the near end of its interval, so that a move does not stand out for having few games. */
static const json_t *extreme_move(const json_t *moves, bool is_best) {
  const json_t *extreme = NULL;
  for (size_t i = 0; i < json_array_size(moves); i++) {
    const json_t *move = json_array_get(moves, i);
    if (isnan(number_of(move, "score"))) continue;
    if (!extreme || (is_best ? interval_end(move, 0) > interval_end(extreme, 0)
                             : interval_end(move, 1) < interval_end(extreme, 1)))
      extreme = move;
  }
  return extreme;
}

static void note_first_moves(Note *note) {
  const json_t *first = member(note->report, "first_moves"), *moves = member(first, "moves");
  const json_t *best = extreme_move(moves, true), *worst = extreme_move(moves, false);
  /* After a roll, the scores of first moves would only compare the dice. */
  if (!best || json_integer_value(member(first, "legal_moves")) < 2) return;
  if (stands_clear_of(estimate_at(best, "score"), estimate_at(worst, "score"),
                      (double)json_array_size(moves)))
    text_format(&note->words, "%s %s down to %s %s", string_of(best, "move"),
                score_text(note->report, best), string_of(worst, "move"),
                score_text(note->report, worst));
  else
    text_format(&note->words, "none is clearly better than another; %s scores %s",
                string_of(best, "move"), score_text(note->report, best));
  if (strcmp(string_of(first, "agent"), string_of(note->level, "agent")) != 0)
    text_format(&note->words, ", with %s", string_of(first, "agent"));
  if ((double)json_array_size(moves) < number_of(first, "legal_moves"))
    text_format(&note->words, "; %zu of %.0f played", json_array_size(moves),
                number_of(first, "legal_moves"));
}

static void note_panel(Note *note) {
  const json_t *panel = member(note->level, "panel");
  for (size_t i = 0; i < json_array_size(panel); i++) {
    double score = number_of(json_array_get(panel, i), "first_score");
    if (isnan(score)) continue;
    if (!note->words.length)
      text_format(&note->words, "each gives %s ",
                  json_string_value(json_array_get(member(note->report, "players"), 0)));
    else
      text_add(&note->words, ", ");
    text_format(&note->words, "%.0f%%", 100 * score);
  }
}

static void note_scale(Note *note) {
  double unit = payoff_unit_in(note->report);
  if (!isnan(unit) && json_array_size(member(member(note->report, "skill"), "matches")))
    text_format(&note->words,
                "are payoffs, less the mean of all seats; within %.2g of 0 counts as fair",
                unit * number_of(note->report, "tolerance"));
}

static void note_deals(Note *note) {
  const json_t *deals = member(note->level, "deals");
  if (!json_is_object(deals)) return;
  text_format(&note->words, "%s deals, each played with the hands in every seat",
              grouped((uint64_t)number_of(deals, "count")).text);
  if (isnan(number_of(deals, "luck"))) return;
  text_add(&note->words, "; the hand that a player starts with explains ");
  estimate_write(estimate_at(deals, "luck"), 0, &note->words);
  text_add(&note->words, " of how results vary");
}

static void note_swap(Note *note) {
  const json_t *swap = member(member(note->report, "first_moves"), "swap");
  if (json_is_object(swap))
    text_format(&note->words, "the opener would play %s and score %s", string_of(swap, "move"),
                score_text(note->report, swap));
}

static void note_endings(Note *note) {
  json_t *reasons = json_copy(member(note->level, "reasons"));
  for (int shown = 0; shown < MOST_REASONS && json_object_size(reasons); shown++) {
    const char *reason = NULL, *commonest = NULL;
    const json_t *count = NULL;
    json_object_foreach(reasons, reason, count) {
      if (!commonest || json_number_value(count) > number_of(reasons, commonest))
        commonest = reason;
    }
    text_format(&note->words, "%s%s %.3g%%", shown ? ", " : "", commonest,
                round(1000 * number_of(reasons, commonest) / number_of(note->level, "games")) / 10);
    json_object_del(reasons, commonest);
  }
  if (json_object_size(reasons))
    text_format(&note->words, " and %zu more", json_object_size(reasons));
  json_decref(reasons);
}

static void note_length(Note *note) {
  const json_t *lengths = member(note->level, "lengths");
  size_t count = json_array_size(lengths);
  if (!count) return;
  text_format(&note->words, "%.1f plies (%lld to %lld)", number_of(note->level, "mean_length"),
              json_integer_value(json_array_get(json_array_get(lengths, 0), 0)),
              json_integer_value(json_array_get(json_array_get(lengths, count - 1), 0)));
  if (number_of(note->level, "branching") > 0)
    text_format(&note->words, ", with %.1f moves to choose from",
                number_of(note->level, "branching"));
}

static void note_ply_limit(Note *note) {
  const json_t *levels = member(note->report, "levels");
  for (size_t i = 0; i < json_array_size(levels) && !note->words.length; i++)
    if (number_of(json_array_get(levels, i), "unfinished") > 0)
      text_format(&note->words, "stopped after %.0f plies; --max-plies changes that",
                  number_of(note->report, "max_plies"));
}

static void note_skill(Note *note) {
  const json_t *skill = member(note->report, "skill");
  const json_t *widest = json_array_get(member(skill, "matches"), 0);
  if (!widest) return;
  text_format(&note->words, "%s: %s scores %s against %s",
              json_is_true(member(skill, "matters")) ? "matters" : "no clear sign",
              string_of(widest, "agent"), score_text(note->report, widest),
              string_of(widest, "against"));
}

static void note_leads(Note *note) {
  double changes = number_of(note->level, "lead_changes");
  double decided = number_of(note->level, "decided_at");
  if (!isnan(changes)) text_format(&note->words, "changes %.1f times a game", changes);
  if (!isnan(decided))
    text_format(&note->words, "; wins are decided %.0f%% of the way through", 100 * decided);
}

static void add_unused(Note *note, const char *kind, const json_t *names) {
  if (!json_array_size(names)) return;
  text_format(&note->words, "%s%s ", note->words.length ? "; " : "", kind);
  add_names(names, MOST_NAMES, &note->words);
}

static void note_unused(Note *note) {
  const json_t *unused = member(note->report, "unused"), *cells = NULL;
  add_unused(note, "rule", member(unused, "rules"));
  add_unused(note, "cell", member(unused, "cells"));
  const char *rule = NULL;
  json_object_foreach(member(unused, "cells_by_rule"), rule, cells) {
    add_unused(note, collected_format("%s on", rule), cells);
  }
  add_unused(note, "ending", member(unused, "endings"));
  add_unused(note, "by the strongest agent, rule", member(unused, "rules_by_strongest"));
}

static void note_next_step(Note *note) {
  bool is_unfair = !strncmp(string_of(note->report, "verdict"), "favours", strlen("favours"));
  if (is_unfair && !json_is_object(member(note->report, "fix")))
    text_add(&note->words, "--fix looks for the smallest change that makes it fair");
}

void add_notes(const Sheet *sheet) {
  static const struct {
    const char *label;
    void (*write)(Note *note);
  } NOTES[] = {{"Scores", note_scale},
               {"The deal", note_deals},
               {"Perfect play", note_exact},
               {"The players", note_panel},
               {"First moves", note_first_moves},
               {"Swap rule", note_swap},
               {"Endings", note_endings},
               {"Length", note_length},
               {"Unfinished", note_ply_limit},
               {"Skill", note_skill},
               {"The lead", note_leads},
               {"Never used", note_unused},
               {"To mend it", note_next_step}};
  const json_t *report = sheet->report;
  Note note = {report, level_ranked(member(report, "levels"), 0, rank_count(report)), {0}};
  const char *gap = "\n";
  for (size_t i = 0; i < COUNT_OF(NOTES); i++) {
    text_clear(&note.words);
    NOTES[i].write(&note);
    if (!note.words.length) continue;
    text_add(sheet->out, gap);
    gap = "";
    add_labelled(sheet, NOTES[i].label, text_string(&note.words));
  }
  text_free(&note.words);
}
