#include "expr/evaluation/conjuncts.hpp"
#include "expr/evaluation/truth.hpp"

namespace ampsim::expr {
namespace {

// A vectorised test of every row beats gathering the survivors until about this few remain.
constexpr size_t kRowsPerSparseSurvivor = 24;

// The rows that have passed so far: flags over a batch that shrinks from time to time.
class Survivors {
 public:
  explicit Survivors(const Batch& batch) : whole_(batch), count_(batch.rows()) {}

  size_t count() const { return count_; }
  const Batch& batch() const { return origins_.empty() ? whole_ : narrowed_; }
  bool is_sparse() const { return count_ * kRowsPerSparseSurvivor < batch().rows(); }

  void keep(const Vector& condition) {
    if (is_always(condition, true)) return;
    const Flags passed = flags_where(condition, true);
    flags_ = flags_.empty() ? passed : both(flags_, passed);
    count_ = count_flags(flags_.data(), flags_.size());
  }

  // Makes batch() hold the survivors only.
  void narrow() {
    if (count_ == batch().rows()) return;
    const Selection kept = rows_with_flag(flags_.data(), flags_.size());
    narrowed_ = batch().select(kept);
    origins_ = in_whole(kept);
    flags_ = {};
  }

  Selection rows() const {
    if (count_ == 0) return Selection(0);
    if (count_ < batch().rows()) return in_whole(rows_with_flag(flags_.data(), flags_.size()));
    return origins_.empty() ? consecutive_rows(0, count_) : origins_;
  }

 private:
  Selection in_whole(const Selection& rows) const {
    return origins_.empty() ? rows : gather(origins_.data(), rows);
  }

  const Batch& whole_;
  Batch narrowed_;
  Selection origins_;  // Of narrowed_'s rows in whole_.
  Flags flags_;        // Empty while every row of batch() survives.
  size_t count_;
};

class Conjunction final : public Predicate {
 public:
  explicit Conjunction(std::vector<NodePointer> conjuncts) : conjuncts_(std::move(conjuncts)) {}

  Selection matching_rows(const Batch& batch) override {
    Survivors survivors(batch);
    for (const NodePointer& conjunct : conjuncts_) {
      if (survivors.count() == 0) break;
      if (!conjunct->is_cheap() || survivors.is_sparse()) survivors.narrow();
      survivors.keep(conjunct->evaluate(survivors.batch()));
    }
    return survivors.rows();
  }

 private:
  std::vector<NodePointer> conjuncts_;
};

}  // namespace

std::unique_ptr<Predicate> compile_predicate(const Expression& condition, uint64_t seed) {
  Compiler compiler(seed);
  const std::span<const Expression> operands =
      condition.is_call("and") ? std::span(condition.arguments) : std::span(&condition, 1);
  return std::make_unique<Conjunction>(compile_conjuncts(operands, compiler));
}

}  // namespace ampsim::expr
