#include "cli/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

namespace ampsim::cli {
namespace {

constexpr char kCtrlC = '\x03';
// How soon an idle shell notices that another rank was told to end.
constexpr int kIdleMilliseconds = 100;

}  // namespace

Keyboard::Keyboard() : watch_([this] { look_for_ctrl_c(); }) {}

void Keyboard::begin_prompt() {
  is_prompting_ = true;
  if (pending_cancellation() != Cancellation::None) typed_.clear();
}

std::optional<char> Keyboard::next_byte() {
  while (typed_.empty()) {
    if (is_at_end_ || pending_cancellation() == Cancellation::Termination) return std::nullopt;
    read_byte(kIdleMilliseconds);
  }
  const char byte = typed_.front();
  typed_.erase(0, 1);
  return byte;
}

void Keyboard::end_prompt() {
  is_prompting_ = false;
}

bool Keyboard::read_byte(int patience_milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (is_at_end_ || poll(&input, 1, patience_milliseconds) != 1) return false;
  char byte = 0;
  is_at_end_ = read(STDIN_FILENO, &byte, 1) != 1;
  if (!is_at_end_) typed_ += byte;
  return !is_at_end_;
}

void Keyboard::look_for_ctrl_c() {
  if (is_prompting_ || pending_cancellation() != Cancellation::None) return;
  while (read_byte(0)) {
    if (typed_.back() == kCtrlC) return cancel(Cancellation::Interrupt);
  }
}

}  // namespace ampsim::cli
