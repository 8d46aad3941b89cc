#include "amp/spool/free_space.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/host.hpp"
#include "core/readable.hpp"

namespace ampsim::amp {
namespace {

// The reserve is whichever of these is less.
constexpr uint64_t kReserveFraction = 20;
constexpr uint64_t kReserveForEachRank = uint64_t{1} << 30;

// Several times in each segment, and never for a small result.
constexpr size_t kRowsBetweenSpaceChecks = 64 * kBatchRows;

class RoomChecker final : public Operator {
 public:
  RoomChecker(OperatorPointer rows, std::string folder, int rank_count)
      : rows_(std::move(rows)), folder_(std::move(folder)), rank_count_(rank_count) {}

  std::optional<Batch> next() override {
    if (unchecked_rows_ >= kRowsBetweenSpaceChecks) check();
    std::optional<Batch> batch = rows_->next();
    if (batch) unchecked_rows_ += batch->rows();
    return batch;
  }

 private:
  void check() {
    unchecked_rows_ = 0;
    const FreeSpace free = free_space_in(folder_, rank_count_);
    most_free_ = std::max(most_free_, free.bytes);
    if (free.bytes >= std::max(most_free_ / 2, free.reserve)) return;
    fail(ErrorCode::NoSpoolSpace, "No more space in {} on {}: the last {} are kept free.", folder_,
         host_name(), readable_bytes(static_cast<double>(free.bytes)));
  }

  OperatorPointer rows_;
  std::string folder_;
  int rank_count_;
  size_t unchecked_rows_ = 0;
  uint64_t most_free_ = 0;
};

}  // namespace

FreeSpace free_space_in(const std::string& folder, int rank_count) {
  const std::filesystem::space_info disk = std::filesystem::space(folder);
  return {disk.available,
          std::min<uint64_t>(disk.capacity / kReserveFraction, kReserveForEachRank * rank_count)};
}

OperatorPointer while_there_is_room(OperatorPointer rows, std::string folder, int rank_count) {
  return std::make_unique<RoomChecker>(std::move(rows), std::move(folder), rank_count);
}

}  // namespace ampsim::amp
