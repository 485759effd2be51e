#include "records/replay.h"

#include <string.h>

#include "interp/text/moves.h"
#include "records/scanner.h"
#include "records/sgf_replay.h"
#include "records/tags.h"

/* GGF's "8 -------- ... *" is a size, the rows and the mover. */
static const char *ggf_position(const char *board) {
  const char *rows = board + strspn(board, "0123456789");
  if (!*rows) return rows;
  const char *mover = rows + strlen(rows) - 1;
  return collected_format("%s %s", move_word(rows, mover), mover);
}

static bool read_start(const Record *record, Engine *engine, Diagnostics *diagnostics) {
  bool is_sgf = record->format == RECORD_SGF;
  const RecordTag *own = record_tag(record, format_traits[record->format].position_tag);
  const RecordTag *tag = own ? own : record_tag(record, is_sgf ? "BO" : "FEN");
  if (!tag) return true;
  const Notation *notation = engine_notation(engine);
  if (own) engine_use_notation(engine, NULL);
  Text error = {0};
  bool is_read =
      engine_read_position(engine, is_sgf && !own ? ggf_position(tag->value) : tag->value, &error);
  engine_use_notation(engine, notation);
  if (!is_read)
    diagnostics_error(diagnostics, tag->place, NULL, "the record's start: %s", text_string(&error));
  text_free(&error);
  return is_read;
}

/* A move number may go without its dot, and 0-0 is also PDN's result for a double forfeit. In a
 * game that has neither notation, both may be moves. */
static bool is_pgn_remark(const Record *record, const Game *game, const char *word, bool is_last) {
  const Notation *notation = record_notation(record, game);
  if (record->format != RECORD_PGN || !notation) return false;
  const RecordTag *result = record_tag(record, "Result");
  if (is_last && result && !strcmp(word, result->value)) return true;
  return !word[strspn(word, "0123456789")] ||
         (is_last && !strcmp(word, "0-0") && notation == notation_named(game, "pdn"));
}

static bool play_entry(const Record *record, int index, Engine *engine, Text *error) {
  const Game *game = engine_game(engine);
  const char *word = after_move_number(game, record->entries.items[index].text);
  bool is_last = index == record->entries.count - 1;
  bool may_skip = is_remark(engine, word, is_last) || is_pgn_remark(record, game, word, is_last);
  if (!word[strspn(word, ".")] || (may_skip && engine_has_ended(engine))) return true;
  engine_play_on(engine);
  return engine_play_word(engine, word, READ_WHOLE, error) || (may_skip && !engine_fault(engine));
}

static bool play_words(const Record *record, Engine *engine, Diagnostics *diagnostics) {
  int start_height = engine_height(engine);
  Text error = {0};
  int played = 0;
  while (played < record->entries.count && play_entry(record, played, engine, &error)) {
    text_clear(&error);
    played++;
  }
  if (played < record->entries.count)
    diagnostics_error(diagnostics, record->entries.items[played].place, NULL, "move %d: %s",
                      engine_height(engine) - start_height + 1, text_string(&error));
  text_free(&error);
  return played == record->entries.count;
}

bool record_play(const Record *record, Engine *engine, Diagnostics *diagnostics) {
  const Notation *chosen = engine_notation(engine);
  const Notation *notation = record_notation(record, engine_game(engine));
  if (notation) engine_use_notation(engine, notation);
  bool is_played = read_start(record, engine, diagnostics) &&
                   (record->format == RECORD_SGF ? sgf_play(record, engine, diagnostics)
                                                 : play_words(record, engine, diagnostics));
  engine_use_notation(engine, chosen);
  return is_played;
}
