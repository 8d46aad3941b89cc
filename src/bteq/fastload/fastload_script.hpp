#pragma once

#include <optional>
#include <string_view>

#include "core/statement_result.hpp"
#include "pe/load/load_request.hpp"

namespace ampsim::pe {
class Session;
namespace parser {
class Cursor;
}
}  // namespace ampsim::pe

namespace ampsim::bteq {

// The FastLoad commands of a script. They describe one load, which runs at END LOADING.
class FastLoadScript {
 public:
  explicit FastLoadScript(pe::Session& session);

  // Nothing if the request is SQL rather than FastLoad commands. Never throws.
  std::optional<StatementResult> execute(std::string_view request);

  // At the end of a logon or a script: a failure if a load was begun and never ended.
  std::optional<StatementResult> finish();

 private:
  using Cursor = pe::parser::Cursor;

  bool at_command(const Cursor& cursor) const;
  // Runs the first command, and removes it from `text`.
  StatementResult run_command(std::string_view& text);
  void set_record(Cursor& cursor);
  bool define(Cursor& cursor);
  void begin_loading(Cursor& cursor);
  void insert(Cursor& cursor);
  StatementResult end_loading();
  void reset();

  pe::Session& session_;
  pe::LoadRequest load_;
  bool is_delimited_ = false;
  bool is_loading_ = false;
  // From DEFINE, for the next INSERT.
  std::vector<pe::DefinedField> fields_;
  std::string file_;
  // After a failed command the load is not the one that its author meant, and must not run.
  std::optional<Error> failure_;
};

}  // namespace ampsim::bteq
