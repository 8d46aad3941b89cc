#include "amp/operators/sliced_stage.hpp"

#include "amp/operators/rows.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "amp/spool/addresses.hpp"
#include "amp/spool/spool_writer.hpp"
#include "core/error.hpp"
#include "core/row_hash.hpp"

namespace ampsim::amp {
namespace {

constexpr uint32_t kNoSlice = UINT32_MAX;

// Puts rows in order of slice as a redistribution would, a block at a time.
class Dealer final : public DeferredOperator {
 public:
  Dealer(OperatorPointer rows, std::span<const expr::Expression> keys, StageContext& context)
      : rows_(std::move(rows)),
        keys_(make_projection(keys, context)),
        slice_count_(context.amp_count()),
        workspace_(context.workspace()) {}

 private:
  OperatorPointer start() override {
    auto parcels = std::make_shared<Parcels>();
    while (std::optional<Parcel> block = next_block()) {
      parcels->push_back(workspace_.admit(*std::move(block)));
    }
    rows_.reset();
    return read_shares({{parcels, 0, slice_count_}});
  }

  std::optional<Parcel> next_block() {
    BatchJoiner block;
    GrowingBuffer<Address> slices;
    for (size_t bytes = 0; bytes < workspace_.block_bytes();) {
      const std::optional<Batch> batch = rows_->next();
      if (!batch) break;
      address_by_hash(all_columns(keys_.evaluate(*batch)), slice_count_,
                      slices.extend(batch->rows()));
      block.append(*batch);
      bytes += estimated_bytes(*batch) + batch->rows() * sizeof(Address);
    }
    if (slices.empty()) return std::nullopt;
    const AddressOrder order = order_by_address(slices.finish(), slice_count_);
    return Parcel{block.finish().select(order.rows).gathered(), order.starts};
  }

  OperatorPointer rows_;
  Projection keys_;
  uint32_t slice_count_;
  Workspace& workspace_;
};

// Finds where the slices of an input end. Mostly it need hash only a batch's last row.
class SlicedInput {
 public:
  SlicedInput(StageInput input, std::span<const expr::Expression> keys, StageContext& context)
      : input_(std::move(input)),
        keys_(make_projection(keys, context)),
        slice_count_(context.amp_count()) {}

  const std::vector<Type>& types() const { return input_.types; }

  uint32_t next_slice() { return has_rows() ? slices_of(unread_->slice(0, 1))[0] : kNoSlice; }

  std::optional<Batch> next_in(uint32_t slice) {
    if (!has_rows()) return std::nullopt;
    const size_t rows = unread_->rows();
    if (slices_of(unread_->slice(rows - 1, 1))[0] == slice) return std::exchange(unread_, {});
    const Buffer<uint32_t> slices = slices_of(*unread_);
    ensure(slices[0] >= slice && std::is_sorted(slices.begin(), slices.end()),
           "a sliced stage's input is in order of slice");
    const size_t count = std::upper_bound(slices.begin(), slices.end(), slice) - slices.begin();
    if (count == 0) return std::nullopt;
    return std::exchange(*unread_, unread_->slice(count, rows - count)).slice(0, count);
  }

 private:
  bool has_rows() {
    if (!unread_) unread_ = input_.rows->next();
    return unread_.has_value();
  }

  Buffer<uint32_t> slices_of(const Batch& rows) const {
    Buffer<uint32_t> slices = row_hashes(all_columns(keys_.evaluate(rows)));
    for (uint32_t& slice : slices) slice = amp_of(slice, slice_count_);
    return slices;
  }

  StageInput input_;
  Projection keys_;
  uint32_t slice_count_;
  std::optional<Batch> unread_;
};

class OneSlice final : public Operator {
 public:
  OneSlice(SlicedInput& input, uint32_t slice) : input_(input), slice_(slice) {}

  std::optional<Batch> next() override { return input_.next_in(slice_); }

 private:
  SlicedInput& input_;
  uint32_t slice_;
};

class SlicedStage final : public Operator {
 public:
  SlicedStage(const plans::Slicing& slicing, std::vector<StageInput> inputs, StageOpener open_stage,
              StageContext& context)
      : open_stage_(std::move(open_stage)),
        context_(
            context.for_slices(slicing.slices * (slicing.deals_input ? 1 : context.amp_count()))) {
    for (StageInput& input : inputs) {
      const auto& keys = inputs_.empty() ? slicing.keys : slicing.build_keys;
      if (slicing.deals_input)
        input.rows = std::make_unique<Dealer>(std::move(input.rows), keys, context_);
      inputs_.emplace_back(std::move(input), keys, context_);
    }
  }

  std::optional<Batch> next() override {
    while (stage_ || open_next_slice()) {
      if (std::optional<Batch> batch = stage_->next()) return batch;
      stage_.reset();
      // A join leaves one side unread if the other is empty.
      for (SlicedInput& input : inputs_) {
        while (input.next_slice() == slice_) input.next_in(slice_);
      }
    }
    return std::nullopt;
  }

 private:
  bool open_next_slice() {
    slice_ = kNoSlice;
    for (SlicedInput& input : inputs_) slice_ = std::min(slice_, input.next_slice());
    if (slice_ == kNoSlice) return false;
    std::vector<StageInput> parts;
    parts.reserve(inputs_.size());
    for (SlicedInput& input : inputs_) {
      parts.push_back({std::make_unique<OneSlice>(input, slice_), input.types()});
    }
    stage_ = open_stage_(std::move(parts), context_);
    return true;
  }

  StageOpener open_stage_;
  StageContext context_;
  std::vector<SlicedInput> inputs_;
  uint32_t slice_ = kNoSlice;
  OperatorPointer stage_;
};

}  // namespace

OperatorPointer open_sliced(const plans::Slicing& slicing, std::vector<StageInput> inputs,
                            StageOpener open_stage, StageContext& context) {
  return std::make_unique<SlicedStage>(slicing, std::move(inputs), std::move(open_stage), context);
}

}  // namespace ampsim::amp
