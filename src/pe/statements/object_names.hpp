#pragma once

#include "core/text.hpp"
#include "pe/catalog/catalog.hpp"
#include "pe/parser/syntax.hpp"

namespace ampsim::pe {

// An unqualified name means the user's volatile table, or else an object in the default database.
inline CatalogObject find_named(const Catalog& catalog, const syntax::ObjectName& name,
                                std::string_view user, std::string_view default_database) {
  if (trim_trailing_blanks(name.name).empty()) return {};
  if (!name.database.empty()) return catalog.find(name.database, name.name);
  const TablePointer own = catalog.find_table(user, name.name);
  if (own && own->kind == TableKind::Volatile) return own;
  return catalog.find(default_database, name.name);
}

}  // namespace ampsim::pe
