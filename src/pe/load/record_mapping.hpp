#pragma once

#include "pe/catalog/table.hpp"
#include "pe/load/load_request.hpp"

namespace ampsim::pe {

class StatementContext;

// Which field of a record fills which column. A field is read straight into its column's type, so
// that a value which does not convert rejects only its own record.
struct RecordMapping {
  std::vector<plans::InputField> fields;
  std::vector<std::optional<uint32_t>> field_of_column;  // Absent where the default applies.
};

RecordMapping map_record(const Table& table, const FastLoadOptions& options,
                         const StatementContext& context);

}  // namespace ampsim::pe
