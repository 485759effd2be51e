#include "balance/fix/remedies.h"

#include <stdlib.h>
#include <string.h>

#include "balance/fix/opening_rules.h"
#include "search/learn/learn.h"
#include "search/learn/symmetry.h"

enum { MOST_HEAD_START = 1000, FIRST_HEAD_START = 2, FIRST_MOVES_TRIED = 4, CHECKED_OPENINGS = 8 };

const char *remedy_kind_name(RemedyKind kind) {
  static const char *const NAMES[] = {"param", "swap", "head start", "first move"};
  return NAMES[kind];
}

/* ---- Writing a change ---- */

static int32_t unit_of(const Parameter *parameter) {
  return parameter->type == VALUE_DECIMAL ? DECIMAL_SCALE / 2 : 1;
}

static const char *parameter_line(const Parameter *parameter, int32_t value) {
  const char *line =
      collected_format("param %s = %s", parameter->name, parameter_text(parameter, value));
  if (parameter->is_addition) return collected_format("%s in super\n", line);
  if (parameter->type == VALUE_TRUTH || parameter->low == INT32_MIN)
    return collected_format("%s\n", line);
  return collected_format("%s in %s..%s\n", line, parameter_text(parameter, parameter->low),
                          parameter_text(parameter, parameter->high));
}

static const char *joined(const char *text, const char *separator, const char *more) {
  return collected_format("%s%s%s", text, *text ? separator : "", more);
}

/* `replaced` is a param whose line is among the rules, or NULL. */
static Change write_change(const Patient *patient, RemedyKind kind, const char *words,
                           const char *rules, const Parameter *replaced) {
  const Game *game = patient->variant->game;
  const char *settings = "";
  for (int i = 0; i < patient->settings.count; i++)
    if (patient->settings.items[i] && &game->parameters[i] != replaced)
      settings = joined(settings, "", patient->settings.items[i]);
  const char *about = quoted(collected_format("To make it fairer, this variant has %s.", words));
  if (game->about && *game->about)
    about = collected_format("%s\n      %s", quoted(game->about), about);
  const char *text = collected_format(
      "# Written by `gameplay balance --fix`.\nextends %s\ngame %s\nabout %s\n\n%s%s",
      quoted(patient->name), quoted(collected_format("%s, mended", game->name)), about, settings,
      rules);
  return (Change){kind, words, text};
}

static const char *with_scores_raised(ResultBlock block, const char *name) {
  if (!block.scores.count) return "";
  const char *source = block.whole.source->text;
  const char *text = "\n";
  int copied = block.whole.offset;
  for (int i = 0; i < block.scores.count; i++) {
    Place score = block.scores.items[i];
    text = collected_format("%s%.*s(%.*s) + %s", text, score.offset - copied, source + copied,
                            score.length, source + score.offset, name);
    copied = score.offset + score.length;
  }
  return collected_format("%s%.*s\n", text, block.whole.offset + block.whole.length - copied,
                          source + copied);
}

/* Each seat gets the amount once for every seat that is better off. */
static Change head_start(const Patient *patient, const Field *variable, int64_t amount) {
  const Game *game = patient->variant->game;
  const char *gifts = "";
  const char *statements = patient->outline.has_setup ? "super" : "";
  const char *list = "";
  for (int seat = 0; seat < game->player_count; seat++) {
    long long own = amount * patient->ranks[seat];
    const char *player = game->players[seat].name;
    list = joined(list, ", ", collected_format("%lld", own));
    if (!own) continue;
    gifts = joined(gifts, " and ", collected_format("%+lld for %s", own, player));
    if (variable)
      statements = joined(statements, "; ",
                          collected_format("%s[%s] %s= %lld", variable->name, player,
                                           own > 0 ? "+" : "-", llabs(own)));
  }
  const char *words =
      collected_format("a head start in %s, of %s", variable ? variable->name : "the score", gifts);
  const char *name = unused_name(game, "head_start");
  const char *rules = variable ? collected_format("setup { %s }\n", statements)
                               : collected_format("let %s = [%s][me]\n%s%s", name, list,
                                                  with_scores_raised(patient->outline.end, name),
                                                  with_scores_raised(patient->outline.stuck, name));
  return write_change(patient, REMEDY_HEAD_START, words, rules, NULL);
}

Change change_of(const Patient *patient, const Remedy *remedy, int64_t amount) {
  if (remedy->kind == REMEDY_HEAD_START) return head_start(patient, remedy->variable, amount);
  if (remedy->kind != REMEDY_PARAM)
    return write_change(patient, remedy->kind, remedy->words, remedy->rules, NULL);
  const Parameter *parameter = remedy->parameter;
  int32_t value = (int32_t)(parameter->value + amount * unit_of(parameter));
  const char *words =
      collected_format("%s=%s in place of %s", parameter->name, parameter_text(parameter, value),
                       parameter_text(parameter, parameter->value));
  return write_change(patient, REMEDY_PARAM, words, parameter_line(parameter, value), parameter);
}

static bool can_be_set_up(const Game *game) {
  Engine *engine = engine_create(game);
  bool is_set_up = !engine_fault(engine);
  engine_free(engine);
  return is_set_up;
}

const Game *change_compile(const Patient *patient, Change change) {
  const Game *game = patient->variant->game;
  VECTOR(const Source *) sources = {0};
  PUSH(sources, source_create("the mended game", change.text, (int)strlen(change.text)));
  for (int i = 0; i < game->source_count; i++) PUSH(sources, game->sources[i]);
  const Game *changed = compile_sources(sources.count, sources.items, NULL, &(Diagnostics){0});
  if (!changed || can_be_set_up(changed)) return changed;
  game_free(changed);
  return NULL;
}

/* ---- Params ---- */

/* Another board or another number of players is another game. And on a larger board weak play
 * hides an edge that is still there. */
static bool keeps_the_game(const Patient *patient, const Remedy *remedy) {
  const Game *game = patient->variant->game;
  int64_t amount = remedy->high > 0 ? 1 : -1;
  const Game *changed = change_compile(patient, change_of(patient, remedy, amount));
  if (!changed && (remedy->high >= 2 || remedy->low <= -2))
    changed = change_compile(patient, change_of(patient, remedy, 2 * amount));
  if (!changed) return false;
  bool is_kept = changed->board.cell_count == game->board.cell_count &&
                 changed->player_count == game->player_count;
  game_free(changed);
  return is_kept;
}

static void add_parameters(Patient *patient) {
  const Game *game = patient->variant->game;
  for (const Parameter *parameter = game->parameters;
       parameter < game->parameters + game->parameter_count; parameter++) {
    int64_t unit = unit_of(parameter);
    Remedy remedy = {REMEDY_PARAM, ((int64_t)parameter->low - parameter->value) / unit,
                     ((int64_t)parameter->high - parameter->value) / unit, .parameter = parameter};
    double step = fmin((double)(remedy.high - remedy.low) / 4,
                       fmax(fabs((double)parameter->value / (double)unit) / 3, 4));
    remedy.first_step = (int64_t)fmax(step, 1);
    if (remedy.low < remedy.high && keeps_the_game(patient, &remedy))
      PUSH(patient->remedies, remedy);
  }
}

/* For each param, its line if --set has changed it, and else NULL. */
static TextList changed_settings(const Game *game) {
  const Game *plain = compile_again(game, NULL, &(Diagnostics){0});
  /* A setting may have chosen another edition of the game that this one extends. */
  bool is_comparable = plain && plain->parameter_count == game->parameter_count;
  TextList lines = {0};
  for (int i = 0; i < game->parameter_count; i++) {
    const Parameter *parameter = &game->parameters[i];
    bool is_changed = !is_comparable || plain->parameters[i].value != parameter->value;
    PUSH(lines, is_changed ? parameter_line(parameter, parameter->value) : NULL);
  }
  if (plain) game_free(plain);
  return lines;
}

/* ---- Head starts ---- */

/* In a copy of the block, `super` would be the block itself. */
static bool can_be_copied(ResultBlock block) {
  return !block.scores.count || !memmem(block.whole.source->text + block.whole.offset,
                                        (size_t)block.whole.length, "super", strlen("super"));
}

static void add_head_starts(Patient *patient) {
  const Game *game = patient->variant->game;
  Remedy remedy = {REMEDY_HEAD_START, 0, MOST_HEAD_START, .first_step = FIRST_HEAD_START};
  const Outline *outline = &patient->outline;
  if (outline->end.scores.count + outline->stuck.scores.count && can_be_copied(outline->end) &&
      can_be_copied(outline->stuck))
    PUSH(patient->remedies, remedy);
  remedy.low = -MOST_HEAD_START;
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++) {
    remedy.variable = field;
    if (field->type <= VALUE_DECIMAL && field_is_per_player(field)) PUSH(patient->remedies, remedy);
  }
}

/* ---- Rules for the opening, which are checked by playing them ---- */

/* A variant's new variable comes last in the text. */
static bool stands_as(const Engine *changed, const Game *game, Position position) {
  Text wanted = {0};
  Text found = {0};
  position_write(game, position, &wanted);
  text_add(&wanted, " ");
  position_write(engine_game(changed), engine_position(changed), &found);
  bool is_same = !strncmp(text_string(&found), text_string(&wanted), wanted.length);
  text_free(&wanted);
  text_free(&found);
  return is_same;
}

/* The same game under the old rules and the new. */
typedef struct {
  Engine *old, *new;
  MoveList old_moves, new_moves;
  Text error;
} Twins;

static bool twins_start(Twins *twins, const Patient *patient, const Remedy *remedy) {
  const Game *changed = change_compile(patient, change_of(patient, remedy, 1));
  if (!changed) return false;
  *twins = (Twins){.old = engine_create(patient->variant->game), .new = engine_create(changed)};
  return true;
}

static bool twins_play(Twins *twins, const char *move) {
  return engine_play_text(twins->old, move, &twins->error) &&
         engine_play_text(twins->new, move, &twins->error);
}

static void twins_free(Twins *twins) {
  const Game *changed = engine_game(twins->new);
  move_list_free(&twins->old_moves);
  move_list_free(&twins->new_moves);
  text_free(&twins->error);
  engine_free(twins->old);
  engine_free(twins->new);
  game_free(changed);
}

/* There is one move more than there was, and it gives the position's image. */
static bool offers_swap(Twins *twins, const Symmetry *symmetry) {
  const Game *game = engine_game(twins->old);
  engine_legal_moves(twins->old, &twins->old_moves);
  engine_legal_moves(twins->new, &twins->new_moves);
  if (twins->new_moves.count != twins->old_moves.count + 1) return false;
  uint64_t *image = collected_plain((size_t)game->position_words, sizeof *image);
  position_map(game, engine_position(twins->old), symmetry, image);
  for (int i = 0; i < twins->new_moves.count; i++) {
    Move move = twins->new_moves.moves[i];
    if (move_rule(engine_game(twins->new), move) < game->rule_count) continue;
    return engine_play(twins->new, &twins->new_moves, move) &&
           stands_as(twins->new, game, (Position){.words = image});
  }
  return false;
}

static bool swap_works(const Patient *patient, const Remedy *remedy, const Symmetry *symmetry) {
  Twins twins;
  if (!twins_start(&twins, patient, remedy)) return false;
  const Variant *variant = patient->variant;
  int checked = 0;
  bool works = true;
  for (int i = 0; works && i < variant->first_texts.count;
       i += 1 + variant->first_texts.count / CHECKED_OPENINGS) {
    engine_reset(twins.old);
    engine_reset(twins.new);
    works = twins_play(&twins, variant->first_texts.texts[i]);
    if (!works || engine_is_over(twins.old) || engine_is_chance(twins.old) ||
        engine_mover(twins.old) == engine_mover(variant->start))
      continue;
    works = offers_swap(&twins, symmetry);
    checked++;
  }
  twins_free(&twins);
  return works && checked;
}

static bool add_swap_by(Patient *patient, const Symmetry *symmetry) {
  const Game *game = patient->variant->game;
  int opener = engine_mover(patient->variant->start);
  const char *words =
      collected_format("a swap rule: %s may answer the first move by taking over that side",
                       game->players[!opener].name);
  Remedy remedy = {
      REMEDY_SWAP, 0, 1, 1, .words = words, .rules = swap_rule(&game->board, symmetry)};
  if (!remedy.rules || !swap_works(patient, &remedy, symmetry)) return false;
  PUSH(patient->remedies, remedy);
  return true;
}

bool opener_is_ahead(const Patient *patient) {
  const Variant *variant = patient->variant;
  return variant->first_moves.count > 1 && !patient->ranks[engine_mover(variant->start)];
}

static void add_swap(Patient *patient) {
  const Variant *variant = patient->variant;
  if (variant->game->player_count != 2 || !opener_is_ahead(patient)) return;
  Survey survey = survey_take(variant->game, LEARNING_SURVEY, (Cutoff){0});
  Symmetries symmetries = symmetries_find(&survey);
  /* One that leaves the first cell in place needs no size in its formula, so it is tried first. */
  bool is_added = false;
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < symmetries.count && !is_added; i++) {
      const Symmetry *symmetry = &symmetries.items[i];
      is_added =
          symmetry->seats && (symmetry->cells[0] != 0) == pass && add_swap_by(patient, symmetry);
    }
  }
  symmetries_free(&symmetries);
  survey_free(&survey);
}

static bool first_move_works(const Patient *patient, const Remedy *remedy, const char *move) {
  Twins twins;
  if (!twins_start(&twins, patient, remedy)) return false;
  engine_legal_moves(twins.new, &twins.new_moves);
  bool works = twins.new_moves.count == 1 && engine_play_text(twins.old, move, &twins.error) &&
               engine_play(twins.new, &twins.new_moves, twins.new_moves.moves[0]) &&
               stands_as(twins.new, patient->variant->game, engine_position(twins.old));
  twins_free(&twins);
  return works;
}

static void add_first_move(Patient *patient, const char *move) {
  const Variant *variant = patient->variant;
  Engine *engine = engine_create(variant->game);
  Text error = {0};
  Remedy remedy = {REMEDY_FIRST_MOVE, 0, 1, 1,
                   .words = collected_format("%s as the only first move", move)};
  if (engine_play_text(engine, move, &error))
    remedy.rules = first_move_rules(variant->game, &patient->outline,
                                    engine_position(variant->start), engine_position(engine),
                                    collected_format("the first move must be %s", move));
  if (remedy.rules && first_move_works(patient, &remedy, move)) PUSH(patient->remedies, remedy);
  text_free(&error);
  engine_free(engine);
}

typedef struct {
  const char *move;
  double distance; /* from an even score, at the far end of its interval */
} Candidate;

static int compare_candidates(const void *left, const void *right) {
  const Candidate *a = left;
  const Candidate *b = right;
  if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
  return strcmp(a->move, b->move);
}

void patient_add_first_moves(Patient *patient, const Tally *openings) {
  const Variant *variant = patient->variant;
  Candidate *candidates = NEW_ARRAY(Candidate, openings->opening_count + 1);
  double even = even_share(variant->game);
  for (int i = 0; i < openings->opening_count; i++) {
    const Opening *opening = &openings->openings[i];
    Interval score =
        opening_score(openings, opening, points_joined(opening->halves[0], opening->halves[1]))
            .interval;
    candidates[i] = (Candidate){opening->move, fmax(even - score.low, score.high - even)};
  }
  qsort(candidates, (size_t)openings->opening_count, sizeof *candidates, compare_candidates);
  for (int i = 0; i < openings->opening_count && i < FIRST_MOVES_TRIED; i++)
    add_first_move(patient, candidates[i].move);
}

/* ---- All of them ---- */

Patient patient_of(const Evidence *evidence, int favoured, const char *name) {
  const Game *game = evidence->variant->game;
  Patient patient = {evidence->variant, name, outline_of(game), .settings = changed_settings(game)};
  const Points *seats = evidence_top(evidence)->tally->seats;
  for (int seat = 0; seat < game->player_count; seat++)
    for (int other = 0; !are_partners(game, seat, favoured) && other < game->player_count; other++)
      patient.ranks[seat] += leads_side(game, other) && (are_partners(game, other, favoured) ||
                                                         seats[other].sum > seats[seat].sum);
  add_parameters(&patient);
  /* With secrets, to change sides would be to see the other's hand. */
  if (game_suits_minimax(game)) add_swap(&patient);
  add_head_starts(&patient);
  return patient;
}
