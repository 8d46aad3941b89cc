#pragma once

#include <optional>

#include "core/type.hpp"
#include "expr/values/text_cursor.hpp"

// Dates, times and intervals in their standard spellings. A time with a zone is moved to UTC.
namespace ampsim::expr {

inline constexpr int kMaxZoneHours = 14;

// Teradata's default for a two-digit year.
inline constexpr int kDefaultCentury = 1900;

// YYYY-MM-DD, YYYY/MM/DD or YY/MM/DD.
std::optional<int64_t> parse_date(std::string_view text);
// HH:MI:SS[.ffffff][+HH:MI]
std::optional<int64_t> parse_time(std::string_view text);
// A date, then perhaps a blank or T and a time.
std::optional<int64_t> parse_timestamp(std::string_view text);
// Not checked against the type's precision.
std::optional<int64_t> parse_interval(std::string_view text, const Type& type);

// Digits after a second's point, as microseconds.
int64_t take_fraction(TextCursor& cursor);
// +HH:MI, as microseconds east of UTC.
std::optional<int64_t> take_zone(TextCursor& cursor);
std::optional<int64_t> time_from_fields(int hour, int minute, int second);

// What stands before a field of an interval, unless it is the first.
char separator_before(TimeField field);

}  // namespace ampsim::expr
