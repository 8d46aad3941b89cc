#pragma once

#include "pe/optimizer/steps/stream.hpp"

namespace ampsim::pe::optimizer {

// Ends streams in sinks, and so makes the plan's steps in the order they will run.
class StepList {
 public:
  StepList(const Estimator& estimator, plans::SpoolId first_spool)
      : estimator_(estimator), next_spool_(first_spool) {}

  // Each writes the rows to a new spool and gives a stream that reads it.
  Stream spool(Stream stream);
  // With no keys, all rows go to AMP 0.
  Stream redistribute(Stream stream, const std::vector<Expression>& keys,
                      std::optional<Expression> stays_if = std::nullopt);
  Stream duplicate(Stream stream);
  // Returns the spool; the stream's first column is a row id.
  plans::SpoolId send_to_row_owners(Stream stream);

  plans::SpoolId new_spool() { return next_spool_++; }
  plans::Step& add(Stream stream, plans::Sink sink);
  size_t size() const { return steps_.size(); }

  // The sink that fills the spool, if just one that has yet to run does so, by row hash alone.
  plans::SpoolSink* redistribution_into(plans::SpoolId spool);

  // A spool that steps yet to be planned may read again. Steps that run early release any other
  // that they have read.
  void pin(plans::SpoolId spool) { pinned_.insert(spool); }

  // Hands over the steps so far, with each spool's last use marked.
  plans::Plan take_steps(bool are_last);

 private:
  Stream move(Stream stream, plans::Movement movement, const std::vector<Expression>& keys);

  const Estimator& estimator_;
  plans::SpoolId next_spool_;
  plans::Plan steps_;
  std::set<plans::SpoolId> pinned_;
  std::set<plans::SpoolId> held_;  // Written, and not yet marked for release.
};

Stream read_spool(plans::SpoolId spool, std::vector<logical::Column> columns, Placement placement,
                  Size size);

}  // namespace ampsim::pe::optimizer
