#!/bin/sh
# solve.sh GAMEPLAY FOLDER [OPTION...]: solves public test sets and known games, one run of the
# program for each position, and checks every answer. The options go to `gameplay solve`.
#
# FOLDER holds Pascal Pons's sets as connect-four-Test_L3_R1.txt and so on, and Edax's
# fforum-1-19.obf as reversi-fforum-1-19.obf. A set that is not there is left out.
# OPENING_SECONDS (600) is the time for the empty 7 x 6 board; 0 leaves it out.
set -eu
export LC_ALL=C
gameplay=$1 folder=$2
shift 2
options=$*
answers=$(mktemp)
trap 'rm -f "$answers"' EXIT
status=0

# A case is a line: game|option|its value|outcome|plies|margin|best moves. "-" is not checked.

# A score s > 0 is a win with the mover's disc number 22 - s.
connect_four_cases() {
  awk '{
    split("", height); moves = ""; played = length($1)
    for (i = 1; i <= played; i++) {
      file = substr($1, i, 1)
      moves = moves " " substr("abcdefg", file, 1) (++height[file])
    }
    score = $2 + 0
    outcome = score > 0 ? "win" : score < 0 ? "loss" : "draw"
    plies = score > 0 ? 2 * (22 - score - int(played / 2)) - 1 \
          : score < 0 ? 2 * (22 + score - int((played + 1) / 2)) : "null"
    print "connect-four|--moves|" moves "|" outcome "|" plies "|-|-"
  }' "$1"
}

reversi_cases() {
  awk -v black="$black_disc" -v white="$white_disc" '{
    rows = ""
    for (rank = 8; rank >= 1; rank--) rows = rows substr($1, 8 * rank - 7, 8) (rank > 1 ? "/" : "")
    for (run = 8; run >= 1; run--) gsub(substr("--------", 1, run), run, rows)
    gsub(/X/, "<", rows); gsub(/O/, white, rows); gsub(/</, black, rows)
    margin = substr($3, 4) + 0; best = ""
    for (i = 3; i <= NF; i++) if (substr($i, 4) + 0 == margin) best = best " " tolower(substr($i, 1, 2))
    outcome = margin > 0 ? "win" : margin < 0 ? "loss" : "draw"
    print "reversi|--position|" rows ($2 ~ /X/ ? " black" : " white") "|" outcome "|-|" margin "|" best
  }' "$1"
}

# measure NAME: solves the cases on standard input, and prints one row.
measure() {
  started=$(date +%s.%N)
  while IFS='|' read -r game option value wanted; do
    # shellcheck disable=SC2086 # each holds several words
    echo "$value|$wanted|$("$gameplay" solve $game $options "$option" "$value" --json | tr -d ' \n"')"
  done >"$answers"
  awk -F'|' -v name="$1" -v started="$started" -v ended="$(date +%s.%N)" '
    function field(key) { return match($6, "[{,]" key ":[^,}]*") ? substr($6, RSTART + length(key) + 2, RLENGTH - length(key) - 2) : "" }
    {
      nodes += field("nodes")
      if (field("outcome") == $2 && ($3 == "-" || field("plies") == $3) && ($4 == "-" || field("margin") == $4) &&
          ($5 == "-" || index($5 " ", " " field("move") " "))) right++
      else print "not as expected: " $0 >"/dev/stderr"
    }
    END {
      printf "%-28s %4d of %4d %15.0f %9.2f\n", name, right, NR, nodes, ended - started
      exit right != NR || !NR
    }' "$answers"
}

# known NAME GAME OUTCOME PLIES
known() {
  echo "$2|--time|60|$3|$4|-|-" | measure "$1" || status=1
}

printf '%-28s %12s %15s %9s\n' set right nodes seconds
for name in L3_R1 L2_R1 L2_R2 L1_R1; do
  file=$folder/connect-four-Test_$name.txt
  [ ! -f "$file" ] || connect_four_cases "$file" | measure "Connect Four $name" || status=1
done

file=$folder/reversi-fforum-1-19.obf
if [ -f "$file" ]; then
  # Black begins on d5, and white on e5.
  discs=$("$gameplay" moves reversi --json | tr -d ' \n' | sed 's|.*"position":"8/8/8/3\(..\).*|\1|')
  black_disc=${discs%?} white_disc=${discs#?}
  reversi_cases "$file" | measure "Reversi FForum 1 to 19" || status=1
fi

# The Connect Four values are from the table of Christophe Steininger's solver.
known "Tic-tac-toe" tic-tac-toe draw null
known "Nim" nim loss -
for size in 3 4 5; do known "Hex $size x $size" "hex --set size=$size" win -; done
known "Connect Four 6 x 4" "connect-four --set width=6 --set height=4" loss 24
for size in 4x4 5x4 5x5 7x4 6x5; do
  width=${size%x*} height=${size#*x}
  known "Connect Four $width x $height" "connect-four --set width=$width --set height=$height" draw null
done

if [ "${OPENING_SECONDS:=600}" != 0 ]; then
  printf '\nConnect Four 7 x 6, which the first player wins on ply 41, in %s s:\n' "$OPENING_SECONDS"
  # shellcheck disable=SC2086
  "$gameplay" solve connect-four $options --outcome-only --time "$OPENING_SECONDS" | sed '1,/^$/d'
fi
exit $status
