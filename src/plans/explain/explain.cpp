#include "plans/explain/explain.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "plans/explain/measurements.hpp"
#include "plans/explain/step_phrases.hpp"

namespace ampsim::plans {
namespace {

constexpr size_t kLineWidth = 96;
constexpr std::string_view kIndent = "     ";

// Breaks lines between phrases where it can, so that a search for one finds it.
class Paragraph {
 public:
  Paragraph(std::vector<std::string>& lines, std::string label) : lines_(lines) {
    lines_.push_back(std::move(label));
  }

  void add(std::string_view phrase) {
    if (kIndent.size() + count_characters(phrase) <= kLineWidth) return add_whole(phrase);
    while (!phrase.empty()) {
      const std::string_view word = phrase.substr(0, phrase.find(' '));
      add_whole(word);
      phrase.remove_prefix(std::min(word.size() + 1, phrase.size()));
    }
  }

 private:
  void add_whole(std::string_view text) {
    if (!is_fresh_ && count_characters(lines_.back()) + 1 + count_characters(text) > kLineWidth) {
      lines_.emplace_back(kIndent);
    } else if (!is_fresh_) {
      lines_.back() += ' ';
    }
    lines_.back() += text;
    is_fresh_ = false;
  }

  std::vector<std::string>& lines_;
  bool is_fresh_ = true;
};

}  // namespace

std::vector<std::string> explain(std::span<const StepRecord> records, uint32_t amp_count) {
  std::vector<std::string> lines;
  if (records.empty())
    lines.emplace_back("  1) We change only the dictionary. No AMP has work to do.");
  for (size_t index = 0; index < records.size(); ++index) {
    Paragraph paragraph(lines, fmt::format("{:3}) ", index + 1));
    for (const std::string& phrase : step_phrases(records[index].step)) paragraph.add(phrase);
    if (records[index].runs == 0) continue;
    for (const std::string& line : measurement_lines(records[index], amp_count)) {
      lines.push_back(fmt::format("{}  {}", kIndent, line));
    }
  }
  const bool answers =
      !records.empty() && std::holds_alternative<AnswerSink>(records.back().step.sink);
  lines.emplace_back(answers ? "  -> The contents of Spool 1 are sent back to the user."
                             : "  -> No rows are returned to the user.");
  if (!records.empty() && records.front().runs > 0) {
    for (const std::string& line : summary_lines(records, amp_count)) {
      lines.push_back(std::string(kIndent) + line);
    }
  }
  return lines;
}

}  // namespace ampsim::plans
