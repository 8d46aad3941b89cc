#include "pe/statements/keys.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/statements/stored_sql.hpp"
#include "pe/statements/table_design.hpp"

namespace ampsim::pe {
namespace {

constexpr size_t kMaxIndexColumns = 64;
constexpr size_t kMaxSecondaryIndexes = 32;
constexpr uint32_t kIndexNumberStep = 4;

std::optional<std::vector<uint32_t>> primary_key(const Table& table) {
  if (table.primary_index_origin == IndexOrigin::PrimaryKey) return table.primary_index;
  for (const SecondaryIndex& index : table.secondary_indexes) {
    if (index.origin == IndexOrigin::PrimaryKey) return index.columns;
  }
  return std::nullopt;
}

bool is_unique(const Table& table, const std::vector<uint32_t>& columns) {
  if (table.unique_primary_index && same_columns(table.primary_index, columns)) return true;
  return std::any_of(table.secondary_indexes.begin(), table.secondary_indexes.end(),
                     [&](const SecondaryIndex& index) {
                       return index.unique && same_columns(index.columns, columns);
                     });
}

void add_key(Table& table, const syntax::IndexDefinition& key, const StatementContext& context) {
  const std::vector<uint32_t> columns = column_positions(table, key.columns);
  if (key.origin == IndexOrigin::PrimaryKey) {
    if (primary_key(table)) fail(kBadDefinition, "{} has two primary keys.", table.name);
    for (const uint32_t position : columns) table.columns[position].nullable = false;
  }
  if (table.primary_index_origin != IndexOrigin::Index ||
      !same_columns(columns, table.primary_index) || !covers_partitioning(table, context)) {
    add_secondary_index(table, key);
    return;
  }
  table.unique_primary_index = true;
  table.primary_index_origin = key.origin;
  if (!key.name.empty()) table.primary_index_name = key.name;
}

ForeignKey make_foreign_key(const Table& table, const syntax::ForeignKeyDefinition& definition,
                            const StatementContext& context) {
  ForeignKey key{definition.name,
                 column_positions(table, definition.columns),
                 context.database_for(definition.parent),
                 definition.parent.name,
                 definition.parent_columns,
                 definition.enforced};
  const bool is_own_parent = refers_to(key, table);
  // Like Teradata, take a declared relationship on trust even before its parent exists.
  if (!is_own_parent && !key.enforced && !exists(context.find_object(definition.parent)))
    return key;

  const TablePointer other = is_own_parent ? nullptr : context.table(definition.parent);
  const Table& parent = other ? *other : table;
  std::vector<uint32_t> parent_columns = column_positions(parent, key.parent_columns);
  if (parent_columns.empty()) parent_columns = primary_key(parent).value_or(parent.primary_index);
  if (parent_columns.size() != key.columns.size()) {
    fail(kBadDefinition, "The foreign key has {} columns, but the key of {} has {}.",
         key.columns.size(), parent.name, parent_columns.size());
  }
  if (key.enforced && !is_unique(parent, parent_columns)) {
    fail(kBadDefinition,
         "The referenced columns of {} have no unique index. Add one, or write REFERENCES WITH NO "
         "CHECK OPTION.",
         parent.name);
  }
  if (table.kind != TableKind::Permanent || parent.kind != TableKind::Permanent) {
    fail(kBadDefinition, "A volatile or temporary table can have no part in a foreign key.");
  }
  key.parent_table = parent.name;
  key.parent_columns = column_names(parent, parent_columns);
  return key;
}

}  // namespace

std::vector<uint32_t> column_positions(const Table& table, std::span<const std::string> names) {
  if (names.size() > kMaxIndexColumns) {
    fail(ErrorCode::LimitExceeded, "An index or a key has at most {} columns.", kMaxIndexColumns);
  }
  std::vector<uint32_t> positions;
  for (const std::string& name : names) {
    const uint32_t position = table.column_position(name);
    if (std::count(positions.begin(), positions.end(), position) > 0) {
      fail(ErrorCode::DuplicateColumnName, "The column {} is listed twice.", name);
    }
    positions.push_back(position);
  }
  return positions;
}

std::vector<std::string> column_names(const Table& table, std::span<const uint32_t> positions) {
  std::vector<std::string> names;
  for (const uint32_t position : positions) names.push_back(table.columns[position].name);
  return names;
}

bool same_columns(std::span<const uint32_t> left, std::span<const uint32_t> right) {
  return std::is_permutation(left.begin(), left.end(), right.begin(), right.end());
}

bool covers_partitioning(const Table& table, const StatementContext& context) {
  return changes::placing_columns(table, context).size() == table.primary_index.size();
}

const SecondaryIndex& add_secondary_index(Table& table, const syntax::IndexDefinition& index) {
  std::vector<SecondaryIndex>& indexes = table.secondary_indexes;
  if (indexes.size() == kMaxSecondaryIndexes) {
    fail(ErrorCode::LimitExceeded, "A table has at most {} secondary indexes.", indexes.size());
  }
  const std::vector<uint32_t> columns = column_positions(table, index.columns);
  for (const SecondaryIndex& other : indexes) {
    const bool is_repeat =
        index.name.empty() ? other.unique == index.unique && same_columns(other.columns, columns)
                           : same_name(other.name, index.name);
    if (!is_repeat) continue;
    fail(ErrorCode::IndexExists, "{} already has an index {}.", table.name,
         index.name.empty() ? "on these columns" : "named " + index.name);
  }
  const uint32_t number = (indexes.empty() ? 0 : indexes.back().number) + kIndexNumberStep;
  indexes.push_back({number, index.name, columns, index.unique, index.origin});
  return indexes.back();
}

void drop_secondary_index(Table& table, uint32_t number) {
  std::erase_if(table.secondary_indexes, [&](const auto& index) { return index.number == number; });
  std::erase_if(table.index_rows, [&](const auto& rows) { return rows.number == number; });
}

void add_constraints(Table& table, const syntax::TableElements& elements,
                     const StatementContext& context) {
  for (const syntax::IndexDefinition& key : elements.keys) add_key(table, key, context);
  for (const CheckConstraint& check : elements.checks) {
    bind_check(check, table, context);  // While its qualifiers can still be found wrong.
    table.checks.push_back({check.name, self_contained(check.condition, context.binder_context())});
  }
  for (const syntax::ForeignKeyDefinition& key : elements.foreign_keys) {
    table.foreign_keys.push_back(make_foreign_key(table, key, context));
  }
}

std::vector<TablePointer> child_tables(const Table& parent, const Catalog& catalog) {
  std::vector<TablePointer> children = catalog.tables();
  std::erase_if(children, [&](const TablePointer& child) {
    return child->full_name() == parent.full_name() ||
           std::none_of(
               child->foreign_keys.begin(), child->foreign_keys.end(),
               [&](const ForeignKey& key) { return key.enforced && refers_to(key, parent); });
  });
  return children;
}

bool refers_to(const ForeignKey& key, const Table& parent) {
  return same_name(key.parent_database, parent.database) &&
         same_name(key.parent_table, parent.name);
}

void check_references_to(const Table& parent, const Catalog& catalog) {
  for (const TablePointer& child : child_tables(parent, catalog)) {
    for (const ForeignKey& key : child->foreign_keys) {
      if (!key.enforced || !refers_to(key, parent)) continue;
      std::vector<uint32_t> columns;
      for (const std::string& name : key.parent_columns) {
        columns.push_back(parent.find_column(name).value_or(UINT32_MAX));
      }
      if (is_unique(parent, columns)) continue;
      fail(kBadDefinition, "A foreign key of {} needs this key of {}. Drop that first.",
           child->full_name(), parent.name);
    }
  }
}

}  // namespace ampsim::pe
