#include "amp/operators/keys/dictionary_cache.hpp"

#include "amp/operators/rows.hpp"

namespace ampsim::amp {
namespace {

constexpr uint32_t kUnresolved = kNoRow - 1;
// Clearing this many entries costs about as much as looking up one string.
constexpr uint64_t kEntriesPerRow = 64;

Selection read_entries(const Selection& entries, const Words& words) {
  const size_t count = words.size();
  Selection ids(count);
  uint32_t* __restrict id = ids.data();
#pragma GCC unroll 8
  for (size_t row = 0; row < count; ++row) id[row] = entries[words[row]];
  return ids;
}

}  // namespace

std::optional<Selection> DictionaryCache::ids_of(const Batch& keys, const Resolver& resolve) {
  if (!adopt_dictionaries(keys)) return std::nullopt;
  const Words words = packing_->pack(all_columns(keys));
  const Selection ids = read_entries(ids_, words);
  Selection first_rows = positions_of(ids, kUnresolved);
  if (first_rows.empty()) return ids;

  size_t count = 0;
  for (const uint32_t row : first_rows) {
    first_rows[count] = row;
    count += std::exchange(ids_[words[row]], kNoRow) == kUnresolved;
  }
  first_rows.shrink(count);
  const Selection resolved = resolve(keys.select(first_rows));
  for (size_t index = 0; index < count; ++index) ids_[words[first_rows[index]]] = resolved[index];
  return read_entries(ids_, words);
}

bool DictionaryCache::adopt_dictionaries(const Batch& keys) {
  bool same = !pools_.empty();
  for (size_t index = 0; index < keys.width(); ++index) {
    const TextPoolPointer& pool = keys.column(index).pool();
    if (!pool || !pool->is_dictionary()) return false;
    same = same && pool == pools_[index];
  }
  if (same) return true;

  std::vector<TextPoolPointer> pools;
  std::vector<Range> ranges;
  for (size_t index = 0; index < keys.width(); ++index) {
    pools.push_back(keys.column(index).pool());
    ranges.push_back({0, static_cast<int64_t>(pools.back()->size()) - 1});
  }
  std::optional<KeyPacking> packing = KeyPacking::of_ranges(ranges);
  if (!packing || packing->domain() > kEntriesPerRow * keys.rows()) return false;
  pools_ = std::move(pools);
  packing_ = std::move(packing);
  ids_ = Selection(packing_->domain(), kUnresolved);
  return true;
}

}  // namespace ampsim::amp
