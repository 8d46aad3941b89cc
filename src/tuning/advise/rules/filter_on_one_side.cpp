// A filter that holds for the joined table too, because a column there always has the same value:
//
//   ON f.item = l.item WHERE l.site = 0   ->   ... AND f.site = 0
#include "tuning/advise/evidence/filter_copies.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {

Diagnoses filter_on_one_side(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Link& link : links_of(subject.outline)) {
    const std::optional<Move> move = move_of(subject.run, *link.far);
    if (!move || !link.restricts_far()) continue;
    for (const FilterCopy& copy : filter_copies(subject.scratch, link)) {
      diagnoses.push_back(
          {fmt::format(
               "The filter {} is missing on the other side of the join. {} has the same value "
               "in every joined row, but nothing says so, and so {} is moved unfiltered. {}.",
               all_of(sql_of(copy.filters)), copy.to->title(), link.far->title(),
               move->phrase(subject.amp_count())),
           move->step,
           {copy.proposal()}});
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
