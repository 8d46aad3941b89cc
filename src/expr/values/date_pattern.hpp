#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/type.hpp"

namespace ampsim::expr {

// How a DATE, TIME or TIMESTAMP is spelled, for printing and for reading.
class DatePattern {
 public:
  // A FORMAT phrase: 'DDBMMMBYYYY'.
  static DatePattern of_format(std::string_view phrase, const Type& type);
  // A model of TO_CHAR and TO_DATE: 'DD Mon YYYY'.
  static DatePattern of_model(std::string_view model, const Type& type);

  // Values are in the representation of the type given above.
  void print(int64_t value, std::string& text) const;
  std::optional<int64_t> parse(std::string_view text) const;

  uint32_t width() const;

  enum class Field : uint8_t {
    Literal,
    Year,
    ShortYear,
    NearYear,  // Read as 1950 to 2049.
    IsoYear,
    IsoWeek,
    Quarter,
    Month,
    MonthName,
    Week,
    Day,
    DayOfYear,
    Weekday,
    WeekdayName,
    Hour,
    ClockHour,
    Minute,
    Second,
    Fraction,
    Meridian,
    Zone,
  };
  enum class Letters : uint8_t { Capitalised, Upper, Lower };

  struct Item {
    Field field = Field::Literal;
    int width = 1;
    char literal = ' ';
    bool filled = true;  // With zeros or blanks up to the width.
    Letters letters = Letters::Capitalised;
  };

 private:
  DatePattern(const Type& type, bool lenient) : type_(type.id), lenient_(lenient) {}

  TypeId type_;
  // A model also reads numbers without their leading zeros, and any punctuation for any other.
  bool lenient_;
  std::vector<Item> items_;
};

}  // namespace ampsim::expr
