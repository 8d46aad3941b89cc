#pragma once

#include <exception>
#include <string>
#include <vector>

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::amp {

// Sends files from rank 0 to some of the other ranks, in rounds of bounded size. Every rank takes
// part, so that a failure on one stops them all.
class FileDelivery {
 public:
  // A rank that has already failed passes that in, and throws it once the others know.
  FileDelivery(bynet::Bynet& bynet, bool is_receiver, std::exception_ptr failure);

  // Rank 0 reads `source`, and each receiver writes `copy`. False if another rank failed.
  bool deliver(const std::string& source, const std::string& copy);

 private:
  template <class Action>
  void attempt(Action action);

  bynet::Bynet& bynet_;
  bool is_receiver_;
  std::exception_ptr failure_;
  std::vector<size_t> receivers_;  // Known to rank 0 only.
};

}  // namespace ampsim::amp
