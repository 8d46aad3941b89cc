#pragma once

#include "core/statement_result.hpp"

namespace ampsim::tuning {

// Whether two results are the same bag of rows. Column names do not count. Numbers are compared
// by value whatever their types, FLOAT to nine digits; text exactly, but for trailing blanks.
bool same_rows(const ResultSet& left, const ResultSet& right);

}  // namespace ampsim::tuning
