// Function calls, and the forms whose arguments are set off by keywords.
#include "core/text.hpp"
#include "pe/parser/rules.hpp"

namespace ampsim::pe::parser {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

Expression parse_cast(Cursor& cursor, const std::string& name) {
  Expression cast = make_call(cursor, name, parse_expression(cursor));
  cursor.expect("AS");
  cast.kind = Kind::Conversion;
  cast.description = std::make_shared<syntax::TypeDescription>(parse_conversion(cursor));
  return cast;
}

Expression parse_extract(Cursor& cursor) {
  if (!at_time_field(cursor) && !cursor.at_any({"TIMEZONE_HOUR", "TIMEZONE_MINUTE"})) {
    cursor.fail_expected("YEAR, MONTH, DAY, HOUR, MINUTE or SECOND");
  }
  std::string function = "extract_" + to_lower(cursor.next().text);
  cursor.expect("FROM");
  return make_call(cursor, std::move(function), parse_value(cursor));
}

Expression parse_substring(Cursor& cursor) {
  std::vector<Expression> arguments;
  arguments.push_back(parse_value(cursor));
  if (!cursor.accept(",")) cursor.expect("FROM");
  arguments.push_back(parse_value(cursor));
  if (cursor.accept_any({",", "FOR"})) arguments.push_back(parse_value(cursor));
  return make_node(cursor, Kind::Call, "substring", std::move(arguments));
}

Expression parse_position(Cursor& cursor) {
  Expression sought = parse_value(cursor);
  cursor.expect("IN");
  Expression text = parse_value(cursor);
  return make_call(cursor, "position", std::move(sought), std::move(text));
}

Expression parse_trim(Cursor& cursor) {
  std::string function = "trim";
  if (cursor.at_any({"LEADING", "TRAILING"})) {
    function = cursor.at("LEADING") ? "ltrim" : "rtrim";
    cursor.next();
  } else {
    cursor.accept("BOTH");
  }
  const bool text_is_next = cursor.accept("FROM");
  Expression first = parse_value(cursor);
  if (text_is_next || !cursor.accept("FROM")) return make_call(cursor, function, std::move(first));
  Expression text = parse_value(cursor);
  return make_call(cursor, function, std::move(text), std::move(first));
}

Expression parse_translate(Cursor& cursor, const std::string& name) {
  Expression text = parse_value(cursor);
  cursor.expect("USING");
  Expression translation{Kind::String, to_upper(cursor.expect_name("a translation name"))};
  Expression call = make_call(cursor, name, std::move(text), std::move(translation));
  if (cursor.accept("WITH ERROR")) call.arguments.push_back({Kind::Number, "1"});
  return call;
}

// The letters that syntax::Expression::Kind::CaseN describes.
std::string parse_extra_partitions(Cursor& cursor, const std::string& unmatched) {
  if (cursor.accept(unmatched + " OR UNKNOWN")) return "B";
  if (cursor.accept("UNKNOWN")) return "U";
  cursor.expect(unmatched);
  return cursor.accept(", UNKNOWN") ? "NU" : "N";
}

bool at_extra_partitions(const Cursor& cursor) {
  return cursor.at_any({"NO RANGE", "NO CASE", "UNKNOWN )"});
}

Expression parse_range(Cursor& cursor) {
  const auto parse_bound = [&] {
    return cursor.accept("*") ? Expression{Kind::Star} : parse_value(cursor);
  };
  std::vector<Expression> parts(3);
  parts[0] = parse_bound();
  if (cursor.accept("AND")) parts[1] = parse_bound();
  if (cursor.accept("EACH")) parts[2] = parse_value(cursor);
  return make_node(cursor, Kind::Range, "", std::move(parts));
}

Expression parse_partitions(Cursor& cursor, Kind kind) {
  const bool by_range = kind == Kind::RangeN;
  std::vector<Expression> arguments;
  if (by_range) {
    arguments.push_back(parse_value(cursor));
    cursor.expect("BETWEEN");
  }
  do {
    arguments.push_back(by_range ? parse_range(cursor) : parse_expression(cursor));
  } while (cursor.accept(",") && !at_extra_partitions(cursor));
  std::string extras;
  if (at_extra_partitions(cursor)) {
    extras = parse_extra_partitions(cursor, by_range ? "NO RANGE" : "NO CASE");
  }
  return make_node(cursor, kind, std::move(extras), std::move(arguments));
}

// Teradata's older ordered functions take their sort keys as arguments: CSUM(amount, day DESC).
// The window that they get here has no partition; the binder takes it from GROUP BY.
Expression parse_legacy_window(Cursor& cursor, const std::string& name) {
  const bool is_moving = name.starts_with('m');
  std::vector<Expression> arguments;
  for (int count = is_moving ? 2 : name == "rank" ? 0 : 1; count > 0; --count) {
    arguments.push_back(parse_value(cursor));
    cursor.expect(",");
  }
  Expression call = make_node(cursor, Kind::Call, name, std::move(arguments));
  call.window = std::make_shared<syntax::WindowSpecification>(syntax::WindowSpecification{
      .order = parse_order_items(cursor, name == "rank"), .is_legacy = true});
  return call;
}

std::optional<Expression> parse_special_form(Cursor& cursor, const std::string& name) {
  if (name == "cast" || name == "trycast") return parse_cast(cursor, name);
  if (name == "extract") return parse_extract(cursor);
  if (name == "substring" || name == "substr") return parse_substring(cursor);
  if (name == "position") return parse_position(cursor);
  if (name == "trim") return parse_trim(cursor);
  if (name == "translate" || name == "translate_chk") return parse_translate(cursor, name);
  if (name == "range_n") return parse_partitions(cursor, Kind::RangeN);
  if (name == "case_n") return parse_partitions(cursor, Kind::CaseN);
  if (name == "csum" || name == "msum" || name == "mavg" || name == "mdiff" || name == "quantile" ||
      (name == "rank" && !cursor.at(")"))) {
    return parse_legacy_window(cursor, name);
  }
  return std::nullopt;
}

}  // namespace

Expression parse_call(Cursor& cursor) {
  if (cursor.at("XMLAGG")) cursor.refuse("XMLAGG", "Concatenate rows with WITH RECURSIVE.");
  if (cursor.at("MLINREG"))
    cursor.refuse("MLINREG", "Use REGR_SLOPE and REGR_INTERCEPT with OVER.");
  const std::string name = to_lower(cursor.next().text);
  cursor.expect("(");
  if (std::optional<Expression> special = parse_special_form(cursor, name)) {
    cursor.expect(")");
    return std::move(*special);
  }

  const bool distinct = cursor.accept_any({"DISTINCT", "UNIQUE"});
  if (!distinct) cursor.accept("ALL");
  std::vector<Expression> arguments;
  if (cursor.accept("*")) {
    arguments.push_back({Kind::Star});
  } else if (!cursor.at(")")) {
    arguments.push_back(parse_expression(cursor));
  }
  const bool ignore_nulls = accept_null_treatment(cursor);
  while (cursor.accept(",")) arguments.push_back(parse_expression(cursor));
  cursor.expect(")");

  Expression call = make_node(cursor, Kind::Call, name, std::move(arguments));
  call.distinct = distinct;
  parse_call_suffix(cursor, call, ignore_nulls);
  return call;
}

}  // namespace ampsim::pe::parser
