#pragma once

#include "pe/log/log_reader.hpp"

namespace ampsim::tuning {

struct KeptPlan {
  pe::LoggedStatement statement;
  std::vector<pe::LoggedStep> steps;
};

// What the log knew of one side of a comparison, before the end of its trial took that back.
class KeptPlans {
 public:
  // Does nothing for a statement that had no steps.
  void add(pe::QueryLog& log, uint64_t query_id);

  // A few, in the order in which they ran. A statement that failed counts as the costliest.
  const std::vector<KeptPlan>& costliest() const { return plans_; }
  size_t count() const { return count_; }

 private:
  std::vector<KeptPlan> plans_;
  size_t count_ = 0;
};

}  // namespace ampsim::tuning
