#include "tuning/comparison_data.hpp"

#include <sstream>

#include "tuning/measures.hpp"

namespace ampsim::tuning {
namespace {

std::string json_of(const Side& side) {
  std::ostringstream line;
  formats::write_json(side.total, line);
  std::string object = line.str();
  object.pop_back();
  return object;
}

std::vector<Value> row_of(const Comparison& comparison, const char* side_name, const Side& side) {
  const std::optional<Error>& error = side.total.error;
  std::vector<Value> row{Value::of_text(comparison.name), Value::of_text(side_name),
                         Value::of_text(comparison.same_result() ? "true" : "false"),
                         Value::of_integer(error ? static_cast<int>(error->code()) : 0)};
  for (const Measure& measure : measures()) {
    const double figure = measure.of(side.total.figures);
    row.push_back(measure.unit == Unit::Seconds ? Value::of_float(figure)
                                                : Value::of_integer(static_cast<Int128>(figure)));
  }
  return row;
}

}  // namespace

void write_json(const Comparison& comparison, std::ostream& out) {
  out << fmt::format(R"({{"name": {}, "same_result": {}, "before": {}, "after": {}}})",
                     formats::json_string(comparison.name), comparison.same_result(),
                     json_of(comparison.before), json_of(comparison.after))
      << '\n';
}

ResultSet as_rows(std::span<const Comparison> comparisons) {
  const Type text = Type::varchar(kMaxTextLength);
  ResultSet result{
      .columns = {{"name", text}, {"side", text}, {"same_result", text}, {"error_code", kInteger}}};
  for (const Measure& measure : measures()) {
    result.columns.push_back(
        {std::string(measure.key), measure.unit == Unit::Seconds ? kFloat : kBigInt});
  }
  std::vector<Type> types;
  for (const ResultColumn& column : result.columns) types.push_back(column.type);
  std::vector<std::vector<Value>> rows;
  for (const Comparison& comparison : comparisons) {
    rows.push_back(row_of(comparison, "before", comparison.before));
    rows.push_back(row_of(comparison, "after", comparison.after));
  }
  result.batches.push_back(Batch::of_values(types, rows));
  return result;
}

}  // namespace ampsim::tuning
