// A join on a cast or another expression, whose distribution the optimizer does not know.
//
//   ON CAST(e.number AS VARCHAR(40)) = k.text   ->   ON e.number = TRYCAST(k.text AS BIGINT)
//
// Or the join stays, and the expression gets statistics.
#include <algorithm>

#include "tuning/advise/evidence/equal_columns.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

// The column under casts, trimming and changes of case, or null.
const Field* column_under(const Block& block, const syntax::Expression& expression) {
  constexpr std::string_view kWrappers[]{"trim",  "ltrim",   "rtrim",    "upper",
                                         "lower", "to_char", "to_number"};
  const bool is_wrapper =
      expression.kind == syntax::Expression::Kind::Conversion ||
      (expression.kind == syntax::Expression::Kind::Call && expression.arguments.size() == 1 &&
       std::ranges::count(kWrappers, expression.text) > 0);
  if (is_wrapper) return column_under(block, expression.arguments[0]);
  const Field* field = block.field_of(expression);
  return field != nullptr && field->stored() != nullptr ? field : nullptr;
}

const Type& stored_type(const Field& field) {
  return field.stored()->column->type;
}

// A text column beside a number is converted to FLOAT, and so is the number.
bool converts_silently(const JoinOperand& left, const JoinOperand& right) {
  const auto is_stored = [](const Field* field) {
    return field != nullptr && field->stored() != nullptr;
  };
  if (!is_stored(left.field) || !is_stored(right.field)) return false;
  const Type& one = stored_type(*left.field);
  const Type& other = stored_type(*right.field);
  return !are_alike(*left.field, *right.field) ||
         (one.is_numeric() &&
          (one.scale != other.scale || one.representation() != other.representation()));
}

std::optional<Proposal> join_bare_columns(const Subject& subject, const Condition& condition,
                                          bool converts_left) {
  const Block& block = *condition.block;
  const std::vector<syntax::Expression>& operands = condition.expression->arguments;
  const Field* converted = column_under(block, operands[converts_left ? 0 : 1]);
  const Field* bare = column_under(block, operands[converts_left ? 1 : 0]);
  if (converted == nullptr || bare == nullptr) return std::nullopt;
  const Type& type = stored_type(*bare);
  if (type.is_character() && !stored_type(*converted).is_character()) return std::nullopt;
  const bool is_cast = !are_alike(*bare, *converted) || type.scale != stored_type(*converted).scale;
  if (!is_cast && converts_left) return std::nullopt;
  const std::string value =
      !is_cast
          ? converted->sql()
          : fmt::format("{}({} AS {})", stored_type(*converted).is_character() ? "TRYCAST" : "CAST",
                        converted->sql(), type.name());
  Rewrite rewrite(subject.outline);
  rewrite.replace(block, condition.expression->span, bare->sql() + " = " + value);
  return Proposal{
      .description = is_cast
                         ? fmt::format("Join on the bare {}, and convert {} to its type instead.",
                                       bare->title(), converted->title())
                         : "Join on the bare columns.",
      .statements = {rewrite.statement()},
      .caveats = {rests_on_data(fmt::format(
          "{} and {} match in the same rows either way, whatever their blanks, zeros or case",
          bare->title(), converted->title()))}};
}

std::optional<Diagnosis> diagnose_equality(const Subject& subject, const Condition& condition) {
  const std::vector<JoinOperand> operands = join_operands(condition);
  if (operands.empty()) return std::nullopt;
  std::vector<std::string> computed;
  WantedStatistics wanted;
  for (const JoinOperand& operand : operands) {
    if (operand.field != nullptr) continue;
    // An aggregate's result is no hidden column.
    if (operand.block->select != nullptr && operand.block != condition.block &&
        column_under(*operand.block, *operand.expression) == nullptr) {
      continue;
    }
    computed.push_back(operand.formula().sql());
    wanted.add_expression(operand.formula());
  }
  if (computed.empty() && !converts_silently(operands[0], operands[1])) return std::nullopt;

  std::optional<Move> move;
  for (const syntax::Expression& side : condition.expression->arguments) {
    const auto own = move_of(subject.run, *Formula(*condition.block, side).only_source());
    if (own && (!move || own->most_rows > move->most_rows)) move = own;
  }
  if (!move) return std::nullopt;
  const std::string cause =
      computed.empty()
          ? fmt::format("The join compares {} ({}) with {} ({}), so it hides a cast of the key",
                        operands[0].field->title(), stored_type(*operands[0].field).name(),
                        operands[1].field->title(), stored_type(*operands[1].field).name())
          : fmt::format("The join is on {}, a cast or expression instead of a bare column",
                        listed(computed));
  Diagnosis diagnosis{fmt::format("{}. No index or column statistics describe such a key. {}.",
                                  cause, move->phrase(subject.amp_count())),
                      move->step};
  if (!wanted.empty()) {
    diagnosis.proposals.push_back(
        {fmt::format("Collect statistics on the expression: {}.", wanted.titles()),
         wanted.statements(),
         {subject.run.sql}});
  }
  for (const bool converts_left : {false, true}) {
    std::optional<Proposal> proposal = join_bare_columns(subject, condition, converts_left);
    if (proposal) diagnosis.proposals.push_back(std::move(*proposal));
  }
  return diagnosis;
}

}  // namespace

Diagnoses cast_in_join(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Block& block : subject.outline.blocks()) {
    for (const Condition& condition : block.conditions) {
      if (auto diagnosis = diagnose_equality(subject, condition)) diagnoses.push_back(*diagnosis);
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
