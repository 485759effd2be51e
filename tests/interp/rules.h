/* Every check of tests/interp/checks.h, for one rule file. */
#ifndef TESTS_INTERP_RULES_H
#define TESTS_INTERP_RULES_H

#include "interp/opcodes.h"
#include "tests/interp/checks.h"

typedef struct {
  Tally optimiser, promises, twins;
  bool has_opcode[OPCODE_COUNT];
  int games_by_set_words[MAX_SET_WORDS + 1];
  int playout_routines;
} Coverage;

/* `game` is optimised. */
Complaint check_game(const Game *game, Effort effort, Coverage *coverage);
/* The game is NULL if there is a complaint. */
Complaint compile_rules(const char *rules, const Game **game);
/* The author does not count what its names grow to, and now and then goes past the limit. */
bool is_too_large(Complaint complaint);
/* It is also a complaint if the rules do not compile. */
Complaint check_rules(const char *rules, Effort effort, Coverage *coverage);

/* Native code against the VM. The game is native afterwards. */
Complaint check_native(const Game *game, Effort effort, Tally *tally);

/* Fails the test if there is a complaint. */
void assert_no_complaint(const char *subject, Complaint complaint);

/* The number in this environment variable, by which `make test-generated` asks for more. */
int number_from_environment(const char *name, int otherwise);

#endif
