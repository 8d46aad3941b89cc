#include "expr/evaluation/per_value.hpp"

#include <numeric>
#include <optional>

#include "core/error.hpp"
#include "core/kernel.hpp"
#include "expr/evaluation/per_entry.hpp"

namespace ampsim::expr {
namespace {

// Nearly two centuries of days, and still a table that stays in the cache.
constexpr uint64_t kMostTabulatedValues = 1 << 16;
constexpr uint64_t kMostTabulatedTextBytes = 16 << 20;

template <class Element>
AMPSIM_KERNEL void place_in_table(const Element* values, int64_t least, uint32_t* __restrict places,
                                  size_t count) {
  for (size_t row = 0; row < count; ++row) {
    places[row] = static_cast<uint32_t>(values[row]) - static_cast<uint32_t>(least);
  }
}

class PerValueNode final : public Node {
 public:
  PerValueNode(uint32_t column, NodePointer function)
      : column_(column), function_(std::move(function)) {}

  Vector evaluate(const Batch& batch) override {
    const Vector& values = batch.column(column_);
    if (values.size() > 0 && values.layout() <= Layout::Int64 && !has_failed_) {
      if (!results_ || values.range().min < range_.min || values.range().max > range_.max) {
        consider_tabulating(values);
      }
      if (results_) return look_up(values);
    }
    Vector results = function_->evaluate(Batch(values.size(), {values}));
    if (results.is_text() && values.size() > 0) {
      text_bytes_for_a_value_ = results.pool()->bytes().size() / values.size();
    }
    return results;
  }

  bool is_cheap() const override { return false; }

 private:
  // Each table must be earned by as many rows again, so a range that keeps growing costs little.
  void consider_tabulating(const Vector& values) {
    range_ = results_ || rows_seen_ > 0 ? range_.joined(values.range()) : values.range();
    results_.reset();
    rows_seen_ += values.size();
    const uint64_t span = static_cast<uint64_t>(range_.max) - static_cast<uint64_t>(range_.min);
    if (span >= kMostTabulatedValues || rows_seen_ <= 2 * span + 2) return;
    if (span * text_bytes_for_a_value_ > kMostTabulatedTextBytes) return;
    rows_seen_ = 0;

    // The last place stands for NULL.
    Buffer<int64_t> all(span + 2, range_.min);
    std::iota(all.begin(), all.end() - 2, range_.min);
    all[span] = range_.max;
    Flags nulls(all.size(), 0);
    nulls[span + 1] = 1;
    try {
      const Vector results =
          function_->evaluate(Batch(all.size(), {Vector(all, range_).with_nulls(nulls)}));
      results_ = results.is_text() ? as_dictionary(results) : results.narrowed();
      only_null_gives_null_ = results.may_have_nulls() &&
                              std::equal(nulls.begin(), nulls.end(), results.nulls().begin());
      if (only_null_gives_null_) results_ = results_->with_nulls({});
    } catch (const Error&) {
      has_failed_ = true;  // Perhaps no row has the value that failed: the rows will tell.
    }
  }

  Vector look_up(const Vector& values) const {
    Selection places(values.size());
    values.visit_narrow([&](const auto* elements) {
      place_in_table(elements, range_.min, places.data(), places.size());
    });
    if (only_null_gives_null_) return results_->select(places).with_nulls(values.nulls());
    const auto null_place = static_cast<uint32_t>(results_->size() - 1);
    for (size_t row = 0; row < values.nulls().size(); ++row) {
      places[row] = values.nulls()[row] != 0 ? null_place : places[row];
    }
    return results_->select(places);
  }

  uint32_t column_;
  NodePointer function_;
  Range range_;
  size_t rows_seen_ = 0;  // Since the last table was made.
  size_t text_bytes_for_a_value_ = 0;
  std::optional<Vector> results_;
  bool only_null_gives_null_ = false;
  bool has_failed_ = false;
};

}  // namespace

NodePointer make_per_value_node(uint32_t column, NodePointer function) {
  return std::make_unique<PerValueNode>(column, std::move(function));
}

}  // namespace ampsim::expr
