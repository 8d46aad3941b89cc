#pragma once

#include "expr/values/number_picture.hpp"

namespace ampsim::expr {

// A number model of TO_CHAR, such as 'FM$9,990.00', printed through the picture that it matches.
class NumberModel {
 public:
  NumberModel(std::string_view model, const Type& type);

  uint32_t width() const { return picture_.width(); }

  template <class Number>
  std::string print(Number number) const {
    return finished(picture_.print(number));
  }

 private:
  std::string finished(std::string text) const;

  bool compact_;  // FM
  size_t optional_decimals_;
  NumberPicture picture_;
};

}  // namespace ampsim::expr
