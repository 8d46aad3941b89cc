// A filter narrows one table, often from outside a view, but never reaches the partitioned table
// that is joined to it. That table gets the same filter if its column is equal to the filtered one,
// and otherwise the range in which its joined rows lie.
#include <algorithm>

#include "tuning/advise/evidence/equal_columns.hpp"
#include "tuning/advise/evidence/filter_copies.hpp"
#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

bool is_filtered(const Source& source) {
  return !filters_of(source).empty() ||
         (source.inner != nullptr && std::ranges::any_of(source.inner->sources, is_filtered));
}

std::string cause_of_loss(const Link& link) {
  const Source* view = link.far->block->document->view_use;
  return fmt::format("the filter on {} does not reach {}, which {} joins to it", link.near->title(),
                     link.far->title(),
                     view == nullptr ? "the statement" : "the view " + view->title());
}

}  // namespace

Diagnoses partitions_behind_join(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    if (!link.restricts_far() || !is_filtered(*link.near)) continue;
    for (const PartitionColumn& column : partition_columns(*link.far)) {
      if (!is_selective(subject.scratch, link)) break;
      std::vector<std::string> conditions = sql_of(filters_of(*link.near));
      std::ranges::copy(link.equalities(), std::back_inserter(conditions));
      const std::optional<NeededPartitions> needed =
          needed_partitions(subject.scratch, column, {&link.near, 1}, conditions);
      if (!needed) continue;

      const Source& stored = *column.field->stored()->source;
      const uint32_t step = scan_of(subject.run, stored).step;
      Diagnosis diagnosis{fmt::format("Partition elimination is lost: {}. Step {} {}.",
                                      cause_of_loss(link), step, needed->phrase(stored.title())),
                          step};
      for (const FilterCopy& copy : filter_copies(subject.scratch, link)) {
        if (copy.to == column.field) diagnosis.proposals.push_back(copy.proposal());
      }
      if (diagnosis.proposals.empty() && needed->is_dense()) {
        diagnosis.proposals.push_back(name_partitions(*column.field, *needed));
      }
      diagnoses.push_back(std::move(diagnosis));
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
