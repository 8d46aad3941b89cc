#include "amp/operators/join/ordered_input.hpp"

#include "amp/operators/rows.hpp"
#include "amp/spool/workspace.hpp"
#include "core/error.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

template <class Number>
AMPSIM_KERNEL void add_changes(const Number* values, size_t count, uint8_t* __restrict changes) {
  for (size_t row = 1; row < count; ++row) changes[row] |= values[row] != values[row - 1];
}

// NULL sorts first.
Buffer<int64_t> partition_numbers(const Vector& partitions) {
  Buffer<int64_t> numbers = partitions.elements<int64_t>();
  if (!partitions.may_have_nulls()) return numbers;
  Buffer<int64_t> with_nulls(numbers.size());
  for (size_t row = 0; row < numbers.size(); ++row) {
    with_nulls[row] = partitions.is_null(row) ? INT64_MIN : numbers[row];
  }
  return with_nulls;
}

PlacedRows slice_runs(const PlacedRows& whole, size_t first_run, size_t end_run) {
  const size_t first = whole.first_row(first_run);
  const size_t count = whole.first_row(end_run) - first;
  Flags changes(count, 0);
  for (size_t run = first_run; run < end_run; ++run)
    changes[whole.runs.first_rows[run] - first] = 1;
  return {whole.rows.slice(first, count), whole.keys.slice(first, count), runs_between(changes),
          whole.places.slice(first_run, end_run - first_run)};
}

}  // namespace

OrderedInput::OrderedInput(const plans::Join& join, expr::Expression plans::JoinKey::*side,
                           StageInput input, StageContext& context)
    : join_(join),
      has_hash_(side == &plans::JoinKey::probe ? join.probe_has_hash : join.build_has_hash),
      input_(std::move(input)),
      workspace_(context.workspace()) {
  for (const plans::JoinKey& key : join.keys) keys_.add(key.*side, context);
  if (join.partitions) keys_.add(*join.partitions.*side, context);
}

void OrderedInput::restart(OperatorPointer rows) {
  input_.rows = std::move(rows);
  read_ahead_.clear();
  last_read_ = kFirstPlace;
}

std::optional<PlacedRows> OrderedInput::next() {
  const std::optional<Batch> rows = input_.rows->next();
  if (!rows) return std::nullopt;
  return place(*rows, keys_.evaluate(*rows));
}

Buffer<uint32_t> OrderedInput::hashes_of(const Batch& rows, const Batch& keys) const {
  if (!has_hash_) return row_hashes(all_columns(keys.project(join_.ordering_keys)));
  const Buffer<int32_t> given = rows.column(rows.width() - 1).elements<int32_t>();
  Buffer<uint32_t> hashes(given.size());
  std::transform(given.begin(), given.end(), hashes.begin(),
                 [](int32_t hash) { return hash ^ INT32_MIN; });
  return hashes;
}

PlacedRows OrderedInput::place(Batch rows, Batch keys) const {
  const Buffer<uint32_t> hashes = hashes_of(rows, keys);
  Flags changes(hashes.size(), 0);
  changes[0] = 1;
  add_changes(hashes.data(), hashes.size(), changes.data());
  Buffer<int64_t> partitions;
  if (join_.partitions) {
    partitions = partition_numbers(keys.column(join_.keys.size()));
    add_changes(partitions.data(), partitions.size(), changes.data());
  }

  PlacedRows placed{std::move(rows), std::move(keys), runs_between(changes)};
  const Selection& first_rows = placed.runs.first_rows;
  placed.places.hashes = keep_rows(hashes, first_rows);
  if (join_.partitions) placed.places.partitions = keep_rows(partitions, first_rows);
  return placed;
}

// A batch is passed on as it is, but for a run that goes on in the next batch.
std::optional<PlacedRows> OrderedInput::next_whole_runs() {
  if (!has_read_ahead(1)) return std::nullopt;
  PlacedRows& front = read_ahead_.front();
  if (!has_read_ahead(2) || read_ahead_[1].places[0] != front.last_place()) {
    PlacedRows whole = std::move(front);
    read_ahead_.pop_front();
    return whole;
  }
  const size_t last_run = front.run_count() - 1;
  if (last_run == 0) return collect_split_run();
  PlacedRows whole = slice_runs(front, 0, last_run);
  front = slice_runs(front, last_run, last_run + 1);
  return whole;
}

PlacedRows OrderedInput::collect_split_run() {
  const MergePlace shared = read_ahead_.front().places[0];
  std::vector<Batch> rows;
  std::vector<Batch> keys;
  // Most runs end in the next batch, but a hot key's can outgrow the memory.
  const auto kept = [&](Batch piece) {
    return rows.size() < 2 ? piece : workspace_.admit({std::move(piece)}).rows;
  };
  while (has_read_ahead(1) && read_ahead_.front().places[0] == shared) {
    PlacedRows& front = read_ahead_.front();
    rows.push_back(kept(front.rows.slice(0, front.first_row(1))));
    keys.push_back(kept(front.keys.slice(0, front.first_row(1))));
    if (front.run_count() == 1) {
      read_ahead_.pop_front();
    } else {
      front = slice_runs(front, 1, front.run_count());
    }
  }
  return place(concatenate(rows, input_.types), concatenate(keys, keys_.types()));
}

bool OrderedInput::has_read_ahead(size_t batches) {
  while (read_ahead_.size() < batches) {
    std::optional<PlacedRows> placed = next();
    if (!placed) return false;
    const MergePlaces& places = placed->places;
    ensure(places[0] >= last_read_ && places.rising_count() == places.size(),
           "a merge join's build side is in order");
    last_read_ = placed->last_place();
    read_ahead_.push_back(*std::move(placed));
  }
  return true;
}

}  // namespace ampsim::amp
