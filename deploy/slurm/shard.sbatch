#!/usr/bin/env bash
#SBATCH --job-name=retake-verify
#SBATCH --output=logs/shard-%a.log
#SBATCH --time=1:00:00
# Usage: sbatch --array 0-(N-1) shard.sbatch CORPUS N
# N is given, not counted from the array, so that one shard can be run again.
set -euo pipefail

exec retake-replay verify "$1" --shard "$SLURM_ARRAY_TASK_ID/$2" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --json-file "shards/shard-$SLURM_ARRAY_TASK_ID.json"
