#pragma once

#include <span>

#include "core/settings.hpp"
#include "pe/binder/context.hpp"
#include "pe/catalog/catalog.hpp"
#include "pe/dispatcher/statement_runner.hpp"

namespace ampsim::pe {

class OpenDatabase;
class QueryLog;
struct Logon;

// For a definition that breaks a rule for which Teradata's number is not known.
inline constexpr ErrorCode kBadDefinition{9910};

// What a macro or a USING clause gives the statements in it.
struct Scope {
  std::vector<binder::Parameter> parameters;
  std::string default_database;  // Empty for the logon's.
};

// What one statement works with. To fail, a statement throws: the session then undoes whatever it
// has applied, and removes the files of its writes.
class StatementContext : private binder::Schema {
 public:
  StatementContext(OpenDatabase& database, Logon& logon, const Settings& settings,
                   StatementRunner& runner, StatementResult& result, const Scope& scope,
                   bool plan_only);
  StatementContext(const StatementContext&) = delete;
  StatementContext& operator=(const StatementContext&) = delete;

  Logon& logon;
  const Settings& settings;
  StatementRunner& runner;
  StatementResult& result;  // The statement fills in the message, activity count and rows.
  const bool plan_only;     // Under EXPLAIN: the runner's outcomes are empty.

  // With this transaction's changes so far.
  const Catalog& catalog() const;
  QueryLog& query_log() const;
  uint32_t amp_count() const;
  const binder::Context& binder_context() const { return binder_context_; }

  // An unqualified name means a volatile table, or else an object in the default database.
  CatalogObject find_object(const syntax::ObjectName& name) const;
  // These fail, suggesting the nearest name, if there is no such thing.
  CatalogObject object(const syntax::ObjectName& name) const;
  TablePointer table(const syntax::ObjectName& name) const;
  TablePointer table(std::string_view database, std::string_view name) const;
  DatabasePointer database(std::string_view name) const;
  // The name of the database in which an object of this name would be made.
  std::string database_for(const syntax::ObjectName& name) const;

  // What the statement has looked up or made so far, in order and with repeats.
  const std::vector<CatalogObject>& named_objects() const { return named_objects_; }
  void note_use_of(CatalogObject object) const { named_objects_.push_back(std::move(object)); }
  void forget_named_objects(size_t first) const { named_objects_.resize(first); }

  // These fail if the name is taken.
  void add(CatalogObject object) { replace({}, std::move(object)); }
  // Puts `after` in the place of `before`, under its own name; with nothing there, drops `before`.
  void replace(const CatalogObject& before, CatalogObject after);

  uint64_t next_write_id();

  // Makes what a TableSink wrote count, in this transaction. `table` may be an index_table(). Fails
  // if the table's database, or for a volatile table the user's spool, has no room.
  void apply(const Table& table, std::span<const plans::TableChange> changes);

  // The table's rows, as applied so far, then outlive a failure of this statement.
  void keep_despite_failure(const Table& table);
  const TablePointer& kept_table() const { return kept_table_; }

  void warn(std::string warning) { result.warnings.push_back(std::move(warning)); }

 private:
  binder::SchemaObject find(const syntax::ObjectName& name,
                            const std::string& default_database) const override;
  CatalogObject find_object(const syntax::ObjectName& name,
                            const std::string& default_database) const;
  [[noreturn]] void fail_missing(const syntax::ObjectName& name,
                                 const std::string& default_database) const;

  OpenDatabase& database_;
  binder::Context binder_context_;
  mutable std::vector<CatalogObject> named_objects_;
  TablePointer kept_table_;
};

}  // namespace ampsim::pe
