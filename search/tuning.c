#include "search/tuning.h"

const TunableInfo TUNABLES[TUNE_COUNT] = {
    [TUNE_NULL_MOVE] = {"null_move", FAMILY_ALPHABETA, 2, {0, 1}},
    [TUNE_EXTENSIONS] = {"extensions", FAMILY_ALPHABETA, 2, {0, 1}},
    [TUNE_EXCHANGES] = {"exchanges", FAMILY_ALPHABETA, 2, {0, 1}},
    [TUNE_POLICY] = {"policy", FAMILY_ALPHABETA, 2, {0, 1}},
    [TUNE_MOVE_FUTILITY] = {"move_futility", FAMILY_ALPHABETA, 2, {0, 1}},
    [TUNE_MARGIN] = {"margin", FAMILY_ALPHABETA, 7, {20, 35, 50, 80, 130, 200, 320}},
    [TUNE_REDUCTIONS] = {"reductions", FAMILY_ALPHABETA, 6, {0, 40, 70, 100, 130, 170}},
    [TUNE_LATE_MOVES] = {"late_moves", FAMILY_ALPHABETA, 6, {45, 70, 100, 150, 250, 400}},
    [TUNE_EXPLORATION] = {"exploration", FAMILY_PUCT, 7, {8, 15, 25, 40, 65, 100, 160}},
    [TUNE_PLAYOUT_PLIES] = {"playout_plies",
                            FAMILY_PUCT,
                            4,
                            {SHORT_PLAYOUT, 32, 60, LONGEST_PLAYOUT_PLIES}},
};

const char *const FAMILY_NAMES[FAMILY_COUNT] = {"alphabeta", "puct"};

Tuning tuning_usual(bool has_checks) {
  return (Tuning){FAMILY_ALPHABETA,
                  {[TUNE_NULL_MOVE] = has_checks,
                   [TUNE_EXTENSIONS] = has_checks,
                   [TUNE_EXCHANGES] = has_checks,
                   [TUNE_MOVE_FUTILITY] = has_checks,
                   [TUNE_MARGIN] = 80,
                   [TUNE_REDUCTIONS] = 100,
                   [TUNE_LATE_MOVES] = 100,
                   [TUNE_EXPLORATION] = 25,
                   [TUNE_PLAYOUT_PLIES] = SHORT_PLAYOUT}};
}

int tunable_neighbour(Tunable tunable, int value, int steps) {
  const TunableInfo *info = &TUNABLES[tunable];
  int level = 0;
  while (level + 1 < info->level_count && info->levels[level] < value) level++;
  level += steps;
  if (level < 0) return info->levels[0];
  return info->levels[level < info->level_count ? level : info->level_count - 1];
}

bool tunable_allows(Tunable tunable, long long value) {
  const TunableInfo *info = &TUNABLES[tunable];
  return value >= info->levels[0] && value <= info->levels[info->level_count - 1];
}
