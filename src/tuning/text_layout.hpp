#pragma once

#include <string>
#include <string_view>

// Pages of text for a terminal.
namespace ampsim::tuning {

inline constexpr size_t kPageWidth = 100;
inline constexpr size_t kLabelWidth = 22;

std::string heading(std::string_view title, char rule);
// Indented, with its lines as they are.
std::string paragraph(std::string_view text);
// Prose, wrapped beside its label.
std::string labelled(std::string_view label, const std::string& text);

}  // namespace ampsim::tuning
