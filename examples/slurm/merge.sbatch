#!/usr/bin/env bash
# Joins the stores that shard.sbatch wrote into atlas.db, and exports that.
#SBATCH --job-name=mancala-merge
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=01:00:00
#SBATCH --output=merge.log
set -euo pipefail

"${MANCALA:-mancala}" survey merge --store atlas.db shards/*.db \
    --threads "$SLURM_CPUS_PER_TASK" --memory "$((SLURM_MEM_PER_NODE * 3 / 4))M"
"${MANCALA:-mancala}" survey export --store atlas.db --csv atlas.csv
