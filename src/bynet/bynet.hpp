#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/buffer.hpp"

namespace ampsim::bynet {

using Bytes = Buffer<std::byte>;

// Rows travel in whole frames. That keeps every part of a received buffer aligned, and MPI's `int`
// counts far from their limit.
inline constexpr size_t kFrameBytes = 64;

// Where a rank stands in an exchange. The ranks together stand at the greatest of these.
enum class Progress : uint8_t { Finished, MoreToSend, Failed };

// What one round of an exchange brought.
struct Round {
  Progress progress = Progress::Finished;  // Of all the ranks together.
  std::vector<Bytes> from_rank;            // None after a failure.
  bool out_of_memory = false;              // This rank failed the round: it had no room to receive.
};

struct Traffic {
  double wait_seconds = 0;
  double transfer_seconds = 0;  // The part of that which came after all ranks had arrived.
  uint64_t bytes_sent = 0;      // To other ranks.
};

// The network between the ranks, and the only code that sees MPI. Every rank must make the same
// calls in the same order. A failure of MPI itself ends the job.
class Bynet {
 public:
  // Joins the other ranks, which a process can do only once, and starts the log. Fails if the
  // launcher has made a job of each process.
  Bynet();
  ~Bynet();
  Bynet(const Bynet&) = delete;
  Bynet& operator=(const Bynet&) = delete;

  int rank() const { return rank_; }
  int rank_count() const { return rank_count_; }
  int ranks_on_host() const;

  // Returns rank 0's message on every rank.
  std::string broadcast(std::string message);

  // Returns every rank's message on rank 0, and none elsewhere.
  std::vector<std::string> gather(std::string_view message);

  // One round of an all-to-all. `frames` holds sizes[0] bytes for rank 0, then those for rank 1...
  Round redistribute(const Bytes& frames, std::span<const size_t> sizes, Progress progress);

  // One round in which every rank, the sender too, gets all of `frames`.
  Round duplicate(const Bytes& frames, Progress progress);

  // Since the last call.
  Traffic take_traffic();

 private:
  struct Channel;

  std::unique_ptr<Channel> channel_;  // A lone rank has none, and does without MPI.
  int rank_ = 0;
  int rank_count_ = 1;
};

}  // namespace ampsim::bynet
