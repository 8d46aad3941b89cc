#include "expr/build.hpp"
#include "pe/changes/assignments.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/changes/error_logging.hpp"
#include "pe/changes/statements.hpp"

namespace ampsim::pe::changes {
namespace {

binder::Target find_target(const syntax::ObjectName& name, const binder::Context& names) {
  logical::ColumnMaker unused_ids;
  return binder::RowScope(names, unused_ids, {}, name).target();
}

void report_insert(const ChangeCounts& counts, StatementContext& context) {
  context.result.activity_count = counts.inserted;
  context.result.message = "Insert completed. " + describe_added_rows(counts);
}

Expressions bind_hash_by(const std::vector<syntax::Expression>& keys, const Table& table,
                         const binder::Context& names) {
  if (!keys.empty() && !table.primary_index.empty()) {
    fail(ErrorCode::Syntax, "HASH BY is for a table without a primary index, and {} has one.",
         table.full_name());
  }
  Expressions bound;
  for (const syntax::Expression& key : keys) bound.push_back(bind_value(key, names, &table));
  return bound;
}

}  // namespace

void run(const syntax::InsertRow& insert, StatementContext& context) {
  const binder::Context& names = context.binder_context();
  const binder::Target target = find_target(insert.table, names);
  logical::ColumnMaker ids;
  binder::RowScope scope(names, ids);
  Expressions row = bind_inserted_row(insert.row, target, scope, context);
  // Only a row of constants can be sent straight to its AMP.
  const bool is_constant =
      std::all_of(row.begin(), row.end(), [](const auto& value) { return value.is_constant(); });
  Edit edit{.table = target.table,
            .rows = is_constant ? constant_row(row, ids)
                                : scope.finish(expr::make_condition(true), std::move(row)),
            .duplicate_rows = duplicate_rule(*target.table)};
  report_insert(run_edit(std::move(edit), ids, context), context);
}

void run(const syntax::InsertSelect& insert, StatementContext& context) {
  const binder::Context& names = context.binder_context();
  const binder::Target target = find_target(insert.table, names);
  const Table& table = *target.table;
  logical::ColumnMaker ids;
  logical::Query rows = join_indexes::with_join_indexes(
      bind_query(insert.query, names, ids).answer.query, ids, context);
  const Positions columns = inserted_columns(target, insert.columns, rows.columns.size());
  for (size_t index = 0; index < columns.size(); ++index) {
    expr::Expression& value = rows.columns[index];
    value = stored_value(std::move(value), table.columns[columns[index]], context);
  }
  rows.columns = inserted_row(table, columns, rows.columns, context);
  Edit edit{.table = target.table,
            .rows = std::move(rows),
            .duplicate_rows = insert_select_duplicate_rule(table, context.settings),
            .hash_by = bind_hash_by(insert.hash_by, table, names)};
  report_insert(run_edit_with_logging(std::move(edit), ids, insert.logging, context), context);
}

}  // namespace ampsim::pe::changes
