#pragma once

#include <array>

#include "pe/optimizer/estimates/estimator.hpp"
#include "pe/optimizer/placement.hpp"

namespace ampsim::pe::optimizer {

// Indexes for what a join has of both its inputs.
inline constexpr size_t kLeft = 0;
inline constexpr size_t kRight = 1;

inline size_t other(size_t side) {
  return 1 - side;
}

struct KeyPair {
  std::array<const Expression*, 2> sides;
  bool nulls_match = false;
};

// A residual condition that says of two numbers or dates which is the smaller.
struct BoundPair {
  std::array<const Expression*, 2> sides;
  size_t lesser = kLeft;
  bool is_strict = false;
};

// Indexes into an edge's keys.
using KeyList = std::vector<size_t>;

// All that holds between two disjoint sets of relations.
struct JoinEdge {
  logical::JoinKind kind = logical::JoinKind::Inner;
  const logical::Column* mark = nullptr;
  std::vector<KeyPair> keys;
  std::vector<const Expression*> residual;
  std::vector<BoundPair> bounds;
  std::vector<const Expression*> filters;  // On the result of a join that is not Inner.
  double residual_share = 1;
  double filter_share = 1;
  double key_share = 1;  // Of all pairs of rows, those that agree in the keys.
  std::array<double, 2> distinct{1, 1};
  Confidence confidence = Confidence::Low;

  std::vector<const Expression*> keys_of(size_t side, const KeyList& list) const;
  KeyList all_keys() const;
  double cache_lines_of_key() const { return cache_lines_of(keys_of(kLeft, all_keys())); }
  // The keys whose values on this side are the ones that placed its rows, if there are such. With
  // `exactly`, rows whose key is NULL must be where that hashes too.
  std::optional<KeyList> keys_in_place(size_t side, const Placement& placement, bool exactly) const;
  // An expression over one side's key columns, as the same over the other side's. Absent if it uses
  // any other column, or might fail on the other side's values.
  std::optional<Expression> on_other_side(const Expression& expression, size_t side) const;
  // Does the join give a row of this side even if it has no match?
  bool preserves(size_t side) const;
  // Can a row of this side count although its key is NULL?
  bool keeps_null_keys(size_t side) const;

  Size result_size(Size left, Size right) const;
  // The share of this side's rows that have a match.
  double matched_share(size_t side, Size own, Size others) const;
};

}  // namespace ampsim::pe::optimizer
