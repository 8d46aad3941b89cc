#pragma once

#include <mpi.h>

namespace ampsim::bynet {

// What a rank waits for.
enum class Awaited {
  Ranks,     // Others may be at work, or the user thinking, for any length of time.
  Transfer,  // All ranks have arrived, and bytes move only while both ends keep calling MPI.
};

// MPI's own waits burn a core for as long as they last, which would slow the ranks that have work
// and hide skew from anyone who watches the machine. This one spins briefly and then naps.
class Waiter {
 public:
  explicit Waiter(bool ranks_share_cores);

  // Returns the seconds that it took.
  double wait(MPI_Request& request, Awaited awaited) const;

 private:
  bool ranks_share_cores_;
};

}  // namespace ampsim::bynet
