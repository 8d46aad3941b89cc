#include "tuning/study/running/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>
#include <utility>

#include "core/text.hpp"

namespace ampsim::tuning::study {
namespace {

constexpr size_t kBarWidth = 20;

size_t terminal_width() {
  winsize size{};
  ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col == 0 ? 80 : size.ws_col;
}

}  // namespace

ProgressBar::ProgressBar(size_t done, size_t total)
    : is_terminal_(::isatty(STDERR_FILENO) != 0), done_at_start_(done), total_(total) {}

ProgressBar::~ProgressBar() {
  erase();
}

void ProgressBar::show(size_t done, const std::string& activity) {
  if (std::exchange(activity_, activity) == activity && !is_terminal_) return;
  const int64_t seconds = (std::chrono::steady_clock::now() - start_) / std::chrono::seconds(1);
  std::string line =
      fmt::format("[{:-<{}}] {}/{} {}:{:02}", std::string(kBarWidth * done / total_, '#'),
                  kBarWidth, done, total_, seconds / 60, seconds % 60);
  if (done > done_at_start_ && done < total_) {
    const size_t left = seconds * (total_ - done) / (done - done_at_start_);
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  line += "  " + activity;
  erase();
  // A line that wrapped could not be erased.
  std::cerr << (is_terminal_ ? first_characters(line, terminal_width() - 1) : line += '\n');
}

void ProgressBar::remark(const std::string& text) {
  erase();
  std::cerr << text + '\n';
}

void ProgressBar::erase() const {
  if (is_terminal_) std::cerr << "\r\033[K";
}

}  // namespace ampsim::tuning::study
