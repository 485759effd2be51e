/* The order in which a game is lowered, and its parts that are neither moves nor setup. */
#include "grammar/lower/lowering.h"

enum { FUEL_FOR_CONSTANTS = 100000000 };

static void start_routine(Lowering *lowering, Block *block, const Declaration *declaration,
                          int player, int next_mover) {
  lowering->block = block;
  lowering->path = (Path){.copies = 1};
  lowering->known_mover = next_mover;
  lowering->frame = (Frame){.me = player};
  lowering->frame = frame_for(lowering, declaration, declaration->place);
}

static void lower_evaluation(Lowering *lowering, const Declaration *declaration, int player) {
  Block block = {0};
  if (declaration) {
    start_routine(lowering, &block, declaration, player, NO_PLAYER);
    Value value = lower_expression(lowering, declaration->value);
    if (value.type != TYPE_DECIMAL)
      value = convert(lowering, value, TYPE_NUMBER, declaration->value->place);
    block_add(&block, (Node){NODE_CALL, OP_RETURN, .a = value.term});
  }
  PUSH(lowering->unit->players[player].evaluations, block);
  lowering->block = NULL;
}

static void lower_judgements(Lowering *lowering, int player) {
  Declaration *const *only = lowering->rules->only;
  PlayerTrees *trees = &lowering->unit->players[player];
  lowering->is_in_history = false;
  if (only[DECLARATION_END]) {
    start_routine(lowering, &trees->after_move, only[DECLARATION_END], player,
                  lowering->has_next ? NO_PLAYER
                                     : (player + 1) % lowering->unit->game.player_count);
    lower_statements(lowering, only[DECLARATION_END]->body);
  }
  lowering->is_in_history = true;
  if (only[DECLARATION_STUCK]) {
    start_routine(lowering, &trees->stuck, only[DECLARATION_STUCK], player, player);
    lower_statements(lowering, only[DECLARATION_STUCK]->body);
  }
  lower_evaluation(lowering, only[DECLARATION_EVALUATE], player);
  for (int i = 0; i < lowering->rules->evaluations.count; i++)
    lower_evaluation(lowering, lowering->rules->evaluations.items[i], player);
  lowering->is_in_history = false;
}

static void check_unreached(Lowering *lowering) {
  Symbols lets = lowering->rules->declared[DECLARATION_LET];
  Block unused = {0};
  for (int i = 0; i < lets.count; i++) {
    const Declaration *declaration = lets.items[i]->declaration;
    if (declaration->parameters.count || declaration->place.source != lowering->rules->source)
      continue;
    start_routine(lowering, &unused, declaration, 0, 0);
    check_types_of(lowering, declaration->value);
  }
  lowering->block = NULL;
}

static void add_turn_phases(Lowering *lowering) {
  Unit *unit = lowering->unit;
  unit->program.opening_rolls = lowering->rolled.count;
  for (int player = 0; player < unit->game.player_count; player++)
    for (int rolls_done = 0; rolls_done <= lowering->rolled.count; rolls_done++) {
      PhaseTree *phase = NEW(PhaseTree);
      phase->phase = (Phase){.mover = player, .is_roll = rolls_done < lowering->rolled.count};
      PUSH(unit->phases, phase);
    }
}

static void describe(const Lowering *lowering) {
  Unit *unit = lowering->unit;
  Game *game = &unit->game;
  Program *program = &unit->program;
  Symbols moves = lowering->rules->declared[DECLARATION_MOVE];
  Rule *rules = NEW_ARRAY(Rule, moves.count);
  for (int i = 0; i < moves.count; i++)
    rules[i] = (Rule){moves.items[i]->name.word->text, moves.items[i]->name.place,
                      moves.items[i]->is_asked_about};
  game->rules = rules;
  game->rule_count = moves.count;
  game->endings = lowering->endings.items;
  game->ending_count = lowering->endings.count;
  game->has_chance = unit->phases.count > game->player_count;
  game->has_evaluate = lowering->rules->only[DECLARATION_EVALUATE];
  const char **names = NEW_ARRAY(const char *, lowering->named_directions);
  for (int i = 0; i < lowering->named_directions; i++)
    names[i] = lowering->directions.items[i].name;
  program->direction_names = names;
  program->direction_count = lowering->named_directions;
  program->words = lowering->words.items;
  program->word_count = lowering->words.count;
  program->scores_are_decimal = lowering->decimal_scores.items;
  program->phase_word = unit->phase->word;
  program->ending_word = unit->ending->word;
  program->score_word = lowering->scores.count ? lowering->scores.items[0]->word : 0;
  if (game->position_words > program->record_words) program->record_words = game->position_words;
}

void lower_rules(Rules *rules, const CompileOptions *options, Unit *unit) {
  Lowering *lowering = NEW(Lowering);
  *lowering = (Lowering){unit,
                         &unit->ir,
                         rules,
                         options,
                         .block = NEW(Block),
                         .frame.me = NO_PLAYER,
                         .path.copies = 1,
                         .budget = MAX_NODES,
                         .fuel = FUEL_FOR_CONSTANTS};
  ir_set_board(&unit->ir, (Bits){0}, 0, 1);
  unit->game.score_scale = 1;
  for (int i = 0; i <= CHECK_BY_ENGINE; i++) PUSH(unit->checks, (Check){.message = ""});
  PUSH(lowering->endings, (Ending){ENDING_DRAW, "no legal move", {0}});
  PUSH(lowering->decimal_scores, false);
  /* Each of these needs the ones before it. */
  static void (*const declarers[])(Lowering *) = {
      declare_parameters, declare_players,   declare_board,  declare_pieces,
      name_directions,    declare_variables, add_turn_phases};
  for (size_t i = 0; i < COUNT_OF(declarers); i++) {
    declarers[i](lowering);
    if (unit->diagnostics->error_count) return;
  }
  lower_setup(lowering);
  lower_turns(lowering);
  for (int player = 0; player < unit->game.player_count; player++)
    lower_judgements(lowering, player);
  check_unreached(lowering);
  lower_histories(lowering);
  describe(lowering);
}
