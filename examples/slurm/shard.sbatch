#!/usr/bin/env bash
# One shard of a survey for each task of a job array. The arguments go to `mancala survey`:
#
#   job=$(sbatch --parsable --array=1-16 shard.sbatch -n 1..100 -k 1..100)
#   sbatch --dependency=afterok:$job merge.sbatch
#
# Submitting it again resumes. To repeat only some tasks, say how many there were: SHARDS=16 sbatch --array=3,7 ...
#SBATCH --job-name=mancala-shard
#SBATCH --array=1-16
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --time=01:00:00
#SBATCH --output=shard-%a.log
set -euo pipefail

mkdir -p shards
# The survey's own budgets lie a little inside the job's, so that it ends by itself.
exec "${MANCALA:-mancala}" survey "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" --store "shards/$SLURM_ARRAY_TASK_ID.db" \
    --threads "$SLURM_CPUS_PER_TASK" --memory "$((SLURM_MEM_PER_NODE * 3 / 4))M" --total-time "${TOTAL_TIME:-3300}"
