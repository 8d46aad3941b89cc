#include "tuning/report/report.hpp"

#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "core/readable.hpp"
#include "tuning/advise/advisor.hpp"
#include "tuning/page/page.hpp"

namespace ampsim::cli {
namespace {

// The folder's own name: its path would tell a reader of the mail more than they need.
std::string report_title(const std::optional<std::string>& folder) {
  if (!folder) return "Query log";
  return "Query log of " + std::filesystem::canonical(*folder).filename().string();
}

class ReportCommand : public JobCommand {
  Help help() const override {
    return {"report",
            "Writes the query log and the tables as one HTML file",
            {{"Find the costly queries of a database", "ampsim report --db shop -o shop.html"},
             {"Mail one query, without the rest of the log",
              "ampsim report --db shop --query 17 -o query-17.html"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("-o,--output FILE.html", "The page to write", into(request_.path));
    arguments.optional("--query ID", "Only this query and its tables; can be repeated",
                       [this](const std::string& text) {
                         request_.query_ids.insert(whole_number(text, 1, INT64_MAX));
                       });
    arguments.optional(
        "--budget SECONDS", "The time for trying fixes on the worst statements (10)",
        [this](const std::string& text) { advice_.budget_seconds = positive_number(text); });
    arguments.flag("--no-advise", "Show only findings that 'advise' has kept, and try no fixes",
                   advises_, false);
    options_.declare(arguments);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    tuning::check_page_path(request_.path);
    pe::Session session = options_.open(dispatcher);
    request_.title = report_title(options_.database.folder);
    if (advises_ && request_.query_ids.empty()) request_.findings = advise(session);
    const tuning::ReportSize size = tuning::write_report(session, request_);
    if (size.statements == 0) {
      log(LogLevel::Warning, "The query log is empty. --db names the database to report on.");
    }
    log(LogLevel::Info, "Wrote {}: {} and {}.", request_.path,
        readable_count(static_cast<double>(size.statements), "statement"),
        readable_count(static_cast<double>(size.findings), "finding"));
    return 0;
  }

  // The log is worth showing even if the advisor fails.
  std::vector<tuning::Finding> advise(pe::Session& session) const {
    try {
      tuning::Advice advice = tuning::advise_on_log(session, advice_);
      if (advice.ran_out_of_time) {
        log(LogLevel::Info, "The advisor stopped after {:g} s. A larger --budget may find more.",
            advice_.budget_seconds);
      }
      return std::move(advice.findings);
    } catch (const Error& error) {
      check_cancelled();
      log(LogLevel::Warning, "The advisor failed, so only kept findings are shown. {}",
          error.what());
      return {};
    }
  }

  tuning::ReportRequest request_;
  tuning::AdviceOptions advice_{.budget_seconds = 10};
  bool advises_ = true;
  SessionOptions options_{.makes_database = false};
};

}  // namespace

CommandPointer report_command() {
  return std::make_unique<ReportCommand>();
}

}  // namespace ampsim::cli
