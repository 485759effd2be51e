#include "cli/balance/diagnosis.h"

#include <string.h>

#include "support/collector.h"
#include "support/words.h"

enum { MOST_FINDINGS = 8, MOST_CHANGED_LINES = 8 };

void add_findings(const Sheet *sheet) {
  const json_t *findings = member(sheet->report, "findings");
  size_t count = json_array_size(findings);
  if (count) text_add(sheet->out, "\n");
  for (size_t i = 0; i < count && i < MOST_FINDINGS; i++) {
    const json_t *finding = json_array_get(findings, i);
    const char *kind = string_of(finding, "kind");
    text_paint(sheet->out, sheet->has_colour,
               strcmp(kind, "useless") != 0 ? STYLE_BAD : STYLE_WARNING, "%-*s", LABEL_WIDTH, kind);
    const char *words =
        collected_format("%s: %s", string_of(finding, "subject"), string_of(finding, "summary"));
    text_wrap(sheet->out, words, LABEL_WIDTH, LABEL_WIDTH, sheet->width);
  }
  if (count > MOST_FINDINGS)
    text_format(sheet->out, "These are %d of %zu findings; --json and --html have all.\n",
                MOST_FINDINGS, count);
}

static void add_lines(const Sheet *sheet, const json_t *lines, const char *sign, Style style) {
  size_t count = json_array_size(lines);
  for (size_t i = 0; i < count && i < MOST_CHANGED_LINES; i++) {
    const json_t *line = json_array_get(lines, i);
    const char *place =
        collected_format("%s %s:%.0f  ", sign, string_of(line, "file"), number_of(line, "line"));
    text_paint(sheet->out, sheet->has_colour, style, "%s", place);
    text_wrap(sheet->out, string_of(line, "text"), string_width(place), 4, sheet->width);
  }
  if (count > MOST_CHANGED_LINES)
    text_format(sheet->out, "%s and %zu more\n", sign, count - MOST_CHANGED_LINES);
}

void add_changed_lines(const Sheet *sheet) {
  const json_t *lines = member(member(sheet->report, "comparison"), "lines");
  text_add(sheet->out, "\n");
  if (!json_array_size(member(lines, "removed")) && !json_array_size(member(lines, "added")))
    text_wrap(sheet->out, "The two have the same lines of rules, if not in the same order.", 0, 0,
              sheet->width);
  add_lines(sheet, member(lines, "removed"), "-", STYLE_BAD);
  add_lines(sheet, member(lines, "added"), "+", STYLE_GOOD);
}

static void add_attempt(const Sheet *sheet, const json_t *attempt, const char *label) {
  const json_t *confirmation = member(attempt, "confirmation");
  const char *words =
      collected_format("%s: %s", string_of(attempt, "change"), score_text(sheet->report, attempt));
  if (json_is_object(confirmation))
    words =
        collected_format("%s; in full, %s and %s", words, score_text(sheet->report, confirmation),
                         string_of(confirmation, "verdict"));
  add_labelled(sheet, label, words);
}

void add_fix(const Sheet *sheet) {
  const json_t *fix = member(sheet->report, "fix");
  if (!json_is_object(fix)) return;
  text_add(sheet->out, "\n");
  const json_t *tried = member(fix, "tried");
  if (json_array_size(tried))
    add_labelled(
        sheet, "Tried",
        collected_format("with the score of %s in a short study:", string_of(fix, "player")));
  for (size_t i = 0; i < json_array_size(tried); i++)
    add_attempt(sheet, json_array_get(tried, i), "");
  add_labelled(sheet, "The fix", string_of(fix, "summary"));
  if (string_of(fix, "file")) add_labelled(sheet, "Written to", string_of(fix, "file"));
}
