// Tables joined on their primary index and partitioning columns, but partitioned differently. One
// of them takes the other's partitioning.
#include <fmt/format.h>
#include <algorithm>

#include "pe/parser/quoting.hpp"
#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

// The near table's levels, said of the far table's columns. None unless the link joins them all.
std::vector<std::string> levels_for_far(const Link& link) {
  const pe::Table& table = *link.near_table()->table;
  std::vector<std::string> levels;
  for (const pe::PartitionLevel& level : table.partitioning) {
    for (const PartitionColumn& column : partition_columns(*link.near)) {
      const auto key = std::ranges::find(link.keys, column.field, &KeyPair::near);
      if (key == link.keys.end() || column.level != level_on(level, column.field->sql())) continue;
      levels.push_back(level_on(level, pe::parser::quoted_name(key->far->stored()->name)));
      break;
    }
  }
  if (levels.size() != table.partitioning.size()) levels.clear();
  return levels;
}

std::optional<Proposal> partition_far_like_near(const Subject& subject, const Link& link) {
  const std::vector<std::string> levels = levels_for_far(link);
  if (levels.empty()) return std::nullopt;
  const pe::Table& far = *link.reversed().near_table()->table;
  Proposal proposal{
      fmt::format("Partition {} exactly as {} is.", far.name, link.near_table()->title()),
      {fmt::format("ALTER TABLE {} MODIFY PRIMARY INDEX PARTITION BY {}", name_sql(far),
                   levels.size() == 1 ? levels[0] : fmt::format("({})", fmt::join(levels, ", ")))},
      {subject.run.sql},
      {fmt::format("It changes which rows {} can hold: one outside the new ranges is refused.",
                   far.name)}};
  if (!far.statistics.empty())
    proposal.preparation.push_back("COLLECT STATISTICS ON " + name_sql(far));
  return proposal;
}

std::string partitioning_phrase(const pe::Table& table) {
  if (table.partitioning.empty()) return table.name + " has none";
  std::vector<std::string> levels;
  for (const pe::PartitionLevel& level : table.partitioning) levels.push_back(level.expression);
  return fmt::format("{} has {}", table.name, fmt::join(levels, ", "));
}

// Without a spool, that is: a rowkey-based join can also follow the copying of one side.
bool merges_in_place(const Subject& subject, const Link& link) {
  const uint32_t step = scan_of(subject.run, *link.near_table()).step;
  return step == scan_of(subject.run, *link.reversed().near_table()).step &&
         std::ranges::any_of(joins_of(subject.run, subject.amp_count()), [&](const JoinFact& fact) {
           return fact.step == step && fact.join->method == plans::JoinMethod::RowkeyMerge;
         });
}

}  // namespace

Diagnoses mismatched_partitions(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    const Link back = link.reversed();
    if (!link.is_as_written() || !link.covers_near_index() || !back.covers_near_index() ||
        merges_in_place(subject, link)) {
      continue;
    }
    Diagnosis diagnosis{
        fmt::format(
            "The joined tables are partitioned differently: {}, and {}. One value has different "
            "partition numbers, so a rowkey-based merge join cannot read them as they lie, "
            "although no row has to change its AMP.",
            partitioning_phrase(*link.near_table()->table),
            partitioning_phrase(*back.near_table()->table)),
        scan_of(subject.run, *back.near_table()).step};
    for (const Link* direction : {&link, &back}) {
      std::optional<Proposal> proposal = partition_far_like_near(subject, *direction);
      if (proposal) diagnosis.proposals.push_back(std::move(*proposal));
    }
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
