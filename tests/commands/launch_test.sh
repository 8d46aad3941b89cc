#!/usr/bin/env bash
# Starts that must be refused, and their look-alikes that must not.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/helpers.sh"

started_with() { env "$@" timeout 60 "$build/ampsim" run --db db -c 'SELECT 1'; }
allocation=(SLURM_JOB_ID=7 SLURM_NODELIST=node1 SLURM_NTASKS=4 SLURM_PROCID=0)
step=("${allocation[@]}" SLURM_STEP_ID=0)

# Plain srun, and another MPI's launcher, make a job of each task.
expect_status 8 started_with "${step[@]}" SLURM_STEP_NUM_TASKS=4
expect_text stderr 'one of 4 tasks'
expect_text stderr 'srun --mpi=pmix'
expect_status 8 started_with PMI_SIZE=2 PMI_RANK=1
expect_text stderr 'one of 2 tasks'
[[ ! -e db ]] || fail 'a refused start made the database'

# A batch script, `srun -n 1`, `srun --pty bash`, and `mpirun -np 1` inside a step.
expect_status 0 started_with "${allocation[@]}"
expect_status 0 started_with "${step[@]}" SLURM_STEP_NUM_TASKS=1
expect_status 0 started_with "${step[@]}" SLURM_STEP_NUM_TASKS=4 SLURM_PTY_PORT=4000
launch() {
  timeout 60 mpirun --allow-run-as-root --oversubscribe --mca orte_tmpdir_base "$PWD" "$@"
}
expect_status 0 launch -np 1 -x SLURM_STEP_ID=0 -x SLURM_STEP_NUM_TASKS=4 \
  "$build/ampsim" run -c 'SELECT 1'

# A copy of the program is the same build, until it differs.
cp "$build/ampsim" copy
both() { launch -np 1 "$build/ampsim" run -c 'SELECT 1' --db "$1" : -np 1 ./copy run; }
expect_status 0 both same
echo patched >>copy
expect_status 12 both mixed
expect_text stderr 'different builds'
expect_text stderr "$scratch/copy"
[[ ! -e mixed ]] || fail 'ranks of different builds made a database'
