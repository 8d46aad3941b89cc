#include "tuning/advise/evidence/partitions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/readable.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/statements/literal_text.hpp"
#include "tuning/advise/sql/rewrite.hpp"

namespace ampsim::tuning::advise {
namespace {

constexpr double kMostKeptShare = 0.7;
constexpr double kDenseShare = 0.2;
// More than a person would write.
constexpr size_t kMostRanges = 6;

enum CensusColumn : size_t { kNumber, kLeast, kGreatest, kRows, kValues };

// By where they begin in the text.
using ColumnNames = std::map<uint32_t, syntax::Expression>;

void add_columns(const syntax::Expression& expression, ColumnNames& columns) {
  if (expression.kind == syntax::Expression::Kind::Column)
    columns[expression.span.begin] = expression;
  for (const syntax::Expression& argument : expression.arguments) add_columns(argument, columns);
}

ColumnNames columns_in(const pe::PartitionLevel& level) {
  ColumnNames columns;
  add_columns(pe::parser::parse_expression(level.expression), columns);
  return columns;
}

// A row for each partition that has any, in order of their values.
Answer census(Scratch& scratch, const PartitionColumn& column,
              std::span<const Source* const> others, std::span<const std::string> conditions) {
  const Source& source = *column.field->source;
  std::string tables = table_sql(source);
  for (const Source* other : others) tables += ", " + table_sql(*other);
  return scratch.ask(fmt::format(
      "{0}SELECT {1}, MIN({2}), MAX({2}), CAST(COUNT(*) AS BIGINT), "
      "CAST(COUNT({2}) AS BIGINT) FROM {3} WHERE {4} GROUP BY 1 ORDER BY 2",
      with_clause(*source.block), column.level, column.field->sql(), tables, all_of(conditions)));
}

// Neighbouring partitions, by their places among those that are read.
struct Stretch {
  size_t first = 0;
  size_t last = 0;
  Value low;
  Value high;
};

void add_stretch(Stretch next, std::vector<Stretch>& stretches, size_t widest_gap,
                 const Type& type) {
  if (stretches.empty() || next.first > stretches.back().last + 1 + widest_gap) {
    return stretches.push_back(std::move(next));
  }
  Stretch& open = stretches.back();
  open.last = next.last;
  if (compare_values(next.high, open.high, type) > 0) open.high = std::move(next.high);
}

std::vector<Stretch> stretches_of(const Answer& read, const Answer& wanted) {
  std::map<Int128, const std::vector<Value>*> by_number;
  for (const std::vector<Value>& row : wanted.rows) {
    if (!row[kNumber].is_null() && !row[kLeast].is_null()) by_number[row[kNumber].integer()] = &row;
  }
  for (size_t gap = 0;; gap = 2 * gap + 1) {
    std::vector<Stretch> stretches;
    for (size_t place = 0; place < read.rows.size(); ++place) {
      const Value& number = read.rows[place][kNumber];
      const auto found = number.is_null() ? by_number.end() : by_number.find(number.integer());
      if (found == by_number.end()) continue;
      add_stretch({place, place, (*found->second)[kLeast], (*found->second)[kGreatest]}, stretches,
                  gap, read.types[kLeast]);
    }
    if (stretches.size() <= kMostRanges) return stretches;
  }
}

std::string range_test(std::span<const ValueRange> ranges, const std::string& column) {
  std::vector<std::string> tests;
  for (const auto& [low, high] : ranges) {
    tests.push_back(low == high    ? fmt::format("{} = {}", column, low)
                    : low.empty()  ? fmt::format("{} <= {}", column, high)
                    : high.empty() ? fmt::format("{} >= {}", column, low)
                                   : fmt::format("{} BETWEEN {} AND {}", column, low, high));
  }
  return tests.size() == 1 ? tests[0] : fmt::format("({})", fmt::join(tests, " OR "));
}

}  // namespace

std::string level_on(const pe::PartitionLevel& level, const std::string& name) {
  std::string text;
  size_t start = 0;
  for (const auto& [begin, column] : columns_in(level)) {
    text += level.expression.substr(start, begin - start) + name;
    start = column.span.end;
  }
  return text + level.expression.substr(start);
}

std::vector<PartitionColumn> partition_columns(const Source& source) {
  std::vector<PartitionColumn> found;
  for (const Field& field : source.fields) {
    if (field.stored() == nullptr) continue;
    const pe::Table& table = *field.stored()->source->table;
    for (const pe::PartitionLevel& level : table.partitioning) {
      const ColumnNames columns = columns_in(level);
      const auto is_field = [&](const ColumnNames::value_type& column) {
        return table.find_column(column.second.text) == field.position();
      };
      if (!columns.empty() && std::ranges::all_of(columns, is_field)) {
        found.push_back({&field, level_on(level, field.sql())});
      }
    }
  }
  return found;
}

std::string NeededPartitions::test(const std::string& column) const {
  const std::string in_range = range_test(ranges, column);
  return needs_null ? fmt::format("({} OR {} IS NULL)", in_range, column) : in_range;
}

bool NeededPartitions::is_dense() const {
  return rows_wanted >= kDenseShare * rows_in_partitions;
}

std::string NeededPartitions::phrase(const std::string& table) const {
  return fmt::format("reads {} of {} ({}), but the rows that it wants lie in {} of them",
                     readable_count(static_cast<double>(partitions_read), "partition"), table,
                     readable_count(rows_read, "row"),
                     readable_count(static_cast<double>(partitions)));
}

std::optional<NeededPartitions> needed_partitions(Scratch& scratch, const PartitionColumn& column,
                                                  std::span<const Source* const> others,
                                                  std::vector<std::string> conditions) {
  std::vector<Filter> known = filters_of(*column.field);
  std::erase_if(known, [](const Filter& filter) { return !filter.is_plain; });
  const std::vector<std::string> eliminating = sql_of(known);
  conditions.insert(conditions.end(), eliminating.begin(), eliminating.end());
  const Answer read = census(scratch, column, {}, eliminating);
  if (read.rows.size() < 2) return std::nullopt;
  const Answer wanted = census(scratch, column, others, conditions);

  NeededPartitions needed{.partitions = wanted.rows.size(), .partitions_read = read.rows.size()};
  for (size_t row = 0; row < read.rows.size(); ++row) needed.rows_read += read.number(row, kRows);
  for (size_t row = 0; row < wanted.rows.size(); ++row) {
    needed.rows_wanted += wanted.number(row, kRows);
    needed.needs_null |= wanted.number(row, kValues) < wanted.number(row, kRows);
  }
  const std::vector<Stretch> stretches = stretches_of(read, wanted);
  for (const Stretch& stretch : stretches) {
    for (size_t place = stretch.first; place <= stretch.last; ++place) {
      needed.rows_in_partitions += read.number(place, kRows);
    }
    // An end that reaches the table's own is left open, for the rows that are still to come.
    const Type& type = read.types[kLeast];
    needed.ranges.push_back(
        {stretch.first == 0 && stretch.low != stretch.high ? "" : pe::literal_of(stretch.low, type),
         stretch.last + 1 == read.rows.size() ? "" : pe::literal_of(stretch.high, type)});
  }
  if (stretches.empty() || needed.rows_in_partitions > kMostKeptShare * needed.rows_read) {
    return std::nullopt;
  }
  return needed;
}

Proposal name_partitions(const Field& field, const NeededPartitions& needed) {
  Rewrite rewrite(*field.source->block->outline);
  rewrite.add_filter(field, [&](const std::string& column) { return needed.test(column); });
  return {.description = fmt::format("Name the partitions with a filter on the bare column: {}.",
                                     needed.test(field.name)),
          .statements = {rewrite.statement()},
          .caveats = {rests_on_data("the wanted rows all lie within these literal bounds")}};
}

}  // namespace ampsim::tuning::advise
