#include "amp/storage/rank_storage.hpp"

#include <utility>

#include "amp/storage/segments/file_cache.hpp"
#include "core/files/file_system.hpp"

namespace ampsim::amp {
namespace {

// Past this many paths, one flush of the whole file system beats a flush for each. Below it, that
// would make a small commit wait for other programs' data.
constexpr size_t kMostSeparateSyncs = 64;

}  // namespace

RankStorage::RankStorage(DatabaseLocation database)
    : database_(std::move(database)), cache_(std::make_unique<FileCache>()) {}

RankStorage::~RankStorage() = default;

void RankStorage::mark_unsynced(const std::string& path) {
  if (!database_.is_temporary) unsynced_.insert(path);
}

void RankStorage::show_presence(const std::string& path) {
  if (presence_ || database_.is_temporary) return;
  presence_ = std::make_unique<OpenFile>(OpenFile::for_reading(path));
  presence_->try_lock(FileLock::Shared);
}

void RankStorage::sync() {
  const std::set<std::string> paths = std::exchange(unsynced_, {});
  std::set<uint64_t> synced_devices;
  for (const std::string& path : paths) {
    OpenFile file = OpenFile::for_reading(path);
    if (paths.size() <= kMostSeparateSyncs) {
      file.sync();
    } else if (synced_devices.insert(file.device()).second) {
      file.sync_file_system();
    }
  }
}

}  // namespace ampsim::amp
