#pragma once

#include <nlohmann/json.hpp>

#include "pe/log/log_reader.hpp"

// Logged statements and their steps as the pages take them.
namespace ampsim::tuning {

nlohmann::json statement_data(const pe::LoggedStatement& statement);

// Without the step's text. Its AMPs' meters come in groups of `group_size`.
nlohmann::json step_data(const pe::LoggedStep& step, uint32_t amp_count, uint32_t group_size);

}  // namespace ampsim::tuning
