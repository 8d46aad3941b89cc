#include "pe/changes/edit.hpp"

#include <fmt/format.h>

#include "expr/build.hpp"
#include "pe/binder/binder.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/changes/foreign_keys.hpp"

namespace ampsim::pe::changes {
namespace {

using plans::DuplicateRows;

plans::TableSink sink_for(const Table& table, DuplicateRows duplicate_rows,
                          StatementContext& context) {
  plans::TableSink sink{.table = table.full_name(),
                        .primary_index = table.primary_index,
                        .unique_index = table.unique_primary_index,
                        .duplicate_rows = duplicate_rows,
                        .partition = partition_number(table, context),
                        .checks = row_checks(table, context),
                        .segments = table.segments,
                        .write_id = context.next_write_id()};
  // As on Teradata, a unique secondary index spares a SET table its pairwise comparisons.
  sink.hashed_duplicate_check =
      context.settings.hashed_duplicate_check || table.multiset ||
      std::any_of(table.secondary_indexes.begin(), table.secondary_indexes.end(),
                  [](const SecondaryIndex& index) { return index.unique; });
  for (const TableColumn& column : table.columns) {
    sink.column_names.push_back(column.name);
    sink.types.push_back(column.type);
  }
  return sink;
}

size_t add_output(logical::Request& request, logical::Output output) {
  request.outputs.push_back(std::move(output));
  return request.outputs.size() - 1;
}

ChangeCounts apply_outcome(const Table& table, const Outcome& outcome, StatementContext& context) {
  context.apply(table, outcome.changes);
  ChangeCounts counts;
  for (const plans::TableChange& change : outcome.changes) {
    counts.inserted += change.rows_inserted;
    counts.deleted += change.rows_deleted;
    counts.duplicates_dropped += change.duplicates_dropped;
  }
  return counts;
}

[[noreturn]] void fail_unique_index(const Table& index) {
  std::vector<std::string> names;
  for (const TableColumn& column : index.columns) names.push_back(column.name);
  fail(ErrorCode::DuplicateSecondaryKey,
       "Secondary index uniqueness violation in {}: two rows would have the same ({}).",
       index.full_name(), fmt::join(names, ", "));
}

// For EXPLAIN, since an index has the name of its table.
std::string index_label(const Table& index) {
  return fmt::format("unique index # {}", index.index_number);
}

// The ids of the index's own rows that hold these keys.
logical::Query find_index_rows(const TablePointer& index, logical::Query keys,
                               logical::ColumnMaker& ids) {
  Positions positions = positions_from(0, index->columns.size());
  positions.push_back(plans::kRowIdColumn);
  logical::Query stored = scan_columns(index, positions, ids);
  std::get<logical::TableScan>(stored.root.operation).alias = index_label(*index);
  logical::Join join{logical::JoinKind::Semi,
                     all_pairs("is_not_distinct", keys.columns, stored.columns)};
  stored.columns = {stored.columns.back()};
  return join_with(std::move(stored), std::move(join), std::move(keys));
}

// Its deletions still have all of old_row_values().
logical::Change split_rows(Edit& edit, logical::ColumnMaker& ids) {
  if (!edit.has_old_rows()) return {.insertions = std::move(edit.rows)};
  if (!edit.has_new_rows()) return {.deletions = std::move(edit.rows)};
  const size_t width = edit.table->columns.size();
  const Positions old_values = positions_from(width, edit.rows.columns.size() - width);
  logical::Query old_rows = keep_columns(read_again(edit.rows, ids), old_values);
  if (edit.kind == EditKind::Upsert) {
    expr::Expression exists = expr::make_call("is_not_null", {old_rows.columns.front()});
    old_rows = keep_rows(std::move(old_rows), std::move(exists));
  }
  return {.insertions = keep_columns(std::move(edit.rows), positions_from(0, width)),
          .deletions = std::move(old_rows)};
}

void drop_segments(const Table& table, StatementContext& context) {
  std::vector<plans::TableChange> changes;
  for (const plans::Segment& segment : table.segments) {
    if (changes.empty() || changes.back().amp != segment.amp) changes.push_back({segment.amp});
    changes.back().rows_deleted += segment.rows;
  }
  context.apply(table, changes);
}

}  // namespace

bool Edit::touches(const Positions& columns) const {
  return kind != EditKind::Update ||
         std::find_first_of(columns.begin(), columns.end(), updated_columns.begin(),
                            updated_columns.end()) != columns.end();
}

Expressions Edit::old_row_values(const binder::Target& target) const {
  Expressions values{target.row_id};
  for (const SecondaryIndex& index : table->secondary_indexes) {
    if (index.unique && touches(index.columns)) append(values, pick(target.columns, index.columns));
  }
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
  logical::Change change = split_rows(edit_, request.columns);
  change.sink = sink_for(*edit_.table, edit_.duplicate_rows, context);
  change.sink.deletions_must_differ = edit_.has_joined_source && edit_.has_new_rows();
  change.hash_by = edit_.hash_by;
  // The table's own output comes first, so that its errors are the ones reported.
  table_output_ = add_output(request, logical::Change{});
  plan_indexes(change, request, context);
  if (change.insertions) plan_parent_checks(*change.insertions, request, context);
  if (change.deletions) change.deletions->columns.resize(1);
  request.outputs[table_output_] = std::move(change);
}

void PlannedEdit::plan_indexes(logical::Change& change, logical::Request& request,
                               StatementContext& context) {
  logical::ColumnMaker& ids = request.columns;
  size_t old_key_position = 1;
  for (const SecondaryIndex& definition : edit_.table->secondary_indexes) {
    if (!definition.unique || !edit_.touches(definition.columns)) continue;
    const TablePointer index = index_table(*edit_.table, definition);
    // A row that the table drops as a duplicate must not count against the index, so the index
    // drops repeated keys too, and apply() compares what the two have kept.
    logical::Change upkeep{sink_for(*index, DuplicateRows::Drop, context)};
    upkeep.sink.table += " as " + index_label(*index);
    if (change.insertions) {
      upkeep.insertions = keep_columns(read_again(*change.insertions, ids), definition.columns);
    }
    if (change.deletions) {
      const Positions old_key = positions_from(old_key_position, definition.columns.size());
      old_key_position += old_key.size();
      upkeep.deletions =
          find_index_rows(index, keep_columns(read_again(*change.deletions, ids), old_key), ids);
    }
    index_outputs_.push_back({index, add_output(request, std::move(upkeep))});
  }
}

void PlannedEdit::plan_parent_checks(logical::Query& new_rows, logical::Request& request,
                                     const StatementContext& context) {
  for (const ForeignKey& key : edit_.table->foreign_keys) {
    if (!key.enforced || refers_to(key, *edit_.table) || !edit_.touches(key.columns)) continue;
    logical::Query keys = keep_columns(read_again(new_rows, request.columns), key.columns);
    logical::Answer orphan = find_orphan(std::move(keys), key, context, request.columns);
    orphan_outputs_.push_back({&key, add_output(request, std::move(orphan))});
  }
}

ChangeCounts PlannedEdit::apply(const std::vector<Outcome>& outcomes,
                                StatementContext& context) const {
  if (context.plan_only) return {};
  const ChangeCounts counts = apply_outcome(*edit_.table, outcomes[table_output_], context);
  for (const auto& [index, output] : index_outputs_) {
    if (apply_outcome(*index, outcomes[output], context).inserted != counts.inserted) {
      fail_unique_index(*index);
    }
  }
  if (edit_.table->index_number != 0) {
    if (counts.duplicates_dropped > 0) fail_unique_index(*edit_.table);
    return counts;
  }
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
  drop_segments(*table, context);
  for (const SecondaryIndex& index : table->secondary_indexes) {
    if (index.unique) drop_segments(*index_table(*table, index), context);
  }
  check_references_to({table, EditKind::Delete}, counts, context);
  return counts;
}

}  // namespace ampsim::pe::changes
