#include <vector>

#include "amp/operators/aggregate/accumulator.hpp"
#include "amp/operators/rows.hpp"
#include "core/kernel.hpp"
#include "core/letter_case.hpp"
#include "core/text.hpp"
#include "core/text_words.hpp"

namespace ampsim::amp {
namespace {

template <bool kGreatest, class Number>
Number better_of(Number kept, Number other) {
  return kGreatest ? std::max(kept, other) : std::min(kept, other);
}

// What any value beats or equals.
template <bool kGreatest, class Number>
constexpr Number worst() {
  if constexpr (std::is_same_v<Number, Int128>) {
    constexpr auto kMost = static_cast<Int128>(~UnsignedInt128{0} >> 1);
    return kGreatest ? -kMost : kMost;
  } else {
    return kGreatest ? std::numeric_limits<Number>::lowest() : std::numeric_limits<Number>::max();
  }
}

template <bool kGreatest, class Number>
AMPSIM_KERNEL Number best_of_all(const Number* values, size_t count, Number best) {
  for (size_t row = 0; row < count; ++row) best = better_of<kGreatest>(best, values[row]);
  return best;
}

template <bool kGreatest, class Number>
void keep_best(const Vector& given, const Grouping& grouping, GrowingBuffer<Number>& kept) {
  kept.resize(grouping.group_count, worst<kGreatest, Number>());
  const Buffer<Number> values = given.elements<Number>();
  Number* __restrict best = kept.data();
  const size_t count = grouping.rows;
  if (grouping.group_count == 1) {
    best[0] = best_of_all<kGreatest>(values.data(), count, best[0]);
    return;
  }
  const uint32_t* groups = grouping.group_of_row.data();
  for (size_t row = 0; row < count; ++row) {
    best[groups[row]] = better_of<kGreatest>(best[groups[row]], values[row]);
  }
}

template <bool kGreatest>
class FloatExtreme final : public Accumulator {
 public:
  void add(const Vector& values, const Grouping& grouping) override {
    keep_best<kGreatest>(values, grouping, best_);
  }
  Vector finish() override { return Vector(best_.finish()); }

 private:
  GrowingBuffer<double> best_;
};

// Works in 64 bits until a value needs more.
template <bool kGreatest>
class ExactExtreme final : public Accumulator {
 public:
  void add(const Vector& given, const Grouping& grouping) override {
    constexpr int64_t kUnset = worst<kGreatest, int64_t>();
    const Vector values = given.with_tight_range();
    const bool is_narrow = values.layout() != Layout::Int128 &&
                           (kGreatest ? values.range().min : values.range().max) != kUnset;
    if (!is_wide_ && (is_narrow || grouping.rows == 0)) {
      return keep_best<kGreatest>(values, grouping, narrow_);
    }
    if (!std::exchange(is_wide_, true)) {
      wide_ = widen(std::move(narrow_));
      replace_unset(wide_, Int128{kUnset}, worst<kGreatest, Int128>());
    }
    keep_best<kGreatest>(values, grouping, wide_);
  }

  // Groups without a value are cleared so that they do not widen the layout.
  Vector finish() override {
    replace_unset(narrow_, worst<kGreatest, int64_t>(), int64_t{0});
    replace_unset(wide_, worst<kGreatest, Int128>(), Int128{0});
    return (is_wide_ ? Vector(wide_.finish()) : Vector(narrow_.finish())).narrowed();
  }

 private:
  template <class Number>
  static void replace_unset(GrowingBuffer<Number>& best, Number unset, Number replacement) {
    std::replace(best.data(), best.data() + best.size(), unset, replacement);
  }

  bool is_wide_ = false;
  GrowingBuffer<int64_t> narrow_;
  GrowingBuffer<Int128> wide_;
};

AMPSIM_KERNEL void flag_best(const uint64_t* heads, size_t count, uint64_t wanted,
                             uint8_t* __restrict flags) {
  for (size_t row = 0; row < count; ++row) flags[row] = heads[row] == wanted;
}

// A group's best string is copied once a batch, however often the batch improves on it.
class TextExtreme final : public Accumulator {
 public:
  TextExtreme(Collation collation, bool greatest) : collation_(collation), greatest_(greatest) {
    kept_.add({});
  }

  void add(const Vector& given, const Grouping& grouping) override {
    best_.resize(grouping.group_count, kUnset);
    best_heads_.resize(grouping.group_count, 0);
    if (grouping.rows == 0) return;
    const bool folds_slowly = collation_ == Collation::CaseBlind && !given.pool()->is_ascii();
    const Vector values =
        folds_slowly && grouping.group_count == 1 ? with_best_initial(given) : given;
    const TextReader text(values);
    const Buffer<uint64_t> heads = heads_of(values);
    std::vector<uint32_t> improved;
    for (const uint32_t row : contenders(heads, grouping)) {
      const uint32_t group = grouping.group_count == 1 ? 0 : grouping.group_of_row[row];
      const uint64_t head = heads[row];
      if (head < best_heads_[group]) continue;
      int32_t& best = best_[group];
      const bool is_tie = best != kUnset && head == best_heads_[group];
      if (is_tie && !beats(text[row], best > 0 ? kept_[best] : text[~best])) continue;
      best_heads_[group] = head;
      if (best >= 0) improved.push_back(group);
      best = ~static_cast<int32_t>(row);
    }
    for (const uint32_t group : improved) {
      best_[group] = static_cast<int32_t>(kept_.add(text[~best_[group]]));
    }
  }

  Vector finish() override { return Vector::of_text(kept_.finish(), Vector(best_.finish())); }

 private:
  static constexpr int32_t kUnset = 0;

  Vector with_best_initial(const Vector& text) const {
    const Selection initials = first_capitals(text).as<uint32_t>();
    const auto [least, greatest] = std::ranges::minmax(initials);
    return text.select(positions_of(initials, greatest_ ? greatest : least));
  }

  // Each text's first bytes as a number that is less for a worse text, which settles most rows.
  Buffer<uint64_t> heads_of(const Vector& text) const {
    Buffer<uint64_t> heads = ordered_words(text, 0, collation_);
    if (collation_ == Collation::CaseBlind && !text.pool()->is_ascii()) {
      Flags is_plain(heads.size());
      std::transform(heads.begin(), heads.end(), is_plain.begin(), is_ascii_word);
      const Selection others = rows_without_flag(is_plain.data(), is_plain.size());
      const Vector upper = with_letter_case(text.select(others), LetterCase::Upper);
      scatter(ordered_words(upper, 0, collation_), others, heads.data());
    }
    if (!greatest_) std::transform(heads.begin(), heads.end(), heads.begin(), std::bit_not());
    return heads;
  }

  Selection contenders(const Buffer<uint64_t>& heads, const Grouping& grouping) const {
    if (grouping.group_count > 1) return consecutive_rows(0, heads.size());
    const uint64_t best = best_of_all<true>(heads.data(), heads.size(), best_heads_[0]);
    Flags is_best(heads.size());
    flag_best(heads.data(), heads.size(), best, is_best.data());
    return rows_with_flag(is_best.data(), is_best.size());
  }

  bool beats(std::string_view challenger, std::string_view best) const {
    const int order = compare_text(challenger, best, collation_);
    return greatest_ ? order > 0 : order < 0;
  }

  Collation collation_;
  bool greatest_;
  TextPoolBuilder kept_;
  GrowingBuffer<int32_t> best_;  // A code in kept_, or during add() the complement of a row.
  GrowingBuffer<uint64_t> best_heads_;
};

template <bool kGreatest>
AccumulatorPointer make_extreme(const Type& type) {
  switch (type.representation()) {
    case Representation::Integer: return std::make_unique<ExactExtreme<kGreatest>>();
    case Representation::Float: return std::make_unique<FloatExtreme<kGreatest>>();
    case Representation::Text: break;
  }
  return std::make_unique<TextExtreme>(type.collation(), kGreatest);
}

}  // namespace

AccumulatorPointer make_least(const Type& type) {
  return make_extreme<false>(type);
}

AccumulatorPointer make_greatest(const Type& type) {
  return make_extreme<true>(type);
}

}  // namespace ampsim::amp
