#pragma once

#include <optional>
#include <string>

#include "core/cancellation.hpp"

namespace ampsim::cli {

// The keys on standard input. While a request runs they are kept for the next prompt, and a Ctrl-C
// among them cancels the request. That is how one gets past mpirun, which a signal would end.
class Keyboard {
 public:
  Keyboard();

  // After a cancelled request, what was typed ahead of the Ctrl-C is dropped.
  void begin_prompt();
  // Waits for a key. Gives nothing at the end of the input, or of the job.
  std::optional<char> next_byte();
  void end_prompt();

 private:
  bool read_byte(int patience_milliseconds);
  void look_for_ctrl_c();

  std::string typed_;
  bool is_prompting_ = false;
  bool is_at_end_ = false;
  CancellationWatch watch_;
};

}  // namespace ampsim::cli
