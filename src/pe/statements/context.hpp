#pragma once

#include <span>

#include "core/settings.hpp"
#include "pe/catalog/catalog.hpp"
#include "pe/dispatcher/statement_runner.hpp"

namespace ampsim::pe {

class OpenDatabase;
struct Logon;

// What one statement works with. To fail, a statement throws: the session then undoes whatever it
// has applied.
class StatementContext {
 public:
  StatementContext(OpenDatabase& database, Logon& logon, const Settings& settings,
                   StatementRunner& runner, StatementResult& result, bool plan_only);

  const Settings& settings;
  StatementRunner& runner;
  StatementResult& result;  // The statement fills in the message, activity count and rows.
  const bool plan_only;     // Under EXPLAIN: the runner's outcomes are empty.

  // With this transaction's changes so far.
  const Catalog& catalog() const;
  uint32_t amp_count() const;

  // `database` is empty for an unqualified name. Fails, suggesting the nearest, if there is no such
  // table.
  TablePointer table(std::string_view database, std::string_view name) const;

  uint64_t next_write_id();

  // Makes what a TableSink wrote count, in this transaction. `table` may be an index_table(). Fails
  // if the table's database, or for a volatile table the user's spool, has no room.
  void apply(const Table& table, std::span<const plans::TableChange> changes);

  void warn(std::string warning) { result.warnings.push_back(std::move(warning)); }

 private:
  OpenDatabase& database_;
  Logon& logon_;
};

}  // namespace ampsim::pe
