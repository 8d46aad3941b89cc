#!/usr/bin/env bash
# `ampsim run` as a Slurm job, with a rank for each task. It takes that command's arguments:
#
#   sbatch --ntasks=64 --time=2:00:00 run.sbatch nightly.sql --db /scratch/shop --amps 256
#
# At the time limit the running statement is abandoned, and what had committed stands.
# Set AMPSIM to the program if it is not on the PATH.
#
#SBATCH --job-name=ampsim-run
#SBATCH --ntasks=2
#SBATCH --output=%x-%j.log
set -euo pipefail

# Where Slurm lacks PMIx, put mpirun in place of `srun --mpi=pmix`. At the time limit that gives the
# ranks two seconds to end, not thirty, and drops their last words.
exec srun --mpi=pmix "${AMPSIM:-ampsim}" run "$@"
