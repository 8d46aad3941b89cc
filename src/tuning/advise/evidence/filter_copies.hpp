#pragma once

#include "tuning/advise/sql/conditions.hpp"
#include "tuning/advise/sql/rewrite.hpp"
#include "tuning/advise/trial/proof.hpp"

namespace ampsim::tuning::advise {

// The filters on one column, to be repeated on a column of another source.
struct FilterCopy {
  std::vector<Filter> filters;
  const Field* from = nullptr;
  const Field* to = nullptr;

  void add_to(Rewrite& rewrite) const;
  Proposal proposal() const;
};

// Those that today's data allows from the link's near side to its far side, keys aside.
std::vector<FilterCopy> filter_copies(Scratch& scratch, const Link& link);

// On the column itself, or inside the views and derived tables that pass it on.
std::vector<Filter> filters_anywhere_on(const Field& field);
// Those of the filters that the field does not have yet.
std::vector<Filter> lacked_by(const Field& field, std::vector<Filter> filters);

}  // namespace ampsim::tuning::advise
