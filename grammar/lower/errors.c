#include <string.h>

#include "grammar/lower/errors.h"
#include "support/random.h"

typedef struct Errors {
  Table checks;
  int depth;
  int budget; /* in nodes; below 0 once lowering has given up */
} Errors;

Errors *errors_create(void) {
  Errors *errors = NEW(Errors);
  errors->budget = MAX_NODES;
  return errors;
}

static Place blamed(const Lowering *lowering, Place place) {
  return lowering->env.user_use.source ? lowering->env.user_use : place;
}

/* The name that the file has called, with its parameters. */
static const char *prelude_form(const Lowering *lowering) {
  const char *use = place_text(lowering->env.user_use);
  const char *name = collected_copy(use, strcspn(use, "( "));
  const Symbol *symbol = intern_word(lowering->rules->frontend, name)->standard;
  Names parameters = symbol && symbol->declaration ? symbol->declaration->parameters : (Names){0};
  for (int i = 0; i < parameters.count; i++)
    name = collected_format("%s%s%s", name, i ? ", " : "(", parameters.items[i].word->text);
  return collected_format("`%s%s`", name, parameters.count ? ")" : "");
}

static void report(Lowering *lowering, Place place, const char *hint, const char *message) {
  if (lowering->errors->budget < 0) return;
  if (lowering->env.user_use.source)
    message = collected_format("this use of %s fails: %s", prelude_form(lowering), message);
  diagnostics_error(lowering->unit->diagnostics, blamed(lowering, place), hint, "%s", message);
}

Rvalue type_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  report(lowering, place, hint, collected_vformat(pattern, arguments));
  va_end(arguments);
  return error_value();
}

Rvalue value_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  if (!lowering->dry) report(lowering, place, hint, collected_vformat(pattern, arguments));
  va_end(arguments);
  return error_value();
}

typedef struct {
  Check check;
  int index;
} KnownCheck;

static bool is_same_check(const void *item, const void *key) {
  const Check *a = item, *b = key;
  return a->place.source == b->place.source && a->place.offset == b->place.offset &&
         strcmp(a->message, b->message) == 0;
}

static int add_check(Lowering *lowering, Place place, const char *message,
                     const char *after_value) {
  Check check = {blamed(lowering, place), message, after_value};
  TableEntry *entry =
      table_find(&lowering->errors->checks, hash_mix((uint64_t)check.place.offset, strlen(message)),
                 is_same_check, &check);
  if (!entry->item) {
    KnownCheck *known = NEW(KnownCheck);
    entry->item = known;
    *known = (KnownCheck){check, lowering->unit->checks.count};
    PUSH(lowering->unit->checks, check);
  }
  return ((const KnownCheck *)entry->item)->index;
}

void fail_with_value_if(Lowering *lowering, const Term *condition, Place place, const char *before,
                        const Term *value, const char *after) {
  if (condition == lowering->ir->no) return;
  block_add(lowering->block, (Node){NODE_CHECK, .a = condition, .b = value,
                                    .numbers = {add_check(lowering, place, before, after)}});
}

void fail_if(Lowering *lowering, const Term *condition, Place place, const char *message) {
  fail_with_value_if(lowering, condition, place, message, lowering->ir->no, NULL);
}

int loop_check(Lowering *lowering, Place place) {
  return add_check(lowering, place,
                   "the rules have passed the limit of 100 million loop iterations here: does this "
                   "loop ever end?",
                   NULL);
}

bool spend(Lowering *lowering, Place place, int nodes) {
  Errors *errors = lowering->errors;
  if (errors->budget < 0 || diagnostics_are_full(lowering->unit->diagnostics)) return false;
  if (errors->budget >= nodes && errors->depth < MAX_CALL_DEPTH) {
    errors->budget -= nodes;
    return true;
  }
  if (errors->budget < nodes)
    type_error(lowering, place,
               "every use of a `let` or an action is a copy of it, and so is every round of a "
               "`for` over a list",
               "written out in full, the rules pass the limit of %d nodes here", MAX_NODES);
  else
    type_error(lowering, place, NULL,
               "written out in full, the rules go deeper here than the limit of %d levels",
               MAX_CALL_DEPTH);
  give_up(lowering);
  return false;
}

bool descend(Lowering *lowering, Place place, int nodes, int levels) {
  if (!spend(lowering, place, nodes)) return false;
  lowering->errors->depth += levels;
  return true;
}

void ascend(Lowering *lowering, int levels) { lowering->errors->depth -= levels; }
void give_up(Lowering *lowering) { lowering->errors->budget = -1; }
