#include "expr/evaluation/choice.hpp"

#include "core/kernel.hpp"
#include "core/vector_builder.hpp"
#include "expr/build.hpp"
#include "expr/evaluation/truth.hpp"

namespace ampsim::expr {
namespace {

// Blending runs every branch on every row, so it loses to picking rows once there are many.
constexpr size_t kMostBlendedBranches = 16;

template <class Element>
AMPSIM_KERNEL void blend(const uint8_t* flags, const Element* chosen, const Element* other,
                         Element* __restrict results, size_t count) {
  for (size_t row = 0; row < count; ++row) {
    const Element first = chosen[row];
    const Element second = other[row];
    results[row] = flags[row] != 0 ? first : second;
  }
}

Flags choose_nulls(const Flags& flags, const Vector& chosen, const Vector& other) {
  return either(chosen.may_have_nulls() ? both(flags, chosen.nulls()) : Flags(),
                other.may_have_nulls() ? both(inverse(flags), other.nulls()) : Flags());
}

// Puts a result together from parts, each computed on some of the batch's rows.
class Assembly {
 public:
  explicit Assembly(const Batch& batch)
      : remaining_(batch), origins_(consecutive_rows(0, batch.rows())), positions_(batch.rows()) {}

  // The rows that have no result yet.
  const Batch& remaining() const { return remaining_; }

  // `values` holds the results of the remaining rows that `rows` lists; `flags` marks those rows.
  void settle(const Flags& flags, const Selection& rows, Vector values) {
    place(gather(origins_.data(), rows), std::move(values));
    const Selection rest = rows_without_flag(flags.data(), flags.size());
    origins_ = gather(origins_.data(), rest);
    remaining_ = remaining_.select(rest);
  }

  Vector finish(Vector last) {
    if (parts_.empty()) return last;
    place(origins_, std::move(last));
    return concatenate(parts_).select(positions_);
  }

 private:
  void place(const Selection& origins, Vector values) {
    for (const uint32_t origin : origins) positions_[origin] = placed_++;
    parts_.push_back(std::move(values));
  }

  Batch remaining_;
  Selection origins_;
  Selection positions_;  // Of each row's result among the parts.
  uint32_t placed_ = 0;
  std::vector<Vector> parts_;
};

class CaseNode final : public Node {
 public:
  // Condition, result, ..., the ELSE result.
  CaseNode(std::vector<NodePointer> arguments, bool gives_text)
      : arguments_(std::move(arguments)), gives_text_(gives_text) {}

  Vector evaluate(const Batch& batch) override {
    return can_blend() ? blend_branches(batch) : pick_rows(batch);
  }
  bool is_cheap() const override { return can_blend() && arguments_.front()->is_cheap(); }

 private:
  // The first condition is evaluated on every row in any case.
  bool can_blend() const {
    return !gives_text_ && arguments_.size() / 2 <= kMostBlendedBranches &&
           all_cheap(std::span(arguments_).subspan(1));
  }

  Vector blend_branches(const Batch& batch) {
    Vector result = arguments_.back()->evaluate(batch);
    for (size_t next = arguments_.size() - 1; next > 0; next -= 2) {
      const Flags taken = flags_where(arguments_[next - 2]->evaluate(batch), true);
      result = choose(taken, arguments_[next - 1]->evaluate(batch), result);
    }
    return result;
  }

  Vector pick_rows(const Batch& batch) {
    Assembly assembly(batch);
    size_t next = 0;
    for (; next + 1 < arguments_.size(); next += 2) {
      const Batch& remaining = assembly.remaining();
      const Flags taken = flags_where(arguments_[next]->evaluate(remaining), true);
      const Selection rows = rows_with_flag(taken.data(), taken.size());
      Node& result = *arguments_[next + 1];
      if (rows.size() == remaining.rows()) return assembly.finish(result.evaluate(remaining));
      if (!rows.empty()) assembly.settle(taken, rows, result.evaluate(remaining.select(rows)));
    }
    return assembly.finish(arguments_[next]->evaluate(assembly.remaining()));
  }

  std::vector<NodePointer> arguments_;
  bool gives_text_;
};

// A CASE whose results are all text constants chooses among the codes of one dictionary.
class LabelNode final : public Node {
 public:
  LabelNode(Expression call, Compiler& compiler) {
    TextPoolBuilder labels;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
      if (index % 2 == 0 && index + 1 < call.arguments.size()) continue;
      Expression& result = call.arguments[index];
      const bool null = result.value.is_null();
      const uint32_t code = labels.add(null ? "" : result.value.text());
      result = null ? make_null() : make_integer(code);
    }
    labels_ = labels.finish(true);
    codes_ = std::make_unique<CaseNode>(compiler.compile(call.arguments), false);
  }

  Vector evaluate(const Batch& batch) override {
    return Vector::of_text(labels_, codes_->evaluate(batch));
  }
  bool is_cheap() const override { return codes_->is_cheap(); }

 private:
  TextPoolPointer labels_;
  NodePointer codes_;
};

class CoalesceNode final : public Node {
 public:
  explicit CoalesceNode(std::vector<NodePointer> values) : values_(std::move(values)) {}

  Vector evaluate(const Batch& batch) override {
    Vector result = values_.front()->evaluate(batch);
    for (const NodePointer& next : std::span(values_).subspan(1)) {
      if (!result.may_have_nulls()) break;
      result = fill(result, *next, batch);
    }
    return result;
  }
  bool is_cheap() const override { return all_cheap(values_); }

 private:
  static Vector fill(const Vector& values, Node& next, const Batch& batch) {
    const Flags& missing = values.nulls();
    const Vector present = values.with_nulls({});
    if (next.is_cheap() && !values.is_text()) return choose(missing, next.evaluate(batch), present);
    const Flags found = inverse(missing);
    const Selection rows = rows_with_flag(found.data(), found.size());
    if (rows.size() == batch.rows()) return present;
    Assembly assembly(batch);
    assembly.settle(found, rows, present.select(rows));
    return assembly.finish(next.evaluate(assembly.remaining()));
  }

  std::vector<NodePointer> values_;
};

bool has_constant_results(const Expression& call) {
  for (size_t result = 1; result < call.arguments.size(); result += 2) {
    if (!call.arguments[result].is_constant()) return false;
  }
  return call.arguments.back().is_constant();
}

}  // namespace

Vector choose(const Flags& flags, const Vector& chosen, const Vector& other) {
  const size_t rows = flags.size();
  if (chosen.is_text()) {
    Selection positions(rows);
    for (size_t row = 0; row < rows; ++row)
      positions[row] = static_cast<uint32_t>(flags[row] != 0 ? row : rows + row);
    return concatenate(std::array{chosen, other}).select(positions);
  }
  return with_element(std::max(chosen.layout(), other.layout()), [&](auto* tag) {
    using Element = ElementOf<decltype(tag)>;
    Buffer<Element> results(rows);
    blend(flags.data(), chosen.elements<Element>().data(), other.elements<Element>().data(),
          results.data(), rows);
    return Vector(results, chosen.range().joined(other.range()))
        .with_nulls(choose_nulls(flags, chosen, other));
  });
}

NodePointer compile_case(const Expression& call, Compiler& compiler) {
  const bool gives_text = call.type.representation() == Representation::Text;
  if (gives_text && has_constant_results(call)) return std::make_unique<LabelNode>(call, compiler);
  return std::make_unique<CaseNode>(compiler.compile(call.arguments), gives_text);
}

NodePointer compile_coalesce(const Expression& call, Compiler& compiler) {
  return std::make_unique<CoalesceNode>(compiler.compile(call.arguments));
}

}  // namespace ampsim::expr
