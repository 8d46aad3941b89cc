#pragma once

#include "bteq/control_flow.hpp"
#include "bteq/fastload/fastload_script.hpp"
#include "bteq/import_file.hpp"
#include "bteq/printer.hpp"
#include "bteq/script_reader.hpp"
#include "bteq/stand_in_files.hpp"
#include "bteq/status.hpp"

namespace ampsim::pe {
struct RequestText;
}

namespace ampsim::bteq {

struct ScriptOptions {
  Variables variables;
  bool allow_os = false;
  // Sees each statement's result once it is printed, and a failed command as one more result.
  std::function<void(const StatementResult&)> observer;
  // If given, runs each SQL request in place of Session::execute.
  std::function<std::vector<StatementResult>(const pe::RequestText&)> execute;
  // Nothing outside the database may change: .OS is skipped, and .EXPORT writes to stand-ins.
  bool is_rehearsal = false;
};

// One BTEQ job: any number of scripts in a row, sharing their status values and .SET options.
class ScriptRunner {
 public:
  ScriptRunner(pe::Session& session, Printer& printer, ScriptOptions options);

  // To the end of the lines or of the job. `name` is the script's in messages, and may be empty.
  // Throws kTerminated if the job has been told to end.
  void run(LineSource lines, const std::string& name);
  // Reports an .IF, a .GOTO or a load that the scripts left open.
  void finish();
  // Warns if that loses uncommitted work.
  void log_off();

  int exit_status() const;

 private:
  // script_runner.cpp
  bool is_called_off() const;
  void carry_out(const Instruction& instruction, const std::string& place);
  void run_request(const Instruction& request, const std::string& place);
  bool offer_to_fastload(std::string_view text, const std::string& place);
  void end_fastload();
  bool conclude(const std::vector<StatementResult>& statements, const std::string& place);
  void report_command_failure(const Error& error, const std::string& place);
  void warn(std::string_view text);
  void raise_error_level(uint64_t severity);

  // dot_commands.cpp
  void run_command(Words& words);
  void log_on(Words& words);
  void quit(Words& words);
  void run_file(Words& words);
  void start_export(Words& words);
  void start_import(Words& words);
  void set_repeat(Words& words);
  void repeat_last_request(Words& words, const std::string& place);
  void run_os(Words& words);
  void set_option(const std::string& option, Words& words);
  void set_session_option(Words& words);

  pe::Session& session_;
  Printer& printer_;
  ScriptOptions options_;

  FastLoadScript fastload_;
  ControlFlow flow_;
  Status status_;
  Severities severities_;
  uint64_t max_error_level_ = UINT64_MAX;
  std::optional<uint64_t> quit_status_;  // Set once the job has ended.
  bool logged_on_ = true;
  int script_depth_ = 0;
  bool is_too_deep_ = false;  // All scripts but the outermost are then left.

  StandInFiles stand_ins_;
  Instruction last_request_;
  std::optional<ImportFile> import_;
  std::optional<uint64_t> repeat_count_;  // For the next request; UINT64_MAX is .REPEAT *.
  bool repeat_stops_at_error_ = false;
};

}  // namespace ampsim::bteq
