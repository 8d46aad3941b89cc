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
bool converts_silently(const Field* left, const Field* right) {
  const auto is_stored = [](const Field* field) {
    return field != nullptr && field->stored() != nullptr;
  };
  if (!is_stored(left) || !is_stored(right)) return false;
  const Type& one = stored_type(*left);
  const Type& other = stored_type(*right);
  const bool differ_as_numbers =
      one.scale != other.scale || one.representation() != other.representation();
  return !are_alike(*left, *right) || (one.is_numeric() && differ_as_numbers);
}

// Only text is ever converted to a number, not a number to text.
std::optional<Proposal> join_on_bare_column(const Operand& kept, const Operand& changed) {
  const Field* bare = column_under(*kept.block, *kept.expression);
  const Field* converted = column_under(*changed.block, *changed.expression);
  if (bare == nullptr || converted == nullptr) return std::nullopt;
  const Type& type = stored_type(*bare);
  const bool is_text = stored_type(*converted).is_character();
  if (type.is_character() && !is_text) return std::nullopt;

  Proposal proposal{.description = "Join on the bare columns."};
  std::string value = converted->sql();
  if (converts_silently(bare, converted)) {
    value = fmt::format("{}({} AS {})", is_text ? "TRYCAST" : "CAST", value, type.name());
    proposal.description = fmt::format("Join on the bare {}, and convert {} to its type instead.",
                                       bare->title(), converted->title());
  }
  Rewrite rewrite(*kept.block->outline);
  rewrite.replace(*kept.block, kept.expression->span, bare->sql());
  rewrite.replace(*changed.block, changed.expression->span, value);
  proposal.statements = {rewrite.statement()};
  proposal.caveats = {rests_on_data(fmt::format(
      "{} and {} match in the same rows either way, whatever their blanks, zeros or case",
      bare->title(), converted->title()))};
  return proposal;
}

// What a grouped derived table computes, such as a MAX, hides no column.
std::optional<Formula> computed_key(const Operand& written) {
  const Operand operand = written.definition();
  const bool is_grouped = operand.block != written.block && operand.block->select->group_by;
  const bool is_cast = column_under(*operand.block, *operand.expression) != nullptr;
  if (operand.field() != nullptr || (is_grouped && !is_cast)) return std::nullopt;
  return operand.formula();
}

std::optional<Diagnosis> diagnose_equality(const Subject& subject, std::span<const Operand> sides) {
  std::vector<std::string> computed;
  WantedStatistics wanted;
  std::optional<Move> move;
  for (const Operand& side : sides) {
    if (const std::optional<Formula> key = computed_key(side)) {
      computed.push_back(key->sql());
      wanted.add_expression(*key);
    }
    const std::optional<Move> own = move_of(subject.run, *side.formula().only_source());
    if (own && (!move || own->most_rows > move->most_rows)) move = own;
  }
  const Field* left = sides[0].field();
  const Field* right = sides[1].field();
  if (!move || (computed.empty() && !converts_silently(left, right))) return std::nullopt;

  const std::string cause =
      computed.empty()
          ? fmt::format("The join compares {} ({}) with {} ({}), so it hides a cast of the key",
                        left->title(), stored_type(*left).name(), right->title(),
                        stored_type(*right).name())
          : fmt::format("The join is on {}, a cast or expression instead of a bare column",
                        listed(computed));
  Diagnosis diagnosis{fmt::format("{}. No index or column statistics describe such a key. {}.",
                                  cause, move->phrase(subject.amp_count())),
                      move->step};
  if (!wanted.empty()) diagnosis.proposals.push_back(wanted.proposal(subject.run.sql));
  for (const size_t kept : {0, 1}) {
    std::optional<Proposal> proposal = join_on_bare_column(sides[kept], sides[1 - kept]);
    if (proposal) diagnosis.proposals.push_back(std::move(*proposal));
  }
  return diagnosis;
}

}  // namespace

Diagnoses cast_in_join(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Block& block : subject.outline.blocks()) {
    for (const Condition& condition : block.conditions) {
      const std::vector<Operand> sides = join_operands(condition);
      if (sides.empty()) continue;
      if (auto diagnosis = diagnose_equality(subject, sides)) diagnoses.push_back(*diagnosis);
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
