#include "pe/join_indexes/join_index.hpp"

#include "pe/parser/grammar.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe::join_indexes {
namespace {

constexpr ErrorCode kTableHasJoinIndex{5467};

// A volatile table must not take the place of the table of its name.
class PermanentTables : public binder::Schema {
 public:
  explicit PermanentTables(const StatementContext& context) : context_(context) {}

  binder::SchemaObject find(const syntax::ObjectName& name,
                            const std::string& default_database) const override {
    const std::string& database = name.database.empty() ? default_database : name.database;
    const TablePointer table = object_as<Table>(context_.object({database, name.name}));
    if (!table || table->kind != TableKind::Permanent || table->join_index) {
      fail(ErrorCode::NotATable, "A join index reads only permanent tables, and '{}' is none.",
           name.name);
    }
    return table;
  }

 private:
  const StatementContext& context_;
};

std::vector<logical::PartitionLevel> bind_partition_levels(const Table& index,
                                                           const StatementContext& context) {
  std::vector<logical::PartitionLevel> levels;
  for (const PartitionLevel& level : index.partitioning) {
    levels.push_back({binder::bind_value(parser::parse_expression(level.expression),
                                         context.binder_context(), &index),
                      static_cast<int64_t>(level.partitions)});
  }
  return levels;
}

}  // namespace

binder::BoundQuery bind_definition(const Table& index, const StatementContext& context) {
  const JoinIndexDefinition& definition = *index.join_index;
  const PermanentTables schema(context);
  const binder::Context then{.schema = &schema,
                             .default_database = definition.default_database,
                             .user = definition.user,
                             .ansi_mode = definition.ansi_mode,
                             .amp_count = context.amp_count(),
                             .statement_time = index.created_at};
  parser::Cursor cursor(definition.query);
  logical::ColumnMaker ids;
  return binder::bind_query(parser::parse_query(cursor), then, ids);
}

std::vector<JoinIndex> join_indexes_of(const Table& table, const StatementContext& context) {
  std::vector<JoinIndex> found;
  for (const TableName& name : table.join_indexes) {
    const TablePointer index = context.catalog().find_table(name.database, name.name);
    if (!index || !index->join_index || !index->join_index->is_stored) continue;
    std::vector<std::optional<uint32_t>> shown;
    std::optional<IndexedJoin> join =
        as_indexed_join(bind_definition(*index, context).answer.query, shown);
    ensure(join.has_value(), "a stored join index keeps its form");
    const auto is_this = [&](const TablePointer& read) {
      return read->full_name() == table.full_name();
    };
    if (std::any_of(join->tables.begin(), join->tables.end(), is_this)) {
      found.push_back({index, std::move(*join), bind_partition_levels(*index, context)});
    }
  }
  return found;
}

void refuse_with_join_index(const Table& table, std::string_view action,
                            const StatementContext& context) {
  if (table.join_index) {
    fail(ErrorCode::NotATable, "A join index cannot be {}. Drop {} and create it anew.", action,
         table.full_name());
  }
  const std::vector<JoinIndex> indexes = join_indexes_of(table, context);
  if (indexes.empty()) return;
  fail(kTableHasJoinIndex, "{} cannot be {} while it has the join index {}. Drop that first.",
       table.full_name(), action, indexes.front().table->full_name());
}

}  // namespace ampsim::pe::join_indexes
