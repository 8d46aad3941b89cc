#include "pe/changes/assignments.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "pe/changes/constraints.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;
using Kind = syntax::Expression::Kind;

constexpr ErrorCode kColumnAssignedTwice{3606};

bool contains(const Positions& positions, uint32_t position) {
  return std::find(positions.begin(), positions.end(), position) != positions.end();
}

Positions find_columns(const binder::Target& target, const std::vector<std::string>& names) {
  std::vector<std::string> known;
  for (const auto& column : target.assignable) known.push_back(column.name);
  Positions positions;
  for (const std::string& name : names) {
    const auto found = std::find_if(known.begin(), known.end(), [&](const std::string& other) {
      return same_name(other, name);
    });
    if (found == known.end()) {
      fail(ErrorCode::ColumnNotInTable, "Column {} not found in {}.{}", name,
           target.table->full_name(), suggest_nearest(name, known));
    }
    const uint32_t position = target.assignable[found - known.begin()].position;
    if (contains(positions, position)) {
      fail(kColumnAssignedTwice, "Column {} is given more than one value.", name);
    }
    positions.push_back(position);
  }
  return positions;
}

Expression omitted_value(const Table& table, const TableColumn& column,
                         const StatementContext& context) {
  if (!column.nullable && column.default_value.empty()) {
    fail(ErrorCode::NotNullColumnOmitted,
         "Column {}.{} is NOT NULL and has no default. Give it a value.", table.full_name(),
         column.name);
  }
  return default_value(column, context);
}

Expression bind_assigned(const syntax::Expression& value, const Table& table, uint32_t position,
                         binder::RowScope& scope, const StatementContext& context) {
  const TableColumn& column = table.columns[position];
  if (value.kind == Kind::Default) return omitted_value(table, column, context);
  return stored_value(scope.bind_value(value), column, context);
}

bool reads_target(const Expression& value, const binder::Target& target) {
  const std::vector<uint32_t> read = expr::columns_of(value);
  return std::any_of(target.columns.begin(), target.columns.end(),
                     [&](const Expression& column) { return contains(read, column.column); });
}

}  // namespace

Positions inserted_columns(const binder::Target& target, const std::vector<std::string>& names,
                           size_t count) {
  Positions positions = find_columns(target, names);
  if (names.empty()) {
    for (const auto& column : target.assignable) positions.push_back(column.position);
  }
  if (count != positions.size()) {
    fail(count < positions.size() ? ErrorCode::TooFewValues : ErrorCode::TooManyValues,
         "Too {} values for {}: expected {}, found {}.", count < positions.size() ? "few" : "many",
         target.table->full_name(), positions.size(), count);
  }
  return positions;
}

Expressions inserted_row(const Table& table, const Positions& columns, const Expressions& values,
                         const StatementContext& context) {
  Expressions row(table.columns.size());
  for (size_t index = 0; index < columns.size(); ++index) row[columns[index]] = values[index];
  for (uint32_t position = 0; position < row.size(); ++position) {
    if (contains(columns, position)) continue;
    row[position] = omitted_value(table, table.columns[position], context);
  }
  return row;
}

Expressions bind_inserted_row(const syntax::InsertValues& row, const binder::Target& target,
                              binder::RowScope& scope, const StatementContext& context) {
  const Positions columns =
      row.values.empty() ? Positions() : inserted_columns(target, row.columns, row.values.size());
  Expressions values;
  for (size_t index = 0; index < columns.size(); ++index) {
    values.push_back(
        bind_assigned(row.values[index], *target.table, columns[index], scope, context));
  }
  return inserted_row(*target.table, columns, values, context);
}

Expressions bind_updated_row(const std::vector<syntax::Assignment>& assignments,
                             binder::RowScope& scope, Edit& edit, const StatementContext& context) {
  std::vector<std::string> names;
  for (const syntax::Assignment& assignment : assignments) names.push_back(assignment.column);
  edit.updated_columns = find_columns(scope.target(), names);
  Expressions row = scope.target().columns;
  for (size_t index = 0; index < assignments.size(); ++index) {
    const uint32_t position = edit.updated_columns[index];
    row[position] = bind_assigned(assignments[index].value, *edit.table, position, scope, context);
  }
  return row;
}

std::optional<Expression> equated_value(const syntax::Expression& condition, uint32_t position,
                                        binder::RowScope& scope, const StatementContext& context) {
  if (condition.is_call("and")) {
    for (const syntax::Expression& part : condition.arguments) {
      if (auto value = equated_value(part, position, scope, context)) return value;
    }
  }
  if (!condition.is_call("=")) return std::nullopt;
  const binder::Target& target = scope.target();
  for (const size_t side : {0, 1}) {
    if (condition.arguments[side].kind != Kind::Column) continue;
    const Expression column = scope.bind_value(condition.arguments[side]);
    if (!column.is_column() || column.column != target.columns[position].column) continue;
    Expression value = scope.bind_value(condition.arguments[1 - side]);
    if (reads_target(value, target)) continue;
    return stored_value(std::move(value), target.table->columns[position], context);
  }
  return std::nullopt;
}

}  // namespace ampsim::pe::changes
