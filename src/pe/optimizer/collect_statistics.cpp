#include "pe/optimizer/collect_statistics.hpp"

#include <algorithm>
#include <cmath>

#include "core/row_hash.hpp"
#include "pe/dispatcher/statement_runner.hpp"

namespace ampsim::pe {
namespace {

// A value that a sample holds less often may be there by chance.
constexpr uint64_t kLeastSampledFrequency = 10;
// The histogram is drawn from about this many rows.
constexpr int64_t kHistogramRows = 5000;
// Long text is counted by its fingerprints if a glance at a large table suggests few rows for a
// value. With more, spooling all of its strings would take far more room than grouping them.
constexpr uint64_t kFewestGlancedRows = 100'000;
constexpr double kFewestRowsOfGlance = 4096;
constexpr double kMostRowsOfFingerprint = 32;
constexpr uint32_t kLongestShortText = 16;

using Rows = std::vector<std::vector<Value>>;

Rows rows_of(const Outcome& outcome) {
  Rows rows;
  for (const Batch& batch : outcome.rows) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      std::vector<Value>& values = rows.emplace_back();
      for (size_t index = 0; index < batch.width(); ++index) {
        values.push_back(batch.column(index).value(row));
      }
    }
  }
  return rows;
}

uint64_t count_of(const Value& value) {
  return value.is_null() ? 0 : static_cast<uint64_t>(value.integer());
}

// Of the rows that were read. A known row is one without a NULL.
struct Totals {
  explicit Totals(const std::vector<Value>& row)
      : rows(count_of(row[0])),
        known_rows(count_of(row[1])),
        values(count_of(row[2])),
        single_values(count_of(row[3])),
        double_values(count_of(row[4])) {}

  uint64_t rows;
  uint64_t known_rows;
  uint64_t values;
  uint64_t single_values;  // Those that one row has.
  uint64_t double_values;
};

// Values that a sample holds once hint at others that it missed: all its values are single if the
// column is unique, and none if it has a few common ones. This is Haas and Stokes's estimator.
uint64_t distinct_values(const Totals& totals, double scale) {
  if (totals.known_rows == 0) return 0;
  const auto rows = static_cast<double>(totals.known_rows);
  const auto singles = static_cast<double>(totals.single_values);
  return std::llround(static_cast<double>(totals.values) / (1 - singles / rows * (1 - 1 / scale)));
}

// Unless they are all there are, only values well above the average are worth naming.
std::vector<FrequentValue> frequent_values(Rows rows, const Totals& totals, double scale) {
  uint64_t least = 0;
  if (distinct_values(totals, scale) > kFrequentValues) {
    least =
        std::max(2 * (totals.known_rows / totals.values), scale > 1 ? kLeastSampledFrequency : 0);
  }
  std::vector<FrequentValue> frequent;
  for (std::vector<Value>& values : rows) {
    const uint64_t count = count_of(values.back());
    if (count < least) break;
    values.pop_back();
    frequent.push_back(
        {std::move(values), static_cast<uint64_t>(static_cast<double>(count) * scale)});
  }
  return frequent;
}

std::vector<Value> histogram(Rows sample, int64_t stride, size_t intervals,
                             const std::vector<Value>& extremes,
                             const std::vector<FrequentValue>& frequent) {
  std::erase_if(sample, [&](const std::vector<Value>& row) {
    return std::ranges::any_of(frequent,
                               [&](const auto& each) { return each.values[0] == row[0]; });
  });
  const auto weight_of = [&](const auto& row) {
    return std::max<double>(count_of(row[1]), stride);
  };
  double total = 0;
  for (const auto& row : sample) total += weight_of(row);
  std::vector<Value> bounds{extremes.front()};
  double passed = 0;
  for (const auto& row : sample) {
    passed += weight_of(row);
    while (bounds.size() < intervals && passed * intervals >= total * bounds.size()) {
      bounds.push_back(row[0]);
    }
  }
  bounds.push_back(extremes.back());
  return bounds;
}

bool suits_fingerprints(Collection collection, uint64_t rows, StatementRunner& runner) {
  const auto is_long_text = [](const expr::Expression& value) {
    return value.type.representation() == Representation::Text &&
           value.type.length > kLongestShortText;
  };
  if (rows < kFewestGlancedRows || collection.sample_percent < 100 ||
      std::ranges::none_of(collection.values.columns, is_long_text)) {
    return false;
  }
  const auto all = static_cast<double>(rows);
  collection.sample_percent = 100 * std::max(kFewestRowsOfGlance, 2 * std::sqrt(all)) / all;
  StatisticsQueries queries(std::move(collection), false);
  queries.add_totals();
  const Rows answer = rows_of(runner.run(queries.take_request())[0]);
  if (answer.empty()) return false;
  // Chao's estimator, which a few hot values do not mislead.
  const Totals seen(answer[0]);
  const auto singles = static_cast<double>(seen.single_values);
  const double missed = singles * singles / static_cast<double>(2 * seen.double_values + 2);
  return (static_cast<double>(seen.values) + missed) * kMostRowsOfFingerprint >= all;
}

}  // namespace

ColumnStatistics collect_statistics(ColumnStatistics statistics, const Collection& collection,
                                    StatementRunner& runner) {
  const bool has_histogram = collection.values.columns.size() == 1;
  const double rows_read = static_cast<double>(statistics.rows) * collection.sample_percent / 100;
  const int64_t stride =
      std::clamp<int64_t>(std::llround(rows_read) / kHistogramRows, 1, 1 << kBucketBits);
  StatisticsQueries queries(collection, suits_fingerprints(collection, statistics.rows, runner));
  queries.add_totals();
  queries.add_frequent_values();
  if (has_histogram) {
    queries.add_histogram_values(stride);
    queries.add_extremes();
  }
  const std::vector<Outcome> outcomes = runner.run(queries.take_request());
  const Rows answer = rows_of(outcomes[0]);
  if (answer.empty()) return statistics;  // Only explained.

  Totals totals(answer[0]);
  if (collection.sample_percent >= 100) totals.rows = statistics.rows;
  if (totals.rows == 0) return statistics;
  const double scale = static_cast<double>(statistics.rows) / static_cast<double>(totals.rows);
  statistics.distinct_values = distinct_values(totals, scale);
  statistics.null_rows = std::llround(static_cast<double>(totals.rows - totals.known_rows) * scale);
  statistics.frequent_values = frequent_values(rows_of(outcomes[1]), totals, scale);
  if (has_histogram && statistics.distinct_values > statistics.frequent_values.size()) {
    statistics.histogram = histogram(rows_of(outcomes[2]), stride, collection.intervals,
                                     rows_of(outcomes[3])[0], statistics.frequent_values);
  }
  return statistics;
}

}  // namespace ampsim::pe
