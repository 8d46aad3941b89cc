// The optimizer copies equalities and ranges to the columns that a join makes equal, but not LIKE
// or any other test:
//
//   WHERE p.name = o.name AND p.name LIKE '%a%'   ->   ... AND o.name LIKE '%a%'
#include <algorithm>

#include "tuning/advise/evidence/filter_copies.hpp"
#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/table_changes.hpp"

namespace ampsim::tuning::advise {
namespace {

// Through any number of joins, without the column itself.
std::vector<const Field*> joined_to(const Field& start, std::span<const Link> links) {
  std::vector<const Field*> fields{&start};
  for (size_t next = 0; next < fields.size(); ++next) {
    for (const Link& link : links) {
      for (const KeyPair& key : link.keys) {
        if (key.near == fields[next] && key.condition->restricts(*link.far) &&
            std::ranges::count(fields, key.far) == 0) {
          fields.push_back(key.far);
        }
      }
    }
  }
  return {fields.begin() + 1, fields.end()};
}

// Equal numbers of unlike types can still divide, round or print differently.
bool may_test_differently(const Field& one, const Field& other) {
  if (one.stored() == nullptr || other.stored() == nullptr) return false;
  const Type& left = one.stored()->column->type;
  const Type& right = other.stored()->column->type;
  const bool are_of_a_kind = (left.is_integer() && right.is_integer()) ||
                             (left.is_character() && right.is_character()) ||
                             (left.id == right.id && left.scale == right.scale);
  return !are_of_a_kind;
}

bool is_text_or_computed(const Field& field) {
  return field.stored() == nullptr || field.stored()->column->type.is_character();
}

std::optional<Diagnosis> copy_patterns(const Subject& subject, const Field& field,
                                       std::span<const Link> links) {
  std::vector<Filter> patterns = filters_anywhere_on(field);
  std::erase_if(patterns, [](const Filter& filter) { return filter.is_plain; });
  Rewrite rewrite(subject.outline);
  std::vector<std::string> titles;
  std::optional<Move> move;
  bool needs_caveat = is_text_or_computed(field);
  for (const Field* other : joined_to(field, links)) {
    const FilterCopy copy{lacked_by(*other, patterns), &field, other};
    if (copy.filters.empty() || may_test_differently(field, *other)) continue;
    needs_caveat |= is_text_or_computed(*other);
    copy.add_to(rewrite);
    titles.push_back(other->title());
    if (!move) move = move_of(subject.run, *other->source);
  }
  if (titles.empty()) return std::nullopt;

  Diagnosis diagnosis{fmt::format(
      "The filter {} is on one side of the join only. The optimizer copies equalities and ranges "
      "to equal columns, but not LIKE or other tests, so it is missing on {}.",
      all_of(sql_of(patterns)), listed(titles))};
  if (move) {
    diagnosis.text += " " + move->phrase(subject.amp_count()) + ".";
    diagnosis.step = move->step;
  }
  Proposal proposal{.description = fmt::format("Repeat the filter on {}.", listed(titles)),
                    .statements = {rewrite.statement()}};
  if (needs_caveat) {
    proposal.caveats.push_back(rests_on_data(
        "the filter sees no difference between joined values, as in trailing blanks or case"));
  }
  diagnosis.proposals.push_back(std::move(proposal));
  return diagnosis;
}

}  // namespace

Diagnoses pattern_on_one_side(const Subject& subject) {
  Diagnoses diagnoses;
  const std::vector<Link> links = links_of(subject.outline);
  std::vector<const Field*> seen;
  for (const Link& link : links) {
    for (const KeyPair& key : link.keys) {
      if (std::ranges::count(seen, key.near) > 0) continue;
      seen.push_back(key.near);
      if (auto diagnosis = copy_patterns(subject, *key.near, links))
        diagnoses.push_back(*diagnosis);
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
