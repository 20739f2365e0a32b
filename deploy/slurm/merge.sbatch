#!/usr/bin/env bash
#SBATCH --job-name=retake-merge
#SBATCH --output=logs/merge.log
#SBATCH --time=15:00
# Follows the shards however they ended. Fails if a replay did, or if a report is missing.
set -euo pipefail

exec retake-replay merge shards --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --junit junit.xml --html report.html --json-file report.json
