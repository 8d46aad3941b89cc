#include "pe/changes/foreign_keys.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "expr/build.hpp"

namespace ampsim::pe::changes {
namespace {

Positions parent_positions(const ForeignKey& key, const Table& parent) {
  Positions positions;
  for (const std::string& name : key.parent_columns) {
    positions.push_back(parent.column_position(name));
  }
  return positions;
}

void check_whole_child(const TablePointer& child, const ForeignKey& key,
                       StatementContext& context) {
  logical::Request request;
  request.outputs.emplace_back(find_orphan(scan_columns(child, key.columns, request.columns), key,
                                           context, request.columns));
  fail_if_orphan(context.runner.run(std::move(request)).front(), *child, key);
}

}  // namespace

bool refers_to(const ForeignKey& key, const Table& parent) {
  return same_name(key.parent_database, parent.database) &&
         same_name(key.parent_table, parent.name);
}

logical::Answer find_orphan(logical::Query keys, const ForeignKey& key,
                            const StatementContext& context, logical::ColumnMaker& ids) {
  Expressions known;
  for (const expr::Expression& value : keys.columns) {
    known.push_back(expr::make_call("is_not_null", {value}));
  }
  const TablePointer parent = context.table(key.parent_database, key.parent_table);
  logical::Query parents = scan_columns(parent, parent_positions(key, *parent), ids);
  logical::Join join{logical::JoinKind::Anti, all_pairs("=", keys.columns, parents.columns)};
  keys = keep_rows(std::move(keys), expr::make_and(std::move(known)));
  return first_row(join_with(std::move(keys), std::move(join), std::move(parents)));
}

void fail_if_orphan(const Outcome& found, const Table& child, const ForeignKey& key) {
  if (found.rows.empty()) return;
  fail(ErrorCode::MissingParentRow,
       "Referential constraint violation: a row of {} would refer to no row of {}.{} ({}).",
       child.full_name(), key.parent_database, key.parent_table,
       fmt::join(key.parent_columns, ", "));
}

void check_references_to(const Edit& edit, const ChangeCounts& counts, StatementContext& context) {
  const Table& parent = *edit.table;
  const auto is_own = [&](const ForeignKey& key) { return refers_to(key, parent); };
  // Most inserts end here, before the walk through the catalog.
  if (counts.deleted == 0 &&
      std::none_of(parent.foreign_keys.begin(), parent.foreign_keys.end(), is_own)) {
    return;
  }
  for (const TablePointer& child : context.catalog().tables()) {
    for (const ForeignKey& key : child->foreign_keys) {
      if (!key.enforced || !refers_to(key, parent)) continue;
      const bool lost_parents = counts.deleted > 0 && edit.touches(parent_positions(key, parent));
      const bool gained_children = child->full_name() == parent.full_name() &&
                                   counts.inserted > 0 && edit.touches(key.columns);
      if (lost_parents || gained_children) check_whole_child(child, key, context);
    }
  }
}

}  // namespace ampsim::pe::changes
