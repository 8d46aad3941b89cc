#include "pe/join_indexes/join_index.hpp"

#include "pe/changes/delta_writer.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/table_design.hpp"

namespace ampsim::pe {
namespace {

void add_index_column(Table& index, std::string name, const Type& type) {
  // The tables of a join often share a column's name. An index clause then means the first.
  if (name.empty() || index.find_column(name)) {
    name = fmt::format("Field_{}", 1025 + index.columns.size());
  }
  index.columns.push_back({std::move(name), type});
}

// Returns the join that the index holds, if it is one that can be kept up to date.
std::optional<join_indexes::IndexedJoin> define_index_columns(Table& index,
                                                              const StatementContext& context) {
  const binder::BoundQuery bound = join_indexes::bind_definition(index, context);
  std::vector<std::optional<uint32_t>> shown;
  auto join = join_indexes::as_indexed_join(bound.answer.query, shown);
  if (!join) {
    for (const binder::OutputColumn& output : bound.columns) {
      add_index_column(index, output.column.name, output.column.type);
    }
    return join;
  }
  logical::ColumnMaker ids;
  for (const expr::Expression& value : join_rows(*join, scan_tables(*join, ids), ids).columns) {
    const size_t output =
        std::find(shown.begin(), shown.end(), index.columns.size()) - shown.begin();
    add_index_column(index, output < shown.size() ? bound.columns[output].column.name : "",
                     value.type);
  }
  return join;
}

void lay_out_index(Table& index, const syntax::TableLayout& layout,
                   const StatementContext& context) {
  const auto is_unique = [](const syntax::IndexDefinition& key) { return key.unique; };
  const auto& others = layout.secondary_indexes;
  if ((layout.primary_index && is_unique(*layout.primary_index)) ||
      std::any_of(others.begin(), others.end(), is_unique)) {
    fail(ErrorCode::NotSupported,
         "A unique index on a join index is not supported. Leave out UNIQUE, or put it on the "
         "table.");
  }
  index.primary_index = layout.primary_index
                            ? column_positions(index, layout.primary_index->columns)
                            : std::vector<uint32_t>{0};
  if (layout.partitioning) set_partitioning(index, *layout.partitioning, context);
  for (const syntax::IndexDefinition& other : others) add_secondary_index(index, other);
  check_design(index, context);
}

void list_in_table(const Table& index, const Table& read, StatementContext& context) {
  const TablePointer before = context.catalog().find_table(read.database, read.name);
  const auto after = std::make_shared<Table>(*before);
  std::erase_if(after->join_indexes, [&](const TableName& name) {
    const TablePointer listed = context.catalog().find_table(name.database, name.name);
    return !listed || listed->full_name() == index.full_name();
  });
  after->join_indexes.push_back({index.database, index.name});
  context.replace(before, after);
}

}  // namespace

void run(const syntax::CreateJoinIndex& statement, StatementContext& context) {
  const binder::Context& now = context.binder_context();
  const auto index = empty_table({.database = context.database_for(statement.name),
                                  .name = statement.name.name,
                                  .multiset = true,
                                  .created_at = now.statement_time});
  index->join_index = {statement.query, statement.text, now.default_database, now.user,
                       now.ansi_mode};
  const std::optional<join_indexes::IndexedJoin> join = define_index_columns(*index, context);
  index->join_index->is_stored = join.has_value();
  lay_out_index(*index, statement.layout, context);
  context.add(index);
  context.result.message = "Index has been created.";
  if (!join) {
    return context.warn(
        "This join index is recorded, but holds no rows and serves no plan. Only inner joins of "
        "tables, with WHERE and GROUP BY, are modelled.");
  }
  for (const TablePointer& table : join->tables) list_in_table(*index, *table, context);
  changes::fill_join_index({index, *join}, context);
}

}  // namespace ampsim::pe
