#include "tuning/comparison_text.hpp"

#include <algorithm>
#include <sstream>

#include "core/readable.hpp"
#include "tuning/text_layout.hpp"

namespace ampsim::tuning {
namespace {

constexpr size_t kCaseNameWidth = 24;
// A script that repeats itself is understood from its first statements.
constexpr size_t kAccountsShown = 4;
constexpr uint64_t kRowsShown = 5;
constexpr std::string_view kBriefMeasures[]{"elapsed_s", "amp_cpu_s", "critical_path_s", "io_count",
                                            "spool_bytes"};

std::string describe_side(const Side& side) {
  std::string text = heading(side.title, '-') + paragraph(side.listing);
  const size_t shown = std::min(side.accounts.size(), kAccountsShown);
  for (size_t index = 0; index < shown; ++index) text += paragraph(side.accounts[index]);
  if (const size_t more = side.accounts.size() - shown; more > 0) {
    text += paragraph(fmt::format("The figures include {}.",
                                  readable_count(static_cast<double>(more), "more statement")));
  }
  if (const std::optional<Error>& error = side.total.error) {
    text +=
        labelled(fmt::format("*** Failure {}", static_cast<int>(error->code())), error->what()) +
        "\n";
  }
  return text;
}

std::string describe_figures(const Comparison& comparison) {
  const auto row = [](auto... cells) {
    return fmt::format("  {:<20}{:<10}{:>16}{:>16}{:>18}\n", cells...);
  };
  const Figures& before = comparison.before.total.figures;
  const Figures& after = comparison.after.total.figures;
  std::string text =
      heading("Before and after, on " + readable_count(comparison.amp_count, "AMP"), '-') +
      row("Figure", "Kind", "Before", "After", "Before / after");
  for (const Measure& measure : measures()) {
    text += row(measure.label, measure.kind, measure.readable_text(before),
                measure.readable_text(after), readable_ratio(measure.ratio(before, after)));
  }
  return text + "\n" +
         paragraph("The critical path is the wall time that a core for each AMP would give.");
}

std::string first_rows(const Side& side) {
  if (side.last_result.columns.empty()) return "";
  std::ostringstream table;
  formats::write_table(side.last_result, {.row_limit = kRowsShown}, table);
  return paragraph(fmt::format("{}'s last result begins:\n{}", side.title, table.str()));
}

std::string describe_results(const Comparison& comparison) {
  if (comparison.same_result()) return paragraph("Both sides give the same result.");
  std::string text;
  for (const std::string& difference : comparison.before.differences) {
    text += (text.empty() ? "The results DIFFER: " : "; ") + difference;
  }
  return paragraph(text + ".") + first_rows(comparison.before) + first_rows(comparison.after);
}

// A line of a table that has a column for each of the brief measures.
template <class Cell>
std::string brief_row(std::string_view name, size_t name_width, Cell cell) {
  constexpr size_t kLeastCellWidth = 9;
  std::string row = fmt::format("  {:<{}}", name, name_width);
  for (const std::string_view key : kBriefMeasures) {
    const Measure& measure = find_measure(key);
    row += fmt::format("  {:>{}}", cell(measure), std::max(measure.noun.size(), kLeastCellWidth));
  }
  return row;
}

std::string brief_heading(std::string_view name, size_t name_width) {
  return brief_row(name, name_width, [](const Measure& measure) { return measure.noun; });
}

std::string describe_variants(const Comparison& comparison) {
  constexpr size_t kTitleWidth = 38;
  if (comparison.variants.empty()) return "";
  std::string text = brief_heading("Every way that was tried", kTitleWidth) + "\n";
  const auto add = [&](const Side& side) {
    text += brief_row(
                side.title, kTitleWidth,
                [&](const Measure& measure) { return measure.readable_text(side.total.figures); }) +
            (side.total.error ? "  failed\n" : "\n");
  };
  add(comparison.before);
  for (const Side& variant : comparison.variants) add(variant);
  add(comparison.after);
  return text + "\n";
}

std::string describe_verdicts(const std::vector<Verdict>& verdicts) {
  std::string text = "At the default scale, under the classic profile, this case must show:\n";
  for (const Verdict& verdict : verdicts) {
    text += fmt::format("  {:<9}{}\n", verdict.met ? "met" : "NOT MET", verdict.requirement);
  }
  return paragraph(text);
}

}  // namespace

std::string describe_comparison(const Comparison& comparison) {
  return describe_side(comparison.before) + describe_side(comparison.after) +
         describe_figures(comparison) + describe_results(comparison);
}

std::string describe_case(const Case& subject, const Comparison& comparison) {
  std::string text = heading(fmt::format("{}: {}", comparison.name, subject.title), '=') +
                     labelled("What goes wrong", subject.trouble) +
                     labelled("How to see it", subject.symptom) +
                     labelled("Why the fix works", subject.cure) + "\n" + heading("Set-up", '-') +
                     paragraph(comparison.setup_listing) + describe_side(comparison.before);
  for (size_t index = 0; index < comparison.variants.size(); ++index) {
    const bool plan_matters = !subject.requirements.variants[index].phrases.empty();
    if (plan_matters) text += describe_side(comparison.variants[index]);
  }
  return text + describe_side(comparison.after) + describe_figures(comparison) +
         describe_results(comparison) + describe_variants(comparison) +
         labelled("The source reports", subject.source_reports) + "\n" +
         describe_verdicts(judge(subject.requirements, comparison));
}

std::string summary_heading() {
  return heading("All cases, before / after", '=') + brief_heading("Case", kCaseNameWidth) +
         "  must show\n";
}

std::string summarise_case(const Case& subject, const Comparison& comparison) {
  const std::vector<Verdict> verdicts = judge(subject.requirements, comparison);
  const bool met = std::all_of(verdicts.begin(), verdicts.end(),
                               [](const Verdict& verdict) { return verdict.met; });
  const StatementResult& before = comparison.before.total;
  const auto ratio = [&](const Measure& measure) {
    return before.error
               ? "fails"
               : readable_ratio(measure.ratio(before.figures, comparison.after.total.figures));
  };
  return brief_row(comparison.name, kCaseNameWidth, ratio) + (met ? "  met\n" : "  NOT MET\n");
}

}  // namespace ampsim::tuning
