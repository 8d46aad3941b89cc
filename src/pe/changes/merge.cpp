#include "expr/analysis.hpp"
#include "expr/build.hpp"
#include "pe/changes/assignments.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/changes/error_logging.hpp"
#include "pe/changes/statements.hpp"
#include "pe/statements/answers.hpp"

// MERGE is one join of the source with the target. Teradata's restrictions make sure that a source
// row, its match and the row that it inserts all belong to one AMP, and so need only that one pass.
namespace ampsim::pe::changes {
namespace {

using expr::Expression;

constexpr ErrorCode kMergeMovesRow{5977};

// A column that decides where a row is stored, and the source's value that ON equates it with.
struct Placing {
  uint32_t position = 0;
  Expression value;
};

std::vector<Placing> bind_placing(const syntax::Merge& merge, binder::RowScope& scope,
                                  const StatementContext& context) {
  const Table& table = *scope.target().table;
  if (table.primary_index.empty()) {
    fail(ErrorCode::BadMerge, "The target of a MERGE needs a primary index, and {} has none.",
         table.full_name());
  }
  std::vector<Placing> placing;
  for (const uint32_t position : placing_columns(table, context)) {
    std::optional<Expression> value = equated_value(merge.condition, position, scope, context);
    if (!value) {
      fail(ErrorCode::BadMerge,
           "The ON condition of a MERGE must equate each primary index and partitioning column of "
           "{} with a value of the source, and does not for {}.",
           table.full_name(), table.columns[position].name);
    }
    placing.push_back({position, std::move(*value)});
  }
  return placing;
}

void check_update(const Expressions& row, const std::vector<Placing>& placing,
                  const binder::Target& target) {
  for (const auto& [position, value] : placing) {
    if (same_value(row[position], target.columns[position]) || same_value(row[position], value)) {
      continue;
    }
    fail(kMergeMovesRow, "A MERGE cannot update {}, a primary index or partitioning column of {}.",
         target.table->columns[position].name, target.table->full_name());
  }
}

void check_insert(const Expressions& row, const std::vector<Placing>& placing, const Table& table) {
  for (const auto& [position, value] : placing) {
    if (same_value(row[position], value)) continue;
    fail(ErrorCode::BadMerge,
         "The INSERT of a MERGE must give {} the same expression that the ON condition equates it "
         "with.",
         table.columns[position].name);
  }
}

// The updated row where the source row has a match, and otherwise the inserted one.
Expressions either_row(const Expressions& updated, Expressions inserted,
                       const std::vector<Placing>& placing, const binder::Target& target,
                       const Edit& edit) {
  const Expression matched = expr::make_call("is_not_null", {target.row_id});
  for (uint32_t position = 0; position < inserted.size(); ++position) {
    const Type& type = target.table->columns[position].type;
    // Such a column is the same either way, and taking it from the source keeps the row's placement
    // known. Not so text, which can match in another letter case.
    const bool is_equated = std::any_of(placing.begin(), placing.end(), [&](const Placing& column) {
      return column.position == position && same_value(column.value, inserted[position]);
    });
    if (is_equated && type.representation() == Representation::Integer) continue;
    const bool is_kept =
        edit.is_in_place && !have_common_position({position}, edit.updated_columns);
    if (is_kept && !expr::can_fail(inserted[position])) continue;
    const Expression if_matched = is_kept ? expr::make_null(type) : updated[position];
    inserted[position] =
        expr::make_cast(expr::make_call("case", {matched, if_matched, inserted[position]}), type);
  }
  return inserted;
}

EditKind kind_of(const syntax::Merge& merge) {
  if (merge.deletes_matched) return EditKind::Delete;
  if (!merge.insert) return EditKind::Update;
  return merge.assignments.empty() ? EditKind::Insert : EditKind::Upsert;
}

Expressions bind_new_row(const syntax::Merge& merge, const std::vector<Placing>& placing,
                         binder::RowScope& scope, Edit& edit, StatementContext& context) {
  Expressions updated = bind_updated_row(merge.assignments, scope, edit, context);
  check_update(updated, placing, scope.target());
  edit.is_in_place = !merge.logging && can_update_in_place(edit, context);
  if (!merge.insert) return updated;
  scope.hide_target();
  Expressions inserted = bind_inserted_row(*merge.insert, scope.target(), scope, context);
  if (!merge.source_is_one_row) check_insert(inserted, placing, *edit.table);
  if (edit.kind == EditKind::Insert) return inserted;
  return either_row(updated, std::move(inserted), placing, scope.target(), edit);
}

void report_merge(EditKind kind, const ChangeCounts& counts, StatementResult& result) {
  const bool deletes = kind == EditKind::Delete;
  result.activity_count = deletes ? counts.deleted : counts.inserted;
  result.message = "Merge completed. ";
  if (deletes) {
    result.message += counted(counts.deleted, "row") + " deleted.";
  } else {
    result.message +=
        fmt::format("{} inserted, {} updated.", counted(counts.inserted - counts.deleted, "row"),
                    counted(counts.deleted, "row"));
  }
}

}  // namespace

void run(const syntax::Merge& merge, StatementContext& context) {
  const syntax::TableReference join{
      .kind = syntax::TableReference::Kind::Join,
      .join = merge.insert ? syntax::JoinKind::Left : syntax::JoinKind::Inner,
      .sides = {merge.source, merge.target},
      .condition = merge.condition};
  const binder::Context& names = context.binder_context();
  logical::ColumnMaker ids;
  binder::RowScope scope(names, ids, {&join, 1}, exposed_name(merge.target));
  const std::vector<Placing> placing = bind_placing(merge, scope, context);

  const EditKind kind = kind_of(merge);
  Edit edit{.table = scope.target().table,
            .kind = kind,
            .duplicate_rows = duplicate_rule(*scope.target().table),
            .has_joined_source = true};
  Expressions values;
  if (edit.has_new_rows()) values = bind_new_row(merge, placing, scope, edit, context);
  if (edit.has_old_rows()) append(values, old_row_values(scope.target()));
  Expression wanted = kind == EditKind::Insert ? expr::make_call("is_null", {scope.target().row_id})
                                               : expr::make_condition(true);
  edit.rows = scope.finish(std::move(wanted), std::move(values));
  report_merge(kind, run_edit_with_logging(std::move(edit), ids, merge.logging, context),
               context.result);
}

}  // namespace ampsim::pe::changes
