#pragma once

#include <span>

#include "pe/binder/context.hpp"
#include "pe/catalog/table.hpp"
#include "pe/logical/request.hpp"

// Resolves names, checks types and lowers SQL onto the logical algebra. No subquery is left in what
// it returns.
namespace ampsim::pe::binder {

struct OutputColumn {
  TableColumn column;
  bool has_name = true;  // If not, the name is the expression's text.
};

struct BoundQuery {
  logical::Answer answer;  // Where order means nothing, take `answer.query`.
  std::vector<OutputColumn> columns;
};

BoundQuery bind_query(const syntax::Query& query, const Context& context,
                      logical::ColumnMaker& ids);

// These take no subquery, aggregate or window. A column's id is its position in `table`.
// Without a table the result has no columns.
expr::Expression bind_value(const syntax::Expression& value, const Context& context,
                            const TableDefinition* table = nullptr);
expr::Expression bind_condition(const syntax::Expression& condition, const Context& context,
                                const TableDefinition* table = nullptr);

using logical::PartitionLevel;

// The count is 0 for anything but a RANGE_N or CASE_N.
PartitionLevel bind_partition_level(const syntax::Expression& level, const Context& context,
                                    const TableDefinition& table);

// The table that a statement changes, named directly or through a view of its rows and columns.
struct Target {
  std::shared_ptr<const Table> table;
  std::vector<expr::Expression> columns;  // All of the table's, in order.
  expr::Expression row_id;

  struct Assignable {
    std::string name;
    uint32_t position = 0;  // In the table.
  };
  std::vector<Assignable> assignable;  // Under the view's names, if it is one.
};

// The rows that an UPDATE, DELETE or MERGE works on, or the one row of INSERT ... VALUES.
class RowScope {
 public:
  // `target` is an alias or a table in `from`; any other table is joined in, as is each table that
  // an expression names. With neither there is one row of no columns.
  RowScope(const Context& context, logical::ColumnMaker& ids,
           std::span<const syntax::TableReference> from = {},
           const std::optional<syntax::ObjectName>& target = std::nullopt);
  ~RowScope();

  const Target& target() const;
  // Does anything but the target supply rows, so that one of its rows can appear twice?
  bool is_joined() const;

  // A result may hold stand-ins for subqueries, so it must reach the plan through finish().
  expr::Expression bind_value(const syntax::Expression& value);
  expr::Expression bind_condition(const syntax::Expression& condition);

  // From here on a bare column name means the source's column, as in a MERGE's INSERT values.
  void hide_target();

  // Call once. The rows for which `condition` holds, with `columns` as their values.
  logical::Query finish(expr::Expression condition, std::vector<expr::Expression> columns);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ampsim::pe::binder
