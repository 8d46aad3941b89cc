#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/settings.hpp"
#include "core/statement_result.hpp"

namespace ampsim::plans {
struct StepRecord;
}

namespace ampsim::pe {

class Catalog;
class Dispatcher;
class QueryLog;
class StatementContext;
struct Logon;
struct Table;

struct DatabaseOptions {
  std::optional<std::string> folder;  // Without one the database is temporary.
  std::optional<uint32_t> amp_count;
};

// The text of one request, and where it stands in its script, for messages.
struct RequestText {
  std::string_view sql;
  uint32_t first_line = 1;
  // One record's fields, for the request's USING clause. An absent one is NULL.
  std::span<const std::optional<std::string>> values;
};

// The parsing engine as its clients see it: one open database and one logon at a time.
class Session {
 public:
  // Opens or creates the database, logged on as the default user. Throws if it cannot.
  Session(Dispatcher& dispatcher, const DatabaseOptions& options, const Settings& settings);
  // Logs off, and removes a temporary database. Another session can then use the dispatcher.
  ~Session();

  // A result for each statement, once the request has committed or failed. If one statement fails,
  // the others are undone or not run, and their results carry its error code. Never throws.
  std::vector<StatementResult> execute(const RequestText& request);
  // Runs work that has no SQL text, such as a load, as a request of one statement. In ANSI mode it
  // commits too, unless a transaction was already open. `description` is its text in the query log.
  StatementResult execute(const std::function<void(StatementContext&)>& statement,
                          std::string_view description);

  // The EXPLAIN ANALYZE text of one of the latest request's statements.
  std::vector<std::string> plan_of(uint64_t query_id) const;
  // Its steps with their meters. They last until the next request.
  std::span<const plans::StepRecord> steps_of(uint64_t query_id) const;

  // Ends the present logon and starts another. Any name is accepted: one that CREATE USER has not
  // made has the default user's database and limits.
  void log_on(std::string_view user);
  // Undoes an open transaction and drops the logon's temporary rows. The default user is then
  // logged on. Gives whether uncommitted changes were lost.
  bool log_off();

  // Fails inside a transaction.
  void set_mode(SessionMode mode);
  SessionMode mode() const;
  // A change holds from the next request on.
  Settings& settings();
  Logon& logon();

  // With the open transaction's changes.
  const Catalog& catalog() const;
  QueryLog& query_log();

  // Volatile ones too, by their qualified names as SQL spells them. An untouched table keeps its
  // pointer.
  std::map<std::string, std::shared_ptr<const Table>> tables() const;

  uint32_t amp_count() const;

  // While one lives, commits stay in memory and no earlier file is removed. Its end puts the whole
  // database and the logon back as they were. Trials nest, and cost no copying of rows.
  class Trial {
   public:
    explicit Trial(Session& session);
    ~Trial();
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

   private:
    Session& session_;
  };

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ampsim::pe
