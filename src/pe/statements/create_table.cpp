#include <algorithm>

#include "core/text.hpp"
#include "pe/binder/binder.hpp"
#include "pe/changes/row_sets.hpp"
#include "pe/changes/store_rows.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/table_design.hpp"

namespace ampsim::pe {
namespace {

// What CREATE TABLE AS copies.
struct Source {
  TablePointer table;  // Null for a query or a view.
  std::vector<binder::OutputColumn> columns;
  logical::Query rows;
  logical::ColumnMaker ids;
};

void bind_source_query(const syntax::Query& query, Source& source, StatementContext& context) {
  binder::BoundQuery bound = binder::bind_query(query, context.binder_context(), source.ids);
  source.rows = std::move(bound.answer.query);
  for (const binder::OutputColumn& output : bound.columns) {
    const TableColumn& column = output.column;
    source.columns.push_back(
        {{.name = column.name, .type = column.type, .format = column.format}, output.has_name});
    Type& type = source.columns.back().column.type;
    if (type.is_character()) type.length = std::max(type.length, 1U);
  }
}

std::optional<Source> bind_source(const syntax::CreateTable& statement, StatementContext& context) {
  if (!statement.source_query && !statement.source_table) return std::nullopt;
  Source source;
  if (statement.source_query) {
    bind_source_query(*statement.source_query, source, context);
    return source;
  }
  const syntax::ObjectName& name = *statement.source_table;
  source.table = object_as<Table>(context.find_object(name));
  if (source.table && !source.table->join_index) {
    for (const TableColumn& column : source.table->columns) source.columns.push_back({column});
    source.rows = changes::scan_columns(
        source.table, changes::positions_from(0, source.columns.size()), source.ids);
  } else {
    const syntax::Select everything{.items = {{{syntax::Expression::Kind::Star}}},
                                    .from = {{.name = name}}};
    bind_source_query({.select = std::make_shared<syntax::Select>(everything)}, source, context);
  }
  return source;
}

void copy_columns(const syntax::CreateTable& statement, const Source& source, Table& table,
                  const StatementContext& context) {
  const std::vector<syntax::ColumnDefinition>& listed = statement.elements.columns;
  if (!listed.empty() && listed.size() != source.columns.size()) {
    fail(listed.size() > source.columns.size() ? ErrorCode::TooFewValues : ErrorCode::TooManyValues,
         "{} lists {} columns, but its source has {}.", table.name, listed.size(),
         source.columns.size());
  }
  for (const binder::OutputColumn& output : source.columns) {
    TableColumn column = output.column;
    column.comment.clear();
    if (!listed.empty()) {
      column.name = listed[table.columns.size()].name;
      define_column(listed[table.columns.size()], column, context);
    } else if (!output.has_name) {
      fail(ErrorCode::Syntax, "Syntax error: the column {} needs a name. Give it one with AS.",
           column.name);
    }
    table.columns.push_back(std::move(column));
  }
}

// A copy of a table has its indexes, unless the statement gives any of its own.
bool copy_design(const syntax::CreateTable& statement, const Table& source, Table& table) {
  table.multiset = statement.multiset.value_or(source.multiset);
  if (statement.options.empty()) table.options = source.options;
  // Checks and partitioning name the source's columns, which a list may have renamed.
  const bool keeps_names = statement.elements.columns.empty();
  if (keeps_names) table.checks = source.checks;
  const syntax::TableLayout& layout = statement.layout;
  if (layout.primary_index || !layout.secondary_indexes.empty()) return false;
  table.primary_index = source.primary_index;
  table.unique_primary_index = source.unique_primary_index;
  table.primary_index_name = source.primary_index_name;
  table.primary_index_origin = source.primary_index_origin;
  table.secondary_indexes = source.secondary_indexes;
  if (keeps_names) table.partitioning = source.partitioning;
  return true;
}

void choose_primary_index(const syntax::CreateTable& statement, Table& table) {
  if (const auto& index = statement.layout.primary_index) {
    table.primary_index = column_positions(table, index->columns);
    table.unique_primary_index = index->unique;
    table.primary_index_name = index->name;
    return;
  }
  if (statement.layout.partitioning) return;
  const std::vector<syntax::IndexDefinition>& keys = statement.elements.keys;
  const auto primary_key = std::find_if(keys.begin(), keys.end(), [](const auto& key) {
    return key.origin == IndexOrigin::PrimaryKey;
  });
  table.primary_index =
      keys.empty()
          ? std::vector<uint32_t>{0}
          : column_positions(table, (primary_key == keys.end() ? keys[0] : *primary_key).columns);
}

std::string home_database(const syntax::CreateTable& statement, const StatementContext& context) {
  const syntax::ObjectName& name = statement.name;
  if (statement.kind == TableKind::Volatile) {
    if (name.database.empty() || same_name(name.database, context.logon.user)) {
      return context.logon.user;
    }
    fail(kBadDefinition, "A volatile table belongs to the user, {}. Leave out the database {}.",
         context.logon.user, name.database);
  }
  const DatabasePointer database = context.database(context.database_for(name));
  if (database->perm_limit == 0) {
    fail(ErrorCode::NoPermSpace, "No more room in database {}: its PERM is 0.", database->name);
  }
  return database->name;
}

TablePointer design(const syntax::CreateTable& statement, const std::optional<Source>& source,
                    const StatementContext& context) {
  const syntax::TableLayout& layout = statement.layout;
  const bool is_permanent = statement.kind == TableKind::Permanent;
  if (is_permanent && layout.preserve_rows) {
    fail(kBadDefinition, "ON COMMIT applies only to a volatile or global temporary table.");
  }
  const auto table =
      empty_table({.database = home_database(statement, context),
                   .name = statement.name.name,
                   .kind = statement.kind,
                   .preserve_rows = layout.preserve_rows.value_or(is_permanent),
                   .multiset = statement.multiset.value_or(context.binder_context().ansi_mode),
                   .options = statement.options,
                   .created_at = context.binder_context().statement_time});
  if (source) {
    copy_columns(statement, *source, *table, context);
  } else {
    for (const syntax::ColumnDefinition& column : statement.elements.columns) {
      table->columns.push_back(make_column(column, context));
    }
  }
  const bool has_indexes =
      source && source->table && copy_design(statement, *source->table, *table);
  if (!has_indexes) choose_primary_index(statement, *table);
  if (table->primary_index.empty()) table->multiset = statement.multiset.value_or(true);
  if (layout.partitioning) set_partitioning(*table, *layout.partitioning, context);
  for (const auto& index : layout.secondary_indexes) add_secondary_index(*table, index);
  add_constraints(*table, statement.elements, context);
  check_design(*table, context);
  if (statement.with_statistics && source->table && statement.elements.columns.empty()) {
    table->statistics_requests = source->table->statistics_requests;
    if (statement.with_data) table->statistics = source->table->statistics;
  }
  return table;
}

}  // namespace

void run(const syntax::CreateTable& statement, StatementContext& context) {
  std::optional<Source> source = bind_source(statement, context);
  const TablePointer table = design(statement, source, context);
  context.add(table);
  context.result.message = "Table has been created.";
  if (statement.with_statistics && table->statistics_requests.empty()) {
    context.warn("No statistics were copied: only a whole table's can be. Use COLLECT STATISTICS.");
  }
  if (!statement.with_data) return;
  const ChangeCounts counts = store_rows(context, table, std::move(source->rows), source->ids);
  context.result.message += " " + describe_added_rows(counts);
  if (!table->preserve_rows) {
    context.result.message += " They last until the transaction ends (ON COMMIT DELETE ROWS).";
  }
}

}  // namespace ampsim::pe
