#!/bin/sh
# How well the default agent plays. Each agent has one thread, and games run side by side on all
# cores, so leave the machine alone meanwhile. It prints Markdown tables, and fails if a target is
# missed.
#
#   strength.sh default [SECONDS]   against a zero evaluation and against MCTS, on ten games
#   strength.sh outside [SECONDS]   after `learn`, against Fairy-Stockfish
#
# SECONDS is the time for a move. GAMES, LEARN_SECONDS, ONLY (names of games), GAMEPLAY and
# FAIRY_STOCKFISH may be set in the environment.
set -eu
export LC_ALL=C

gameplay=${GAMEPLAY:-./gameplay}
games=${GAMES:-200}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME="$scratch"

is_chosen() {
  case " ${ONLY:-$1} " in *" $1 "*) ;; *) return 1 ;; esac
}

# play LIST WORDS...: plays a match, prints its cell of the table, and adds its score to LIST.
play() {
  list=$scratch/$1
  shift
  "$gameplay" match "$@" --games "$games" --json >"$scratch/match.json"
  jq -r '[.score, .interval[]] | map(. * 100) | @tsv' "$scratch/match.json" | tee -a "$list" |
    awk '{ printf " %.1f%% (%.0f to %.0f) |", $1, $2, $3 }'
}

# The games' errors are independent, so their half-widths add as squares.
mean() {
  awk '{ sum += $1; squares += (($3 - $2) / 2) ^ 2 }
    END { m = sum / NR; h = sqrt(squares) / NR; printf " %.1f%% (%.0f to %.0f) |", m, m - h, m + h }' \
    "$scratch/$1"
}

missed=0
expect() {
  [ -f "$scratch/$1" ] || return 0
  awk -v target="$2" '{ sum += $1 } END { exit sum / NR < target }' "$scratch/$1" && return
  echo "missed: $1 is under $2%" >&2
  missed=1
}

against_our_own() {
  ours=alphabeta:time=$1
  echo "| Game, $1 s a move, $games games | Against a zero evaluation | Against MCTS |"
  echo "|---|---|---|"
  for game in connect-four breakthrough reversi hex english-draughts lines-of-action ataxx kalah \
    nine-mens-morris los-alamos-chess; do
    is_chosen $game || continue
    settings=
    [ $game != hex ] || settings=--set=size=7
    printf '| %s |' "$game${settings:+ 7 x 7}"
    play zero $game "$ours" "$ours,evaluate=0" $settings --max-plies 400
    play mcts $game "$ours" "mcts:time=$1" $settings --max-plies 400
    echo
  done
  echo "| mean |$(mean zero)$(mean mcts)"
  expect zero 85
  expect mcts 65
}

against_fairy_stockfish() {
  engine=${FAIRY_STOCKFISH:-/usr/games/fairy-stockfish}
  learning=${LEARN_SECONDS:-120}
  echo "| Game, $1 s a move, $games games | After $learning s of learning, against Fairy-Stockfish |"
  echo "|---|---|"
  for pair in breakthrough:breakthrough clobber:clobber los-alamos-chess:losalamos; do
    game=${pair%:*}
    is_chosen "$game" || continue
    weights=$scratch/$game.weights
    "$gameplay" learn "$game" --time "$learning" --games 2 --output "$weights" >/dev/null
    printf '| %s |' "$game"
    play "$game" "$game" "alphabeta:time=$1,weights=$weights" \
      "uci:command=$engine,time=$1,UCI_Variant=${pair#*:}" --max-plies 400
    echo
  done
  expect breakthrough 55
  expect clobber 55
}

case ${1:-} in
default) against_our_own "${2:-0.003}" ;;
outside) against_fairy_stockfish "${2:-0.1}" ;;
*)
  echo "usage: $0 default|outside [SECONDS]" >&2
  exit 2
  ;;
esac
exit $missed
