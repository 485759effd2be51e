#!/bin/sh
# How well the default agent plays. Each agent has one thread, and games run side by side on all
# cores, so leave the machine alone meanwhile. It prints Markdown tables, and fails if a target is
# missed.
#
#   strength.sh default [SECONDS]   against a zero evaluation and against MCTS, on ten games
#   strength.sh outside [SECONDS]   after `learn`, against Fairy-Stockfish and GNU Go
#   strength.sh earlier [SECONDS]   against the default agent of the program that EARLIER names
#   strength.sh random [SECONDS]    against random play, on the games of stacks, tiles and dice
#   strength.sh secrets [SECONDS]   with secrets: against random play, and with ten times the time
#
# SECONDS is the time for a move. GAMES, SEED, LEARN_SECONDS, ONLY (names of games), GAMEPLAY,
# FAIRY_STOCKFISH and GNUGO may be set in the environment.
set -eu
export LC_ALL=C

gameplay=${GAMEPLAY:-./gameplay}
games=${GAMES:-200}
seed=${SEED:-1}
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
  "$gameplay" match "$@" --games "$games" --seed "$seed" --json >"$scratch/match.json"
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
  ours=best:time=$1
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

# after_learning GAME SECONDS MOVE_SECONDS GAMES TARGET RIVAL
after_learning() {
  is_chosen "$1" || return 0
  weights=$scratch/$1.weights
  learning=${LEARN_SECONDS:-$2}
  games=${GAMES:-$4}
  "$gameplay" learn "$1" --time "$learning" --games 2 --seed "$seed" --output "$weights" >/dev/null
  printf '| %s | %s s | %s s | %s |' "$1" "$learning" "$3" "$games"
  play "$1" "$1" "best:time=$3,weights=$weights" "$6" --max-plies 400
  echo " $5% |"
  expect "$1" "$5"
}

against_specialists() {
  move=${1:-0.1}
  fairy="uci:command=${FAIRY_STOCKFISH:-/usr/games/fairy-stockfish},time=$move,UCI_Variant"
  gnugo="gtp:command=${GNUGO:-/usr/games/gnugo} --mode gtp --level 10 --chinese-rules"
  echo "| Game | Learning | A move | Games | Score | Target |"
  echo "|---|--:|--:|--:|---|--:|"
  after_learning los-alamos-chess 600 "$move" 200 55 "$fairy=losalamos"
  after_learning minishogi 600 "$move" 100 40 "$fairy=minishogi"
  after_learning breakthrough 120 "$move" 100 90 "$fairy=breakthrough"
  after_learning clobber 120 "$move" 100 80 "$fairy=clobber"
  after_learning go 600 "${1:-0.3}" 60 50 "$gnugo --positional-superko --capture-all-dead"
}

# Each program learns first, so that neither does so beside the other.
against_earlier() {
  earlier=${EARLIER:?must name an earlier build of gameplay}
  games=${GAMES:-100}
  echo "| Game, $1 s a move, $games games | Against the earlier default |"
  echo "|---|---|"
  for game in ${ONLY:-hex go amazons xiangqi havannah royal-game-of-ur connect-four breakthrough \
    reversi los-alamos-chess gomoku kalah}; do
    for program in "$gameplay" "$earlier"; do
      "$program" match "$game" alphabeta:nodes=1 random --games 2 --backend native >/dev/null
    done
    printf '| %s |' "$game"
    play "$game" "$game" "best:time=$1" --max-plies 400 --backend native \
      "ugi:command=$earlier engine $game --backend native,time=$1,Move Overhead=0"
    echo
    expect "$game" 50
    cat "$scratch/$game" >>"$scratch/earlier"
  done
  echo "| mean |$(mean earlier)"
  expect earlier 75
}

against_random() {
  games=${GAMES:-30}
  echo "| Game, $1 s a move, $games games | Against random play |"
  echo "|---|---|"
  for game in ${ONLY:-tak lasca santorini abalone onitama blokus-duo backgammon cant-stop quarto \
    shogi hive}; do
    printf '| %s |' "$game"
    play "$game" "$game" "best:time=$1" random
    echo
    expect "$game" 85
  done
}

# outplay GAME GAMES WORDS...: prints the first agent's lead, in payoff or else in points over an
# even score. It is a miss unless the whole interval is above 0.
outplay() {
  game=$1
  count=${GAMES:-$2}
  shift 2
  "$gameplay" match "$game" "$@" --games "$count" --seed "$seed" --json |
    jq -r 'if .lead then [.lead, .lead_interval[]] else [.score, .interval[]] | map(100 * . - 50) end
      | @tsv' >"$scratch/lead"
  awk -v games="$count" '{ printf " %+.3g (%+.2g to %+.2g) in %d |", $1, $2, $3, games }' "$scratch/lead"
  awk '{ exit !($2 > 0) }' "$scratch/lead" || missed=1
}

with_secrets() {
  ours=best:time=$1
  hasty=best:time=$(awk -v seconds="$1" 'BEGIN { print seconds / 10 }')
  echo "| Game, $1 s a move | Lead over random play, in so many games | Over a tenth of the time |"
  echo "|---|---|---|"
  while read -r game few many settings; do
    is_chosen "$game" || continue
    printf '| %s |' "$game${settings:+ $settings}"
    # shellcheck disable=SC2086 # the settings are several words
    outplay "$game" "$few" "$ours" random $settings
    # shellcheck disable=SC2086
    outplay "$game" "$many" "$ours" "$hasty" $settings
    echo
  done <<END
love-letter 300 3000
hearts 40 200
crazy-eights 300 1000
battleship 60 300 --set width=5 --set height=5 --set ship=3 --set shots=25
battleship 20 360 --set width=10 --set height=10 --set ship=4 --set shots=100
stratego 30 100
END
}

case ${1:-} in
default) against_our_own "${2:-0.003}" ;;
outside) against_specialists "${2:-}" ;;
earlier) against_earlier "${2:-0.02}" ;;
random) against_random "${2:-0.05}" ;;
secrets) with_secrets "${2:-0.05}" ;;
*)
  echo "usage: $0 default|outside|earlier|random|secrets [SECONDS]" >&2
  exit 2
  ;;
esac
exit $missed
