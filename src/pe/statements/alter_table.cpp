#include <algorithm>

#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/changes/delta_writer.hpp"
#include "pe/changes/store_rows.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/statistics.hpp"
#include "pe/statements/table_design.hpp"

// ALTER TABLE, CREATE INDEX and DROP INDEX.
namespace ampsim::pe {
namespace {

constexpr ErrorCode kNoSuchIndex{3526};
constexpr ErrorCode kColumnIsIndexed{3557};
constexpr ErrorCode kCannotAlterColumn{3558};
constexpr ErrorCode kNewColumnNeedsDefault{3559};

bool contains(const std::vector<uint32_t>& positions, uint32_t position) {
  return std::count(positions.begin(), positions.end(), position) > 0;
}

// "FALLBACK" for both FALLBACK and NO FALLBACK.
std::string_view option_subject(std::string_view option) {
  for (const std::string_view prefix : {"NO ", "DEFAULT ", "DUAL "}) {
    if (option.starts_with(prefix)) option.remove_prefix(prefix.size());
  }
  return option.substr(0, option.find_first_of(" ="));
}

// Does each value either stay as it is or fail to fit? Other conversions round or cut in silence.
bool never_alters_values(const Type& from, const Type& to) {
  if (from.representation() == Representation::Text) {
    return from.is_character() ? to.is_character() : from.id == to.id;
  }
  const auto is_exact = [](const Type& type) { return type.is_integer() || type.is_decimal(); };
  const bool is_same_kind = from.id == to.id && from.last_field == to.last_field;
  return (is_same_kind || (is_exact(from) && is_exact(to))) && to.scale >= from.scale;
}

// A table on its way from one definition to the next.
class Alteration {
 public:
  Alteration(TablePointer old_table, StatementContext& context)
      : context_(context),
        old_(std::move(old_table)),
        table_(*old_),
        sources_(changes::positions_from(0, old_->columns.size())) {}

  void set_option(const std::string& option) {
    std::erase_if(table_.options, [&](const std::string& other) {
      return option_subject(other) == option_subject(option);
    });
    table_.options.push_back(option);
  }

  void rename_column(const syntax::RenameColumn& rename) {
    forget_expression_statistics(table_);
    table_.columns[table_.column_position(rename.from)].name = rename.to;
    for (StatisticsRequest& request : table_.statistics_requests) {
      for (std::string& name : request.expressions) {
        if (same_name(name, rename.from)) name = rename.to;
      }
    }
    for (ForeignKey& key : table_.foreign_keys) {
      for (std::string& name : key.parent_columns) {
        if (refers_to(key, table_) && same_name(name, rename.from)) name = rename.to;
      }
    }
  }

  void drop_constraint(const std::string& name);
  void drop_column(const std::string& name);
  void add_or_change_column(const syntax::ColumnDefinition& definition);
  void change_layout(const syntax::AlterTable& statement);

  void add(const syntax::TableElements& elements) {
    add_constraints(table_, elements, context_);
    must_rewrite_ = must_rewrite_ || !elements.keys.empty() || !elements.checks.empty() ||
                    !elements.foreign_keys.empty();
  }

  void finish();

 private:
  static constexpr uint32_t kNewColumn = UINT32_MAX;

  void forget_statistics(uint32_t position);

  StatementContext& context_;
  TablePointer old_;
  Table table_;
  changes::Positions sources_;  // Of each column in the old table.
  bool must_rewrite_ = false;
};

void Alteration::drop_constraint(const std::string& name) {
  const auto is_named = [&](const auto& constraint) { return same_name(constraint.name, name); };
  const TableDefinition before = table_;
  std::erase_if(table_.checks, is_named);
  if (!name.empty()) {
    std::erase_if(table_.foreign_keys, is_named);
    for (const SecondaryIndex& index : before.secondary_indexes) {
      if (is_named(index)) drop_secondary_index(table_, index.number);
    }
    if (same_name(table_.primary_index_name, name)) {
      table_.unique_primary_index = false;
      table_.primary_index_origin = IndexOrigin::Index;
      table_.primary_index_name.clear();
    }
  }
  if (before == table_) {
    fail(kBadDefinition, "{} has no {}.", table_.name,
         name.empty() ? "unnamed CHECK" : "constraint named " + name);
  }
}

void Alteration::forget_statistics(uint32_t position) {
  forget_expression_statistics(table_);
  std::erase_if(table_.statistics,
                [&](const ColumnStatistics& known) { return contains(known.columns, position); });
  std::erase_if(table_.statistics_requests, [&](const StatisticsRequest& request) {
    return std::any_of(
        request.expressions.begin(), request.expressions.end(),
        [&](const std::string& name) { return table_.find_column(name) == position; });
  });
}

void Alteration::drop_column(const std::string& name) {
  const uint32_t position = table_.column_position(name);
  forget_statistics(position);
  std::erase_if(table_.checks, [&](const CheckConstraint& check) {
    return expr::columns_of(bind_check(check, table_, context_)) == std::vector{position};
  });
  const auto close_gap = [&](std::vector<uint32_t>& positions) {
    if (contains(positions, position)) {
      fail(kColumnIsIndexed, "The column {} is part of an index or a key, so it cannot be dropped.",
           name);
    }
    for (uint32_t& other : positions) other -= other > position ? 1 : 0;
  };
  close_gap(table_.primary_index);
  for (SecondaryIndex& index : table_.secondary_indexes) close_gap(index.columns);
  for (ForeignKey& key : table_.foreign_keys) close_gap(key.columns);
  for (ColumnStatistics& known : table_.statistics) close_gap(known.columns);
  table_.columns.erase(table_.columns.begin() + position);
  sources_.erase(sources_.begin() + position);
  must_rewrite_ = true;
}

void Alteration::add_or_change_column(const syntax::ColumnDefinition& definition) {
  if (const std::optional<uint32_t> position = table_.find_column(definition.name)) {
    TableColumn& column = table_.columns[*position];
    const TableColumn before = column;
    define_column(definition, column, context_);
    if (old_->row_count() > 0 && !never_alters_values(before.type, column.type)) {
      fail(
          kCannotAlterColumn,
          "Cannot alter {} from {} to {}, which could change its values. Add a new column and fill "
          "it with UPDATE.",
          column.name, before.type.name(), column.type.name());
    }
    const bool changes_values = column.type != before.type || column.uppercase != before.uppercase;
    if (changes_values) forget_statistics(*position);
    must_rewrite_ = must_rewrite_ || changes_values || (before.nullable && !column.nullable);
    return;
  }
  const TableColumn column = make_column(definition, context_);
  if (!column.nullable && column.default_value.empty() && old_->row_count() > 0) {
    fail(kNewColumnNeedsDefault, "{} has rows, so the new NOT NULL column {} needs a DEFAULT.",
         table_.name, column.name);
  }
  table_.columns.push_back(column);
  sources_.push_back(kNewColumn);
  must_rewrite_ = true;
}

void Alteration::change_layout(const syntax::AlterTable& statement) {
  if (!statement.primary_index && !statement.unique_primary_index && !statement.partitioning)
    return;
  must_rewrite_ = true;
  if (statement.primary_index) {
    table_.primary_index = column_positions(table_, *statement.primary_index);
  }
  table_.unique_primary_index = statement.unique_primary_index.value_or(old_->unique_primary_index);
  if (table_.primary_index_origin != IndexOrigin::Index &&
      (!table_.unique_primary_index || statement.primary_index)) {
    fail(kBadDefinition,
         "The primary index of {} enforces a key, so it cannot be changed. Copy the "
         "table with CREATE TABLE AS.",
         table_.name);
  }
  if (statement.partitioning) set_partitioning(table_, *statement.partitioning, context_);
}

void Alteration::finish() {
  check_design(table_, context_);
  check_references_to(table_, context_.catalog());
  if (must_rewrite_) {
    refuse_with_error_table(table_, context_.catalog());
    table_.segments.clear();
    table_.index_rows.clear();
  }
  const auto table = std::make_shared<const Table>(table_);
  context_.replace(old_, table);
  if (!must_rewrite_ || old_->row_count() == 0) return;

  // Storing the rows anew also tests them against every constraint.
  logical::ColumnMaker ids;
  logical::Query rows =
      changes::scan_columns(old_, changes::positions_from(0, old_->columns.size()), ids);
  changes::Expressions values;
  for (size_t position = 0; position < sources_.size(); ++position) {
    values.push_back(sources_[position] == kNewColumn
                         ? changes::default_value(table->columns[position], context_)
                         : rows.columns[sources_[position]]);
  }
  rows.columns = std::move(values);
  store_rows(context_, table, std::move(rows), ids,
             table->multiset ? plans::DuplicateRows::Keep : plans::DuplicateRows::Fail);
}

}  // namespace

void run(const syntax::AlterTable& statement, StatementContext& context) {
  const TablePointer table = context.table(statement.name);
  join_indexes::refuse_with_join_index(*table, "altered", context);
  Alteration alteration(table, context);
  for (const std::string& option : statement.options) alteration.set_option(option);
  for (const std::string& name : statement.dropped_constraints) alteration.drop_constraint(name);
  for (const std::string& name : statement.dropped_columns) alteration.drop_column(name);
  for (const auto& rename : statement.renamed_columns) alteration.rename_column(rename);
  for (const auto& column : statement.added.columns) alteration.add_or_change_column(column);
  alteration.change_layout(statement);
  alteration.add(statement.added);
  alteration.finish();
  context.result.activity_count = 0;
  context.result.message = "Table has been modified.";
}

void run(const syntax::CreateIndex& statement, StatementContext& context) {
  for (const syntax::IndexDefinition& definition : statement.indexes) {
    const TablePointer old_table = context.table(statement.table);
    if (definition.unique && old_table->join_index) {
      join_indexes::refuse_with_join_index(*old_table, "given a unique index", context);
    }
    const auto table = std::make_shared<Table>(*old_table);
    const SecondaryIndex& index = add_secondary_index(*table, definition);
    context.replace(old_table, table);
    if (table->row_count() > 0) changes::fill_index(table, index, context);
  }
  context.result.activity_count = 0;
  context.result.message = "Index has been created.";
}

void run(const syntax::DropIndex& statement, StatementContext& context) {
  const TablePointer old_table = context.table(statement.table);
  const std::vector<uint32_t> columns = column_positions(*old_table, statement.index.columns);
  for (const SecondaryIndex& index : old_table->secondary_indexes) {
    if (columns.empty() ? !same_name(index.name, statement.index.name)
                        : !same_columns(index.columns, columns)) {
      continue;
    }
    const auto table = std::make_shared<Table>(*old_table);
    drop_secondary_index(*table, index.number);
    check_references_to(*table, context.catalog());
    context.replace(old_table, table);
    context.result.message = "Index has been dropped.";
    return;
  }
  fail(kNoSuchIndex, "{} has no such secondary index. HELP INDEX lists those it has.",
       old_table->name);
}

}  // namespace ampsim::pe
