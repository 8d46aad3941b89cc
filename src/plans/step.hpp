#pragma once

#include "plans/pipeline.hpp"
#include "plans/table_sink.hpp"

namespace ampsim::plans {

enum class Movement : uint8_t {
  Local,
  Redistribute,  // By the row hash of the keys. With no keys that is 0, so all rows go to AMP 0.
  Duplicate,
  ToRowOwner,  // The one key is a row id.
};

// Appends to the spool, so several steps can fill one.
struct SpoolSink {
  SpoolId spool = 0;
  Movement movement = Movement::Local;
  std::vector<expr::Expression> keys;
  // In a redistribution, rows that meet this stay on their AMP: hot keys and NULLs.
  std::optional<expr::Expression> stays_if;
  // Otherwise each AMP's rows can come in order of this many slices, and by source within those.
  uint32_t slices = 1;

  bool operator==(const SpoolSink&) const = default;
};

// Gathers the rows on the parsing engine's rank in order of AMP. With `order`, each AMP's rows are
// already sorted by it, and the runs are merged.
struct AnswerSink {
  std::vector<SortKey> order;
  std::optional<uint64_t> limit;

  bool operator==(const AnswerSink&) const = default;
};

using Sink = std::variant<SpoolSink, AnswerSink, TableSink>;

enum class Confidence : uint8_t { None, IndexJoin, Low, High };

// What the optimizer expects to reach the sink, every copy of a duplicated row counted.
struct Estimate {
  double rows = 0;
  double bytes = 0;
  Confidence confidence = Confidence::None;
  // Tables whose stale statistics this estimate is the first to extrapolate.
  std::vector<std::string> extrapolated;

  bool operator==(const Estimate&) const = default;
};

// What the optimizer learns from a step before it plans the rest.
enum class Feedback : uint8_t { None, Size, Values };

// All ranks run a step in lockstep. The same value is executed and printed by EXPLAIN.
struct Step {
  std::optional<uint32_t> only_amp;  // Runs the pipeline; any AMP may still receive rows.
  Pipeline pipeline;
  Sink sink;
  std::vector<SpoolId> last_use;  // Released once the step is done.
  Estimate estimate;
  Feedback feedback = Feedback::None;
  // Recursion: if the step produced rows, the plan goes back to the step with this index.
  std::optional<uint32_t> repeat_from;

  bool operator==(const Step&) const = default;
};

using Plan = std::vector<Step>;

}  // namespace ampsim::plans
