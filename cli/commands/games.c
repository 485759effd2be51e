#include "balance/report/values.h"
#include "cli/command.h"
#include "cli/draw/draw.h"
#include "cli/errors.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/terminal.h"

static const char *describe_board(const Board *board) {
  if (board->grows) return "growing";
  switch (board->shape) {
  case BOARD_NONE: return "no board";
  case BOARD_HEXAGONAL: return collected_format("%d hexagons", count_cells(board));
  case BOARD_GRAPH: return collected_format("%d points", count_cells(board));
  case BOARD_GRID: break;
  }
  const char *sides = collected_format("%d x %d", board->width, board->height);
  return board->depth > 1 ? collected_format("%s x %d", sides, board->depth) : sides;
}

static json_t *game_json(const char *name, const Game *game) {
  json_t *players = json_array();
  for (int i = 0; i < game->player_count; i++)
    json_array_append_new(players, string_json(game->players[i].name));
  return json_pack("{so so so so si so}", "name", string_json(name), "title",
                   string_json(game->name), "about", string_json(game->about), "players", players,
                   "cells", count_cells(&game->board), "params", params_json(game));
}

static void write_value(const Parameter *parameter, int32_t value, Text *out) {
  if (parameter->type == VALUE_TRUTH)
    text_add(out, value ? "true" : "false");
  else
    draw_scaled(value, parameter_scale(parameter), out);
}

static void write_row(const char *name, const Game *game, Text *out) {
  const char *board = describe_board(&game->board);
  text_paint(out, terminal_has_colour(stdout), STYLE_BOLD, "%-23s", name);
  text_format(out, " %d player%-1s  %*s", game->player_count, plural(game->player_count),
              game->parameter_count ? -12 : 0, board);
  for (int i = 0; i < game->parameter_count; i++) {
    text_format(out, " %s=", game->parameters[i].name);
    write_value(&game->parameters[i], game->parameters[i].value, out);
  }
  text_add(out, "\n");
}

static void write_page(const Game *game, Text *out) {
  text_paint(out, terminal_has_colour(stdout), STYLE_BOLD, "%s", game->name);
  text_add(out, "\n\n");
  if (game->about && *game->about) {
    text_wrap(out, game->about, 0, 0, terminal_prose_width(stdout));
    text_add(out, "\n");
  }
  for (int i = 0; i < game->player_count; i++)
    text_format(out, "%s%s", i ? ", " : "players: ", game->players[i].name);
  text_format(out, "\nboard: %s\n", describe_board(&game->board));
  for (const Parameter *parameter = game->parameters;
       parameter < game->parameters + game->parameter_count; parameter++) {
    text_format(out, "param %s = ", parameter->name);
    write_value(parameter, parameter->value, out);
    if (parameter->type != VALUE_TRUTH && parameter->high < INT32_MAX) {
      text_add(out, " in ");
      write_value(parameter, parameter->low, out);
      text_add(out, "..");
      write_value(parameter, parameter->high, out);
    }
    text_add(out, "\n");
  }
}

static Strings bundled_names(void) {
  Strings names = {0};
  for (const EmbeddedFile *file = bundled_games; file->name; file++)
    PUSH(names, collected_copy(file->name, strlen(file->name) - strlen(".game")));
  return names;
}

/* A file in this folder may have a bundled game's name, and must not take its row. */
static const Game *compile_bundled(const Options *options, const EmbeddedFile *file) {
  Diagnostics diagnostics = {0};
  const Game *game =
      compile_text(file->name, file->text, file->length, &(CompileOptions){0}, &diagnostics);
  if (!game) fail_with_diagnostics(options, &diagnostics);
  return game;
}

static ExitStatus run_games(const Options *options) {
  bool lists_all = !options->arguments.count;
  Strings names = lists_all ? bundled_names() : options->arguments;
  json_t *entries = json_array();
  Text out = {0};
  int done = 0;
  for (; done < names.count; done++) {
    const Game *game = lists_all ? compile_bundled(options, &bundled_games[done])
                                 : load_game(options, names.items[done], NULL);
    if (!game) break;
    json_array_append_new(entries, game_json(names.items[done], game));
    if (lists_all)
      write_row(names.items[done], game, &out);
    else
      write_page(game, &out);
    game_free(game);
  }
  if (done == names.count && options->wants_json) print_json(json_pack("{sO}", "games", entries));
  if (done == names.count && !options->wants_json) fputs(text_string(&out), stdout);
  json_decref(entries);
  text_free(&out);
  return done == names.count ? STATUS_DONE : STATUS_FAILED;
}

const Command games_command = {
    .name = "games",
    .arguments = "[GAME]",
    .most_arguments = 1,
    .summary = "list the bundled games, or tell the rules of one",
    .description = "Lists the games that are built into the program, with their players, boards "
                   "and params. Given a game, it shows the rules in words.",
    .options = WITH(JSON),
    .examples = {{"games", "list them all"}, {"games reversi", "how Reversi is played"}},
    .run = run_games,
};
