#pragma once

#include "pe/binder/select/block.hpp"

// Binds the expressions of a block. Aggregates, windows and subqueries are handed to the block, and
// a column stands in for each.
namespace ampsim::pe::binder {

// A value or a condition.
Field bind_field(const syntax::Expression& syntax, Block& block);
// These two fail if they are given the other.
Expression bind_value(const syntax::Expression& syntax, Block& block);
Expression bind_condition(const syntax::Expression& syntax, Block& block);
Expressions bind_values(std::span<const syntax::Expression> list, Block& block);
// Of a constant. `what` starts the message if it is anything else.
int64_t bind_whole_number(const syntax::Expression& syntax, const Context& context,
                          std::string_view what);

// The parts of bind_field.
Field bind_conversion(const syntax::Expression& conversion, Block& block);
// An operand of || or a text function: a number or date that has a FORMAT is written in it.
Expression bind_text(const syntax::Expression& syntax, Block& block);
Expression bind_partitioning(const syntax::Expression& function, Block& block);
Expression bind_literal(const syntax::Expression& literal, const Context& context);
// CURRENT_DATE, USER and the like. `digits` is what CURRENT_TIME(n) gives.
std::optional<Expression> session_value(std::string_view name, const Context& context,
                                        std::optional<int64_t> digits = std::nullopt);
bool is_aggregate(std::string_view function);
Field bind_aggregate(const syntax::Expression& call, Block& block);
bool needs_window(std::string_view function);
Expression bind_window(const syntax::Expression& call, Block& block);

}  // namespace ampsim::pe::binder
