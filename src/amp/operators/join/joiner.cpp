#include "amp/operators/join/joiner.hpp"

#include "amp/operators/rows.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

using plans::JoinKind;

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

Batch rows_alone(const Batch& rows, const Flags& matched, Alone which) {
  if (which == Alone::All) {
    Batch marked = rows;
    marked.add_column(Vector::of_flags(matched));
    return marked;
  }
  const auto pick = which == Alone::Matched ? rows_with_flag : rows_without_flag;
  return keep_rows(rows, pick(matched.data(), matched.size()));
}

}  // namespace

Joiner::Joiner(const plans::Join& join, std::vector<Type> probe_types,
               std::vector<Type> build_types, StageContext& context)
    : output_(output_of(join.kind)),
      refuses_second_match_(join.kind == JoinKind::ProbeSingle),
      probe_types_(std::move(probe_types)),
      build_types_(std::move(build_types)) {
  if (join.residual) residual_ = expr::compile_predicate(*join.residual, context.next_seed());
}

void Joiner::set_build(std::vector<Batch> parts) {
  build_row_count_ = 0;
  for (const Batch& part : parts) build_row_count_ += part.rows();
  if (build_row_count_ >= kNoRow) {
    fail(ErrorCode::LimitExceeded, "One AMP's side of a join has too many rows.");
  }
  if (pads_probe_rows()) {
    parts.push_back(parts.empty() ? null_row(build_types_) : null_row_like(parts.back()));
  }
  build_ = parts.size() == 1 ? parts.front() : concatenate(parts, build_types_);
  if (output_.build != Alone::None) build_matched_ = Flags(build_row_count_, 0);
}

Batch Joiner::start(Batch probe, PairCursor candidates, KeyTest key_test) {
  probe_ = std::move(probe);
  cursor_ = std::move(candidates);
  key_test_ = std::move(key_test);
  padded_rows_ = 0;
  if (output_.probe == Alone::None) return resume();
  probe_matched_ = Flags(probe_.rows(), 0);
  // Where one match is enough, the first candidate usually is one.
  if (!output_.pairs && !cursor_.is_unique()) {
    accept(cursor_.first_pairs());
    cursor_.skip_rows(probe_matched_);
  }
  return resume();
}

Batch Joiner::resume() {
  const RowPairs pairs = accept(cursor_.next());
  if (output_.pairs) return joined(pads_probe_rows() ? with_unmatched_rows(pairs) : pairs);
  if (output_.probe == Alone::None) return Batch();
  if (!cursor_.done() && probe_matched_[cursor_.current_row()] != 0) cursor_.skip_current_row();
  return cursor_.done() ? rows_alone(probe_, probe_matched_, output_.probe) : Batch();
}

// Keeps the pairs that match, and notes their rows as matched.
RowPairs Joiner::accept(RowPairs candidates) {
  RowPairs pairs = std::move(candidates);
  if (key_test_ && pairs.size() > 0) pairs = pairs.keep(key_test_(pairs));
  if (residual_ && pairs.size() > 0) pairs = pairs.keep(residual_->matching_rows(joined(pairs)));
  if (refuses_second_match_) {
    for (const uint32_t row : pairs.probe) {
      if (std::exchange(probe_matched_[row], 1) != 0) {
        fail(ErrorCode::SeveralSubqueryRows, "More than one value was returned by a subquery.");
      }
    }
  }
  if (output_.probe != Alone::None) set_flags(pairs.probe, probe_matched_);
  if (output_.build != Alone::None) set_flags(pairs.build, build_matched_);
  return pairs;
}

// Pairs each probe row that can no longer match with the row of NULLs. Such rows keep their places,
// or the order would depend on where the batches end.
RowPairs Joiner::with_unmatched_rows(const RowPairs& pairs) {
  const size_t settled = cursor_.done() ? probe_.rows() : cursor_.current_row();
  const size_t first = std::exchange(padded_rows_, settled);
  const Selection unmatched = rows_without_flag(probe_matched_.data() + first, settled - first);
  if (unmatched.empty()) return pairs;
  const size_t count = pairs.size() + unmatched.size();
  RowPairs merged{Selection(count), Selection(count, static_cast<uint32_t>(build_row_count_))};
  if (cursor_.is_unique()) {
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

Batch Joiner::joined(const RowPairs& pairs) const {
  if (pairs.size() == 0) return Batch();
  Batch rows = cursor_.is_unique() ? keep_rows(probe_, pairs.probe) : probe_.select(pairs.probe);
  rows.add_columns(build_.select(pairs.build));
  return rows;
}

Batch Joiner::probe_rows_alone(const Batch& probe, const Selection& matched) const {
  if (output_.probe == Alone::Matched) return keep_rows(probe, matched);
  Flags flags(probe.rows(), 0);
  set_flags(matched, flags);
  return rows_alone(probe, flags, output_.probe);
}

Batch Joiner::build_rows_alone(const Flags& matched) const {
  if (output_.build == Alone::None || build_row_count_ == 0) return Batch();
  Batch alone = rows_alone(build_rows(), matched, output_.build);
  if (!output_.pairs) return alone;
  Batch padded = null_row(probe_types_).select(Selection(alone.rows(), 0));
  padded.add_columns(alone);
  return padded;
}

}  // namespace ampsim::amp
