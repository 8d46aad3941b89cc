#pragma once

#include <chrono>
#include <string>

namespace ampsim::tuning::study {

// On standard error: one line that is redrawn on a terminal, and otherwise one for each activity.
class ProgressBar {
 public:
  ProgressBar(size_t done, size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(size_t done, const std::string& activity);
  // A line that stays, above the bar.
  void remark(const std::string& text);

 private:
  void erase() const;

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const bool is_terminal_;
  const size_t done_at_start_;
  const size_t total_;
  std::string activity_;
};

}  // namespace ampsim::tuning::study
