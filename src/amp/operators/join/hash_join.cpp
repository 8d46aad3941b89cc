#include "amp/operators/chunked_operator.hpp"
#include "amp/operators/join/join.hpp"
#include "amp/operators/join/join_table.hpp"
#include "amp/operators/join/joiner.hpp"
#include "amp/operators/join/pair_sieve.hpp"
#include "amp/operators/rows.hpp"

namespace ampsim::amp {
namespace {

// With fewer build rows it is quicker to list all pairs.
constexpr size_t kFewestSiftedRows = 16;

class HashJoin final : public ChunkedOperator {
 public:
  HashJoin(const plans::Join& join, StageInput probe, StageInput build, StageContext& context)
      : join_(join),
        context_(context),
        probe_(std::move(probe.rows)),
        build_(std::move(build)),
        joiner_(join, std::move(probe.types), build_.types, context),
        needs_pairs_(joiner_.output().pairs || join.residual) {
    for (const plans::JoinKey& key : join.keys) {
      probe_keys_.add(key.probe, context);
      build_keys_.add(key.build, context);
    }
  }

 private:
  std::optional<Batch> next_chunk() override {
    if (!table_) build_table();
    if (!joiner_.is_done()) return joiner_.resume();
    if (!probe_) return std::nullopt;
    const bool decided = table_->key_count() == 0 && joiner_.output().probe <= Alone::Matched;
    if (std::optional<Batch> batch = decided ? std::nullopt : probe_->next()) {
      return probe(*std::move(batch));
    }
    probe_.reset();
    if (key_matched_.empty()) return joiner_.build_rows_alone();
    return joiner_.build_rows_alone(gather(key_matched_.data(), table_->key_of_row()));
  }

  void build_table() {
    joiner_.set_build(build_.read_parts());
    build_.rows.reset();
    const Batch rows = joiner_.build_rows();
    table_.emplace(join_.keys, rows.rows() > 0 ? build_keys_.evaluate(rows) : rows,
                   context_.amp_count());
    if (!join_.bounds.empty() && rows.rows() >= kFewestSiftedRows) {
      sieve_.emplace(join_, rows, context_);
    } else if (needs_pairs_) {
      groups_ = table_->group_rows();
    } else if (joiner_.output().build != Alone::None) {
      key_matched_ = Flags(table_->key_count(), 0);
    }
  }

  Batch probe(Batch batch) {
    if (sieve_) {
      sieve_->set_probe(batch);
      PairCursor candidates(*sieve_, batch.rows());
      return joiner_.start(std::move(batch), std::move(candidates));
    }
    Matches matches = table_->find(probe_keys_.evaluate(batch));
    if (needs_pairs_) return joiner_.start(std::move(batch), {groups_, std::move(matches)});
    if (joiner_.output().probe != Alone::None) return joiner_.probe_rows_alone(batch, matches.rows);
    set_flags(matches.ids, key_matched_);
    return Batch();
  }

  const plans::Join& join_;
  StageContext context_;
  OperatorPointer probe_;
  StageInput build_;
  Projection probe_keys_;
  Projection build_keys_;
  Joiner joiner_;
  bool needs_pairs_;  // Otherwise it is enough to know which keys the two sides share.

  std::optional<JoinTable> table_;
  std::optional<PairSieve> sieve_;
  RowGroups groups_;
  Flags key_matched_;
};

}  // namespace

OperatorPointer open_hash_join(const plans::Join& join, StageInput probe, StageInput build,
                               StageContext& context) {
  return std::make_unique<HashJoin>(join, std::move(probe), std::move(build), context);
}

}  // namespace ampsim::amp
