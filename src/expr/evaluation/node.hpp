#pragma once

#include <functional>
#include <span>

#include "expr/evaluator.hpp"

namespace ampsim::expr {

// One operator of a compiled expression.
class Node : public Evaluator {
 public:
  // A cheap node cannot fail, and runs on a whole batch faster than rows could be picked from it.
  // So it may run on rows whose result is not wanted.
  virtual bool is_cheap() const = 0;
};

using NodePointer = std::unique_ptr<Node>;

bool all_cheap(std::span<const NodePointer> nodes);

// What a kernel works on: one batch of a call's arguments.
struct Call {
  Type type;
  CastOptions options;
  std::vector<Type> argument_types;
  std::vector<Vector> arguments;
  size_t rows = 0;
  // The rows where some argument is NULL. They must raise no error, and their results are made
  // NULL afterwards. Empty if there are none, or if the function handles NULLs itself.
  Flags nulls;

  bool is_null(size_t row) const { return !nulls.empty() && nulls[row] != 0; }
};

using PreparedKernel = std::function<Vector(const Call&)>;

class Compiler {
 public:
  explicit Compiler(uint64_t seed) : seed_(seed) {}

  NodePointer compile(const Expression& expression);
  std::vector<NodePointer> compile(std::span<const Expression> expressions);

  // A node that evaluates `arguments` and hands them to `kernel`, with the type and traits of
  // `call`. The arguments need not be all of the call's.
  NodePointer apply(const Expression& call, std::span<const Expression> arguments,
                    PreparedKernel kernel);

  uint64_t seed() const { return seed_; }

 private:
  NodePointer compile_call(const Expression& call);

  uint64_t seed_;
  // Below a per-entry node, whose one column is all that its batches hold.
  bool per_entry_ = false;
};

}  // namespace ampsim::expr
