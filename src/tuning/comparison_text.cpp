#include "tuning/comparison_text.hpp"

#include <cmath>

#include "bteq/lines.hpp"
#include "bteq/words.hpp"
#include "core/readable.hpp"

namespace ampsim::tuning {
namespace {

constexpr size_t kPageWidth = 100;

std::string heading(std::string_view title, char rule) {
  const std::string start = fmt::format("{} {} ", std::string(3, rule), title);
  return fmt::format("{}{}\n\n", start,
                     std::string(kPageWidth - std::min(kPageWidth, start.size()), rule));
}

std::string paragraph(std::string_view text) {
  std::string indented;
  const bteq::LineSource lines =
      bteq::lines_of_text(std::string(bteq::without_trailing_blanks(text)));
  for (std::string line; lines(line, false);) indented += line.empty() ? "\n" : "  " + line + "\n";
  return indented + "\n";
}

std::string describe_side(std::string_view title, const Side& side) {
  std::string text = heading(title, '-') + paragraph(side.listing);
  for (const std::vector<std::string>& plan : side.plans) {
    std::string lines;
    for (const std::string& line : plan) lines += line + "\n";
    text += paragraph(lines);
  }
  if (const std::optional<Error>& error = side.total.error) {
    text +=
        paragraph(fmt::format("*** Failure {} {}", static_cast<int>(error->code()), error->what()));
  }
  return text;
}

std::string ratio_text(double ratio) {
  return std::isinf(ratio) ? "none after" : fmt::format("{:.{}f}", ratio, ratio < 100 ? 2 : 0);
}

std::string describe_figures(const Comparison& comparison) {
  const auto row = [](auto... cells) {
    return fmt::format("  {:<20}{:<10}{:>16}{:>16}{:>18}\n", cells...);
  };
  const Figures& before = comparison.before.total.figures;
  const Figures& after = comparison.after.total.figures;
  std::string text = row("Figure", "Kind", "Before", "After", "Before / after");
  for (const Measure& measure : measures()) {
    text += row(measure.label, measure.kind, measure.readable_text(before),
                measure.readable_text(after), ratio_text(measure.ratio(before, after)));
  }
  return text + "\n" +
         paragraph("The critical path is the wall time that a core for each AMP would give.");
}

std::string describe_results(const Comparison& comparison) {
  if (comparison.same_result()) return "Both sides give the same result.";
  std::string text = "The results DIFFER";
  for (const std::string& difference : comparison.differences) {
    text += (&difference == comparison.differences.data() ? ": " : "; ") + difference;
  }
  return text + ".";
}

std::string describe_requirements(const Case& subject, const Comparison& comparison) {
  std::string text = "At the default scale, under the classic profile, this case must show:\n";
  const auto add = [&](bool met, const std::string& requirement) {
    text += fmt::format("  {:<9}{}\n", met ? "met" : "NOT MET", requirement);
  };
  const StatementResult& before = comparison.before.total;
  for (const auto& [measure, at_least] : subject.required_ratios) {
    const double ratio = measure->ratio(before.figures, comparison.after.total.figures);
    add(ratio >= at_least, fmt::format("{}: before / after of {:g} or more (here {})",
                                       measure->label, at_least, ratio_text(ratio)));
  }
  if (subject.before_fails_with) {
    add(before.error && subject.ran_as_intended(comparison),
        fmt::format("Failure {} before, success after",
                    static_cast<int>(*subject.before_fails_with)));
  } else {
    add(comparison.same_result() != subject.results_differ,
        subject.results_differ ? "Results that differ" : "The same result");
  }
  return text;
}

}  // namespace

std::string describe_comparison(const Comparison& comparison) {
  return describe_side("Before", comparison.before) + describe_side("After", comparison.after) +
         heading("Before and after, on " + readable_count(comparison.amp_count, "AMP"), '-') +
         describe_figures(comparison) + paragraph(describe_results(comparison));
}

std::string describe_case(const Case& subject, const Comparison& comparison) {
  return heading(fmt::format("{}: {}", comparison.name, subject.title), '=') +
         paragraph(subject.description) + heading("Set-up", '-') +
         paragraph(comparison.setup_listing) + describe_comparison(comparison) +
         paragraph("The source reports: " + subject.source_reports) +
         paragraph(describe_requirements(subject, comparison));
}

}  // namespace ampsim::tuning
