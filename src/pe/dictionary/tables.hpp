#pragma once

#include "pe/dictionary/system_table.hpp"
#include "pe/statements/context.hpp"

// What the files of the dictionary need from each other.
namespace ampsim::pe::dictionary {

inline constexpr Type kTimestamp{.id = TypeId::Timestamp, .scale = 6};
inline constexpr Type kSeconds{.id = TypeId::Timestamp};

constexpr Type text_type(uint32_t length) {
  return {.id = TypeId::VarChar, .length = length, .unicode = true};
}

inline constexpr Type kName = text_type(128);
inline constexpr Type kCode = text_type(2);

std::vector<SystemTable> log_tables(const StatementContext& context);
std::vector<SystemTable> object_tables(const StatementContext& context);
std::vector<SystemTable> space_tables(const StatementContext& context);

// A table whose rows `make_rows` gives whole.
SystemTable table_of_rows(std::string name, std::vector<TableColumn> columns,
                          std::function<SystemRows(const SystemRead&)> make_rows);

// What the dictionary lists: all but databases and volatile tables.
std::vector<CatalogObject> lasting_objects(const StatementContext& context);

// NULL for no limit.
Value limit_share(std::optional<uint64_t> limit, uint32_t shares);

// Text is cut to the type's length, and a time to its precision.
Value fitted(Value value, const Type& type);

// For each AMP, the most spool that any logged step of the user held there.
std::vector<uint64_t> peak_spool(const std::string& user, const StatementContext& context);

}  // namespace ampsim::pe::dictionary
