#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pe/catalog/statistics.hpp"
#include "plans/segment.hpp"

// Expressions are kept as SQL text over the table's own columns, and bound when a statement needs
// them: that is their form on disk too, and CURRENT_DATE then means the statement's date.
namespace ampsim::pe {

struct TableColumn {
  std::string name;
  Type type;
  bool nullable = true;
  std::string format;
  std::optional<std::string> title;
  std::string default_value;  // Empty for none.
  bool uppercase = false;     // Text is stored in capitals.
  std::string compress;       // The whole COMPRESS phrase. Only SHOW TABLE reads it.
  std::string comment;

  bool operator==(const TableColumn&) const = default;
};

// A row is refused only if the condition is false, not if it is unknown.
struct CheckConstraint {
  std::string name;  // Empty if unnamed.
  std::string condition;

  bool operator==(const CheckConstraint&) const = default;
};

struct ForeignKey {
  std::string name;
  std::vector<uint32_t> columns;
  std::string parent_database;
  std::string parent_table;
  std::vector<std::string> parent_columns;
  bool enforced = true;  // False for REFERENCES WITH NO CHECK OPTION.

  bool operator==(const ForeignKey&) const = default;
};

// A RANGE_N, a CASE_N or another integer expression, giving 1 to `partitions`. A row for which it
// gives anything else cannot be stored.
struct PartitionLevel {
  std::string expression;
  uint64_t partitions = 0;

  bool operator==(const PartitionLevel&) const = default;
};

// How an index was declared.
enum class IndexOrigin : uint8_t { Index, PrimaryKey, UniqueConstraint };

struct SecondaryIndex {
  uint32_t number = 0;  // 4, 8, 12 and so on; the primary index is number 1.
  std::string name;
  std::vector<uint32_t> columns;
  bool unique = false;
  IndexOrigin origin = IndexOrigin::Index;

  bool operator==(const SecondaryIndex&) const = default;
};

// Only a permanent table's rows outlive the logon.
enum class TableKind : uint8_t { Permanent, Volatile, GlobalTemporary };

// What makes a table a join index.
struct JoinIndexDefinition {
  std::string query;
  std::string text;  // The whole CREATE statement.
  // The query's meaning depends on these, so they stay as they were when it was defined.
  std::string default_database;
  std::string user;
  bool ansi_mode = false;
  bool is_stored = true;  // If not, it has a form that is only recorded, and it holds no rows.

  bool operator==(const JoinIndexDefinition&) const = default;
};

struct TableName {
  std::string database;
  std::string name;

  bool operator==(const TableName&) const = default;
};

struct TableDefinition {
  std::string database;
  std::string name;
  TableKind kind = TableKind::Permanent;
  bool preserve_rows = true;  // False for ON COMMIT DELETE ROWS.
  std::vector<TableColumn> columns;
  bool multiset = false;
  std::vector<uint32_t> primary_index;  // Column positions; empty for NoPI.
  bool unique_primary_index = false;
  std::string primary_index_name;
  IndexOrigin primary_index_origin = IndexOrigin::Index;
  std::vector<PartitionLevel> partitioning;
  std::vector<SecondaryIndex> secondary_indexes;
  std::vector<CheckConstraint> checks;
  std::vector<ForeignKey> foreign_keys;
  std::vector<std::string> options;  // "NO FALLBACK" and the like. Only SHOW TABLE reads them.
  std::string comment;
  std::string error_table_for;  // In an error table: the full_name() of its data table.
  int64_t created_at = 0;       // Microseconds since 1970.
  std::optional<JoinIndexDefinition> join_index;
  std::vector<TableName> join_indexes;  // Those defined on it. Some may since have been dropped.

  std::string full_name() const { return database + "." + name; }
  std::optional<uint32_t> find_column(std::string_view column) const;
  // Fails, suggesting the nearest, if there is none.
  uint32_t column_position(std::string_view column) const;

  bool operator==(const TableDefinition&) const = default;
};

// The stored rows of a secondary index.
struct IndexRows {
  uint32_t number = 0;
  std::vector<plans::Segment> segments;
};

// What a COLLECT STATISTICS asked for, so that it can be shown and repeated. The one without
// expressions is the table's summary, which every collection renews.
struct StatisticsRequest {
  std::string name;
  std::vector<std::string> expressions;  // Column names, PARTITION, or any other expression.
  int64_t collected_at = 0;              // Microseconds since 1970.
  uint64_t rows = 0;
  double sample_percent = 100;  // 0 to let each collection choose.
  uint32_t intervals = 250;     // Of the histogram.

  bool operator==(const StatisticsRequest&) const = default;
};

// Immutable once the catalog holds it: a change makes a new Table, so a snapshot is a copy of
// pointers.
struct Table : TableDefinition {
  std::vector<plans::Segment> segments;
  std::vector<IndexRows> index_rows;
  std::vector<ColumnStatistics> statistics;
  std::vector<StatisticsRequest> statistics_requests;
  uint32_t index_number = 0;  // Not 0 only in what index_table() gives.

  uint64_t row_count() const;
  // Of a secondary index, or for 0 of the table itself.
  std::vector<plans::Segment>& segments_of(uint32_t number);
  // The table's own, then each index's.
  std::vector<plans::Segment> all_segments() const;
};

std::shared_ptr<Table> empty_table(const TableDefinition& definition);

// What a secondary index holds of each row: its own columns, then the rest of the primary index.
std::vector<uint32_t> index_columns(const Table& table, const SecondaryIndex& index);

// A secondary index as a table of those columns, whose primary index is the indexed ones. It has
// the name of the table that it belongs to. A non-unique index is only ordered by that hash: each
// entry is on the AMP of its row.
std::shared_ptr<const Table> index_table(const Table& table, const SecondaryIndex& index);

}  // namespace ampsim::pe
