// An outer join keeps the rows whose key is NULL, and they all hash to one AMP. They can match
// nothing, so they need not be joined at all:
//
//   FROM p LEFT JOIN c ON p.k = c.k
//   ->   FROM (SELECT ... FROM p LEFT JOIN c ON p.k = c.k WHERE p.k IS NOT NULL
//              UNION ALL
//              SELECT ..., NULL FROM p WHERE p.k IS NULL) AS joined
#include <fmt/format.h>
#include <algorithm>

#include "tuning/advise/rules/rule.hpp"
#include "tuning/advise/sql/extraction.hpp"

namespace ampsim::tuning::advise {
namespace {

Proposal set_nulls_aside(const Link& link, const syntax::TableReference& join) {
  const Block& block = *link.near->block;
  const size_t kept = join.join == syntax::JoinKind::Left ? 0 : 1;
  std::vector<std::string> present;
  std::vector<std::string> missing;
  for (const KeyPair& key : link.keys) {
    if (key.condition->join != &join) continue;
    present.push_back(key.near->sql() + " IS NOT NULL");
    missing.push_back(key.near->sql() + " IS NULL");
  }
  const Extraction extraction(block, sources_in(block, join.span), {join.span}, "joined");
  Rewrite rewrite = extraction.redirected();
  rewrite.replace(
      block, join.span,
      fmt::format("(\n  SELECT {}\n  FROM {}\n  WHERE {}\n  UNION ALL\n  SELECT {}\n  FROM {}\n"
                  "  WHERE {}\n) AS {}",
                  extraction.select_list(), rewrite.text(block, join.span), all_of(present),
                  extraction.select_list(join.sides[1 - kept].span),
                  rewrite.text(block, join.sides[kept].span), fmt::join(missing, " OR "),
                  extraction.name()));
  return {.description = "Join only the rows that have a key, and add the others with UNION ALL.",
          .statements = {rewrite.statement()}};
}

}  // namespace

Diagnoses null_join_keys(const Subject& subject) {
  Diagnoses diagnoses;
  for (const Move& move : skewed_moves(subject.run, subject.amp_count())) {
    if (!move.is_hot_with_null()) continue;
    for (const Link& link : links_of(subject.outline)) {
      const KeyPair& key = link.keys[0];
      if (key.condition->restricts(*link.near) || !move.is_keyed_on(*key.near)) continue;
      Diagnosis diagnosis{
          .text = fmt::format("The outer join to {} must keep the rows whose {} is NULL, and every "
                              "NULL key hashes to the same AMP. {} That AMP does most of the join.",
                              link.far->title(), key.near->title(),
                              skew_phrase(move, subject.amp_count())),
          .step = move.step,
          .is_evident = is_crippling(move, subject.run, subject.amp_count())};
      if (link.restricts_far() && link.near->block->select != nullptr) {
        diagnosis.proposals.push_back(set_nulls_aside(link, *key.condition->join));
      }
      diagnoses.push_back(std::move(diagnosis));
      break;
    }
  }
  return diagnoses;
}

}  // namespace ampsim::tuning::advise
