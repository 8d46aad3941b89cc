#pragma once

#include "pe/catalog/sqlite.hpp"
#include "pe/log/log_entry.hpp"
#include "plans/step_record.hpp"

// The log file's tables of statements, and how a statement fills them.
namespace ampsim::pe {

extern const std::string_view kLogSchema;
inline constexpr std::array kLogTables{"queries", "texts", "steps", "hot_keys", "objects"};

void write_log_rows(Sqlite& file, const LogEntry& entry, const StatementResult& result,
                    std::span<const plans::StepRecord> steps, uint64_t text_length);

}  // namespace ampsim::pe
