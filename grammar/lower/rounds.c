#include "grammar/lower/rounds.h"

#include "grammar/lower/cuts.h"
#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/turn.h"

/* A variable's entry, and the hidden word that holds what its owner has made of it. */
typedef struct {
  Var *entry, *held;
} HeldEntry;

/* One player's part of a round. */
typedef struct Round {
  int player, next_phase;
  Block *start;
  Blocks ends;
} Round;

typedef struct Rounds {
  Var *chosen; /* the set of players */
  VECTOR(HeldEntry) entries;
  VECTOR(Round *) parts;
  Blocks settlings; /* where choices are to be applied */
} Rounds;

Rounds *rounds_create(void) { return NEW(Rounds); }

/* ---- What a rule may do ---- */

static void refuse(Lowering *lowering, Place place, const char *hint, const char *deed) {
  type_error(lowering, place, hint, "a rule of `together move` cannot %s", deed);
}

void check_round_statement(Lowering *lowering, const Statement *statement, Block nodes) {
  const char *hint = "store the choice in a variable by [player], and act on it in `turn`, after "
                     "`together move`";
  StatementKind kind = statement->kind;
  if (kind == STATEMENT_NEXT) refuse(lowering, statement->place, hint, "say who is next");
  if (statement->deeds & DOES_TELL && kind >= STATEMENT_TELL)
    refuse(lowering, statement->place, hint, "tell, reveal or be silent");
  if (kind < STATEMENT_REMOVE || kind > STATEMENT_ASSIGN || kind == STATEMENT_CALL) return;
  Vars written = {0};
  block_find_written(nodes, true, ir_mark(lowering->ir), &written);
  for (int i = 0; i < written.count; i++) {
    const Var *var = written.items[i];
    if (!var->is_state || var->owner == player_alone(lowering->path.mover)) continue;
    if (var->memory_words)
      refuse(lowering, statement->place, "a set of cells can stand for marks on cells",
             "change a variable that is indexed by cell, or has more than 64 entries");
    else
      refuse(lowering, statement->place, hint, "change anything but the mover's own entries");
    return;
  }
}

static bool check_rule(Lowering *lowering, const Symbol *rule) {
  unsigned deeds = rule->index < 0 ? 0 : rule->declaration->deeds;
  const char *hint = "do that in `turn` after `together move`, or in `end`";
  if (deeds & DOES_ROLL) refuse(lowering, rule->name.place, hint, "roll or deal");
  if (deeds & DOES_END) refuse(lowering, rule->name.place, hint, "give a result");
  return !(deeds & (DOES_ROLL | DOES_END));
}

static bool check_round(Lowering *lowering, const Statement *statement) {
  const Path *path = &lowering->path;
  if (!path->is_after_roll || path->rule_before_roll != NO_RULE || path->has_chosen ||
      path->is_after_round) {
    type_error(lowering, statement->place, "make two turns of it, with a variable that says which",
               "`together move` must be the only choice of its turn");
    return false;
  }
  Symbols rules = lowering->rules->declared[DECLARATION_MOVE];
  bool is_sound = true;
  for (int i = 0; i < rules.count; i++)
    if (offers_rule(statement, rules.items[i])) is_sound &= check_rule(lowering, rules.items[i]);
  return is_sound;
}

/* ---- Holding choices ---- */

static const Term *zero_like(Ir *ir, const Var *var) { return var->is_set ? ir->nothing : ir->no; }

static void add_holder(Lowering *lowering, Var *entry) {
  Rounds *rounds = lowering->rounds;
  for (int i = 0; i < rounds->entries.count; i++)
    if (rounds->entries.items[i].entry == entry) return;
  Var model = {.is_set = entry->is_set, .low = entry->low, .high = entry->high};
  PUSH(rounds->entries, (HeldEntry){entry, add_state(lowering, ir_var(lowering->ir, model))});
}

void finish_choice(Lowering *lowering) {
  Ir *ir = lowering->ir;
  Round *round = lowering->path.round;
  Var *chosen = lowering->rounds->chosen;
  PUSH(round->ends, add_placeholder(lowering));
  block_add_assign(lowering->block, chosen,
                   BINARY(ADD, chosen->term, NUMBER(player_alone(lowering->path.mover))));
  add_finish(lowering, NUMBER(round->next_phase), false);
}

/* It holds every entry that any round may change, so that one list serves to apply them. */
static void hold_entries(Lowering *lowering, const Round *part) {
  const Rounds *rounds = lowering->rounds;
  Node change = {.kind = NODE_ASSIGN};
  for (int i = 0; i < rounds->entries.count; i++) {
    HeldEntry pair = rounds->entries.items[i];
    if (pair.entry->owner != player_alone(part->player)) continue;
    Var *before = ir_var_for(lowering->ir, pair.entry->term);
    block_add_assign(part->start, before, pair.entry->term);
    PUSH(change.targets, pair.held);
    PUSH(change.values, pair.entry->term);
    PUSH(change.targets, pair.entry);
    PUSH(change.values, before->term);
  }
  for (int i = 0; change.targets.count && i < part->ends.count; i++)
    block_add(part->ends.items[i], change);
}

static const Term *has_chosen(Lowering *lowering, PlayerSet player) {
  const Term *chosen = lowering->rounds->chosen->term;
  return term_make(lowering->ir,
                   (Term){TERM_FIELD, .a = chosen, .number = __builtin_ctz(player) + 64});
}

void apply_choices(Lowering *lowering, PlayerSet players) {
  Ir *ir = lowering->ir;
  const Rounds *rounds = lowering->rounds;
  Node change = {.kind = NODE_ASSIGN};
  for (int i = 0; i < rounds->entries.count; i++) {
    HeldEntry pair = rounds->entries.items[i];
    if (!(pair.entry->owner & players)) continue;
    PUSH(change.targets, pair.entry);
    PUSH(change.values,
         SELECT(has_chosen(lowering, pair.entry->owner), pair.held->term, pair.entry->term));
    PUSH(change.targets, pair.held);
    PUSH(change.values, zero_like(ir, pair.held));
  }
  if (change.targets.count) block_add(lowering->block, change);
}

void complete_rounds(Lowering *lowering) {
  const Rounds *rounds = lowering->rounds;
  for (int i = 0; i < rounds->parts.count; i++) hold_entries(lowering, rounds->parts.items[i]);
  for (int i = 0; i < rounds->settlings.count; i++) {
    enter_block(lowering, rounds->settlings.items[i]);
    apply_choices(lowering, all_players(&lowering->unit->game));
  }
}

/* ---- The phases ---- */

static void lower_passing_over(Lowering *lowering, const Statement *statement, PhaseTree *phase,
                               int next_phase) {
  Ir *ir = lowering->ir;
  Branch branch = begin_branch(lowering, &phase->skip);
  restart_path(lowering, (Path){.known_mover = phase->phase.mover, .is_in_history = true});
  enter_view(lowering, phase->phase.mover);
  enter_if(lowering, UNARY(NOT, lower_has_move(lowering, statement)));
  block_add_assign(lowering->block, lowering->unit->phase, NUMBER(next_phase));
  block_add(&phase->skip, (Node){.kind = NODE_COMMIT});
  end_branch(lowering, &branch);
}

static void lower_choosing(Lowering *lowering, const Statement *statement, PhaseTree *phase,
                           int next_phase) {
  int player = phase->phase.mover;
  lower_passing_over(lowering, statement, phase, next_phase);
  Round *round = NEW(Round);
  *round = (Round){player, .next_phase = next_phase};
  PUSH(lowering->rounds->parts, round);
  Branch branch = begin_branch(lowering, add_scope(&phase->tree, false));
  restart_path(lowering, (Path){phase, NO_RULE, player, .known_mover = player, .round = round});
  enter_view(lowering, player);
  round->start = add_placeholder(lowering);
  if (lowering->options->explains) start_trail(lowering);
  start_preferences(lowering);
  lower_move(lowering, statement, &(Rest){.kind = REST_CHOSEN});
  end_branch(lowering, &branch);
  Vars written = {0};
  block_find_written(phase->tree, true, ir_mark(lowering->ir), &written);
  for (int i = 0; i < written.count; i++)
    if (written.items[i]->owner == player_alone(player)) add_holder(lowering, written.items[i]);
}

static void declare_chosen(Lowering *lowering) {
  Rounds *rounds = lowering->rounds;
  if (rounds->chosen) return;
  rounds->chosen = add_state(lowering, ir_var(lowering->ir, (Var){.high = INT32_MAX}));
  lowering->unit->program.round_word = rounds->chosen->word;
  lowering->unit->game.has_rounds = true;
}

/* If nobody has a move it stays in this phase, which has none either, and so is stuck. */
static Cut *lower_settling(Lowering *lowering, Phase phase, const Rest *rest) {
  Ir *ir = lowering->ir;
  Var *chosen = lowering->rounds->chosen;
  phase.is_automatic = true;
  Cut *cut = begin_cut(lowering, phase,
                       (Path){.rule = NO_RULE,
                              .is_after_roll = true,
                              .rule_before_roll = NO_RULE,
                              .is_after_round = true});
  cut->is_due = BINARY(LESS, ir->no, chosen->term);
  PUSH(lowering->rounds->settlings, add_placeholder(lowering));
  block_add_assign(lowering->block, chosen, ir->no);
  block_add_assign(lowering->block, lowering->path.next_mover, NUMBER(phase.mover));
  lower_rest(lowering, lowering->block, rest);
  return cut;
}

void lower_round(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Unit *unit = lowering->unit;
  if (!check_round(lowering, statement)) return;
  declare_chosen(lowering);
  int players = unit->game.player_count;
  int first = unit->phases.count;
  Phase model = choice_phase(lowering, NO_RULE);
  model.is_in_round = true;
  for (int player = 0; player < players; player++) {
    PUSH(unit->phases, NEW(PhaseTree));
    unit->phases.items[first + player]->phase = model;
    unit->phases.items[first + player]->phase.mover = player;
  }
  for (int player = 0; player < players; player++)
    lower_choosing(lowering, statement, unit->phases.items[first + player], first + player + 1);
  Cut *cut = lower_settling(lowering, model, rest);
  cut->entry = first;
  end_cut(lowering, cut);
  for (int player = 0; player < players; player++) {
    Phase *phase = &unit->phases.items[first + player]->phase;
    phase->held = cut->phase->phase.held;
    phase->held_count = cut->phase->phase.held_count;
  }
}
