#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "pe/log/log_reader.hpp"
#include "pe/session/session.hpp"

namespace ampsim::tuning {

// The tables, views and macros of a report, numbered, and how statements use them.
class ObjectUses {
 public:
  explicit ObjectUses(pe::Session& session) : session_(session) {}

  // So that those which no statement uses are listed too.
  void add_all_tables();

  // An array of [object, way, index]. The way is "scan", "index", "join index" (the table's rows
  // came from one), "write" or "named". The index is a number of DBC.IndicesV, or 0.
  nlohmann::json uses_of(const pe::LoggedStatement& statement,
                         const std::vector<pe::LoggedStep>& steps);

  // By number. One that no longer exists has only a name and a kind.
  nlohmann::json objects_data() const;

 private:
  size_t number_of(const pe::LoggedObject& object);

  pe::Session& session_;
  std::vector<pe::LoggedObject> objects_;
  std::map<std::string, size_t> numbers_;  // By full name, in capitals.
};

}  // namespace ampsim::tuning
