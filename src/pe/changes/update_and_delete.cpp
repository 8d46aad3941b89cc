#include "expr/build.hpp"
#include "pe/changes/assignments.hpp"
#include "pe/changes/statements.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe::changes {
namespace {

constexpr ErrorCode kBadUpsert{5565};

expr::Expression bind_where(const syntax::RowChoice& rows, binder::RowScope& scope) {
  return rows.where ? scope.bind_condition(*rows.where) : expr::make_condition(true);
}

// UPDATE ... ELSE INSERT is meant to be the work of one AMP, on one table.
void check_upsert(const syntax::Update& update, const StatementContext& context) {
  const binder::Context& names = context.binder_context();
  logical::ColumnMaker ids;
  binder::RowScope scope(names, ids, update.rows.from, update.rows.target);
  const TablePointer table = scope.target().table;
  const binder::RowScope inserted(names, ids, {}, update.else_insert->table);
  if (inserted.target().table->full_name() != table->full_name()) {
    fail(kBadUpsert, "UPDATE ... ELSE INSERT must update and insert into the same table.");
  }
  const auto is_given = [&](uint32_t position) {
    return update.rows.where && equated_value(*update.rows.where, position, scope, context);
  };
  const Positions& index = table->primary_index;
  if (index.empty() || !std::all_of(index.begin(), index.end(), is_given) || scope.is_joined()) {
    fail(kBadUpsert,
         "The WHERE of UPDATE ... ELSE INSERT must give a value for each primary index column of "
         "{}, and name no other table. For other conditions use MERGE.",
         table->full_name());
  }
}

// A view may hide rows, so only the table itself is certainly all of its rows.
bool chooses_whole_table(const syntax::RowChoice& rows, const StatementContext& context) {
  if (rows.where || rows.from.size() > 1) return false;
  const syntax::ObjectName& name = rows.from.empty() ? rows.target : rows.from.front().name;
  return object_as<Table>(context.find_object(name)) != nullptr;
}

}  // namespace

void run(const syntax::Update& update, StatementContext& context) {
  if (update.else_insert) check_upsert(update, context);
  const binder::Context& names = context.binder_context();
  logical::ColumnMaker ids;
  binder::RowScope scope(names, ids, update.rows.from, update.rows.target);
  Edit edit{scope.target().table, EditKind::Update};
  Expressions values = bind_updated_row(update.assignments, scope, edit, context);
  append(values, old_row_values(scope.target()));
  expr::Expression condition = bind_where(update.rows, scope);
  edit.has_joined_source = scope.is_joined();
  edit.duplicate_rows = duplicate_rule(*edit.table);
  edit.is_in_place = can_update_in_place(edit, context);
  edit.rows = scope.finish(std::move(condition), std::move(values));
  const uint64_t changed = run_edit(std::move(edit), ids, context).deleted;
  if (changed == 0 && update.else_insert) return run(*update.else_insert, context);
  context.result.activity_count = changed;
  context.result.message = fmt::format("Update completed. {} changed.", counted(changed, "row"));
}

void run(const syntax::Delete& deletion, StatementContext& context) {
  const binder::Context& names = context.binder_context();
  logical::ColumnMaker ids;
  binder::RowScope scope(names, ids, deletion.rows.from, deletion.rows.target);
  Edit edit{scope.target().table, EditKind::Delete};
  uint64_t removed = 0;
  if (!scope.is_joined() && chooses_whole_table(deletion.rows, context)) {
    removed = delete_all_rows(edit.table, context).deleted;
  } else {
    edit.rows = scope.finish(bind_where(deletion.rows, scope), old_row_values(scope.target()));
    removed = run_edit(std::move(edit), ids, context).deleted;
  }
  context.result.activity_count = removed;
  context.result.message = fmt::format("Delete completed. {} removed.", counted(removed, "row"));
}

}  // namespace ampsim::pe::changes
