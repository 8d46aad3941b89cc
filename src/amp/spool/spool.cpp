#include "amp/spool/spool.hpp"

#include "amp/spool/coalescing.hpp"

namespace ampsim::amp {
namespace {

class ShareReader : public Operator {
 public:
  explicit ShareReader(std::vector<Share> shares) : shares_(std::move(shares)) {}

  std::optional<Batch> next() override {
    while (row_ == end_row_) {
      if (!open_next_parcel()) return std::nullopt;
    }
    const size_t count = std::min(end_row_ - row_, kBatchRows);
    return rows_->slice(std::exchange(row_, row_ + count), count);
  }

 private:
  bool open_next_parcel() {
    while (share_ < shares_.size() && parcel_ == shares_[share_].parcels->size()) {
      parcel_ = 0;
      if (++slot_ < shares_[share_].slots) continue;
      slot_ = 0;
      ++share_;
    }
    if (share_ == shares_.size()) return false;
    const Share& share = shares_[share_];
    const Parcel& parcel = (*share.parcels)[parcel_++];
    const uint32_t slot = share.first_slot + slot_;
    rows_ = &parcel.rows;
    row_ = parcel.offsets.empty() ? 0 : parcel.offsets[slot];
    end_row_ = parcel.offsets.empty() ? rows_->rows() : parcel.offsets[slot + 1];
    return true;
  }

  std::vector<Share> shares_;
  size_t share_ = 0;
  uint32_t slot_ = 0;
  size_t parcel_ = 0;  // The next one to open.
  const Batch* rows_ = nullptr;
  size_t row_ = 0;
  size_t end_row_ = 0;
};

}  // namespace

OperatorPointer read_shares(std::vector<Share> shares) {
  return coalesce(std::make_unique<ShareReader>(std::move(shares)));
}

}  // namespace ampsim::amp
