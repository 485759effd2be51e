#!/bin/sh
# slurm.sh SHARDS FOLDER GAME [OPTION...]
#
# Submits `gameplay balance GAME OPTION...` as a job array with a task for each shard, and then a job
# that merges the logs into FOLDER/report.txt, .csv and .html. Prints the id of that job. Run it
# again to resume whatever was cut short. The nodes must share FOLDER and the rule file.
#
# Set GAMEPLAY if the program is not on the PATH. Ask for a partition or a time limit with sbatch's
# own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, and for cores with CORES.
set -eu
[ $# -ge 3 ] || { echo "usage: slurm.sh SHARDS FOLDER GAME [OPTION...]" >&2; exit 2; }
gameplay=${GAMEPLAY:-gameplay}
shards=$1
folder=$2
shift 2

if [ -n "${SLURM_ARRAY_TASK_ID-}" ]; then
  exec "$gameplay" balance "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --log "$folder/shard-$SLURM_ARRAY_TASK_ID.jsonl"
elif [ "$1" = --merge ]; then
  exec "$gameplay" report "$folder"/shard-*.jsonl --html "$folder/report.html" \
    --csv "$folder/report.csv"
fi

mkdir -p "$folder"
array=$(sbatch --parsable --job-name balance --array "1-$shards" --cpus-per-task "${CORES:-1}" \
  --output "$folder/shard-%a.txt" "$0" "$shards" "$folder" "$@")
# After a task fails too: the report then names the shards that are missing.
sbatch --parsable --job-name report --dependency "afterany:${array%%;*}" \
  --output "$folder/report.txt" "$0" "$shards" "$folder" --merge
