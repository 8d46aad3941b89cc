#include "tuning/text_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "bteq/lines.hpp"
#include "bteq/words.hpp"

namespace ampsim::tuning {

std::string heading(std::string_view title, char rule) {
  const std::string start = fmt::format("{} {} ", std::string(3, rule), title);
  return start + std::string(kPageWidth - std::min(kPageWidth, start.size()), rule) + "\n\n";
}

std::string paragraph(std::string_view text) {
  std::string indented;
  const bteq::LineSource lines =
      bteq::lines_of_text(std::string(bteq::without_trailing_blanks(text)));
  for (std::string line; lines(line, false);) indented += line.empty() ? "\n" : "  " + line + "\n";
  return indented + "\n";
}

std::string labelled(std::string_view label, const std::string& text) {
  std::string wrapped;
  std::string line = fmt::format("  {:<{}}", label, kLabelWidth - 3);
  std::istringstream words(text);
  for (std::string word; words >> word; line += " " + word) {
    if (line.size() + 1 + word.size() <= kPageWidth) continue;
    wrapped += line + "\n";
    line.assign(kLabelWidth - 1, ' ');
  }
  return wrapped + line + "\n";
}

}  // namespace ampsim::tuning
