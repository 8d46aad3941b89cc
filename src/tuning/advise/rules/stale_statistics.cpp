// Statistics that no longer describe their table. They are collected again on the scratch copy,
// and the old are compared with the new.
#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr double kStaleRatio = 1.5;

bool differ_much(uint64_t old, uint64_t fresh) {
  return static_cast<double>(std::max(old, fresh)) >
         kStaleRatio * static_cast<double>(std::min(old, fresh));
}

uint64_t rows_of_commonest(const pe::ColumnStatistics& statistics) {
  const auto& frequent = statistics.frequent_values;
  return std::max(statistics.null_rows, frequent.empty() ? 1 : frequent[0].rows);
}

std::string outgrown_phrase(const pe::Table& table) {
  for (const pe::ColumnStatistics& old : table.statistics) {
    if (!differ_much(old.rows, table.row_count())) continue;
    return fmt::format("they were collected when it had {}, and it now has {}",
                       readable_count(static_cast<double>(old.rows), "row"),
                       readable_count(static_cast<double>(table.row_count())));
  }
  return {};
}

std::string changed_phrase(const pe::Table& table, const pe::ColumnStatistics& old,
                           const pe::ColumnStatistics& fresh) {
  const std::string columns = column_names_sql(table, old.columns);
  if (differ_much(rows_of_commonest(old), rows_of_commonest(fresh))) {
    return fmt::format("they give the commonest value of {} {}, and it now has {}", columns,
                       readable_count(static_cast<double>(rows_of_commonest(old)), "row"),
                       readable_count(static_cast<double>(rows_of_commonest(fresh))));
  }
  if (differ_much(old.distinct_values, fresh.distinct_values)) {
    return fmt::format("they give {} {}, and it now has {}", columns,
                       readable_count(static_cast<double>(old.distinct_values), "value"),
                       readable_count(static_cast<double>(fresh.distinct_values)));
  }
  const bool has_moved = old.rows != fresh.rows || old.histogram != fresh.histogram ||
                         old.frequent_values != fresh.frequent_values;
  return has_moved ? fmt::format("the values of {} have changed since", columns) : "";
}

std::string staleness_of(const pe::Table& table, const std::string& collection, Scratch& scratch) {
  const pe::Session::Trial trial(scratch.session());
  scratch.lift_spool_limit();
  scratch.run(collection);
  const pe::TablePointer now = scratch.session().catalog().find_table(table.database, table.name);
  for (const pe::ColumnStatistics& old : table.statistics) {
    const auto fresh =
        std::ranges::find(now->statistics, old.columns, &pe::ColumnStatistics::columns);
    if (old.columns.empty() || fresh == now->statistics.end()) continue;
    std::string phrase = changed_phrase(table, old, *fresh);
    if (!phrase.empty()) return phrase;
  }
  return {};
}

}  // namespace

Diagnoses stale_statistics(const Subject& subject) {
  const std::optional<Misestimate> misestimate = misestimate_of(subject.run, subject.amp_count());
  std::vector<Move> moves = skewed_moves(subject.run, subject.amp_count());
  const bool was_misled = misestimate || !moves.empty();

  Diagnosis diagnosis;
  Proposal proposal{.statements = {subject.run.sql}};
  std::vector<std::string> names;
  for (const Source* source : subject.outline.stored_sources()) {
    const pe::Table& table = *source->table;
    const std::string collection = "COLLECT STATISTICS ON " + name_sql(table);
    if (table.statistics.empty() || std::ranges::count(proposal.preparation, collection) > 0)
      continue;
    std::string phrase = outgrown_phrase(table);
    if (phrase.empty() && was_misled) phrase = staleness_of(table, collection, subject.scratch);
    if (phrase.empty()) continue;
    diagnosis.text += fmt::format("The statistics on {} are stale: {}. ", table.name, phrase);
    proposal.preparation.push_back(collection);
    names.push_back(table.name);
  }
  if (names.empty()) return {};

  diagnosis.text += "The optimizer believes them, and plans for data that is no longer there.";
  if (misestimate) {
    diagnosis.text += " " + misestimate->phrase;
    diagnosis.step = misestimate->step;
  }
  const std::vector<Move> copies = large_duplications(subject.run, subject.amp_count());
  if (!copies.empty()) diagnosis.text += " " + copies[0].phrase(subject.amp_count()) + ".";
  if (!moves.empty()) diagnosis.text += " " + skew_phrase(moves[0], subject.amp_count());
  proposal.description = fmt::format("Collect the statistics on {} again.", listed(names));
  diagnosis.proposals.push_back(std::move(proposal));
  return {diagnosis};
}

}  // namespace ampsim::tuning::advise
