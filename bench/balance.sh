#!/bin/sh
# balance.sh GAMEPLAY: times whole `gameplay balance` commands on Connect Four, and holds the ratios
# to their targets. It needs two idle cores. A shared machine's speed drifts, so the commands take
# turns for ROUNDS (7) rounds, and the best of each counts.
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

# apart AGENT GAMES: the seconds for two separate programs at once, each with one thread. They share
# nothing, so this is all that the machine's two cores can give.
apart() {
  started=$(date +%s%N)
  measure "$1" "$2" 1 >/dev/null &
  measure "$1" "$2" 1 >/dev/null
  wait
  echo "$started $(date +%s%N)" | awk '{ printf "%.2f ", ($2 - $1) / 1e9 }'
}

least() { awk -v column="$1" '{ print $column }' "$figures" | sort -g | head -n 1; }
most() { awk -v column="$1" '{ print $column }' "$figures" | sort -g | tail -n 1; }

# judge WHAT FORMULA TARGET, where the target is a condition on x
judge() {
  awk "BEGIN { x = $2; met = $3
    printf \"%-6s %s: %.2f (target: %s)\n\", met ? \"met\" : \"MISSED\", \"$1\", x, \"$3\"
    exit !met }" || status=1
}

"$gameplay" moves connect-four --backend native >/dev/null # fills the cache
for _ in $(seq "${ROUNDS:-7}"); do
  measure mcts:nodes=500 300 1 # columns 1 and 2
  measure mcts:nodes=500 300 2 # 3 and 4
  measure random 1000000 1     # 5 and 6
  measure random 1000000 2     # 7 and 8
  measure random 10000000 2    # 9 and 10
  apart mcts:nodes=500 150     # 11
  apart random 500000          # 12
  echo
done >"$figures"

judge "two threads against one, MCTS" "$(least 1) / $(least 3)" "x >= 1.8"
judge "two threads against one, random games" "$(least 5) / $(least 7)" "x >= 1.8"
judge "seconds for a million random games" "$(least 7)" "x < 3"
judge "time for ten times the games" "$(least 9) / $(least 7)" "x >= 8 && x <= 12"
judge "memory for ten times the games" "$(most 10) / $(most 8)" "x <= 2"
awk "BEGIN { printf \"       two separate programs against one: MCTS %.2f, random games %.2f\n\",
  $(least 1) / $(least 11), $(least 5) / $(least 12) }"
exit $status
