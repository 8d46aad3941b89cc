#pragma once

#include "pe/logical/request.hpp"

namespace ampsim::pe {

inline constexpr uint64_t kFrequentValues = 100;

struct Collection {
  logical::Query values;  // A row for each of the table's, with the columns to count.
  logical::ColumnMaker ids;
  double sample_percent = 100;
  uint32_t intervals = 1;
};

// Statistics are ordinary queries over one GROUP BY of the columns. Each call adds an answer.
//
// Text with many values is better grouped by its fingerprint. The strings then stay where they are,
// but for the few that the answers name.
class StatisticsQueries {
 public:
  StatisticsQueries(Collection collection, bool by_fingerprint);

  // One row: the rows read, those without a NULL, their values, and those that one and two rows
  // have.
  void add_totals();
  // The values, then their count. By fingerprint, those that one row has are left out.
  void add_frequent_values();
  // Values with their counts, in order. Each is drawn with a chance in proportion to its rows, by
  // its hash, so the sample is the same at every AMP count.
  void add_histogram_values(int64_t stride);
  // One row: the least value and the greatest.
  void add_extremes();

  logical::Request take_request() { return std::move(request_); }

 private:
  using SharedQuery = std::shared_ptr<const logical::Query>;

  expr::Expression add_call(logical::Aggregate& aggregate, const plans::AggregateCall& function,
                            std::string name);
  logical::Query scan(const SharedQuery& query);
  std::vector<expr::Expression> identity_in(const logical::Query& counts) const;
  logical::Query with_values(logical::Query counts);
  void add_answer(logical::Query query, std::vector<plans::SortKey> order);

  bool has_text_;
  logical::Request request_;
  SharedQuery rows_;    // Only by fingerprint: each row's values, then their fingerprint.
  SharedQuery counts_;  // Values or their fingerprint, then a count.
};

}  // namespace ampsim::pe
