// Tables, views, derived tables and joins.
#include "core/error.hpp"
#include "core/text.hpp"
#include "pe/binder/calendar_view.hpp"
#include "pe/binder/common_tables.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/dictionary/system_table.hpp"
#include "pe/parser/grammar.hpp"

namespace ampsim::pe::binder {
namespace {

using ReferenceKind = syntax::TableReference::Kind;

// Gives the source a field, and `columns` a column, for each of the table's.
void add_columns(const TableDefinition& table, const std::string& alias, ColumnMaker& ids,
                 Source& source, std::vector<logical::Column>& columns) {
  source.name.database = table.database;
  for (const TableColumn& column : table.columns) {
    columns.push_back(
        ids.make(column.type, (alias.empty() ? table.name : alias) + "." + column.name));
    source.fields.push_back(
        {columns.back().reference(), column.name, true, column.format, column.title});
  }
}

// The optimizer looks for these among a query's conditions.
void bind_stored_expressions(logical::TableScan& scan, const Source& source, Statement& statement) {
  const Table& table = *scan.table;
  Block block({statement, table.database});
  block.is_lone_expression = true;
  block.sources.push_back(source);
  block.sources[0].name = {table.database, table.name};
  const auto bind = [&](const std::string& text) {
    return bind_value(parser::parse_expression(text), block);
  };
  for (const pe::PartitionLevel& level : table.partitioning) {
    scan.partition_levels.push_back(
        {bind(level.expression), static_cast<int64_t>(level.partitions)});
  }
  for (const ColumnStatistics& statistics : table.statistics) {
    if (statistics.expressions.empty()) continue;
    Expressions& subjects = scan.statistics_subjects.emplace_back();
    for (const std::string& text : statistics.expressions) subjects.push_back(bind(text));
  }
}

Relation scan_table(const std::shared_ptr<const Table>& table, const std::string& alias,
                    Source& source, Statement& statement) {
  logical::TableScan scan{table, alias};
  add_columns(*table, alias, statement.ids, source, scan.columns);
  while (scan.positions.size() < scan.columns.size())
    scan.positions.push_back(scan.positions.size());
  const auto add_hidden = [&](uint32_t position, const char* name) {
    scan.positions.push_back(position);
    const std::string prefix = (alias.empty() ? table->name : alias) + ".";
    return scan.columns.emplace_back(statement.ids.make(kBigInt, prefix + name)).reference();
  };
  Relation relation;
  if (statement.exposes_row_ids) {
    relation.target = {table, references(scan.columns)};
    relation.target->row_id = add_hidden(plans::kRowIdColumn, "ROWID");
  }
  if (!table->partitioning.empty())
    source.partition = add_hidden(plans::kPartitionColumn, "PARTITION");
  source.table = table.get();
  bind_stored_expressions(scan, source, statement);
  relation.root = {std::move(scan)};
  relation.fields = std::move(source.fields);
  return relation;
}

Relation bind_view(const ViewDefinition& view, Statement& statement) {
  parser::Cursor cursor(view.query);
  Relation relation =
      bind_relation(parser::parse_query(cursor), {statement, view.default_database});
  relation.rename(view.column_names, view.name);
  return relation;
}

Relation bind_named(const syntax::TableReference& reference, Source& source,
                    const Environment& environment) {
  const syntax::ObjectName& name = reference.name;
  if (name.database.empty() && environment.common_tables != nullptr) {
    if (std::optional<Relation> common = environment.common_tables->read(name.name)) {
      return std::move(*common);
    }
  }
  Statement& statement = environment.statement;
  std::optional<SchemaObject> object = find_calendar_view(name, environment.default_database);
  if (!object) object = statement.context.schema->find(name, environment.default_database);
  if (const auto* view = std::get_if<ViewDefinition>(&*object)) {
    source.name.database = view->database;
    return bind_view(*view, statement);
  }
  if (const auto* system = std::get_if<std::shared_ptr<const SystemTable>>(&*object)) {
    logical::Generate rows{.source = plans::ValuesScan{}, .system_table = *system};
    add_columns((*system)->definition, reference.alias, statement.ids, source, rows.columns);
    return {{std::move(rows)}, std::move(source.fields)};
  }
  return scan_table(std::get<std::shared_ptr<const Table>>(*object), reference.alias, source,
                    statement);
}

Relation bind_series(const syntax::TableReference& reference, const Statement& statement) {
  const plans::SeriesScan series{
      bind_whole_number(reference.bounds[0], statement.context, "The start of a SERIES"),
      bind_whole_number(reference.bounds[1], statement.context, "The end of a SERIES")};
  const std::string prefix = reference.alias.empty() ? "" : reference.alias + ".";
  const logical::Column column = statement.ids.make(kBigInt, prefix + "i");
  const double rows = static_cast<double>(Int128{series.last} - series.first + 1);
  return {{logical::Generate{series, {column}, std::max(rows, 0.0)}},
          {{column.reference(), "i", true}}};
}

}  // namespace

Node Block::add_source(Relation relation, Source source) {
  for (const Source& other : sources) {
    const bool in_other_database = !other.name.database.empty() && !source.name.database.empty() &&
                                   !same_name(other.name.database, source.name.database);
    if (!source.name.name.empty() && same_name(other.name.name, source.name.name) &&
        !in_other_database) {
      fail(ErrorCode::DuplicateAlias,
           "'{}' names two tables in one FROM clause. Give each an alias.", source.name.name);
    }
  }
  relation.set_query(with_computed_columns(relation.take_query(), ids()));
  source.fields = std::move(relation.fields);
  source.target = std::move(relation.target);
  sources.push_back(std::move(source));
  return std::move(relation.root);
}

Node Block::bind_table(const syntax::TableReference& reference) {
  const Descent descent(environment.statement, 2);
  if (reference.kind == ReferenceKind::Join) return bind_join(reference);
  Source source{reference.name};
  Relation relation =
      reference.kind == ReferenceKind::Named    ? bind_named(reference, source, environment)
      : reference.kind == ReferenceKind::Series ? bind_series(reference, environment.statement)
                                                : bind_relation(*reference.query, environment);
  relation.rename(reference.column_names, reference.alias);
  if (!reference.alias.empty()) source.name = {"", reference.alias};
  return add_source(std::move(relation), std::move(source));
}

// An outer join's condition cannot wait for a join above it, so each subquery goes to a side.
void Block::join_subqueries_to_sides(Expression& condition, Node& left, Node& right) {
  Substitution used;
  collect_references(condition, used);
  const ColumnSet left_columns = ids_of(left);
  const ColumnSet right_columns = ids_of(right);
  for (auto& [id, value] : used) {
    bool needs_left = false;
    bool needs_right = false;
    for (const logical::ColumnId column : subqueries.columns_needed(value)) {
      needs_left = needs_left || left_columns.contains(column);
      needs_right = needs_right || right_columns.contains(column);
    }
    if (needs_left && needs_right) {
      fail(ErrorCode::NotSupported,
           "A subquery that uses both sides of an outer join is not supported in its ON clause. "
           "Join the subquery's table to one side first.");
    }
    subqueries.resolve(needs_left ? left : right, value);
    subqueries.restart({});
  }
  substitute(condition, used);
}

Node Block::bind_join(const syntax::TableReference& join) {
  const size_t start = sources.size();
  Node left = bind_table(join.sides[0]);
  Node right = bind_table(join.sides[1]);
  Expression condition = expr::make_condition(true);
  if (join.condition) {
    join_start_ = start;
    condition = bind_condition(*join.condition, *this);
    join_start_.reset();
    forbid_aggregates(condition, "ON");
  }
  if (join.join == syntax::JoinKind::Inner) {
    add_cross_join(left, std::move(right));
    subqueries.filter(left, std::move(condition));
    subqueries.restart({});
    return left;
  }
  if (join.join == syntax::JoinKind::Right) std::swap(left, right);
  join_subqueries_to_sides(condition, left, right);
  const bool is_full = join.join == syntax::JoinKind::Full;
  add_join(left, is_full ? logical::JoinKind::Full : logical::JoinKind::Left, std::move(right),
           std::move(condition));
  return left;
}

void Block::add_tables(std::span<const syntax::TableReference> references) {
  for (const syntax::TableReference& reference : references) {
    Node table = bind_table(reference);
    if (rows_) {
      add_cross_join(*rows_, std::move(table));
    } else {
      rows_ = std::move(table);
    }
  }
}

Source& Block::add_implicit_table(const syntax::ObjectName& name) {
  const syntax::TableReference reference{.name = name};
  add_tables({&reference, 1});
  sources.back().needs_qualifier = true;
  return sources.back();
}

}  // namespace ampsim::pe::binder
