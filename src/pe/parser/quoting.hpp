#pragma once

#include <span>
#include <string>
#include <string_view>

// Names and text as SQL that reads back the same.
namespace ampsim::pe::parser {

// In double quotes only if it needs them.
std::string quoted_name(std::string_view name);
std::string quoted_name(std::string_view database, std::string_view name);
// Separated by commas.
std::string quoted_names(std::span<const std::string> names);

std::string quoted_text(std::string_view text);

}  // namespace ampsim::pe::parser
