#include "amp/operators/spilling/partitioner.hpp"

#include "amp/spool/addresses.hpp"
#include "amp/spool/spool_writer.hpp"
#include "amp/storage/writing/text_encoding.hpp"
#include "core/fingerprint.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

// One split serves 32 times the memory, two a thousand times. More parts would each get only
// crumbs of a block.
constexpr int kPartBits = 5;
constexpr uint8_t kLonePart = 1 << kPartBits;
constexpr size_t kPartCount = kLonePart + 1;

// The value that more than half have, if there is one: Boyer and Moore's vote.
uint64_t likely_majority(const Buffer<uint64_t>& values) {
  uint64_t candidate = 0;
  int64_t lead = 0;
  for (const uint64_t value : values) {
    if (lead == 0) candidate = value;
    lead += value == candidate ? 1 : -1;
  }
  return candidate;
}

// Otherwise each part's strings would lie all over the block.
Batch with_text_in_order(const Batch& rows) {
  Batch ordered(rows.rows());
  for (size_t index = 0; index < rows.width(); ++index) {
    const Vector& column = rows.column(index);
    const bool is_plain_text = column.is_text() && !column.pool()->is_dictionary();
    ordered.add_column(
        is_plain_text ? Vector::of_text(in_row_order(column)).with_nulls(column.nulls()) : column);
  }
  return ordered;
}

}  // namespace

Partitioner::Partitioner(std::span<const expr::Expression> keys, std::vector<Type> key_types,
                         StageContext& context)
    : workspace_(context.workspace()),
      keys_(make_projection(keys, context)),
      key_types_(std::move(key_types)),
      depth_(context.depth()) {}

void Partitioner::add(const Batch& rows) {
  const Buffer<uint64_t> hashes = fingerprints(keys_.evaluate(rows), key_types_);
  hashes_.append(hashes.data(), hashes.size());
  block_.append(rows);
  block_bytes_ += estimated_bytes(rows) + hashes.size() * sizeof(uint64_t);
  if (block_bytes_ >= workspace_.block_bytes()) write_block();
}

std::vector<SpilledPart> Partitioner::finish(OperatorPointer rest) {
  while (const std::optional<Batch> batch = rest ? rest->next() : std::nullopt) add(*batch);
  rest.reset();
  if (block_.rows() > 0) write_block();
  const auto parcels = std::make_shared<const Parcels>(std::move(parcels_));
  std::vector<SpilledPart> parts;
  for (uint32_t slot = 0; slot < kPartCount; ++slot) {
    SpilledPart& part = parts.emplace_back(SpilledPart{{parcels, slot}, 0, slot == kLonePart});
    for (const Parcel& parcel : *parcels)
      part.rows += parcel.offsets[slot + 1] - parcel.offsets[slot];
  }
  return parts;
}

void Partitioner::write_block() {
  const Buffer<uint64_t> hashes = hashes_.finish();
  if (!lone_hash_) lone_hash_ = likely_majority(hashes);
  // Each depth mixes the hashes anew, since the rows of one part agreed in the last mix.
  const uint64_t salt = hash_integer(depth_ + 1);
  Buffer<Address> part_of_row(hashes.size());
  for (size_t row = 0; row < hashes.size(); ++row) {
    const uint64_t mixed = hash_integer(static_cast<int64_t>(hashes[row] ^ salt));
    part_of_row[row] = hashes[row] == *lone_hash_ ? kLonePart : mixed >> (64 - kPartBits);
  }
  const auto [order, offsets] = order_by_address(part_of_row, kPartCount);
  parcels_.push_back(
      workspace_.spill({with_text_in_order(block_.finish().select(order)), offsets}));
  block_bytes_ = 0;
}

}  // namespace ampsim::amp
