#include "tuning/report/kept_plans.hpp"

#include <algorithm>

namespace ampsim::tuning {

void KeptPlans::add(pe::QueryLog& log, uint64_t query_id) {
  constexpr size_t kMostPlans = 12;
  for (pe::LoggedStatement& statement : pe::read_statements(log, query_id, query_id)) {
    if (statement.amp_steps == 0) return;
    ++count_;
    plans_.push_back({std::move(statement), pe::read_steps(log, query_id)});
  }
  if (plans_.size() <= kMostPlans) return;
  plans_.erase(std::ranges::min_element(plans_, {}, [](const KeptPlan& plan) {
    return std::pair(plan.statement.error_code != 0, plan.statement.figures.critical_path_seconds);
  }));
}

}  // namespace ampsim::tuning
