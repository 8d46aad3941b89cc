#include "amp/spool/workspace.hpp"

#include "amp/exchange/wire_format.hpp"
#include "amp/spool/machine_memory.hpp"
#include "core/heap.hpp"
#include "plans/room_limits.hpp"

namespace ampsim::amp {
namespace {

// What a column costs besides its buffers.
constexpr size_t kColumnOverheadBytes = 256;

// A block on disk still has its columns' overhead in memory, which a small one would not repay.
constexpr uint64_t kSmallestBlockBytes = uint64_t{128} << 10;
constexpr uint64_t kLargestBlockBytes = uint64_t{4} << 20;

Parcel with_overhead_counted(Parcel parcel) {
  parcel.room = count_in_heap((parcel.rows.width() + 1) * kColumnOverheadBytes);
  return parcel;
}

}  // namespace

// The third that is left over covers what a rank may use beyond its limit.
Workspace::Workspace(std::string own_folder, int rank_count, int ranks_on_host)
    : own_folder_(std::move(own_folder)),
      default_limit_(available_memory() / 3 * 2 / ranks_on_host),
      limit_(default_limit_),
      disk_(rank_count) {}

Workspace::~Workspace() {
  limit_heap(UINT64_MAX, nullptr);
}

void Workspace::begin_step(const plans::RoomLimits& limits) {
  limit_ = limits.memory.value_or(default_limit_);
  disk_.begin_step(limits.spill_folder.empty() ? own_folder_ : limits.spill_folder, limits.spill);
  limit_heap(limit_, [this](size_t size) { return disk_.map_block(size); });
}

uint64_t Workspace::operator_share() const {
  return (limit_ - std::min(limit_, heap_bytes())) / 2;
}

bool Workspace::is_nearly_full() const {
  return heap_bytes() >= limit_ - limit_ / 8;
}

bool Workspace::has_room_to_keep() const {
  return heap_bytes() < limit_ / 2;
}

uint64_t Workspace::block_bytes() const {
  return std::clamp(limit_ / 64, kSmallestBlockBytes, kLargestBlockBytes);
}

Parcel Workspace::admit(Parcel parcel) {
  return has_room_to_keep() ? with_overhead_counted(std::move(parcel)) : spill(parcel);
}

Parcel Workspace::spill(const Parcel& parcel) {
  GrowingBuffer<std::byte> frames;
  encode_parcel(parcel, frames);
  return with_overhead_counted(decode_parcel(disk_.append({frames.data(), frames.size()})));
}

}  // namespace ampsim::amp
