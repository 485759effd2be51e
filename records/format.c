#include "records/format.h"

#include <string.h>
#include <strings.h>

#include "interp/text/move_text.h"

#define PGN_TRAITS "[Event \"", "[Generator \"gameplay\"]\n", "GameplayParams", "GameplayPosition"

const FormatTraits format_traits[RECORD_FORMAT_COUNT] = {
    [RECORD_LIST] = {"list", "# " LIST_HEADING "\n", NULL, "params", "position"},
    [RECORD_PGN] = {"pgn", PGN_TRAITS},
    [RECORD_PDN] = {"pdn", PGN_TRAITS},
    [RECORD_SGF] = {"sgf", "(;FF[4]CA[UTF-8]AP[gameplay:1]", NULL, "XP", "XO"},
};

bool format_named(const char *name, RecordFormat *format) {
  for (*format = 0; *format < RECORD_FORMAT_COUNT; ++*format)
    if (strcasecmp(name, format_traits[*format].name) == 0) return true;
  return false;
}

RecordFormat format_of_path(const char *path) {
  const char *dot = strrchr(path, '.');
  RecordFormat format;
  return dot && format_named(dot + 1, &format) ? format : RECORD_LIST;
}

const char *format_obstacle(RecordFormat format, const Game *game) {
  if (format == RECORD_LIST) return NULL;
  if (!notation_named(game, format_traits[format].name))
    return "its rules have no notation of that name";
  if (game->player_count != 2 || game->has_chance || game->has_rounds)
    return "that is for two players who take turns, with no dice or cards";
  for (const char *mark = format == RECORD_SGF ? "/" : "(){}[]$%*"; *mark; mark++)
    if (moves_may_hold(game, *mark)) return "its moves hold marks that mean something else there";
  int cell = NO_CELL;
  if (format != RECORD_SGF &&
      notation_match_cell(game, notation_named(game, format_traits[format].name), "0", &cell))
    return "a move to or from its cell 0 would look like a result";
  return NULL;
}

bool is_handicap_tag(RecordFormat format, const NotationTag *tag) {
  return format == RECORD_SGF && strcasecmp(tag->name, "HA") == 0;
}

int sgf_black_player(const Game *game, const Notation *notation) {
  bool is_second = strncasecmp(notation_side(game, notation, 0), "b", 1) != 0 &&
                   strncasecmp(notation_side(game, notation, 1), "b", 1) == 0;
  return is_second ? 1 : 0;
}
