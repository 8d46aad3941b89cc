#include "amp/hot_keys.hpp"

#include <fmt/format.h>

#include <map>

#include "amp/operators/rows.hpp"
#include "amp/operators/stages.hpp"
#include "core/kernel.hpp"
#include "core/row_hash.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

// Grouping all of a hot AMP's rows could take longer than the step did. So a sample proposes row
// hashes, and only the rows that have one are grouped.
namespace ampsim::amp {
namespace {

constexpr uint64_t kMostHotKeys = 5;
constexpr uint64_t kHotKeyFraction = 20;
constexpr uint64_t kSampleRows = 4096;
// Half a hot key's share, which is many standard deviations less in a sample of that size.
constexpr uint64_t kCandidateFraction = 2 * kHotKeyFraction;

Buffer<uint32_t> hash_rows(const Batch& keys) {
  return row_hashes(all_columns(keys));
}

// The gaps are uneven, so that keys that recur with some period cannot hide between samples.
std::vector<uint32_t> sample_frequent_hashes(Operator& keys, uint64_t row_count) {
  const uint64_t longest_gap = 2 * (row_count / kSampleRows) + 1;
  std::map<uint32_t, uint64_t> counts;
  int64_t sampled = 0;
  uint64_t next_row = 0;
  while (const std::optional<Batch> batch = keys.next()) {
    GrowingBuffer<uint32_t> rows;
    for (; next_row < batch->rows();
         next_row += 1 + (hash_integer(++sampled) >> 32) % longest_gap) {
      rows.push_back(next_row);
    }
    next_row -= batch->rows();
    if (rows.empty()) continue;
    for (const uint32_t hash : hash_rows(batch->select(rows.finish()))) ++counts[hash];
  }
  std::vector<uint32_t> frequent;
  for (const auto& [hash, count] : counts) {
    if (count > 1 && count >= sampled / kCandidateFraction) frequent.push_back(hash);
  }
  return frequent;
}

AMPSIM_KERNEL void flag_hash(const uint32_t* hashes, uint32_t wanted, uint8_t* __restrict flags,
                             size_t count) {
  for (size_t row = 0; row < count; ++row) flags[row] |= hashes[row] == wanted;
}

class CandidateRows : public Operator {
 public:
  CandidateRows(OperatorPointer keys, std::span<const uint32_t> hashes)
      : keys_(std::move(keys)), hashes_(hashes) {}

  std::optional<Batch> next() override {
    while (const std::optional<Batch> batch = keys_->next()) {
      const Buffer<uint32_t> hashes = hash_rows(*batch);
      Flags flags(batch->rows(), 0);
      for (const uint32_t wanted : hashes_)
        flag_hash(hashes.data(), wanted, flags.data(), flags.size());
      const Selection rows = rows_with_flag(flags.data(), flags.size());
      if (!rows.empty()) return keep_rows(*batch, rows);
    }
    return {};
  }

 private:
  OperatorPointer keys_;
  std::span<const uint32_t> hashes_;
};

// Gives the commonest keys, each followed by its count.
plans::Pipeline counting_pipeline(const std::vector<Type>& types) {
  plans::Aggregate grouping{.aggregates = {plans::AggregateCall{}}};
  plans::Sort commonest{{{expr::make_column(types.size(), kBigInt, "rows"), true}}, kMostHotKeys};
  for (const Type& type : types) {
    grouping.keys.push_back(expr::make_column(grouping.keys.size(), type, "key"));
    commonest.keys.push_back({grouping.keys.back()});
  }
  return {plans::SpoolScan{.types = types}, {{std::move(grouping)}, {std::move(commonest)}}};
}

std::string as_sql(std::span<const expr::Expression> parts) {
  std::vector<std::string> texts;
  for (const expr::Expression& part : parts) texts.push_back(expr::to_sql(part));
  return texts.size() == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
}

}  // namespace

std::vector<plans::HotKey> count_hot_keys(Amp& amp, const plans::HotKeySearch& search) {
  const plans::Pipeline keys{search.rows, {{plans::Project{search.key}}}};
  const std::vector<uint32_t> hashes = sample_frequent_hashes(*amp.open(keys), search.row_count);
  if (hashes.empty()) return {};

  const std::vector<Type> types = plans::output_types(keys);
  const plans::Pipeline counting = counting_pipeline(types);
  const SourceOpener candidates = [&](const plans::Source& /*source*/) {
    return std::make_unique<CandidateRows>(amp.open(keys), hashes);
  };
  const OperatorPointer counts = open_pipeline(counting, candidates, amp.stage_context());
  std::vector<plans::HotKey> hot;
  while (const std::optional<Batch> batch = counts->next()) {
    for (size_t row = 0; row < batch->rows(); ++row) {
      const auto rows = static_cast<uint64_t>(batch->column(types.size()).value(row).integer());
      if (rows * kHotKeyFraction < search.row_count) continue;
      std::vector<expr::Expression> value;
      for (const Type& type : types) {
        value.push_back(expr::make_constant(batch->column(value.size()).value(row), type));
      }
      hot.push_back({search.amp, as_sql(search.key), as_sql(value), rows});
    }
  }
  return hot;
}

}  // namespace ampsim::amp
