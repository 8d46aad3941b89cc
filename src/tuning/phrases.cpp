#include "tuning/phrases.hpp"

#include <algorithm>

namespace ampsim::tuning {
namespace {

std::string with_single_blanks(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  const auto both_blank = [](char left, char right) { return left == ' ' && right == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_blank), text.end());
  return text;
}

}  // namespace

size_t count_phrase(const std::string& text, const std::string& phrase) {
  const std::string line = with_single_blanks(text);
  const std::string sought = with_single_blanks(phrase);
  size_t count = 0;
  for (size_t at = 0; (at = line.find(sought, at)) != line.npos; ++at) ++count;
  return count;
}

bool shows(const std::string& text, const std::string& expectation) {
  const bool forbidden = expectation.starts_with('!');
  return contains_phrase(text, expectation.substr(forbidden ? 1 : 0)) != forbidden;
}

}  // namespace ampsim::tuning
