#include "pe/binder/expressions/expressions.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "expr/evaluator.hpp"
#include "expr/function_names.hpp"
#include "pe/binder/expressions/function_names.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = syntax::Expression::Kind;

constexpr ErrorCode kSubqueryWidth{3607};

// The values of "(a, b)", or a single one.
Expressions bind_row(const syntax::Expression& syntax, Block& block) {
  if (syntax.kind == Kind::Row) return bind_values(syntax.arguments, block);
  return list_of(bind_value(syntax, block));
}

Field bind_subquery(const syntax::Expression& syntax, Block& block) {
  Subquery subquery;
  if (syntax.kind == Kind::Exists) subquery.kind = Subquery::Kind::Exists;
  if (syntax.kind == Kind::Any) {
    subquery.kind = Subquery::Kind::Any;
    subquery.comparison = syntax.text;
    subquery.operands = bind_row(syntax.arguments[0], block);
    subquery.escape = bind_values(std::span(syntax.arguments).subspan(1), block);
  }
  if (block.is_lone_expression) fail(ErrorCode::Syntax, "A subquery cannot be used here.");
  if (syntax.kind != Kind::Subquery && syntax.query->select && syntax.query->select->top) {
    fail(
        ErrorCode::TopMisuse,
        "TOP cannot be used in the subquery of IN, ANY, ALL or EXISTS. Put it in a derived table.");
  }
  Environment environment = block.environment;
  environment.outer = &block;
  Relation relation = bind_relation(*syntax.query, environment);
  const size_t wanted = std::max<size_t>(subquery.operands.size(), 1);
  if (syntax.kind == Kind::Exists) {
    relation.fields.clear();
  } else if (relation.fields.size() != wanted) {
    fail(kSubqueryWidth, "The subquery must select {} value(s), but selects {}.", wanted,
         relation.fields.size());
  }
  subquery.query = relation.take_query();
  Field field{block.subqueries.add(std::move(subquery), syntax.query->text)};
  if (syntax.kind == Kind::Subquery) field.format = relation.fields[0].format;
  return field;
}

Expression bind_parameter(const std::string& name, const Context& context) {
  std::vector<std::string> names;
  for (const Parameter& parameter : context.parameters) {
    if (same_name(parameter.name, name)) return parameter.value;
    names.push_back(parameter.name);
  }
  fail(ErrorCode::NoSuchColumn, "Parameter ':{}' does not exist.{}", name,
       suggest_nearest(name, names));
}

// Two spans of time, each a start and an end or a length, that share a moment.
Expression bind_overlaps(const syntax::Expression& syntax, Block& block) {
  Expressions starts;
  Expressions ends;
  for (const syntax::Expression& side : syntax.arguments) {
    Expressions span = bind_row(side, block);
    if (span.size() != 2) fail(ErrorCode::Syntax, "Each side of OVERLAPS must be (start, end).");
    if (span[1].type.id == TypeId::Interval) span[1] = call("+", span[0], span[1]);
    const Expression reversed =
        expr::make_or({call("is_null", span[0]), call("<", span[1], span[0])});
    starts.push_back(call("case", reversed, span[1], span[0]));
    ends.push_back(call("case", reversed, span[0], span[1]));
  }
  const auto starts_within = [&](size_t later, size_t earlier) {
    return expr::make_and({call(">", starts[later], starts[earlier]),
                           expr::make_or({call("<", starts[later], ends[earlier]),
                                          call("<", ends[later], ends[earlier])})});
  };
  const Expression ends_known =
      expr::make_or({call("=", ends[0], ends[1]), call("<>", ends[0], ends[1])});
  return expr::make_or({starts_within(0, 1), starts_within(1, 0),
                        expr::make_and({call("=", starts[0], starts[1]), ends_known})});
}

Expression bind_in_list(const syntax::Expression& syntax, Block& block) {
  if (syntax.arguments[0].kind != Kind::Row && syntax.arguments.size() > 1) {
    return expr::make_call("in", bind_values(syntax.arguments, block));
  }
  const Expressions row = bind_row(syntax.arguments[0], block);
  Expressions tests;
  for (size_t index = 1; index < syntax.arguments.size(); ++index) {
    tests.push_back(compare("=", row, bind_row(syntax.arguments[index], block)));
  }
  return expr::make_or(std::move(tests));
}

Expression bind_between(const syntax::Expression& syntax, Block& block) {
  const Expressions values = bind_values(syntax.arguments, block);
  return expr::make_and(
      list_of(call(">=", values[0], values[1]), call("<=", values[0], values[2])));
}

// Every TIME and TIMESTAMP is held in UTC, the session's zone.
Expression bind_at_time_zone(const syntax::Expression& syntax, Block& block) {
  Expressions values = bind_values(syntax.arguments, block);
  const Value& zone = values[1].value;
  if (zone != Value::of_integer(0) && zone != Value::of_text("GMT") &&
      zone != Value::of_text("UTC") && zone != Value::of_text("00:00")) {
    fail(ErrorCode::NotSupported,
         "AT with a time zone other than UTC is not supported. Add an INTERVAL instead.");
  }
  return std::move(values[0]);
}

bool is_comparison(const std::string& name) {
  return name == "=" || name.starts_with('<') || name.starts_with('>');
}

// The calls that have no entry of their own in the registry of functions.
std::optional<Expression> bind_special_call(const syntax::Expression& syntax, Block& block) {
  const std::string& name = syntax.text;
  const std::vector<syntax::Expression>& arguments = syntax.arguments;
  if (name == "between") return bind_between(syntax, block);
  if (name == "in") return bind_in_list(syntax, block);
  if (name == "overlaps") return bind_overlaps(syntax, block);
  if (name == "at time zone") return bind_at_time_zone(syntax, block);
  if (is_comparison(name) && arguments[0].kind == Kind::Row) {
    const Expressions left = bind_row(arguments[0], block);
    return compare(name, left, bind_row(arguments[1], block));
  }
  if (syntax.description) {
    const Expressions times = bind_values(arguments, block);
    return expr::make_difference(times[0], times[1], *syntax.description->type);
  }
  if (name == "grouping" && arguments.size() == 1) {
    return block.grouping.add_indicator(bind_value(arguments[0], block));
  }
  const bool reads_session = name.starts_with("current_") || name == "getqueryband";
  if (!reads_session || arguments.size() > 1) return std::nullopt;
  std::optional<int64_t> digits;
  if (!arguments.empty()) digits = bind_whole_number(arguments[0], block.context(), "A precision");
  return session_value(name, block.context(), digits);
}

// Is a number or date in this place written in its FORMAT?
bool takes_text(const std::string& function, size_t argument) {
  if (function == "||" || function == "concat") return true;
  for (const char* name : {"trim", "ltrim", "rtrim", "substring", "lpad", "rpad", "left", "right",
                           "upper", "lower", "like", "index", "oreplace", "character_length"}) {
    if (function == name) return argument == 0;
  }
  return false;
}

void check_function_name(const std::string& function) {
  const std::string name = to_upper(function);
  const std::vector<std::string>& scalars = expr::function_names();
  if (std::binary_search(scalars.begin(), scalars.end(), name)) return;
  std::vector<std::string> names = aggregate_names();
  for (const std::vector<std::string>& more : {window_function_names(), scalars}) {
    names.insert(names.end(), more.begin(), more.end());
  }
  fail(ErrorCode::NoMatchingFunction, "Function '{}' does not exist.{}", name,
       suggest_nearest(name, names));
}

Expression bind_function(const syntax::Expression& syntax, Block& block) {
  const std::string& name = syntax.text;
  check_function_name(name);
  if (syntax.distinct) fail(ErrorCode::Syntax, "DISTINCT cannot be used in {}.", to_upper(name));
  const size_t count = syntax.arguments.size();
  Expressions arguments;
  for (size_t index = 0; index < count; ++index) {
    const bool is_condition = name == "and" || name == "or" || name == "not" ||
                              (name == "case" && index % 2 == 0 && index + 1 < count);
    Expression (*bind)(const syntax::Expression&, Block&) = bind_value;
    if (is_condition) bind = bind_condition;
    if (takes_text(name, index)) bind = bind_text;
    arguments.push_back(bind(syntax.arguments[index], block));
  }
  if (name == "and") return expr::make_and(std::move(arguments));
  if (name == "or") return expr::make_or(std::move(arguments));
  if (name == "getquerybandvalue" && count == 2) {
    arguments.insert(arguments.begin(), *session_value("GETQUERYBAND", block.context()));
  }
  if (name == "hashamp" || name == "hashbakamp") {
    arguments.push_back(expr::make_integer(block.context().amp_count));
  }
  return expr::make_call(name, std::move(arguments), block.context().rounding);
}

Field bind_call(const syntax::Expression& syntax, Block& block) {
  if (syntax.window || needs_window(syntax.text)) return {bind_window(syntax, block)};
  if (is_aggregate(syntax.text)) return bind_aggregate(syntax, block);
  std::optional<Expression> value = bind_special_call(syntax, block);
  if (!value) value = bind_function(syntax, block);
  // BETWEEN, NULLIF and others repeat an argument, so nested ones multiply.
  checked_size(*value);
  return {std::move(*value)};
}

}  // namespace

Field bind_field(const syntax::Expression& syntax, Block& block) {
  const Descent descent(block.environment.statement, 1);
  switch (syntax.kind) {
    case Kind::Column: return block.resolve_column(syntax);
    case Kind::Call: return bind_call(syntax, block);
    case Kind::Conversion: return bind_conversion(syntax, block);
    case Kind::Subquery:
    case Kind::Exists:
    case Kind::Any: return bind_subquery(syntax, block);
    case Kind::RangeN:
    case Kind::CaseN: return {bind_partitioning(syntax, block)};
    case Kind::Parameter: return {bind_parameter(syntax.text, block.context()), syntax.text};
    case Kind::Default: fail(ErrorCode::Syntax, "DEFAULT can only be a column's whole new value.");
    case Kind::Star: fail(ErrorCode::Syntax, "A * can only be a select item or in COUNT(*).");
    case Kind::Row: fail(ErrorCode::Syntax, "A list in parentheses stands where one value should.");
    default: return {bind_literal(syntax, block.context())};
  }
}

Expression bind_value(const syntax::Expression& syntax, Block& block) {
  Expression value = bind_field(syntax, block).value;
  if (value.type == kBoolean) {
    fail(ErrorCode::Syntax, "The condition {} stands where a value should. Put it in a CASE.",
         expr::to_sql(value));
  }
  return value;
}

Expression bind_condition(const syntax::Expression& syntax, Block& block) {
  if (syntax.kind == Kind::Null) return expr::make_null(kBoolean);
  Expression condition = bind_field(syntax, block).value;
  if (condition.type != kBoolean) {
    fail(ErrorCode::Syntax,
         "The value {} stands where a condition should. Compare it with another.",
         expr::to_sql(condition));
  }
  return condition;
}

Expressions bind_values(std::span<const syntax::Expression> list, Block& block) {
  Expressions values;
  for (const syntax::Expression& each : list) values.push_back(bind_value(each, block));
  return values;
}

int64_t bind_whole_number(const syntax::Expression& syntax, const Context& context,
                          std::string_view what) {
  const Expression value = bind_value(syntax, context);
  if (value.type.is_numeric() && !expr::is_volatile(value)) {
    const Expression whole = cast_to(value, kBigInt);
    if (expr::evaluate_constant(call("=", whole, value)) == Value::of_integer(1)) {
      return static_cast<int64_t>(expr::evaluate_constant(whole).integer());
    }
  }
  fail(ErrorCode::BadArgument, "{} must be a whole number, not {}.", what, expr::to_sql(value));
}

}  // namespace ampsim::pe::binder
