#include "amp/amp.hpp"

#include "amp/generated_rows.hpp"
#include "amp/load/file_scan.hpp"
#include "amp/operators/stages.hpp"
#include "core/cancellation.hpp"
#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "core/overloaded.hpp"
#include "core/readable.hpp"

namespace ampsim::amp {
namespace {

class RowCounter : public Operator {
 public:
  RowCounter(OperatorPointer input, uint64_t& count) : input_(std::move(input)), count_(count) {}

  std::optional<Batch> next() override {
    check_cancelled();
    std::optional<Batch> batch = input_->next();
    if (batch) count_ += batch->rows();
    return batch;
  }

 private:
  OperatorPointer input_;
  uint64_t& count_;
};

OperatorPointer count_rows(OperatorPointer input, uint64_t& count) {
  return std::make_unique<RowCounter>(std::move(input), count);
}

}  // namespace

Amp::Amp(RankStorage& storage, Workspace& workspace, uint32_t number)
    : amp_count_(storage.database().amp_count),
      store_(storage, number),
      workspace_(&workspace),
      meters_{.amp = number} {}

void Amp::begin_step(const plans::RunStep& command) {
  meters_ = {.amp = number()};
  for (const auto& [id, spool] : spools_) meters_.spool_held += spool.counted_bytes;
  spool_limit_ = command.spool_limit;
  is_producer_ = command.step.only_amp.value_or(number()) == number();
}

std::optional<plans::AmpMeters> Amp::end_step(const plans::Step& step) {
  for (const plans::SpoolId id : step.last_use) spools_.erase(id);
  // A lookup that brought this AMP no values is work for other AMPs only.
  const auto* scan = std::get_if<plans::TableScan>(&step.pipeline.source);
  const bool was_not_asked = scan != nullptr && scan->lookup && meters_.rows_read == 0 &&
                             meters_.rows_produced == 0 && meters_.io_count == 0;
  if ((!is_producer_ || was_not_asked) && meters_.rows_kept == 0) return std::nullopt;
  meters_.io_count += counted_blocks(meters_.spool_written);
  return meters_;
}

OperatorPointer Amp::open(const plans::Pipeline& pipeline) {
  const SourceOpener opener = [this](const plans::Source& source) { return open_source(source); };
  return count_rows(open_pipeline(pipeline, opener, stage_context()), meters_.rows_produced);
}

OperatorPointer Amp::open_source(const plans::Source& source) {
  return std::visit(
      Overloaded{
          [&](const plans::TableScan& scan) {
            return store_.scan(scan, meters_,
                               scan.lookup ? open_spool(scan.lookup->spool.spool) : nullptr);
          },
          [&](const plans::SpoolScan& scan) { return open_spool(scan.spool); },
          [&](const plans::SeriesScan& scan) { return open_series(scan, amp_count_, meters_); },
          [&](const plans::ValuesScan& scan) { return open_values(scan, meters_); },
          [&](const plans::FileScan& scan) {
            return count_rows(open_file_scan(scan, number(), amp_count_), meters_.rows_read);
          }},
      source);
}

OperatorPointer Amp::open_spool(plans::SpoolId id) {
  const auto found = spools_.find(id);
  if (found == spools_.end()) return read_shares({});
  // All of it is counted at once: where a reader stops early depends on how batches were cut.
  const Spool& spool = found->second;
  meters_.rows_read += spool.rows;
  meters_.io_count += counted_blocks(spool.counted_bytes);
  return read_shares(spool.shares);
}

void Amp::charge_spool(uint64_t rows, uint64_t counted_bytes) {
  meters_.rows_kept += rows;
  meters_.spool_written += counted_bytes;
  meters_.spool_held += counted_bytes;
}

void Amp::check_spool_limit() const {
  if (meters_.spool_held <= spool_limit_) return;
  fail(ErrorCode::NoSpoolSpace, "No more spool space on AMP {}, whose share of the limit is {}.",
       number(), readable_bytes(static_cast<double>(spool_limit_)));
}

void Amp::keep_in_spool(plans::SpoolId id, Share share) {
  if (meters_.rows_kept == 0) return;
  Spool& spool = spools_[id];
  spool.shares.push_back(std::move(share));
  spool.rows += meters_.rows_kept;
  spool.counted_bytes += meters_.spool_written;
}

}  // namespace ampsim::amp
