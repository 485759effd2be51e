#!/bin/sh
# run.sh PROGRAM...: runs cmocka programs, JOBS at a time. Shows the output of those that fail, names
# each skipped test, and ends with the line "N passed, N failed, N skipped". With CI=true, a skipped
# test counts as failed.
set -u
unset COLUMNS

if [ "${1-}" = --one ]; then
  log=$2.log
  started=$(date +%s)
  if timeout "${TEST_TIMEOUT:-900}" "$2" >"$log" 2>&1 </dev/null; then
    echo "ok    $2 ($(grep -c '^\[       OK \]' "$log") tests, $(($(date +%s) - started)) s)"
  else
    echo "[  EXITED  ] with status $?" >>"$log"
    printf 'FAIL  %s\n%s\n' "$2" "$(grep -v '^\[       OK \]' "$log")"
  fi
  exit 0
fi

for program; do rm -f "$program.log"; done
printf '%s\n' "$@" | xargs -r -n 1 -P "${JOBS:-$(nproc)}" sh "$0" --one

passed=0
failed=0
skipped=0
for program; do
  started=$(grep -c '^\[ RUN      \]' "$program.log")
  good=$(grep -c '^\[       OK \]' "$program.log")
  bad=$((started - good))
  names=$(sed -n 's/^\[  SKIPPED \] \([a-zA-Z_][a-zA-Z0-9_]*\)$/\1/p' "$program.log" | sort -u)
  for name in $names; do
    bad=$((bad - 1))
    if [ "${CI-}" = true ]; then
      echo "FAIL  $program: $name was skipped"
      failed=$((failed + 1))
    else
      echo "skip  $program: $name"
      skipped=$((skipped + 1))
    fi
  done
  # A crash or a leak outside any test is a failure too.
  if ! grep -q '^\[  EXITED  \]' "$program.log"; then bad=0; elif [ "$bad" -le 0 ]; then bad=1; fi
  [ -f "$program.log" ] || bad=1
  passed=$((passed + good))
  failed=$((failed + bad))
done
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
