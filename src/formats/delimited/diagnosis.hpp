#pragma once

#include <string>

#include "formats/delimited/text_file.hpp"

// Recognises the usual reasons why a file is not the text that was expected.
namespace ampsim::formats {

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

// The offset after any byte-order mark. Fails, naming the fix, if the file is compressed, binary,
// UTF-16, or has only carriage returns between its lines.
uint64_t find_start_of_text(TextFile& file);

// A comma comes first, as the one to assume.
inline constexpr std::string_view kUsualDelimiters = ",;\t|";

// As --delimiter takes it.
std::string shown_delimiter(char delimiter);

// A sentence to end a message, if another delimiter than `used` seems to separate the line.
std::string suggest_delimiter(std::string_view line, char used);

// Short and printable, for a message.
std::string excerpt(std::string_view text);

}  // namespace ampsim::formats
