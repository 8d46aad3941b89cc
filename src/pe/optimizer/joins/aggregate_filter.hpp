#pragma once

#include "pe/optimizer/planner.hpp"

// A run-time join filter below a GROUP BY. In
//
//   part p JOIN (SELECT part_id, AVG(quantity) FROM line GROUP BY 1) a ON a.part_id = p.id
//   WHERE p.brand = 'x'
//
// only the groups of that brand's parts can match, so the others need never be formed.
namespace ampsim::pe::optimizer {

// The aggregate whose groups are the node's rows, if there is one.
const logical::Aggregate* grouping_of(const logical::Node& node);

// Tells the planner that groups whose key is not among a plain scan's values are of no use.
// `equalities` hold for every row that can count.
void offer_group_filters(const logical::Aggregate& aggregate, const Conditions& equalities,
                         std::span<const Stream* const> scans, Planner& planner);

// Filters the aggregate's input by what was offered for this key, if that is expected to pay.
void apply_group_filter(const logical::Definition& key, Stream& input, Planner& planner);

}  // namespace ampsim::pe::optimizer
