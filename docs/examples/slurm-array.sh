#!/bin/bash
# One sweep as a Slurm job array, with a last job that merges its shards:
#
#     slurm-array.sh SHARDS FOLDER [OPTIONS OF BENCH]
#     slurm-array.sh 8 results --experiment full
#
# FOLDER and gridbench must be visible from every node; the result is FOLDER/run.json. Choose a
# partition or a time limit with sbatch's own variables, such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
# A shard asks for GRIDBENCH_CORES cores (2) and SBATCH_MEM_PER_NODE of memory (4G). Other jobs on its node
# add noise to the times: SBATCH_EXCLUSIVE=exclusive takes the whole node.
# After a timeout or a lost node, run the same command again: each shard resumes.
set -euo pipefail

if [ $# -lt 2 ]; then
    echo "usage: $0 SHARDS FOLDER [OPTIONS OF BENCH]" >&2
    exit 2
fi
shards=$1
folder=$2
shift 2
gridbench=$(command -v gridbench)
mkdir -p "$folder"

# A mistake in the options shows now, not after hours in the queue. A file that is skipped fails too,
# but there is then a plan for the rest.
plan=$("$gridbench" bench "$@" --dry-run) || [ -n "$plan" ] || exit 2
tail -n 1 <<<"$plan"

# Without --mem, many clusters give a job all of a node's memory.
memory=${SBATCH_MEM_PER_NODE:-4G}
array=$(sbatch --parsable --job-name=gridbench --array="1-$shards" \
    --cpus-per-task="${GRIDBENCH_CORES:-2}" --mem="$memory" \
    --output="$folder/shard-%a.log" /dev/stdin "$gridbench" "$folder" "$shards" "$@" <<'JOB'
#!/bin/bash
gridbench=$1 folder=$2 shards=$3
shift 3
exec "$gridbench" bench "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume --log-progress \
    -o "$folder/shard-$SLURM_ARRAY_TASK_ID.json"
JOB
)

# It runs however the shards end, so that its log names any that are missing.
sbatch --job-name=gridbench-merge --dependency="afterany:${array%%;*}" --mem="$memory" \
    --output="$folder/merge.log" /dev/stdin "$gridbench" "$folder" <<'JOB'
#!/bin/bash
exec "$1" merge "$2"/shard-*.json --force -o "$2/run.json"
JOB
