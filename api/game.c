/* Compiling a game, and describing it. */
#include "api/game.h"

#include "api/diagnostics.h"
#include "grammar/compile.h"
#include "interp/native/backend.h"

_Static_assert((int)GP_NO_BOARD == BOARD_NONE && (int)GP_GRID == BOARD_GRID &&
                   (int)GP_HEXAGONAL == BOARD_HEXAGONAL && (int)GP_GRAPH == BOARD_GRAPH &&
                   (int)GP_NO_CELL == NO_CELL && (int)GP_NOBODY == NO_PLAYER,
               "these numbers pass through the API as they are");

/* ---- Describing ---- */

static gp_param *describe_params(const Game *game) {
  gp_param *params = heap_allocate((size_t)game->parameter_count, sizeof *params);
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    double unit = parameter_scale(parameter);
    params[i] = (gp_param){parameter->name, parameter->value / unit, parameter->low / unit,
                           parameter->high / unit};
  }
  return params;
}

static gp_cell *describe_cells(const Board *board) {
  gp_cell *cells = heap_allocate((size_t)board->cell_count, sizeof *cells);
  int *neighbours =
      heap_allocate((size_t)board->cell_count * (size_t)board->direction_count, sizeof(int));
  for (int i = 0; i < board->cell_count; i++, neighbours += board->direction_count) {
    const Cell *cell = &board->cells[i];
    cells[i] = (gp_cell){cell->name, cell->x, cell->y, cell->z, neighbours};
    for (int direction = 0; direction < board->direction_count; direction++)
      neighbours[direction] = board->neighbours[direction * board->cell_count + i];
  }
  return cells;
}

static gp_game_info describe_game(const Game *game) {
  const char **players = heap_allocate((size_t)game->player_count, sizeof *players);
  for (int i = 0; i < game->player_count; i++) players[i] = game->players[i].name;
  const char **rules = heap_allocate((size_t)game->rule_count, sizeof *rules);
  for (int i = 0; i < game->rule_count; i++) rules[i] = game->rules[i].name;
  int *teams = heap_allocate((size_t)game->player_count, sizeof *teams);
  for (int i = 0; i < game->player_count; i++)
    teams[i] = __builtin_ctz(game->players[i].team | player_alone(i));
  const Board *board = &game->board;
  return (gp_game_info){.name = game->name,
                        .about = game->about,
                        .player_count = game->player_count,
                        .players = players,
                        .rule_count = game->rule_count,
                        .rules = rules,
                        .param_count = game->parameter_count,
                        .choice_count = game->choice_count,
                        .has_chance = game->has_chance,
                        .has_scores = game->has_scores,
                        .is_native = game_is_native(game),
                        .shape = (gp_board_shape)board->shape,
                        .width = board->width,
                        .height = board->height,
                        .depth = board->depth,
                        .cell_count = board->cell_count,
                        .direction_count = board->direction_count,
                        .has_secrets = game->has_secrets,
                        .has_rounds = game->has_rounds,
                        .has_payoffs = game->has_payoffs,
                        .has_teams = game->has_teams,
                        .teams = teams};
}

const gp_game_info *gp_game_describe(const gp_game *game) { return &game->info; }

const gp_param *gp_game_param(const gp_game *game, int index) {
  return index >= 0 && index < game->info.param_count ? &game->params[index] : NULL;
}

const gp_cell *gp_game_cell(const gp_game *game, int index) {
  bool is_there = index >= 0 && index < game->info.cell_count && game->cells[index].name;
  return is_there ? &game->cells[index] : NULL;
}

const char *gp_bundled_game(int index) {
  int count = 0;
  while (bundled_games[count].name) count++;
  return index >= 0 && index < count ? bundled_games[index].name : NULL;
}

/* ---- Compiling ---- */

typedef struct {
  const char *name;
  const char *text; /* NULL to look the name up */
  size_t length;
  const char *const *params;
  unsigned flags;
  gp_game *game;
  gp_diagnostics *diagnostics;
} CompileRequest;

static void go_native(const Game *game, Diagnostics *diagnostics) {
  Text error = {0};
  if (game_go_native(game, NATIVE_NOW, &error)) return;
  const char *message = collected_format("there can be no native code: %s", text_string(&error));
  diagnostics_add(diagnostics, (Diagnostic){.severity = SEVERITY_WARNING, .message = message});
  text_free(&error);
}

static void compile_collected(void *task) {
  const CompileRequest *request = task;
  CompileOptions options = {.settings = request->params,
                            .skips_optimiser = request->flags & GP_UNOPTIMISED};
  while (request->params && request->params[options.setting_count]) options.setting_count++;
  /* The game keeps its name, and the caller need not. */
  const char *name = collected_format("%s", request->name);
  Diagnostics diagnostics = {0};
  const Game *game =
      request->text ? compile_text(name, request->text, request->length, &options, &diagnostics)
                    : compile_game(name, &options, &diagnostics);
  request->game->game = game;
  request->game->setting_count = options.setting_count;
  request->game->skips_optimiser = options.skips_optimiser;
  if (game && request->flags & GP_NATIVE) go_native(game, &diagnostics);
  for (int i = 0; i < diagnostics.list.count; i++)
    diagnostics_append(request->diagnostics, &diagnostics.list.items[i]);
}

static gp_status compile(CompileRequest *request) {
  collector_run(compile_collected, request);
  gp_game *game = request->game;
  if (!game->game) return GP_BAD_RULES;
  game->info = describe_game(game->game);
  game->params = describe_params(game->game);
  game->cells = describe_cells(&game->game->board);
  return GP_OK;
}

static gp_status compile_guarded(CompileRequest *request) {
  RETURN_GUARDED(&request->game->object, compile(request));
}

static gp_status make_game(CompileRequest request, gp_game **game, gp_diagnostics **diagnostics) {
  request.game = (gp_game *)object_create(sizeof(gp_game));
  request.diagnostics = diagnostics_create();
  if (request.game) request.game->holders = 1;
  gp_status status =
      request.game && request.diagnostics ? compile_guarded(&request) : GP_OUT_OF_MEMORY;
  diagnostics_hand_over(request.diagnostics, status, diagnostics);
  *game = status == GP_OK ? request.game : NULL;
  if (status != GP_OK) gp_game_free(request.game);
  return status;
}

gp_status gp_compile(const char *name, const char *text, size_t length, const char *const *params,
                     unsigned flags, gp_game **game, gp_diagnostics **diagnostics) {
  return make_game((CompileRequest){name, text, length, params, .flags = flags}, game, diagnostics);
}

gp_status gp_load(const char *name, const char *const *params, unsigned flags, gp_game **game,
                  gp_diagnostics **diagnostics) {
  return make_game((CompileRequest){name, .params = params, .flags = flags}, game, diagnostics);
}

gp_game *game_hold(const gp_game *game) {
  gp_game *held = (gp_game *)game;
  held->holders++;
  return held;
}

void gp_game_free(gp_game *game) {
  if (!game || --game->holders) return;
  region_free(game->object.region);
}
