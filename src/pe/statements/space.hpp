#pragma once

#include "pe/statements/context.hpp"

// Perm, spool and temporary space. Each AMP gets an equal share of a limit, and one AMP over its
// share fails the statement, however empty the others are.
namespace ampsim::pe {

// For the whole system: the lesser of limits.spool and the user's SPOOL. Absent if neither is set.
std::optional<uint64_t> spool_limit(const Catalog& catalog, const Logon& logon,
                                    const Settings& settings);

// Fails if a table has grown on an AMP that has no room for it. The catalog already holds `after`.
void check_space(const Table& before, const Table& after, const StatementContext& context);

// Adds the counted bytes of a table and its indexes to those of each AMP.
void add_table_bytes(const Table& table, std::vector<uint64_t>& bytes);

// Counted bytes on each AMP, of the permanent tables in a database.
std::vector<uint64_t> perm_in_use(const std::string& database, const StatementContext& context);

}  // namespace ampsim::pe
