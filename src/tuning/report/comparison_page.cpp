#include "tuning/report/comparison_page.hpp"

#include <sstream>

#include "tuning/page/page.hpp"
#include "tuning/report/kept_plans.hpp"
#include "tuning/report/page_files.hpp"
#include "tuning/report/spread_data.hpp"
#include "tuning/report/statement_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

constexpr uint64_t kResultRowsShown = 10;

json plans_data(const KeptPlans& plans, uint32_t amp_count) {
  json statements = json::array();
  for (const KeptPlan& plan : plans.costliest()) {
    json& steps = statements.emplace_back(statement_data(plan.statement))["steps"];
    for (const pe::LoggedStep& step : plan.steps) {
      steps.emplace_back(step_data(step, amp_count, 1))["text"] = step.text;
    }
  }
  return statements;
}

json side_data(const Side& side, uint32_t amp_count) {
  const std::optional<Error>& error = side.total.error;
  json data = figures_data(side.total.figures);
  data["title"] = side.title;
  data["listing"] = side.listing;
  data["error_code"] = error ? static_cast<int>(error->code()) : 0;
  data["error"] = error ? error->what() : "";
  data["differences"] = side.differences;
  data["statements"] = plans_data(*side.plans, amp_count);
  data["statement_count"] = side.plans->count();
  return data;
}

std::string first_rows_of(const Side& side) {
  std::ostringstream table;
  if (!side.last_result.columns.empty()) {
    formats::write_table(side.last_result, {.row_limit = kResultRowsShown}, table);
  }
  return table.str();
}

json comparison_data(const Comparison& comparison) {
  json data{{"name", comparison.name},
            {"amp_count", comparison.amp_count},
            {"setup", comparison.setup_listing},
            {"before", side_data(comparison.before, comparison.amp_count)},
            {"after", side_data(comparison.after, comparison.amp_count)},
            {"variants", json::array()}};
  for (const Side& variant : comparison.variants) {
    data["variants"].push_back(side_data(variant, comparison.amp_count));
  }
  // A page is mailed, so it holds rows only where they explain a difference.
  if (!comparison.same_result()) {
    data["before"]["first_rows"] = first_rows_of(comparison.before);
    data["after"]["first_rows"] = first_rows_of(comparison.after);
  }
  return data;
}

json story_data(const Case& subject, const Comparison& comparison) {
  json verdicts = json::array();
  for (const Verdict& verdict : judge(subject.requirements, comparison)) {
    verdicts.push_back({{"requirement", verdict.requirement}, {"met", verdict.met}});
  }
  return {{"title", subject.title},
          {"trouble", subject.trouble},
          {"symptom", subject.symptom},
          {"cure", subject.cure},
          {"source_reports", subject.source_reports},
          {"verdicts", std::move(verdicts)}};
}

void write_page(std::string title, const json& comparisons, const std::string& path) {
  Page page(
      std::move(title),
      with_statement_views({"report/comparison/comparison.css", "report/comparison/difference.js",
                            "report/comparison/comparison.js", "report/comparison/main.js"}));
  page.add_data("comparisons", comparisons);
  page.add_data("measures", measures_data());
  page.write(path);
}

}  // namespace

void write_comparison_page(const Comparison& comparison, const std::string& path) {
  write_page("Before and after", json::array({comparison_data(comparison)}), path);
}

void write_cases_page(std::span<const Case> cases, std::span<const Comparison> comparisons,
                      const std::string& path) {
  json all = json::array();
  for (size_t index = 0; index < cases.size(); ++index) {
    all.emplace_back(comparison_data(comparisons[index]))["story"] =
        story_data(cases[index], comparisons[index]);
  }
  write_page(cases.size() == 1 ? "Tuning case" : "Tuning cases", all, path);
}

}  // namespace ampsim::tuning
