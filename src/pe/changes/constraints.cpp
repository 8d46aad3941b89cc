#include "pe/changes/constraints.hpp"

#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "expr/values/calendar.hpp"
#include "pe/binder/binder.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;
using expr::make_call;

Expression level_number(const PartitionLevel& level, const Table& table,
                        const StatementContext& context) {
  const binder::PartitionLevel bound = binder::bind_partition_level(
      parser::parse_expression(level.expression), context.binder_context(), table);
  Expression number = expr::make_cast(bound.number, kBigInt);
  if (bound.count > 0) return number;
  const Expression last = expr::make_integer(static_cast<int64_t>(level.partitions));
  const Expression fits = expr::make_and(
      {make_call(">=", {number, expr::make_integer(1)}), make_call("<=", {number, last})});
  return make_call("case", {fits, number, expr::make_null(kBigInt)});
}

}  // namespace

Expression stored_value(Expression value, const TableColumn& column,
                        const StatementContext& context) {
  const Settings& settings = context.settings;
  const expr::CastOptions options{
      .truncation = settings.cut_long_text ? expr::Truncation::Cut : expr::Truncation::Fail,
      // A column's FORMAT says how text is read into it, not how a value becomes its text.
      .format = value.type.is_character() && !column.type.is_character() ? column.format : "",
      .target_column = column.name,
      .rounding = settings.round_halfway_up ? expr::Rounding::HalfAwayFromZero
                                            : expr::Rounding::HalfToEven};
  if (column.uppercase && value.type.is_character()) value = make_call("upper", {std::move(value)});
  return expr::make_cast(std::move(value), column.type, options);
}

Expression default_value(const TableColumn& column, const StatementContext& context) {
  if (column.default_value.empty()) return expr::make_null(column.type);
  Expression value =
      binder::bind_value(parser::parse_expression(column.default_value), context.binder_context());
  if (value.type.id == TypeId::Time && value.is_constant() && column.type.is_numeric()) {
    // Old tables keep DEFAULT TIME in a number, as HHMMSS.
    const auto seconds = static_cast<int64_t>(value.value.integer() / expr::kMicrosPerSecond);
    value = expr::make_integer(seconds / 3600 * 10000 + seconds / 60 % 60 * 100 + seconds % 60);
  }
  return stored_value(std::move(value), column, context);
}

std::vector<plans::RowCheck> row_checks(const Table& table, const StatementContext& context) {
  std::vector<plans::RowCheck> checks;
  for (uint32_t position = 0; position < table.columns.size(); ++position) {
    const TableColumn& column = table.columns[position];
    if (column.nullable) continue;
    checks.push_back({make_call("is_null", {expr::make_column(position, column.type, column.name)}),
                      static_cast<int>(ErrorCode::NullInNotNullColumn),
                      fmt::format("Cannot place a NULL in the NOT NULL column {}.{}.",
                                  table.full_name(), column.name)});
  }
  for (const CheckConstraint& check : table.checks) {
    const Expression holds = binder::bind_condition(parser::parse_expression(check.condition),
                                                    context.binder_context(), &table);
    checks.push_back({make_call("not", {holds}), static_cast<int>(ErrorCode::CheckViolated),
                      fmt::format("Check constraint violation in {}: a row fails {}CHECK ({}).",
                                  table.full_name(), check.name.empty() ? "" : check.name + " ",
                                  check.condition)});
  }
  return checks;
}

std::optional<Expression> partition_number(const Table& table, const StatementContext& context) {
  std::optional<Expression> combined;
  for (const PartitionLevel& level : table.partitioning) {
    Expression number = level_number(level, table, context);
    if (combined) {
      const Expression earlier = make_call("-", {*combined, expr::make_integer(1)});
      const Expression width = expr::make_integer(static_cast<int64_t>(level.partitions));
      number = make_call("+", {make_call("*", {earlier, width}), number});
    }
    combined = std::move(number);
  }
  return combined;
}

Positions placing_columns(const Table& table, const StatementContext& context) {
  Positions positions = table.primary_index;
  if (const std::optional<Expression> number = partition_number(table, context)) {
    for (const uint32_t position : expr::columns_of(*number)) {
      if (std::count(positions.begin(), positions.end(), position) == 0)
        positions.push_back(position);
    }
  }
  return positions;
}

}  // namespace ampsim::pe::changes
