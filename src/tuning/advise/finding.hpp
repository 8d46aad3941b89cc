#pragma once

#include "core/statement_result.hpp"

namespace ampsim::tuning {

// A cure that a trial has proved: it gave the same result, and cost less.
struct Fix {
  std::string description;  // "Collect statistics on payment.merchant_id."
  std::string sql;          // What to do once, then what to run from now on.
  std::string gain;         // "8.2 times less work on the busiest AMP"
  // Where it rests on today's data, or changes a guarantee.
  std::vector<std::string> caveats;
  Figures after;  // Without what is done once.
};

// One trouble of one statement.
struct Finding {
  uint64_t query_id = 0;
  std::string statement;  // Its SQL, without the semicolon.
  std::string kind;       // "stale-statistics"
  std::string diagnosis;  // Plain sentences, with their evidence.
  uint32_t step = 0;      // The step to blame, numbered as in EXPLAIN; 0 for none.
  // Of the statements that the fix replaces, or without a fix of this one.
  Figures before;
  std::optional<Error> error;
  std::optional<Fix> fix;
  // Of advice on a primary index, which concerns this table more than the statement. As SQL.
  std::string table;
};

}  // namespace ampsim::tuning
