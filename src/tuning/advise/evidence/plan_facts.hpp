#pragma once

#include "tuning/advise/sql/outline.hpp"
#include "tuning/advise/trial/execution.hpp"

// What a statement's steps and meters show. Steps are numbered from 1, as in EXPLAIN.
namespace ampsim::tuning::advise {

struct ScanFact {
  uint32_t step = 0;  // 0 if the table was not read.
  const plans::TableScan* scan = nullptr;
};

ScanFact scan_of(const Execution& execution, const Source& stored);
std::vector<ScanFact> scans_of(const Execution& execution);
// Directly, or through the spools that it reads.
bool step_draws_on(const Execution& execution, uint32_t step, const Source& stored);

// Rows that a step sent to other AMPs.
struct Move {
  uint32_t step = 0;
  const plans::SpoolSink* sink = nullptr;
  const plans::StepRecord* record = nullptr;
  double rows = 0;       // Every copy counted.
  double most_rows = 0;  // On one AMP.

  bool duplicates() const { return sink->movement == plans::Movement::Duplicate; }
  // It must have a hot key.
  bool is_hot_with_null() const;
  bool is_keyed_on(const Field& field) const;
  // "Step 2 duplicates 150,000 rows on all 2,048 AMPs (9.2 GB)"
  std::string phrase(uint32_t amp_count) const;
};

std::vector<Move> moves_of(const Execution& execution);
// The largest move of rows that come from this source, or from the tables inside it.
std::optional<Move> move_of(const Execution& execution, const Source& source);
// Redistributions in which one value overloads an AMP.
std::vector<Move> skewed_moves(const Execution& execution, uint32_t amp_count);
// "Step 2 redistributes ..., and 800,000 of them have k = 1, so ..."
std::string skew_phrase(const Move& move, uint32_t amp_count);
// Is its skew so great, and on so many rows, that it governs the statement's time?
bool is_crippling(const Move& move, const Execution& execution, uint32_t amp_count);
// Duplications that outweigh reading the statement's tables.
std::vector<Move> large_duplications(const Execution& execution, uint32_t amp_count);
double rows_in_tables(const Execution& execution);

// The step whose row count the optimizer got most wrong, if any was far off.
struct Misestimate {
  uint32_t step = 0;
  std::string phrase;
};
std::optional<Misestimate> misestimate_of(const Execution& execution, uint32_t amp_count);

struct JoinFact {
  uint32_t step = 0;
  const plans::Join* join = nullptr;
  // Of each side's source, without the copies that a duplication made.
  double probe_rows = 0;
  double build_rows = 0;

  // With one row on a side it only hands a value to the other.
  bool is_product() const {
    return join->keys.empty() && join->method == plans::JoinMethod::Hash &&
           std::min(probe_rows, build_rows) > 1;
  }
};

std::vector<JoinFact> joins_of(const Execution& execution, uint32_t amp_count);

// How a table's rows lie on the AMPs.
struct Layout {
  double rows = 0;
  double most_rows = 0;  // On one AMP.
  double skew = 0;
  double rows_per_hash = 0;  // On average.
};

Layout layout_of(const pe::Table& table, uint32_t amp_count);

}  // namespace ampsim::tuning::advise
