// Turns a subquery into joins.
#include "pe/binder/subqueries/subquery.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "pe/binder/subqueries/decorrelation.hpp"
#include "pe/binder/trees/reusable.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = Subquery::Kind;
using logical::JoinKind;
using plans::AggregateFunction;

Expression unknown() {
  return expr::make_null(kBoolean);
}

Expression any_null(const Expressions& values, const ColumnSet& never_null) {
  Expressions tests;
  for (const Expression& value : values) {
    if (!is_never_null(value, never_null)) tests.push_back(call("is_null", value));
  }
  return expr::make_or(std::move(tests));
}

bool is_false(const Expression& condition) {
  return condition == expr::make_condition(false);
}

// Is the query an aggregate without keys, perhaps under a HAVING?
bool is_summary(const Node& root) {
  if (std::holds_alternative<logical::Filter>(root.operation)) return is_summary(root.inputs[0]);
  const auto* aggregate = std::get_if<logical::Aggregate>(&root.operation);
  return aggregate != nullptr && aggregate->keys.empty();
}

class SubqueryJoin {
 public:
  SubqueryJoin(Node& rows, Subquery subquery, ColumnMaker& ids)
      : rows_(rows), subquery_(std::move(subquery)), query_(subquery_.query), ids_(ids) {
    query_ = renumbered(std::move(query_), ids);
  }

  Expression value() {
    if (is_summary(query_.root)) return join_summary();
    decorrelate();
    if (subquery_.kind == Kind::Scalar) return join_single_row();
    if (can_use_extreme()) return compare_with_extreme();
    Expression is_unknown = join_unknown_test();
    Expression found = add_mark_join(rows_, std::move(query_.root), match(), ids_);
    return three_valued(std::move(found), std::move(is_unknown));
  }

  void filter(bool wanted) {
    Expression result;
    if (is_summary(query_.root)) {
      result = join_summary();
    } else if (decorrelate(); can_use_extreme()) {
      result = compare_with_extreme();
    } else {
      if (!wanted) {
        Expression is_unknown = join_unknown_test();
        add_filter(rows_, call("not", std::move(is_unknown)));
      }
      add_join(rows_, wanted ? JoinKind::Semi : JoinKind::Anti, std::move(query_.root), match());
      return;
    }
    add_filter(rows_, wanted ? std::move(result) : call("not", std::move(result)));
  }

 private:
  static Expression three_valued(Expression found, Expression is_unknown) {
    if (is_false(is_unknown)) return found;
    return expr::make_or({std::move(found), expr::make_and({std::move(is_unknown), unknown()})});
  }

  void decorrelate() {
    const ColumnSet outer = ids_of(rows_);
    if (!uses_any(query_.root, outer)) {
      if (subquery_.kind == Kind::Exists && !is_summary(query_.root)) {
        query_.root = logical::make_node(logical::Top{1}, std::move(query_.root));
      }
      return;
    }
    std::optional<Expressions> pulled = pull_up_correlation(query_.root, outer, ids_);
    correlation_ =
        expr::make_and(pulled ? std::move(*pulled) : join_to_domain(query_.root, rows_, ids_));
  }

  bool is_correlated() const {
    const ColumnSet outer = ids_of(rows_);
    return correlation_ != expr::make_condition(true) ||
           std::any_of(query_.columns.begin(), query_.columns.end(),
                       [&](const Expression& value) { return uses_any(value, outer); });
  }

  Expression test(const Expressions& values) const {
    if (subquery_.kind == Kind::Exists) return expr::make_condition(true);
    return compare(subquery_.comparison, subquery_.operands, values, subquery_.escape);
  }

  Expression match() const { return expr::make_and({correlation_, test(query_.columns)}); }

  // A summary has one row for each outer row, so its values are used like the outer row's own.
  Expression join_summary() {
    Expressions having;
    while (auto* filter = std::get_if<logical::Filter>(&query_.root.operation)) {
      having.push_back(std::move(filter->condition));
      query_.root = Node(std::move(query_.root.inputs[0]));
    }
    Expression has_row = expr::make_and(std::move(having));
    Expression result;
    if (subquery_.kind == Kind::Scalar) {
      result = has_row == expr::make_condition(true) ? query_.columns[0]
                                                     : only_if(has_row, query_.columns[0]);
    } else {
      Expression is_known = call("is_not_null", has_row);
      result = expr::make_and({std::move(is_known), std::move(has_row), test(query_.columns)});
    }

    decorrelate();
    const bool may_lack_row = correlation_ != expr::make_condition(true);
    Substitution counts;
    for (const auto& each : std::get<logical::Aggregate>(query_.root.operation).aggregates) {
      if (may_lack_row && is_count(each.call)) {
        counts.emplace(each.column.id, or_zero(each.column.reference()));
      }
    }
    substitute(result, counts);
    add_join(rows_, may_lack_row ? JoinKind::Left : JoinKind::Inner, std::move(query_.root),
             correlation_);
    return result;
  }

  Expression join_single_row() {
    Expression result = std::move(query_.columns[0]);
    const ColumnSet inner = ids_of(query_.root);
    if (!expr::propagates_null(result, [&](uint32_t column) { return inner.contains(column); })) {
      Expression present = add_column(query_.root, expr::make_integer(1), ids_);
      result = only_if(call("is_not_null", std::move(present)), std::move(result));
    }
    add_join(rows_, JoinKind::Single, std::move(query_.root), correlation_);
    return result;
  }

  // Joins one row of the counts of `values`' rows, of its known values, and of any `extra`
  // aggregate of them. Returns the extra one, and whether a comparison with some row is unknown.
  std::pair<Expression, Expression> join_counts(Query values,
                                                std::optional<AggregateFunction> extra) {
    logical::Aggregate summary;
    const auto add = [&](AggregateFunction function, const char* name) {
      plans::AggregateCall aggregate{function};
      if (function != AggregateFunction::CountRows) aggregate.argument = values.columns[0];
      const logical::Column column = ids_.make(aggregate.result_type(), name);
      summary.aggregates.push_back({column, std::move(aggregate)});
      return column.reference();
    };
    const Expression all = add(AggregateFunction::CountRows, "subquery_rows");
    const Expression known = add(AggregateFunction::Count, "subquery_values");
    Expression extreme = extra ? add(*extra, "subquery_extreme") : Expression();
    Expression operand_is_null = any_null(subquery_.operands, never_null_columns(rows_));
    add_cross_join(rows_, logical::make_node(std::move(summary), std::move(values.root)));
    return {std::move(extreme),
            expr::make_or(
                {call("<", known, all), expr::make_and({std::move(operand_is_null),
                                                        call(">", all, expr::make_integer(0))})})};
  }

  // x > ANY (...) needs only the least value, provided that it is least as x compares with it.
  bool can_use_extreme() const {
    const std::string& comparison = subquery_.comparison;
    if (subquery_.operands.size() != 1 || is_correlated()) return false;
    const Type& operand = subquery_.operands[0].type;
    const Type& value = query_.columns[0].type;
    const bool ordered_alike = (operand.is_numeric() && value.is_numeric()) ||
                               (operand.id == value.id && operand.collation() == value.collation());
    return ordered_alike && comparison != "<>" && (comparison[0] == '<' || comparison[0] == '>');
  }

  Expression compare_with_extreme() {
    const bool needs_least = subquery_.comparison[0] == '>';
    auto [extreme, is_unknown] = join_counts(
        std::move(query_), needs_least ? AggregateFunction::Min : AggregateFunction::Max);
    Expression beats = test({std::move(extreme)});
    Expression is_known = call("is_not_null", beats);
    return three_valued(expr::make_and({std::move(is_known), std::move(beats)}),
                        std::move(is_unknown));
  }

  // Returns whether the comparison with some row of the subquery is unknown. The joins that find
  // out are apart from the one that looks for a match, so that it keeps its plain equality.
  Expression join_unknown_test() {
    if (subquery_.kind == Kind::Exists) return expr::make_condition(false);
    const Expression null_operand = any_null(subquery_.operands, never_null_columns(rows_));
    const ColumnSet known_values = never_null_columns(query_.root);
    if (is_false(null_operand) && is_false(any_null(query_.columns, known_values))) {
      return null_operand;
    }
    const bool correlated = is_correlated();
    query_.columns.push_back(correlation_);
    const Reusable reusable(std::move(query_), ids_);
    // Leaves the next reading in query_ and correlation_.
    const auto read = [&] {
      query_ = reusable.read();
      correlation_ = std::move(query_.columns.back());
      query_.columns.pop_back();
    };
    const auto mark = [&](Expression condition) {
      condition = expr::make_and({std::move(condition), call("is_null", test(query_.columns))});
      Expression marked = add_mark_join(rows_, std::move(query_.root), std::move(condition), ids_);
      read();
      return marked;
    };

    read();
    if (correlated) return mark(correlation_);
    if (query_.columns.size() == 1) {
      Expression is_unknown = join_counts(std::move(query_), std::nullopt).second;
      read();
      return is_unknown;
    }
    // Only pairs with a NULL on one side need comparing: those with one in the subquery, and then
    // those with one in the operands, which a key that is NULL for all other rows picks out.
    add_filter(query_.root, any_null(query_.columns, {}));
    Expression by_value = mark(expr::make_condition(true));
    if (is_false(null_operand)) return by_value;
    const Expression one = expr::make_integer(1);
    Expression key = add_column(query_.root, one, ids_);
    Expression by_operand = mark(call("=", only_if(null_operand, one), std::move(key)));
    return expr::make_or({std::move(by_value), std::move(by_operand)});
  }

  Node& rows_;
  Subquery subquery_;
  Query& query_;
  ColumnMaker& ids_;
  Expression correlation_ = expr::make_condition(true);
};

}  // namespace

Expression join_subquery(Node& rows, Subquery subquery, ColumnMaker& ids) {
  return SubqueryJoin(rows, std::move(subquery), ids).value();
}

void filter_by_subquery(Node& rows, Subquery subquery, bool wanted, ColumnMaker& ids) {
  SubqueryJoin(rows, std::move(subquery), ids).filter(wanted);
}

Expression compare(const std::string& comparison, const Expressions& left, const Expressions& right,
                   const Expressions& escape) {
  if (left.size() != right.size()) {
    fail(left.size() < right.size() ? ErrorCode::TooManyValues : ErrorCode::TooFewValues,
         "A comparison has {} value(s) on its left but {} on its right.", left.size(),
         right.size());
  }
  if (comparison == "not like") return call("not", compare("like", left, right, escape));
  const auto test = [&](std::string_view function, size_t item) {
    Expressions arguments = list_of(left[item], right[item]);
    arguments.insert(arguments.end(), escape.begin(), escape.end());
    return expr::make_call(function, std::move(arguments));
  };
  Expression result = test(comparison, left.size() - 1);
  for (size_t item = left.size() - 1; item-- > 0;) {
    if (comparison == "<>") {
      result = expr::make_or({test("<>", item), std::move(result)});
    } else if (comparison == "=" || comparison == "like") {
      result = expr::make_and({test(comparison, item), std::move(result)});
    } else {
      result = expr::make_or({test(comparison.substr(0, 1), item),
                              expr::make_and({test("=", item), std::move(result)})});
    }
  }
  return result;
}

}  // namespace ampsim::pe::binder
