#include "tuning/advise/advice_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <sstream>

#include "core/readable.hpp"
#include "tuning/measures.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/text_layout.hpp"

namespace ampsim::tuning {
namespace {

constexpr std::string_view kShownMeasures[]{"amp_cpu_s",   "critical_path_s",    "io_count",
                                            "spool_bytes", "redistributed_rows", "duplicated_rows"};

std::string proof_of(const Fix& fix) {
  return fmt::format("On a scratch copy it gave the same result, with {}.", fix.gain);
}

// All that a reader needs, for the formats that have one field for it.
std::string summary_of(const Finding& finding) {
  if (!finding.fix) return finding.diagnosis;
  std::string summary = fmt::format("{}\nFix: {} {}", finding.diagnosis, finding.fix->description,
                                    proof_of(*finding.fix));
  for (const std::string& caveat : finding.fix->caveats) summary += "\nCaution: " + caveat;
  return summary;
}

// A line that starts with a blank is part of a table, and is not wrapped.
std::string diagnosis_text(const std::string& diagnosis) {
  std::string text;
  std::istringstream lines(diagnosis);
  for (std::string line; std::getline(lines, line);) {
    text += line.starts_with(' ') ? std::string(kLabelWidth - 2, ' ') + line + "\n"
                                  : labelled(text.empty() ? "Diagnosis" : "", line);
  }
  return text;
}

std::string figures_text(const Finding& finding) {
  const auto row = [](auto... cells) {
    return fmt::format("  {:<20}{:>16}{:>16}{:>18}\n", cells...);
  };
  std::string text =
      row("", finding.error ? "Before (fails)" : "Before", "After", "Before / after");
  for (const std::string_view key : kShownMeasures) {
    const Measure& measure = find_measure(key);
    const Figures& after = finding.fix->after;
    if (measure.of(finding.before) == 0 && measure.of(after) == 0) continue;
    text += row(measure.label, measure.readable_text(finding.before), measure.readable_text(after),
                finding.error ? "" : readable_ratio(measure.ratio(finding.before, after)));
  }
  return text + "\n";
}

std::string finding_text(const Finding& finding) {
  if (finding.query_id == 0)
    return heading(finding.kind, '=') + diagnosis_text(finding.diagnosis) + "\n";
  std::string text = heading(fmt::format("Query {}: {}", finding.query_id, finding.kind), '=') +
                     paragraph(finding.statement + ";") + diagnosis_text(finding.diagnosis);
  if (!finding.fix) return text + labelled("Fix", "None was proved.") + "\n";
  const Fix& fix = *finding.fix;
  text += labelled("Fix", fix.description) + labelled("Proof", proof_of(fix));
  for (const std::string& caveat : fix.caveats) text += labelled("Caution", caveat);
  return text + "\n" + figures_text(finding) + heading("The fix, as a script", '-') +
         paragraph(fix.sql);
}

std::string figures_json(uint64_t query_id, const Figures& figures,
                         const std::optional<Error>& error) {
  return json_object_of({.query_id = query_id, .error = error, .figures = figures});
}

void write_json_line(const Finding& finding, std::ostream& out) {
  using formats::json_string;
  const std::optional<Fix>& fix = finding.fix;
  std::vector<std::string> caveats;
  if (fix) std::ranges::transform(fix->caveats, std::back_inserter(caveats), json_string);
  out << fmt::format(
             R"({{"query_id": {}, "kind": {}, "summary": {}, "fix_sql": {}, "verified": {}, )"
             R"("same_result": {}, "before": {}, "after": {}, "caveats": [{}], "step": {}, )"
             R"("statement": {}}})",
             finding.query_id, json_string(finding.kind), json_string(summary_of(finding)),
             fix ? json_string(fix->sql) : "null", fix.has_value(), fix ? "true" : "null",
             figures_json(finding.query_id, finding.before, finding.error),
             fix ? figures_json(finding.query_id, fix->after, {}) : "null",
             fmt::join(caveats, ", "), finding.step, json_string(finding.statement))
      << '\n';
}

ResultSet findings_as_rows(std::span<const Finding> findings) {
  const Type text = Type::varchar(kMaxTextLength);
  std::vector<ResultColumn> columns{
      {"query_id", kBigInt}, {"kind", text}, {"summary", text}, {"fix_sql", text}};
  for (const std::string_view key : kShownMeasures) {
    for (const char* side : {"before", "after"}) {
      columns.push_back({fmt::format("{}_{}", side, key), find_measure(key).type()});
    }
  }
  std::vector<std::vector<Value>> rows;
  for (const Finding& finding : findings) {
    rows.push_back({Value::of_integer(finding.query_id), Value::of_text(finding.kind),
                    Value::of_text(summary_of(finding)),
                    finding.fix ? Value::of_text(finding.fix->sql) : Value()});
    for (const std::string_view key : kShownMeasures) {
      const Measure& measure = find_measure(key);
      rows.back().push_back(measure.value(finding.before));
      rows.back().push_back(finding.fix ? measure.value(finding.fix->after) : Value());
    }
  }
  return result_of_rows(std::move(columns), rows);
}

}  // namespace

void write_advice(const Advice& advice, formats::OutputFormat format, std::ostream& out) {
  if (format == formats::OutputFormat::Csv)
    return formats::write_csv(findings_as_rows(advice.findings), out);
  for (const Finding& finding : advice.findings) {
    if (format == formats::OutputFormat::JsonLines) {
      write_json_line(finding, out);
    } else {
      out << finding_text(finding);
    }
  }
  if (format == formats::OutputFormat::Table && advice.findings.empty()) {
    out << fmt::format("No findings in {}.\n",
                       readable_count(static_cast<double>(advice.statements), "statement"));
  }
}

}  // namespace ampsim::tuning
