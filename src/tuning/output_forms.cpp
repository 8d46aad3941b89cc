#include "tuning/output_forms.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/result_writer.hpp"

namespace ampsim::tuning {

ResultSet result_of_rows(std::vector<ResultColumn> columns,
                         std::span<const std::vector<Value>> rows) {
  std::vector<Type> types;
  for (const ResultColumn& column : columns) types.push_back(column.type);
  return {std::move(columns), {Batch::of_values(types, rows)}};
}

std::string json_object_of(const StatementResult& statement) {
  std::ostringstream line;
  formats::write_json(statement, line);
  std::string object = line.str();
  object.pop_back();
  return object;
}

std::string json_text(const nlohmann::json& value, int indent) {
  return value.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ampsim::tuning
