#pragma once

#include "tuning/advise/finding.hpp"

namespace ampsim::tuning {

namespace advise {
struct Execution;
}

// What a team does not want in its SQL: "skew=40,product-join,spool=10GB".
class Guards {
 public:
  // Fails, naming the nearest, on one that is not known.
  void add(const std::string& list);

  // A sentence for each guard that is broken.
  std::vector<std::string> broken_by(const advise::Execution& execution, uint32_t amp_count) const;
  std::vector<std::string> broken_by(const Finding& finding) const;

 private:
  struct Limit {
    std::string spelling;
    std::string figure;
    double most = 0;
  };

  std::vector<Limit> limits_;
  std::vector<std::string> kinds_;
};

}  // namespace ampsim::tuning
