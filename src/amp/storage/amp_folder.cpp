#include "amp/storage/amp_folder.hpp"

#include <charconv>
#include <optional>
#include <unordered_set>

#include "amp/storage/files/file_system.hpp"
#include "amp/storage/segments/file_cache.hpp"
#include "core/error.hpp"
#include "core/log.hpp"

namespace ampsim::amp {
namespace {

// A file id is a write id followed by this many bits, and fits SQLite's signed integers.
constexpr int kSequenceBits = 20;
constexpr uint64_t kFilesPerWrite = uint64_t{1} << kSequenceBits;
constexpr uint64_t kWriteIdLimit = uint64_t{1} << (63 - kSequenceBits);

constexpr const char* kIdentityName = "identity";

std::string parent_of_amps(const DatabaseLocation& database) {
  return database.folder + "/amps";
}

std::string file_name(uint64_t id) {
  return fmt::format("{:08}-{}.h5", id / kFilesPerWrite, id % kFilesPerWrite);
}

// Nothing unless the name is exactly what file_name gives.
std::optional<uint64_t> id_in_name(const std::string& name) {
  const size_t dash = name.find('-');
  if (dash == std::string::npos) return std::nullopt;
  uint64_t write_id = 0;
  uint64_t sequence = 0;
  std::from_chars(name.data(), name.data() + dash, write_id);
  std::from_chars(name.data() + dash + 1, name.data() + name.size(), sequence);
  const uint64_t id = write_id * kFilesPerWrite + sequence;
  if (file_name(id) != name) return std::nullopt;
  return id;
}

std::string read_text(const std::string& path) {
  const Buffer<char> text = OpenFile::for_reading(path).read_all().as<char>();
  return {text.begin(), text.end()};
}

}  // namespace

uint64_t first_file_id(uint64_t write_id) {
  ensure(write_id > 0 && write_id < kWriteIdLimit, "a write has a valid id");
  return write_id * kFilesPerWrite;
}

AmpFolder::AmpFolder(RankStorage& storage, uint32_t amp)
    : storage_(&storage),
      amp_(amp),
      path_(fmt::format("{}/{:04}", parent_of_amps(storage.database()), amp)) {}

std::string AmpFolder::file_path(uint64_t id) const {
  return path_ + '/' + file_name(id);
}

std::string AmpFolder::identity_path() const {
  return path_ + '/' + kIdentityName;
}

std::string AmpFolder::identity_text() const {
  const DatabaseLocation& database = storage_->database();
  return fmt::format("ampsim database {}\nAMP {} of {}\n", database.identity, amp_,
                     database.amp_count);
}

void AmpFolder::attach(bool is_new) {
  const std::vector<std::string> names = list_folder(path_);
  const bool marked = std::find(names.begin(), names.end(), kIdentityName) != names.end();
  const std::string mark = marked ? read_text(identity_path()) : "";
  is_ours_ = mark == identity_text();
  // A job that was killed while it created the database may have left the mark unwritten.
  const bool is_blank = names.empty() || (names.size() == 1 && marked && mark.empty());
  if (is_ours_ || (is_new && is_blank)) return;
  if (is_new) {
    fail(ErrorCode::Storage,
         "Cannot create a database: the folder {} on {} already holds files, and no catalog was "
         "found for them. Start the first rank on the host that has the catalog, or choose another "
         "folder.",
         path_, host_name());
  }
  if (names.empty()) {
    fail(ErrorCode::Storage,
         "The folder {} of AMP {} is missing or empty on {}. On disks local to each host, the "
         "ranks must start on the hosts that have their files.",
         path_, amp_, host_name());
  }
  fail(ErrorCode::Storage, "The folder {} on {} does not belong to AMP {} of this database.", path_,
       host_name(), amp_);
}

void AmpFolder::create() {
  if (!is_ours_) {
    make_folder(path_);
    remove_path(identity_path());
    OpenFile identity = OpenFile::create(identity_path());
    is_ours_ = true;
    const std::string text = identity_text();
    identity.write(std::as_bytes(std::span(text)));
    identity.close();
  }
  const DatabaseLocation& database = storage_->database();
  for (const std::string& path :
       {identity_path(), path_, parent_of_amps(database), database.folder}) {
    storage_->mark_unsynced(path);
  }
}

std::vector<uint64_t> AmpFolder::file_ids() const {
  std::vector<uint64_t> ids;
  if (!is_ours_) return ids;
  for (const std::string& name : list_folder(path_)) {
    if (const std::optional<uint64_t> id = id_in_name(name)) ids.push_back(*id);
  }
  return ids;
}

void AmpFolder::remove_file(uint64_t id) {
  if (!is_ours_) return;
  const std::string path = file_path(id);
  storage_->cache().forget(path);
  storage_->forget_unsynced(path);
  if (!remove_path(path)) log(LogLevel::Warning, "Cannot remove the unused file {}.", path);
}

void AmpFolder::sweep(std::span<const uint64_t> live_ids) {
  const std::unordered_set<uint64_t> live(live_ids.begin(), live_ids.end());
  for (const uint64_t id : file_ids()) {
    if (!live.contains(id)) remove_file(id);
  }
}

void AmpFolder::drop_write(uint64_t write_id) {
  for (const uint64_t id : file_ids()) {
    if (id / kFilesPerWrite == write_id) remove_file(id);
  }
}

void AmpFolder::remove() {
  if (!is_ours_) return;
  sweep({});
  is_ours_ = false;
  const DatabaseLocation& database = storage_->database();
  for (const std::string& path :
       {identity_path(), path_, parent_of_amps(database), database.folder}) {
    if (!remove_path(path)) return;
  }
}

}  // namespace ampsim::amp
