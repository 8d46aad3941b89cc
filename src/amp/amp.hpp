#pragma once

#include <map>

#include "amp/operators/stage_context.hpp"
#include "amp/spool/spool.hpp"
#include "amp/storage/amp_store.hpp"
#include "plans/command.hpp"

namespace ampsim::amp {

// An access module processor: its own stored rows, its own spools and its own meters.
class Amp {
 public:
  Amp(RankStorage& storage, Workspace& workspace, uint32_t number);

  uint32_t number() const { return meters_.amp; }
  AmpStore& store() { return store_; }
  plans::AmpMeters& meters() { return meters_; }
  StageContext stage_context() const { return {number(), amp_count_, *workspace_}; }

  // Clears the meters. Nothing below may be used outside a step.
  void begin_step(const plans::RunStep& command);
  // Does it run the step's pipeline? If not it may still receive rows.
  bool is_producer() const { return is_producer_; }
  // Releases the spools that the step used last. Gives nothing if the AMP had no part in it.
  std::optional<plans::AmpMeters> end_step(const plans::Step& step);

  // `pipeline` and the AMP must outlive the operator.
  OperatorPointer open(const plans::Pipeline& pipeline);
  // A spool that never came here is empty.
  OperatorPointer open_spool(plans::SpoolId id);

  // Counts rows as they arrive.
  void charge_spool(uint64_t rows, uint64_t counted_bytes);
  // Fails with 2646 if the AMP's spools have passed its share of the limit.
  void check_spool_limit() const;
  // Appends all that the step has charged for.
  void keep_in_spool(plans::SpoolId id, Share share);
  void drop_spools() { spools_.clear(); }

 private:
  OperatorPointer open_source(const plans::Source& source);

  uint32_t amp_count_;
  AmpStore store_;
  Workspace* workspace_;
  std::map<plans::SpoolId, Spool> spools_;

  plans::AmpMeters meters_;
  uint64_t spool_limit_ = 0;
  bool is_producer_ = false;
};

}  // namespace ampsim::amp
