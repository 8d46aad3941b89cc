#pragma once

#include "pe/catalog/table.hpp"

namespace ampsim::pe {

// What the request's last collection counted, or null if there has been none.
const ColumnStatistics* statistics_of(const StatisticsRequest& request, const Table& table);

// The request's expressions, with column names in quotes where they need them.
std::vector<std::string> sql_of(const StatisticsRequest& request, const Table& table);

// Is it PARTITION or PARTITION#Ln?
bool names_partition(const std::string& text);

[[noreturn]] void fail_without_statistics(std::string_view table);

// For ALTER and RENAME: an expression's text may no longer mean what was counted.
void forget_expression_statistics(Table& table);

}  // namespace ampsim::pe
