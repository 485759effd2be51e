/* The order in which a game is lowered, and its parts that are neither moves nor setup. */
#include "grammar/lower/cards.h"
#include "grammar/lower/cuts.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/history.h"
#include "grammar/lower/rounds.h"
#include "grammar/lower/sight.h"
#include "grammar/lower/sound.h"
#include "grammar/lower/statements.h"
#include "grammar/lower/tells.h"
#include "grammar/lower/turn.h"

static void start_declaration(Lowering *lowering, Block *block, const Declaration *declaration,
                              int player, Path path) {
  start_routine(lowering, block, player, path);
  enter_declaration(lowering, declaration, declaration->place);
}

static void lower_evaluation(Lowering *lowering, const Declaration *declaration, int player) {
  Block *block = NEW(Block);
  bool is_decimal = false;
  if (declaration) {
    start_declaration(lowering, block, declaration, player,
                      (Path){.known_mover = NO_PLAYER, .is_in_history = true});
    bool is_strategy = declaration->kind == DECLARATION_STRATEGY;
    if (is_strategy) apply_choices(lowering, player_alone(player));
    Rvalue value = lower_expression(lowering, declaration->value);
    /* With payoffs, an evaluation is one too. */
    if (!is_strategy && lowering->unit->game.has_payoffs)
      value = convert(lowering, value, TYPE_DECIMAL, declaration->value->place);
    if (value.type != TYPE_DECIMAL && !(is_strategy && value.type == TYPE_TRUTH))
      value = convert(lowering, value, TYPE_NUMBER, declaration->value->place);
    block_add(block, (Node){NODE_CALL, OP_RETURN, .a = value.term});
    is_decimal = value.type == TYPE_DECIMAL;
  }
  if (!player) PUSH(lowering->decimal_evaluations, is_decimal);
  PUSH(lowering->unit->players[player].evaluations, *block);
}

static void lower_judgements(Lowering *lowering, int player) {
  Declaration *const *only = lowering->rules->only;
  PlayerTrees *trees = &lowering->unit->players[player];
  start_routine(lowering, &trees->after_move, player, (Path){.known_mover = NO_PLAYER});
  check_growth(lowering);
  if (only[DECLARATION_END]) {
    int next = lowering->has_next ? NO_PLAYER : (player + 1) % lowering->unit->game.player_count;
    start_declaration(lowering, &trees->after_move, only[DECLARATION_END], player,
                      (Path){.known_mover = next});
    lower_statements(lowering, only[DECLARATION_END]->body);
  }
  if (only[DECLARATION_STUCK]) {
    start_declaration(lowering, &trees->stuck, only[DECLARATION_STUCK], player,
                      (Path){.known_mover = player, .is_in_history = true});
    lower_statements(lowering, only[DECLARATION_STUCK]->body);
  }
  lower_check_test(lowering, &trees->check_test, player);
  lower_evaluation(lowering, only[DECLARATION_EVALUATE], player);
  for (int i = 0; i < lowering->rules->evaluations.count; i++)
    lower_evaluation(lowering, lowering->rules->evaluations.items[i], player);
  Symbols strategies = lowering->rules->declared[DECLARATION_STRATEGY];
  for (int i = 0; i < strategies.count; i++)
    lower_evaluation(lowering, strategies.items[i]->declaration, player);
}

static void check_unreached(Lowering *lowering) {
  Symbols lets = lowering->rules->declared[DECLARATION_LET];
  for (int i = 0; i < lets.count; i++) {
    const Declaration *declaration = lets.items[i]->declaration;
    if (declaration->parameters.count || declaration->place.source != lowering->rules->source)
      continue;
    start_declaration(lowering, NEW(Block), declaration, 0, (Path){0});
    check_types_of(lowering, declaration->value);
  }
}

static void add_turn_phases(Lowering *lowering) {
  Unit *unit = lowering->unit;
  unit->program.opening_rolls = lowering->rolled.count;
  for (int player = 0; player < unit->game.player_count; player++)
    for (int rolls_done = 0; rolls_done <= lowering->rolled.count; rolls_done++) {
      PhaseTree *phase = NEW(PhaseTree);
      phase->phase = (Phase){
          .mover = player, .is_roll = rolls_done < lowering->rolled.count, .turn_of = player};
      PUSH(unit->phases, phase);
    }
}

static void describe_strategies(const Lowering *lowering) {
  Game *game = &lowering->unit->game;
  Symbols strategies = lowering->rules->declared[DECLARATION_STRATEGY];
  const char **names = NEW_ARRAY(const char *, strategies.count);
  for (int i = 0; i < strategies.count; i++) names[i] = strategies.items[i]->name.word->text;
  game->strategy_names = names;
  game->strategy_count = strategies.count;
  game->first_strategy = 1 + lowering->rules->evaluations.count;
}

static void describe(const Lowering *lowering) {
  Unit *unit = lowering->unit;
  Game *game = &unit->game;
  Program *program = &unit->program;
  Symbols moves = lowering->rules->declared[DECLARATION_MOVE];
  Rule *rules = NEW_ARRAY(Rule, moves.count + 1);
  for (int i = 0; i < moves.count; i++)
    rules[i] = (Rule){moves.items[i]->name.word->text, moves.items[i]->name.place,
                      moves.items[i]->is_untraced, moves.items[i]->declaration->is_secret};
  game->rules = rules;
  game->rule_count = moves.count;
  if (lowering->may_swap)
    rules[game->rule_count++] =
        (Rule){"swap", lowering->rules->only[DECLARATION_SWAP]->place, false, false};
  describe_results(lowering);
  for (int i = 0; i < unit->phases.count; i++)
    game->has_chance |= unit->phases.items[i]->phase.is_roll;
  describe_strategies(lowering);
  game->is_decimal_evaluation = lowering->decimal_evaluations.items;
  game->has_evaluate = lowering->rules->only[DECLARATION_EVALUATE];
  program->phase_word = unit->phase->word;
  program->ending_word = unit->ending->word;
}

Lowering *lower_rules(Rules *rules, const CompileOptions *options, Unit *unit) {
  Lowering *lowering = NEW(Lowering);
  *lowering = (Lowering){unit,
                         &unit->ir,
                         rules,
                         options,
                         .errors = errors_create(),
                         .words = words_create(),
                         .meanings = meanings_create(),
                         .directions = directions_create(),
                         .histories = histories_create(),
                         .results = results_create(),
                         .spills = spills_create(),
                         .cards = NEW(Cards),
                         .rounds = rounds_create(),
                         .tells = tells_create()};
  start_routine(lowering, NEW(Block), NO_PLAYER, (Path){0});
  ir_set_board(&unit->ir, (Bits){0}, 0, 1);
  unit->game.score_scale = 1;
  for (int i = 0; i <= CHECK_BY_ENGINE; i++) PUSH(unit->checks, (Check){.message = ""});
  /* Each of these needs the ones before it. */
  static void (*const declarers[])(Lowering *) = {
      declare_parameters, declare_players, declare_board,     declare_cards,
      declare_pieces,     name_directions, declare_variables, add_turn_phases};
  for (size_t i = 0; i < COUNT_OF(declarers); i++) {
    declarers[i](lowering);
    if (unit->diagnostics->error_count) return lowering;
  }
  lower_setup(lowering);
  lower_turns(lowering);
  for (int player = 0; player < unit->game.player_count; player++)
    lower_judgements(lowering, player);
  check_unreached(lowering);
  lower_histories(lowering);
  lower_sights(lowering);
  lower_sound(lowering);
  describe(lowering);
  return lowering;
}
