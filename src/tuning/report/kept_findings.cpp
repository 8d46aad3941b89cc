#include "tuning/report/kept_findings.hpp"

#include <algorithm>
#include <chrono>

#include "pe/log/log_entry.hpp"
#include "pe/log/query_log.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/report/spread_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

json finding_data(const Finding& finding) {
  // What the log hides of a statement must not come back with its findings.
  const auto masked = [](const std::string& sql) { return pe::loggable_text(sql, pe::kExplain); };
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  json data{{"statement", masked(finding.statement)},
            {"kind", finding.kind},
            {"diagnosis", finding.diagnosis},
            {"step", finding.step},
            {"before", figures_data(finding.before)},
            {"error_code", finding.error ? static_cast<int>(finding.error->code()) : 0},
            {"found_ms", now / std::chrono::milliseconds(1)}};
  if (const std::optional<Fix>& fix = finding.fix) {
    data["fix"] = {{"description", fix->description},
                   {"sql", masked(fix->sql)},
                   {"gain", fix->gain},
                   {"caveats", fix->caveats},
                   {"after", figures_data(fix->after)}};
  }
  return data;
}

}  // namespace

void keep_findings(pe::Session& session, std::span<const Finding> findings) {
  std::map<std::string, json> by_statement;
  for (const Finding& finding : findings) {
    const json data = finding_data(finding);
    by_statement[data.at("statement")].push_back(data);
  }
  for (const auto& [statement, found] : by_statement) {
    session.query_log().keep_findings(statement, json_text(found));
  }
}

json findings_data(pe::Session& session, std::span<const Finding> fresh) {
  json all = json::array();
  for (const std::string& text : session.query_log().kept_findings()) {
    for (json& kept : json::parse(text)) all.push_back(std::move(kept));
  }
  for (const Finding& finding : fresh) {
    if (finding.statement.empty()) continue;
    json data = finding_data(finding);
    const auto kept = std::find_if(all.begin(), all.end(), [&](const json& other) {
      return other.at("statement") == data.at("statement") && other.at("kind") == data.at("kind");
    });
    if (kept == all.end()) {
      all.push_back(std::move(data));
    } else if (finding.fix) {
      *kept = std::move(data);
    }
  }
  return all;
}

}  // namespace ampsim::tuning
