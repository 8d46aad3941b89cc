#!/usr/bin/env bash
# A whole study inside one Slurm job. It takes the arguments of `ampsim study`; ask for as many tasks
# as the study's largest run has ranks:
#
#   sbatch --ntasks=8 --time=1:00:00 study.sbatch strong-scaling -o strong
#
# After the time limit, submit it again to resume. For a job for each run, use
# `ampsim study --launcher slurm` instead. Set AMPSIM to the program if it is not on the PATH.
#
#SBATCH --job-name=ampsim-study
#SBATCH --ntasks=2
#SBATCH --exclusive
#SBATCH --output=%x-%j.log
set -euo pipefail

exec "${AMPSIM:-ampsim}" study "$@"
