#include "cli/balance/tables.h"

#include <stdlib.h>
#include <string.h>

#include "support/collector.h"

enum {
  GAUGE_WIDTH = 17, /* odd, so that a half has a column of its own */
  COLUMN_GAP = 2,
  MOST_SWEEP_ROWS = 16,
  MOST_ELEMENT_ROWS = 12,
};

/* ---- Columns ---- */

typedef VECTOR(const char *) Row;

/* The first row has the headings. The first column is set left, and the others right. */
typedef struct {
  VECTOR(Row) rows;
  int marked_row; /* 0 for none */
} Grid;

static const char *heading_for(const char *player, const char *measure) {
  bool ends_in_s = *player && player[strlen(player) - 1] == 's';
  return collected_format("%s'%s %s", player, ends_in_s ? "" : "s", measure);
}

static int column_width(const Grid *grid, int column) {
  int widest = 0;
  for (int row = 0; row < grid->rows.count; row++)
    if (string_width(grid->rows.items[row].items[column]) > widest)
      widest = string_width(grid->rows.items[row].items[column]);
  return widest;
}

static void add_columns(const Sheet *sheet, const Grid *grid, int first, int end) {
  text_add(sheet->out, "\n");
  for (int row = 0; row < grid->rows.count; row++) {
    const char *const *cells = grid->rows.items[row].items;
    Text line = {0};
    text_format(&line, "%s%*s", cells[0], column_width(grid, 0) - string_width(cells[0]), "");
    for (int column = first; column < end; column++)
      text_format(&line, "%*s%s",
                  COLUMN_GAP + column_width(grid, column) - string_width(cells[column]), "",
                  cells[column]);
    while (line.length && line.bytes[line.length - 1] == ' ') line.length--;
    Style style = !row ? STYLE_DIM : row == grid->marked_row ? STYLE_BOLD : STYLE_PLAIN;
    text_paint(sheet->out, sheet->has_colour, style, "%.*s", (int)line.length, text_string(&line));
    text_add(sheet->out, "\n");
    text_free(&line);
  }
}

/* Those of the columns that fit, from `first` on: at least one. */
static int fitting_end(const Sheet *sheet, const Grid *grid, int first) {
  int used = column_width(grid, 0), end = first;
  while (end < grid->rows.items[0].count &&
         ((used += COLUMN_GAP + column_width(grid, end)) <= sheet->width || end == first))
    end++;
  return end;
}

/* The first `needed` columns go on in a further table if they do not fit; the rest are dropped. */
static void add_grid(const Sheet *sheet, const Grid *grid, int needed) {
  for (int first = 1, end = 0; first < needed; first = end) {
    end = fitting_end(sheet, grid, first);
    add_columns(sheet, grid, first, end);
  }
}

/* ---- Cells ---- */

static const char *count_text(const json_t *level, const char *key) {
  return collected_format("%s", grouped((uint64_t)number_of(level, key)).text);
}

static const char *share_text(const json_t *level, const char *key) {
  double share = number_of(level, key) / number_of(level, "games");
  if (share > 0 && share < 0.005) return "<1%";
  return isnan(share) ? "-" : collected_format("%.0f%%", 100 * share);
}

static const char *fine_score_text(const json_t *scored) {
  if (isnan(number_of(scored, "score"))) return "-";
  return collected_format("%5.1f%% %4.1f-%-5.1f", 100 * number_of(scored, "score"),
                          100 * interval_end(scored, 0), 100 * interval_end(scored, 1));
}

static const char *gauge_text(const json_t *scored) {
  Text gauge = {0};
  double last = GAUGE_WIDTH - 1, point = round(number_of(scored, "score") * last);
  for (int i = 0; i < GAUGE_WIDTH && !isnan(point); i++) {
    bool is_inside =
        i >= round(interval_end(scored, 0) * last) && i <= round(interval_end(scored, 1) * last);
    text_add(&gauge, i == point ? "●" : 2 * i == last ? "│" : is_inside ? "─" : "·");
  }
  return collected_text(&gauge);
}

/* ---- Tables of levels ---- */

typedef struct {
  Grid grid;
  size_t seats; /* two players' scores are shown as one */
  bool has_payoffs, has_gauge, has_draws, has_unfinished;
  int needed;
} LevelTable;

/* Whether the first seat's payoff does not tell the second's. */
static bool has_own_payoffs(const json_t *report) {
  const json_t *levels = member(report, "levels");
  for (size_t i = 0; i < json_array_size(levels); i++) {
    const json_t *payoffs = member(json_array_get(levels, i), "payoffs");
    double first = number_of(json_array_get(payoffs, 0), "payoff");
    double second = number_of(json_array_get(payoffs, 1), "payoff");
    if (fabs(fabs(first) - fabs(second)) > 0) return true;
  }
  return false;
}

static LevelTable level_table(const Sheet *sheet, const char *heading) {
  LevelTable table = {0};
  const json_t *levels = member(sheet->report, "levels"), *scores = NULL;
  for (size_t i = 0; i < json_array_size(levels); i++) {
    const json_t *level = json_array_get(levels, i);
    table.has_draws |= number_of(level, "draws") > 0;
    table.has_unfinished |= number_of(level, "unfinished") > 0;
    if (json_array_size(member(level, "scores")) > json_array_size(scores))
      scores = member(level, "scores");
  }
  table.has_payoffs = !isnan(payoff_unit_in(sheet->report));
  table.has_draws &= !table.has_payoffs;
  table.seats =
      json_array_size(scores) > 2 || has_own_payoffs(sheet->report) ? json_array_size(scores) : 1;
  table.has_gauge = table.seats == 1 && !table.has_payoffs;
  Row row = {0};
  PUSH(row, heading);
  PUSH(row, "games");
  PUSH(row, "distinct");
  for (size_t seat = 0; seat < table.seats; seat++) {
    const char *player = string_of(json_array_get(scores, seat), "player");
    PUSH(row, table.has_payoffs ? heading_for(player, "payoff")
              : table.seats > 1 ? player
                                : heading_for(player, "score"));
  }
  if (table.has_unfinished) PUSH(row, "unfinished");
  table.needed = row.count;
  if (table.has_draws) PUSH(row, table.seats > 1 ? "ties" : "draws");
  if (table.has_gauge) PUSH(row, "0      50%    100");
  PUSH(row, "plies");
  PUSH(table.grid.rows, row);
  return table;
}

static const char *seat_text(const LevelTable *table, const json_t *level, size_t seat) {
  if (table->has_payoffs)
    return amount_text(estimate_at(json_array_get(member(level, "payoffs"), seat), "payoff"));
  const json_t *score = json_array_get(member(level, "scores"), seat);
  if (table->seats == 1 || isnan(number_of(score, "score"))) return fine_score_text(score);
  return collected_format("%.0f%% %.0f-%.0f", 100 * number_of(score, "score"),
                          100 * interval_end(score, 0), 100 * interval_end(score, 1));
}

static void add_level(LevelTable *table, const char *name, const json_t *level) {
  const json_t *scores = member(level, "scores");
  Row row = {0};
  PUSH(row, name);
  PUSH(row, count_text(level, "games"));
  PUSH(row, collected_format("%s%s", json_is_true(member(level, "distinct_is_estimate")) ? "~" : "",
                             count_text(level, "distinct_games")));
  for (size_t seat = 0; seat < table->seats; seat++) PUSH(row, seat_text(table, level, seat));
  if (table->has_unfinished) PUSH(row, share_text(level, "unfinished"));
  if (table->has_draws) PUSH(row, share_text(level, "draws"));
  if (table->has_gauge) PUSH(row, gauge_text(json_array_get(scores, 0)));
  double length = number_of(level, "mean_length");
  PUSH(row, isnan(length) ? "-" : collected_format("%.1f", length));
  PUSH(table->grid.rows, row);
}

void add_ladder_table(const Sheet *sheet) {
  LevelTable table = level_table(sheet, "weakest first");
  for (size_t rank = 1; rank <= rank_count(sheet->report); rank++) {
    const json_t *level = level_ranked(member(sheet->report, "levels"), 0, rank);
    add_level(&table, string_of(level, "agent"), level);
    table.grid.marked_row = (int)rank;
  }
  add_grid(sheet, &table.grid, table.needed);
}

/* A long sweep shows the settings around the fairest. */
void add_sweep_table(const Sheet *sheet) {
  const json_t *report = sheet->report;
  size_t count = json_array_size(member(report, "variants")), top = rank_count(report);
  size_t fairest = (size_t)number_of(report, "variant");
  size_t shown = count < MOST_SWEEP_ROWS ? count : MOST_SWEEP_ROWS;
  size_t first = fairest > shown / 2 ? fairest - shown / 2 : 0;
  if (first + shown > count) first = count - shown;
  LevelTable table = level_table(sheet, string_of(report, "strongest"));
  for (size_t i = first; i < first + shown; i++) {
    const json_t *level = level_ranked(member(report, "levels"), i, top);
    add_level(&table, params_text(member(level, "params"), member(report, "swept")), level);
    const json_t *again = level_ranked(member(report, "confirmation"), i, top);
    if (again) add_level(&table, "  fresh seeds", again);
    if (i == fairest) table.grid.marked_row = table.grid.rows.count - 1;
  }
  add_grid(sheet, &table.grid, table.needed);
  if (shown < count)
    text_format(sheet->out, "These are %zu of %zu settings; --csv and --html have all.\n", shown,
                count);
}

/* ---- Pieces, rules and picks ---- */

static const char *percent_text(double share) {
  return isnan(share) ? "-" : collected_format("%.0f%%", 100 * share);
}

static const char *worth_text(const json_t *worth) {
  if (!json_is_object(worth)) return "";
  return collected_format("%+.0f (%+.0f to %+.0f)", 100 * number_of(worth, "score"),
                          100 * interval_end(worth, 0), 100 * interval_end(worth, 1));
}

void add_element_table(const Sheet *sheet) {
  const json_t *elements = member(sheet->report, "elements");
  if (!string_of(sheet->report, "handicap_agent") || !json_array_size(elements)) return;
  Grid grid = {0};
  Row heading = {0};
  const char *const headings[] = {"", "taken", "by chance", "score without it", "worth in points"};
  bool has_worths = false;
  for (size_t i = 0; i < json_array_size(elements); i++)
    has_worths |= json_is_object(member(json_array_get(elements, i), "worth"));
  for (size_t i = 0; i < COUNT_OF(headings) - !has_worths; i++) PUSH(heading, headings[i]);
  PUSH(grid.rows, heading);
  for (size_t i = 0; i < json_array_size(elements) && i < MOST_ELEMENT_ROWS; i++) {
    const json_t *element = json_array_get(elements, i);
    Row row = {0};
    PUSH(row, collected_format("%s %s", string_of(element, "kind"), string_of(element, "name")));
    PUSH(row, percent_text(number_of(element, "taken")));
    PUSH(row, percent_text(number_of(element, "by_chance")));
    PUSH(row, score_text(sheet->report, member(element, "without")));
    PUSH(row, worth_text(member(element, "worth")));
    PUSH(grid.rows, row);
  }
  add_grid(sheet, &grid, heading.count);
  if (json_array_size(elements) > MOST_ELEMENT_ROWS)
    text_format(sheet->out, "These are %d of %zu; --json and --html have all.\n", MOST_ELEMENT_ROWS,
                json_array_size(elements));
}

/* ---- Cards and strategies ---- */

static double worth_of(const json_t *card) { return number_of(member(card, "worth"), "score"); }

static int compare_worths(const void *left, const void *right) {
  double a = worth_of(*(const json_t *const *)left);
  double b = worth_of(*(const json_t *const *)right);
  return (a < b) - (a > b);
}

static void add_row(Grid *grid, const char *first, const char *second, const char *third) {
  Row row = {0};
  PUSH(row, first);
  PUSH(row, second);
  PUSH(row, third);
  PUSH(grid->rows, row);
}

void add_card_table(const Sheet *sheet) {
  const json_t *cards = member(sheet->report, "cards");
  VECTOR(const json_t *) known = {0};
  for (size_t i = 0; i < json_array_size(cards); i++)
    if (!isnan(worth_of(json_array_get(cards, i)))) PUSH(known, json_array_get(cards, i));
  if (!known.count) return;
  qsort(known.items, (size_t)known.count, sizeof(const json_t *), compare_worths);
  double unit = payoff_unit_in(sheet->report);
  Grid grid = {0};
  add_row(&grid, "card", "dealt", isnan(unit) ? "worth in points" : "worth in payoff");
  for (int i = 0; i < known.count; i++) {
    if (i >= MOST_ELEMENT_ROWS / 2 && i < known.count - MOST_ELEMENT_ROWS / 2) continue;
    Estimate worth = estimate_at(member(known.items[i], "worth"), "score");
    add_row(&grid, string_of(known.items[i], "name"), count_text(known.items[i], "dealt"),
            amount_text(estimate_scaled(worth, isnan(unit) ? 100 : unit)));
  }
  add_grid(sheet, &grid, grid.rows.items[0].count);
  if (known.count > MOST_ELEMENT_ROWS)
    text_format(sheet->out, "These are the best and worst of %d; --json and --html have all.\n",
                known.count);
}

void add_strategy_table(const Sheet *sheet) {
  const json_t *strategies = member(sheet->report, "strategies");
  if (!json_array_size(strategies)) return;
  Grid grid = {0};
  add_row(&grid, "strategy", "as", "score against the last agent");
  for (size_t i = 0; i < json_array_size(strategies); i++) {
    const json_t *strategy = json_array_get(strategies, i);
    add_row(&grid, string_of(strategy, "name"), string_of(strategy, "player"),
            score_text(sheet->report, strategy));
  }
  add_grid(sheet, &grid, grid.rows.items[0].count);
}

/* ---- Two sets of rules ---- */

static void add_change(Grid *grid, const char *name, const json_t *change, bool is_share) {
  double scale = is_share ? 100 : 1;
  Row row = {0};
  PUSH(row, name);
  for (const char *const *key = (const char *[]){"old", "new", NULL}; *key; key++) {
    double value = scale * number_of(change, *key);
    PUSH(row, isnan(value) ? "-" : collected_format("%.1f%s", value, is_share ? "%" : " "));
  }
  double low = scale * interval_end(change, 0), high = scale * interval_end(change, 1);
  double difference = scale * number_of(change, "difference");
  PUSH(row, isnan(difference) ? "-" : collected_format("%+.1f", difference));
  PUSH(row, isnan(low) ? "-" : collected_format("%+.1f to %+5.1f", low, high));
  PUSH(row, !json_is_true(member(change, "clear")) ? "" : difference > 0 ? "up" : "down");
  PUSH(grid->rows, row);
}

static Grid change_grid(const char *heading) {
  Grid grid = {0};
  Row row = {0};
  const char *const headings[] = {heading, "old", "new", "change", "95% interval", ""};
  for (size_t i = 0; i < COUNT_OF(headings); i++) PUSH(row, headings[i]);
  PUSH(grid.rows, row);
  return grid;
}

void add_comparison_table(const Sheet *sheet) {
  const json_t *levels = member(member(sheet->report, "comparison"), "levels"), *level = NULL;
  const char *player = json_string_value(json_array_get(member(sheet->report, "players"), 0));
  Grid grid = change_grid(heading_for(player, "score"));
  for (size_t i = 0; i < json_array_size(levels); i++) {
    level = json_array_get(levels, i);
    add_change(&grid, string_of(level, "agent"), member(level, "first_score"), true);
  }
  grid.marked_row = grid.rows.count - 1;
  add_change(&grid, "  its draws", member(level, "draws"), true);
  const json_t *unfinished = member(level, "unfinished");
  if (number_of(unfinished, "old") > 0 || number_of(unfinished, "new") > 0)
    add_change(&grid, "  its unfinished games", unfinished, true);
  add_change(&grid, "  its plies", member(level, "mean_length"), false);
  add_grid(sheet, &grid, grid.rows.items[0].count - 1);
}
