#!/bin/sh
# mixed.sh GAMEPLAY YARDSTICK: the figures of docs/solving.md for chance and secrets, on one thread.
# It fails if an answer is wrong or a target is missed. The best of a few runs counts.
set -eu
gameplay=$1 yardstick=$2
rounds=${ROUNDS:-12} seconds=${SECONDS_A_RUN:-0.25}
export LC_ALL=C
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT
status=0

# solves GAME RUNS LEAST MOST SECONDS [MEGABYTES]: the value is known to lie from LEAST to MOST.
solves() {
  for _ in $(seq "$2"); do
    bounds=$(/usr/bin/time -o "$XDG_CACHE_HOME/cost" -f '%e %U %S %M' \
      "$gameplay" solve "$1" --threads 1 --json | jq -r '.bounds | @tsv')
    echo "$(cat "$XDG_CACHE_HOME/cost") $bounds"
  done | sort -g | awk -v game="$1" -v least="$3" -v most="$4" -v limit="$5" -v room="${6:-}" '
    NR > 1 { next }
    NF != 6 || $5 > most || $6 < least || $6 - $5 > 0.001 { verdict = ": WRONG" }
    !verdict && ($1 >= limit || (room && $4 / 1024 >= room)) { verdict = ": MISSED" }
    {
      printf "%-12s %10.6f %10.6f %8.2f %8.2f %6d   %s s%s%s\n", game, $5, $6, $1, $2 + $3,
        $4 / 1024, limit, room ? ", " room " MB" : "", verdict
    }
    END { exit verdict != "" || !NR }' || status=1
}

random_leduc() {
  for _ in $(seq "$rounds"); do
    echo "$("$yardstick" connect-four "$seconds" | jq .playouts_per_second)" \
      "$("$gameplay" bench leduc-poker --backend native --time "$seconds" --json | jq .playouts_per_second)"
  done | awk -v target=0.4 '
    $1 > yardstick { yardstick = $1 }
    $2 > leduc { leduc = $2 }
    END {
      share = leduc / yardstick
      printf "Random games a second: %d of Leduc, and %d of Connect Four by the yardstick\n", leduc, yardstick
      printf "The ratio is %.2f, and its target %s%s\n", share, target, share < target ? ": MISSED" : ""
      exit share < target
    }' || status=1
}

printf '%-12s %10s %10s %8s %8s %6s   %s\n' '' lower upper seconds CPU MB target
# The first two values are OpenSpiel's. In Pig the first player is known to win 53.06% of games.
solves leduc-poker 5 -0.085606425 -0.085606423 0.3
solves liars-dice 3 -0.027131784 -0.027131782 3 100
solves pig 1 0.0611 0.0613 60
echo
random_leduc
exit $status
