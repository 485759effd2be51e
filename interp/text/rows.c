#include "interp/text/rows.h"

#include "interp/stack.h"

#include <stdlib.h>
#include <string.h>

#include "support/words.h"

bool parts_rows(const Board *board, char letter) {
  return letter == '/' || (letter == '|' && board->depth > 1);
}

int board_spots(const Board *board, Spot spots[MAX_CELLS]) {
  int count = 0;
  char before = 0;
  for (int z = 0; z < board->depth; z++, before = '|')
    for (int y = board->height - 1; y >= 0; y--) {
      if (!before) before = '/';
      for (int x = 0; x < board->width; x++) {
        int16_t cell = board->cell_at[(z * board->height + y) * board->width + x];
        if (cell == NO_CELL) continue;
        spots[count] = (Spot){cell, (char)(count ? before : 0)};
        count++;
        before = 0;
      }
    }
  return count;
}

void rows_write(const Game *game, RowStyle style, Position position, Text *out) {
  Spot spots[MAX_CELLS];
  int count = board_spots(&game->board, spots), run = 0;
  for (int i = 0; i < count; i++) {
    Occupant pieces[MAX_STACK_HEIGHT];
    int height = stack_read(game, position, spots[i].cell, pieces);
    bool is_seen = position_sees_cell(position, spots[i].cell);
    if (run && (height || !is_seen || spots[i].before)) {
      text_format(out, "%d", run);
      run = 0;
    }
    if (spots[i].before) text_add_bytes(out, &spots[i].before, 1);
    if (!is_seen || (height && !position_sees_kind(game, position, spots[i].cell))) {
      text_add(out, is_seen ? "*" : "?");
      continue;
    }
    if (height > 1) text_add(out, "(");
    for (int level = 0; level < height; level++)
      text_add(out, notation_letter(game, style.notation, pieces[level]));
    if (height > 1) text_add(out, ")");
    if (height && style.marked && set_holds(position.words + style.marked->word, spots[i].cell))
      text_add(out, "~");
    run += !height;
  }
  if (run) text_format(out, "%d", run);
}

static int owners_of(const Game *game, int kind) {
  return game->kinds[kind].is_neutral ? 1 : game->player_count;
}

static void report_symbol(const Game *game, RowStyle style, const char *at, int row, Text *error) {
  int length = 1;
  while ((at[length] & 0xc0) == 0x80) length++;
  text_format(error, "row %d has `%.*s`, which is no piece; %s", row, length, at,
              game->kind_count ? "the pieces are" : "this game has none");
  for (int kind = 0; kind < game->kind_count; kind++)
    for (int owner = 0; owner < owners_of(game, kind); owner++)
      text_format(error, " %s", notation_letter(game, style.notation, (Occupant){owner, kind}));
}

/* Reads "(XOX)", and gives its height. On bad text: 0, and the cause in `error`. */
static int read_stack(const Game *game, RowStyle style, const char **at, int row, Occupant *pieces,
                      Text *error) {
  int height = 0;
  for (++*at; **at != ')'; height++) {
    if (height == game->highest_stack) {
      text_format(error, "row %d has a stack that is higher than the %d that `stacks` allows", row,
                  height);
      return 0;
    }
    size_t symbol = notation_match_letter(game, style.notation, *at, &pieces[height]);
    if (!symbol) {
      if (**at && !parts_rows(&game->board, **at))
        report_symbol(game, style, *at, row, error);
      else
        text_format(error, "row %d has a stack with no `)`", row);
      return 0;
    }
    *at += symbol;
  }
  ++*at;
  if (!height) text_format(error, "row %d has a stack with no piece", row);
  return height;
}

static bool read_row(const Game *game, RowStyle style, const char **text, const Spot *spots,
                     int length, int row, uint64_t *words, Text *error) {
  long filled = 0;
  for (const char *at = *text; *(*text = at) && !parts_rows(&game->board, *at);) {
    Occupant pieces[MAX_STACK_HEIGHT];
    size_t symbol = notation_match_letter(game, style.notation, at, pieces);
    if (symbol || (*at == '(' && game->highest_stack)) {
      int height = symbol ? 1 : read_stack(game, style, &at, row, pieces, error);
      if (!height) return false;
      if (filled < length) stack_put(game, words, spots[filled].cell, pieces, height);
      at += symbol;
      bool is_marked = style.marked && *at == '~';
      if (is_marked && filled < length) set_include(words + style.marked->word, spots[filled].cell);
      at += is_marked;
      filled++;
    } else if (*at >= '0' && *at <= '9') {
      long run = strtol(at, (char **)&at, 10);
      filled += run < MAX_CELLS * 1000L ? run : MAX_CELLS * 1000L;
    } else if (*at == '.') {
      filled++, at++;
    } else {
      report_symbol(game, style, at, row, error);
      return false;
    }
  }
  if (filled != length)
    text_format(error, "row %d from the top has %ld cell%s, but the board has %d there", row,
                filled, plural(filled), length);
  return filled == length;
}

int rows_read(const Game *game, RowStyle style, const char *rows, uint64_t *words, Text *error) {
  Spot spots[MAX_CELLS];
  int count = board_spots(&game->board, spots), needed = 1, given = 1;
  for (int i = 0; i < count; i++) needed += spots[i].before != 0;
  for (const char *at = rows; *at; at++) given += parts_rows(&game->board, *at);
  if (given != needed) {
    text_format(error, "there %s %d row%s, but the board has %d", given == 1 ? "is" : "are", given,
                plural(given), needed);
    return -1;
  }
  if (style.marked)
    memset(words + style.marked->word, 0, (size_t)game->board.set_words * sizeof *words);
  for (int row = 1, first = 0, end; first < count; row++, first = end, rows++) {
    for (end = first + 1; end < count && !spots[end].before;) end++;
    if (!read_row(game, style, &rows, spots + first, end - first, row, words, error)) return row;
  }
  return 0;
}
