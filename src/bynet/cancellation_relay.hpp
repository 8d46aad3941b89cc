#pragma once

#include "core/cancellation.hpp"

namespace ampsim::bynet {

// Carries a cancellation to ranks that may be deep in work of their own, outside the collectives:
// from the rank that got a signal to rank 0, and from there to all.
class CancellationRelay {
 public:
  CancellationRelay(int rank, int rank_count);
  // Waits for the other end of each link, so that no message is left in flight.
  ~CancellationRelay();

  // Every rank calls this before each broadcast. A notice holds for one command only, so one that
  // arrives late cannot cancel the next statement.
  void begin_command();

 private:
  struct Notice {
    uint64_t command = 0;
    Cancellation cause = Cancellation::None;  // None closes the link.
  };

  void look();
  void send(const Notice& notice) const;
  void receive();

  int rank_;
  int link_count_;  // Rank 0 has one to each other rank.
  int closed_links_ = 0;
  uint64_t command_ = 0;
  Notice sent_;
  Notice heard_;
  CancellationWatch watch_;
};

}  // namespace ampsim::bynet
