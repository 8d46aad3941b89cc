#include "bteq/printer.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <utility>

#include "bteq/words.hpp"
#include "core/cancellation.hpp"
#include "core/files/database_files.hpp"

namespace ampsim::bteq {
namespace {

using formats::OutputFormat;

void check_written(std::ostream& out, ErrorCode code, std::string_view name) {
  if (!out.flush()) fail(code, "Cannot write to {}: {}.", name, std::strerror(errno));
}

}  // namespace

void flush_standard_output() {
  check_written(std::cout, ErrorCode::Storage, "standard output");
}

Printer::Printer(std::optional<OutputFormat> format, bool show_times)
    : format_(format), show_times_(show_times) {}

Printer::~Printer() = default;

void Printer::print(std::span<const StatementResult> statements, std::string_view place) {
  bool failure_printed = false;  // The statements of a request share one failure.
  for (const StatementResult& statement : statements) {
    if (format_ == OutputFormat::JsonLines) formats::write_json(statement, std::cout);
    for (const std::string& warning : statement.warnings) print_warning(warning);
    if (!statement.error) {
      print_unless_cancelled(statement);
    } else if (!std::exchange(failure_printed, true)) {
      print_failure(*statement.error, place);
    }
  }
  flush_standard_output();
}

// The request has committed by now, so a cancellation is no failure of it.
void Printer::print_unless_cancelled(const StatementResult& statement) {
  try {
    print_statement(statement);
  } catch (const Error& error) {
    if (error.code() != kInterrupted && error.code() != kTerminated) throw;
    print_warning("The statement completed, but the printing of its rows was cancelled.");
  }
}

void Printer::print_statement(const StatementResult& statement) {
  if (format_ && format_ != OutputFormat::JsonLines && !quiet_) {
    std::string lines = fmt::format(" *** {}\n", statement.message);
    if (show_times_) {
      lines += fmt::format(" *** Total elapsed time was {:.3f} seconds.\n",
                           statement.figures.elapsed_seconds);
    }
    messages() << lines;
  }
  if (statement.result.columns.empty()) return;
  if (export_file_) {
    export_rows(statement.result);
  } else if (format_ == OutputFormat::Csv) {
    formats::write_csv(statement.result, std::cout);
  } else if (format_ == OutputFormat::Table && !statement.result.batches.empty()) {
    std::cout << '\n';
    layout_.write(statement.result, std::cout);
    std::cout << '\n';
  }
}

void Printer::export_rows(const ResultSet& result) {
  if (record_mode_) {
    fail(ErrorCode::NotSupported,
         "The binary records of .EXPORT DATA and INDICDATA are not supported. Use .EXPORT REPORT, "
         ".SET RECORDMODE OFF or 'ampsim export'.");
  }
  // As in BTEQ, a result without rows has no heading, so that a generated script is then empty.
  if (!result.batches.empty()) layout_.write(result, *export_file_);
  check_written(*export_file_, ErrorCode::BadFile, export_path_);
}

void Printer::print_failure(const Error& error, std::string_view place) {
  std::string lines =
      fmt::format(" *** Failure {} {}\n", static_cast<int>(error.code()), error.what());
  if (!place.empty()) lines += fmt::format("     At {}.\n", place);
  problems() << lines << std::flush;
}

void Printer::print_warning(std::string_view text) {
  problems() << fmt::format(" *** Warning: {}\n", text) << std::flush;
}

void Printer::print_remark(std::string_view text) {
  if (format_) messages() << fmt::format("{}\n", text) << std::flush;
}

std::ostream& Printer::messages() const {
  return format_ == OutputFormat::Table ? std::cout : std::cerr;
}

std::ostream& Printer::problems() const {
  return problems_among_messages_ ? messages() : std::cerr;
}

void Printer::start_export(const std::string& path, bool as_records) {
  end_export();
  refuse_database_file(path);
  auto file = std::make_unique<std::ofstream>(path, std::ios::app);
  check_written(*file, ErrorCode::BadFile, path);
  export_file_ = std::move(file);
  export_path_ = path;
  record_mode_ = as_records;
}

void Printer::end_export() {
  export_file_.reset();
}

bool Printer::set_option(std::string_view option, Words& words) {
  if (option == "QUIET") {
    quiet_ = words.accept("ALL") || words.on_or_off();
  } else if (option == "RECORDMODE") {
    record_mode_ = words.on_or_off();
  } else if (option == "TIMEMSG") {
    show_times_ = words.word() != "NONE";
  } else if (option == "ERROROUT") {
    problems_among_messages_ = words.accept("STDOUT");
    if (!problems_among_messages_) words.expect("STDERR");
  } else {
    return layout_.set_option(option, words);
  }
  return true;
}

}  // namespace ampsim::bteq
