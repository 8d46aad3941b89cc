#include "expr/partitioning.hpp"

#include "core/text.hpp"
#include "expr/analysis.hpp"
#include "expr/functions/date_arithmetic.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

// The last argument of either call is its ExtraPartitions. Before that, CASE_N has its conditions,
// and RANGE_N the tested value and then four constants for each range.
namespace ampsim::expr {
namespace {

constexpr ErrorCode kBadRanges{5713};

enum RangeArgument : uint8_t { kStart, kEnd, kEndIsImplied, kEach, kArgumentsPerRange };

std::vector<std::span<const Expression>> ranges_of(const Expression& call) {
  std::vector<std::span<const Expression>> ranges;
  for (size_t first = 1; first + kArgumentsPerRange < call.arguments.size();
       first += kArgumentsPerRange) {
    ranges.push_back(std::span(call.arguments).subspan(first, kArgumentsPerRange));
  }
  return ranges;
}

ExtraPartitions extras_of(const Expression& call) {
  return static_cast<ExtraPartitions>(call.arguments.back().value.integer());
}

ExtraNumbers extras_after(const Expression& call, int64_t listed) {
  switch (extras_of(call)) {
    case ExtraPartitions::NoMatch: return {listed + 1, {}};
    case ExtraPartitions::Unknown: return {{}, listed + 1};
    case ExtraPartitions::Separate: return {listed + 1, listed + 2};
    case ExtraPartitions::Shared: return {listed + 1, listed + 1};
    default: return {};
  }
}

Expression range_constant(const std::optional<Expression>& written, const Type& type) {
  if (!written) return make_null(type);
  if (!columns_of(*written).empty() || is_volatile(*written) || is_null_constant(*written)) {
    fail(kBadRanges, "RANGE_N: {} must be a constant other than NULL.", to_sql(*written));
  }
  return make_constant(evaluate_constant(make_cast(*written, type)), type);
}

Type bound_type(const Type& test) {
  if (test.is_character())
    return {.id = TypeId::VarChar, .length = kMaxTextLength, .unicode = true};
  if (test.is_integer()) return kBigInt;
  if (test.is_decimal()) return Type::decimal(kMaxDecimalDigits, test.scale);
  if (test.id == TypeId::Timestamp) return kFinestTimestamp;
  if (test.id != TypeId::Date)
    fail(kBadRanges, "RANGE_N cannot test a value of type {}.", test.name());
  return kDate;
}

Expression each_constant(const RangeClause& range, const Type& bound) {
  if (!range.each) return make_null();
  if (!range.start || range.ends_with_asterisk || bound.is_character()) {
    fail(kBadRanges, "RANGE_N: EACH cannot be used with * or with text.");
  }
  const Type& written = range.each->type;
  const bool interval = written.id == TypeId::Interval;
  if (interval ? bound.is_numeric() : bound.id == TypeId::Timestamp) {
    fail(kBadRanges, "RANGE_N: EACH {} does not suit the tested value.", to_sql(*range.each));
  }
  return range_constant(range.each, interval ? written : bound.is_numeric() ? bound : kInteger);
}

Expression number_or_null(const std::optional<int64_t>& number) {
  return number ? make_integer(*number) : make_null();
}

// The first condition that is true or unknown decides.
NodePointer compile_case_n(const Expression& call, Compiler& compiler) {
  const auto listed = static_cast<int64_t>(call.arguments.size()) - 1;
  const ExtraNumbers extras = extra_numbers(call);
  std::vector<Expression> branches;
  for (int64_t index = 0; index < listed; ++index) {
    branches.push_back(call.arguments[index]);
    branches.push_back(make_integer(index + 1));
    branches.push_back(make_call("is_null", {call.arguments[index]}));
    branches.push_back(number_or_null(extras.unknown));
  }
  branches.push_back(number_or_null(extras.no_match));
  return compiler.compile(make_call("case", std::move(branches)));
}

template <class Element>
Vector number_rows(const Call& call, const RangePartitions& ranges, const ExtraNumbers& extras) {
  const ArgumentReader<Element> values(call, 0);
  ResultWriter<std::optional<int64_t>> numbers(call.rows);
  for (size_t row = 0; row < call.rows; ++row) {
    if (call.arguments[0].is_null(row)) {
      numbers.write(row, extras.unknown);
    } else {
      const std::optional<int64_t> listed = ranges.partition_of(values[row]);
      numbers.write(row, listed ? listed : extras.no_match);
    }
  }
  return numbers.finish().with_tight_range();
}

NodePointer compile_range_n(const Expression& call, Compiler& compiler) {
  const RangePartitions ranges(call);
  const ExtraNumbers extras = extra_numbers(call);
  return compiler.apply(call, std::span(call.arguments).first(1), [=](const Call& values) {
    return values.arguments[0].is_text() ? number_rows<std::string_view>(values, ranges, extras)
                                         : number_rows<Int128>(values, ranges, extras);
  });
}

Expression type_partitioning(Expression call) {
  call.type = partition_count(call) > INT32_MAX ? kBigInt : kInteger;
  return call;
}

std::string range_to_sql(std::span<const Expression> range) {
  const auto bound = [](const Expression& value) {
    return value.value.is_null() ? "*" : to_sql(value);
  };
  std::string text = bound(range[kStart]);
  if (range[kEndIsImplied].value.integer() == 0) text += " AND " + bound(range[kEnd]);
  return range[kEach].value.is_null() ? text : text + " EACH " + to_sql(range[kEach]);
}

}  // namespace

Expression make_range_n(Expression test, std::vector<RangeClause> ranges, ExtraPartitions extras) {
  const Type bound = bound_type(test.type);
  std::vector<Expression> arguments = list_of(std::move(test));
  for (size_t index = 0; index < ranges.size(); ++index) {
    const RangeClause& range = ranges[index];
    const bool implied = !range.end && !range.ends_with_asterisk;
    const bool last = index + 1 == ranges.size();
    if (implied && last) fail(kBadRanges, "RANGE_N: the last range needs an end.");
    if ((!range.start && index > 0) || (range.ends_with_asterisk && !last)) {
      fail(kBadRanges, "RANGE_N: * can only start the first range or end the last.");
    }
    arguments.push_back(range_constant(range.start, bound));
    arguments.push_back(range_constant(implied ? ranges[index + 1].start : range.end, bound));
    arguments.push_back(make_integer(implied));
    arguments.push_back(each_constant(range, bound));
  }
  arguments.push_back(make_integer(static_cast<int>(extras)));
  return make_call("range_n", std::move(arguments));
}

Expression make_case_n(std::vector<Expression> conditions, ExtraPartitions extras) {
  for (Expression& condition : conditions) condition = make_and(list_of(std::move(condition)));
  conditions.push_back(make_integer(static_cast<int>(extras)));
  return make_call("case_n", std::move(conditions));
}

int64_t partition_count(const Expression& call) {
  const int64_t listed = call.is_call("case_n") ? static_cast<int64_t>(call.arguments.size()) - 1
                                                : RangePartitions(call).listed_count();
  const ExtraNumbers extras = extras_after(call, listed);
  return extras.unknown.value_or(extras.no_match.value_or(listed));
}

ExtraNumbers extra_numbers(const Expression& call) {
  if (call.is_call("case_n"))
    return extras_after(call, static_cast<int64_t>(call.arguments.size()) - 1);
  const RangePartitions ranges(call);
  ExtraNumbers extras = extras_after(call, ranges.listed_count());
  // The range * AND * takes NULL too.
  const RangePartitions::Span& first = ranges.spans().front();
  if (first.start.is_null() && first.end.is_null()) extras.unknown = 1;
  return extras;
}

Expression make_combined_number(Expression outer, Expression inner, int64_t count) {
  outer = make_call("-", list_of(make_cast(std::move(outer), kBigInt), make_integer(1)));
  outer = make_call("*", list_of(std::move(outer), make_integer(count)));
  return make_call("+", list_of(std::move(outer), std::move(inner)));
}

Expression make_level_number(Expression combined, int64_t stride, int64_t count) {
  const auto apply = [&](std::string_view operation, int64_t operand) {
    combined = make_call(operation, list_of(std::move(combined), make_integer(operand)));
  };
  apply("-", 1);
  apply("/", stride);
  apply("mod", count);
  apply("+", 1);
  return combined;
}

std::string partitioning_to_sql(const Expression& call) {
  std::string list;
  const auto add = [&](const std::string& item) { list += (list.empty() ? "" : ", ") + item; };
  const bool ranged = call.is_call("range_n");
  if (ranged) {
    for (const std::span<const Expression> range : ranges_of(call)) add(range_to_sql(range));
  } else {
    for (size_t index = 0; index + 1 < call.arguments.size(); ++index)
      add(to_sql(call.arguments[index]));
  }
  const ExtraNumbers extras = extras_after(call, 0);
  const bool shared = extras_of(call) == ExtraPartitions::Shared;
  if (extras.no_match)
    add(fmt::format("NO {}{}", ranged ? "RANGE" : "CASE", shared ? " OR UNKNOWN" : ""));
  if (extras.unknown && !shared) add("UNKNOWN");
  if (!ranged) return fmt::format("CASE_N({})", list);
  return fmt::format("RANGE_N({} BETWEEN {})", to_sql(call.arguments[0]), list);
}

RangePartitions::RangePartitions(const Expression& call) : type_(call.arguments[0].type) {
  const auto rises = [&](const Value& low, const Value& high, bool strictly) {
    return low.is_null() || high.is_null() || compare_values(low, high, type_) < (strictly ? 0 : 1);
  };
  for (const std::span<const Expression> range : ranges_of(call)) {
    Span span{range[kStart].value, range[kEnd].value, range[kEndIsImplied].value.integer() != 0};
    const bool follows =
        spans_.empty() || rises(spans_.back().end, span.start, !spans_.back().excludes_end);
    if (!follows || !rises(span.start, span.end, span.excludes_end)) {
      fail(kBadRanges, "RANGE_N: the ranges must rise and not overlap, but {} does not.",
           range_to_sql(range));
    }
    span.first_partition = ++listed_count_;
    if (const Expression& each = range[kEach]; !each.value.is_null()) {
      const bool interval = each.type.id == TypeId::Interval;
      span.steps_by_months = interval && counts_months(each.type);
      const bool days = interval && !span.steps_by_months && type_.id == TypeId::Date;
      const Int128 step = each.value.integer() / (days ? kMicrosPerDay : 1);
      const Int128 last = span.end.integer() - span.excludes_end;
      constexpr Int128 kMostPartitions = INT64_MAX / 2;
      if (step < 1 || step > INT64_MAX ||
          (last - span.start.integer()) / step > kMostPartitions - listed_count_) {
        fail(kBadRanges, "RANGE_N: the size in {} is out of range.", range_to_sql(range));
      }
      span.step = static_cast<int64_t>(step);
      listed_count_ += steps_into(span, last);
    }
    spans_.push_back(std::move(span));
  }
}

int64_t RangePartitions::steps_into(const Span& span, Int128 value) const {
  if (span.step == 0) return 0;
  if (!span.steps_by_months)
    return static_cast<int64_t>((value - span.start.integer()) / span.step);
  const auto month_of = [&](Int128 held) {
    const auto moment = static_cast<int64_t>(held);
    const CivilDate date =
        civil_of(type_.id == TypeId::Date ? static_cast<int32_t>(moment) : date_of(moment));
    return 12 * date.year + date.month;
  };
  const int months = month_of(value) - month_of(span.start.integer());
  const int64_t anniversary =
      change_date(static_cast<int64_t>(span.start.integer()), type_,
                  [&](int32_t date) { return add_months(date, months, MissingDay::Clamp); });
  return (months - (value < anniversary)) / span.step;
}

template <class Compare>
const RangePartitions::Span* RangePartitions::span_holding(Compare compare_with) const {
  const auto after = std::partition_point(spans_.begin(), spans_.end(), [&](const Span& span) {
    return span.start.is_null() || compare_with(span.start) >= 0;
  });
  if (after == spans_.begin()) return nullptr;
  const Span& span = after[-1];
  // An excluded end is the next span's start, so the search has already ruled it out.
  return span.end.is_null() || compare_with(span.end) <= 0 ? &span : nullptr;
}

std::optional<int64_t> RangePartitions::partition_of(Int128 value) const {
  const Span* span = span_holding(
      [&](const Value& bound) { return (value > bound.integer()) - (value < bound.integer()); });
  if (span == nullptr) return {};
  return span->first_partition + steps_into(*span, value);
}

std::optional<int64_t> RangePartitions::partition_of(std::string_view value) const {
  const Span* span = span_holding(
      [&](const Value& bound) { return compare_text(value, bound.text(), type_.collation()); });
  if (span == nullptr) return {};
  return span->first_partition;
}

std::vector<Function> partitioning_functions() {
  using enum Takes;
  return {
      {"range_n", {Any, any_number_of(Any)}, type_partitioning, compile_range_n, kHandlesNulls},
      {"case_n", {Any, any_number_of(Any)}, type_partitioning, compile_case_n, kHandlesNulls},
  };
}

}  // namespace ampsim::expr
