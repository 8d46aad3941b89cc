#pragma once

#include <string_view>

// Web pages and word processors turn ' and " into ‘ ’ and “ ”, which no language here takes.
namespace ampsim {

inline bool starts_with_curly_quote(std::string_view text) {
  return text.size() >= 3 && text.substr(0, 3) >= "\u2018" && text.substr(0, 3) <= "\u201F";
}

// Words to end a message with, if that line of the text has one. Lines count from 1.
inline std::string_view curly_quote_advice(std::string_view text, size_t line = 1) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  for (text = text.substr(0, text.find('\n')); !text.empty(); text.remove_prefix(1)) {
    if (starts_with_curly_quote(text)) return " (the line has a curly quote; use ' or \")";
  }
  return {};
}

}  // namespace ampsim
