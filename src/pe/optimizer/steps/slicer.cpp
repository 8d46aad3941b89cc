#include "pe/optimizer/steps/slicer.hpp"

#include <algorithm>
#include <bit>

#include "core/settings.hpp"
#include "expr/analysis.hpp"

namespace ampsim::pe::optimizer {
namespace {

// On all AMPs together. With more, an exchange round would have too few rows for each.
constexpr uint32_t kMostSlices = 512;
constexpr double kFewestDealtSlices = 64;

uint32_t power_of_two_for(double wanted, uint32_t most) {
  return std::bit_ceil(static_cast<uint32_t>(std::min<double>(wanted, most)));
}

bool keeps_order(const plans::Stage& stage) {
  const auto* join = std::get_if<plans::Join>(&stage.operation);
  if (join == nullptr) return keeps_rows_in_place(stage);
  using enum plans::JoinKind;
  const bool ends_with_build_rows = join->kind == BuildOuter || join->kind == FullOuter ||
                                    join->kind == BuildSemi || join->kind == BuildAnti;
  return !ends_with_build_rows;
}

}  // namespace

Slicer::Slicer(StepList& steps, const Settings& settings, uint32_t amp_count)
    : steps_(steps), slice_rows_(settings.slice_rows), amp_count_(amp_count) {}

uint32_t Slicer::slices_for(double rows_held, uint32_t slice_rows, uint32_t amp_count) {
  const double wanted = rows_held / slice_rows;
  if (wanted < kFewestSlices) return 1;
  const uint32_t most = std::bit_floor(std::max(kMostSlices / amp_count, 1U));
  return power_of_two_for(wanted, most);
}

uint32_t Slicer::most_slices(const Stream& stream) {
  const plans::Source& source = stream.pipeline.source;
  if (const auto* scan = std::get_if<plans::TableScan>(&source)) {
    const bool is_plain = !scan->lookup && !scan->row_hash && scan->order == plans::ScanOrder::Any;
    if (!stream.is_stored_by_hash || !is_plain) return 1;
  } else if (!std::holds_alternative<plans::SpoolScan>(source) ||
             steps_.redistribution_into(stream.spool()) == nullptr) {
    return 1;
  }
  uint32_t most = kMostSlices;
  for (const plans::Stage& stage : stream.pipeline.stages) {
    if (keeps_order(stage)) continue;
    most = stage.slicing && !stage.slicing->deals_input ? std::min(most, stage.slicing->slices) : 1;
  }
  return most;
}

uint32_t Slicer::arrange(std::span<Stream* const> streams, double rows_held) {
  uint32_t slices = slices_for(rows_held, slice_rows_, amp_count_);
  for (const Stream* stream : streams) slices = std::min(slices, most_slices(*stream));
  if (slices == 1) return 1;
  for (Stream* stream : streams) {
    auto* scan = std::get_if<plans::TableScan>(&stream->pipeline.source);
    uint32_t& given = scan ? scan->slices : steps_.redistribution_into(stream->spool())->slices;
    given = std::max(given, slices);
  }
  return slices;
}

std::optional<plans::Slicing> Slicer::arrange(Stream& stream, const std::vector<Expression>& keys,
                                              double rows_held) {
  if (keys.empty() || std::ranges::any_of(keys, expr::is_volatile)) return std::nullopt;
  const uint32_t slices = arrange(std::array{&stream}, rows_held);
  return slices == 1 ? std::nullopt : std::optional(plans::Slicing{slices, stream.locate(keys)});
}

std::optional<plans::Slicing> Slicer::deal(const Stream& stream,
                                           const std::vector<Expression>& keys) const {
  const double wanted = stream.busiest_rows() / slice_rows_;
  if (wanted < kFewestDealtSlices) return std::nullopt;
  return plans::Slicing{power_of_two_for(wanted, kMostSlices), stream.locate(keys), {}, true};
}

}  // namespace ampsim::pe::optimizer
