#include "pe/catalog/open_database.hpp"

#include <algorithm>
#include <iterator>
#include <random>
#include <utility>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/row_hash.hpp"
#include "pe/catalog/attachment.hpp"
#include "pe/dispatcher/dispatcher.hpp"

namespace ampsim::pe {
namespace {

std::string make_identity() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

bool precedes(const plans::AmpFile& left, const plans::AmpFile& right) {
  return std::pair(left.amp, left.id) < std::pair(right.amp, right.id);
}

std::vector<plans::AmpFile> files_of(const CatalogObject& object) {
  std::vector<plans::AmpFile> files;
  const TablePointer table = object_as<Table>(object);
  if (!table) return files;
  for (const auto& file : stored_files(*table).files) files.push_back({file.amp, file.stored.id});
  std::sort(files.begin(), files.end(), precedes);
  return files;
}

DatabasePointer make_user(std::string_view name) {
  return std::make_shared<const Database>(
      Database{.name = std::string(name), .owner = std::string(kRootUser), .is_user = true});
}

}  // namespace

OpenDatabase::OpenDatabase(Dispatcher& dispatcher, const std::optional<std::string>& folder,
                           std::optional<uint32_t> amp_count, uint64_t log_size)
    : dispatcher_(dispatcher), folder_(folder) {
  if (!folder_.is_temporary()) file_.emplace(folder_.path());
  try {
    const auto stored = file_ ? file_->read_properties() : std::nullopt;
    properties_ = stored ? *stored : DatabaseProperties{.identity = make_identity()};
    settle_amp_count(amp_count);
    dispatcher_.send(attachment_of(folder_, properties_));
    if (file_ && !stored) file_->create(properties_);
    if (properties_.has_amp_folders) {
      load();
    } else {
      create();
    }
    query_log_.emplace(file_ ? std::optional(folder_.path()) : std::nullopt, log_size);
  } catch (...) {
    tidy_up(dispatcher_, plans::DetachDatabase{});
    throw;
  }
}

OpenDatabase::~OpenDatabase() {
  tidy_up(dispatcher_, plans::DetachDatabase{});
}

void OpenDatabase::settle_amp_count(std::optional<uint32_t> wanted) {
  const auto ranks = static_cast<uint32_t>(dispatcher_.rank_count());
  uint32_t& count = properties_.amp_count;
  if (count == 0) {
    count = wanted.value_or(ranks);
    if (count >= ranks && count <= kMaxAmps) return;
    fail(ErrorCode::BadSetting, "--amps is {}, but must be from {} (one for each rank) to {}.",
         count, ranks, kMaxAmps);
  }
  if (count < ranks) {
    fail(ErrorCode::BadSetting,
         "The database in {} has {} AMPs, too few for {} ranks. Start at most {}.", folder_.path(),
         count, ranks, count);
  }
  if (wanted && *wanted != count) {
    log(LogLevel::Warning, "The database keeps its {} AMPs: --amps applies only to a new one.",
        count);
  }
}

// The catalog file already holds the identity, so a crash in here is mended by the next start.
void OpenDatabase::create() {
  dispatcher_.send(plans::CreateAmpFolders{});
  properties_.has_amp_folders = true;
  catalog_.put(make_user(kRootUser));
  catalog_.put(make_user(kDefaultUser));
  commit();
}

void OpenDatabase::load() {
  catalog_ = file_->read_catalog();
  committed_ = savepoint();
  sweep_files(dispatcher_, catalog_);
}

void OpenDatabase::replace(const CatalogObject& before, CatalogObject after) {
  const std::vector<plans::AmpFile> old_files = files_of(before);
  const std::vector<plans::AmpFile> files = files_of(after);
  std::set_difference(old_files.begin(), old_files.end(), files.begin(), files.end(),
                      std::back_inserter(obsolete_files_), precedes);
  if (exists(before)) catalog_.erase(database_of(before), name_of(before));
  if (exists(after)) catalog_.put(std::move(after));
}

uint64_t OpenDatabase::next_write_id() {
  writes_.push_back(properties_.next_write_id++);
  return writes_.back();
}

void OpenDatabase::roll_back_to(const Savepoint& savepoint, const TablePointer& kept) {
  catalog_ = savepoint.catalog;
  obsolete_files_.resize(savepoint.obsolete_files);
  const TablePointer older = kept ? catalog_.find_table(kept->database, kept->name) : nullptr;
  // Only the AMPs know which write made which file, so here all stay until the next start.
  if (older && static_cast<const TableDefinition&>(*older) == *kept) return replace(older, kept);

  // What was written before a trial began is needed again when it ends.
  const size_t first =
      std::max(savepoint.writes, trials_.empty() ? 0 : trials_.back().start.writes);
  if (writes_.size() <= first) return;
  tidy_up(dispatcher_,
          plans::AbandonPlan{{writes_.begin() + static_cast<int64_t>(first), writes_.end()}});
  writes_.resize(first);
}

bool OpenDatabase::has_uncommitted_changes() const {
  return !catalog_.changes_since(committed_.catalog).empty();
}

void OpenDatabase::commit() {
  delete_rows_on_commit();
  if (trials_.empty()) {
    try {
      if (file_) file_->commit(catalog_.changes_since(committed_.catalog), properties_);
    } catch (...) {
      // The rollback must then leave the new files for the next start to judge.
      if (file_->is_in_doubt()) writes_.clear();
      throw;
    }
    writes_.clear();
    if (!obsolete_files_.empty())
      tidy_up(dispatcher_, plans::RemoveFiles{std::exchange(obsolete_files_, {})});
  }
  committed_ = savepoint();
}

void OpenDatabase::delete_rows_on_commit() {
  for (const CatalogChange& change : catalog_.changes_since(committed_.catalog)) {
    const TablePointer table = object_as<Table>(change.after);
    if (table && !table->preserve_rows) replace(table, empty_table(*table));
  }
}

void OpenDatabase::begin_trial() {
  trials_.push_back({savepoint(), committed_, obsolete_files_});
  query_log_->begin_trial();
}

void OpenDatabase::end_trial() {
  Trial& trial = trials_.back();
  roll_back_to(trial.start);
  committed_ = std::move(trial.committed);
  obsolete_files_ = std::move(trial.obsolete_files);
  trials_.pop_back();
  query_log_->end_trial();
}

}  // namespace ampsim::pe
