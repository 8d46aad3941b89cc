#include "amp/operators/join/join_keys.hpp"

#include "expr/build.hpp"

namespace ampsim::amp {

std::vector<Type> comparison_types(std::span<const plans::JoinKey> keys) {
  std::vector<Type> types;
  for (const plans::JoinKey& key : keys) {
    Type& type = types.emplace_back(key.build.type);
    if (!type.is_character()) continue;
    type.case_specific =
        expr::comparison_collation(key.probe.type, key.build.type) == Collation::CaseSpecific;
  }
  return types;
}

Flags unmatchable_rows(std::span<const plans::JoinKey> keys, const Batch& values) {
  Flags unmatchable;
  for (size_t index = 0; index < keys.size(); ++index) {
    if (keys[index].nulls_match) continue;
    unmatchable = either_null(unmatchable, values.column(index).nulls());
  }
  return unmatchable;
}

}  // namespace ampsim::amp
