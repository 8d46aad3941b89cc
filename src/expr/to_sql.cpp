#include <array>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "expr/partitioning.hpp"
#include "expr/values/print.hpp"

namespace ampsim::expr {
namespace {

// From the loosest binding to the tightest.
enum class Level : uint8_t {
  Or,
  And,
  Not,
  Comparison,
  Concatenation,
  Sum,
  Product,
  Power,
  Primary
};

struct Infix {
  std::string_view function;
  std::string_view spelling;
  Level level;
};

constexpr Infix kInfixes[] = {
    {"or", " OR ", Level::Or},
    {"and", " AND ", Level::And},
    {"=", " = ", Level::Comparison},
    {"<>", " <> ", Level::Comparison},
    {"<", " < ", Level::Comparison},
    {"<=", " <= ", Level::Comparison},
    {">", " > ", Level::Comparison},
    {">=", " >= ", Level::Comparison},
    {"is_not_distinct", " IS NOT DISTINCT FROM ", Level::Comparison},
    {"||", " || ", Level::Concatenation},
    {"+", " + ", Level::Sum},
    {"-", " - ", Level::Sum},
    {"*", " * ", Level::Product},
    {"/", " / ", Level::Product},
    {"mod", " MOD ", Level::Product},
    {"**", " ** ", Level::Power},
};

struct Phrase {
  std::string text;
  Level level = Level::Primary;
};

Phrase phrase_of(const Expression& expression);

std::string operand(const Expression& expression, Level needed) {
  const Phrase phrase = phrase_of(expression);
  return phrase.level < needed ? "(" + phrase.text + ")" : phrase.text;
}

std::string joined(std::span<const Expression> expressions) {
  std::string text;
  for (const Expression& expression : expressions)
    text += (text.empty() ? "" : ", ") + to_sql(expression);
  return text;
}

std::string quoted(std::string_view text) {
  std::string literal = "'";
  for (const char character : text) literal.append(character == '\'' ? 2 : 1, character);
  return literal + "'";
}

std::string interval_fields(const Type& type) {
  constexpr std::array kFields{"YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"};
  const char* first = kFields[static_cast<int>(type.first_field)];
  if (type.first_field == type.last_field) return first;
  return fmt::format("{} TO {}", first, kFields[static_cast<int>(type.last_field)]);
}

Phrase literal(const Value& value, const Type& type) {
  const std::string text = print_value(value, type);
  if (value.is_null()) return {text};
  if (type.is_character()) return {quoted(text)};
  if (type.is_binary()) return {quoted(text) + "XB"};
  switch (type.id) {
    case TypeId::Boolean: return {value.integer() != 0 ? "(1=1)" : "(1=0)"};
    case TypeId::Date: return {"DATE " + quoted(text)};
    case TypeId::Time: return {"TIME " + quoted(text)};
    case TypeId::Timestamp: return {"TIMESTAMP " + quoted(text)};
    case TypeId::Interval: return {fmt::format("INTERVAL '{}' {}", text, interval_fields(type))};
    case TypeId::Float: return {text.find('e') == text.npos ? text + "E0" : to_upper(text)};
    default: return {text};
  }
}

Phrase infix_phrase(const Expression& call, const Infix& infix) {
  std::string text = operand(call.arguments[0], infix.level);
  const auto tighter = static_cast<Level>(static_cast<int>(infix.level) + 1);
  for (const Expression& argument : std::span(call.arguments).subspan(1)) {
    text += std::string(infix.spelling) + operand(argument, tighter);
  }
  return {text, infix.level};
}

// An implicit conversion shows only where it changes how values compare, as from text to FLOAT.
Phrase cast_phrase(const Expression& call) {
  const Expression& value = call.arguments[0];
  const bool same_kind = value.type.is_character()
                             ? call.type.is_character()
                             : value.type.is_numeric() && call.type.is_numeric();
  if (!call.options.is_explicit && same_kind) return phrase_of(value);
  const std::string& format = call.options.format;
  return {fmt::format("{}({} AS {}{})", call.options.null_on_failure ? "TRYCAST" : "CAST",
                      to_sql(value), call.type.name(),
                      format.empty() ? "" : " FORMAT " + quoted(format))};
}

std::string case_text(std::span<const Expression> arguments) {
  std::string text = "CASE";
  for (; arguments.size() > 1; arguments = arguments.subspan(2)) {
    text += fmt::format(" WHEN {} THEN {}", to_sql(arguments[0]), to_sql(arguments[1]));
  }
  return fmt::format("{} ELSE {} END", text, to_sql(arguments[0]));
}

// What follows the tested value, or nothing if this is no such test.
std::string test_text(const Expression& call, std::string_view negation) {
  const std::span<const Expression> arguments = call.arguments;
  if (call.is_call("is_null")) return "IS NULL";
  if (call.is_call("is_not_null")) return "IS NOT NULL";
  if (call.is_call("in")) return fmt::format("{}IN ({})", negation, joined(arguments.subspan(1)));
  if (!call.is_call("like")) return {};
  return fmt::format("{}LIKE {}{}", negation, operand(arguments[1], Level::Concatenation),
                     arguments.size() > 2 ? " ESCAPE " + to_sql(arguments[2]) : "");
}

Phrase phrase_of(const Expression& expression) {
  if (expression.is_constant()) return literal(expression.value, expression.type);
  if (expression.is_column()) return {expression.name};
  for (const Infix& infix : kInfixes) {
    if (expression.is_call(infix.function)) return infix_phrase(expression, infix);
  }
  const std::span<const Expression> arguments = expression.arguments;
  const bool negation = expression.is_call("not");
  const Expression& test = negation ? arguments[0] : expression;
  if (const std::string text = test_text(test, negation ? "NOT " : ""); !text.empty()) {
    return {operand(test.arguments[0], Level::Concatenation) + " " + text, Level::Comparison};
  }
  if (negation) return {"NOT " + operand(arguments[0], Level::Primary), Level::Not};
  if (expression.is_call("negate"))
    return {"-" + operand(arguments[0], Level::Primary), Level::Sum};
  if (expression.is_call("cast")) return cast_phrase(expression);
  if (expression.is_call("case")) return {case_text(arguments)};
  if (expression.is_call("range_n") || expression.is_call("case_n"))
    return {partitioning_to_sql(expression)};
  if (expression.is_call("interval_between")) {
    return {fmt::format("({} - {}) {}", to_sql(arguments[0]), operand(arguments[1], Level::Product),
                        interval_fields(expression.type))};
  }
  const std::string name = to_upper(expression.name);
  if (constexpr std::string_view kExtract = "EXTRACT_"; name.starts_with(kExtract)) {
    return {fmt::format("EXTRACT({} FROM {})", name.substr(kExtract.size()), joined(arguments))};
  }
  return {fmt::format("{}({})", name, joined(arguments))};
}

}  // namespace

std::string to_sql(const Expression& expression) {
  return phrase_of(expression).text;
}

}  // namespace ampsim::expr
