#include "pe/optimizer/joins/join_edge.hpp"

#include <algorithm>
#include <numeric>

#include "expr/analysis.hpp"

namespace ampsim::pe::optimizer {

using logical::JoinKind;

std::vector<const Expression*> JoinEdge::keys_of(size_t side, const KeyList& list) const {
  std::vector<const Expression*> values;
  values.reserve(list.size());
  for (const size_t index : list) values.push_back(keys[index].sides[side]);
  return values;
}

KeyList JoinEdge::all_keys() const {
  KeyList list(keys.size());
  std::iota(list.begin(), list.end(), 0);
  return list;
}

std::optional<KeyList> JoinEdge::keys_in_place(size_t side, const Placement& placement,
                                               bool exactly) const {
  if (placement.keys.empty()) return std::nullopt;
  KeyList list;
  for (const HashKey& hash_key : placement.keys) {
    const auto found = std::ranges::find_if(keys, [&](const KeyPair& key) {
      return hash_key.holds(*key.sides[side], exactly || key.nulls_match);
    });
    if (found == keys.end()) return std::nullopt;
    list.push_back(found - keys.begin());
  }
  return list;
}

std::optional<Expression> JoinEdge::on_other_side(const Expression& expression, size_t side) const {
  bool is_covered = !expr::can_fail(expression);
  Expression translated = expr::replace_columns(expression, [&](const Expression& column) {
    const auto found = std::ranges::find_if(keys, [&](const KeyPair& key) {
      const Expression& own = *key.sides[side];
      return own.is_column() && own.column == column.column && !key.nulls_match &&
             own.type.collation() == key.sides[other(side)]->type.collation();
    });
    is_covered = is_covered && found != keys.end();
    return found == keys.end() ? column : *found->sides[other(side)];
  });
  return is_covered ? std::optional(std::move(translated)) : std::nullopt;
}

bool JoinEdge::preserves(size_t side) const {
  return kind == JoinKind::Full ||
         (side == kLeft && kind != JoinKind::Inner && kind != JoinKind::Semi);
}

bool JoinEdge::keeps_null_keys(size_t side) const {
  return preserves(side) || std::ranges::any_of(keys, &KeyPair::nulls_match);
}

double JoinEdge::matched_share(size_t side, Size own, Size others) const {
  const double keys_found =
      std::min(distinct[other(side)], others.rows) / std::min(distinct[side], 1 / key_share);
  const double pairs = own.rows * others.rows * key_share * residual_share;
  return std::min({keys_found, pairs / own.rows, 1.0});
}

Size JoinEdge::result_size(Size left, Size right) const {
  const double pairs = left.rows * right.rows * key_share * residual_share;
  const double matched = left.rows * matched_share(kLeft, left, right);
  double rows = left.rows;
  switch (kind) {
    case JoinKind::Inner: rows = pairs; break;
    case JoinKind::Left: rows = std::max(pairs, left.rows); break;
    case JoinKind::Full: rows = std::max({pairs, left.rows, right.rows}); break;
    case JoinKind::Semi: rows = matched; break;
    // Nobody writes an anti join expecting nothing of it.
    case JoinKind::Anti: rows = std::max(left.rows - matched, left.rows / 5); break;
    case JoinKind::Mark:
    case JoinKind::Single: break;
  }
  // Capped, so that the costs of a large product stay finite and comparable.
  return {std::clamp(rows * filter_share, 1.0, 1e100),
          std::min({left.confidence, right.confidence, confidence})};
}

}  // namespace ampsim::pe::optimizer
