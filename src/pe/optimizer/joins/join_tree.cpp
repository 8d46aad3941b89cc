#include "pe/optimizer/joins/join_tree.hpp"

#include <algorithm>

namespace ampsim::pe::optimizer {

using logical::JoinKind;

std::vector<const Expression*> placing_keys(const JoinEdge& edge, const Geography& geography,
                                            const Expression* KeyPair::*side) {
  std::vector<const Expression*> keys;
  for (const size_t index : geography.keys) keys.push_back(edge.keys[index].*side);
  return keys;
}

bool keeps_null_keys(const JoinEdge& edge, const Expression* KeyPair::*side) {
  if (edge.kind == JoinKind::Full || std::ranges::any_of(edge.keys, &KeyPair::nulls_match)) {
    return true;
  }
  return side == &KeyPair::left && edge.kind != JoinKind::Inner && edge.kind != JoinKind::Semi;
}

}  // namespace ampsim::pe::optimizer
