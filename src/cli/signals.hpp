#pragma once

// What signals do to a job.
namespace ampsim::cli {

// SIGTERM, SIGINT and SIGHUP then abandon the running statement and end the job in good order.
void end_job_on_signals();

// From now on SIGINT cancels only the running statement.
void interrupt_statements_on_ctrl_c();

// Throws an Error that names the signal, if this rank or another has been told to end.
void fail_if_told_to_end();

// A shell goes on with its own script unless the program that got Ctrl-C dies of it.
void die_if_ended_by_ctrl_c();

}  // namespace ampsim::cli
