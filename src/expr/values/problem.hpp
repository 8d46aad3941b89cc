#pragma once

#include <string_view>

#include "core/error.hpp"
#include "core/vector.hpp"

namespace ampsim::expr {

// Why one value could not be converted.
enum class Problem : uint8_t {
  None,
  Overflow,
  BadCharacter,
  InvalidDate,
  InvalidTime,
  InvalidTimestamp,
  InvalidInterval,
  IntervalOverflow,
  TooLong,
  Untranslatable,
};

// `value` is the offending value as text. `column`, if any, is where it was to be stored.
Error error_for(Problem problem, std::string_view value, const Type& target,
                std::string_view column = {});

struct Converted {
  Vector values;             // NULL where a row has a problem.
  Buffer<Problem> problems;  // One a row, or empty if all rows are fine.

  // Notes a problem among `rows` rows.
  void reject(size_t row, Problem problem, size_t rows);
  // Sets the values, making them NULL where `nulls` says so or a row was rejected.
  void finish(const Vector& converted, const Flags& nulls);
};

// Calls `Problem convert(size_t row, Element& result)` for each row that is not NULL.
template <class Element, class Convert>
Converted convert_rows(size_t rows, const Flags& nulls, Convert convert) {
  Converted converted;
  Buffer<Element> results(rows);
  const uint8_t* is_null = nulls.empty() ? nullptr : nulls.data();
  for (size_t row = 0; row < rows; ++row) {
    Element result{};
    if (is_null == nullptr || is_null[row] == 0) {
      if (const Problem problem = convert(row, result); problem != Problem::None) [[unlikely]] {
        converted.reject(row, problem, rows);
        result = {};
      }
    }
    results[row] = result;
  }
  converted.finish(Vector(results).with_tight_range(), nulls);
  return converted;
}

// Likewise with `Problem convert(size_t row, std::string_view& result)`; each result is copied.
template <class Convert>
Converted convert_to_text(size_t rows, const Flags& nulls, Convert convert) {
  Converted converted;
  TextPoolBuilder pool;
  for (size_t row = 0; row < rows; ++row) {
    if (nulls.empty() || nulls[row] == 0) {
      std::string_view result;
      if (const Problem problem = convert(row, result); problem != Problem::None) [[unlikely]] {
        converted.reject(row, problem, rows);
      } else {
        pool.append(result);
      }
    }
    pool.end_entry();
  }
  converted.finish(Vector::of_text(pool.finish()), nulls);
  return converted;
}

}  // namespace ampsim::expr
