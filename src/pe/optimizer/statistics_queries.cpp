#include "pe/optimizer/statistics_queries.hpp"

#include <algorithm>
#include <cmath>

#include "pe/binder/trees/build.hpp"

namespace ampsim::pe {
namespace {

using binder::call;
using binder::Expressions;
using expr::Expression;
using plans::AggregateFunction;

constexpr int64_t kSampleResolution = 1'000'000;
// Far more than are ever drawn. A limit tells the optimizer that they are few.
constexpr uint64_t kMostDrawnValues = 7000;

Expressions all_but_last(const logical::Query& query) {
  return {query.columns.begin(), query.columns.end() - 1};
}

Expression is_known(const Expressions& values) {
  Expressions tests;
  for (const Expression& value : values) tests.push_back(call("is_not_null", value));
  return expr::make_and(std::move(tests));
}

Expression is_sampled(double percent) {
  const int64_t limit = std::llround(percent / 100 * kSampleResolution);
  Expression draw = call("random", expr::make_integer(1), expr::make_integer(kSampleResolution));
  draw.value = Value::of_integer(0);  // One stream, whatever statements came before.
  return call("<=", std::move(draw), expr::make_integer(std::max<int64_t>(limit, 1)));
}

bool has_text(const Collection& collection) {
  return std::ranges::any_of(collection.values.columns, [](const Expression& value) {
    return value.type.representation() == Representation::Text;
  });
}

}  // namespace

StatisticsQueries::StatisticsQueries(Collection collection, bool by_fingerprint)
    : has_text_(has_text(collection)), request_{.columns = collection.ids} {
  logical::Query rows = std::move(collection.values);
  // Without a sample the table's row count gives the NULLs, which as a hot key would be slow.
  binder::add_filter(rows.root, collection.sample_percent < 100
                                    ? is_sampled(collection.sample_percent)
                                    : is_known(rows.columns));
  if (by_fingerprint) {
    rows.columns.push_back(expr::make_call("fingerprint", rows.columns));
    rows_ = std::make_shared<logical::Query>(
        binder::with_computed_columns(std::move(rows), request_.columns));
    rows = scan(rows_);
    rows.columns.erase(rows.columns.begin(), rows.columns.end() - 1);
  }
  logical::Query counts = binder::distinct(std::move(rows), request_.columns);
  counts.columns.push_back(add_call(std::get<logical::Aggregate>(counts.root.operation),
                                    {AggregateFunction::CountRows}, "COUNT(*)"));
  counts_ = std::make_shared<logical::Query>(std::move(counts));
}

void StatisticsQueries::add_totals() {
  logical::Query counts = scan(counts_);
  const Expression count = counts.columns.back();
  const Expression known_count = binder::only_if(is_known(all_but_last(counts)), count);
  const auto if_rows_are = [&](int64_t rows) {
    return binder::only_if(call("=", known_count, expr::make_integer(rows)), count);
  };
  logical::Aggregate totals;
  std::vector outputs{
      add_call(totals, {AggregateFunction::Sum, count}, "rows"),
      add_call(totals, {AggregateFunction::Sum, known_count}, "known_rows"),
      add_call(totals, {AggregateFunction::Count, known_count}, "values"),
      add_call(totals, {AggregateFunction::Count, if_rows_are(1)}, "single_values"),
      add_call(totals, {AggregateFunction::Count, if_rows_are(2)}, "double_values")};
  add_answer({logical::make_node(std::move(totals), std::move(counts.root)), std::move(outputs)},
             {});
}

void StatisticsQueries::add_frequent_values() {
  const auto by_count_and = [](const logical::Query& counts, const Expressions& ties) {
    std::vector<plans::SortKey> order{{counts.columns.back(), true}};
    for (const Expression& tie : ties) order.push_back({tie});
    return order;
  };
  logical::Query counts = scan(counts_);
  binder::add_filter(counts.root, rows_ ? call(">", counts.columns.back(), expr::make_integer(1))
                                        : is_known(all_but_last(counts)));
  logical::Top top{kFrequentValues, by_count_and(counts, identity_in(counts))};
  counts.root = logical::make_node(std::move(top), std::move(counts.root));
  counts = with_values(std::move(counts));
  std::vector<plans::SortKey> order = by_count_and(counts, all_but_last(counts));
  add_answer(std::move(counts), std::move(order));
}

void StatisticsQueries::add_histogram_values(int64_t stride) {
  logical::Query counts = scan(counts_);
  const Expression hash = expr::make_call("hashrow", identity_in(counts));
  const Expression draw = call("mod", call("hashbucket", hash), expr::make_integer(stride));
  binder::add_filter(counts.root, expr::make_and({is_known(all_but_last(counts)),
                                                  call("<", draw, counts.columns.back())}));
  if (rows_)
    counts.root = logical::make_node(logical::Top{kMostDrawnValues}, std::move(counts.root));
  counts = with_values(std::move(counts));
  std::vector<plans::SortKey> order = binder::ascending(counts.columns.front());
  add_answer(std::move(counts), std::move(order));
}

void StatisticsQueries::add_extremes() {
  logical::Query values = scan(rows_ ? rows_ : counts_);
  logical::Aggregate extremes;
  std::vector outputs{add_call(extremes, {AggregateFunction::Min, values.columns[0]}, "least"),
                      add_call(extremes, {AggregateFunction::Max, values.columns[0]}, "greatest")};
  add_answer({logical::make_node(std::move(extremes), std::move(values.root)), std::move(outputs)},
             {});
}

Expression StatisticsQueries::add_call(logical::Aggregate& aggregate,
                                       const plans::AggregateCall& function, std::string name) {
  aggregate.aggregates.push_back(
      {request_.columns.make(function.result_type(), std::move(name)), function});
  return aggregate.aggregates.back().column.reference();
}

logical::Query StatisticsQueries::scan(const SharedQuery& query) {
  std::vector<logical::Column> columns;
  for (const Expression& column : query->columns) {
    columns.push_back(request_.columns.make(column.type, column.name));
  }
  return {{logical::SharedScan{query, columns}}, binder::references(columns)};
}

// What draws a value and breaks its ties. It is the same whichever way text is grouped.
Expressions StatisticsQueries::identity_in(const logical::Query& counts) const {
  if (rows_ || !has_text_) return all_but_last(counts);
  return {expr::make_call("fingerprint", all_but_last(counts))};
}

// Puts the values in place of their fingerprint.
logical::Query StatisticsQueries::with_values(logical::Query counts) {
  if (!rows_) return counts;
  logical::Query rows = scan(rows_);
  binder::add_join(rows.root, logical::JoinKind::Inner, std::move(counts.root),
                   call("=", rows.columns.back(), counts.columns.front()));
  rows.columns.back() = counts.columns.back();
  return binder::distinct(std::move(rows), request_.columns);
}

void StatisticsQueries::add_answer(logical::Query query, std::vector<plans::SortKey> order) {
  request_.outputs.emplace_back(logical::Answer{std::move(query), std::move(order)});
}

}  // namespace ampsim::pe
