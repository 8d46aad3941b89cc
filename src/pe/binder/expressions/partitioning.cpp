// RANGE_N and CASE_N.
#include "expr/partitioning.hpp"

#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = syntax::Expression::Kind;

expr::ExtraPartitions extra_partitions(const std::string& letters) {
  using Extra = expr::ExtraPartitions;
  if (letters.empty()) return Extra::None;
  if (letters == "NU") return Extra::Separate;
  return letters == "N" ? Extra::NoMatch : letters == "U" ? Extra::Unknown : Extra::Shared;
}

expr::RangeClause bind_range(const syntax::Expression& range, const Context& context) {
  const auto part = [&](size_t index) -> std::optional<Expression> {
    const syntax::Expression& value = range.arguments[index];
    if (value.kind == Kind::Null || value.kind == Kind::Star) return std::nullopt;
    return bind_value(value, context);
  };
  return {part(0), part(1), range.arguments[1].kind == Kind::Star, part(2)};
}

}  // namespace

Expression bind_partitioning(const syntax::Expression& function, Block& block) {
  const expr::ExtraPartitions extras = extra_partitions(function.text);
  if (function.kind == Kind::CaseN) {
    Expressions conditions;
    for (const syntax::Expression& each : function.arguments) {
      conditions.push_back(bind_condition(each, block));
    }
    return expr::make_case_n(std::move(conditions), extras);
  }
  std::vector<expr::RangeClause> ranges;
  for (size_t index = 1; index < function.arguments.size(); ++index) {
    ranges.push_back(bind_range(function.arguments[index], block.context()));
  }
  return expr::make_range_n(bind_value(function.arguments[0], block), std::move(ranges), extras);
}

}  // namespace ampsim::pe::binder
