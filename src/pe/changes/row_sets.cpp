#include "pe/changes/row_sets.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::pe::changes {
namespace {

using expr::Expression;

// The columns of a root that can simply be copied, or null if its rows take work to compute.
std::vector<logical::Column>* columns_if_copyable(logical::Query& rows) {
  if (std::any_of(rows.columns.begin(), rows.columns.end(), expr::is_volatile)) return nullptr;
  if (auto* shared = std::get_if<logical::SharedScan>(&rows.root.operation))
    return &shared->columns;
  auto* generate = std::get_if<logical::Generate>(&rows.root.operation);
  const bool has_values = generate && std::holds_alternative<plans::ValuesScan>(generate->source);
  return has_values ? &generate->columns : nullptr;
}

// Makes a column for each value, and returns references to them.
Expressions define_like(const Expressions& values, std::vector<logical::Column>& columns,
                        logical::ColumnMaker& ids) {
  Expressions references;
  for (const Expression& value : values) {
    columns.push_back(ids.make(value.type, expr::to_sql(value)));
    references.push_back(columns.back().reference());
  }
  return references;
}

logical::Query share(logical::Query rows, logical::ColumnMaker& ids) {
  logical::SharedScan scan;
  Expressions references = define_like(rows.columns, scan.columns, ids);
  scan.query = std::make_shared<const logical::Query>(std::move(rows));
  return {{std::move(scan)}, std::move(references)};
}

}  // namespace

Positions positions_from(size_t first, size_t count) {
  Positions positions(count);
  std::iota(positions.begin(), positions.end(), first);
  return positions;
}

bool have_common_position(const Positions& left, const Positions& right) {
  return std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) != left.end();
}

Expressions pick(const Expressions& columns, const Positions& positions) {
  Expressions picked;
  for (const uint32_t position : positions) picked.push_back(columns[position]);
  return picked;
}

void append(Expressions& columns, const Expressions& more) {
  columns.insert(columns.end(), more.begin(), more.end());
}

logical::Query scan_columns(const TablePointer& table, const Positions& positions,
                            logical::ColumnMaker& ids) {
  logical::TableScan scan{.table = table, .positions = positions};
  Expressions references;
  for (const uint32_t position : positions) {
    const TableColumn column =
        position == plans::kRowIdColumn ? TableColumn{"ROWID", kBigInt} : table->columns[position];
    scan.columns.push_back(ids.make(column.type, table->name + "." + column.name));
    references.push_back(scan.columns.back().reference());
  }
  return {{std::move(scan)}, std::move(references)};
}

logical::Query scan_with_row_ids(const TablePointer& table, logical::ColumnMaker& ids) {
  Positions positions = positions_from(0, table->columns.size());
  positions.push_back(plans::kRowIdColumn);
  return scan_columns(table, positions, ids);
}

logical::Query constant_row(const Expressions& constants, logical::ColumnMaker& ids) {
  plans::ValuesScan values;
  std::vector<Value>& row = values.rows.emplace_back();
  for (const Expression& constant : constants) {
    values.types.push_back(constant.type);
    row.push_back(constant.value);
  }
  logical::Generate generate{std::move(values)};
  Expressions references = define_like(constants, generate.columns, ids);
  return {{std::move(generate)}, std::move(references)};
}

logical::Query read_again(logical::Query& rows, logical::ColumnMaker& ids) {
  if (columns_if_copyable(rows) == nullptr) rows = share(std::move(rows), ids);
  logical::Query again = rows;
  std::map<logical::ColumnId, Expression> renamed;
  for (logical::Column& column : *columns_if_copyable(again)) {
    const logical::ColumnId old_id = std::exchange(column, ids.make(column.type, column.name)).id;
    renamed[old_id] = column.reference();
  }
  for (Expression& value : again.columns) {
    value = expr::replace_columns(std::move(value), [&](Expression reference) {
      reference.column = renamed.at(reference.column).column;
      return reference;
    });
  }
  return again;
}

logical::Query keep_columns(logical::Query rows, const Positions& positions) {
  rows.columns = pick(rows.columns, positions);
  return rows;
}

logical::Query keep_rows(logical::Query rows, Expression condition) {
  rows.root = make_node(logical::Filter{std::move(condition)}, std::move(rows.root));
  return rows;
}

Expression add_column(logical::Query& rows, const Expression& value, logical::ColumnMaker& ids) {
  if (value.is_column()) return value;
  const logical::Column column = ids.make(value.type, expr::to_sql(value));
  rows.root = make_node(logical::Compute{{{column, value}}}, std::move(rows.root));
  return column.reference();
}

Expression add_numbering(logical::Query& rows, plans::WindowFunction function,
                         Expressions partition, const Expressions& order,
                         logical::ColumnMaker& ids) {
  const logical::Column number = ids.make(kBigInt, "place");
  logical::Window window{.partition = std::move(partition), .calls = {{number, {function}}}};
  for (const Expression& value : order) window.order.push_back({value});
  rows.root = make_node(std::move(window), std::move(rows.root));
  return number.reference();
}

logical::Query join_with(logical::Query rows, logical::Join join, logical::Query other) {
  rows.root = make_node(std::move(join), std::move(rows.root), std::move(other.root));
  return rows;
}

logical::Answer first_row(logical::Query rows) {
  rows.root = make_node(logical::Top{.rows = 1}, std::move(rows.root));
  return {std::move(rows)};
}

Expression all_pairs(std::string_view comparison, const Expressions& left,
                     const Expressions& right) {
  Expressions pairs;
  for (size_t index = 0; index < left.size(); ++index) {
    pairs.push_back(expr::make_call(comparison, {left[index], right[index]}));
  }
  return expr::make_and(std::move(pairs));
}

bool same_value(const Expression& left, const Expression& right) {
  if (left.kind != right.kind || left.type != right.type) return false;
  if (left.is_column()) return left.column == right.column;
  return left.name == right.name && left.value == right.value && left.options == right.options &&
         std::equal(left.arguments.begin(), left.arguments.end(), right.arguments.begin(),
                    right.arguments.end(), same_value);
}

Expression over_values(Expression expression, const Expressions& values) {
  return expr::replace_columns(std::move(expression),
                               [&](const Expression& column) { return values[column.column]; });
}

}  // namespace ampsim::pe::changes
