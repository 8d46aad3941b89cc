#pragma once

#include "pe/parser/statements/table_syntax.hpp"
#include "pe/statements/context.hpp"

// The indexes and keys of a table's definition.
namespace ampsim::pe {

// Fails on an unknown or repeated name.
std::vector<uint32_t> column_positions(const Table& table, std::span<const std::string> names);
std::vector<std::string> column_names(const Table& table, std::span<const uint32_t> positions);
// In any order.
bool same_columns(std::span<const uint32_t> left, std::span<const uint32_t> right);

// Is every partitioning column in the primary index?
bool covers_partitioning(const Table& table, const StatementContext& context);

const SecondaryIndex& add_secondary_index(Table& table, const syntax::IndexDefinition& index);
void drop_secondary_index(Table& table, uint32_t number);

// The columns, the primary index and the partitioning must be in place. A key on the columns of the
// primary index makes that unique, and any other becomes a unique secondary index.
void add_constraints(Table& table, const syntax::TableElements& elements,
                     const StatementContext& context);

bool refers_to(const ForeignKey& key, const Table& parent);
// The tables, other than `parent` itself, with an enforced foreign key to it.
std::vector<TablePointer> child_tables(const Table& parent, const Catalog& catalog);
// Fails if a changed definition has lost a key that such a table needs.
void check_references_to(const Table& parent, const Catalog& catalog);

}  // namespace ampsim::pe
