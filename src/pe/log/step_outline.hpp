#pragma once

#include "plans/step_record.hpp"

namespace ampsim::pe {

struct LogEntry;

// Where some of a step's rows come from, or where they go.
struct StepEnd {
  std::string kind;    // "table", "spool", "answer" or "other".
  std::string name;    // "shop.sale", "Spool 2", "SERIES(1, 100)".
  std::string way;     // "an all-rows scan", "redistributed by (id)".
  uint32_t index = 0;  // The table's index that gave the rows; 1 is the primary index.
  // What a table held then. 0 for a lookup, which knows only of its own AMP.
  uint64_t rows = 0;
  uint64_t bytes = 0;
};

// What a picture of a step needs, besides the figures that the DBC views show.
struct StepOutline {
  std::string name;               // As in EXPLAIN: RETRIEVE, JOIN and so on.
  std::vector<std::string> work;  // "merge join", "aggregate".
  std::vector<StepEnd> inputs;
  StepEnd output;
  uint32_t amp_count = 0;  // The database's at the time.
  double estimated_rows = 0;
  std::string confidence;
  bool failed = false;
  uint64_t rows_read = 0;
  uint64_t actual_rows = 0;  // What the estimate is of.
  uint64_t duplicate_comparisons = 0;
  uint64_t spilled_bytes = 0;
  double work_seconds = 0;  // Summed over the ranks.
};

StepOutline outline_of(const plans::StepRecord& record, const LogEntry& statement);

// A JSON array, which is how the log holds them.
std::string encode_outlines(const std::vector<StepOutline>& outlines);
std::vector<StepOutline> decode_outlines(std::string_view json);

}  // namespace ampsim::pe
