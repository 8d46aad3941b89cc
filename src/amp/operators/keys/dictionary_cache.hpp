#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "amp/operators/keys/key_packing.hpp"
#include "core/batch.hpp"

namespace ampsim::amp {

// For keys made only of dictionary text: remembers the id of each combination of codes for as long
// as the dictionaries stay the same, so that no string is looked at twice.
class DictionaryCache {
 public:
  using Resolver = std::function<Selection(const Batch& keys)>;

  // Each row's id, or nothing for keys of another kind. `resolve` is given the first row of each
  // new combination, in order, and may answer kNoRow.
  std::optional<Selection> ids_of(const Batch& keys, const Resolver& resolve);

 private:
  bool adopt_dictionaries(const Batch& keys);

  std::vector<TextPoolPointer> pools_;
  std::optional<KeyPacking> packing_;
  Selection ids_;
};

}  // namespace ampsim::amp
