#include "amp/operators/join/join.hpp"

#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/join/join_table.hpp"
#include "amp/operators/rows.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

using plans::JoinKind;

// What a kind of join gives of one side's rows, apart from those in pairs.
enum class Alone : uint8_t { None, Matched, Unmatched, All };

struct JoinOutput {
  bool pairs = false;
  Alone probe = Alone::None;
  Alone build = Alone::None;
};

JoinOutput output_of(JoinKind kind) {
  switch (kind) {
    case JoinKind::Inner: return {.pairs = true};
    case JoinKind::ProbeSingle:
    case JoinKind::ProbeOuter: return {.pairs = true, .probe = Alone::Unmatched};
    case JoinKind::BuildOuter: return {.pairs = true, .build = Alone::Unmatched};
    case JoinKind::FullOuter: return {true, Alone::Unmatched, Alone::Unmatched};
    case JoinKind::ProbeSemi: return {.probe = Alone::Matched};
    case JoinKind::BuildSemi: return {.build = Alone::Matched};
    case JoinKind::ProbeAnti: return {.probe = Alone::Unmatched};
    case JoinKind::BuildAnti: return {.build = Alone::Unmatched};
    case JoinKind::ProbeMark: return {.probe = Alone::All};
  }
  return {};
}

Batch null_row(std::span<const Type> types) {
  Batch row(1);
  for (const Type& type : types) row.add_column(Vector::repeat({}, type.representation(), 1));
  return row;
}

// Shares the pools and ranges of `rows`, so that adding it to them copies no text.
Batch null_row_like(const Batch& rows) {
  Batch row(1);
  for (size_t index = 0; index < rows.width(); ++index) {
    row.add_column(rows.column(index).slice(0, 1).with_nulls(Flags(1, 1)));
  }
  return row;
}

void set_flags(const Selection& rows, Flags& flags) {
  uint8_t* __restrict flag = flags.data();
  for (const uint32_t row : rows) flag[row] = 1;
}

Batch rows_alone(const Batch& rows, const Flags& matched, Alone which) {
  if (which == Alone::All) {
    Batch marked = rows;
    marked.add_column(Vector::of_flags(matched));
    return marked;
  }
  const auto pick = which == Alone::Matched ? rows_with_flag : rows_without_flag;
  return keep_rows(rows, pick(matched.data(), matched.size()));
}

class JoinOperator final : public ChunkedOperator {
 public:
  JoinOperator(const plans::Join& join, StageInput probe, StageInput build, StageContext& context)
      : join_(join),
        output_(output_of(join.kind)),
        probe_input_(std::move(probe)),
        build_input_(std::move(build)),
        amp_count_(context.amp_count()) {
    for (const plans::JoinKey& key : join.keys) {
      probe_keys_.add(key.probe, context);
      build_keys_.add(key.build, context);
    }
    if (join.residual) residual_ = expr::compile_predicate(*join.residual, context.next_seed());
  }

 private:
  std::optional<Batch> next_chunk() override {
    if (!table_) build();
    if (!cursor_.done()) return continue_probe();
    if (!probe_input_.rows) return std::nullopt;
    const bool decided = build_rows_ == 0 && output_.probe <= Alone::Matched;
    if (std::optional<Batch> batch = decided ? std::nullopt : probe_input_.rows->next()) {
      probe_ = *std::move(batch);
      return start_probe();
    }
    probe_input_.rows.reset();
    return build_rows_alone();
  }

  // Otherwise it is enough to know which keys the two sides share.
  bool needs_pairs() const { return output_.pairs || residual_; }
  bool pads_probe_rows() const { return output_.pairs && output_.probe == Alone::Unmatched; }

  void build() {
    std::vector<Batch> parts = build_input_.read_parts();
    build_input_.rows.reset();
    for (const Batch& part : parts) build_rows_ += part.rows();
    if (pads_probe_rows()) {
      parts.push_back(parts.empty() ? null_row(build_input_.types) : null_row_like(parts.back()));
    }
    build_ = concatenate(parts, build_input_.types);
    parts.clear();

    const Batch keys = build_rows_ > 0 ? build_keys_.evaluate(real_build_rows()) : Batch();
    table_.emplace(join_.keys, keys, amp_count_);
    if (needs_pairs()) table_->group_rows();
    if (output_.build != Alone::None) {
      build_matched_ = Flags(needs_pairs() ? build_rows_ : table_->key_count(), 0);
    }
  }

  Batch real_build_rows() const { return build_.slice(0, build_rows_); }

  Batch start_probe() {
    Matches matches = table_->find(probe_keys_.evaluate(probe_));
    if (!needs_pairs() && output_.probe == Alone::Matched) return keep_rows(probe_, matches.rows);
    if (output_.probe != Alone::None) probe_matched_ = Flags(probe_.rows(), 0);
    if (needs_pairs()) {
      cursor_ = PairCursor(*table_, std::move(matches));
      padded_rows_ = 0;
      return continue_probe();
    }
    if (output_.probe == Alone::None) {
      set_flags(matches.ids, build_matched_);
      return Batch();
    }
    set_flags(matches.rows, probe_matched_);
    return rows_alone(probe_, probe_matched_, output_.probe);
  }

  Batch continue_probe() {
    RowPairs pairs = cursor_.next();
    if (residual_ && pairs.size() > 0) {
      const Selection passed = residual_->matching_rows(joined(pairs));
      pairs = {keep_rows(pairs.probe, passed), keep_rows(pairs.build, passed)};
    }
    if (join_.kind == JoinKind::ProbeSingle) refuse_second_matches(pairs.probe);
    if (output_.probe != Alone::None) set_flags(pairs.probe, probe_matched_);
    if (output_.build != Alone::None) set_flags(pairs.build, build_matched_);

    if (output_.pairs) return joined(pads_probe_rows() ? with_unmatched_rows(pairs) : pairs);
    if (output_.probe == Alone::None) return Batch();
    if (!cursor_.done() && probe_matched_[cursor_.current_row()] != 0) cursor_.skip_current_row();
    return cursor_.done() ? rows_alone(probe_, probe_matched_, output_.probe) : Batch();
  }

  void refuse_second_matches(const Selection& probe_rows) {
    for (const uint32_t row : probe_rows) {
      if (std::exchange(probe_matched_[row], 1) != 0) {
        fail(ErrorCode::SeveralSubqueryRows, "More than one value was returned by a subquery.");
      }
    }
  }

  // Pairs each probe row that can no longer match with the row of NULLs. Such rows keep their
  // places, or the order would depend on where the batches end.
  RowPairs with_unmatched_rows(const RowPairs& pairs) {
    const size_t settled = cursor_.done() ? probe_.rows() : cursor_.current_row();
    const size_t first = std::exchange(padded_rows_, settled);
    const Selection unmatched = rows_without_flag(probe_matched_.data() + first, settled - first);
    if (unmatched.empty()) return pairs;
    const auto null_row = static_cast<uint32_t>(build_rows_);
    const size_t count = pairs.size() + unmatched.size();
    RowPairs merged{Selection(count), Selection(count, null_row)};
    if (table_->is_unique()) {
      scatter(pairs.build, pairs.probe, merged.build.data());
      return {consecutive_rows(0, count), merged.build};
    }
    size_t pair = 0;
    for (size_t index = 0; index < count; ++index) {
      const size_t padded = index - pair;
      const size_t lone_row = padded < unmatched.size() ? first + unmatched[padded] : kNoRow;
      const bool is_pair = pair < pairs.size() && pairs.probe[pair] < lone_row;
      merged.probe[index] = is_pair ? pairs.probe[pair] : static_cast<uint32_t>(lone_row);
      if (is_pair) merged.build[index] = pairs.build[pair++];
    }
    return merged;
  }

  Batch joined(const RowPairs& pairs) const {
    if (pairs.size() == 0) return Batch();
    Batch rows = table_->is_unique() ? keep_rows(probe_, pairs.probe) : probe_.select(pairs.probe);
    rows.add_columns(build_.select(pairs.build));
    return rows;
  }

  Batch build_rows_alone() const {
    if (output_.build == Alone::None || build_rows_ == 0) return Batch();
    const Flags matched =
        needs_pairs() ? build_matched_ : gather(build_matched_.data(), table_->key_of_row());
    Batch alone = rows_alone(real_build_rows(), matched, output_.build);
    if (!output_.pairs) return alone;
    Batch padded = null_row(probe_input_.types).select(Selection(alone.rows(), 0));
    padded.add_columns(alone);
    return padded;
  }

  const plans::Join& join_;
  JoinOutput output_;
  StageInput probe_input_;
  StageInput build_input_;
  Projection probe_keys_;
  Projection build_keys_;
  std::unique_ptr<expr::Predicate> residual_;
  uint32_t amp_count_;

  Batch build_;  // Ends with an extra row of NULLs if pads_probe_rows().
  size_t build_rows_ = 0;
  std::optional<JoinTable> table_;
  Flags build_matched_;  // By row if needs_pairs(), otherwise by key.

  Batch probe_;
  PairCursor cursor_;
  Flags probe_matched_;
  size_t padded_rows_ = 0;  // Unmatched probe rows before this one have been given.
};

}  // namespace

OperatorPointer open_join(const plans::Join& join, StageInput probe, StageInput build,
                          StageContext& context) {
  return std::make_unique<JoinOperator>(join, std::move(probe), std::move(build), context);
}

}  // namespace ampsim::amp
