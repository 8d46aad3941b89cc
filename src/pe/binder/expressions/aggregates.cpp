#include "pe/binder/expressions/aggregates.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/binder/expressions/function_names.hpp"
#include "pe/binder/expressions/power_sums.hpp"

namespace ampsim::pe::binder {
namespace {

using plans::AggregateFunction;

Expression number(double value) {
  return expr::make_constant(Value::of_float(value), kFloat);
}

// NULL where there are too few rows, or no spread, to divide by.
Expression ratio(Expression dividend, const Expression& divisor) {
  return call("/", std::move(dividend), only_if(call(">", divisor, number(0)), divisor));
}

class Formulas {
 public:
  Formulas(const Expressions& arguments, const Aggregator& aggregator, const Context& context)
      : arguments_(arguments), aggregator_(aggregator), context_(context) {}

  Expression count() const {
    const bool counts_rows = arguments_.empty() || is_never_null(arguments_[0], {});
    return cast_to(counts_rows ? aggregator_.aggregate({})
                               : aggregate(AggregateFunction::Count, arguments_[0]),
                   context_.ansi_mode ? Type::decimal(kMaxDecimalDigits, 0) : kInteger);
  }

  Expression sum() const {
    const Expression value = summable();
    Type type = value.type;
    if (type.is_integer() && type != kBigInt) type = kInteger;
    if (type.is_decimal() && type.precision != 0) type.precision = kMaxDecimalDigits;
    Expression total = aggregate(AggregateFunction::Sum, value);
    return type.is_numeric() ? cast_to(std::move(total), type) : total;
  }

  Expression average() const {
    const Expression& argument = arguments_[0];
    const bool is_date = argument.type == kDate;
    const Expression epoch = expr::make_constant(Value::of_integer(0), kDate);
    const Expression value = is_date ? call("-", argument, epoch) : summable();
    Expression total = aggregate(AggregateFunction::Sum, value);
    if (value.type.is_numeric()) total = cast_to(std::move(total), kFloat);
    Expression mean = call("/", std::move(total), aggregate(AggregateFunction::Count, argument));
    if (is_date) return call("+", epoch, cast_to(call("floor", std::move(mean)), kInteger));
    return value.type.is_numeric() ? mean : cast_to(std::move(mean), argument.type);
  }

  Expression minimum() const { return aggregate(AggregateFunction::Min, arguments_[0]); }
  Expression maximum() const { return aggregate(AggregateFunction::Max, arguments_[0]); }

  Expression population_variance() const { return ratio(spread(0), rows()); }
  Expression sample_variance() const { return ratio(spread(0), rows(-1)); }
  Expression population_deviation() const { return call("sqrt", population_variance()); }
  Expression sample_deviation() const { return call("sqrt", sample_variance()); }

  Expression skew() const {
    return ratio(call("*", rows(), standardised_moment(3)), call("*", rows(-1), rows(-2)));
  }

  Expression kurtosis() const {
    const Expression scaled =
        ratio(call("*", call("*", rows(), rows(1)), standardised_moment(4)), rows(-1));
    const Expression excess =
        call("-", scaled, call("*", number(3), call("*", rows(-1), rows(-1))));
    return ratio(ratio(excess, rows(-2)), rows(-3));
  }

  // Of two arguments, the first is y and the second x.
  Expression population_covariance() const { return ratio(products(), rows()); }
  Expression sample_covariance() const { return ratio(products(), rows(-1)); }
  Expression correlation() const {
    return ratio(products(), call("sqrt", call("*", spread(0), spread(1))));
  }
  Expression pair_count() const {
    return cast_to(aggregate(AggregateFunction::Count, variable(0)), kInteger);
  }
  Expression mean_y() const { return mean(0); }
  Expression mean_x() const { return mean(1); }
  Expression spread_y() const { return spread(0); }
  Expression spread_x() const { return spread(1); }
  Expression products() const { return centred_products({1, 0}, {0, 1}); }
  Expression slope() const { return ratio(products(), spread(1)); }
  Expression intercept() const { return call("-", mean(0), call("*", slope(), mean(1))); }
  Expression determination() const {
    return only_if(call(">", spread(1), number(0)),
                   call("coalesce", ratio(call("*", slope(), products()), spread(0)), number(1)));
  }

  Expression median() const { return interpolate(number(0.5), false); }
  Expression continuous() const { return interpolate(fraction(), false); }
  Expression continuous_descending() const { return interpolate(fraction(), true); }
  Expression discrete() const { return pick(false); }
  Expression discrete_descending() const { return pick(true); }

 private:
  Expression aggregate(AggregateFunction function, Expression argument) const {
    return aggregator_.aggregate({function, std::move(argument)});
  }

  Expression summable() const {
    const Expression& value = arguments_[0];
    if (value.type.is_character()) return cast_to(value, kFloat);
    if (!value.type.is_numeric() && value.type.id != TypeId::Interval) {
      fail(ErrorCode::BadDateOperation, "Values of type {} cannot be added up.", value.type.name());
    }
    return value;
  }

  // An argument as FLOAT, and NULL where the other one is.
  Expression variable(size_t index) const {
    Expression value = cast_to(arguments_[index], kFloat);
    if (arguments_.size() == 1) return value;
    return only_if(call("is_not_null", arguments_[1 - index]), std::move(value));
  }

  Expression total(Expression value) const {
    return aggregate(AggregateFunction::Sum, std::move(value));
  }

  Expression rows(double added = 0) const {
    Expression count = cast_to(aggregate(AggregateFunction::Count, variable(0)), kFloat);
    return added == 0 ? count : call("+", std::move(count), number(added));
  }

  Expression mean(size_t index) const { return ratio(total(variable(index)), rows()); }

  // The sum of the products of two first powers, each less its mean.
  Expression centred_products(PowerSums::Powers first, PowerSums::Powers second) const {
    const PowerSums sums(arguments_, aggregator_, 2);
    return call("-", sums.of({first[0] + second[0], first[1] + second[1]}),
                call("*", sums.of(first), ratio(sums.of(second), rows())));
  }

  // The sum of squared distances from the mean. Rounding must not take it below zero.
  Expression spread(size_t index) const {
    PowerSums::Powers power{};
    power[index] = 1;
    return call("greatest", number(0), centred_products(power, power));
  }

  // The sum of ((x - mean) / deviation) ^ power, by the binomial theorem in Horner's form.
  Expression standardised_moment(int power) const {
    const PowerSums sums(arguments_, aggregator_, power);
    const Expression centre = ratio(sums.of({1, 0}), rows());
    Expression moment = rows();
    double coefficient = 1;
    for (int term = 1; term <= power; ++term) {
      coefficient = coefficient * (power - term + 1) / term;
      moment = call("-", call("*", number(coefficient), sums.of({term, 0})),
                    call("*", std::move(moment), centre));
    }
    return ratio(std::move(moment), call("**", sample_deviation(), number(power)));
  }

  Expression fraction() const {
    const Expression& value = arguments_[1];
    const Expression is_valid =
        expr::make_and({call(">=", value, number(0)), call("<=", value, number(1))});
    if (is_valid != expr::make_condition(true)) {
      fail(ErrorCode::BadArgument, "A percentile must be a constant from 0 to 1.");
    }
    return value;
  }

  // The number of values that are not NULL. In the order of position(), so that one window has
  // both.
  Expression value_count(bool descending) const {
    return aggregator_.window(
        {{arguments_[0], descending, false}},
        {plans::WindowFunction::Aggregate, {AggregateFunction::Count, arguments_[0]}});
  }

  Expression position(bool descending) const {
    return aggregator_.window({{arguments_[0], descending, false}},
                              {plans::WindowFunction::RowNumber});
  }

  // The two rows around the wanted position count by their nearness to it.
  Expression interpolate(Expression fraction, bool descending) const {
    const Expression wanted = call("+", number(1),
                                   call("*", cast_to(std::move(fraction), kFloat),
                                        call("-", value_count(descending), number(1))));
    const Expression weight =
        call("-", number(1), call("abs", call("-", position(descending), wanted)));
    return total(
        only_if(call(">", weight, number(0)), call("*", weight, cast_to(summable(), kFloat))));
  }

  Expression pick(bool descending) const {
    const Expression wanted =
        call("*", cast_to(value_count(descending), Type::decimal(19, 0)), fraction());
    return aggregate(descending ? AggregateFunction::Max : AggregateFunction::Min,
                     only_if(call(">=", position(descending), wanted), arguments_[0]));
  }

  const Expressions& arguments_;
  const Aggregator& aggregator_;
  const Context& context_;
};

struct Formula {
  std::string_view name;
  size_t arguments;
  Expression (Formulas::*make)() const;
};

constexpr auto kFormulas = std::to_array<Formula>({
    {"count", 1, &Formulas::count},
    {"sum", 1, &Formulas::sum},
    {"avg", 1, &Formulas::average},
    {"ave", 1, &Formulas::average},
    {"average", 1, &Formulas::average},
    {"min", 1, &Formulas::minimum},
    {"minimum", 1, &Formulas::minimum},
    {"max", 1, &Formulas::maximum},
    {"maximum", 1, &Formulas::maximum},
    {"var_pop", 1, &Formulas::population_variance},
    {"var_samp", 1, &Formulas::sample_variance},
    {"stddev_pop", 1, &Formulas::population_deviation},
    {"stddev_samp", 1, &Formulas::sample_deviation},
    {"skew", 1, &Formulas::skew},
    {"kurtosis", 1, &Formulas::kurtosis},
    {"covar_pop", 2, &Formulas::population_covariance},
    {"covar_samp", 2, &Formulas::sample_covariance},
    {"corr", 2, &Formulas::correlation},
    {"regr_count", 2, &Formulas::pair_count},
    {"regr_avgx", 2, &Formulas::mean_x},
    {"regr_avgy", 2, &Formulas::mean_y},
    {"regr_sxx", 2, &Formulas::spread_x},
    {"regr_syy", 2, &Formulas::spread_y},
    {"regr_sxy", 2, &Formulas::products},
    {"regr_slope", 2, &Formulas::slope},
    {"regr_intercept", 2, &Formulas::intercept},
    {"regr_r2", 2, &Formulas::determination},
    {"median", 1, &Formulas::median},
    {"percentile_cont", 2, &Formulas::continuous},
    {"percentile_cont desc", 2, &Formulas::continuous_descending},
    {"percentile_disc", 2, &Formulas::discrete},
    {"percentile_disc desc", 2, &Formulas::discrete_descending},
});

const Formula* find_formula(std::string_view name) {
  const auto* found = std::find_if(kFormulas.begin(), kFormulas.end(),
                                   [&](const Formula& formula) { return formula.name == name; });
  return found == kFormulas.end() ? nullptr : found;
}

}  // namespace

bool is_aggregate(std::string_view function) {
  return find_formula(function) != nullptr;
}

std::vector<std::string> aggregate_names() {
  std::vector<std::string> names;
  for (const Formula& formula : kFormulas) names.push_back(to_upper(formula.name));
  return names;
}

Expression lower_aggregate(const std::string& function, const Expressions& arguments,
                           const Aggregator& aggregator, const Context& context) {
  return (Formulas(arguments, aggregator, context).*find_formula(function)->make)();
}

Expressions bind_aggregate_arguments(const syntax::Expression& call, Block& block) {
  const size_t wanted = find_formula(call.text)->arguments;
  if (call.arguments.size() != wanted) {
    fail(ErrorCode::Syntax, "{} takes {}.", to_upper(call.text),
         call.text.starts_with("percentile") ? "a fraction, then WITHIN GROUP (ORDER BY a value)"
         : wanted == 1                       ? "one argument"
                                             : "two arguments");
  }
  const bool counts_rows = call.text == "count" && !call.distinct &&
                           call.arguments[0].kind == syntax::Expression::Kind::Star;
  return counts_rows ? Expressions() : bind_values(call.arguments, block);
}

Field bind_aggregate(const syntax::Expression& call, Block& block) {
  const Expressions arguments = bind_aggregate_arguments(call, block);
  Block& owner = block.owner_of(arguments);
  for (const Expression& argument : arguments) {
    if (uses_any(argument, owner.grouping.stand_ins())) {
      fail(ErrorCode::NestedAggregate, "Cannot nest aggregate operations: {} holds another.",
           to_upper(call.text));
    }
    owner.forbid_aggregates(argument, "An aggregate");
  }
  const auto refuse_distinct = [&] {
    if (call.distinct)
      fail(ErrorCode::Syntax, "DISTINCT cannot be used in {}.", to_upper(call.text));
  };
  if (arguments.size() > 1) refuse_distinct();

  const auto aggregate = [&](plans::AggregateCall part) {
    const bool ignores_repeats =
        part.function == AggregateFunction::Min || part.function == AggregateFunction::Max;
    if (!call.distinct || ignores_repeats) return owner.grouping.add(part, std::nullopt);
    if (part.function == AggregateFunction::CountRows) {
      part = {AggregateFunction::Count, arguments[0]};
    }
    return owner.grouping.add(part, arguments[0]);
  };
  const auto window = [&](std::vector<plans::SortKey> order, plans::WindowCall part) {
    refuse_distinct();
    return owner.grouping.add_window(std::move(order), std::move(part));
  };
  return {lower_aggregate(call.text, arguments, {aggregate, window}, block.context())};
}

}  // namespace ampsim::pe::binder
