#pragma once

#include <string>

// Generated SQL is written once, with both spellings wherever the two engines differ.
namespace ampsim::tests {

enum class Dialect : uint8_t { Teradata, Sqlite };

// Either part may hold further choices.
std::string either(const std::string& teradata, const std::string& sqlite);

std::string in_dialect(std::string sql, Dialect dialect);

}  // namespace ampsim::tests
