#pragma once

#include <string>

#include "core/value.hpp"
#include "expr/values/cast_options.hpp"

namespace ampsim::expr {

// A FORMAT phrase for numbers, such as '$$$,$$9.99-'.
class NumberPicture {
 public:
  // `type` is that of the values. Fails if the phrase is not valid.
  NumberPicture(std::string_view phrase, const Type& type,
                Rounding rounding = Rounding::HalfToEven);

  uint32_t width() const;
  // As in 'ZZZ.ZZ9,99', where points group thousands.
  bool has_decimal_comma() const { return decimal_comma_; }

  // The results are width() long.
  std::string print(Int128 number) const;
  std::string print(double number) const;

  // Text written in this picture, as a plain number.
  std::string strip(std::string_view text) const;

 private:
  std::string lay_out(bool negative, std::string_view whole, std::string_view fraction) const;
  bool fill_whole(std::string& text, bool negative, std::string_view digits) const;
  std::string print_scientific(double number) const;

  int scale_;
  Rounding rounding_;
  // The phrase, repeats written out, in its four parts.
  std::string whole_;
  std::string fraction_;  // From its '.' or 'V' on.
  std::string trailing_sign_;
  std::string exponent_;  // From its 'E' on.
  int fraction_digits_ = 0;
  bool decimal_comma_ = false;  // The parts then hold points for commas and commas for points.
};

}  // namespace ampsim::expr
