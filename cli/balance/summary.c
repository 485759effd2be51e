#include "cli/balance/summary.h"

#include <string.h>

#include "cli/balance/diagnosis.h"
#include "cli/balance/notes.h"
#include "cli/balance/tables.h"
#include "support/collector.h"

enum { WIDEST = 100 };

static void add_paragraph(const Sheet *sheet, const char *words) {
  text_wrap(sheet->out, words, 0, 0, sheet->width);
}

static Style verdict_style(const char *verdict) {
  if (!strcmp(verdict, "fair") || !strcmp(verdict, "fairer")) return STYLE_GOOD;
  return !strncmp(verdict, "favours", strlen("favours")) || !strcmp(verdict, "less fair")
             ? STYLE_BAD
             : STYLE_WARNING;
}

static void add_verdict(const Sheet *sheet, const char *subject, const json_t *judged) {
  const char *verdict = string_of(judged, "verdict");
  text_paint(sheet->out, sheet->has_colour, STYLE_BOLD, "%s: ", subject);
  text_paint(sheet->out, sheet->has_colour, verdict_style(verdict), "%s", verdict);
  text_add(sheet->out, "\n");
}

static const char *title_of(const json_t *variant, const char *key) {
  const char *params = params_text(member(variant, "params"), NULL);
  const char *name = string_of(variant, key) ? string_of(variant, key) : string_of(variant, "file");
  return *params ? collected_format("%s (%s)", name, params) : name;
}

static void write_comparison(const Sheet *sheet) {
  const json_t *comparison = member(sheet->report, "comparison");
  for (size_t side = 0; side < 2; side++) {
    const json_t *variant = json_array_get(member(sheet->report, "variants"), side);
    add_verdict(sheet, collected_format("%s, %s", side ? "New" : "Old", title_of(variant, "file")),
                variant);
  }
  add_paragraph(sheet, string_of(comparison, "summary"));
  add_changed_lines(sheet);
  add_comparison_table(sheet);
  text_add(sheet->out, "\n");
  add_paragraph(sheet, collected_format("New rules: %s", string_of(sheet->report, "summary")));
  add_findings(sheet);
}

static void write_sweep(const Sheet *sheet) {
  const json_t *report = sheet->report;
  bool is_confirmed = json_array_size(member(report, "confirmation"));
  const char *fairest = params_text(member(report, "fairest"), member(report, "swept"));
  add_verdict(sheet,
              *fairest ? collected_format("The fairest setting is %s", fairest) : "No setting yet",
              report);
  add_paragraph(sheet, collected_format("%s%s", is_confirmed ? "Played again on fresh seeds. " : "",
                                        string_of(report, "summary")));
  add_findings(sheet);
  add_sweep_table(sheet);
}

void summary_write(const json_t *report, int width, bool has_colour, Text *out) {
  Sheet sheet = {report, width < WIDEST ? width : WIDEST, has_colour, out};
  if (json_is_false(member(report, "complete"))) {
    text_paint(out, has_colour, STYLE_WARNING, "A report on %s of the %s games.",
               grouped((uint64_t)number_of(report, "games_played")).text,
               grouped((uint64_t)number_of(report, "games_planned")).text);
    text_add(out, "\n");
  }
  if (json_is_object(member(report, "comparison"))) {
    write_comparison(&sheet);
  } else if (json_array_size(member(report, "swept"))) {
    write_sweep(&sheet);
  } else {
    add_verdict(&sheet, title_of(report, "game"), report);
    add_paragraph(&sheet, string_of(report, "summary"));
    add_findings(&sheet);
    add_ladder_table(&sheet);
    add_element_table(&sheet);
    add_card_table(&sheet);
    add_strategy_table(&sheet);
    add_notes(&sheet);
    add_fix(&sheet);
  }
}
