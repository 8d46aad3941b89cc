#include "pe/changes/delta_writer.hpp"

#include <fmt/format.h>

#include "expr/analysis.hpp"
#include "pe/changes/constraints.hpp"

namespace ampsim::pe::changes {
namespace {

bool touches_all(const Positions& /*columns*/) {
  return true;
}

plans::TableSink sink_for(const Delta& delta, StatementContext& context) {
  const Table& table = *delta.table;
  plans::TableSink sink{.table = table.full_name(),
                        .primary_index = table.primary_index,
                        .unique_index = table.unique_primary_index,
                        .duplicate_rows = delta.duplicate_rows,
                        .partition = partition_number(table, context),
                        .checks = row_checks(table, context),
                        .segments = table.segments,
                        .write_id = context.next_write_id(),
                        .deletions_must_differ = delta.old_rows_must_differ};
  sink.is_secondary_index = table.index_number != 0;
  if (sink.is_secondary_index) sink.table += " as " + index_label(table);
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

// Leaves the old rows with only what the sink needs of them, in the order of its spool.
void narrow_old_rows(Delta& delta, plans::TableSink& sink) {
  Expressions& values = delta.old_rows->columns;
  Positions kept{static_cast<uint32_t>(values.size() - 1)};
  kept.insert(kept.end(), delta.updated_columns.begin(), delta.updated_columns.end());
  sink.updates.columns = delta.updated_columns;
  for (plans::RowCheck check : sink.checks) {
    if (!have_common_position(expr::columns_of(check.violation), delta.updated_columns)) continue;
    check.violation = expr::replace_columns(check.violation, [&](expr::Expression column) {
      const size_t place = std::find(kept.begin(), kept.end(), column.column) - kept.begin();
      if (place == kept.size()) kept.push_back(column.column);
      column.column = place;
      return column;
    });
    sink.updates.checks.push_back(std::move(check));
  }
  values = pick(values, kept);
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

[[noreturn]] void fail_repeated_key(const Table& index) {
  std::vector<std::string> names;
  for (const uint32_t position : index.primary_index) names.push_back(index.columns[position].name);
  fail(ErrorCode::DuplicateSecondaryKey,
       "Secondary index uniqueness violation in {}: two rows would have the same ({}).",
       index.full_name(), fmt::join(names, ", "));
}

void drop_segments(const Table& table, StatementContext& context) {
  std::vector<plans::TableChange> changes;
  for (const plans::Segment& segment : table.segments) {
    if (changes.empty() || changes.back().amp != segment.amp) changes.push_back({segment.amp});
  }
  context.apply(table, changes);
}

TablePointer as_it_is_now(const Table& table, const StatementContext& context) {
  return context.catalog().find_table(table.database, table.name);
}

void write_delta(Delta delta, const logical::ColumnMaker& ids, StatementContext& context) {
  logical::Request request{.columns = ids};
  DeltaWriter writer;
  writer.plan(std::move(delta), touches_all, request, context);
  writer.apply(context.runner.run(std::move(request)), context);
}

}  // namespace

void DeltaWriter::plan(Delta delta, const Touches& touches, logical::Request& request,
                       StatementContext& context) {
  const size_t output = request.outputs.size();
  written_.push_back({delta.table, output});
  request.outputs.emplace_back();
  plans::TableSink sink = sink_for(delta, context);
  for (const SecondaryIndex& index : delta.table->secondary_indexes) {
    if (!touches(index_columns(*delta.table, index))) continue;
    plan(index_delta(delta, index, request.columns), touches_all, request, context);
  }
  plan_join_indexes(delta, touches, request, context);
  if (delta.old_rows) narrow_old_rows(delta, sink);
  request.outputs[output] = logical::Change{std::move(sink), std::move(delta.new_rows),
                                            std::move(delta.old_rows), std::move(delta.hash_by)};
}

void DeltaWriter::plan_join_indexes(Delta& delta, const Touches& touches, logical::Request& request,
                                    StatementContext& context) {
  for (const join_indexes::JoinIndex& index :
       join_indexes::join_indexes_of(*delta.table, context)) {
    std::vector<size_t> places;
    bool is_touched = false;
    for (size_t place = 0; place < index.join.tables.size(); ++place) {
      if (index.join.tables[place]->full_name() != delta.table->full_name()) continue;
      places.push_back(place);
      is_touched = is_touched || touches(index.join.columns_read(place));
    }
    if (!is_touched) continue;
    if (index.join.is_grouped || places.size() > 1) {
      stale_join_indexes_.push_back(index.table);
    } else {
      plan(join_index_delta(delta, index, places.front(), request.columns), touches_all, request,
           context);
    }
  }
}

ChangeCounts DeltaWriter::apply(const std::vector<Outcome>& outcomes,
                                StatementContext& context) const {
  if (context.plan_only) return {};
  const ChangeCounts counts =
      apply_outcome(*written_.front().table, outcomes[written_.front().output], context);
  for (const auto& [index, output] : std::span(written_).subspan(1)) {
    const ChangeCounts kept = apply_outcome(*index, outcomes[output], context);
    // A unique index drops a repeated entry, since the table may have dropped its row. If the
    // table kept that row, two rows share the key.
    if (index->unique_primary_index && kept.inserted != counts.inserted) fail_repeated_key(*index);
  }
  if (counts.inserted == 0 && counts.deleted == 0 && counts.duplicates_dropped == 0) return counts;

  // The other indexes have entries for the rows that the table dropped, and so start afresh.
  const bool has_surplus = counts.duplicates_dropped > 0 && written_.size() > 1;
  if (!has_surplus && stale_join_indexes_.empty()) return counts;
  const TablePointer table = as_it_is_now(*written_.front().table, context);
  for (const SecondaryIndex& index : table->secondary_indexes) {
    if (has_surplus && !index.unique) fill_index(table, index, context);
  }
  for (const join_indexes::JoinIndex& index : join_indexes::join_indexes_of(*table, context)) {
    const auto& stale = stale_join_indexes_;
    if (has_surplus || std::find(stale.begin(), stale.end(), index.table) != stale.end()) {
      fill_join_index(index, context);
    }
  }
  return counts;
}

void drop_rows(const Table& table, StatementContext& context) {
  drop_segments(table, context);
  for (const SecondaryIndex& index : table.secondary_indexes) {
    drop_segments(*index_table(table, index), context);
  }
}

void fill_index(const TablePointer& table, const SecondaryIndex& index, StatementContext& context) {
  drop_segments(*index_table(*table, index), context);
  logical::ColumnMaker ids;
  Delta all_rows{as_it_is_now(*table, context)};
  Delta entries = index_delta(all_rows, index, ids);
  // Or the optimizer would read these columns from the very index that is to be filled.
  const auto source = std::make_shared<Table>(*table);
  source->secondary_indexes.clear();
  entries.new_rows = scan_columns(source, index_columns(*table, index), ids);
  entries.duplicate_rows = plans::DuplicateRows::Keep;
  write_delta(std::move(entries), ids, context);
}

void fill_join_index(const join_indexes::JoinIndex& index, StatementContext& context) {
  drop_rows(*index.table, context);
  logical::ColumnMaker ids;
  logical::Query rows = join_rows(index.join, scan_tables(index.join, ids), ids);
  write_delta({as_it_is_now(*index.table, context), std::move(rows)}, ids, context);
}

}  // namespace ampsim::pe::changes
