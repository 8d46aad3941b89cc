#pragma once

#include <nlohmann/json.hpp>

#include "pe/catalog/table.hpp"
#include "pe/session/session.hpp"

namespace ampsim::tuning {

// Its size, skew, indexes and statistics, from the catalog, and its rows per hash value, which a
// query counts. The caller keeps that query out of the log.
nlohmann::json table_data(const pe::Table& table, pe::Session& session);

}  // namespace ampsim::tuning
