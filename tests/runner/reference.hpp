#pragma once

#include <optional>

#include "answers.hpp"

struct sqlite3;

namespace ampsim::tests {

// SQLite, which supplies the answers.
class Reference {
 public:
  Reference();
  ~Reference();
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  // From now on it gives up on too much work, such as a join of two large tables on a hot key.
  void limit_work();

  // Nothing if it gave up. The statement has then changed nothing.
  std::optional<std::vector<Row>> answer(const std::string& sql);

 private:
  sqlite3* database_ = nullptr;
};

}  // namespace ampsim::tests
