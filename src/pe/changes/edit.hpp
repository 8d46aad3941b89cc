#pragma once

#include "pe/changes/delta_writer.hpp"

namespace ampsim::pe::changes {

// An updated row goes and comes again, unless the edit is in place. An Upsert inserts where a row
// has no old row id.
enum class EditKind : uint8_t { Insert, Delete, Update, Upsert };

// Every statement that changes rows comes down to one of these.
struct Edit {
  TablePointer table;
  EditKind kind = EditKind::Insert;
  Positions updated_columns;
  // Each row's new values, as the table holds them, and then its old_row_values().
  logical::Query rows;

  plans::DuplicateRows duplicate_rows = plans::DuplicateRows::Keep;
  bool has_joined_source = false;  // So two rows could update the same one, which is an error.
  Expressions hash_by;             // Places rows in a NoPI table. Over its column positions.
  // Only the updated columns are written. An old row's other new values are then not read.
  bool is_in_place = false;

  bool has_new_rows() const { return kind != EditKind::Delete; }
  bool has_old_rows() const { return kind != EditKind::Insert; }
  // Can a value of one of these columns come, go or change?
  bool touches(const Positions& columns) const;
};

// The row id, then every column. The optimizer carries only those that an index needs.
Expressions old_row_values(const binder::Target& target);

// True if no row changes its place, and no index or foreign key needs whole rows.
bool can_update_in_place(const Edit& edit, StatementContext& context);

// A SET table refuses a duplicate row, except that INSERT ... SELECT in Teradata mode drops it.
plans::DuplicateRows duplicate_rule(const Table& table);
plans::DuplicateRows insert_select_duplicate_rule(const Table& table, const Settings& settings);

// The outputs of a request that carry out an edit and keep the table's indexes in step.
class PlannedEdit {
 public:
  // `request.columns` must have made the ids in the edit's rows.
  PlannedEdit(Edit edit, logical::Request& request, StatementContext& context);

  // Applies what the request wrote, and then fails if that broke a unique index or a foreign key.
  ChangeCounts apply(const std::vector<Outcome>& outcomes, StatementContext& context) const;

 private:
  struct OrphanOutput {
    const ForeignKey* key = nullptr;
    size_t output = 0;
  };

  Edit edit_;
  DeltaWriter writer_;
  std::vector<OrphanOutput> orphan_outputs_;
};

// Plans, runs and applies an edit by itself.
ChangeCounts run_edit(Edit edit, logical::ColumnMaker ids, StatementContext& context);

// Drops the table's segments, and its indexes', without reading a row.
ChangeCounts delete_all_rows(const TablePointer& table, StatementContext& context);

}  // namespace ampsim::pe::changes
