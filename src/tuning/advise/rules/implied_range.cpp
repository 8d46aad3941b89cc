// A filter on a column that runs in step with the partitioning column, as the day on which an item
// is created does with the day on which it ends. The range that it implies is added.
#include "tuning/advise/evidence/partitions.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {

Diagnoses implied_range(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Source* source : subject.outline.stored_sources()) {
    for (const PartitionColumn& column : partition_columns(*source)) {
      for (const Field& other : source->fields) {
        const std::vector<std::string> filters = sql_of(filters_of(other));
        if (&other == column.field || filters.empty()) continue;
        const std::optional<NeededPartitions> needed =
            needed_partitions(subject.scratch, column, {}, filters);
        if (!needed || !needed->is_dense()) continue;
        const uint32_t step = scan_of(subject.run, *source).step;
        diagnoses.push_back(
            {fmt::format(
                 "No partition is eliminated by the filter {}, because {} is partitioned on {}. "
                 "The filter implies a range of that column, which the optimizer cannot know. "
                 "Step {} {}.",
                 all_of(filters), source->title(), column.field->name, step,
                 needed->phrase(source->title())),
             step,
             {name_partitions(*column.field, *needed)}});
      }
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
