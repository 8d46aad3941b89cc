#pragma once

#include <memory>

#include "core/batch.hpp"
#include "expr/expression.hpp"

namespace ampsim::expr {

// An expression made ready to run on batches of any size. It keeps caches between batches, so each
// AMP has its own. Only rows that SQL says are evaluated can raise an error.
class Evaluator {
 public:
  virtual ~Evaluator() = default;
  virtual Vector evaluate(const Batch& batch) = 0;
};

class Predicate {
 public:
  virtual ~Predicate() = default;
  // The rows for which the condition is true, in order.
  virtual Selection matching_rows(const Batch& batch) = 0;
};

// `seed` starts the stream of a volatile function; an AMP passes its own number.
std::unique_ptr<Evaluator> compile(const Expression& expression, uint64_t seed = 0);
std::unique_ptr<Predicate> compile_predicate(const Expression& condition, uint64_t seed = 0);

// For an expression without columns.
Value evaluate_constant(const Expression& expression);

}  // namespace ampsim::expr
