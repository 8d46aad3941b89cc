#pragma once

// What the environment tells of how this process was started.
namespace ampsim::bynet {

// Did a launcher start this process as a rank? If not it is a job by itself, and needs no MPI.
bool has_launcher();

// Under a launcher, is this a rank other than the first?
bool is_later_rank();

// For a process that finds itself the only rank. Fails if it is one of several tasks, since each
// of them would then run the whole job.
void refuse_split_job();

}  // namespace ampsim::bynet
