#include "tuning/advise/evidence/equal_columns.hpp"

#include <algorithm>

#include "tuning/advise/sql/rewrite.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr double kMostPairsPerRow = 20;

bool has_few_rows_per_key(Scratch& scratch, const Link& link) {
  std::string keys;
  for (const KeyPair& key : link.keys) keys += (keys.empty() ? "" : ", ") + key.near->sql();
  const Answer answer = scratch.ask(fmt::format(
      "{}SELECT AVG(CAST(n AS FLOAT)) FROM (SELECT COUNT(*) AS n FROM {} GROUP BY {}) AS counts",
      with_clause(*link.near->block), table_sql(*link.near), keys));
  return !answer.empty() && answer.number(0, 0) <= kMostPairsPerRow;
}

}  // namespace

bool is_selective(Scratch& scratch, const Link& link) {
  return has_few_rows_per_key(scratch, link) || has_few_rows_per_key(scratch, link.reversed());
}

bool are_alike(const Field& left, const Field& right) {
  if (left.stored() == nullptr || right.stored() == nullptr) return false;
  const Type& one = left.stored()->column->type;
  const Type& other = right.stored()->column->type;
  return one.id == other.id || (one.is_numeric() && other.is_numeric()) ||
         (one.is_character() && other.is_character());
}

std::vector<bool> hold_when_joined(Scratch& scratch, const Link& link,
                                   std::span<const std::string> tests,
                                   std::vector<std::string> conditions) {
  std::vector<bool> holds(tests.size());
  if (tests.empty() || !is_selective(scratch, link)) {
    return holds;
  }
  std::string items;
  for (const std::string& test : tests) {
    items += fmt::format("{}MIN(CASE WHEN {} THEN 1 ELSE 0 END)", items.empty() ? "" : ", ", test);
  }
  for (const std::string& equality : link.equalities()) conditions.push_back(equality);
  const Answer answer = scratch.ask(
      fmt::format("{}SELECT {} FROM {}, {} WHERE {}", with_clause(*link.near->block), items,
                  table_sql(*link.near), table_sql(*link.far), all_of(conditions)));
  for (size_t index = 0; index < holds.size() && !answer.empty(); ++index) {
    holds[index] = answer.number(0, index) == 1;
  }
  return holds;
}

std::vector<KeyPair> equal_when_joined(Scratch& scratch, const Link& link,
                                       std::vector<KeyPair> candidates) {
  std::erase_if(candidates, [&](const KeyPair& pair) {
    return !are_alike(*pair.near, *pair.far) ||
           std::ranges::any_of(link.keys, [&](const auto& key) {
             return key.near == pair.near || key.far == pair.far;
           });
  });
  const std::vector<bool> holds =
      hold_when_joined(scratch, link, Link{link.near, link.far, candidates}.equalities());
  std::vector<KeyPair> equal;
  for (size_t index = 0; index < candidates.size(); ++index) {
    if (holds[index]) equal.push_back(candidates[index]);
  }
  return equal;
}

}  // namespace ampsim::tuning::advise
