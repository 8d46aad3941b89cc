#pragma once

#include <memory>

#include "pe/catalog/table.hpp"

namespace ampsim::pe {

class StatementRunner;

// Has the AMPs count the values of some columns, given by position.
ColumnStatistics collect_statistics(const std::shared_ptr<const Table>& table,
                                    std::vector<uint32_t> columns, StatementRunner& runner);

}  // namespace ampsim::pe
