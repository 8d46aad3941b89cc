#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/statement_result.hpp"

namespace ampsim {
struct Settings;
}

namespace ampsim::pe {

class Dispatcher;

struct DatabaseOptions {
  std::optional<std::string> folder;  // Without one the database is temporary.
  std::optional<uint32_t> amp_count;
};

// The text of one request, and where it stands in its script, for messages.
struct RequestText {
  std::string_view sql;
  uint32_t first_line = 1;
};

// The parsing engine as its clients see it: one open database and one logon at a time.
class Session {
 public:
  // Opens or creates the database. Throws if it cannot.
  Session(Dispatcher& dispatcher, const DatabaseOptions& options, const Settings& settings);
  ~Session();

  // A result for each statement, once the request has committed or failed. Never throws.
  std::vector<StatementResult> execute(const RequestText& request);

  uint32_t amp_count() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ampsim::pe
