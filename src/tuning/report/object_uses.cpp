#include "tuning/report/object_uses.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "pe/statements/show.hpp"
#include "tuning/report/table_data.hpp"

namespace ampsim::tuning {
namespace {

using nlohmann::json;

// A way, and an index.
using Ways = std::set<std::pair<std::string_view, uint32_t>>;

std::string full_name_of(const pe::LoggedObject& object) {
  return object.database + "." + object.name;
}

const char* kind_in_words(std::string_view kind) {
  if (kind == "Tab") return "table";
  if (kind == "JIx") return "join index";
  return kind == "Viw" ? "view" : "macro";
}

// What the steps that ran did with a table.
Ways ways_into(const std::string& table, const std::vector<pe::LoggedStep>& steps) {
  const auto is_table = [&](const pe::StepEnd& end) {
    return end.kind == "table" && same_name(end.name, table);
  };
  Ways ways;
  for (const pe::LoggedStep& step : steps) {
    if (step.runs == 0) continue;
    for (const pe::StepEnd& input : step.outline.inputs) {
      if (is_table(input)) ways.emplace(input.index == 0 ? "scan" : "index", input.index);
    }
    if (is_table(step.outline.output)) ways.emplace("write", 0);
  }
  return ways;
}

bool is_read_through_join_index(const pe::TablePointer& table,
                                const std::vector<pe::LoggedStep>& steps) {
  return table && std::ranges::any_of(table->join_indexes, [&](const pe::TableName& index) {
           const Ways ways = ways_into(index.database + "." + index.name, steps);
           return !ways.empty() && !ways.contains({"write", 0});
         });
}

}  // namespace

void ObjectUses::add_all_tables() {
  for (const pe::TablePointer& table : session_.catalog().tables()) {
    number_of({table->database, table->name, table->join_index ? "JIx" : "Tab"});
  }
}

json ObjectUses::uses_of(const pe::LoggedStatement& statement,
                         const std::vector<pe::LoggedStep>& steps) {
  json uses = json::array();
  for (const pe::LoggedObject& object : statement.objects) {
    if (object.kind == "DB") continue;
    Ways ways = ways_into(full_name_of(object), steps);
    const pe::TablePointer table = session_.catalog().find_table(object.database, object.name);
    if (is_read_through_join_index(table, steps)) ways.emplace("join index", 0);
    if (ways.empty()) ways.emplace("named", 0);
    for (const auto& [way, index] : ways) uses.push_back({number_of(object), way, index});
  }
  return uses;
}

json ObjectUses::objects_data() const {
  json objects = json::array();
  for (const pe::LoggedObject& object : objects_) {
    const pe::CatalogObject current = session_.catalog().find(object.database, object.name);
    const pe::TablePointer table = pe::object_as<pe::Table>(current);
    json& data = objects.emplace_back(table ? table_data(*table, session_) : json());
    data["name"] = full_name_of(object);
    data["kind"] = kind_in_words(object.kind);
    if (pe::exists(current)) data["definition"] = pe::definition_text(current);
  }
  return objects;
}

size_t ObjectUses::number_of(const pe::LoggedObject& object) {
  const auto [entry, is_new] = numbers_.emplace(to_upper(full_name_of(object)), objects_.size());
  if (is_new) objects_.push_back(object);
  return entry->second;
}

}  // namespace ampsim::tuning
