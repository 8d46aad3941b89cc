#pragma once

#include "pe/changes/edit.hpp"

// Referential integrity. An orphan is a row whose foreign key has no NULL and no parent row.
namespace ampsim::pe::changes {

bool refers_to(const ForeignKey& key, const Table& parent);

// Gives one row if any of `keys` is an orphan's.
logical::Answer find_orphan(logical::Query keys, const ForeignKey& key,
                            const StatementContext& context, logical::ColumnMaker& ids);
void fail_if_orphan(const Outcome& found, const Table& child, const ForeignKey& key);

// After an edit has been applied: fails if it left an orphan in a table that refers to its table,
// which may be that table itself.
void check_references_to(const Edit& edit, const ChangeCounts& counts, StatementContext& context);

}  // namespace ampsim::pe::changes
