#include "bteq/script_runner.hpp"

#include <utility>

#include "bteq/unbuilt_features.hpp"
#include "bteq/words.hpp"
#include "core/cancellation.hpp"
#include "pe/session/session.hpp"

namespace ampsim::bteq {
namespace {

bool takes_record(std::string_view request) {
  return Words(request).accept("USING");
}

std::optional<Error> find_unset_variable(const Instruction& instruction) {
  if (instruction.unset_variable.empty()) return std::nullopt;
  return Error(ErrorCode::BadSetting,
               fmt::format("The variable ${{{0}}} has no value. Give it one with --var {0}=VALUE.",
                           instruction.unset_variable));
}

}  // namespace

ScriptRunner::ScriptRunner(pe::Session& session, Printer& printer, ScriptOptions options)
    : session_(session), printer_(printer), options_(std::move(options)), fastload_(session) {}

void ScriptRunner::run(LineSource lines, const std::string& name) {
  ScriptReader reader(std::move(lines), options_.variables);
  ++script_depth_;
  while (!quit_status_) {
    if (is_too_deep_ && script_depth_ > 1) break;
    is_too_deep_ = false;
    std::string place = name;
    try {
      const std::optional<Instruction> instruction = reader.next();
      if (!instruction || is_called_off()) break;
      if (!name.empty()) place = fmt::format("line {} of {}", instruction->line, name);
      carry_out(*instruction, place);
    } catch (...) {
      report_command_failure(current_error(), place);
    }
  }
  --script_depth_;
  if (script_depth_ == 0 && pending_cancellation() == Cancellation::Termination) check_cancelled();
}

// Ctrl-C ends a script that the shell has started with .RUN, but not the shell's own lines.
bool ScriptRunner::is_called_off() const {
  const Cancellation cause = pending_cancellation();
  return cause == Cancellation::Termination ||
         (cause == Cancellation::Interrupt && script_depth_ > 1);
}

void ScriptRunner::carry_out(const Instruction& instruction, const std::string& place) {
  const std::string& text = instruction.text;
  if (!(instruction.is_command ? flow_.admits_command(text, status_) : flow_.admits_request())) {
    return;
  }
  // The SQL in such a script is meant for each record of a file, and must not run as it stands.
  if (const auto refusal = foreign_tool_refusal(text, instruction.is_command); !refusal.empty()) {
    quit_status_ = std::max<uint64_t>(status_.error_level, kUserError);
    fail(ErrorCode::NotSupported, "{}", refusal);
  }
  if (!instruction.is_command) {
    last_request_ = instruction;
    return run_request(instruction, place);
  }
  if (const std::optional<Error> error = find_unset_variable(instruction)) throw Error(*error);
  if (offer_to_fastload(text, place)) return;
  Words words(text);
  if (words.accept("=")) return repeat_last_request(words, place);
  run_command(words);
}

void ScriptRunner::run_request(const Instruction& request, const std::string& place) {
  uint64_t remaining = std::exchange(repeat_count_, std::nullopt).value_or(1);
  const bool imports = import_ && takes_record(request.text);
  std::optional<Error> refusal = find_unset_variable(request);
  if (!logged_on_) refusal.emplace(kNotLoggedOn, "You must log on before sending SQL requests.");
  if (remaining == UINT64_MAX && !imports) {
    refusal.emplace(ErrorCode::Syntax, ".REPEAT * needs an .IMPORT and a request with USING.");
  }
  if (refusal) {
    conclude({{.error = refusal}}, place);
    return;
  }
  if (offer_to_fastload(request.text, place)) return;

  for (; remaining > 0 && !quit_status_; --remaining) {
    const std::optional<ImportFile::Record> record =
        imports ? import_->next() : ImportFile::Record();
    if (!record) break;
    const pe::RequestText text{request.text, request.line, *record};
    const bool succeeded =
        conclude(options_.execute ? options_.execute(text) : session_.execute(text),
                 imports ? import_->place() + (place.empty() ? "" : ", for ") + place : place);
    if (!succeeded && (repeat_stops_at_error_ || pending_cancellation() != Cancellation::None))
      break;
  }
}

bool ScriptRunner::offer_to_fastload(std::string_view text, const std::string& place) {
  const std::optional<StatementResult> result = fastload_.execute(text);
  if (!result) return false;
  // A command that only describes the load is no statement.
  if (result->query_id != 0 || result->error) conclude({*result}, place);
  return true;
}

void ScriptRunner::end_fastload() {
  if (const std::optional<StatementResult> failure = fastload_.finish()) conclude({*failure}, "");
}

bool ScriptRunner::conclude(const std::vector<StatementResult>& statements,
                            const std::string& place) {
  for (const StatementResult& statement : statements) {
    status_.error_code = statement.error ? static_cast<int>(statement.error->code()) : 0;
    status_.activity_count = statement.activity_count;
    if (!statement.warnings.empty()) raise_error_level(kWarning);
    if (statement.error) raise_error_level(severities_.of(statement.error->code()));
  }
  printer_.print(statements, place);
  if (options_.observer) {
    for (const StatementResult& statement : statements) options_.observer(statement);
  }
  return status_.error_code == 0;
}

void ScriptRunner::report_command_failure(const Error& error, const std::string& place) {
  printer_.print_failure(error, place);
  if (options_.observer) options_.observer({.error = error});
  const int severity = default_severity(error.code());
  raise_error_level(severity);
  // Results can no longer be delivered, so the job must not go on changing data.
  if (severity == kSevereError) quit_status_ = status_.error_level;
}

void ScriptRunner::warn(std::string_view text) {
  printer_.print_warning(text);
  raise_error_level(kWarning);
}

void ScriptRunner::raise_error_level(uint64_t severity) {
  status_.error_level = std::max(status_.error_level, severity);
  if (status_.error_level > max_error_level_ && !quit_status_) quit_status_ = status_.error_level;
}

void ScriptRunner::finish() {
  end_fastload();
  try {
    if (!quit_status_) flow_.check_finished();
  } catch (const Error& error) {
    report_command_failure(error, "");
  }
}

void ScriptRunner::log_off() {
  end_fastload();
  logged_on_ = false;
  if (session_.log_off()) warn("The logon ended inside a transaction, which was rolled back.");
}

int ScriptRunner::exit_status() const {
  constexpr uint64_t kExitStatuses = 256;
  return static_cast<int>(quit_status_.value_or(status_.error_level) % kExitStatuses);
}

}  // namespace ampsim::bteq
