#!/usr/bin/env bash
# One shard of a survey for each task of a job array. The arguments go to `mancala survey`:
#
#   job=$(sbatch --parsable --array=1-16 --mem=2G shard.sbatch -n 1..100 -k 1..100)
#   sbatch --dependency=afterok:$job --mem=4G merge.sbatch
#
# If the first argument is `solve`, the rest go to `mancala solve`, and the shards share out the parts of one question.
#
# Submitting it again resumes. To repeat only some tasks, say how many there were: SHARDS=16 sbatch --array=3,7 ...
# No memory is asked for here, because Slurm's --mem and --mem-per-cpu exclude each other.
#SBATCH --job-name=mancala-shard
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --output=shard-%a.log
set -euo pipefail

shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
first=${SLURM_ARRAY_TASK_MIN:-1}
if [[ -z ${SHARDS:-} ]] && ((first > 1 || ${SLURM_ARRAY_TASK_MAX:-$shards} - first >= shards)); then
    echo "The array must count up from 0 or 1 without gaps. To run only some shards, set SHARDS to how many there are." >&2
    exit 2
fi
# Task 0 takes the last shard, so that a task's number means the same in every array.
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))

command=survey
if [[ ${1:-} == solve ]]; then
    command=solve
    shift
fi

# Adds an option, unless the arguments have it already.
options=("$@")
default() {
    [[ " ${options[*]-} " == *" $1"[\ =]* ]] || options+=("$1" "$2")
}

cpus=${SLURM_CPUS_PER_TASK:-1}
default --threads "$cpus"
# In megabytes. With --mem=0 the job has the whole node, which mancala's own default suits.
memory=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-2048} * cpus))}
if ((memory > 0)); then
    default --memory "$((memory * 3 / 4))M"
fi
# The run ends by itself a little before the job does. Where Slurm does not say when that is, in an hour.
now=$(date +%s)
left=$((${SLURM_JOB_END_TIME:-$((now + 3600))} - now))
seconds=${TOTAL_TIME:-$((left > 0 ? left * 11 / 12 : 0))}

if [[ $command == solve ]]; then
    default --time "$seconds"
    [[ ! -e parts.db ]] || options+=(--merge parts.db)
    mkdir -p parts
    # Status 3 only says that the question is still open, which must not hold up the merge.
    "${MANCALA:-mancala}" solve "${options[@]}" --shard "$shard/$shards" --store "parts/$shard.db" || (($? == 3))
    exit
fi
default --total-time "$seconds"
mkdir -p shards
exec "${MANCALA:-mancala}" survey "${options[@]}" --shard "$shard/$shards" --store "shards/$shard.db"
