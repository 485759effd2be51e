#include "search/learn/material.h"

#include <math.h>

#include "search/driver.h"

enum { MATERIAL_SEED = 2, LONGEST_GAME = 500, LOOK_EVERY = 8 };
/* Random play wastes most of an advantage, so only the sign is taken from it. The usual piece is
 * then worth this many leads, divided by the root of how many a side has. */
static const double USUAL_PIECE = 1.2;
/* In standard errors. */
static const double LEAST_EVIDENCE = 1.5;

typedef struct {
  double moves[MOST_STATES], pieces[MOST_STATES]; /* by kind */
} Mobility;

static int kind_of(const FeatureSet *features, Occupant occupant) {
  return (features_cell_state(features, occupant) - 1) % features->kinds_apart;
}

static Mobility count_moves(const Survey *survey, const FeatureSet *features, Engine *engine) {
  const Game *game = survey->game;
  Mobility mobility = {0};
  MoveList list = {0};
  for (int i = 0; survey_goes_on(survey, i); i += 3) {
    Position position = survey_position(survey, i);
    engine_set_position(engine, position);
    engine_generate(engine, &list);
    Occupant occupant;
    for (int k = 0; k < list.count; k++) {
      int origin = move_origin(game, list.moves[k]);
      if (origin != NO_CELL && position_occupant(game, position, origin, &occupant))
        mobility.moves[kind_of(features, occupant)]++;
    }
    for (int cell = 0; cell < game->board.cell_count; cell++)
      if (position_occupant(game, position, cell, &occupant) &&
          occupant.owner == engine_mover(engine))
        mobility.pieces[kind_of(features, occupant)]++;
  }
  move_list_free(&list);
  return mobility;
}

typedef struct {
  GameObserver observer;
  const FeatureSet *features;
  double worths[MOST_STATES]; /* by kind */
  double advantage;           /* the first player's, added up over this game */
} Fitter;

static double worth_of_side(const Fitter *fitter, Position position, int player) {
  const Game *game = fitter->features->game;
  double worth = 0;
  Occupant occupant;
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(position_plane(game, position, player), cell) &&
        position_occupant(game, position, cell, &occupant))
      worth += fitter->worths[kind_of(fitter->features, occupant)];
  return worth;
}

static bool note_advantage(GameObserver *observer, Driver *driver) {
  Fitter *fitter = (Fitter *)observer;
  if (driver->view.step_count % LOOK_EVERY) return true;
  Position position = engine_position(driver->view.engine);
  fitter->advantage += worth_of_side(fitter, position, 0) - worth_of_side(fitter, position, 1);
  return true;
}

/* How surely the side with more material wins: the correlation, in standard errors. */
static double evidence(Fitter *fitter, Engine *engine, uint64_t plies, Cutoff cutoff) {
  Driver driver = {.observer = &fitter->observer,
                   .dice = {MATERIAL_SEED},
                   .max_plies = LONGEST_GAME,
                   .cutoff = cutoff};
  double games = 0, advantages = 0, shares = 0, products = 0, advantage_squares = 0,
         share_squares = 0;
  for (uint64_t played = 0; played < plies && !cutoff_is_reached(cutoff);) {
    engine_reset(engine);
    fitter->advantage = 0;
    driver_start(&driver, engine);
    GameEnd end = driver_play(&driver);
    played += (uint64_t)driver.view.step_count + 1;
    if (end != GAME_OVER) continue;
    Result result = engine_result(engine);
    if (engine_fault(engine) || result.winner == NO_PLAYER) continue;
    double advantage = fitter->advantage / (driver.view.step_count + 1);
    double share = result.winner == 0;
    games++;
    advantages += advantage;
    shares += share;
    products += advantage * share;
    advantage_squares += advantage * advantage;
    share_squares += share * share;
  }
  driver_free(&driver);
  double spreads = (games * advantage_squares - advantages * advantages) *
                   (games * share_squares - shares * shares);
  return spreads > 0 ? (games * products - advantages * shares) / sqrt(spreads) * sqrt(games) : 0;
}

bool material_fit(const Survey *survey, const FeatureSet *features, uint64_t plies, float *worths) {
  const Game *game = survey->game;
  if (game->player_count != 2 || !survey->pieces_travel ||
      survey_captures(survey) == CAPTURES_IGNORED)
    return false;
  Engine *engine = engine_create(game);
  Mobility mobility = count_moves(survey, features, engine);
  Fitter fitter = {.observer.before_step = note_advantage, .features = features};
  for (int kind = 0; kind < features->kinds_apart; kind++)
    fitter.worths[kind] = mobility.moves[kind] / (mobility.pieces[kind] + 1);
  double found = evidence(&fitter, engine, plies, survey->cutoff);
  engine_free(engine);
  double side = worth_of_side(&fitter, survey_position(survey, 0), 0);
  int pieces = set_size(&game->board, position_plane(game, survey_position(survey, 0), 0));
  if (fabs(found) < LEAST_EVIDENCE || side <= 0) return false;
  double scale = copysign(USUAL_PIECE, found) * sqrt(pieces) / side;
  for (int viewer = 0; viewer < 2; viewer++)
    for (int owner = 0; owner < 2; owner++)
      for (int kind = 0; kind < features->kinds_apart; kind++) {
        int state = features_cell_state(features, (Occupant){owner, kind});
        worths[viewer * features->cell_states + state] =
            (float)((owner == viewer ? scale : -scale) * fitter.worths[kind]);
      }
  return true;
}
