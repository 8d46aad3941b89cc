#include "amp/spool/spool_memory.hpp"

#include "amp/exchange/wire_format.hpp"
#include "amp/spool/coalescing.hpp"
#include "amp/spool/spill_file.hpp"

namespace ampsim::amp {
namespace {

// Each file takes one of the process's 65,000 mappings, and is freed only as a whole.
constexpr size_t kSpillFileBytes = size_t{64} << 20;

// What a column costs besides its values.
constexpr size_t kColumnOverheadBytes = 256;

}  // namespace

void SpoolMemory::begin_step(uint64_t memory_limit) {
  // The other half is left for joins, aggregates, sorts and exchange rounds.
  budget_ = memory_limit == UINT64_MAX ? std::nullopt : std::optional(memory_limit / 2);
  spilled_in_step_ = 0;
}

Parcel SpoolMemory::admit(Parcel parcel) {
  if (!budget_) return parcel;
  const uint64_t bytes = wire_bytes(parcel.rows) + parcel.offsets.size() * sizeof(uint32_t) +
                         parcel.rows.width() * kColumnOverheadBytes;
  if (held_ + bytes > *budget_) return spill(parcel);
  parcel.rows = with_compact_text(parcel.rows);
  held_ += bytes;
  parcel.room =
      std::shared_ptr<const void>(nullptr, [this, bytes](const void*) { held_ -= bytes; });
  return parcel;
}

Parcel SpoolMemory::spill(const Parcel& parcel) {
  GrowingBuffer<std::byte> frames;
  encode_parcel(parcel, frames);
  std::shared_ptr<SpillFile> file = open_file_.lock();
  if (!file || !file->has_room_for(frames.size())) {
    const size_t capacity = std::max(kSpillFileBytes, frames.size() + kBufferPadding);
    const auto full = std::exchange(file, std::make_shared<SpillFile>(folder_, capacity));
    if (full) full->seal();
    open_file_ = file;
  }
  spilled_in_step_ += frames.size();
  return decode_parcel(file->append({frames.data(), frames.size()}));
}

}  // namespace ampsim::amp
