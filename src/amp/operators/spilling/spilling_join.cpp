#include "amp/operators/join/join.hpp"
#include "amp/operators/join/join_keys.hpp"
#include "amp/operators/spilling/allowance.hpp"
#include "amp/operators/spilling/part_results.hpp"
#include "amp/operators/spilling/partitioner.hpp"
#include "amp/operators/spilling/spilling.hpp"
#include "amp/operators/spilling/streams.hpp"
#include "expr/analysis.hpp"

namespace ampsim::amp {
namespace {

// A key's word, its slots, its filter bits, and the row's place in its group.
constexpr size_t kJoinBytesPerRow = 48;

bool can_split(const plans::Join& join) {
  const auto is_volatile = [](const plans::JoinKey& key) {
    return expr::is_volatile(key.probe) || expr::is_volatile(key.build);
  };
  return !join.keys.empty() && std::none_of(join.keys.begin(), join.keys.end(), is_volatile) &&
         !(join.residual && expr::is_volatile(*join.residual));
}

OperatorPointer open_whole_join(const plans::Join& join, StageInput probe, StageInput build,
                                StageContext& context) {
  return open_hash_join(join, std::move(probe), set_aside(std::move(build), context.workspace()),
                        context);
}

class SpillingJoin final : public DeferredOperator {
 public:
  SpillingJoin(const plans::Join& join, StageInput probe, StageInput build,
               const StageContext& context)
      : join_(join), probe_(std::move(probe)), build_(std::move(build)), context_(context) {}

 private:
  OperatorPointer start() override {
    Intake intake = take_in(*build_.rows, kJoinBytesPerRow, context_);
    const bool fits = intake.is_all;
    build_ = put_back(std::move(intake), std::move(build_));
    if (fits) return open_hash_join(join_, std::move(probe_), std::move(build_), context_);
    number_both_sides();
    return join_by_parts();
  }

  void number_both_sides() {
    const size_t probe_width = probe_.types.size();
    probe_ = with_row_numbers(std::move(probe_));
    build_ = with_row_numbers(std::move(build_));
    numbered_ = std::make_unique<plans::Join>(
        plans::Join{join_.kind, {plans::SpoolScan{.types = build_.types}}, join_.keys});
    if (!join_.residual) return;
    numbered_->residual = expr::replace_columns(*join_.residual, [&](expr::Expression column) {
      if (column.column >= probe_width) ++column.column;
      return column;
    });
  }

  OperatorPointer join_by_parts() {
    Partitioner build_dealer = partitioner_for(&plans::JoinKey::build);
    const std::vector<SpilledPart> builds = build_dealer.finish(std::move(build_.rows));
    Partitioner probe_dealer = partitioner_for(&plans::JoinKey::probe);
    probe_dealer.deal_like(build_dealer);
    const std::vector<SpilledPart> probes = probe_dealer.finish(std::move(probe_.rows));

    StageContext part_context = context_.for_part();
    PartResults results(context_);
    for (size_t part = 0; part < builds.size(); ++part) {
      const uint64_t rows = builds[part].rows + probes[part].rows;
      if (rows == 0) continue;
      const auto open = builds[part].has_one_key ? open_whole_join : open_spilling_hash_join;
      results.add(open(*numbered_, probes[part].open(probe_.types), builds[part].open(build_.types),
                       part_context),
                  rows);
    }
    return results.merge(plans::output_types(plans::Stage{*numbered_}, probe_.types),
                         row_number_columns());
  }

  Partitioner partitioner_for(expr::Expression plans::JoinKey::*side) {
    std::vector<expr::Expression> keys;
    keys.reserve(join_.keys.size());
    for (const plans::JoinKey& key : join_.keys) keys.push_back(key.*side);
    return {keys, comparison_types(join_.keys), context_};
  }

  // Where the output has them. A build row on its own has no probe row's number, and comes last.
  std::vector<uint32_t> row_number_columns() const {
    const auto last_of_probe = static_cast<uint32_t>(probe_.types.size() - 1);
    const auto last_of_build = static_cast<uint32_t>(build_.types.size() - 1);
    switch (join_.kind) {
      case plans::JoinKind::ProbeSemi:
      case plans::JoinKind::ProbeAnti:
      case plans::JoinKind::ProbeMark: return {last_of_probe};
      case plans::JoinKind::BuildSemi:
      case plans::JoinKind::BuildAnti: return {last_of_build};
      default: return {last_of_probe, last_of_probe + 1 + last_of_build};
    }
  }

  const plans::Join& join_;
  StageInput probe_;
  StageInput build_;
  StageContext context_;
  std::unique_ptr<plans::Join> numbered_;  // The same join, of sides that end with row numbers.
};

}  // namespace

OperatorPointer open_spilling_hash_join(const plans::Join& join, StageInput probe, StageInput build,
                                        StageContext& context) {
  if (!can_split(join)) return open_whole_join(join, std::move(probe), std::move(build), context);
  return std::make_unique<SpillingJoin>(join, std::move(probe), std::move(build), context);
}

}  // namespace ampsim::amp
