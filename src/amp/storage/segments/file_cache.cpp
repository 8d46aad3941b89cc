#include "amp/storage/segments/file_cache.hpp"

#include "core/heap.hpp"

namespace ampsim::amp {
namespace {

// Below this, reading a file is quicker than mapping it.
constexpr uint64_t kSmallestMappedFile = uint64_t{256} << 10;
// Linux allows a process 65,530 mappings, and its memory allocator needs some too.
constexpr int64_t kMostMappings = 32768;

// A copy is charged its size. The charge for a mapping keeps the cache to 8,192 of them.
constexpr uint64_t kCapacity = uint64_t{128} << 20;
constexpr uint64_t kMappingCharge = kCapacity / 8192;
constexpr uint64_t kFractionOfMemory = 8;

}  // namespace

std::shared_ptr<SegmentFile> FileCache::open(const std::string& path,
                                             const plans::StoredFile& stored,
                                             const std::string& table) {
  if (const auto found = by_path_.find(path); found != by_path_.end()) {
    entries_.splice(entries_.begin(), entries_, found->second);
    Entry& entry = entries_.front();
    entry.is_recent = true;
    entry.file->file().name_table(table);
    if (!entry.file->file().is_outdated()) return entry.file;
    forget(path);
  }
  const bool maps =
      stored.bytes >= kSmallestMappedFile && mapping_token_.use_count() <= kMostMappings;
  auto file = std::make_shared<SegmentFile>(
      FileReader(path, stored, table, maps ? mapping_token_ : nullptr));
  entries_.push_front({path, file, maps ? kMappingCharge : stored.bytes});
  by_path_.emplace(path, entries_.begin());
  charged_ += entries_.front().charge;
  const uint64_t capacity = std::min(kCapacity, heap_limit() / kFractionOfMemory);
  while (charged_ > capacity) forget(entries_.back().path);
  return file;
}

void FileCache::verify_recent_files() {
  for (Entry& entry : entries_) {
    if (!std::exchange(entry.is_recent, false)) return;
    if (entry.file->file().is_outdated()) entry.file->file().verify_on_disk();
  }
}

void FileCache::forget(const std::string& path) {
  const auto found = by_path_.find(path);
  if (found == by_path_.end()) return;
  const auto entry = found->second;
  charged_ -= entry->charge;
  by_path_.erase(found);
  entries_.erase(entry);
}

}  // namespace ampsim::amp
