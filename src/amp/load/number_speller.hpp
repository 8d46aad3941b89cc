#pragma once

#include <optional>
#include <span>
#include <string>

#include "amp/load/spelling.hpp"
#include "expr/values/number_picture.hpp"

namespace ampsim::amp {

// Rewrites one column's numbers as [-]digits[.digits][Eexponent].
class NumberSpeller {
 public:
  NumberSpeller(const plans::InputField& target, plans::DecimalMark mark, char delimiter);

  // The rows that are not in that form already. The fields must be padded like a Buffer.
  std::vector<uint32_t> find_unusual(std::span<const std::string_view> fields) const;

  Spelling respell(std::string_view text, std::string& plain) const;

 private:
  Spelling respell_digits(std::string_view text, std::string& plain) const;

  bool is_integer_;
  std::optional<expr::NumberPicture> picture_;
  plans::DecimalMark mark_;
  bool refuses_point_;  // Whether 1.5 is refused: it shows that the file has no decimal commas.
  bool doubts_point_ = false;  // Whether 1.234 is refused.
};

}  // namespace ampsim::amp
