#!/bin/sh
# balance.sh GAMEPLAY: times whole `gameplay balance` commands on Connect Four, and holds the ratios
# to their targets. It needs two idle cores. A shared machine's speed drifts, so the commands take
# turns for ROUNDS (7) rounds, and the best of each counts.
set -eu
export LC_ALL=C
gameplay=$1
figures=$(mktemp -d)
trap 'rm -rf "$figures"' EXIT
status=0

# measure NAME AGENT GAMES THREADS: adds the seconds and the kilobytes to the figures of that name.
measure() {
  env time --append --output "$figures/$1" --format '%e %M' \
    "$gameplay" balance connect-four --agent "$2" --games "$3" --threads "$4" >/dev/null
}

# apart NAME AGENT GAMES: likewise the seconds for two separate programs at once, each with one
# thread. They share nothing, so this is all that the machine's two cores can give.
apart() {
  started=$(date +%s%N)
  measure unread "$2" "$3" 1 &
  measure unread "$2" "$3" 1
  wait $!
  echo "$started $(date +%s%N)" | awk '{ printf "%.2f\n", ($2 - $1) / 1e9 }' >>"$figures/$1"
}

seconds() { cut -d ' ' -f 1 "$figures/$1" | sort -g | head -n 1; }
kilobytes() { cut -d ' ' -f 2 "$figures/$1" | sort -g | tail -n 1; }

# judge WHAT FORMULA TARGET, where the target is a condition on x
judge() {
  awk "BEGIN { x = $2; met = $3
    printf \"%-6s %s: %.2f (target: %s)\n\", met ? \"met\" : \"MISSED\", \"$1\", x, \"$3\"
    exit !met }" || status=1
}

"$gameplay" moves connect-four --backend native >/dev/null # fills the cache
for _ in $(seq "${ROUNDS:-7}"); do
  measure mcts_alone mcts:nodes=500 300 1
  measure mcts_paired mcts:nodes=500 300 2
  measure random_alone random 1000000 1
  measure random_paired random 1000000 2
  measure tenfold random 10000000 2
  apart mcts_apart mcts:nodes=500 150
  apart random_apart random 500000
done

judge "two threads against one, MCTS" "$(seconds mcts_alone) / $(seconds mcts_paired)" "x >= 1.8"
judge "two threads against one, random games" "$(seconds random_alone) / $(seconds random_paired)" "x >= 1.8"
judge "seconds for a million random games" "$(seconds random_paired)" "x < 3"
judge "time for ten times the games" "$(seconds tenfold) / $(seconds random_paired)" "x >= 8 && x <= 12"
judge "memory for ten times the games" "$(kilobytes tenfold) / $(kilobytes random_paired)" "x <= 2"
awk "BEGIN { printf \"       two separate programs against one: MCTS %.2f, random games %.2f\n\",
  $(seconds mcts_alone) / $(seconds mcts_apart), $(seconds random_alone) / $(seconds random_apart) }"
exit $status
