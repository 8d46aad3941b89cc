// A merge join lines rows up by the row hash of the primary index alone, and compares those of one
// hash pair by pair. With many rows for each value that is a product join in disguise. The tables
// get the join's whole key as their primary index.
#include <algorithm>

#include "core/readable.hpp"
#include "tuning/advise/rules/redesign.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr double kManyRowsPerHash = 8;
constexpr double kEvidentRowsPerHash = 100;

bool merges_by_hash(const JoinFact& fact) {
  const plans::JoinMethod method = fact.join->method;
  return method == plans::JoinMethod::Merge || method == plans::JoinMethod::RowkeyMerge ||
         method == plans::JoinMethod::SlidingWindow;
}

Proposal index_on_whole_key(const Subject& subject, std::span<const Link> sides) {
  Proposal proposal{.statements = {subject.run.sql}};
  std::vector<std::string> changes;
  for (const Link& side : sides) {
    const pe::Table& table = *side.near_table()->table;
    const std::vector<uint32_t> columns = side.near_columns();
    const std::string change =
        fmt::format("{} on ({})", table.name, column_names_sql(table, columns));
    if (std::ranges::count(changes, change) > 0) continue;
    changes.push_back(change);
    std::ranges::copy(change_primary_index(table, columns),
                      std::back_inserter(proposal.preparation));
    proposal.caveats.push_back(index_caveat(table));
  }
  proposal.description = fmt::format("Index {}: the whole key of the join.", listed(changes));
  return proposal;
}

}  // namespace

Diagnoses hidden_product_join(const Subject& subject) {
  Diagnoses diagnoses;
  const std::vector<JoinFact> joins = joins_of(subject.run, subject.amp_count());
  for (const Link& link : links_of(subject.outline)) {
    const Link back = link.reversed();
    const bool are_both_indexed = back.covers_near_index();
    if (!link.covers_near_index() || (are_both_indexed && !link.is_as_written())) continue;
    const Source& stored = *link.near_table();
    const pe::Table& table = *stored.table;
    const Layout layout = layout_of(table, subject.amp_count());
    const auto join = std::ranges::find_if(joins, [&](const JoinFact& fact) {
      return merges_by_hash(fact) && step_draws_on(subject.run, fact.step, stored);
    });
    if (join == joins.end() || layout.rows_per_hash < kManyRowsPerHash) continue;
    const double other_rows_per_hash =
        are_both_indexed
            ? layout_of(*back.near_table()->table, subject.amp_count()).rows_per_hash
            : std::min(join->probe_rows, join->build_rows) * layout.rows_per_hash / layout.rows;
    if (other_rows_per_hash < 2) continue;

    Diagnosis diagnosis{
        .text =
            fmt::format("The merge join in step {} is a hidden product join. It lines rows up by "
                        "the primary index ({}) alone, and {} has about {} for each hash value. "
                        "Rows with one hash are compared pair by pair: about {} comparisons.",
                        join->step, column_names_sql(table, table.primary_index), table.name,
                        readable_count(layout.rows_per_hash, "row"),
                        readable_count(layout.rows * other_rows_per_hash)),
        .step = join->step,
        .is_evident = std::min(layout.rows_per_hash, other_rows_per_hash) >= kEvidentRowsPerHash &&
                      filters_of(stored).empty()};
    if (link.keys.size() > table.primary_index.size()) {
      std::vector sides{link};
      if (are_both_indexed) sides.push_back(back);
      diagnosis.proposals.push_back(index_on_whole_key(subject, sides));
    }
    diagnoses.push_back(std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
