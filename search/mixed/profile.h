/* A strategy for every player: the chance of each move in each information state. */
#ifndef SEARCH_MIXED_PROFILE_H
#define SEARCH_MIXED_PROFILE_H

#include "interp/secrets/knowledge.h"

typedef struct Profile Profile;

/* `is_by_position` says that its states are Knowledge.position_key, and not Knowledge.key. */
NEVER_NULL Profile *profile_create(bool is_by_position);
void profile_free(Profile *profile);
bool profile_is_by_position(const Profile *profile);
bool profile_has(const Profile *profile, uint64_t state);

/* A state's moves must be added one after another. Those that are never played may be left out. */
void profile_add(Profile *profile, uint64_t state, MoveKey move, double chance);
/* Fills in the chance of each of the knowledge's options. False if it lacks the state. */
bool profile_weigh(const Profile *profile, const Knowledge *knowledge, double *chances);

#endif
