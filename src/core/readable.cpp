#include "core/readable.hpp"

#include <fmt/core.h>

#include <array>

namespace ampsim {

std::string readable_count(double count) {
  std::string digits = fmt::format("{:.0f}", count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string readable_count(double count, std::string_view noun) {
  const std::string number = readable_count(count);
  return fmt::format("{} {}{}", number, noun, number == "1" ? "" : "s");
}

std::string readable_bytes(double bytes) {
  static constexpr std::array kUnits{"B", "KB", "MB", "GB", "TB"};
  size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, kUnits[unit]);
}

std::string readable_seconds(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  return fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 2 : 1);
}

}  // namespace ampsim
