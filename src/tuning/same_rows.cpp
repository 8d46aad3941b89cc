#include "tuning/same_rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.hpp"

namespace ampsim::tuning {
namespace {

// Sums of FLOAT differ in their last digits with the order of the rows.
constexpr double kFloatTolerance = 1e-9;
constexpr uint64_t kNullDigest = 0x9E3779B97F4A7C15;

// A bag in comparable form: what must be equal as a 64-bit digest a row, and the rest as numbers.
struct Digests {
  std::vector<uint64_t> exact;
  std::vector<std::vector<double>> approximate;  // By column.
};

uint64_t mix(uint64_t digest, uint64_t value) {
  const UnsignedInt128 product = UnsignedInt128{digest ^ value ^ kNullDigest} * 0xD6E8FEB86659FD93;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// 1.50 and 1.5 alike.
uint64_t digest_of(Int128 number, int scale) {
  for (; scale > 0 && number % 10 == 0; --scale) number /= 10;
  return mix(mix(scale, static_cast<uint64_t>(number >> 64)), static_cast<uint64_t>(number));
}

void add_exact(const Vector& column, const Type& type, int scale, uint64_t* digests) {
  const auto add_rows = [&](const auto& digest_of_row) {
    for (size_t row = 0; row < column.size(); ++row) {
      digests[row] = mix(digests[row], column.is_null(row) ? kNullDigest : digest_of_row(row));
    }
  };
  if (column.is_text()) {
    const TextReader text(column);
    add_rows([&](size_t row) {
      return std::hash<std::string_view>()(type.is_binary() ? text[row]
                                                            : trim_trailing_blanks(text[row]));
    });
  } else {
    const Buffer<Int128> numbers = column.elements<Int128>();
    add_rows([&](size_t row) { return digest_of(numbers[row], scale); });
  }
}

void add_approximate(const Vector& column, int scale, uint64_t* digests,
                     std::vector<double>& values) {
  const double unit = std::pow(10.0, scale);
  column.visit([&](const auto* numbers) {
    for (size_t row = 0; row < column.size(); ++row) {
      digests[row] = mix(digests[row], column.is_null(row));
      values.push_back(column.is_null(row) ? 0 : static_cast<double>(numbers[row]) / unit);
    }
  });
}

size_t count_rows(const ResultSet& result) {
  size_t rows = 0;
  for (const Batch& batch : result.batches) rows += batch.rows();
  return rows;
}

Digests digests_of(const ResultSet& result, const ResultSet& other) {
  Digests digests{.exact = std::vector<uint64_t>(count_rows(result))};
  for (size_t column = 0; column < result.columns.size(); ++column) {
    const Type& type = result.columns[column].type;
    const Type& other_type = other.columns[column].type;
    const bool is_approximate = type.id == TypeId::Float || other_type.id == TypeId::Float;
    const bool is_rescaled =
        type.is_decimal() && (is_approximate || type.scale != other_type.scale);
    const int scale = is_rescaled ? type.scale : 0;
    if (is_approximate) digests.approximate.emplace_back();
    uint64_t* rows = digests.exact.data();
    for (const Batch& batch : result.batches) {
      if (is_approximate) {
        add_approximate(batch.column(column), scale, rows, digests.approximate.back());
      } else {
        add_exact(batch.column(column), type, scale, rows);
      }
      rows += batch.rows();
    }
  }
  return digests;
}

// Numbers are first compared in single precision, so that their last digits decide only ties.
std::vector<size_t> sorted_rows(const Digests& digests) {
  std::vector<size_t> rows(digests.exact.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::sort(rows.begin(), rows.end(), [&](size_t left, size_t right) {
    if (digests.exact[left] != digests.exact[right]) {
      return digests.exact[left] < digests.exact[right];
    }
    for (const std::vector<double>& values : digests.approximate) {
      const bool differ = static_cast<float>(values[left]) != static_cast<float>(values[right]);
      if (differ) return values[left] < values[right];
    }
    return digests.approximate[0][left] < digests.approximate[0][right];
  });
  return rows;
}

bool nearly_equal(double left, double right) {
  return std::abs(left - right) <= kFloatTolerance * std::max(std::abs(left), std::abs(right));
}

bool same_digests(const Digests& left, const Digests& right) {
  const auto sum = [](const Digests& digests) {
    return std::accumulate(digests.exact.begin(), digests.exact.end(), uint64_t{0});
  };
  if (sum(left) != sum(right)) return false;
  if (left.approximate.empty()) return true;
  const std::vector<size_t> left_rows = sorted_rows(left);
  const std::vector<size_t> right_rows = sorted_rows(right);
  for (size_t column = 0; column < left.approximate.size(); ++column) {
    for (size_t row = 0; row < left_rows.size(); ++row) {
      if (!nearly_equal(left.approximate[column][left_rows[row]],
                        right.approximate[column][right_rows[row]])) {
        return false;
      }
    }
  }
  return true;
}

bool are_comparable(const ResultColumn& left_column, const ResultColumn& right_column) {
  const Type& left = left_column.type;
  const Type& right = right_column.type;
  return left.id == right.id || (left.is_numeric() && right.is_numeric()) ||
         (left.is_character() && right.is_character()) || (left.is_binary() && right.is_binary());
}

}  // namespace

bool same_rows(const ResultSet& left, const ResultSet& right) {
  return std::equal(left.columns.begin(), left.columns.end(), right.columns.begin(),
                    right.columns.end(), are_comparable) &&
         count_rows(left) == count_rows(right) &&
         same_digests(digests_of(left, right), digests_of(right, left));
}

}  // namespace ampsim::tuning
