#pragma once

#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {

// A query that a plan reads in several places. It is computed once, unless it depends on an
// enclosing query or on a recursion, in which case each reader gets a copy.
class Reusable {
 public:
  Reusable(Query query, ColumnMaker& ids);

  // The same rows and values under new ids.
  Query read() const;
  // The last reading, under the ids that the query came with.
  Query take() && { return std::move(query_); }

 private:
  ColumnMaker* ids_;
  Query query_;
};

// Does the tree read a recursion that it does not contain?
bool reads_previous_round(const Node& root);

// Puts each shared query that has one reader in that reader's place, where the optimizer can push
// conditions into it. No Reusable and no other copy of the tree may be alive.
void inline_single_readers(Node& root);

}  // namespace ampsim::pe::binder
