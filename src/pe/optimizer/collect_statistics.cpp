#include "pe/optimizer/collect_statistics.hpp"

#include <algorithm>

#include "core/row_hash.hpp"
#include "expr/build.hpp"
#include "pe/dispatcher/statement_runner.hpp"

namespace ampsim::pe {
namespace {

using logical::Column;
using logical::Node;
using plans::AggregateFunction;

// Teradata's histogram has 250 intervals by default.
constexpr size_t kIntervals = 250;
constexpr uint64_t kFrequentValues = 100;
// The histogram is drawn from about this many rows.
constexpr int64_t kSampledRows = 20 * kIntervals;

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
  StatisticsQueries(const std::shared_ptr<const Table>& table,
                    const std::vector<uint32_t>& positions)
      : table_(table), positions_(positions) {
    logical::Aggregate counting;
    std::vector<Column> columns;
    Node rows = scan_known_rows(columns);
    auto query = std::make_shared<logical::Query>();
    for (const Column& column : columns) {
      counting.keys.push_back({make(column.type, column.name), column.reference()});
      query->columns.push_back(counting.keys.back().column.reference());
    }
    query->columns.push_back(add_call(counting, {AggregateFunction::CountRows}, "COUNT(*)"));
    query->root = logical::make_node(std::move(counting), std::move(rows));
    counts_ = std::move(query);
  }

  // The number of values and of rows that have one, and for one column the least and the greatest.
  void add_totals() {
    std::vector<Column> columns;
    Node counts = scan_counts(columns);
    logical::Aggregate totals;
    std::vector outputs{
        add_call(totals, {AggregateFunction::CountRows}, "values"),
        add_call(totals, {AggregateFunction::Sum, columns.back().reference()}, "rows")};
    if (positions_.size() == 1) {
      outputs.push_back(
          add_call(totals, {AggregateFunction::Min, columns[0].reference()}, "least"));
      outputs.push_back(
          add_call(totals, {AggregateFunction::Max, columns[0].reference()}, "greatest"));
    }
    add_answer(logical::make_node(std::move(totals), std::move(counts)), std::move(outputs), {});
  }

  // The values, then their count.
  void add_frequent_values() {
    std::vector<Column> columns;
    Node counts = scan_counts(columns);
    std::vector<plans::SortKey> order{{columns.back().reference(), true}};
    for (size_t index = 0; index < positions_.size(); ++index) {
      order.push_back({columns[index].reference()});
    }
    add_answer(logical::make_node(logical::Top{kFrequentValues, order}, std::move(counts)),
               references_to(columns), order);
  }

  // Values with their counts, in order. Each is drawn with a chance in proportion to its rows, by
  // its hash, so the sample is the same at every AMP count.
  void add_sample(int64_t stride) {
    std::vector<Column> columns;
    Node counts = scan_counts(columns);
    const expr::Expression bucket =
        expr::make_call("hashbucket", {expr::make_call("hashrow", {columns[0].reference()})});
    expr::Expression is_drawn = expr::make_call(
        "<",
        {expr::make_call("mod", {bucket, expr::make_integer(stride)}), columns[1].reference()});
    add_answer(logical::make_node(logical::Filter{std::move(is_drawn)}, std::move(counts)),
               references_to(columns), {{columns[0].reference()}});
  }

  logical::Request take_request() { return std::move(request_); }

 private:
  Column make(const Type& type, std::string name) {
    return request_.columns.make(type, std::move(name));
  }

  static std::vector<expr::Expression> references_to(const std::vector<Column>& columns) {
    std::vector<expr::Expression> references;
    for (const Column& column : columns) references.push_back(column.reference());
    return references;
  }

  expr::Expression add_call(logical::Aggregate& aggregate, const plans::AggregateCall& call,
                            std::string name) {
    aggregate.aggregates.push_back({make(call.result_type(), std::move(name)), call});
    return aggregate.aggregates.back().column.reference();
  }

  Node scan_known_rows(std::vector<Column>& columns) {
    std::vector<expr::Expression> conditions;
    for (const uint32_t position : positions_) {
      const TableColumn& column = table_->columns[position];
      columns.push_back(make(column.type, column.name));
      conditions.push_back(expr::make_call("is_not_null", {columns.back().reference()}));
    }
    return logical::make_node(logical::Filter{expr::make_and(std::move(conditions))},
                              Node{logical::TableScan{table_, "", columns, positions_}});
  }

  Node scan_counts(std::vector<Column>& columns) {
    for (const expr::Expression& column : counts_->columns) {
      columns.push_back(make(column.type, column.name));
    }
    return {logical::SharedScan{counts_, columns}};
  }

  void add_answer(Node root, std::vector<expr::Expression> columns,
                  std::vector<plans::SortKey> order) {
    request_.outputs.emplace_back(
        logical::Answer{{std::move(root), std::move(columns)}, std::move(order)});
  }

  std::shared_ptr<const Table> table_;
  std::vector<uint32_t> positions_;
  logical::Request request_;
  std::shared_ptr<const logical::Query> counts_;
};

// Unless they are all there are, only values well above the average are worth naming.
std::vector<FrequentValue> frequent_values(Rows rows, uint64_t known_rows, uint64_t distinct) {
  std::vector<FrequentValue> frequent;
  for (std::vector<Value>& values : rows) {
    const uint64_t count = count_of(values.back());
    if (distinct > kFrequentValues && count < 2 * (known_rows / distinct)) break;
    values.pop_back();
    frequent.push_back({std::move(values), count});
  }
  return frequent;
}

std::vector<Value> histogram(Rows sample, int64_t stride, const Value& least, const Value& greatest,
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
  std::vector<Value> bounds{least};
  double passed = 0;
  for (const auto& row : sample) {
    passed += weight_of(row);
    while (bounds.size() < kIntervals && passed * kIntervals >= total * bounds.size()) {
      bounds.push_back(row[0]);
    }
  }
  bounds.push_back(greatest);
  return bounds;
}

}  // namespace

ColumnStatistics collect_statistics(const std::shared_ptr<const Table>& table,
                                    std::vector<uint32_t> columns, StatementRunner& runner) {
  std::ranges::sort(columns);
  ColumnStatistics statistics{.columns = columns, .rows = table->row_count()};
  const int64_t stride = std::clamp<int64_t>(statistics.rows / kSampledRows, 1, 1 << kBucketBits);
  StatisticsQueries queries(table, columns);
  queries.add_totals();
  queries.add_frequent_values();
  if (columns.size() == 1) queries.add_sample(stride);
  const std::vector<Outcome> outcomes = runner.run(queries.take_request());
  const Rows totals = rows_of(outcomes[0]);
  if (totals.empty()) return statistics;  // Only explained.

  const uint64_t known_rows = count_of(totals[0][1]);
  statistics.distinct_values = count_of(totals[0][0]);
  statistics.null_rows = statistics.rows - known_rows;
  statistics.frequent_values =
      frequent_values(rows_of(outcomes[1]), known_rows, statistics.distinct_values);
  if (columns.size() == 1 && statistics.distinct_values > statistics.frequent_values.size()) {
    statistics.histogram = histogram(rows_of(outcomes[2]), stride, totals[0][2], totals[0][3],
                                     statistics.frequent_values);
  }
  return statistics;
}

}  // namespace ampsim::pe
