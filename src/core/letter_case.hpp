#pragma once

#include "core/vector.hpp"

namespace ampsim {

enum class LetterCase : uint8_t { Upper, Lower };

// compare_text for CaseBlind, a character at a time.
int compare_in_upper_case(std::string_view left, std::string_view right);

// Each row's first character in upper case, or a blank if it has none.
Buffer<int32_t> first_capitals(const Vector& text);

// to_upper or to_lower of every row, at a fraction of their cost. Row i is entry i of the result.
Vector with_letter_case(const Vector& text, LetterCase wanted);

}  // namespace ampsim
