#!/bin/sh
# cluster.sh GAMEPLAY: plays one study through GNU parallel and through a real one-node Slurm, and
# checks that each gives the report of a plain run. Slurm runs without authentication, so it gets a
# network of its own that has nothing but loopback.
set -eu
export GAMEPLAY="$1"
scripts=$(cd "$(dirname "$0")/../../balance/cluster" && pwd)
PATH=$PATH:/usr/sbin:/sbin

if [ "${2-}" != --isolated ]; then
  as_root=$([ "$(id -u)" -eq 0 ] || echo --map-root-user)
  exec unshare ${as_root:+"$as_root"} --net --uts --pid --mount-proc --fork --kill-child \
    sh "$0" "$1" --isolated
fi
ip link set lo up
# Slurm resolves no name on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
hostname localhost

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME="$scratch" XDG_CACHE_HOME="$scratch/cache" SLURM_CONF="$scratch/slurm.conf"

start_slurm() {
  mkdir state spool
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
  slurmctld -D >slurmctld.txt 2>&1 &
  slurmd -D >slurmd.txt 2>&1 &
}

# wait_for WHAT COMMAND...
wait_for() {
  what=$1
  shift
  deadline=$(($(date +%s) + 90))
  while [ "$(date +%s)" -lt "$deadline" ]; do
    "$@" && return
    sleep 0.5
  done
  echo "gave up waiting for $what"
  tail -n 20 ./*.txt
  exit 1
}
node_is_idle() { [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ]; }
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }

passed=0
failed=0
# check NAME FOLDER
check() {
  if [ "$(find "$2" -name 'shard-*.jsonl' | wc -l)" -eq 3 ] && cmp plain.html "$2/report.html" &&
    cmp plain.csv "$2/report.csv" && cmp plain.txt "$2/report.txt"; then
    echo "ok    $1: three shards give the report of a plain run"
    passed=$((passed + 1))
  else
    echo "FAIL  $1"
    tail -n 20 "$2"/*.txt
    failed=$((failed + 1))
  fi
}

set -- connect-four --sweep width=5..7 --budget 2
"$GAMEPLAY" balance "$@" --html plain.html --csv plain.csv >plain.txt

mkdir "by parallel"
sh "$scripts/parallel.sh" 3 "by parallel" "$@" >"by parallel/report.txt"
check "GNU parallel" "by parallel"

start_slurm
wait_for "Slurm to start" node_is_idle
sh "$scripts/slurm.sh" 3 "by slurm" "$@" >/dev/null
wait_for "the jobs" queue_is_empty
check Slurm "by slurm"

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
