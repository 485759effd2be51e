#include "cli/play/record.h"

#include "cli/draw/draw.h"
#include "cli/terminal.h"
#include "interp/text/notation.h"

void record_show_board(const Record *record, const uint64_t *marked) {
  if (!record->screen) return;
  Text out = {0};
  DrawStyle style = {.has_colour = terminal_has_colour(record->screen), .marked = marked};
  draw_position(engine_game(record->engine), engine_position(record->engine), style, &out);
  if (out.length) text_add(&out, "\n");
  text_print(&out, record->screen);
  fflush(record->screen);
}

static void add_entry(Record *record, Entry entry, const char *remark, const uint64_t *marked) {
  PUSH(record->entries, entry);
  record->plies += !entry.is_roll;
  if (!record->screen) return;
  bool has_colour = terminal_has_colour(record->screen);
  Text out = {0};
  if (!entry.is_roll) text_format(&out, "%d. ", record->plies);
  draw_player(engine_game(record->engine), entry.player, has_colour, &out);
  text_add(&out, entry.is_roll ? " rolls " : " plays ");
  text_paint(&out, has_colour, STYLE_BOLD, "%s", entry.text);
  if (*remark) text_format(&out, "  (%s)", remark);
  text_add(&out, "\n");
  text_print(&out, record->screen);
  /* A roll is part of what the next choice is made on, so the board waits for it. */
  if (!engine_fault(record->engine) && !engine_is_chance(record->engine))
    record_show_board(record, marked);
}

void record_move(Record *record, Move move, const char *remark) {
  Engine *engine = record->engine;
  Text text = {0};
  MoveList list = {0};
  uint64_t marked[MAX_SET_WORDS] = {0};
  int player = engine_mover(engine);
  engine_write_move(engine, move, &text);
  engine_legal_moves(engine, &list);
  move_add_cells(engine_game(engine), &list, move, marked);
  engine_play(engine, &list, move);
  add_entry(record, (Entry){collected_format("%s", text_string(&text)), player, false}, remark,
            marked);
  move_list_free(&list);
  text_free(&text);
}

void record_roll(Record *record) {
  Text text = {0};
  int player = engine_mover(record->engine);
  play_roll(record->searcher->options, record->engine, &text);
  add_entry(record, (Entry){collected_format("%s", text_string(&text)), player, true}, "", NULL);
  text_free(&text);
}

bool record_undo(Record *record) {
  const Entry *entries = record->entries.items;
  int kept = record->entries.count - 1;
  while (kept >= 0 && (entries[kept].is_roll || !record->is_human[entries[kept].player])) kept--;
  if (kept < 0) return false;
  while (record->entries.count > kept) {
    record->plies -= !entries[--record->entries.count].is_roll;
    engine_undo(record->engine);
  }
  return true;
}

void record_write(const Record *record, Text *out) {
  for (int i = 0; i < record->entries.count; i++)
    text_format(out, " %s", record->entries.items[i].text);
}
