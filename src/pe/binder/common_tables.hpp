#pragma once

#include "pe/binder/environment.hpp"
#include "pe/binder/trees/reusable.hpp"

namespace ampsim::pe::binder {

// The queries of one WITH clause. Each is bound when it is first read, so they can come in any
// order, as older Teradata releases demand.
class CommonTables {
 public:
  CommonTables(const std::vector<syntax::CommonTable>& definitions, const Environment& enclosing);

  // Looks in the enclosing WITH clauses too.
  std::optional<Relation> read(const std::string& name);

 private:
  struct Entry {
    const syntax::CommonTable* definition;
    bool in_progress = false;
    std::vector<Field> fields;  // Known for a recursive query once its seed is bound.
    std::optional<Reusable> rows;
  };

  void bind(Entry& entry);
  Relation bind_recursive(Entry& entry);
  Relation previous_round(const Entry& entry) const;

  std::vector<Entry> entries_;
  CommonTables* enclosing_;
  Environment environment_;
};

}  // namespace ampsim::pe::binder
