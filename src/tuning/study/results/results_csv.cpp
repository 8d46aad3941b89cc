#include <cmath>
#include <sstream>

#include "formats/result_writer.hpp"
#include "tuning/measures.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/study/results/results.hpp"

namespace ampsim::tuning::study {
namespace {

std::vector<std::string> figure_columns() {
  std::vector<std::string> keys;
  for (const Measure& measure : measures()) keys.emplace_back(measure.key);
  keys.insert(keys.end(), {"duplicating_steps", "redistributing_steps", "bytes_sent",
                           "spilled_bytes", "work_s", "exchange_s", "waiting_s"});
  return keys;
}

// Names each column where it gives its value. A table of no rows still has all its columns.
class Row {
 public:
  void add_text(const std::string& name, const std::string& text) {
    add(name, Type::varchar(kMaxTextLength), text.empty() ? Value() : Value::of_text(text));
  }

  // Seconds are given to the microsecond, which keeps exponents out. All other numbers are whole.
  void add_number(const std::string& name, std::optional<double> number) {
    const bool is_seconds = name.ends_with("_s");
    const double scaled = number.value_or(0) * (is_seconds ? 1e6 : 1);
    add(name, is_seconds ? Type::decimal(18, 6) : kBigInt,
        number ? Value::of_integer(std::llround(scaled)) : Value());
  }

  std::vector<ResultColumn> columns;
  std::vector<Value> values;

 private:
  void add(const std::string& name, const Type& type, Value value) {
    columns.push_back({name, type});
    values.push_back(std::move(value));
  }
};

Row row_of(const Results& results, const Cell& cell, const Measurement& taken) {
  Row row;
  row.add_number("run", cell.run + 1);
  row.add_text("script", results.study.scripts[cell.script].name);
  row.add_number("repeat", taken.repeat);
  for (const auto& [axis, value] : coordinates_of(results.point_of(cell)))
    row.add_text(axis, value);
  const bool has_run = taken.cores > 0;
  row.add_number("cores", has_run ? std::optional(taken.cores) : std::nullopt);
  row.add_text("oversubscribed", has_run ? fmt::format("{}", taken.oversubscribed) : "");
  row.add_number("error_code", taken.error_code);
  for (const std::string& key : figure_columns()) {
    const auto figure = taken.figures.find(key);
    row.add_number(key,
                   figure == taken.figures.end() ? std::nullopt : std::optional(figure->second));
  }
  if (results.network)
    row.add_number("predicted_elapsed_s", results.predicted_seconds(cell, taken));
  row.add_text("error", taken.error);
  return row;
}

}  // namespace

void write_results_csv(const Results& results, const StudyFolder& folder) {
  std::vector<std::vector<Value>> rows;
  for (const Cell& cell : results.cells) {
    for (const Measurement& taken : cell.repeats)
      rows.push_back(row_of(results, cell, taken).values);
  }
  std::ostringstream text;
  formats::write_csv(result_of_rows(row_of(results, {}, {}).columns, rows), text);
  folder.write("results.csv", text.str());
}

}  // namespace ampsim::tuning::study
