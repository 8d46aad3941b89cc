#pragma once

#include <set>

#include "pe/session/session.hpp"
#include "tuning/advise/finding.hpp"

namespace ampsim::tuning {

struct ReportRequest {
  std::string title;
  std::string path;
  std::set<uint64_t> query_ids;   // Empty for the whole log, and then every table is shown too.
  std::vector<Finding> findings;  // Besides those that `advise` has kept.
};

struct ReportSize {
  size_t statements = 0;
  size_t findings = 0;
};

// One page for the query log, the tables and the findings. It changes none of them.
ReportSize write_report(pe::Session& session, const ReportRequest& request);

}  // namespace ampsim::tuning
