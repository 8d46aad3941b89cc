#include "tuning/report/kept_findings.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "pe/log/log_entry.hpp"
#include "pe/log/query_log.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/report/spread_data.hpp"
#include "tuning/report/sql_pattern.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

// What the log hides of a statement must not come back with its findings.
std::string masked(const std::string& sql) {
  return pe::loggable_text(sql, pe::kExplain);
}

// A topic is what findings are kept under. The report, too, ignores a statement's spacing and case.
std::string topic_of_statement(const std::string& sql) {
  return pattern_of(masked(sql)).exact_key;
}

std::string topic_of_table(const std::string& table) {
  return "index of " + table;
}

json kept_data(pe::Session& session) {
  json all = json::array();
  for (const std::string& text : session.query_log().kept_findings()) {
    for (json& kept : json::parse(text)) all.push_back(std::move(kept));
  }
  return all;
}

json finding_data(const Finding& finding) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  json data{{"statement", masked(finding.statement)},
            {"topic", finding.table.empty() ? topic_of_statement(finding.statement)
                                            : topic_of_table(finding.table)},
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

void keep_findings(pe::Session& session, const Advice& advice) {
  std::set<std::string> settled;
  for (const std::string& sql : advice.settled_statements) settled.insert(topic_of_statement(sql));
  for (const std::string& table : advice.settled_tables) settled.insert(topic_of_table(table));

  std::map<std::string, json> by_topic;
  for (const json& kept : kept_data(session)) {
    const std::string topic = kept.at("topic");
    if (settled.contains(topic)) by_topic[topic] = json::array();
  }
  for (const Finding& finding : advice.findings) {
    const json data = finding_data(finding);
    by_topic[data.at("topic")].push_back(data);
  }
  for (const auto& [topic, found] : by_topic) {
    session.query_log().keep_findings(topic, json_text(found));
  }
}

json findings_data(pe::Session& session, std::span<const Finding> fresh) {
  json all = kept_data(session);
  for (const Finding& finding : fresh) {
    if (finding.statement.empty()) continue;
    json data = finding_data(finding);
    const auto kept = std::find_if(all.begin(), all.end(), [&](const json& other) {
      return other.at("topic") == data.at("topic") && other.at("kind") == data.at("kind");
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
