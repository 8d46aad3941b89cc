#include "tuning/report/report.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_map>

#include "core/cancellation.hpp"
#include "tuning/page/page.hpp"
#include "tuning/report/kept_findings.hpp"
#include "tuning/report/object_uses.hpp"
#include "tuning/report/page_files.hpp"
#include "tuning/report/spread_data.hpp"
#include "tuning/report/sql_pattern.hpp"
#include "tuning/report/statement_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

// A log can hold ten million meters of one AMP in one step. This many keep the file fit to mail:
// half go to the statements with the most impact, and half are shared out among the rest.
constexpr uint64_t kAmpStepBudget = 400'000;
constexpr uint64_t kFewestGroups = 16;
// Steps are stored in parts of about this many cells, so opening a query unpacks only a little.
constexpr uint64_t kCellsInPart = 20'000;

std::vector<pe::LoggedStatement> chosen_statements(pe::QueryLog& log,
                                                   const std::set<uint64_t>& query_ids) {
  if (query_ids.empty()) return pe::read_statements(log);
  std::vector<pe::LoggedStatement> statements;
  for (const uint64_t id : query_ids) {
    std::vector<pe::LoggedStatement> found = pe::read_statements(log, id, id);
    if (found.empty()) fail(ErrorCode::BadSetting, "The query log has no query {}.", id);
    statements.push_back(std::move(found.front()));
  }
  return statements;
}

// For each statement, how many AMPs share a cell of its heat map.
std::vector<uint32_t> group_sizes(const std::vector<pe::LoggedStatement>& statements,
                                  uint32_t amp_count) {
  std::vector<size_t> by_impact;
  uint64_t remaining = 0;
  for (const pe::LoggedStatement& statement : statements) {
    by_impact.push_back(by_impact.size());
    remaining += statement.amp_steps;
  }
  std::ranges::stable_sort(by_impact, std::greater(), [&](size_t index) {
    return statements[index].figures.max_amp_cpu_seconds;
  });
  std::vector<uint32_t> sizes(statements.size(), 1);
  uint64_t exact = 0;
  auto next = by_impact.begin();
  for (; next != by_impact.end() && exact < kAmpStepBudget / 2; ++next) {
    exact += statements[*next].amp_steps;
  }
  remaining -= exact;
  const uint64_t groups = amp_count * (kAmpStepBudget / 2) / std::max<uint64_t>(remaining, 1);
  for (; next != by_impact.end(); ++next) {
    sizes[*next] = group_size_for(amp_count, std::max(groups, kFewestGroups));
  }
  return sizes;
}

class ReportBuilder {
 public:
  ReportBuilder(pe::Session& session, Page& page)
      : session_(session), page_(page), objects_(session) {}

  ReportSize build(const ReportRequest& request) {
    const bool is_whole = request.query_ids.empty();
    if (is_whole) objects_.add_all_tables();
    findings_ = findings_data(session_, request.findings);
    for (json& finding : findings_) index_finding(finding);

    const auto statements = chosen_statements(session_.query_log(), request.query_ids);
    const std::vector<uint32_t> sizes = group_sizes(statements, session_.amp_count());
    for (size_t index = 0; index < statements.size(); ++index) {
      check_cancelled();
      add(statements[index], sizes[index]);
    }
    finish_part();

    json findings = json::array();
    for (json& finding : findings_) {
      if (is_whole || !finding.at("queries").empty()) findings.push_back(std::move(finding));
    }
    const ReportSize size{statements.size(), findings.size()};
    json log;
    log["amp_count"] = session_.amp_count();
    log["written_ms"] =
        std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    log["is_whole"] = is_whole;
    log["measures"] = measures_data();
    log["statements"] = std::move(statements_);
    log["patterns"] = std::move(patterns_);
    log["objects"] = objects_.objects_data();
    log["findings"] = std::move(findings);
    page_.add_data("log", log);
    page_.add_data("plans", plans_);
    return size;
  }

 private:
  void index_finding(json& finding) {
    finding["queries"] = json::array();
    const SqlPattern pattern = pattern_of(finding.at("statement").get<std::string>());
    findings_by_sql_[pattern.exact_key].push_back(&finding);
  }

  void add(const pe::LoggedStatement& statement, uint32_t group_size) {
    const std::vector<pe::LoggedStep> steps =
        pe::read_steps(session_.query_log(), statement.query_id);
    const SqlPattern pattern = pattern_of(statement.sql);
    const auto [known, is_new] = pattern_numbers_.emplace(pattern.key, patterns_.size());
    if (is_new) patterns_.push_back(pattern.text);
    if (const auto found = findings_by_sql_.find(pattern.exact_key);
        found != findings_by_sql_.end()) {
      for (json* finding : found->second) finding->at("queries").push_back(statement.query_id);
    }

    json& data = statements_.emplace_back(statement_data(statement));
    data["pattern"] = known->second;
    data["uses"] = objects_.uses_of(statement, steps);
    data["part"] = parts_;
    // The database may have had other AMPs then, unless the step was logged without their count.
    const uint32_t logged_count = steps.empty() ? 0 : steps.front().outline.amp_count;
    const uint32_t amp_count = logged_count > 0 ? logged_count : session_.amp_count();
    data["amp_count"] = amp_count;

    json& plan = plans_.emplace_back(json::array());
    json& part = part_[std::to_string(statement.query_id)] = json::array();
    for (const pe::LoggedStep& step : steps) {
      plan.push_back(step.text);
      part.push_back(step_data(step, amp_count, group_size));
      cells_in_part_ += kFewestGroups + step.amps.size() / group_size;
    }
    if (cells_in_part_ >= kCellsInPart) finish_part();
  }

  void finish_part() {
    page_.add_data(fmt::format("steps-{}", parts_++), std::exchange(part_, json::object()));
    cells_in_part_ = 0;
  }

  pe::Session& session_;
  Page& page_;
  ObjectUses objects_;
  json findings_;
  std::unordered_map<std::string, std::vector<json*>> findings_by_sql_;
  json statements_ = json::array();
  json plans_ = json::array();  // For each statement, the text of each step.
  json patterns_ = json::array();
  std::unordered_map<std::string, size_t> pattern_numbers_;
  json part_ = json::object();
  uint64_t cells_in_part_ = 0;
  size_t parts_ = 0;
};

}  // namespace

ReportSize write_report(pe::Session& session, const ReportRequest& request) {
  // Its end takes back the settings, under which the tables' rows are counted.
  const pe::Session::Trial trial(session);
  session.settings().query_log = false;
  session.settings().spool_limit = UINT64_MAX;

  Page page(request.title,
            with_statement_views(
                {"report/log/log.css", "report/log/log.js", "report/log/columns.js",
                 "report/log/filters.js", "report/log/filter_form.js", "report/log/finder.js",
                 "report/log/efficiency.js", "report/log/findings.js", "report/log/table_facts.js",
                 "report/log/tables.js", "report/log/query.js", "report/log/main.js"}));
  const ReportSize size = ReportBuilder(session, page).build(request);
  page.write(request.path);
  return size;
}

}  // namespace ampsim::tuning
