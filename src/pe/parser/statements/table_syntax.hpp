#pragma once

#include "pe/catalog/table.hpp"
#include "pe/parser/syntax.hpp"

// The statements that define tables, as they were written. Expressions are kept as their text.
namespace ampsim::pe::syntax {

struct ColumnDefinition {
  std::string name;
  TypeDescription description;
  std::optional<bool> nullable;
  std::optional<std::string> default_value;  // Empty for NO DEFAULT.
  bool system_default = false;               // WITH DEFAULT
  std::optional<std::string> compress;       // Empty for NO COMPRESS.
};

struct IndexDefinition {
  std::string name;
  std::vector<std::string> columns;
  bool unique = false;
  IndexOrigin origin = IndexOrigin::Index;
};

struct ForeignKeyDefinition {
  std::string name;
  std::vector<std::string> columns;
  ObjectName parent;
  std::vector<std::string> parent_columns;  // Empty for the parent's primary key.
  bool enforced = true;
};

// What stands between the parentheses. A column's constraints are listed with the table's.
struct TableElements {
  std::vector<ColumnDefinition> columns;
  std::vector<IndexDefinition> keys;
  std::vector<CheckConstraint> checks;
  std::vector<ForeignKeyDefinition> foreign_keys;
};

struct TableLayout {
  std::optional<IndexDefinition> primary_index;  // Without columns for NO PRIMARY INDEX.
  std::optional<std::vector<std::string>> partitioning;
  std::vector<IndexDefinition> secondary_indexes;
  std::optional<bool> preserve_rows;
  Span primary_index_span;
};

struct CreateTable {
  ObjectName name;
  TableKind kind = TableKind::Permanent;
  std::optional<bool> multiset;
  std::vector<std::string> options;
  TableElements elements;
  TableLayout layout;

  std::optional<ObjectName> source_table;
  std::optional<Query> source_query;
  bool with_data = false;
  bool with_statistics = false;
};

struct RenameColumn {
  std::string from;
  std::string to;
};

struct AlterTable {
  ObjectName name;
  std::vector<std::string> options;
  TableElements added;  // A column that exists is changed.
  std::vector<std::string> dropped_columns;
  std::vector<std::string> dropped_constraints;  // The empty name is every unnamed CHECK.
  std::vector<RenameColumn> renamed_columns;
  std::optional<std::vector<std::string>> primary_index;
  std::optional<bool> unique_primary_index;
  std::optional<std::vector<std::string>> partitioning;
};

struct CreateIndex {
  ObjectName table;
  std::vector<IndexDefinition> indexes;
};

struct DropIndex {
  ObjectName table;
  IndexDefinition index;  // Its name or its columns.
};

struct StatisticsTarget {
  std::string name;
  std::vector<std::string> expressions;  // A column is just its name.
  std::string index_name;                // Instead of the expressions.
};

// Without targets, each means all that have been collected.
struct CollectStatistics {
  ObjectName table;
  std::vector<StatisticsTarget> targets;
  std::optional<ObjectName> copy_from;
  bool summary_only = false;

  // What USING gives. Later collections repeat the first two, unless they are FOR CURRENT.
  std::optional<double> sample_percent;  // 0 to let the system choose.
  std::optional<uint32_t> intervals;
  bool for_current = false;
  std::optional<double> threshold_percent;
  std::optional<double> threshold_days;
};

struct DropStatistics {
  ObjectName table;
  std::vector<StatisticsTarget> targets;
};

}  // namespace ampsim::pe::syntax
