#pragma once

#include "amp/amp.hpp"
#include "amp/spool/workspace.hpp"

namespace ampsim::amp {

// Each rank hosts one run of AMPs, so the order of ranks is the order of AMPs.
struct AmpPlacement {
  uint32_t amp_count = 1;
  int rank_count = 1;

  // For rank_count it is the end of the last run. Only a reconfig or a check has more ranks than
  // AMPs. Rounding up then keeps AMP 0 with the catalog.
  uint32_t first_amp(int rank) const {
    const bool has_spare_ranks = amp_count < static_cast<uint32_t>(rank_count);
    return (amp_count * rank + (has_spare_ranks ? rank_count - 1 : 0)) / rank_count;
  }
  uint32_t amps_on(int rank) const { return first_amp(rank + 1) - first_amp(rank); }
};

DatabaseLocation location_of(const plans::AttachDatabase& database);

// The AMPs of one database that one rank hosts.
class AmpGroup {
 public:
  // Checks each AMP's folder, and changes nothing on disk.
  AmpGroup(const plans::AttachDatabase& database, int rank, int rank_count, int ranks_on_host);

  const AmpPlacement& placement() const { return placement_; }
  std::span<Amp> amps() { return amps_; }
  // Null for an AMP of another rank.
  Amp* find(uint32_t number);
  Workspace& workspace() { return workspace_; }
  // Makes all that the AMPs have written durable.
  void sync() { storage_.sync(); }
  // Fails if a file has been damaged while the step was reading it.
  void verify_recent_files();

  void create_folders();
  void sweep(std::span<const plans::AmpFile> live);
  void remove_files(std::span<const plans::AmpFile> files);
  void abandon_plan(std::span<const uint64_t> write_ids);
  void remove_if_temporary();

 private:
  void adopt_former_map(uint32_t amp_count, int rank);

  AmpPlacement placement_;
  RankStorage storage_;
  std::optional<RankStorage> former_storage_;
  Workspace workspace_;
  std::vector<Amp> amps_;
};

}  // namespace ampsim::amp
