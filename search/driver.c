#include "search/driver.h"

static SeatAnswer ask_agent(Seat *seat, const View *view, Choice *choice, Text *error) {
  AgentSeat *self = (AgentSeat *)seat;
  bool has_chosen = agent_choose(self->agent, view->engine, &self->request, choice, error);
  self->has_resigned = choice->resigns;
  return has_chosen ? SEAT_MOVES : SEAT_FAILS;
}

AgentSeat agent_seat(Agent *agent, Request request) {
  return (AgentSeat){{ask_agent}, agent, request, false};
}

void driver_start(Driver *driver, Engine *engine) {
  driver->view = view_from(engine);
  text_clear(&driver->error);
}

void driver_seat_all(Driver *driver, Seat *seat) {
  for (int player = 0; player < MAX_PLAYERS; player++) driver->seats[player] = seat;
}

void driver_undo(Driver *driver) {
  View *view = &driver->view;
  view->step_count--;
  view->plies -= view_step(view, view->step_count).is_ply;
  engine_undo(view->engine);
}

void driver_free(Driver *driver) {
  move_list_free(&driver->list);
  text_free(&driver->error);
}

static inline void record(Driver *driver, GameStep step, const Choice *choice) {
  View *view = &driver->view;
  view->step_count++;
  view->plies += step.is_ply;
  GameObserver *observer = driver->observer;
  if (observer && observer->after_step) observer->after_step(observer, driver, step, choice);
}

/* The rules may still fail as they work out the result. */
static GameEnd end_without_move(Engine *engine) {
  return engine_fault(engine) ? GAME_FAILED : GAME_OVER;
}

static GameEnd end_at_limit(Engine *engine) {
  return engine_has_move(engine) ? GAME_AT_LIMIT : end_without_move(engine);
}

/* Plays the seat's move, if it gives one. Inlined, it would slow the loop for random games. */
static __attribute__((noinline)) SeatAnswer ask_seat(Driver *driver, Seat *seat, GameStep step) {
  Choice choice = {0};
  SeatAnswer answer = seat->choose(seat, &driver->view, &choice, &driver->error);
  if (answer != SEAT_MOVES) return answer;
  if (!play_move(driver->view.engine, &driver->list, choice.move)) return SEAT_FAILS;
  step.move = choice.move;
  record(driver, step, &choice);
  return SEAT_MOVES;
}

static bool may_go_on(Driver *driver) {
  if (cutoff_is_reached(driver->cutoff)) return false;
  GameObserver *observer = driver->observer;
  return !observer || !observer->before_step || observer->before_step(observer, driver);
}

GameEnd driver_play(Driver *driver) {
  Engine *engine = driver->view.engine;
  for (;;) {
    GameStep step = engine_next_step(engine);
    if (step.is_ply && driver->view.plies >= driver->max_plies) return end_at_limit(engine);
    if (!may_go_on(driver)) return GAME_STOPPED;
    Seat *seat = step.is_roll ? driver->dealer : driver->seats[step.mover];
    if (seat) {
      if (engine_is_over(engine)) return end_without_move(engine);
      SeatAnswer answer = ask_seat(driver, seat, step);
      if (answer == SEAT_STOPS) return GAME_STOPPED;
      if (answer == SEAT_FAILS) return GAME_FAILED;
      if (answer != SEAT_DRAWS) continue;
    }
    step.move = engine_play_random(engine, &driver->list, &driver->dice);
    if (step.move == NO_MOVE) return end_without_move(engine);
    record(driver, step, NULL);
  }
}

Playout playout_until(Engine *engine, Random *random, int max_plies, Cutoff cutoff) {
  Driver driver = {.dice = *random, .max_plies = max_plies, .cutoff = cutoff};
  driver_start(&driver, engine);
  Playout playout = {.is_finished = driver_play(&driver) == GAME_OVER};
  playout.plies = driver.view.plies;
  if (playout.is_finished) playout.result = engine_result(engine);
  if (engine_fault(engine)) playout.is_finished = false;
  while (driver.view.step_count) driver_undo(&driver);
  *random = driver.dice;
  driver_free(&driver);
  return playout;
}
