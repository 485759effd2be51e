#!/bin/sh
# balance.sh GAMEPLAY: times whole `gameplay balance` commands on Connect Four, and holds the ratios
# to their targets. It needs two idle cores. A shared machine's speed drifts, so the commands take
# turns for ROUNDS (7) rounds, and each figure is the median over the rounds.
set -eu
export LC_ALL=C
gameplay=$1
figures=$(mktemp)
trap 'rm -f "$figures"' EXIT
status=0

# measure AGENT GAMES THREADS: prints the seconds and the kilobytes.
measure() {
  { env time --format '%e %M' "$gameplay" balance connect-four \
    --agent "$1" --games "$2" --threads "$3" >/dev/null; } 2>&1 | tail -n 1 | tr '\n' ' '
}

# judge WHAT COLUMN OVER TARGET: the median of a column of the figures, divided by another unless
# that is 0. The target is a condition on x.
judge() {
  awk -v top="$2" -v bottom="$3" '{ print bottom ? $top / $bottom : $top }' "$figures" | sort -g |
    awk -v what="$1" -v target="$4" "{ all[NR] = \$1 } END { x = all[int((NR + 1) / 2)]; met = $4
      printf \"%-6s %s: %.2f, from %.2f to %.2f (target: %s)\n\", met ? \"met\" : \"MISSED\", what, x, all[1], all[NR], target
      exit !met }" || status=1
}

"$gameplay" moves connect-four --backend native >/dev/null # fills the cache
for _ in $(seq "${ROUNDS:-7}"); do
  measure mcts:nodes=500 300 1 # columns 1 and 2
  measure mcts:nodes=500 300 2 # 3 and 4
  measure random 1000000 1     # 5 and 6
  measure random 1000000 2     # 7 and 8
  measure random 10000000 2    # 9 and 10
  echo
done >"$figures"

judge "two threads against one, MCTS" 1 3 "x >= 1.8"
judge "two threads against one, random games" 5 7 "x >= 1.8"
judge "seconds for a million random games" 7 0 "x < 3"
judge "time for ten times the games" 9 7 "x >= 8 && x <= 12"
judge "memory for ten times the games" 10 8 "x <= 2"
exit $status
