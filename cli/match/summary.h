/* What `match` prints. */
#ifndef CLI_MATCH_SUMMARY_H
#define CLI_MATCH_SUMMARY_H

#include "search/match.h"

/* The match of two of the agents. */
typedef struct {
  int agents[2];
  MatchResult result;
} Pairing;

/* With two agents there is one pairing. Among more, those that were begun. */
typedef struct {
  const MatchPlan *plan;
  int agent_count;
  const char *const *agents; /* their texts */
  int pairing_count;
  Pairing *pairings;
} Tournament;

void tournament_print(const Tournament *tournament);
void tournament_print_json(const Tournament *tournament);

#endif
