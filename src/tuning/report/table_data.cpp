#include "tuning/report/table_data.hpp"

#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/statistics.hpp"
#include "tuning/report/spread_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

// About as many bars as a small chart can tell apart.
constexpr uint64_t kMostTableGroups = 128;
// Counting so many takes a second or more.
constexpr uint64_t kRowsWorthMentioning = 10'000'000;

std::string column_list(const pe::Table& table, const std::vector<uint32_t>& columns) {
  return pe::parser::quoted_names(pe::column_names(table, columns));
}

json perm_data(const pe::Table& table, uint32_t amp_count, uint32_t group_size) {
  std::vector<AmpValue> bytes;
  for (uint32_t amp = 0; amp < amp_count; ++amp) bytes.push_back({amp});
  for (const plans::Segment& segment : table.all_segments()) {
    bytes[segment.amp].value += static_cast<double>(segment.counted_bytes);
  }
  return spread_data(bytes, group_size);
}

json indexes_data(const pe::Table& table) {
  json indexes = json::array();
  const auto add = [&](const pe::SecondaryIndex& index, json bytes) {
    indexes.push_back({{"number", index.number},
                       {"name", index.name},
                       {"columns", column_list(table, index.columns)},
                       {"unique", index.unique},
                       {"bytes", std::move(bytes)}});
  };
  if (!table.primary_index.empty()) {
    add({1, table.primary_index_name, table.primary_index, table.unique_primary_index}, nullptr);
  }
  for (const pe::SecondaryIndex& index : table.secondary_indexes) {
    uint64_t bytes = 0;
    for (const plans::Segment& segment : pe::index_table(table, index)->segments) {
      bytes += segment.counted_bytes;
    }
    add(index, bytes);
  }
  return indexes;
}

json statistics_data(const pe::Table& table) {
  json all = json::array();
  for (const pe::StatisticsRequest& request : table.statistics_requests) {
    json data{{"on", request.expressions},
              {"rows", request.rows},
              {"collected_ms", request.collected_at / 1000}};
    const pe::ColumnStatistics* counts =
        request.expressions.empty() ? nullptr : pe::statistics_of(request, table);
    if (counts != nullptr) {
      data["values"] = counts->distinct_values;
      data["nulls"] = counts->null_rows;
      if (!counts->frequent_values.empty()) data["mode_rows"] = counts->frequent_values[0].rows;
    }
    all.push_back(std::move(data));
  }
  return all;
}

// Null where there is nothing to count, or no statement may read the rows.
json hash_data(const pe::Table& table, pe::Session& session) {
  if (table.primary_index.empty() || table.join_index || table.row_count() == 0) return nullptr;
  if (table.row_count() >= kRowsWorthMentioning) {
    log(LogLevel::Info, "Counting the rows of each hash value of {}.", table.full_name());
  }
  const std::string sql = fmt::format(
      "SELECT CAST(COUNT(*) AS BIGINT), MAX(n) FROM "
      "(SELECT CAST(COUNT(*) AS BIGINT) AS n FROM {} GROUP BY HASHROW({})) AS hashes",
      pe::parser::quoted_name(table.database, table.name), column_list(table, table.primary_index));
  const StatementResult counted = std::move(session.execute({sql}).front());
  check_cancelled();
  if (counted.error) {
    log(LogLevel::Warning, "The rows of {} could not be counted. {}", table.full_name(),
        counted.error->what());
    return nullptr;
  }
  const Batch row = concatenate(counted.result.batches, std::vector{kBigInt, kBigInt});
  const auto number = [&](size_t column) {
    return static_cast<uint64_t>(row.column(column).value(0).integer());
  };
  return {{"values", number(0)}, {"most_rows", number(1)}};
}

}  // namespace

json table_data(const pe::Table& table, pe::Session& session) {
  const uint32_t group_size = group_size_for(session.amp_count(), kMostTableGroups);
  return {{"rows", table.row_count()},
          {"multiset", table.multiset},
          {"partitioned", !table.partitioning.empty()},
          {"created_ms", table.created_at / 1000},
          {"group_size", group_size},
          {"perm", perm_data(table, session.amp_count(), group_size)},
          {"hashes", hash_data(table, session)},
          {"indexes", indexes_data(table)},
          {"statistics", statistics_data(table)}};
}

}  // namespace ampsim::tuning
