#include "pe/changes/store_rows.hpp"

#include "pe/changes/constraints.hpp"
#include "pe/changes/edit.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe {

ChangeCounts store_rows(StatementContext& context, const TablePointer& table, logical::Query rows,
                        logical::ColumnMaker ids,
                        std::optional<plans::DuplicateRows> duplicate_rows) {
  if (table->join_index) join_indexes::refuse_with_join_index(*table, "loaded", context);
  rows = join_indexes::with_join_indexes(std::move(rows), ids, context);
  for (size_t position = 0; position < table->columns.size(); ++position) {
    expr::Expression& value = rows.columns[position];
    value = changes::stored_value(std::move(value), table->columns[position], context);
  }
  changes::Edit edit{.table = table,
                     .rows = std::move(rows),
                     .duplicate_rows = duplicate_rows.value_or(
                         changes::insert_select_duplicate_rule(*table, context.settings))};
  const ChangeCounts counts = run_edit(std::move(edit), ids, context);
  context.result.activity_count = counts.inserted;
  return counts;
}

std::string describe_added_rows(const ChangeCounts& counts) {
  std::string text = counted(counts.inserted, "row") + " added.";
  if (counts.duplicates_dropped > 0) {
    text += " " + counted(counts.duplicates_dropped, "duplicate row") + " dropped.";
  }
  return text;
}

}  // namespace ampsim::pe
