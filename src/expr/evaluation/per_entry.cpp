#include "expr/evaluation/per_entry.hpp"

#include <optional>

#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "expr/evaluation/integer_set.hpp"
#include "expr/evaluation/truth.hpp"

namespace ampsim::expr {
namespace {

// The pool's entries and then one NULL.
Vector entries_of(const TextPoolPointer& pool) {
  Selection codes = consecutive_rows(0, pool->size() + 1);
  codes[pool->size()] = 0;
  Flags nulls(codes.size(), 0);
  nulls[pool->size()] = 1;
  return Vector::of_text(pool, Vector(codes)).with_nulls(nulls);
}

class PerEntryNode final : public Node {
 public:
  PerEntryNode(uint32_t column, NodePointer function, const Expression& expression)
      : column_(column),
        function_(std::move(function)),
        is_condition_(expression.type.id == TypeId::Boolean),
        can_fail_(can_fail(expression)) {}

  Vector evaluate(const Batch& batch) override {
    const Vector& text = batch.column(column_);
    if (text.pool() != cache_.pool) cache_ = {text.pool()};
    cache_.rows_seen += text.size();
    if (!cache_.tried && is_worth_tabulating()) tabulate();
    return cache_.results ? look_up(text) : run(text);
  }

  bool is_cheap() const override { return !can_fail_ && cache_.results.has_value(); }

 private:
  struct Cache {
    TextPoolPointer pool;
    size_t rows_seen = 0;
    bool tried = false;
    std::optional<Vector> results;  // For each entry, then for NULL.
    bool only_null_gives_null = false;
    std::optional<IntegerSet> true_codes;
  };

  Vector run(const Vector& text) { return function_->evaluate(Batch(text.size(), {text})); }

  // Waiting for as much work as the table takes at most doubles the cost of a pool seen briefly.
  bool is_worth_tabulating() const {
    const size_t entries = cache_.pool->size();
    return entries > 0 && cache_.rows_seen > (cache_.pool->is_dictionary() ? entries : 2 * entries);
  }

  void tabulate() {
    cache_.tried = true;
    Vector results;
    try {
      results = run(entries_of(cache_.pool));
    } catch (const Error&) {
      return;  // Perhaps no row uses the entry that failed: the rows themselves will tell.
    }
    const size_t entries = cache_.pool->size();
    cache_.only_null_gives_null =
        results.is_null(entries) && count_flags(results.nulls().data(), entries) == 0;
    if (cache_.only_null_gives_null) results = results.with_nulls({});
    if (is_condition_ && cache_.only_null_gives_null) {
      const Selection codes = rows_with_flag(flags_where(results, true).data(), entries);
      cache_.true_codes.emplace(std::vector<Int128>(codes.begin(), codes.end()));
    }
    cache_.results = results.is_text() ? as_dictionary(results) : results.narrowed();
  }

  Vector look_up(const Vector& text) const {
    if (cache_.true_codes) return cache_.true_codes->contains(text).with_nulls(text.nulls());
    Selection codes = text.elements<uint32_t>();
    if (cache_.only_null_gives_null) return cache_.results->select(codes).with_nulls(text.nulls());
    if (text.may_have_nulls()) {
      const auto null_entry = static_cast<uint32_t>(cache_.pool->size());
      Selection entries(codes.size());
      for (size_t row = 0; row < codes.size(); ++row) {
        entries[row] = text.nulls()[row] != 0 ? null_entry : codes[row];
      }
      codes = entries;
    }
    return cache_.results->select(codes);
  }

  uint32_t column_;
  NodePointer function_;
  bool is_condition_;
  bool can_fail_;
  Cache cache_;
};

}  // namespace

Vector as_dictionary(const Vector& text) {
  const TextPool& pool = *text.pool();
  if (pool.is_dictionary() || pool.size() > text.size()) return text;
  const TextPool::Traits traits{.ascii = pool.is_ascii(), .dictionary = true};
  return Vector::of_text(std::make_shared<const TextPool>(pool.offsets(), pool.bytes(), traits),
                         text);
}

NodePointer make_per_entry_node(uint32_t column, NodePointer function,
                                const Expression& expression) {
  return std::make_unique<PerEntryNode>(column, std::move(function), expression);
}

}  // namespace ampsim::expr
