#pragma once

#include "pe/binder/trees/columns.hpp"

namespace ampsim::pe::binder {

// A bound subquery that is not yet part of a plan.
struct Subquery {
  enum class Kind : uint8_t { Scalar, Exists, Any };

  Kind kind = Kind::Scalar;
  Query query;
  // For Any: `operands` `comparison` a row of the query. LIKE may have an escape character.
  Expressions operands;
  std::string comparison;
  Expressions escape;
};

// Joins the subquery to `rows` without changing their number, and returns its value for each.
Expression join_subquery(Node& rows, Subquery subquery, ColumnMaker& ids);

// Keeps the rows for which an Exists or Any subquery is `wanted`, and not unknown.
void filter_by_subquery(Node& rows, Subquery subquery, bool wanted, ColumnMaker& ids);

// Also of two rows of values: (a, b) < (1, 2). "not like" is a comparison here.
Expression compare(const std::string& comparison, const Expressions& left, const Expressions& right,
                   const Expressions& escape = {});

}  // namespace ampsim::pe::binder
