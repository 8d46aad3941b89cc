#include "bteq/fastload/fastload_script.hpp"

#include <utility>

#include "bteq/fastload/clauses.hpp"
#include "core/text.hpp"
#include "pe/load/load.hpp"

namespace ampsim::bteq {
namespace {

// They tune the link to a remote system, or the client's listing.
bool at_command_without_effect(const pe::parser::Cursor& cursor) {
  return cursor.at_any({"SESSIONS", "TENACITY", "SLEEP", "SHOW VERSIONS", "SHOW VERSION"}) ||
         (cursor.at("SHOW") &&
          (cursor.at(";", 1) || cursor.peek(1).kind == pe::parser::TokenKind::End));
}

}  // namespace

FastLoadScript::FastLoadScript(pe::Session& session) : session_(session) {
  reset();
}

void FastLoadScript::reset() {
  load_.table.clear();
  load_.files.clear();
  load_.fastload = true;
  load_.fastload_options = {.error_limit = load_.fastload_options.error_limit};
  load_.layout.header = false;
  load_.layout.skipped_lines = 0;
  is_loading_ = false;
  fields_.clear();
  file_.clear();
  failure_.reset();
}

bool FastLoadScript::at_command(const Cursor& cursor) const {
  return at_command_without_effect(cursor) ||
         cursor.at_any({"ERRLIMIT", "RECORD", "SET RECORD", "DEFINE", "DEF", "CLEAR", "AXSMOD",
                        "BEGIN LOADING", "END LOADING"}) ||
         (is_loading_ && cursor.at_any({"INSERT", "INS"}));
}

std::optional<StatementResult> FastLoadScript::execute(std::string_view request) {
  // Enough to tell, and it spares a long SQL request a second trip through the lexer.
  constexpr size_t kOpeningBytes = 512;
  if (!at_command(Cursor(request.substr(0, kOpeningBytes)))) return {};
  StatementResult result;
  try {
    while (!result.error && !Cursor(request).at_end()) result = run_command(request);
  } catch (...) {
    result = {.error = current_error()};
    if (!failure_) failure_ = result.error;
  }
  return result;
}

StatementResult FastLoadScript::run_command(std::string_view& text) {
  Cursor cursor(text);
  if (!at_command(cursor)) cursor.fail_expected("a FastLoad command (SQL needs a line of its own)");
  const std::string name = to_upper(cursor.peek().text);
  const bool ends_loading = cursor.accept("END LOADING");
  if (at_command_without_effect(cursor)) {
    while (!cursor.at(";") && !cursor.at_end()) cursor.next();
  } else if (cursor.accept("ERRLIMIT")) {
    load_.fastload_options.error_limit = cursor.expect_integer("a number of records");
  } else if (cursor.accept("RECORD")) {
    load_.layout.skipped_lines = parse_first_record(cursor) - 1;
  } else if (cursor.accept("SET RECORD")) {
    set_record(cursor);
  } else if (cursor.accept_any({"DEFINE", "DEF"})) {
    if (define(cursor)) {
      // A file's name is not made of SQL tokens.
      text.remove_prefix(cursor.peek().begin);
      file_ = take_file_name(text);
      cursor = Cursor(text);
    }
  } else if (cursor.accept("CLEAR")) {
    fields_.clear();
    file_.clear();
  } else if (cursor.accept("BEGIN LOADING")) {
    begin_loading(cursor);
  } else if (cursor.accept_any({"INSERT", "INS"})) {
    insert(cursor);
  } else if (!ends_loading) {
    cursor.refuse("An access module", "Name a delimited text file with DEFINE ... FILE=.");
  }
  if (!cursor.at_end()) cursor.expect(";");
  text.remove_prefix(cursor.at_end() ? text.size() : cursor.peek().begin);
  if (ends_loading) return end_loading();
  return {.message = fmt::format("FastLoad: {} accepted.", name)};
}

void FastLoadScript::set_record(Cursor& cursor) {
  is_delimited_ = false;
  parse_record_format(cursor, load_.layout);
  is_delimited_ = true;
}

// True if it stopped before the name of a file.
bool FastLoadScript::define(Cursor& cursor) {
  while (!cursor.at(";") && !cursor.at_end()) {
    if (cursor.accept_any({"FILE =", "DDNAME ="})) return true;
    if (cursor.at("INMOD =")) cursor.refuse("An INMOD routine", "Name a file with FILE=.");
    fields_.push_back(parse_defined_field(cursor));
    cursor.accept(",");
  }
  return false;
}

void FastLoadScript::begin_loading(Cursor& cursor) {
  if (std::exchange(is_loading_, true)) {
    cursor.fail_here(ErrorCode::Syntax, "The load before this one has no END LOADING.");
  }
  parse_load_tables(cursor, load_);
}

void FastLoadScript::insert(Cursor& cursor) {
  if (!is_delimited_) {
    cursor.refuse("FastLoad of formatted or fixed-width records",
                  "Use delimited text, and SET RECORD VARTEXT before the INSERT.");
  }
  if (file_.empty()) cursor.fail_here(ErrorCode::Syntax, "No DEFINE has named a FILE to load.");
  pe::FastLoadOptions& options = load_.fastload_options;
  pe::FastLoadOptions wanted = options;
  wanted.fields = std::exchange(fields_, {});
  parse_insert(cursor, load_.table, wanted);
  if (!load_.files.empty() && wanted != options) {
    cursor.refuse("A load of files with different fields", "Load each into a table of its own.");
  }
  options = std::move(wanted);
  load_.files.push_back(std::exchange(file_, {}));
}

StatementResult FastLoadScript::end_loading() {
  StatementResult result;
  if (failure_) {
    result.error.emplace(failure_->code(), "Nothing was loaded, since a FastLoad command failed.");
  } else if (load_.files.empty()) {
    result.error.emplace(ErrorCode::Syntax,
                         "END LOADING needs BEGIN LOADING and an INSERT before it.");
  } else {
    result = pe::load_files(session_, load_);
  }
  reset();
  return result;
}

std::optional<StatementResult> FastLoadScript::finish() {
  const bool abandoned = is_loading_ && !failure_;
  const std::string table = load_.table;
  reset();
  if (!abandoned) return {};
  return StatementResult{
      .error = Error(ErrorCode::NotSupported,
                     fmt::format("Nothing was loaded into {}: a load cannot be paused and resumed. "
                                 "Give all of its files, then END LOADING, in one job.",
                                 table))};
}

}  // namespace ampsim::bteq
