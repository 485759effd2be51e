#!/usr/bin/env bash
# verdicts.sh GAMEPLAY [PART...]: holds the verdicts of `gameplay balance` against what is known, and
# fails if a target is missed. The parts are solved, intervals, flaws and fixes. It needs jq.
set -euo pipefail
export LC_ALL=C
gameplay=$1
shift
root=$(cd "$(dirname "$0")/.." && pwd)
flaws=$root/tests/balance/flaws
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
status=0

# hold WHAT FOUND TEST TARGET, as in `hold "wrong seats" 0 -le 0`
hold() {
  if test "$2" "$3" "$4"; then echo "ok    $1: $2"; else
    echo "MISS  $1: $2, where the target is $4"
    status=1
  fi
}

balance() { "$gameplay" balance "$@" --json </dev/null; }

TOP='(.levels | max_by(.rank))'
SCORE='"\(.first_score * 100 | round)% (\(.interval | map(. * 100 | round) | join(" to ")))"'

# The seat that wins with perfect play, from 0. Connect Four is from Allis, Allen and Steininger's
# table; Hex from Nash; Reversi from Feinstein; Pentago from Irving; Kalah from Irving, Donkers and
# Uiterwijk; Go from van der Werf; Nim from Bouton; and in Cram the second player mirrors.
SOLVED="0 connect-four
1 connect-four --set width=6 --set height=6
1 connect-four --set width=8 --set height=4
0 connect-four --set width=9 --set height=5
0 hex --set size=7
0 hex
1 reversi --set size=6
0 pentago
0 kalah
0 go --set size=5 --set komi=20
1 nim
1 cram.game"

solved() {
  local right=0 wrong=0 runs=0 seat game seed
  cp "$flaws/cram.game" .
  while read -r -a game; do
    seat=${game[0]}
    for seed in ${SEEDS:-1 2 3}; do
      balance "${game[@]:1}" --seed "$seed" >report.json
      echo "${game[*]:1}, seed $seed: $(jq -r ".verdict + \", \" + ($TOP | $SCORE)" report.json)"
      runs=$((runs + 1))
      case $(jq -r .verdict report.json) in
      "favours $(jq -r ".players[$seat]" report.json)") right=$((right + 1)) ;;
      favours*) wrong=$((wrong + 1)) ;;
      esac
    done
  done <<<"$SOLVED"
  hold "runs that name the wrong seat" $wrong -le 0
  hold "runs of $runs that name the right one" $right -ge $(((3 * runs + 3) / 4))
}

# race FILE STRAIGHT SLANT ORDER: one game, with its two rules so named, and ordered by `cat` or `tac`.
race() {
  printf '%s\n' 'players white, black' 'board grid(5, 6)' 'piece man' 'setup "OOOOO/OOOOO/5/5/XXXXX/XXXXX"' \
    'let ahead = [north, south][me]' 'end { win if any(mine & edge(ahead)) }' 'stuck { lose }' >"$1"
  printf '%s\n' "move $2 { pick a in mine; pick b in step(a, ahead) & empty; a -> b }" \
    "move $3 { pick a in mine; pick b in step(a, [ahead + east, ahead + west]) - mine; a -> b }" | $4 >>"$1"
}

intervals() {
  local seed
  race old.game push veer cat
  race reordered.game push veer tac
  race renamed.game walk slant tac
  for seed in $(seq 40); do
    balance old.game "$([ $((seed % 2)) = 0 ] && echo reordered || echo renamed).game" --budget 3 --seed "$seed" |
      jq '.comparison | .verdict != "unclear" or any(.levels[].first_score; .clear) or any(.levels[-1][] | objects; .clear)'
    balance connect-four --budget 3 --seed "$seed" | jq -c "$TOP | {first_score, interval}" >>runs.jsonl
  done >claims.txt
  hold "comparisons of 40, of equal rules, that claim a difference" "$(grep -c true claims.txt)" -le 4
  hold "intervals of 40 that hold the mean of all" "$(jq -s '(map(.first_score) | add / length) as $mean |
    map(select(.interval[0] <= $mean and $mean <= .interval[1])) | length' runs.jsonl)" -ge 34
}

# Each game's first line lists its flaws, and its param `mended` takes them out.
flaws() {
  local file mended planted flaw missed=0 left=0
  for file in "$flaws"/*.game; do
    IFS=, read -r -a planted < <(sed -n '1s/# Planted://p' "$file")
    for mended in false true; do
      balance "$file" --set mended=$mended --budget "${BUDGET:-15}" --seed "${SEED:-1}" |
        jq -r '.findings[] | " \(.kind) \(.subject)"' >$mended.txt
      echo "$(basename "$file"), mended=$mended:$(paste -s -d, $mended.txt)"
    done
    for flaw in "${planted[@]}"; do
      grep -qxF "$flaw" false.txt || missed=$((missed + 1))
      ! grep -qxF "$flaw" true.txt || left=$((left + 1))
    done
  done
  hold "planted flaws that were not named" $missed -le 0
  hold "mended flaws that were still named" $left -le 0
}

fixes() {
  balance go --set size=5 --sweep komi=0..24:4 --seed "${SEED:-1}" |
    jq '(.levels | map(.rank) | max) as $top | .levels | map(select(.rank == $top))' >sweep.json
  jq -r ".[] | \"komi \(.params.komi): \" + $SCORE" sweep.json
  hold "pairs of komi at which black's interval lies higher with more" \
    "$(jq '[range(length) as $i | .[$i] as $less | .[$i + 1:][] | select(.interval[0] > $less.interval[1])] | length' sweep.json)" -le 0
  local game
  cp "$root/docs/short-pig.game" .
  for game in "hex --set size=7" short-pig.game; do
    # shellcheck disable=SC2086
    balance $game --fix --seed "${SEED:-1}" | jq .fix >fix.json
    jq -r '(.tried[] | "  \(.change): \(.score), in full \(.confirmation.score)"), .summary' fix.json
    hold "$game" "$(jq -r .outcome fix.json)" = mended
  done
}

[ $# -gt 0 ] || set -- solved intervals flaws fixes
for part; do
  case $part in
  solved) solved ;;
  intervals) intervals ;;
  flaws) flaws ;;
  fixes) fixes ;;
  *) echo "there is no part '$part'" >&2 && exit 2 ;;
  esac
done
exit $status
