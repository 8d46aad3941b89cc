#pragma once

#include <functional>

#include "core/vector.hpp"

// Where every character is one byte, a whole batch of text can be changed as one run of bytes.
namespace ampsim::expr {

// Row i has the bytes from offsets[i] up to offsets[i + 1].
using ByteChange = std::function<void(std::span<const uint32_t> offsets, char* bytes)>;

// A copy of ASCII text whose bytes `change` has turned into other ASCII. It carries no NULLs.
Vector with_changed_bytes(const Vector& text, const ByteChange& change);

Vector with_ascii_case(const Vector& text, bool upper);

}  // namespace ampsim::expr
