#include "pe/changes/edit.hpp"

#include "expr/build.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/changes/foreign_keys.hpp"

namespace ampsim::pe::changes {
namespace {

using plans::DuplicateRows;

void split_rows_in_place(Edit& edit, Delta& delta, logical::ColumnMaker& ids) {
  const uint32_t width = edit.table->columns.size();
  const auto with_row_id = [&](const char* test, logical::Query rows) {
    expr::Expression condition = expr::make_call(test, {rows.columns[width]});
    return keep_rows(std::move(rows), std::move(condition));
  };
  if (edit.kind == EditKind::Upsert) {
    delta.new_rows =
        keep_columns(with_row_id("is_null", read_again(edit.rows, ids)), positions_from(0, width));
    edit.rows = with_row_id("is_not_null", std::move(edit.rows));
  }
  Positions values = positions_from(width + 1, width);
  for (const uint32_t column : edit.updated_columns) values[column] = column;
  values.push_back(width);
  delta.old_rows = keep_columns(std::move(edit.rows), values);
  delta.updated_columns = edit.updated_columns;
}

Delta split_rows(Edit& edit, logical::ColumnMaker& ids) {
  Delta delta{.table = edit.table,
              .hash_by = edit.hash_by,
              .duplicate_rows = edit.duplicate_rows,
              .old_rows_must_differ = edit.has_joined_source && edit.has_new_rows()};
  if (edit.is_in_place) {
    split_rows_in_place(edit, delta, ids);
    return delta;
  }
  const size_t width = edit.table->columns.size();
  if (edit.has_old_rows()) {
    const uint32_t row_id = edit.has_new_rows() ? width : 0;
    Positions old_values = positions_from(row_id + 1, width);
    old_values.push_back(row_id);
    delta.old_rows = keep_columns(
        edit.has_new_rows() ? read_again(edit.rows, ids) : std::exchange(edit.rows, {}),
        old_values);
  }
  if (edit.kind == EditKind::Upsert) {
    expr::Expression exists = expr::make_call("is_not_null", {delta.old_rows->columns.back()});
    delta.old_rows = keep_rows(std::move(*delta.old_rows), std::move(exists));
  }
  if (edit.has_new_rows()) {
    delta.new_rows = keep_columns(std::move(edit.rows), positions_from(0, width));
  }
  return delta;
}

}  // namespace

bool Edit::touches(const Positions& columns) const {
  return kind != EditKind::Update || have_common_position(columns, updated_columns);
}

bool can_update_in_place(const Edit& edit, StatementContext& context) {
  const Table& table = *edit.table;
  const auto needs_index = [&](const SecondaryIndex& index) {
    return edit.touches(index_columns(table, index));
  };
  const auto needs_key = [&](const ForeignKey& key) {
    return key.enforced && edit.touches(key.columns);
  };
  return !edit.updated_columns.empty() &&
         !have_common_position(placing_columns(table, context), edit.updated_columns) &&
         std::ranges::none_of(table.secondary_indexes, needs_index) &&
         std::ranges::none_of(table.foreign_keys, needs_key) &&
         join_indexes::join_indexes_of(table, context).empty();
}

Expressions old_row_values(const binder::Target& target) {
  Expressions values{target.row_id};
  append(values, target.columns);
  return values;
}

DuplicateRows duplicate_rule(const Table& table) {
  return table.multiset ? DuplicateRows::Keep : DuplicateRows::Fail;
}

DuplicateRows insert_select_duplicate_rule(const Table& table, const Settings& settings) {
  const bool drops = !table.multiset && settings.session_mode == SessionMode::Teradata;
  return drops ? DuplicateRows::Drop : duplicate_rule(table);
}

PlannedEdit::PlannedEdit(Edit edit, logical::Request& request, StatementContext& context)
    : edit_(std::move(edit)) {
  Delta delta = split_rows(edit_, request.columns);
  for (const ForeignKey& key : edit_.table->foreign_keys) {
    if (!delta.new_rows || !key.enforced || refers_to(key, *edit_.table)) continue;
    if (!edit_.touches(key.columns)) continue;
    logical::Query keys = keep_columns(read_again(*delta.new_rows, request.columns), key.columns);
    orphan_outputs_.push_back({&key, request.outputs.size()});
    request.outputs.emplace_back(find_orphan(std::move(keys), key, context, request.columns));
  }
  const auto touches = [&](const Positions& columns) { return edit_.touches(columns); };
  writer_.plan(std::move(delta), touches, request, context);
}

ChangeCounts PlannedEdit::apply(const std::vector<Outcome>& outcomes,
                                StatementContext& context) const {
  const ChangeCounts counts = writer_.apply(outcomes, context);
  for (const auto& [key, output] : orphan_outputs_) {
    fail_if_orphan(outcomes[output], *edit_.table, *key);
  }
  check_references_to(edit_, counts, context);
  return counts;
}

ChangeCounts run_edit(Edit edit, logical::ColumnMaker ids, StatementContext& context) {
  logical::Request request{.columns = ids};
  const PlannedEdit planned(std::move(edit), request, context);
  return planned.apply(context.runner.run(std::move(request)), context);
}

ChangeCounts delete_all_rows(const TablePointer& table, StatementContext& context) {
  if (context.plan_only) return {};
  const ChangeCounts counts{.deleted = table->row_count()};
  drop_rows(*table, context);
  for (const join_indexes::JoinIndex& index : join_indexes::join_indexes_of(*table, context)) {
    fill_join_index(index, context);
  }
  check_references_to({table, EditKind::Delete}, counts, context);
  return counts;
}

}  // namespace ampsim::pe::changes
