#pragma once

#include <memory>

#include "bteq/report_layout.hpp"

namespace ampsim::bteq {

// Sends results to standard output or to the file of .EXPORT, and words messages as BTEQ does.
// Failures and warnings go to standard error, and so does every message unless the format is table.
class Printer {
 public:
  // Without a format, only failures, warnings and exports are written.
  explicit Printer(std::optional<formats::OutputFormat> format, bool show_times = false);
  ~Printer();

  // The results of one request, flushed. `place` says where the request stands, for a failure.
  void print(std::span<const StatementResult> statements, std::string_view place = {});
  void print_failure(const Error& error, std::string_view place = {});
  void print_warning(std::string_view text);
  void print_remark(std::string_view text);

  // Appends to the file. `as_records` is .EXPORT DATA, which is text only after RECORDMODE OFF.
  void start_export(const std::string& path, bool as_records);
  void end_export();

  // Reads the rest of a .SET command. False if the option is not one of output's.
  bool set_option(std::string_view option, Words& words);

 private:
  void print_unless_cancelled(const StatementResult& statement);
  void print_statement(const StatementResult& statement);
  void export_rows(const ResultSet& result);
  std::ostream& messages() const;
  std::ostream& problems() const;

  std::optional<formats::OutputFormat> format_;
  ReportLayout layout_;
  bool show_times_;
  bool quiet_ = false;
  bool problems_among_messages_ = false;
  bool record_mode_ = false;
  std::string export_path_;
  std::unique_ptr<std::ofstream> export_file_;
};

// Fails if anything written to standard output has been lost.
void flush_standard_output();

}  // namespace ampsim::bteq
