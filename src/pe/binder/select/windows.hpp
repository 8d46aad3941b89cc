#pragma once

#include <functional>

#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {

// The window functions of one SELECT. Those with one partition and order share a node.
class Windows {
 public:
  explicit Windows(ColumnMaker& ids) : ids_(ids) {}

  // Returns the column that will hold the result.
  Expression add(const Expressions& partition, std::vector<plans::SortKey> order,
                 plans::WindowCall call);

  const ColumnSet& columns() const { return columns_; }

  // `prepare` makes each expression fit `rows`, which it may extend.
  void apply(Node& rows, const std::function<void(Expression&)>& prepare);

 private:
  ColumnMaker& ids_;
  std::vector<logical::Window> windows_;
  ColumnSet columns_;
};

}  // namespace ampsim::pe::binder
