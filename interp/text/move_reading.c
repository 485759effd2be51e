/* Finding the move that a person means. */
#include <stdlib.h>
#include <string.h>

#include "interp/engine_state.h"
#include "interp/secrets/move_order.h"
#include "interp/text/move_text.h"
#include "interp/text/notation.h"

enum { MOST_TO_LIST = 40 };

typedef enum { FIT_NONE, FIT_PREFIX, FIT_LOOSE } Fit;

static int times_listed(const char *faces, const char *face, size_t length) {
  int times = 0;
  while (*faces) {
    size_t other = strcspn(faces, "-");
    times += other == length && strncmp(faces, face, length) == 0;
    faces += other + (faces[other] != '\0');
  }
  return times;
}

/* Whether both are "dice=2-5", in any order of the faces. */
static bool is_same_handful(const char *outcome, const char *typed) {
  size_t name = strcspn(outcome, "=") + 1;
  if (strlen(outcome) != strlen(typed) || strncmp(outcome, typed, name) != 0 || !outcome[name - 1])
    return false;
  for (const char *face = outcome + name; *face; face += *face != '\0') {
    size_t length = strcspn(face, "-");
    if (times_listed(outcome + name, face, length) != times_listed(typed + name, face, length))
      return false;
    face += length;
  }
  return true;
}

static Fit fit_of(const char *move, const char *rule, const char *loose) {
  char *named = heap_format("%s:%s", rule, move), *loose_named = loose_form(named),
       *loose_move = loose_form(move);
  const char *colon = strchr(loose_move, ':');
  Fit fit = *loose && begins_with(loose_move, loose) ? FIT_PREFIX : FIT_NONE;
  if (strcmp(loose_move, loose) == 0 || strcmp(loose_named, loose) == 0 ||
      (colon && strcmp(colon + 1, loose) == 0) || (!*rule && is_same_handful(loose_move, loose)))
    fit = FIT_LOOSE;
  heap_free(named);
  heap_free(loose_named);
  heap_free(loose_move);
  return fit;
}

typedef struct {
  Guide guide;
  const Game *game;
  const char *loose;
} PathGuide;

static bool leads_there(Guide *guide, const MoveStore *store, int trail) {
  const PathGuide *path = (const PathGuide *)guide;
  char *so_far = trail_loose_form(path->game, store, trail);
  bool does = begins_with(path->loose, so_far);
  heap_free(so_far);
  return does;
}

static Move merged_with(const Engine *engine, const MoveList *legal, const uint64_t *stored) {
  for (int i = 0; i < legal->count; i++)
    if (move_site(engine->program, legal->moves[i])->merges &&
        memcmp(stored_move(engine->game, legal->store, legal->moves[i]) + STORED_KEY,
               stored + STORED_KEY, (engine->position_words + 1) * sizeof *stored) == 0)
      return legal->moves[i];
  return NO_MOVE;
}

/* Several paths of a chain, or of a `distinct` rule, can be one move, of which the list keeps only
 * one. */
static Move find_by_other_path(Engine *engine, const MoveList *legal, const char *loose) {
  PathGuide path = {{leads_there, NULL}, engine->game, loose};
  MoveList paths = {0};
  engine->guide = &path.guide;
  engine_legal_moves(engine, &paths);
  engine->guide = NULL;
  /* The legal moves were found without a fault, so one here only means a path that leads nowhere.
   */
  engine_clear_fault(engine);
  Move found = NO_MOVE;
  for (int i = 0; i < paths.count && found == NO_MOVE; i++) {
    if (!move_site(engine->program, paths.moves[i])->merges) continue;
    const uint64_t *stored = stored_move(engine->game, paths.store, paths.moves[i]);
    char *text = trail_loose_form(engine->game, paths.store, (int)stored[STORED_TRAIL]);
    if (strcmp(text, loose) == 0) found = merged_with(engine, legal, stored);
    heap_free(text);
  }
  move_list_free(&paths);
  return found;
}

static void list_fitting(MoveTexts texts, const Fit *fits, Fit least, Text *error) {
  int count = 0;
  for (int i = 0; i < texts.count; i++)
    if (fits[i] >= least && count++ < MOST_TO_LIST) text_format(error, " %s", texts.texts[i]);
  if (count > MOST_TO_LIST) text_format(error, " and %d more", count - MOST_TO_LIST);
}

static Move choose_loosely(Engine *engine, const char *typed, MoveReading reading,
                           const MoveList *list, MoveTexts texts, Text *error) {
  const Game *game = engine->game;
  char *loose = loose_form(typed);
  Fit *fits = heap_allocate((size_t)list->count, sizeof *fits), best = FIT_NONE;
  Move move = NO_MOVE;
  int equals = 0;
  for (int i = 0; i < list->count; i++) {
    int rule = move_rule(game, list->moves[i]);
    fits[i] = fit_of(texts.texts[i], rule < 0 ? "" : game->rules[rule].name, loose);
    if (fits[i] == FIT_PREFIX && reading == READ_EXACTLY) fits[i] = FIT_NONE;
    if (fits[i] > best) best = fits[i], move = list->moves[i], equals = 0;
    equals += fits[i] == best;
  }
  Move other = best < FIT_LOOSE && engine->program->merges_moves
                   ? find_by_other_path(engine, list, loose)
                   : NO_MOVE;
  if (other != NO_MOVE) {
    move = other;
  } else if (best == FIT_NONE || equals > 1) {
    text_format(error,
                best ? "`%.80s` could be any of:"
                : engine_is_chance(engine)
                    ? "`%.80s` is not an outcome of the roll that comes next; the outcomes are:"
                    : "`%.80s` is not a legal move; the legal moves are:",
                typed);
    list_fitting(texts, fits, best, error);
    move = NO_MOVE;
  }
  heap_free(fits);
  heap_free(loose);
  return move;
}

static Move choose(Engine *engine, const char *typed, MoveReading reading, const MoveList *list,
                   Text *error) {
  MoveTexts texts = move_texts(engine->game, list);
  int exact = 0;
  while (exact < texts.count && strcmp(texts.texts[exact], typed) != 0) exact++;
  Move move = exact < texts.count ? list->moves[exact]
                                  : choose_loosely(engine, typed, reading, list, texts, error);
  move_texts_free(&texts);
  return move;
}

Move engine_read_move(Engine *engine, const char *text, MoveReading reading, MoveList *list,
                      Text *error) {
  engine_moves_to_show(engine, list);
  if (list->count) return choose(engine, text, reading, list, error);
  text_format(error, "`%.80s` cannot be played: %s", text,
              engine_fault(engine) ? engine_fault(engine)->message : "the game is over");
  return NO_MOVE;
}

/* "12.", "12..." or "12)" may stand alone or before a move. */
static const char *after_move_number(const char *word) {
  size_t digits = strspn(word, "0123456789"), marks = strspn(word + digits, ".)");
  bool is_decimal =
      marks == 1 && word[digits] == '.' && word[digits + 1] >= '0' && word[digits + 1] <= '9';
  return digits && marks && !is_decimal ? word + digits + marks : word;
}

bool engine_play_text(Engine *engine, const char *moves, Text *error) {
  char *copy = with_plain_marks(moves), *rest = copy;
  MoveList list = {0};
  Text cause = {0};
  int number = 0;
  for (const char *word; !cause.length && (word = strsep(&rest, " \t\r\n,;"));) {
    word = after_move_number(word);
    if (!word[strspn(word, ".")]) continue;
    number++;
    Move move = engine_read_move(engine, word, READ_PREFIX, &list, &cause);
    if (move != NO_MOVE && !engine_play(engine, &list, move))
      text_format(&cause, "`%.80s` cannot be played: %s", word, engine->fault.message);
  }
  bool is_good = !cause.length;
  if (!is_good) text_format(error, "move %d: %s", number, text_string(&cause));
  text_free(&cause);
  move_list_free(&list);
  heap_free(copy);
  return is_good;
}
