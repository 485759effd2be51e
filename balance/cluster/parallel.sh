#!/bin/sh
# parallel.sh SHARDS FOLDER GAME [OPTION...]
#
# Runs `gameplay balance GAME OPTION...` in shards with GNU parallel, prints the merged report, and
# writes it to FOLDER/report.csv and .html. Run it again to resume whatever was cut short.
#
# Set GAMEPLAY if the program is not on the PATH. For machines that share FOLDER and the rule file,
# set PARALLEL='--sshlogin one,two --workdir .'.
set -eu
[ $# -ge 3 ] || { echo "usage: parallel.sh SHARDS FOLDER GAME [OPTION...]" >&2; exit 2; }
gameplay=${GAMEPLAY:-gameplay}
shards=$1
folder=$2
shift 2

mkdir -p "$folder"
seq "$shards" | parallel --quote "$gameplay" balance "$@" --threads 1 --shard "{}/$shards" \
  --log "$folder/shard-{}.jsonl" >/dev/null
exec "$gameplay" report "$folder"/shard-*.jsonl --html "$folder/report.html" \
  --csv "$folder/report.csv"
