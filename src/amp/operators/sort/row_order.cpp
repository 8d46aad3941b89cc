#include "amp/operators/sort/row_order.hpp"

#include <bit>

#include "amp/operators/rows.hpp"
#include "amp/operators/sort/entry_sorter.hpp"
#include "core/cancellation.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

// Sorts by one digit at a time, most significant first. An entry is a word with a digit at the top
// and a row number at the bottom, which also keeps ties in their order.
class RowSorter {
 public:
  explicit RowSorter(size_t row_count)
      : row_bits_(static_cast<int>(std::bit_width(row_count))),
        order_{consecutive_rows(0, row_count), Flags(row_count, 0)},
        tied_places_(consecutive_rows(0, row_count)) {
    order_.differs[0] = 1;
  }

  RowOrder sort(std::span<const SortColumn> columns) {
    SortDigits digits(columns, 64 - row_bits_);
    while (tied_places_.size() > 1 && !digits.done()) {
      const Selection rows = keep_rows(order_.rows, tied_places_);
      Buffer<uint64_t> entries = digits.next(rows);
      for (size_t index = 0; index < rows.size(); ++index) entries[index] |= rows[index];
      check_cancelled();
      sort_ties(entries);
      check_cancelled();
      record(entries);
      if (!digits.done()) drop_settled_places();
    }
    return order_;
  }

 private:
  void sort_ties(Buffer<uint64_t>& entries) {
    const Flags differs = keep_rows(order_.differs, tied_places_);
    const Selection starts = rows_with_flag(differs.data(), differs.size());
    for (size_t tie = 0; tie < starts.size(); ++tie) {
      const size_t end = tie + 1 < starts.size() ? starts[tie + 1] : entries.size();
      if (end - starts[tie] > 1) sorter_.sort({entries.data() + starts[tie], entries.data() + end});
    }
  }

  void record(const Buffer<uint64_t>& entries) {
    const uint64_t row_mask = (uint64_t{1} << row_bits_) - 1;
    const uint32_t* places = tied_places_.data();
    uint32_t* __restrict rows = order_.rows.data();
    uint8_t* __restrict differs = order_.differs.data();
    uint64_t previous = 0;
    for (size_t index = 0; index < entries.size(); ++index) {
      const uint64_t entry = entries[index];
      rows[places[index]] = static_cast<uint32_t>(entry & row_mask);
      differs[places[index]] |= (entry ^ previous) > row_mask;
      previous = entry;
    }
  }

  // A place is settled when it differs from both its neighbours.
  void drop_settled_places() {
    const uint8_t* differs = order_.differs.data();
    const size_t last_place = order_.rows.size() - 1;
    size_t kept = 0;
    for (const uint32_t place : tied_places_) {
      tied_places_[kept] = place;
      kept += (differs[place] & (place == last_place ? 1 : differs[place + 1])) ^ 1;
    }
    tied_places_.shrink(kept);
  }

  int row_bits_;
  RowOrder order_;
  Selection tied_places_;
  EntrySorter sorter_{row_bits_, EntrySorter::Digits::Any};
};

}  // namespace

RowOrder sort_rows(std::span<const SortColumn> columns, size_t row_count) {
  if (row_count == 0) return {};
  if (row_count >= kNoRow) fail(ErrorCode::LimitExceeded, "One AMP has too many rows to sort.");
  return RowSorter(row_count).sort(columns);
}

std::vector<SortColumn> sort_columns(std::span<const plans::SortKey> keys, const Batch& values) {
  std::vector<SortColumn> columns;
  for (size_t index = 0; index < keys.size(); ++index) {
    const plans::SortKey& key = keys[index];
    columns.push_back(
        {values.column(index), key.value.type.collation(), key.descending, key.nulls_first});
  }
  return columns;
}

}  // namespace ampsim::amp
