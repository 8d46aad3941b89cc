// Partitioned tables joined on their primary index alone. A row's match could be in any partition,
// so the tables cannot be merged as they lie:
//
//   ON a.item = b.item   ->   ... AND a.end_date = b.end_date
#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/evidence/equal_columns.hpp"
#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

std::string method_phrase(const Subject& subject, uint32_t& step) {
  for (const JoinFact& fact : joins_of(subject.run, subject.amp_count())) {
    if (fact.join->method != plans::JoinMethod::SlidingWindow) continue;
    step = fact.step;
    const auto read = total(subject.run.steps[step - 1].amps, &plans::AmpMeters::rows_read);
    return fmt::format("Step {} is a sliding-window join, which reads {} where the tables have {}.",
                       step, readable_count(static_cast<double>(read), "row"),
                       readable_count(fact.probe_rows + fact.build_rows));
  }
  return "They are spooled or hashed first, although no row has to change its AMP.";
}

}  // namespace

Diagnoses partition_column_not_joined(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    if (!link.is_as_written() || !link.covers_near_index() || !link.reversed().covers_near_index())
      continue;
    std::vector<KeyPair> candidates;
    for (const PartitionColumn& near : partition_columns(*link.near)) {
      for (const PartitionColumn& far : partition_columns(*link.far)) {
        candidates.push_back({near.field, far.field});
      }
    }
    const Link missing{link.near, link.far, equal_when_joined(subject.scratch, link, candidates)};
    if (missing.keys.empty()) continue;

    const std::string equalities = all_of(missing.equalities());
    Rewrite rewrite(subject.outline);
    rewrite.add_condition(*link.near->block, link.keys[0].condition->join, equalities);
    Diagnosis diagnosis;
    diagnosis.text = fmt::format(
        "The partitioning column {} is missing from the join of {} and {}. A row's match could "
        "then be in any partition, which rules out a rowkey-based merge join. {}",
        missing.keys[0].near->name, link.near->title(), link.far->title(),
        method_phrase(subject, diagnosis.step));
    diagnosis.proposals.push_back(
        {.description = fmt::format("Join on {} too.", equalities),
         .statements = {rewrite.statement()},
         .caveats = {rests_on_data(equalities + " in every pair of joined rows")}});
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
