#!/bin/sh
# balance.sh GAMEPLAY: times whole `gameplay balance` commands on Connect Four, each the best of RUNS
# (3), and holds the ratios to their targets. It needs two idle cores.
set -eu
export LC_ALL=C
gameplay=$1
figures=$(mktemp)
trap 'rm -f "$figures"' EXIT
status=0

# measure OPTION...: sets `seconds` and `kilobytes`. The first run fills any cache.
measure() {
  "$gameplay" balance connect-four "$@" --games 1 >/dev/null
  : >"$figures"
  for _ in $(seq "${RUNS:-3}"); do
    env time --append --output "$figures" --format '%e %M' \
      "$gameplay" balance connect-four "$@" >/dev/null
  done
  seconds=$(sort -n "$figures" | head -n 1 | cut -d ' ' -f 1)
  kilobytes=$(cut -d ' ' -f 2 "$figures" | sort -n | tail -n 1)
  printf '%7.2f s %7d kB   %s\n' "$seconds" "$kilobytes" "$*"
}

# judge WHAT FORMULA TARGET, where the target is a condition on x
judge() {
  awk "BEGIN { x = $2; met = $3
    printf \"%-6s %s: %.2f (target: %s)\n\", met ? \"met\" : \"MISSED\", \"$1\", x, \"$3\"
    exit !met }" || status=1
}

measure --agent mcts:nodes=500 --games 1000 --threads 1
searched_alone=$seconds
measure --agent mcts:nodes=500 --games 1000 --threads 2
searched_paired=$seconds
measure --agent random --games 10000000 --threads 1
random_alone=$seconds
measure --agent random --games 10000000 --threads 2
many_seconds=$seconds many_kilobytes=$kilobytes
measure --agent random --games 1000000 --threads 2

judge "two threads against one, MCTS" "$searched_alone / $searched_paired" "x >= 1.8"
judge "two threads against one, random games" "$random_alone / $many_seconds" "x >= 1.8"
judge "seconds for a million random games" "$seconds" "x < 3"
judge "time for ten times the games" "$many_seconds / $seconds" "x >= 8 && x <= 12"
judge "memory for ten times the games" "$many_kilobytes / $kilobytes" "x <= 2"
exit $status
