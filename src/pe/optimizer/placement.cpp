#include "pe/optimizer/placement.hpp"

#include <algorithm>

namespace ampsim::pe::optimizer {
namespace {

bool is_among(const Expression& value, const std::vector<ColumnId>& columns) {
  return value.is_column() && std::ranges::find(columns, value.column) != columns.end();
}

}  // namespace

bool HashKey::holds(const Expression& value, bool nulls_must_meet) const {
  return is_among(value, equal) || (!nulls_must_meet && is_among(value, equal_or_null));
}

Placement Placement::hashed_on(std::span<const Expression* const> keys, double busiest_share) {
  if (keys.empty()) return on_amp(0);
  Placement placement{.busiest_share = busiest_share};
  for (const Expression* key : keys) {
    HashKey& hash_key = placement.keys.emplace_back();
    if (key->is_column()) hash_key.equal.push_back(key->column);
  }
  return placement;
}

bool Placement::keeps_together(std::span<const Expression> values) const {
  return only_amp || !placing_values(values).empty();
}

std::vector<Expression> Placement::placing_values(std::span<const Expression> values) const {
  std::vector<Expression> placing;
  for (const HashKey& key : keys) {
    const auto found =
        std::ranges::find_if(values, [&](const auto& value) { return key.holds(value, true); });
    if (found == values.end()) return {};
    placing.push_back(*found);
  }
  return placing;
}

bool Placement::is_hashed_on(std::span<const Expression> values) const {
  std::vector<HashKey> unmatched = keys;
  for (const Expression& value : values) {
    const auto match =
        std::ranges::find_if(unmatched, [&](const HashKey& key) { return key.holds(value, true); });
    if (match == unmatched.end()) return false;
    unmatched.erase(match);
  }
  return unmatched.empty();
}

void Placement::let_nulls_stray() {
  for (HashKey& key : keys) {
    key.equal_or_null.insert(key.equal_or_null.end(), key.equal.begin(), key.equal.end());
    key.equal.clear();
  }
}

void Placement::add_copy(ColumnId column, const Expression& value) {
  for (HashKey& key : keys) {
    if (is_among(value, key.equal)) key.equal.push_back(column);
    if (is_among(value, key.equal_or_null)) key.equal_or_null.push_back(column);
  }
}

}  // namespace ampsim::pe::optimizer
