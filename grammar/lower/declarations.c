/* Parameters, players and pieces. */
#include <ctype.h>
#include <string.h>

#include "grammar/lower/declarations.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "interp/text/values.h"
#include "support/random.h"

enum { MAX_KINDS = 64, MOST_DECLARED_PLAYERS = 2 * MAX_PLAYERS };

bool check_text(Lowering *lowering, const char *text, const char *forbidden, Place place) {
  const char *bad = strpbrk(text, collected_format(" \n%s", forbidden));
  if (!*text)
    type_error(lowering, place, "put at least one character in it", "this text is empty");
  else if (bad)
    type_error(lowering, place, "it would cut a position or a move in two",
               "this text cannot hold %s",
               (unsigned char)*bad <= ' ' ? "a blank" : collected_format("`%c`", *bad));
  return *text && !bad;
}

static const char *number_text(const Parameter *parameter, int32_t value) {
  Text text = {0};
  decimal_write(parameter->type == VALUE_DECIMAL ? value : (int64_t)value * DECIMAL_SCALE, &text);
  return collected_text(&text);
}

static void check_range(Lowering *lowering, const Parameter *parameter, Place place) {
  if (parameter->value < parameter->low || parameter->value > parameter->high)
    type_error(lowering, place, "choose a value in that range, or widen it after `in`",
               "`%s` must be from %s to %s, not %s", parameter->name,
               number_text(parameter, parameter->low), number_text(parameter, parameter->high),
               number_text(parameter, parameter->value));
}

static Parameter read_parameter(Lowering *lowering, const Declaration *declaration) {
  const Expression *parts[] = {declaration->value, declaration->range.low, declaration->range.high};
  Parameter parameter = {declaration->name.word->text, VALUE_NUMBER, 0, INT32_MIN, INT32_MAX,
                         declaration->is_addition};
  int32_t *numbers[] = {&parameter.value, &parameter.low, &parameter.high};
  if (parts[0]->kind == EXPRESSION_TRUTH)
    parameter = (Parameter){parameter.name, VALUE_TRUTH, 0, 0, 1, parameter.is_addition};
  for (int i = 0; i < 3 && parts[i]; i++)
    if (parts[i]->kind == EXPRESSION_DECIMAL) parameter.type = VALUE_DECIMAL;
  for (int i = 0; i < 3 && parts[i]; i++) {
    int64_t number =
        parts[i]->number * (parameter.type == VALUE_DECIMAL && parts[i]->kind == EXPRESSION_NUMBER
                                ? DECIMAL_SCALE
                                : 1);
    *numbers[i] = (int32_t)number;
    if (*numbers[i] != number)
      type_error(lowering, parts[i]->place, NULL, "this number is too large");
    if (i && (parts[i]->kind == EXPRESSION_TRUTH || parts[0]->kind == EXPRESSION_TRUTH))
      type_error(lowering, parts[i]->place, "leave out the range", "true and false have no range");
  }
  check_range(lowering, &parameter, parts[0]->place);
  return parameter;
}

static void apply_setting(Lowering *lowering, const char *setting, Parameter *parameters,
                          int count) {
  const char *equals = strchr(setting, '='), *value = equals ? equals + 1 : "", *names = "";
  Suggestion suggestion = {.typed = collected_copy(setting, strcspn(setting, "="))};
  Parameter *parameter = parameters;
  for (; parameter < parameters + count && strcmp(parameter->name, suggestion.typed) != 0;
       parameter++) {
    suggestion_offer(&suggestion, parameter->name);
    names = collected_format("%.400s %s", names, parameter->name);
  }
  bool is_true = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
  if (parameter == parameters + count)
    type_error(lowering, (Place){0},
               hint_from(&suggestion,
                         count ? collected_format("its parameters are:%s", names) : "it has none"),
               "the game has no parameter `%s`", suggestion.typed);
  else if (parameter->type == VALUE_TRUTH &&
           (is_true || strcmp(value, "false") == 0 || strcmp(value, "0") == 0))
    parameter->value = is_true;
  else if (parameter->type != VALUE_TRUTH &&
           number_read(value, parameter->type == VALUE_DECIMAL, &parameter->value))
    check_range(lowering, parameter, (Place){0});
  else
    type_error(lowering, (Place){0},
               parameter->type == VALUE_NUMBER && strchr(value, '.')
                   ? "to allow decimals, declare it with one, such as 7.0"
                   : NULL,
               "`%s` must be set to %s, not to `%s`", parameter->name,
               parameter->type == VALUE_TRUTH    ? "true or false"
               : parameter->type == VALUE_NUMBER ? "a whole number"
                                                 : "a number",
               value);
}

/* A param that a game has gained changes nothing until it is set. */
static void add_to_fingerprint(Game *game, const Parameter *parameter, int32_t usual) {
  if (parameter->is_addition && parameter->value == usual) return;
  if (parameter->is_addition) game->fingerprint = hash_string(game->fingerprint, parameter->name);
  game->fingerprint = hash_mix(game->fingerprint, (uint64_t)parameter->value);
}

void declare_parameters(Lowering *lowering) {
  Game *game = &lowering->unit->game;
  Symbols declared = lowering->rules->declared[DECLARATION_PARAM];
  Parameter *parameters = NEW_ARRAY(Parameter, declared.count);
  int32_t *usual = NEW_ARRAY(int32_t, declared.count);
  for (int i = 0; i < declared.count; i++) {
    parameters[i] = read_parameter(lowering, declared.items[i]->declaration);
    usual[i] = parameters[i].value;
  }
  for (int i = 0; i < lowering->options->setting_count; i++)
    apply_setting(lowering, lowering->options->settings[i], parameters, declared.count);
  for (int i = 0; i < declared.count; i++) {
    *definition_of(lowering, declared.items[i]->declaration) = rvalue_of(
        (Type)(TYPE_NUMBER + parameters[i].type), term_number(lowering->ir, parameters[i].value));
    add_to_fingerprint(game, &parameters[i], usual[i]);
  }
  game->parameters = parameters;
  game->parameter_count = declared.count;
}

static void declare_team(Lowering *lowering, Expression *written, Player *players,
                         PlayerSet *taken) {
  Rvalue list = lower_constant(lowering, written);
  if (list.type != TYPE_LIST && list.type != TYPE_ERROR)
    type_error(lowering, written->place, "the form is: teams [north, south], [east, west]",
               "a team is a list of players");
  PlayerSet team = 0;
  for (int i = 0; list.type == TYPE_LIST && i < list.items.count; i++) {
    const Term *player = convert(lowering, list.items.items[i], TYPE_PLAYER, written->place).term;
    if (!player || player->number == NO_VALUE) continue;
    if (*taken >> player->number & 1)
      type_error(lowering, written->place, "a player who is in no team plays alone",
                 "`%s` is in a team already", players[player->number].name);
    team |= player_alone((int)player->number);
    *taken |= team;
  }
  for (int player = 0; player < MAX_PLAYERS; player++)
    if (team >> player & 1) players[player].team = team;
  lowering->unit->game.has_teams |= __builtin_popcount(team) > 1;
}

static void declare_teams(Lowering *lowering, Player *players) {
  const Declaration *teams = lowering->rules->only[DECLARATION_TEAMS];
  if (!teams) return;
  enter_declaration(lowering, teams, teams->place);
  PlayerSet taken = 0;
  for (int i = 0; i < teams->teams.count; i++)
    declare_team(lowering, teams->teams.items[i], players, &taken);
}

void declare_players(Lowering *lowering) {
  const Declaration *declaration = lowering->rules->only[DECLARATION_PLAYERS];
  Player *players = NEW_ARRAY(Player, MAX_PLAYERS);
  int count = 0;
  enter_declaration(lowering, declaration, declaration->place);
  for (int i = 0; i < declaration->seats.count; i++) {
    const Seat *seat = &declaration->seats.items[i];
    bool is_seated =
        !seat->condition || convert(lowering, lower_constant(lowering, seat->condition), TYPE_TRUTH,
                                    seat->condition->place)
                                    .term == lowering->ir->yes;
    if ((is_seated && count == MAX_PLAYERS) || i == MOST_DECLARED_PLAYERS) {
      type_error(lowering, seat->name.place, NULL, "there are more players than the limit of %d",
                 MAX_PLAYERS);
      return;
    }
    seat->name.symbol->index = NO_PLAYER;
    if (!is_seated) continue;
    Player player = {seat->name.word->text,
                     seat->text.text ? seat->text.text : seat->name.word->text,
                     player_alone(count)};
    if (seat->text.text) check_text(lowering, player.text, ",/", seat->text.place);
    for (int other = 0; other < count; other++)
      if (strcmp(players[other].text, player.text) == 0)
        type_error(lowering, seat->name.place, "give each a text of its own",
                   "two players would be written `%s`", player.text);
    seat->name.symbol->index = count;
    players[count++] = player;
  }
  if (!count)
    type_error(lowering, declaration->place, "leave out the `if` of one player",
               "nobody plays under these settings");
  lowering->unit->game.players = players;
  lowering->unit->game.player_count = count;
  declare_teams(lowering, players);
}

/* Capitals for the first player and small letters for the second; later pairs add marks. */
static const char *symbol_for(const char *base, int player) {
  char *symbol = collected_format("%s%.*s", base, player / 2, "'''");
  bool has_case = false;
  for (char *at = symbol; *at; at++) {
    if ((unsigned char)*at >= 0x80 || !isalpha(*at)) continue;
    *at = (char)(player % 2 ? tolower(*at) : toupper(*at));
    has_case = true;
  }
  return has_case ? symbol : collected_format("%s%.*s", base, player, "'''''''");
}

static void choose_symbols(Lowering *lowering, const Declaration *declaration, int players,
                           PieceKind *kind) {
  const Game *game = &lowering->unit->game;
  Strings given = declaration->strings;
  int owners = kind->is_neutral ? 1 : players, length = 1;
  while ((kind->name[length] & 0xc0) == 0x80) length++;
  if (given.count > 1 && given.count < owners)
    type_error(lowering, declaration->place, "give one symbol, or one for each player",
               "`%s` has too few symbols", kind->name);
  for (int owner = 0; owner < owners; owner++) {
    if (given.count >= owners && (given.count > 1 || kind->is_neutral))
      kind->symbols[owner] = given.items[owner].text;
    else if (!given.count && game->kind_count == 1 && !kind->is_neutral)
      kind->symbols[owner] = collected_copy(&"XOYZWVUT"[owner], 1);
    else
      kind->symbols[owner] = symbol_for(
          given.count ? given.items[0].text : collected_copy(kind->name, (size_t)length), owner);
    check_text(lowering, kind->symbols[owner],
               collected_format("0123456789/.%s%s", game->board.depth > 1 ? "|" : "",
                                lowering->rules->only[DECLARATION_STACKS] ? "()" : ""),
               given.count ? given.items[0].place : declaration->place);
  }
  for (int owner = owners; owner < players; owner++) kind->symbols[owner] = kind->symbols[0];
}

/* Whether one of the kind's first `owners` is written so. */
static bool has_symbol(const PieceKind *kind, int owners, const char *symbol) {
  for (int owner = 0; owner < owners; owner++)
    if (kind->symbols[owner] && strcmp(kind->symbols[owner], symbol) == 0) return true;
  return false;
}

static void check_symbols(Lowering *lowering, const PieceKind *kinds, int last, int players,
                          Place place) {
  const PieceKind *kind = &kinds[last];
  for (int owner = 0; owner < (kind->is_neutral ? 1 : players); owner++)
    for (const PieceKind *other = kinds; other <= kind; other++)
      if (has_symbol(other, other == kind ? owner : players, kind->symbols[owner]))
        type_error(lowering, place,
                   collected_format("give it a letter of its own: piece %s \"N\"", kind->name),
                   "`%s` and `%s` would both be written %s", other->name, kind->name,
                   kind->symbols[owner]);
}

void declare_pieces(Lowering *lowering) {
  Game *game = &lowering->unit->game;
  Symbols declared = lowering->rules->declared[DECLARATION_PIECE];
  if (!declared.count) return;
  if (!game->board.cell_count || declared.count > MAX_KINDS) {
    if (game->board.cell_count)
      type_error(lowering, declared.items[MAX_KINDS]->name.place, NULL,
                 "there are more kinds of piece than the limit of %d", MAX_KINDS);
    else
      type_error(lowering, declared.items[0]->name.place, "add a line such as: board grid(8, 8)",
                 "pieces need a board to stand on");
    return;
  }
  PieceKind *kinds = NEW_ARRAY(PieceKind, declared.count);
  game->kinds = kinds;
  game->kind_count = declared.count;
  int players = game->player_count;
  game->owner_count = players;
  for (int i = 0; i < declared.count; i++) {
    const Declaration *declaration = declared.items[i]->declaration;
    kinds[i] = (PieceKind){declaration->name.word->text, declaration->is_neutral, {0}};
    choose_symbols(lowering, declaration, players, &kinds[i]);
    check_symbols(lowering, kinds, i, players, declaration->place);
    *definition_of(lowering, declaration) = rvalue_of(TYPE_PIECE, term_number(lowering->ir, i));
    if (kinds[i].is_neutral) game->owner_count = game->player_count + 1;
  }
  game->first_plane_kind = declared.count <= 2;
  game->plane_count = game->owner_count + declared.count - game->first_plane_kind;
  for (int plane = 0; plane < game->plane_count; plane++) {
    Var model = {.is_set = true,
                 .family = plane < game->owner_count ? FAMILY_OWNERS : FAMILY_KINDS};
    add_state(lowering, ir_var(lowering->ir, model));
  }
}
