// A filter that computes with the partitioning column, so that no partition can be eliminated.
// Whatever its form, it is evaluated over the column's values, and the range that passes is added:
//
//   WHERE CURRENT_DATE - day < 30   ->   ... AND day >= CURRENT_DATE - 29
//
// For a DATE those values are three centuries of days, and otherwise the table's own.
#include <algorithm>

#include "pe/parser/quoting.hpp"
#include "pe/statements/literal_text.hpp"
#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr int64_t kFirstDay = -25'567;  // 1900-01-01
constexpr int64_t kLastDay = 84'005;    // 2199-12-31
constexpr int64_t kMicrosecondsInDay = 86'400'000'000;
constexpr size_t kMostRuns = 12;

struct Days {
  int64_t first = 0;
  int64_t last = 0;

  bool operator==(const Days&) const = default;
};

// The runs of days that would pass the filters if today were `shift` days later.
std::vector<Days> passing_days(Scratch& scratch, const Field& field,
                               std::span<const Filter> filters, int64_t shift) {
  const pe::Session::Trial trial(scratch.session());
  pe::Logon& logon = scratch.session().logon();
  logon.held_time = logon.local_time() + shift * kMicrosecondsInDay;
  std::vector<std::string> tests;
  for (const Filter& filter : filters) tests.push_back(filter.formula.of("calendar_day"));
  const std::string& format = field.column->format;
  const Answer answer = scratch.ask(fmt::format(
      "SELECT calendar_day FROM (SELECT CAST(DATE '1970-01-01' + i AS DATE{}) AS calendar_day "
      "FROM SERIES({}, {}) AS s) AS days WHERE {} ORDER BY 1",
      format.empty() ? "" : " FORMAT " + pe::parser::quoted_text(format), kFirstDay, kLastDay,
      all_of(tests)));
  std::vector<Days> runs;
  for (const std::vector<Value>& row : answer.rows) {
    const auto day = static_cast<int64_t>(row[0].integer());
    if (runs.empty() || runs.back().last + 1 != day) runs.push_back({day, day});
    runs.back().last = day;
  }
  return runs;
}

std::vector<Days> shifted(std::vector<Days> runs, int64_t shift) {
  for (Days& run : runs) {
    if (run.first != kFirstDay) run.first += shift;
    if (run.last != kLastDay) run.last += shift;
  }
  return runs;
}

// Ranges that hold for those three centuries, on any day. There are none if the filter passes too
// many, or if they move with the calendar by anything but whole days.
std::vector<ValueRange> lasting_ranges(Scratch& scratch, const Field& field,
                                       std::span<const Filter> filters) {
  if (field.column->type.id != TypeId::Date) return {};
  const std::vector<Days> runs = passing_days(scratch, field, filters, 0);
  if (runs.size() > kMostRuns) return {};
  bool stays = true;
  bool follows_today = true;
  // Between them these cross months of every length, and a year's end.
  for (const int64_t shift : {1, 33, 64, 95, 200, 400, 800, 1200}) {
    const std::vector<Days> then = passing_days(scratch, field, filters, shift);
    stays = stays && then == runs;
    follows_today = follows_today && then == shifted(runs, shift);
    if (!stays && !follows_today) return {};
  }
  const int64_t today = scratch.session().logon().local_time() / kMicrosecondsInDay;
  const auto bound = [&](int64_t day) -> std::string {
    if (day == kFirstDay || day == kLastDay) return "";
    if (stays) return pe::literal_of(Value::of_integer(day), kDate);
    if (day == today) return "CURRENT_DATE";
    return fmt::format("CURRENT_DATE {} {}", day < today ? '-' : '+', std::abs(day - today));
  };
  std::vector<ValueRange> ranges;
  for (const Days& run : runs) ranges.push_back({bound(run.first), bound(run.last)});
  return ranges;
}

bool lets_through(Scratch& scratch, const Field& field, std::span<const Filter> filters,
                  const std::string& value) {
  std::vector<std::string> tests;
  for (const Filter& filter : filters) tests.push_back(filter.formula.of("tried_value"));
  return !scratch
              .ask(fmt::format(
                  "SELECT 1 FROM (SELECT CAST({} AS {}) AS tried_value) AS one WHERE {}", value,
                  field.column->type.name(), all_of(tests)))
              .empty();
}

Proposal name_lasting_partitions(Scratch& scratch, const Field& field,
                                 std::span<const Filter> filters, NeededPartitions needed) {
  std::vector<ValueRange> ranges = lasting_ranges(scratch, field, filters);
  if (ranges.empty()) return name_partitions(field, needed);
  // Warehouses use the first and last of all dates to mean "always" and "never".
  const std::string first = "DATE '0001-01-01'";
  const std::string last = "DATE '9999-12-31'";
  if (!ranges.front().low.empty() && lets_through(scratch, field, filters, first)) {
    ranges.insert(ranges.begin(), {first, first});
  }
  if (!ranges.back().high.empty() && lets_through(scratch, field, filters, last))
    ranges.push_back({last, last});
  needed.ranges = std::move(ranges);
  Proposal proposal = name_partitions(field, needed);
  proposal.caveats = {
      "The added dates must change whenever the filter's do. They were checked against it for "
      "every day from 1900 to 2199, for NULL, and for the first and last of all dates."};
  return proposal;
}

}  // namespace

Diagnoses hidden_partition_column(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Source* source : subject.outline.stored_sources()) {
    for (const PartitionColumn& column : partition_columns(*source)) {
      const Field& field = *column.field;
      std::vector<Filter> hiding = filters_of(field);
      std::erase_if(hiding, [](const Filter& filter) { return filter.is_plain; });
      if (hiding.empty()) continue;
      std::optional<NeededPartitions> needed =
          needed_partitions(subject.scratch, column, {}, sql_of(hiding));
      if (!needed) continue;

      needed->needs_null |= lets_through(subject.scratch, field, hiding, "NULL");
      Proposal proposal = name_lasting_partitions(subject.scratch, field, hiding, *needed);
      const uint32_t step = scan_of(subject.run, *source).step;
      diagnoses.push_back(
          {fmt::format("Partition elimination is lost: the filter {} hides the partitioning column "
                       "{} in an expression. Step {} {}.",
                       all_of(sql_of(hiding)), field.title(), step,
                       needed->phrase(source->title())),
           step,
           {std::move(proposal)}});
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
