#pragma once

#include "plans/operations.hpp"
#include "plans/sources.hpp"

// The work that one AMP does by itself. Expressions refer to the stage's input by position.
namespace ampsim::plans {

struct Stage;

struct Pipeline {
  Source source;
  std::vector<Stage> stages;

  bool operator==(const Pipeline&) const;
};

struct Filter {
  expr::Expression condition;

  bool operator==(const Filter&) const = default;
};

struct Project {
  std::vector<expr::Expression> columns;

  bool operator==(const Project&) const = default;
};

// The stage's input is the probe side. Outer keeps that side's unmatched rows; Semi and Anti give
// only that side's rows, once each.
enum class JoinKind : uint8_t {
  Inner,
  ProbeOuter,
  BuildOuter,
  FullOuter,
  ProbeSemi,
  BuildSemi,
  ProbeAnti,
  BuildAnti,
  ProbeMark,    // Each probe row, then one condition column: whether it has a match.
  ProbeSingle,  // ProbeOuter, but a second match is error 3669.
};

struct JoinKey {
  expr::Expression probe;
  expr::Expression build;
  bool nulls_match = false;

  bool operator==(const JoinKey&) const = default;
};

// An inequality between numbers or dates of the two sides. The residual condition has it too.
struct JoinBound {
  expr::Expression probe;
  expr::Expression build;
  bool build_is_less = false;
  bool is_strict = false;

  bool operator==(const JoinBound&) const = default;
};

enum class JoinMethod : uint8_t {
  Hash,  // Without keys, a product join.
  // The three merges need both inputs in order of the row hash of the ordering keys, and compare
  // the rows of one hash pairwise. They cannot be BuildOuter, BuildSemi or BuildAnti.
  Merge,
  RowkeyMerge,    // The order is by `partitions` first, which must be equal too.
  SlidingWindow,  // Reads the build side again whenever the probe's order restarts. Not FullOuter.
  Nested,         // Runs as Hash; one of its scans looks up the other side's keys.
  Range,          // No keys, but bounds. It is quick if the build side is sorted by one of them.
  Filter,         // Runs as Hash; a semi join that only spares a later join work.
};

// Gives the probe columns, then the build columns (one side only for Semi, Anti and Mark); those
// that nothing reads are never gathered.
struct Join {
  JoinKind kind = JoinKind::Inner;
  Pipeline build;
  std::vector<JoinKey> keys;
  std::optional<expr::Expression> residual;  // Over the probe columns, then the build columns.
  JoinMethod method = JoinMethod::Hash;
  std::vector<uint32_t> ordering_keys;  // Positions in `keys`.
  std::optional<JoinKey> partitions;    // Partition numbers. NULL sorts first and matches nothing.
  bool probe_has_hash = false;          // Its last column, from a SortByHash.
  bool build_has_hash = false;
  std::vector<JoinBound> bounds;  // Only without keys.

  bool operator==(const Join&) const = default;
};

// Gives the keys, then the aggregates. Without keys it gives exactly one row.
struct Aggregate {
  std::vector<expr::Expression> keys;
  std::vector<AggregateCall> aggregates;
  bool combines_partial_results = false;  // The second of two phases. Only EXPLAIN reads it.
  // For the first of two phases: the rows that an AMP expects. If few of them share a key, it may
  // pass each on as a group of its own. 0 forbids that.
  uint64_t first_phase_rows = 0;

  bool operator==(const Aggregate&) const = default;
};

// Stable. Without keys it only limits, and stops reading at the limit.
struct Sort {
  std::vector<SortKey> keys;
  std::optional<uint64_t> limit;

  bool operator==(const Sort&) const = default;
};

// Puts rows in the order that a merge join needs. Stable. Gives the input columns, then the row
// hash less 2^31, so that the join need not touch the keys of rows without a partner.
struct SortByHash {
  std::vector<expr::Expression> keys;
  std::optional<expr::Expression> partition;

  bool operator==(const SortByHash&) const = default;
};

// Gives the input columns, then the calls.
struct Window {
  std::vector<expr::Expression> partition;
  std::vector<SortKey> order;
  std::vector<WindowCall> calls;

  bool operator==(const Window&) const = default;
};

// Drops rows that cannot be among the first `ranks` of their partition, before a window whose other
// rows a QUALIFY discards. It may pass any row on.
struct Contenders {
  std::vector<expr::Expression> partition;
  SortKey order;  // Not text.
  uint32_t ranks = 1;

  bool operator==(const Contenders&) const = default;
};

// A slice is an equal part of an AMP's range of row hashes. If a stage's inputs come in order of
// slice, it can treat each as an AMP of its own, whose work fits the processor's cache.
struct Slicing {
  uint32_t slices = 1;                       // For each AMP; a power of two.
  std::vector<expr::Expression> keys;        // Their row hash placed the input.
  std::vector<expr::Expression> build_keys;  // The same for a join's build side.
  // The input comes in no order and is first dealt out, to slices of the range of all row hashes.
  bool deals_input = false;

  bool operator==(const Slicing&) const = default;
};

struct Stage {
  std::variant<Filter, Project, Join, Aggregate, Sort, SortByHash, Window, Contenders> operation;
  std::optional<Slicing> slicing;

  bool operator==(const Stage&) const = default;
};

std::vector<Type> output_types(const Source& source);
std::vector<Type> output_types(const Stage& stage, std::vector<Type> input);
std::vector<Type> output_types(const Pipeline& pipeline);

}  // namespace ampsim::plans
