#include "pe/optimizer/collect_statistics.hpp"

#include <algorithm>
#include <cmath>

#include "core/row_hash.hpp"
#include "pe/binder/trees/build.hpp"
#include "pe/dispatcher/statement_runner.hpp"

namespace ampsim::pe {
namespace {

using binder::call;
using expr::Expression;
using logical::Node;
using plans::AggregateFunction;

constexpr uint64_t kFrequentValues = 100;
// The histogram is drawn from about this many rows.
constexpr int64_t kHistogramRows = 5000;
// A value that a sample holds less often may be there by chance.
constexpr uint64_t kLeastSampledFrequency = 10;
constexpr int64_t kSampleResolution = 1'000'000;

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

// Statistics are ordinary queries over one GROUP BY of the columns.
class StatisticsQueries {
 public:
  explicit StatisticsQueries(Collection collection)
      : width_(collection.values.columns.size()), request_{.columns = collection.ids} {
    Node rows = std::move(collection.values.root);
    if (collection.sample_percent < 100) {
      const Expression draw =
          expr::make_call("random", {expr::make_integer(1), expr::make_integer(kSampleResolution)});
      const int64_t limit = std::llround(collection.sample_percent / 100 * kSampleResolution);
      binder::add_filter(rows, call("<=", draw, expr::make_integer(limit)));
    } else {
      // The table's row count then gives the NULLs, which as a hot key would slow the grouping.
      binder::add_filter(rows, is_known(collection.values));
    }
    logical::Aggregate counting;
    auto query = std::make_shared<logical::Query>();
    for (Expression& value : collection.values.columns) {
      counting.keys.push_back(binder::define(std::move(value), request_.columns));
      query->columns.push_back(counting.keys.back().column.reference());
    }
    query->columns.push_back(add_call(counting, {AggregateFunction::CountRows}, "COUNT(*)"));
    query->root = logical::make_node(std::move(counting), std::move(rows));
    counts_ = std::move(query);
  }

  // One row, whose columns Totals lists.
  void add_totals() {
    logical::Query counts = scan_counts();
    const Expression count = counts.columns.back();
    const Expression known_count = binder::only_if(is_known(counts), count);
    const Expression single = binder::only_if(call("=", known_count, expr::make_integer(1)), count);
    logical::Aggregate totals;
    std::vector outputs{add_call(totals, {AggregateFunction::Sum, count}, "rows"),
                        add_call(totals, {AggregateFunction::Sum, known_count}, "known_rows"),
                        add_call(totals, {AggregateFunction::Count, known_count}, "values"),
                        add_call(totals, {AggregateFunction::Count, single}, "single_values"),
                        add_call(totals, {AggregateFunction::Min, counts.columns[0]}, "least"),
                        add_call(totals, {AggregateFunction::Max, counts.columns[0]}, "greatest")};
    add_answer({logical::make_node(std::move(totals), std::move(counts.root)), std::move(outputs)},
               {});
  }

  // The values, then their count.
  void add_frequent_values() {
    logical::Query counts = scan_counts();
    binder::add_filter(counts.root, is_known(counts));
    std::vector<plans::SortKey> order{{counts.columns.back(), true}};
    for (size_t index = 0; index < width_; ++index) order.push_back({counts.columns[index]});
    counts.root = logical::make_node(logical::Top{kFrequentValues, order}, std::move(counts.root));
    add_answer(std::move(counts), std::move(order));
  }

  // Values with their counts, in order. Each is drawn with a chance in proportion to its rows, by
  // its hash, so the sample is the same at every AMP count.
  void add_histogram_values(int64_t stride) {
    logical::Query counts = scan_counts();
    const Expression value = counts.columns[0];
    const Expression draw =
        call("mod", call("hashbucket", call("hashrow", value)), expr::make_integer(stride));
    binder::add_filter(counts.root,
                       expr::make_and({is_known(counts), call("<", draw, counts.columns[1])}));
    add_answer(std::move(counts), binder::ascending(value));
  }

  logical::Request take_request() { return std::move(request_); }

 private:
  Expression add_call(logical::Aggregate& aggregate, const plans::AggregateCall& function,
                      std::string name) {
    aggregate.aggregates.push_back(
        {request_.columns.make(function.result_type(), std::move(name)), function});
    return aggregate.aggregates.back().column.reference();
  }

  logical::Query scan_counts() {
    std::vector<logical::Column> columns;
    for (const Expression& column : counts_->columns) {
      columns.push_back(request_.columns.make(column.type, column.name));
    }
    return {{logical::SharedScan{counts_, columns}}, binder::references(columns)};
  }

  Expression is_known(const logical::Query& values) const {
    std::vector<Expression> tests;
    for (size_t index = 0; index < width_; ++index) {
      tests.push_back(call("is_not_null", values.columns[index]));
    }
    return expr::make_and(std::move(tests));
  }

  void add_answer(logical::Query query, std::vector<plans::SortKey> order) {
    request_.outputs.emplace_back(logical::Answer{std::move(query), std::move(order)});
  }

  size_t width_;
  logical::Request request_;
  std::shared_ptr<const logical::Query> counts_;
};

// Of the rows that were read. A known row is one without a NULL.
struct Totals {
  uint64_t rows;
  uint64_t known_rows;
  uint64_t values;
  uint64_t single_values;  // Those that one row has.
  Value least;
  Value greatest;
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

std::vector<Value> histogram(Rows sample, int64_t stride, size_t intervals, const Totals& totals,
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
  std::vector<Value> bounds{totals.least};
  double passed = 0;
  for (const auto& row : sample) {
    passed += weight_of(row);
    while (bounds.size() < intervals && passed * intervals >= total * bounds.size()) {
      bounds.push_back(row[0]);
    }
  }
  bounds.push_back(totals.greatest);
  return bounds;
}

}  // namespace

ColumnStatistics collect_statistics(ColumnStatistics statistics, Collection collection,
                                    StatementRunner& runner) {
  const bool has_histogram = collection.values.columns.size() == 1;
  const bool is_sampled = collection.sample_percent < 100;
  const uint32_t intervals = collection.intervals;
  const double rows_read = static_cast<double>(statistics.rows) * collection.sample_percent / 100;
  const int64_t stride =
      std::clamp<int64_t>(std::llround(rows_read) / kHistogramRows, 1, 1 << kBucketBits);
  StatisticsQueries queries(std::move(collection));
  queries.add_totals();
  queries.add_frequent_values();
  if (has_histogram) queries.add_histogram_values(stride);
  const std::vector<Outcome> outcomes = runner.run(queries.take_request());
  const Rows answer = rows_of(outcomes[0]);
  if (answer.empty()) return statistics;  // Only explained.

  const std::vector<Value>& row = answer[0];
  const Totals totals{.rows = is_sampled ? count_of(row[0]) : statistics.rows,
                      .known_rows = count_of(row[1]),
                      .values = count_of(row[2]),
                      .single_values = count_of(row[3]),
                      .least = row[4],
                      .greatest = row[5]};
  if (totals.rows == 0) return statistics;
  const double scale = static_cast<double>(statistics.rows) / static_cast<double>(totals.rows);
  statistics.distinct_values = distinct_values(totals, scale);
  statistics.null_rows = std::llround(static_cast<double>(totals.rows - totals.known_rows) * scale);
  statistics.frequent_values = frequent_values(rows_of(outcomes[1]), totals, scale);
  if (has_histogram && statistics.distinct_values > statistics.frequent_values.size()) {
    statistics.histogram =
        histogram(rows_of(outcomes[2]), stride, intervals, totals, statistics.frequent_values);
  }
  return statistics;
}

}  // namespace ampsim::pe
