#include "amp/amp_group.hpp"

#include "core/error.hpp"

namespace ampsim::amp {

AmpGroup::AmpGroup(const plans::AttachDatabase& database, int rank, int rank_count)
    : placement_{database.amp_count, rank_count},
      storage_({database.folder, database.identity, database.amp_count, database.is_temporary}),
      spool_memory_(AmpFolder(storage_, placement_.first_amp(rank)).path()) {
  if (database.amp_count < static_cast<uint32_t>(rank_count)) {
    fail(ErrorCode::BadSetting,
         "The job has {} ranks, but the database has only {} AMPs. Each rank needs at least one.",
         rank_count, database.amp_count);
  }
  amps_.reserve(placement_.amps_on(rank));
  for (uint32_t slot = 0; slot < placement_.amps_on(rank); ++slot) {
    amps_.emplace_back(storage_, placement_.first_amp(rank) + slot);
    amps_.back().store().folder().attach(database.is_new);
  }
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
