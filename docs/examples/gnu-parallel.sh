#!/bin/bash
# One sweep in shards under GNU parallel, merged into FOLDER/run.json:
#
#     gnu-parallel.sh SHARDS FOLDER [OPTIONS OF BENCH]
#     JOBS=2 gnu-parallel.sh 8 results --experiment full
#
# JOBS shards run at a time (default 1). Shards on one machine share its caches and its memory bus,
# so for timings that matter, give each a machine: set PARALLEL='--sshloginfile nodes --workdir .'
# where the nodes share this folder and have gridbench on PATH. Run it again to resume.
set -euo pipefail

if [ $# -lt 2 ]; then
    echo "usage: $0 SHARDS FOLDER [OPTIONS OF BENCH]" >&2
    exit 2
fi
shards=$1
folder=$2
shift 2
mkdir -p "$folder"

# A shard that skips a file, or finds a wrong solver, fails but is saved. merge names any that is not.
status=0
seq "$shards" | parallel --quote --jobs "${JOBS:-1}" --joblog "$folder/jobs.log" \
    gridbench bench "$@" --shard "{}/$shards" --resume -o "$folder/shard-{}.json" >"$folder/shards.log" || status=2
gridbench merge "$folder"/shard-*.json --force -o "$folder/run.json"

# As with bench, a wrong solver (1) counts for more than a skipped file (2). Column 7 is a job's status.
if cut -f 7 "$folder/jobs.log" | grep -qx 1; then status=1; fi
exit "$status"
