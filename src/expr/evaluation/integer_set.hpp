#pragma once

#include <vector>

#include "core/vector.hpp"
#include "expr/values/limits.hpp"

// Tests on exact values, or on the codes of text. They pay no heed to NULLs and return none.
namespace ampsim::expr {

Vector within(const Vector& values, Limits limits);

// Picks the fastest test for its members: a few ranges, a table of flags, or a hash table.
class IntegerSet {
 public:
  explicit IntegerSet(std::vector<Int128> members);

  Vector contains(const Vector& values) const;

 private:
  void build_table();
  void build_hash_table();
  Vector in_runs(const Vector& values) const;
  Flags in_table(const Vector& values) const;
  Flags in_hash_table(const Vector& values) const;
  Flags in_members(const Vector& values) const;

  std::vector<Int128> members_;  // Sorted.
  std::vector<Limits> runs_;
  Flags table_;  // From the first member to the last, and then one 0.
  // Open addressing. A free slot holds the first member, which is tested apart.
  std::vector<int64_t> slots_;
  int slot_shift_ = 0;
};

}  // namespace ampsim::expr
