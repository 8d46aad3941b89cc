#pragma once

#include <string>

// Looking for words in EXPLAIN text, which wraps its sentences over lines.
namespace ampsim::tuning {

size_t count_phrase(const std::string& text, const std::string& phrase);

inline bool contains_phrase(const std::string& text, const std::string& phrase) {
  return phrase.empty() || count_phrase(text, phrase) > 0;
}

// Whether the text has the phrase, or lacks one that is written after a '!'.
bool shows(const std::string& text, const std::string& expectation);

}  // namespace ampsim::tuning
