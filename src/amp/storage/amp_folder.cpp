#include "amp/storage/amp_folder.hpp"

#include <charconv>
#include <optional>
#include <unordered_set>

#include "amp/storage/segments/file_cache.hpp"
#include "core/error.hpp"
#include "core/files/database_files.hpp"
#include "core/files/file_system.hpp"
#include "core/log.hpp"

namespace ampsim::amp {
namespace {

// A file id is a write id followed by this many bits, and fits SQLite's signed integers.
constexpr int kSequenceBits = 20;
constexpr uint64_t kFilesPerWrite = uint64_t{1} << kSequenceBits;
constexpr uint64_t kWriteIdLimit = uint64_t{1} << (63 - kSequenceBits);

// mpirun ends the other ranks about a second after one has died.
constexpr std::chrono::seconds kPatienceWithEarlierRanks{10};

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

std::string folder_name(uint32_t amp, uint32_t map_number) {
  return map_number == 0 ? fmt::format("{:04}", amp) : fmt::format("{:04}-map{}", amp, map_number);
}

// The AMP and the map. Nothing unless the name is exactly what folder_name gives.
std::optional<std::pair<uint32_t, uint32_t>> numbers_in_name(const std::string& name) {
  const char* end = name.data() + name.size();
  uint32_t amp = 0;
  uint32_t map_number = 0;
  std::from_chars(name.data(), end, amp);
  std::from_chars(name.data() + (name.rfind('p') + 1), end, map_number);
  if (name == folder_name(amp, 0)) return std::pair(amp, 0U);
  if (name == folder_name(amp, map_number)) return std::pair(amp, map_number);
  return std::nullopt;
}

// What a crash can leave of a file that was to hold `text`: a first part of it, and zeros.
bool is_start_of(std::string_view text, std::string_view found) {
  return text.starts_with(found.substr(0, found.find_last_not_of('\0') + 1));
}

// A spill file loses its name before anything is written to it, unless a kill comes in between.
bool is_abandoned_spill_file(const std::string& folder, const std::string& name) {
  if (!name.starts_with("spill-") || name.size() != std::string_view("spill-XXXXXX").size()) {
    return false;
  }
  const std::optional<FileStamp> stamp = stamp_of(folder + '/' + name);
  return stamp && stamp->bytes == 0;
}

}  // namespace

uint64_t first_file_id(uint64_t write_id) {
  ensure(write_id > 0 && write_id < kWriteIdLimit, "a write has a valid id");
  return write_id * kFilesPerWrite;
}

AmpFolder::AmpFolder(RankStorage& storage, uint32_t amp)
    : storage_(&storage),
      amp_(amp),
      path_(parent_of_amps(storage.database()) + '/' +
            folder_name(amp, storage.database().map_number)) {}

std::string AmpFolder::file_path(uint64_t id) const {
  return path_ + '/' + file_name(id);
}

std::string AmpFolder::identity_path() const {
  return path_ + '/' + kIdentityName;
}

std::string AmpFolder::identity_text() const {
  return fmt::format("{}{}\n", identity_before_amp_count(), storage_->database().amp_count);
}

std::string AmpFolder::identity_before_amp_count() const {
  return fmt::format("{}{}\nAMP {} of ", kIdentityOpening, storage_->database().identity, amp_);
}

void AmpFolder::examine(bool is_new) {
  const std::string mark = read_start(identity_path());
  is_ours_ = mark == identity_text();
  if (is_ours_) return;
  std::vector<std::string> names = list_folder(path_);
  if (is_new && is_start_of(identity_text(), mark)) std::erase(names, kIdentityName);
  if (!is_new || !names.empty()) refuse(is_new, names.empty());
}

void AmpFolder::attach(bool is_new) {
  examine(is_new);
  if (!is_ours_) return;
  wait_for_earlier_job();
  storage_->show_presence(identity_path());
}

void AmpFolder::refuse(bool is_new, bool is_empty) const {
  if (is_new) {
    fail(ErrorCode::Storage,
         "Cannot create AMP {}: the folder {} already holds files, and no catalog was found for "
         "them. Start the first rank on the host that has the catalog, or choose another folder.",
         amp_, path_);
  }
  if (is_empty) {
    fail(ErrorCode::Storage,
         "The folder {} of AMP {} is missing or empty. On disks local to each host, the ranks must "
         "start on the hosts that have their files.",
         path_, amp_);
  }
  fail(ErrorCode::Storage,
       "The folder {} does not belong to AMP {} of this database, or {} is damaged.", path_, amp_,
       identity_path());
}

void AmpFolder::wait_for_earlier_job() const {
  const OpenFile identity = OpenFile::for_reading(identity_path());
  const auto is_free = [&] { return identity.lock_of_others() == FileLock::None; };
  if (wait_until(is_free, kPatienceWithEarlierRanks)) return;
  fail(ErrorCode::Storage, "A rank of another job is still using {}.", path_);
}

void AmpFolder::create() {
  if (!is_ours_) {
    for (const std::string& grown : make_folder(path_)) storage_->mark_unsynced(grown);
    remove_path(identity_path());
    write_new_file(identity_path(), identity_text());
    is_ours_ = true;
  }
  storage_->show_presence(identity_path());
  // A killed job may have made any of these, and never synced it.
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
  if (!is_ours_) return;
  std::unordered_set<uint64_t> unseen(live_ids.begin(), live_ids.end());
  std::vector<uint64_t> unused;
  for (const std::string& name : list_folder(path_)) {
    const std::optional<uint64_t> id = id_in_name(name);
    if (id && unseen.erase(*id) == 0) unused.push_back(*id);
    if (is_abandoned_spill_file(path_, name)) remove_path(path_ + '/' + name);
  }
  if (!unseen.empty()) {
    log(LogLevel::Warning, "The file {} is missing. 'ampsim check' lists all damage.",
        file_path(*unseen.begin()));
    return;
  }
  for (const uint64_t id : unused) remove_file(id);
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

void AmpFolder::refuse_other_databases(const DatabaseLocation& database) {
  const std::string ours = kIdentityOpening + database.identity;
  for (const std::string& name : list_folder(parent_of_amps(database))) {
    const std::string folder = parent_of_amps(database) + '/' + name;
    if (!numbers_in_name(name)) continue;
    const std::string mark = read_start(folder + '/' + kIdentityName);
    if (is_start_of(ours, mark.substr(0, ours.size()))) continue;
    fail(ErrorCode::Storage,
         "{} belongs to a database whose catalog rank 0 did not find, so no new one is made. Start "
         "rank 0 on the host that has the catalog, or choose another folder.",
         folder);
  }
}

// Ranks that share a file system all do this at once, so anything may vanish at any moment.
void AmpFolder::remove_other_maps(const DatabaseLocation& database) {
  for (const std::string& name : list_folder(parent_of_amps(database))) {
    const auto numbers = numbers_in_name(name);
    if (!numbers || numbers->second == database.map_number) continue;
    RankStorage storage({database.folder, database.identity, 0, false, numbers->second});
    AmpFolder folder(storage, numbers->first);
    const std::string expected = folder.identity_before_amp_count();
    const std::string mark = read_start(folder.identity_path());
    folder.is_ours_ = is_start_of(expected, mark.substr(0, expected.size()));
    folder.remove();
  }
}

}  // namespace ampsim::amp
