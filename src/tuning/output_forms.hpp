#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "core/statement_result.hpp"

// What the tuning tools share for writing CSV and JSON.
namespace ampsim::tuning {

ResultSet result_of_rows(std::vector<ResultColumn> columns,
                         std::span<const std::vector<Value>> rows);

// The object that `--format jsonl` prints for it, without the line's end.
std::string json_object_of(const StatementResult& statement);

// A byte that is not UTF-8 becomes U+FFFD.
std::string json_text(const nlohmann::json& value, int indent = -1);

}  // namespace ampsim::tuning
