#include "pe/binder/binder.hpp"

#include "expr/partitioning.hpp"
#include "pe/binder/common_tables.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/binder/select/select.hpp"
#include "pe/binder/set_operations.hpp"

namespace ampsim::pe::binder {
namespace {

Expression bind_lone(const syntax::Expression& syntax, const Context& context,
                     const TableDefinition* table,
                     Expression (*bind)(const syntax::Expression&, Block&)) {
  ColumnMaker ids;
  Statement statement{context, ids};
  Block block({statement, context.default_database});
  block.is_lone_expression = true;
  if (table != nullptr) {
    Source& source = block.sources.emplace_back(Source{{table->database, table->name}});
    for (const TableColumn& column : table->columns) {
      source.fields.push_back(
          {ids.make(column.type, column.name).reference(), column.name, true, column.format});
    }
  }
  Expression bound = bind(syntax, block);
  block.forbid_aggregates(bound, "This expression");
  return bound;
}

}  // namespace

Relation bind_relation(const syntax::Query& query, const Environment& environment) {
  const Descent descent(environment.statement, 8);
  CommonTables common_tables(query.with, environment);
  Environment inner = environment;
  if (!query.with.empty()) inner.common_tables = &common_tables;
  Relation relation = query.select ? bind_select(*query.select, query.order, inner)
                                   : bind_set_operations(query, inner);
  environment.statement.checked_height(relation.root);
  return relation;
}

BoundQuery bind_query(const syntax::Query& query, const Context& context, ColumnMaker& ids) {
  Statement statement{context, ids};
  Relation relation = bind_relation(query, {statement, context.default_database});
  inline_single_readers(relation.root);

  BoundQuery bound;
  const ColumnSet never_null = never_null_columns(relation.root);
  for (const Field& field : relation.fields) {
    bound.columns.push_back({{field.name, field.value.type, !is_never_null(field.value, never_null),
                              field.format, field.title},
                             field.has_name});
  }
  bound.answer = {relation.take_query(), std::move(relation.order)};
  return bound;
}

Expression bind_value(const syntax::Expression& value, const Context& context,
                      const TableDefinition* table) {
  return bind_lone(value, context, table, bind_value);
}

Expression bind_condition(const syntax::Expression& condition, const Context& context,
                          const TableDefinition* table) {
  return bind_lone(condition, context, table, bind_condition);
}

PartitionLevel bind_partition_level(const syntax::Expression& level, const Context& context,
                                    const TableDefinition& table) {
  Expression number = bind_value(level, context, &table);
  const bool is_counted = number.is_call("range_n") || number.is_call("case_n");
  const int64_t count = is_counted ? expr::partition_count(number) : 0;
  return {std::move(number), count};
}

}  // namespace ampsim::pe::binder
