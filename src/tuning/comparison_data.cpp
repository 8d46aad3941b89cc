#include "tuning/comparison_data.hpp"

#include "tuning/output_forms.hpp"

#include <ostream>

namespace ampsim::tuning {
namespace {

// A further member of an object, unless there are no items.
template <class Item, class Spell>
void write_array(std::string_view name, std::span<const Item> items, std::ostream& out,
                 Spell spell) {
  for (const Item& item : items) {
    out << (&item == items.data() ? fmt::format(R"(, "{}": [)", name) : ", ") << spell(item);
  }
  if (!items.empty()) out << ']';
}

std::vector<Value> row_of(const Comparison& comparison, const std::string& side_name,
                          const Side& side, bool same_result) {
  const std::optional<Error>& error = side.total.error;
  std::vector<Value> row{Value::of_text(comparison.name), Value::of_text(side_name),
                         Value::of_text(same_result ? "true" : "false"),
                         Value::of_integer(error ? static_cast<int>(error->code()) : 0)};
  for (const Measure& measure : measures()) row.push_back(measure.value(side.total.figures));
  return row;
}

}  // namespace

void write_json(const Comparison& comparison, std::span<const Verdict> verdicts,
                std::ostream& out) {
  out << fmt::format(R"({{"name": {}, "same_result": {}, "before": {}, "after": {})",
                     formats::json_string(comparison.name), comparison.same_result(),
                     json_object_of(comparison.before.total),
                     json_object_of(comparison.after.total));
  write_array("variants", std::span(comparison.variants), out, [](const Side& side) {
    return fmt::format(R"({{"title": {}, "same_result": {}, "figures": {}}})",
                       formats::json_string(side.title), side.differences.empty(),
                       json_object_of(side.total));
  });
  write_array("must_show", verdicts, out, [](const Verdict& verdict) {
    return fmt::format(R"({{"requirement": {}, "timed": {}, "met": {}}})",
                       formats::json_string(verdict.requirement), verdict.is_timed, verdict.met);
  });
  out << "}\n";
}

ResultSet as_rows(std::span<const Comparison> comparisons) {
  const Type text = Type::varchar(kMaxTextLength);
  std::vector<ResultColumn> columns{
      {"name", text}, {"side", text}, {"same_result", text}, {"error_code", kInteger}};
  for (const Measure& measure : measures()) {
    columns.push_back({std::string(measure.key), measure.type()});
  }
  std::vector<std::vector<Value>> rows;
  for (const Comparison& comparison : comparisons) {
    rows.push_back(row_of(comparison, "before", comparison.before, comparison.same_result()));
    rows.push_back(row_of(comparison, "after", comparison.after, comparison.same_result()));
    for (const Side& side : comparison.variants)
      rows.push_back(row_of(comparison, side.title, side, side.differences.empty()));
  }
  return result_of_rows(std::move(columns), rows);
}

}  // namespace ampsim::tuning
