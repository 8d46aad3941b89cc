#pragma once

#include "pe/optimizer/estimates/estimator.hpp"
#include "pe/optimizer/placement.hpp"

namespace ampsim::pe::optimizer {

// A step in the making: a pipeline that has no sink yet, and what is known of its rows.
struct Stream {
  plans::Pipeline pipeline;
  std::vector<logical::Column> columns;
  Placement placement;
  Size size;
  // The source is a scan of a table with a primary index, and knows of no partitions.
  bool is_stored_by_hash = false;

  // Turns column ids into positions in this stream.
  Expression locate(Expression expression) const;
  std::vector<Expression> locate(std::vector<Expression> expressions) const;
  std::vector<plans::SortKey> locate(std::vector<plans::SortKey> keys) const;

  // Adds the stage only; the size is the caller's to estimate.
  void filter(Conditions conditions);
  // Replaces the columns.
  void project(const std::vector<logical::Definition>& definitions);
  void keep_only(const ColumnSet& needed);

  // Does it do no more than read, filter and project?
  bool is_plain_scan() const;
  // A column's value, if a plain scan of one row of values fixes it.
  std::optional<Expression> constant_at(uint32_t position) const;
  double row_bytes() const;
  double busiest_rows() const { return size.rows * placement.busiest_share; }
  // Of a stream that reads one.
  plans::SpoolId spool() const { return std::get<plans::SpoolScan>(pipeline.source).spool; }
};

// Filters and projections.
bool keeps_rows_in_place(const plans::Stage& stage);

std::vector<Type> types_of(const std::vector<logical::Column>& columns);

}  // namespace ampsim::pe::optimizer
