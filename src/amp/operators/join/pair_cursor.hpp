#pragma once

#include "amp/operators/keys/word_index.hpp"

namespace ampsim::amp {

class PairSieve;

// Positions of rows that may belong together, with the probe rows in order.
struct RowPairs {
  Selection probe;
  Selection build;

  size_t size() const { return probe.size(); }
  RowPairs keep(const Selection& positions) const;
};

// Build rows in numbered groups, such as those of one key.
struct RowGroups {
  Selection starts;  // Where each begins in `rows`, then their end. Empty if each has one row.
  Selection rows;    // Without `starts` it may be empty too: then a group's number is its row.

  bool is_unique() const { return starts.empty(); }
};

// Pairs probe rows with every row of their groups, or with those that a sieve lets through, a
// bounded number at a time.
class PairCursor {
 public:
  PairCursor() = default;
  PairCursor(RowGroups groups, Matches matches)
      : groups_(std::move(groups)), matches_(std::move(matches)) {}
  PairCursor(const PairSieve& sieve, size_t probe_rows)
      : sieve_(&sieve), matches_{consecutive_rows(0, probe_rows), Selection(probe_rows, 0)} {}

  RowPairs next();
  bool done() const { return position_ == matches_.rows.size(); }
  // Whether no probe row is in more than one pair.
  bool is_unique() const { return sieve_ == nullptr && groups_.is_unique(); }

  // Before any next(): each row's first pair, and then a way to do without a row's other pairs.
  RowPairs first_pairs() const;
  void skip_rows(const Flags& skipped);

  // Until done(): the first probe row with pairs still to come, and a way to do without them.
  uint32_t current_row() const { return matches_.rows[position_]; }
  void skip_current_row();

 private:
  size_t add_from_groups(RowPairs& pairs);
  size_t add_from_sieve(RowPairs& pairs);
  RowPairs first_sifted_pairs() const;

  const PairSieve* sieve_ = nullptr;
  RowGroups groups_;
  Matches matches_;
  size_t position_ = 0;
  uint32_t partners_passed_ = 0;  // Of the current row's group, or of all build rows.
};

}  // namespace ampsim::amp
