#include "amp/operators/keys/key_table.hpp"

#include <bit>

#include "amp/operators/keys/key_equality.hpp"
#include "amp/operators/rows.hpp"
#include "core/fingerprint.hpp"

namespace ampsim::amp {
namespace {

// Numbering a plain text column costs a look-up of its own, which is cheap only in the cache.
constexpr size_t kMostNumberedStrings = 4 * kBatchRows;

// Clearing an array that fits the cache is repaid by a few rows. A larger one must be well filled.
bool suits_array(uint64_t domain, size_t keys, size_t rows, size_t entries_per_key) {
  return domain <= entries_per_key * keys || domain <= 16 * std::min<size_t>(rows + 16, 1 << 14);
}

// With few AMPs each has many rows to probe with, which repay even a sparse bitmap.
bool suits_bitmap(uint64_t domain, size_t rows, uint32_t amp_count) {
  return domain <= (1 << 23) / amp_count ||
         (domain <= 512 * (rows + 64) && domain <= 64 * rows + (1 << 24));
}

// Adding zero turns -0 into 0.
Vector float_bits(const Vector& floats) {
  Buffer<int64_t> bits(floats.size());
  std::transform(floats.data<double>(), floats.data<double>() + floats.size(), bits.begin(),
                 [](double value) { return std::bit_cast<int64_t>(value + 0.0); });
  return Vector(bits).with_nulls(floats.nulls());
}

// Nothing if a value needs more than 64 bits.
std::optional<std::vector<Range>> measure_ranges(std::span<const Vector> columns) {
  std::vector<Range> ranges;
  for (const Vector& column : columns) {
    const Vector measured = column.with_tight_range();
    if (measured.layout() > Layout::Int64) return std::nullopt;
    ranges.push_back(measured.range());
  }
  return ranges;
}

// A key whose hash belongs to another key tries the next number instead.
Words next_hashes(const Words& hashes, const Selection& rows) {
  Words next = gather(hashes.data(), rows);
  for (uint64_t& hash : next) ++hash;
  return next;
}

}  // namespace

KeyTable::KeyTable(std::vector<Type> types, size_t guessed_keys)
    : types_(std::move(types)), guessed_keys_(guessed_keys), text_numbers_(types_.size()) {
  for (const Type& type : types_) stored_.emplace_back(type.representation());
}

Selection KeyTable::insert(const Batch& keys) {
  if (keys.rows() == 0) return {};
  found_entries_ = {};
  const std::optional<Selection> ids =
      inserted_entries_.ids_of(keys, [this](const Batch& rows) { return insert_rows(rows); });
  return ids ? *ids : insert_rows(keys);
}

Selection KeyTable::insert_rows(const Batch& keys) {
  rows_seen_ += keys.rows();
  Integers integers;
  if ((packing_ || !index_) && is_worth_packing(keys)) {
    integers = as_integers(keys, Purpose::Insert);
    const bool outgrown = packing_ && !packing_->covers(integers);
    if (outgrown) {
      index_.reset();
      ++times_outgrown_;
    }
    if (!index_ || (!is_direct_ && rows_seen_ >= rows_at_next_choice_)) choose_index(integers);
  } else if (packing_ || !index_) {
    switch_to_hashes();
  }
  if (!packing_) return insert_hashes(keys, fingerprints(keys, types_)).ids;
  const Insertion insertion = index_->insert(packing_->pack(integers));
  store(keys, insertion.new_rows);
  return insertion.ids;
}

Insertion KeyTable::insert_all(const Batch& keys, uint32_t amp_count) {
  const size_t rows = keys.rows();
  if (rows == 0) return {};
  Integers integers;
  if (is_worth_packing(keys)) {
    integers = as_integers(keys, Purpose::Insert);
    if (const auto ranges = measure_ranges(integers)) packing_ = KeyPacking::of_ranges(*ranges);
  }
  if (!packing_) {
    index_ = make_fixed_hash_index(rows, 0, 1);
    return insert_hashes(keys, fingerprints(keys, types_));
  }
  const uint64_t domain = packing_->domain();
  if (suits_array(domain, rows, rows, 2)) {
    index_ = make_direct_index(domain);
  } else if (suits_bitmap(domain, rows, amp_count)) {
    index_ = make_bitmap_index(domain);
  } else {
    index_ = make_fixed_hash_index(rows, packing_->word_offset(), amp_count);
  }
  Insertion insertion = index_->insert(packing_->pack(integers));
  size_ = insertion.new_rows.size();
  return insertion;
}

Insertion KeyTable::insert_hashes(const Batch& keys, const Words& hashes) {
  Insertion insertion = index_->insert(hashes);
  store(keys, insertion.new_rows);
  if (insertion.new_rows.size() == keys.rows()) return insertion;
  const Flags differ = differing_keys(keys, stored_keys().select(insertion.ids), types_);
  const Selection collided = rows_with_flag(differ.data(), differ.size());
  if (collided.empty()) return insertion;

  const Insertion retried = insert_hashes(keys.select(collided), next_hashes(hashes, collided));
  scatter(retried.ids, collided, insertion.ids.data());
  GrowingBuffer<uint32_t> new_rows;
  new_rows.append(insertion.new_rows.data(), insertion.new_rows.size());
  for (const uint32_t row : retried.new_rows) new_rows.push_back(collided[row]);
  return {insertion.ids, new_rows.finish()};
}

Matches KeyTable::find(const Batch& keys) {
  if (size_ == 0 || keys.rows() == 0) return {};
  const std::optional<Selection> ids = found_entries_.ids_of(
      keys, [this](const Batch& rows) { return find_rows(rows).for_all_rows(rows.rows()); });
  return ids ? Matches::of_all_rows(*ids) : find_rows(keys);
}

Matches KeyTable::find_rows(const Batch& keys) {
  if (!packing_) return find_hashes(keys, fingerprints(keys, types_));
  return index_->find(packing_->pack(as_integers(keys, Purpose::Find)));
}

Matches KeyTable::find_hashes(const Batch& keys, const Words& hashes) {
  Matches matches = index_->find(hashes);
  if (matches.rows.empty()) return matches;
  const Flags differ =
      differing_keys(keep_rows(keys, matches.rows), stored_keys().select(matches.ids), types_);
  const Selection collided = keep_rows(matches.rows, rows_with_flag(differ.data(), differ.size()));
  if (collided.empty()) return matches;

  Selection ids = matches.for_all_rows(keys.rows());
  const Matches retried = find_hashes(keys.select(collided), next_hashes(hashes, collided));
  scatter(retried.for_all_rows(collided.size()), collided, ids.data());
  return Matches::of_all_rows(ids);
}

void KeyTable::store(const Batch& keys, const Selection& rows) {
  if (rows.empty()) return;
  const Batch added = keep_rows(keys, rows);
  for (size_t index = 0; index < stored_.size(); ++index)
    stored_[index].append(added.column(index));
  size_ += rows.size();
}

Batch KeyTable::stored_keys() {
  Batch keys(size_);
  for (VectorBuilder& column : stored_) keys.add_column(column.peek());
  return keys;
}

Batch KeyTable::take_keys() {
  index_.reset();
  Batch keys(size_);
  for (VectorBuilder& column : stored_) keys.add_column(column.finish());
  return keys;
}

bool KeyTable::is_worth_packing(const Batch& keys) const {
  for (size_t index = 0; index < types_.size(); ++index) {
    const TextPoolPointer& pool = keys.column(index).pool();
    if (!pool) continue;
    if (types_.size() == 1) return false;
    const size_t numbered = text_numbers_[index] ? text_numbers_[index]->size() : 0;
    if (!pool->is_dictionary() && numbered + keys.rows() > kMostNumberedStrings) return false;
  }
  return true;
}

KeyTable::Integers KeyTable::as_integers(const Batch& keys, Purpose purpose) {
  Integers integers;
  for (size_t index = 0; index < types_.size(); ++index) {
    const Vector& column = keys.column(index);
    if (!column.is_text()) {
      integers.push_back(column.layout() == Layout::Float ? float_bits(column) : column);
      continue;
    }
    std::unique_ptr<KeyTable>& numbers = text_numbers_[index];
    if (!numbers) numbers = std::make_unique<KeyTable>(std::vector{types_[index]});
    const Batch text(keys.rows(), {column});
    const Selection ids = purpose == Purpose::Insert
                              ? numbers->insert(text)
                              : numbers->find(text).for_all_rows(text.rows());
    // kNoRow reads as -1, which no stored key has.
    const int64_t least = purpose == Purpose::Insert ? 0 : -1;
    integers.emplace_back(ids.as<int32_t>(),
                          Range{least, static_cast<int64_t>(numbers->size()) - 1});
  }
  return integers;
}

// Makes index_ and packing_ fit both the stored keys and the arriving ones.
void KeyTable::choose_index(const Integers& arriving) {
  rows_at_next_choice_ = rows_seen_ + std::max(size_, kBatchRows);
  const Integers stored = size_ > 0 ? as_integers(stored_keys(), Purpose::Find) : arriving;
  std::optional<std::vector<Range>> ranges = measure_ranges(arriving);
  if (!ranges) return switch_to_hashes();
  // Ranges that keep growing get ever wider margins, so that all the rebuilding stays linear.
  const std::vector<Range> stored_ranges = *measure_ranges(stored);
  for (size_t index = 0; index < stored_ranges.size(); ++index) {
    const Range range = stored_ranges[index].joined((*ranges)[index]);
    (*ranges)[index] = with_margin(range, span_of(range) >> std::max(5 - times_outgrown_, 0));
  }
  const std::optional<KeyPacking> packing = KeyPacking::of_ranges(*ranges);
  const size_t expected_keys = size_ + std::min(arriving.front().size(), kBatchRows);
  is_direct_ = packing && suits_array(packing->domain(),
                                      expected_keys + arriving.front().size() / 8, rows_seen_, 32);
  if (index_ && !is_direct_) return;
  if (!packing) return switch_to_hashes();

  packing_ = is_direct_ ? *packing : packing->widened();
  index_ = is_direct_ ? make_direct_index(packing_->domain())
                      : make_growing_hash_index(std::max(expected_keys, guessed_keys_));
  if (size_ > 0) index_->insert(packing_->pack(stored));
}

void KeyTable::switch_to_hashes() {
  packing_.reset();
  text_numbers_.clear();
  index_ = make_growing_hash_index(std::max(size_, guessed_keys_));
  if (size_ == 0) return;
  // The stored keys must keep their ids, so those that collide are moved on before they count.
  Words hashes = fingerprints(stored_keys(), types_);
  for (;;) {
    const Insertion insertion = index_->insert(hashes);
    if (insertion.new_rows.size() == size_) return;
    for (uint32_t row = 0; row < size_; ++row) {
      hashes[row] += insertion.new_rows[insertion.ids[row]] != row;
    }
    index_ = make_growing_hash_index(size_);
  }
}

}  // namespace ampsim::amp
