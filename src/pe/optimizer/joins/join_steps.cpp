#include "pe/optimizer/joins/join_steps.hpp"

#include "core/settings.hpp"
#include "expr/build.hpp"
#include "pe/optimizer/joins/join_stage.hpp"

namespace ampsim::pe::optimizer {
namespace {

using plans::JoinMethod;

constexpr double kGuessMargin = 10;
constexpr ColumnId kUnreferencedColumn = UINT32_MAX;

std::vector<Expression> copies_of(const std::vector<const Expression*>& pointers) {
  std::vector<Expression> copies;
  copies.reserve(pointers.size());
  for (const Expression* expression : pointers) copies.push_back(*expression);
  return copies;
}

bool is_bare_spool(const Stream& stream) {
  return std::holds_alternative<plans::SpoolScan>(stream.pipeline.source) &&
         stream.pipeline.stages.empty();
}

// One join, whose inputs pass through these phases in turn.
class JoinWriter {
 public:
  JoinWriter(const JoinTree& join, const JoinContext& context, Planner& planner)
      : join_(join),
        context_(context),
        planner_(planner),
        steps_(planner.steps()),
        edge_(context.graph.edge(join.inputs[kLeft].tree->relations,
                                 join.inputs[kRight].tree->relations)) {}

  Stream write() && {
    const auto for_both = [&](void (JoinWriter::*phase)(size_t)) {
      (this->*phase)(kLeft);
      (this->*phase)(kRight);
    };
    for (const size_t side : {kLeft, kRight}) {
      streams_[side] = write_joins(*join_.inputs[side].tree, context_, planner_);
    }
    if (join_.choice.method == JoinMethod::RowkeyMerge) find_partition_numbers();
    for_both(&JoinWriter::filter_by_other_keys);
    for_both(&JoinWriter::move);
    for_both(&JoinWriter::narrow_scan);
    for_both(&JoinWriter::put_in_order);
    std::optional<plans::Slicing> slicing = slice_hash_join();
    Stream joined = add_join_stage(std::move(streams_), edge_, join_.choice, partitions_);
    joined.pipeline.stages.back().slicing = std::move(slicing);
    joined.filter(copies_of(edge_.filters));
    return joined;
  }

 private:
  void find_partition_numbers() {
    const size_t side = join_.choice.partitioned;
    StoredTable table = *join_.inputs[side].tree->table;
    partitions_.emplace()[side] = table.partition_number();
    std::vector<logical::PartitionLevel> levels(table.levels.begin(), table.levels.end());
    for (logical::PartitionLevel& level : levels)
      level.number = *edge_.on_other_side(level.number, side);
    table.levels = levels;
    (*partitions_)[other(side)] = table.partition_number();
  }

  // For rows that are read twice, or looked at before the join.
  Stream& spooled(size_t side) {
    if (!is_bare_spool(streams_[side])) streams_[side] = steps_.spool(std::move(streams_[side]));
    steps_.pin(streams_[side].spool());
    return streams_[side];
  }

  void filter_by_other_keys(size_t side) {
    if (join_.inputs[side].narrowing != Narrowing::JoinFilter) return;
    JoinEdge filter{.kind = logical::JoinKind::Semi, .keys = edge_.keys};
    ColumnSet key_columns;
    for (KeyPair& key : filter.keys) {
      key.sides = {key.sides[side], key.sides[other(side)]};
      add_columns_of(*key.sides[kRight], key_columns);
    }
    Stream keys = spooled(other(side));
    keys.keep_only(key_columns);
    const double kept = edge_.matched_share(side, streams_[side].size, keys.size);
    keys = steps_.duplicate(std::move(keys));
    streams_[side] = add_join_stage({std::move(streams_[side]), std::move(keys)}, filter,
                                    {.method = JoinMethod::Filter});
    streams_[side].size.rows = std::max(streams_[side].size.rows * kept, 1.0);
  }

  void move(size_t side) {
    const JoinInput& input = join_.inputs[side];
    Stream& stream = streams_[side];
    if (!join_.inputs[other(side)].hot_values.empty()) return split_by_hot_values(side);
    if (input.move == Move::Stay) {
      const std::optional<uint32_t> amp = stream.placement.only_amp;
      const bool runs_elsewhere = amp && amp != join_.placement.only_amp;
      const bool can_stay_open = context_.settings.fuse_local_steps || stream.is_plain_scan();
      if (runs_elsewhere || !can_stay_open) spooled(side);
      return;
    }
    if (!edge_.keeps_null_keys(side)) drop_null_keys(side);
    stream = input.move == Move::Duplicate
                 ? steps_.duplicate(std::move(stream))
                 : steps_.redistribute(std::move(stream), placing_keys(side), stays_local(side));
  }

  std::vector<Expression> placing_keys(size_t side) const {
    return copies_of(edge_.keys_of(side, join_.placing_keys));
  }

  // They cannot match, and would all go to one AMP.
  void drop_null_keys(size_t side) {
    Stream& stream = streams_[side];
    Conditions conditions;
    for (const KeyPair& key : edge_.keys) {
      const Expression& value = *key.sides[side];
      const ColumnProfile profile = context_.estimator.profile(value);
      if (!value.is_column() || (!profile.nullable && !join_.inputs[side].tree->has_outer_join))
        continue;
      conditions.push_back(expr::make_call("is_not_null", {value}));
      stream.size.rows = std::max(stream.size.rows * (1 - profile.null_share), 1.0);
    }
    stream.filter(std::move(conditions));
  }

  // Whether `side`'s key is one of `owner`'s hot values, by the join's own rules of comparison.
  Expression has_hot_key(size_t side, size_t owner) const {
    const KeyPair& key = edge_.keys[join_.placing_keys.front()];
    Type type = key.sides[owner]->type;
    type.case_specific = type.case_specific || key.sides[other(owner)]->type.case_specific;
    std::vector<Expression> arguments{*key.sides[side]};
    for (const Value& value : join_.inputs[owner].hot_values) {
      arguments.push_back(expr::make_constant(value, type));
    }
    return expr::make_call("in", std::move(arguments));
  }

  std::optional<Expression> stays_local(size_t side) const {
    const JoinInput& input = join_.inputs[side];
    Conditions reasons;
    if (input.keeps_nulls_local) {
      for (Expression& key : placing_keys(side)) {
        reasons.push_back(expr::make_call("is_null", {std::move(key)}));
      }
    }
    if (!input.hot_values.empty()) reasons.push_back(has_hot_key(side, side));
    return reasons.empty() ? std::nullopt : std::optional(expr::make_or(std::move(reasons)));
  }

  // The other side's hot rows stay where they are, so their partners go to every AMP. A NULL key
  // passes neither filter, and could not match.
  void split_by_hot_values(size_t side) {
    const Expression is_hot = has_hot_key(side, other(side));
    Stream hot = spooled(side);
    Stream rest = hot;
    hot.filter({is_hot});
    hot.size.rows = std::max(hot.size.rows / edge_.distinct[side], 1.0) *
                    join_.inputs[other(side)].hot_values.size();
    rest.filter({expr::make_call("not", {is_hot})});
    streams_[side] = join_.inputs[side].move == Move::Stay
                         ? steps_.spool(std::move(rest))
                         : steps_.redistribute(std::move(rest), placing_keys(side));
    steps_.add(std::move(hot),
               plans::SpoolSink{streams_[side].spool(), plans::Movement::Duplicate});
  }

  void narrow_scan(size_t side) {
    const JoinInput& input = join_.inputs[side];
    if (input.narrowing != Narrowing::RowHashes && input.narrowing != Narrowing::Partitions) return;
    const Stream& others = spooled(other(side));
    plans::SpoolLookup lookup{std::get<plans::SpoolScan>(others.pipeline.source)};
    if (input.narrowing == Narrowing::RowHashes) {
      const KeyList keys = *edge_.keys_in_place(side, input.tree->placement, true);
      lookup.values = copies_of(edge_.keys_of(other(side), keys));
    } else {
      const StoredTable& table = *input.tree->table;
      lookup.values = {*edge_.on_other_side(table.levels[input.narrowed_level].number, side)};
      lookup.level = table.shape_of(input.narrowed_level);
    }
    lookup.values = others.locate(std::move(lookup.values));
    std::get<plans::TableScan>(streams_[side].pipeline.source).lookup = std::move(lookup);
  }

  void put_in_order(size_t side) {
    const Ordering ordering = join_.inputs[side].ordering;
    const bool is_read_again =
        join_.choice.method == JoinMethod::SlidingWindow && side == join_.choice.build;
    if (ordering == Ordering::Sorted) {
      Stream& stream = spooled(side);
      const std::vector<Expression> keys =
          copies_of(edge_.keys_of(side, join_.choice.ordering_keys));
      plans::SortByHash sort{stream.locate(keys)};
      if (partitions_) sort.partition = stream.locate((*partitions_)[side]);
      std::optional<plans::Slicing> slicing = slice_sort(side, keys);
      stream.pipeline.stages.push_back({std::move(sort), std::move(slicing)});
      stream.columns.push_back({kUnreferencedColumn, kInteger, "row hash"});
    } else if (ordering != Ordering::AsItComes) {
      auto& scan = std::get<plans::TableScan>(streams_[side].pipeline.source);
      scan.order = partitions_ ? plans::ScanOrder::RowKey : plans::ScanOrder::RowHash;
      if (ordering == Ordering::Windows)
        scan.window_partitions = context_.settings.partition_contexts;
    } else if (is_read_again) {
      spooled(side);
    }
  }

  // Is each of the side's rows where the hash of just these keys puts it, those with NULLs too?
  bool is_placed_by(size_t side, const KeyList& keys) const {
    const JoinInput& input = join_.inputs[side];
    if (input.move == Move::Duplicate || keys.empty()) return false;
    const auto in_place = edge_.keys_in_place(side, input.tree->placement, true);
    return std::ranges::is_permutation(keys, join_.placing_keys) &&
           (input.move == Move::Redistribute ||
            (in_place && std::ranges::is_permutation(*in_place, keys)));
  }

  std::optional<plans::Slicing> slice_sort(size_t side, const std::vector<Expression>& keys) {
    if (partitions_) return std::nullopt;
    Stream& stream = streams_[side];
    std::optional<plans::Slicing> slicing;
    if (is_placed_by(side, join_.choice.ordering_keys)) {
      slicing = planner_.slicer().arrange(stream, keys, stream.busiest_rows());
    }
    return slicing ? slicing : planner_.slicer().deal(stream, keys);
  }

  std::optional<plans::Slicing> slice_hash_join() {
    const size_t build = join_.choice.build;
    if (join_.choice.method != JoinMethod::Hash || join_.choice.is_product ||
        !is_placed_by(kLeft, join_.placing_keys) || !is_placed_by(kRight, join_.placing_keys)) {
      return std::nullopt;
    }
    // Needless slices cost little and missing ones much, so a guess errs on the high side.
    const bool is_guess = join_.inputs[build].tree->size.confidence == Confidence::None;
    const double rows = std::min(join_.inputs[build].busiest_rows * (is_guess ? kGuessMargin : 1),
                                 join_.inputs[other(build)].busiest_rows);
    const uint32_t slices = planner_.slicer().arrange(
        std::array{&streams_[kLeft], &streams_[kRight]}, rows * edge_.cache_lines_of_key());
    if (slices == 1) return std::nullopt;
    return plans::Slicing{slices, streams_[other(build)].locate(placing_keys(other(build))),
                          streams_[build].locate(placing_keys(build))};
  }

  const JoinTree& join_;
  const JoinContext& context_;
  Planner& planner_;
  StepList& steps_;
  const JoinEdge edge_;
  std::array<Stream, 2> streams_;
  std::optional<std::array<Expression, 2>> partitions_;
};

}  // namespace

Stream write_joins(const JoinTree& tree, const JoinContext& context, Planner& planner) {
  Stream stream = tree.is_join() ? JoinWriter(tree, context, planner).write()
                                 : context.graph.relation(first_of(tree.relations)).stream;
  stream.placement = tree.placement;
  stream.size = tree.size;
  stream.keep_only(context.graph.live_columns(tree.relations));
  return stream;
}

}  // namespace ampsim::pe::optimizer
