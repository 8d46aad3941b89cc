#include "tuning/advise/rules/redesign.hpp"

#include <algorithm>

#include "tuning/advise/evidence/index_ranking.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr size_t kIndexesTried = 2;
constexpr size_t kLaterStatementsWeighed = 20;

// Those that rank above the present index, for the subject and what follows it.
std::vector<IndexCandidate> better_indexes(const Subject& subject, const pe::Table& table) {
  std::vector<Execution> workload{subject.run};
  for (const Execution& next :
       subject.later.first(std::min(subject.later.size(), kLaterStatementsWeighed))) {
    if (!next.sql.empty() && !next.steps.empty()) workload.push_back(next);
  }
  std::vector<IndexCandidate> ranked = rank_indexes(subject.scratch, table, workload);
  ranked.erase(std::ranges::find(ranked, table.primary_index, &IndexCandidate::columns),
               ranked.end());
  ranked.resize(std::min(ranked.size(), kIndexesTried));
  return ranked;
}

Proposal described(Proposal proposal, const pe::Table& table, const IndexCandidate& index) {
  proposal.description = fmt::format("Give {} the primary index ({}), which has {}.", table.name,
                                     column_names_sql(table, index.columns), index.phrase());
  proposal.caveats.push_back(index_caveat(table));
  proposal.needs_clear_gain = true;
  return proposal;
}

Proposal by_altering(const Subject& subject, const pe::Table& table, const IndexCandidate& index) {
  return {.preparation = change_primary_index(table, index.columns),
          .statements = {subject.run.sql}};
}

}  // namespace

std::optional<Proposal> change_creation(const Subject& subject,
                                        const std::function<std::string(const Outline&)>& change) {
  if (std::holds_alternative<syntax::CreateTable>(subject.outline.statement())) {
    return Proposal{.statements = {change(subject.outline)}};
  }
  const pe::TablePointer table = subject.outline.target();
  if (!table || table->row_count() > 0 || subject.earlier.empty()) return std::nullopt;
  const Execution& previous = subject.earlier.back();
  if (previous.sql.empty() || previous.result.error) return std::nullopt;
  const std::unique_ptr<Outline> creation = subject.outline_of(previous);
  if (!std::holds_alternative<syntax::CreateTable>(creation->statement()) ||
      creation->target() != table) {
    return std::nullopt;
  }
  return Proposal{.preparation = {"DROP TABLE IF EXISTS " + name_sql(*table), change(*creation)},
                  .statements = {subject.run.sql},
                  .caveats = {fmt::format(
                      "It drops the {} that the script made, and makes it anew.", table->name)}};
}

std::vector<Proposal> reindex(const Subject& subject, const pe::Table& table) {
  std::vector<Proposal> proposals;
  for (const IndexCandidate& index : better_indexes(subject, table)) {
    proposals.push_back(described(by_altering(subject, table, index), table, index));
  }
  return proposals;
}

// Indexes are judged on the rows that the table has once it is filled.
std::vector<Proposal> reindex_target(const Subject& subject) {
  pe::TablePointer filled;
  std::vector<IndexCandidate> indexes;
  {
    const pe::Session::Trial trial(subject.scratch.session());
    subject.scratch.lift_spool_limit();
    subject.scratch.run(subject.run.sql);
    filled = subject.outline_of(subject.run)->target();
    if (filled) indexes = better_indexes(subject, *filled);
  }
  std::vector<Proposal> proposals;
  for (const IndexCandidate& index : indexes) {
    const std::optional<Proposal> created = change_creation(subject, [&](const Outline& creation) {
      return with_primary_index(creation, column_names_sql(*filled, index.columns));
    });
    proposals.push_back(
        described(created ? *created : by_altering(subject, *filled, index), *filled, index));
  }
  return proposals;
}

std::string index_caveat(const pe::Table& table) {
  return fmt::format(
      "Other statements may rely on the present index of {}: 'ampsim advise --table' weighs them "
      "all.",
      table.name);
}

}  // namespace ampsim::tuning::advise
