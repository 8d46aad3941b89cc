#pragma once

#include <optional>
#include <span>

#include "pe/optimizer/column_set.hpp"

namespace ampsim::pe::optimizer {

// One of the values whose row hash placed the rows, by the columns known to hold it.
struct HashKey {
  std::vector<ColumnId> equal;
  // These hold it too, unless an outer join made them NULL. Such NULLs may sit on any AMP, so rows
  // can be joined in place on these columns but not grouped.
  std::vector<ColumnId> equal_or_null;

  bool holds(const Expression& value, bool nulls_must_meet) const;

  bool operator==(const HashKey&) const = default;
};

// Where rows are. With no keys and no AMP they are scattered. Duplicated rows exist only as the
// input of a join, which knows that it duplicated them.
struct Placement {
  std::vector<HashKey> keys;
  std::optional<uint32_t> only_amp;
  double busiest_share = 1;  // The expected fraction on the AMP that has most.

  static Placement hashed_on(std::span<const Expression* const> keys, double busiest_share);
  static Placement on_amp(uint32_t amp) { return {.only_amp = amp}; }

  // Are rows that agree in `values` sure to be on one AMP?
  bool keeps_together(std::span<const Expression> values) const;
  // Those of `values` whose row hash placed the rows; none if some key is not among them.
  std::vector<Expression> placing_values(std::span<const Expression> values) const;
  // Is each row on the AMP that the row hash of exactly `values` picks?
  bool is_hashed_on(std::span<const Expression> values) const;

  // Rows whose key is NULL may now be anywhere.
  void let_nulls_stray();
  // Notes that `column` is a copy of `value`.
  void add_copy(ColumnId column, const Expression& value);
};

}  // namespace ampsim::pe::optimizer
