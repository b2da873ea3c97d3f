#!/usr/bin/env bash
# Joins the stores that shard.sbatch wrote into atlas.db, and exports that. The arguments go to `mancala survey merge`.
# If the first argument is `solve`, the rest name the question, whose parts are joined into parts.db.
# If the job runs out of time, submitting it again resumes.
#SBATCH --job-name=mancala-merge
#SBATCH --cpus-per-task=2
#SBATCH --time=01:00:00
#SBATCH --output=merge.log
set -euo pipefail

# Slurm runs a copy of this file alone, so it cannot share these lines with shard.sbatch.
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

if [[ ${1:-} == solve ]]; then
    default --time 0
    exec "${MANCALA:-mancala}" "${options[@]}" --store parts.db --merge parts/*.db
fi
"${MANCALA:-mancala}" survey merge "${options[@]}" --store atlas.db shards/*.db
"${MANCALA:-mancala}" survey export --store atlas.db --csv atlas.csv
