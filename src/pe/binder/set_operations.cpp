#include "pe/binder/set_operations.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"

namespace ampsim::pe::binder {
namespace {

using syntax::SetOperator;

bool are_compatible(const Type& left, const Type& right) {
  const auto is_day = [](const Type& type) {
    return type.id == TypeId::Date || type.id == TypeId::Timestamp;
  };
  return left.id == right.id || (left.is_numeric() && right.is_numeric()) ||
         (left.is_character() && right.is_character()) || (left.is_binary() && right.is_binary()) ||
         (is_day(left) && is_day(right));
}

Relation bind_operand(const syntax::Query& operand, const Environment& environment) {
  Relation relation = bind_relation(operand, environment);
  if (operand.select && operand.select->top) {
    fail(ErrorCode::TopMisuse,
         "TOP cannot be used in a branch of a set operation. Put it in a derived table.");
  }
  if (!relation.has_table) {
    fail(ErrorCode::BranchWithoutTable,
         "A SELECT for a UNION, INTERSECT or MINUS must reference a table. Add "
         "FROM (SELECT 1 AS x) AS t.");
  }
  return relation;
}

// Numbers the copies of each row, so that the n-th on one side meets the n-th on the other.
void number_copies(Query& query, ColumnMaker& ids) {
  query.columns.push_back(
      add_window(query.root, query.columns, {}, {plans::WindowFunction::RowNumber}, ids));
}

Query intersect_or_except(Query left, Query right, const syntax::SetOperation& operation,
                          ColumnMaker& ids) {
  const size_t width = left.columns.size();
  if (operation.all) {
    number_copies(left, ids);
    number_copies(right, ids);
  } else {
    left = distinct(std::move(left), ids);
  }
  right = with_computed_columns(std::move(right), ids);
  const bool keeps_matches = operation.kind == SetOperator::Intersect;
  add_join(left.root, keeps_matches ? logical::JoinKind::Semi : logical::JoinKind::Anti,
           std::move(right.root), not_distinct(left.columns, right.columns));
  left.columns.resize(width);
  return left;
}

// A UNION removes the duplicates of the UNIONs before it too, so only the last in a row does.
bool removes_duplicates(const std::vector<syntax::SetOperation>& operations, size_t index) {
  if (operations[index].all) return false;
  while (++index < operations.size() && operations[index].kind == SetOperator::Union) {
    if (!operations[index].all) return false;
  }
  return true;
}

Query combine(std::vector<Query> operands, const std::vector<syntax::SetOperation>& operations,
              ColumnMaker& ids) {
  std::vector<Query> branches;
  branches.push_back(std::move(operands[0]));
  for (size_t index = 0; index < operations.size(); ++index) {
    Query& next = operands[index + 1];
    if (operations[index].kind != SetOperator::Union) {
      Query left = union_all(std::exchange(branches, {}), ids);
      branches.push_back(
          intersect_or_except(std::move(left), std::move(next), operations[index], ids));
      continue;
    }
    branches.push_back(std::move(next));
    if (!removes_duplicates(operations, index)) continue;
    Query all = union_all(std::exchange(branches, {}), ids);
    branches.push_back(distinct(std::move(all), ids));
  }
  return union_all(std::move(branches), ids);
}

size_t sorted_position(const syntax::Expression& item, const std::vector<Field>& fields) {
  if (const std::optional<size_t> ordinal = ordinal_of(item, fields.size(), "ORDER BY")) {
    return *ordinal;
  }
  std::vector<std::string> names;
  for (const Field& field : fields) {
    if (item.kind == syntax::Expression::Kind::Column && same_name(field.name, item.text)) {
      return names.size();
    }
    names.push_back(field.name);
  }
  fail(ErrorCode::OrderByNeedsOrdinal,
       "After a set operation, ORDER BY takes only column positions or the first SELECT's names.{}",
       suggest_nearest(item.text, names));
}

}  // namespace

Query conform(Query branch, const Expressions& first, const Context& context) {
  if (branch.columns.size() != first.size()) {
    fail(ErrorCode::SetOperandCount,
         "All select lists must have the same number of items: the first has {}, another {}.",
         first.size(), branch.columns.size());
  }
  for (size_t index = 0; index < first.size(); ++index) {
    Expression& value = branch.columns[index];
    const Type& type = first[index].type;
    if (is_null_constant(value)) value = expr::make_null(type);
    if (value.type == type) continue;
    if (!are_compatible(value.type, type)) {
      fail(ErrorCode::SetOperandType,
           "Corresponding select-list items are incompatible: item {} is {} in the first SELECT "
           "and {} in another. Cast one of them.",
           index + 1, type.name(), value.type.name());
    }
    value = expr::make_cast(std::move(value), type, {.rounding = context.rounding});
  }
  return branch;
}

Relation bind_set_operations(const syntax::Query& query, const Environment& environment) {
  const bool is_lone = query.operations.empty();
  Relation result = (is_lone ? bind_relation : bind_operand)(query.operands[0], environment);
  std::vector<Query> operands;
  operands.push_back(result.take_query());
  for (size_t index = 1; index < query.operands.size(); ++index) {
    operands.push_back(bind_operand(query.operands[index], environment).take_query());
  }

  // Teradata's literals are UNICODE, so one in the first SELECT must not narrow the others.
  Expressions pattern = operands[0].columns;
  for (const Query& operand : operands) {
    for (size_t index = 0; index < std::min(pattern.size(), operand.columns.size()); ++index) {
      Type& type = pattern[index].type;
      if (type.is_character()) type.unicode = type.unicode || operand.columns[index].type.unicode;
    }
  }
  for (Query& operand : operands) {
    operand = conform(std::move(operand), pattern, environment.statement.context);
  }
  result.set_query(combine(std::move(operands), query.operations, environment.statement.ids));
  result.target.reset();

  if (!is_lone || !query.order.empty()) result.order.clear();
  for (const syntax::OrderItem& item : query.order) {
    result.order.push_back(
        make_sort_key(result.fields[sorted_position(item.value, result.fields)].value, item));
  }
  return result;
}

}  // namespace ampsim::pe::binder
