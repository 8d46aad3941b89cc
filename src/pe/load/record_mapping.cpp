#include "pe/load/record_mapping.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "pe/changes/row_sets.hpp"
#include "pe/load/file_query.hpp"
#include "pe/statements/context.hpp"

namespace ampsim::pe {
namespace {

plans::InputField field_for(const TableColumn& column, const Settings& settings) {
  return {column.name,
          column.type,
          column.nullable,
          {.truncation = settings.cut_long_text ? expr::Truncation::Cut : expr::Truncation::Fail,
           .format = column.format,
           .rounding = settings.round_halfway_up ? expr::Rounding::HalfAwayFromZero
                                                 : expr::Rounding::HalfToEven}};
}

uint32_t find_field(const std::vector<DefinedField>& fields, const std::string& name) {
  std::vector<std::string> names;
  for (const DefinedField& field : fields) {
    if (same_name(field.name, name)) return names.size();
    names.push_back(field.name);
  }
  fail(ErrorCode::NoSuchColumn, "No DEFINE names the field {}.{}", name,
       suggest_nearest(name, names));
}

changes::Positions inserted_columns(const Table& table, const FastLoadOptions& options) {
  changes::Positions positions;
  for (const std::string& name : options.columns) positions.push_back(table.column_position(name));
  if (positions.empty()) positions = changes::positions_from(0, table.columns.size());
  if (positions.size() != options.values.size()) {
    fail(options.values.size() < positions.size() ? ErrorCode::TooFewValues
                                                  : ErrorCode::TooManyValues,
         "The INSERT has {} values for {} columns.", options.values.size(), positions.size());
  }
  return positions;
}

RecordMapping map_defined_fields(const Table& table, const FastLoadOptions& options,
                                 const Settings& settings) {
  RecordMapping mapping;
  mapping.field_of_column.resize(table.columns.size());
  for (const DefinedField& field : options.fields)
    mapping.fields.push_back({field.name, kRecordText});

  const changes::Positions positions = inserted_columns(table, options);
  std::vector<bool> used(options.fields.size());
  for (size_t index = 0; index < positions.size(); ++index) {
    const InsertedField& value = options.values[index];
    const uint32_t field = find_field(options.fields, value.field);
    TableColumn column = table.columns[positions[index]];
    if (used[field]) {
      fail(ErrorCode::NotSupported,
           "Filling two columns from the field {} is not supported. "
           "Load one, and set the other with an UPDATE.",
           value.field);
    }
    if (std::exchange(mapping.field_of_column[positions[index]], field)) {
      fail(ErrorCode::DuplicateColumnName, "The INSERT names the column {} twice.", column.name);
    }
    used[field] = true;
    if (!value.format.empty()) column.format = value.format;
    mapping.fields[field] = field_for(column, settings);
    mapping.fields[field].null_text = options.fields[field].null_text;
  }
  return mapping;
}

}  // namespace

RecordMapping map_record(const Table& table, const FastLoadOptions& options,
                         const StatementContext& context) {
  if (!options.values.empty()) return map_defined_fields(table, options, context.settings);
  RecordMapping mapping;
  for (const TableColumn& column : table.columns) {
    mapping.field_of_column.emplace_back(mapping.fields.size());
    mapping.fields.push_back(field_for(column, context.settings));
  }
  return mapping;
}

}  // namespace ampsim::pe
