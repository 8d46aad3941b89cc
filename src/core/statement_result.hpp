#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/batch.hpp"
#include "core/error.hpp"

namespace ampsim {

struct ResultColumn {
  std::string name;
  Type type;
  std::optional<std::string> title;  // The heading in table output, if not the name.
  std::string format;                // A FORMAT phrase for table output; empty for the default.
};

struct ResultSet {
  std::vector<ResultColumn> columns;  // Empty when the statement returns no result set.
  std::vector<Batch> batches;
};

// What a statement cost. docs/model.md says how each figure is obtained.
struct Figures {
  // Measured.
  double elapsed_seconds = 0;
  double amp_cpu_seconds = 0;
  double max_amp_cpu_seconds = 0;
  // Derived: the sum over steps of the busiest AMP's CPU.
  double critical_path_seconds = 0;
  // Counted.
  uint64_t active_amps = 0;
  uint64_t io_count = 0;
  uint64_t spool_bytes = 0;  // The peak, all AMPs together.
  uint64_t redistributed_rows = 0;
  uint64_t duplicated_rows = 0;  // Every AMP's copy.
};

struct StatementResult {
  uint64_t query_id = 0;
  std::optional<Error> error;
  std::vector<std::string> warnings;
  std::string message;  // "Insert completed. 3 rows added."
  uint64_t activity_count = 0;
  ResultSet result;
  Figures figures;
};

}  // namespace ampsim
