#pragma once

#include <functional>

#include "pe/changes/derived_rows.hpp"
#include "pe/changes/store_rows.hpp"

namespace ampsim::pe::changes {

// Writes a table's delta, and in the same request those of its secondary and join indexes.
class DeltaWriter {
 public:
  // Can the delta change any of these columns of its table?
  using Touches = std::function<bool(const Positions&)>;

  // Adds the outputs, the table's own first so that its errors are the ones reported.
  void plan(Delta delta, const Touches& touches, logical::Request& request,
            StatementContext& context);

  // Applies what the request wrote. Returns the counts of the table itself.
  ChangeCounts apply(const std::vector<Outcome>& outcomes, StatementContext& context) const;

 private:
  struct Written {
    TablePointer table;
    size_t output = 0;
  };

  void plan_join_indexes(Delta& delta, const Touches& touches, logical::Request& request,
                         StatementContext& context);

  std::vector<Written> written_;
  std::vector<TablePointer> stale_join_indexes_;  // For which there is no delta.
};

// Of the table and its secondary indexes, without reading any.
void drop_rows(const Table& table, StatementContext& context);

// These compute an index anew from its tables.
void fill_index(const TablePointer& table, const SecondaryIndex& index, StatementContext& context);
void fill_join_index(const join_indexes::JoinIndex& index, StatementContext& context);

}  // namespace ampsim::pe::changes
