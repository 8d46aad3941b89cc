#pragma once

#include <optional>
#include <span>

#include "amp/load/spelling.hpp"
#include "expr/values/date_pattern.hpp"

namespace ampsim::amp {

// Reads one DATE, TIME or TIMESTAMP column's values in other spellings than ISO's.
class MomentSpeller {
 public:
  MomentSpeller(const plans::InputField& target, const plans::Notation& notation);

  // The rows that are not spelled as `export` spells them.
  std::vector<uint32_t> find_unusual(std::span<const std::string_view> fields) const;

  // `value` is as the column's type holds it.
  Spelling read(std::string_view text, int64_t& value) const;

 private:
  Spelling read_freely(std::string_view text, int64_t& value) const;

  Type type_;
  plans::Notation notation_;  // With the FORMAT's order, if the user gave none.
  std::optional<expr::DatePattern> pattern_;
  bool prefers_pattern_;
};

}  // namespace ampsim::amp
