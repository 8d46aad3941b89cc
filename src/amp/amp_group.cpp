#include "amp/amp_group.hpp"

#include "amp/storage/segments/file_cache.hpp"
#include "core/error.hpp"

namespace ampsim::amp {

DatabaseLocation location_of(const plans::AttachDatabase& database) {
  return {database.folder, database.identity, database.amp_count, database.is_temporary,
          database.map_number};
}

AmpGroup::AmpGroup(const plans::AttachDatabase& database, int rank, int rank_count,
                   int ranks_on_host)
    : placement_{database.amp_count, rank_count},
      storage_(location_of(database)),
      workspace_(AmpFolder(storage_, placement_.first_amp(rank)).path(), rank_count,
                 ranks_on_host) {
  amps_.reserve(placement_.amps_on(rank));
  for (uint32_t slot = 0; slot < placement_.amps_on(rank); ++slot) {
    amps_.emplace_back(storage_, workspace_, placement_.first_amp(rank) + slot);
    amps_.back().store().folder().attach(database.is_new);
  }
  if (database.former_amp_count > 0) adopt_former_map(database.former_amp_count, rank);
}

// A rank reads the folders that it had under the former map, since they may be on its own disk.
// Sharing them out in order makes the rows arrive in one order on any number of ranks.
void AmpGroup::adopt_former_map(uint32_t amp_count, int rank) {
  ensure(!amps_.empty(), "each rank has an AMP of the new map");
  DatabaseLocation former = storage_.database();
  former.amp_count = amp_count;
  --former.map_number;
  former_storage_.emplace(std::move(former));
  const AmpPlacement placement{amp_count, placement_.rank_count};
  const uint32_t count = placement.amps_on(rank);
  for (uint32_t slot = 0; slot < count; ++slot) {
    AmpFolder folder(*former_storage_, placement.first_amp(rank) + slot);
    folder.attach(false);
    amps_[slot * amps_.size() / count].store().adopt_former_folder(std::move(folder));
  }
}

void AmpGroup::verify_recent_files() {
  storage_.cache().verify_recent_files();
  if (former_storage_) former_storage_->cache().verify_recent_files();
}

Amp* AmpGroup::find(uint32_t number) {
  const uint32_t first = amps_.front().number();
  return number >= first && number - first < amps_.size() ? &amps_[number - first] : nullptr;
}

void AmpGroup::create_folders() {
  for (Amp& amp : amps_) amp.store().folder().create();
  sync();
}

void AmpGroup::sweep(std::span<const plans::AmpFile> live) {
  std::vector<std::vector<uint64_t>> ids(placement_.amp_count);
  for (const plans::AmpFile& file : live) ids.at(file.amp).push_back(file.id);
  for (Amp& amp : amps_) amp.store().folder().sweep(ids[amp.number()]);
  AmpFolder::remove_other_maps(storage_.database());
}

void AmpGroup::remove_files(std::span<const plans::AmpFile> files) {
  for (const plans::AmpFile& file : files) {
    if (Amp* amp = find(file.amp)) amp->store().folder().remove_file(file.id);
  }
}

void AmpGroup::abandon_plan(std::span<const uint64_t> write_ids) {
  // Spools go first: the plan may have failed for want of memory.
  for (Amp& amp : amps_) amp.drop_spools();
  for (Amp& amp : amps_) {
    for (const uint64_t write_id : write_ids) amp.store().folder().drop_write(write_id);
  }
}

void AmpGroup::remove_if_temporary() {
  if (!storage_.database().is_temporary) return;
  for (Amp& amp : amps_) amp.store().folder().remove();
}

}  // namespace ampsim::amp
