#include "pe/statements/table_design.hpp"
#include "pe/parser/grammar.hpp"

#include "expr/analysis.hpp"
#include "expr/evaluator.hpp"
#include "expr/values/format.hpp"
#include "pe/binder/binder.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/join_indexes/join_index.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/stored_sql.hpp"

namespace ampsim::pe {
namespace {

constexpr size_t kMaxColumns = 2048;
// Of a level that is neither a RANGE_N nor a CASE_N.
constexpr uint64_t kGeneralPartitions = 65535;
constexpr ErrorCode kBadDefault{3630};

std::string system_default(const Type& type) {
  if (type.is_character()) return "' '";
  if (type.is_binary()) return "'00'XB";
  if (type.id == TypeId::Date) return "CURRENT_DATE";
  if (type.id == TypeId::Time) return fmt::format("CURRENT_TIME({})", type.scale);
  if (type.id == TypeId::Timestamp) return fmt::format("CURRENT_TIMESTAMP({})", type.scale);
  return "0";
}

void check_column(const TableColumn& column, const StatementContext& context) {
  if (!column.format.empty()) expr::format_width(column.type, column.format);
  if (column.default_value.empty()) return;
  try {
    expr::evaluate_constant(changes::default_value(column, context));
  } catch (const Error& error) {
    fail(kBadDefault, "DEFAULT {} does not suit the column {}: {}", column.default_value,
         column.name, error.what());
  }
}

}  // namespace

void define_column(const syntax::ColumnDefinition& definition, TableColumn& column,
                   const StatementContext& context) {
  const syntax::TypeDescription& description = definition.description;
  Type type = description.type.value_or(column.type);
  const bool was_text = column.type.is_character();
  if (was_text && type.is_character()) type.unicode = type.unicode || column.type.unicode;
  column.type = description.applied_to(
      type, was_text ? column.type.case_specific : context.binder_context().ansi_mode);
  column.uppercase = column.uppercase || description.uppercase;
  column.nullable = definition.nullable.value_or(column.nullable);
  column.format = description.format.value_or(column.format);
  if (description.title) column.title = description.title;
  if (definition.system_default) column.default_value = system_default(column.type);
  if (definition.default_value) {
    column.default_value = self_contained(*definition.default_value, context.binder_context());
  }
  column.compress = definition.compress.value_or(column.compress);
}

TableColumn make_column(const syntax::ColumnDefinition& definition,
                        const StatementContext& context) {
  if (!definition.description.type) {
    fail(ErrorCode::Syntax, "Syntax error: the column {} needs a data type.", definition.name);
  }
  TableColumn column{definition.name};
  define_column(definition, column, context);
  return column;
}

void set_partitioning(Table& table, std::span<const std::string> levels,
                      const StatementContext& context) {
  table.partitioning.clear();
  int64_t combined = 1;
  for (const std::string& level : levels) {
    // A row must keep its partition from one day to the next.
    std::string text = self_contained(level, context.binder_context(), Clock::Stopped);
    const binder::PartitionLevel bound = binder::bind_partition_level(
        parser::parse_expression(text), context.binder_context(), table);
    if (expr::is_volatile(bound.number) || (bound.count == 0 && levels.size() > 1)) {
      fail(kBadDefinition,
           "Cannot partition by {}. A level must always give a row the same number, and with "
           "several levels each must be a RANGE_N or a CASE_N.",
           level);
    }
    const uint64_t count = bound.count > 0 ? bound.count : kGeneralPartitions;
    if (__builtin_mul_overflow(combined, count, &combined)) {
      fail(ErrorCode::LimitExceeded, "The levels together make more than {} partitions.",
           INT64_MAX);
    }
    table.partitioning.push_back({std::move(text), count});
  }
}

expr::Expression bind_check(const CheckConstraint& check, const Table& table,
                            const StatementContext& context) {
  return binder::bind_condition(parser::parse_expression(check.condition), context.binder_context(),
                                &table);
}

void check_design(const Table& table, const StatementContext& context) {
  if (table.columns.empty() || table.columns.size() > kMaxColumns) {
    fail(ErrorCode::LimitExceeded, "A table has 1 to {} columns.", kMaxColumns);
  }
  for (uint32_t position = 0; position < table.columns.size(); ++position) {
    const TableColumn& column = table.columns[position];
    if (table.find_column(column.name) != position) {
      fail(ErrorCode::DuplicateColumnName, "Duplication of column {} in creating {}.", column.name,
           table.name);
    }
    check_column(column, context);
  }
  for (const CheckConstraint& check : table.checks) bind_check(check, table, context);
  if (!covers_partitioning(table, context) && table.unique_primary_index) {
    fail(kBadDefinition,
         "A unique primary index must contain every partitioning column. Make it non-unique, and "
         "add a UNIQUE INDEX on the same columns.");
  }
  if (table.primary_index.empty() && !table.multiset) {
    fail(kBadDefinition, "A table without a primary index must be MULTISET.");
  }
}

void refuse_with_error_table(const Table& table, const Catalog& catalog) {
  for (const TablePointer& other : catalog.tables()) {
    if (other->error_table_for != table.full_name()) continue;
    fail(kBadDefinition, "{0} has the error table {1}. First run DROP ERROR TABLE FOR {0}.",
         table.name, other->name);
  }
}

void check_droppable(const Table& table, const StatementContext& context) {
  const Catalog& catalog = context.catalog();
  if (!table.join_index) join_indexes::refuse_with_join_index(table, "dropped", context);
  refuse_with_error_table(table, catalog);
  const std::vector<TablePointer> children = child_tables(table, catalog);
  if (children.empty()) return;
  fail(kBadDefinition, "A foreign key of {} refers to {}. Drop that table or key first.",
       children[0]->full_name(), table.name);
}

}  // namespace ampsim::pe
