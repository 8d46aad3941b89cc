#include "bteq/operating_system.hpp"
#include "bteq/script_runner.hpp"
#include "bteq/unbuilt_features.hpp"
#include "bteq/words.hpp"
#include "core/text.hpp"
#include "pe/session/session.hpp"

namespace ampsim::bteq {
namespace {

// Deep enough for any job, and a script that runs itself ends with a message.
constexpr int kMaxScriptDepth = 32;

uint64_t read_skipped_lines(Words& words) {
  words.accept(",");
  if (!words.accept("SKIP")) return 0;
  words.accept("=");
  return words.number();
}

}  // namespace

void ScriptRunner::run_command(Words& words) {
  const std::string name = words.word();
  if (name == "LOGON") {
    log_on(words);
  } else if (name == "LOGOFF") {
    log_off();
  } else if (name == "QUIT" || name == "EXIT") {
    quit(words);
  } else if (name == "RUN") {
    run_file(words);
  } else if (name == "EXPORT") {
    start_export(words);
  } else if (name == "IMPORT") {
    start_import(words);
  } else if (name == "REPEAT") {
    set_repeat(words);
  } else if (name == "REMARK") {
    printer_.print_remark(words.message());
  } else if (name == "OS") {
    run_os(words);
  } else {
    set_option(name == "SET" ? words.word() : name, words);
  }
  words.expect_end();
}

// [system/]user. The system is always this job, whatever its name.
void ScriptRunner::log_on(Words& words) {
  const std::string_view logon = words.rest();
  Words user(logon.substr(logon.find('/') + 1));
  log_off();
  if (!is_valid_utf8(logon)) fail(ErrorCode::Syntax, "The name in .LOGON is not UTF-8 text.");
  if (!user.at_end()) session_.log_on(user.text());
  logged_on_ = true;
  status_.error_code = 0;
}

void ScriptRunner::quit(Words& words) {
  // A .QUIT that cannot be read still ends the job.
  quit_status_ = std::max<uint64_t>(status_.error_level, kUserError);
  const std::optional<uint64_t> given =
      words.at_end() ? std::nullopt : std::optional(status_.read_value(words));
  words.expect_end();
  log_off();
  quit_status_ = given.value_or(status_.error_level);
}

void ScriptRunner::run_file(Words& words) {
  const std::string path = words.file_name();
  const uint64_t skipped_lines = read_skipped_lines(words);
  words.expect_end();
  if (script_depth_ > kMaxScriptDepth) {
    is_too_deep_ = true;
    fail(ErrorCode::LimitExceeded, ".RUN is nested more than {} deep.", kMaxScriptDepth);
  }
  LineSource lines = lines_of_file(stand_ins_.path_to_read(path));
  skip_lines(lines, skipped_lines);
  run(std::move(lines), path);
}

void ScriptRunner::start_export(Words& words) {
  if (words.accept("RESET")) return printer_.end_export();
  const bool as_records = words.accept("DATA") || words.accept("INDICDATA");
  if (!words.accept("REPORT")) words.accept("REPORTWIDE");
  const std::string path = words.file_name();
  printer_.start_export(options_.is_rehearsal ? stand_ins_.path_to_write(path) : path, as_records);
  words.accept(",");
  if (!words.accept("OPEN")) words.accept("CLOSE");
}

void ScriptRunner::start_import(Words& words) {
  import_.reset();
  if (!words.accept("VARTEXT")) {
    fail(ErrorCode::NotSupported,
         ".IMPORT DATA, INDICDATA and REPORT are not supported. Use .IMPORT VARTEXT on delimited "
         "text.");
  }
  std::string delimiter = words.at_quote() ? words.text() : "|";
  const std::string path = words.file_name();
  const uint64_t skipped_lines = read_skipped_lines(words);
  words.expect_end();
  import_.emplace(stand_ins_.path_to_read(path), std::move(delimiter), skipped_lines);
}

void ScriptRunner::set_repeat(Words& words) {
  words.accept("RECS");
  repeat_count_ = words.accept("*") ? UINT64_MAX : words.at_end() ? 1 : words.number();
  // Packing records into fewer messages only saves trips over a network.
  if (words.accept("PACK")) words.rest();
}

void ScriptRunner::repeat_last_request(Words& words, const std::string& place) {
  const uint64_t count = words.at_end() ? 1 : words.number();
  words.expect_end();
  if (last_request_.text.empty()) fail(ErrorCode::Syntax, "There is no request for = to repeat.");
  repeat_count_ = count;
  run_request(last_request_, place);
}

void ScriptRunner::run_os(Words& words) {
  if (options_.is_rehearsal) {
    words.rest();
    return printer_.print_warning(".OS is skipped in a trial.");
  }
  if (!options_.allow_os) {
    status_.system_return_code = 1;
    fail(ErrorCode::NotSupported, ".OS runs a shell command only when --allow-os is given.");
  }
  const CommandOutcome outcome = run_system_command(std::string(words.rest()));
  if (!outcome.output.empty()) printer_.print_remark(outcome.output);
  status_.system_return_code = outcome.exit_status;
}

void ScriptRunner::set_option(const std::string& option, Words& words) {
  if (option == "ERRORLEVEL") {
    severities_.assign(words);
  } else if (option == "MAXERROR") {
    max_error_level_ = words.number();
  } else if (option == "REPEATSTOP") {
    repeat_stops_at_error_ = words.on_or_off();
  } else if (option == "SESSION") {
    set_session_option(words);
  } else if (is_idle_option(option)) {
    words.rest();
  } else if (is_layout_option(option)) {
    if (!words.accept("OFF"))
      warn(fmt::format(".SET {} is not supported: reports keep their plain layout.", option));
    words.rest();
  } else if (!printer_.set_option(option, words)) {
    refuse_command(option);
  }
}

// The other session options concern the client's character set and buffers.
void ScriptRunner::set_session_option(Words& words) {
  if (!words.accept("TRANSACTION") && !words.accept("TRANS")) {
    words.rest();
  } else if (words.accept("ANSI")) {
    session_.set_mode(SessionMode::Ansi);
  } else {
    words.expect("BTET");
    session_.set_mode(SessionMode::Teradata);
  }
}

}  // namespace ampsim::bteq
