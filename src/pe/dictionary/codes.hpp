#pragma once

#include "pe/catalog/catalog.hpp"

// How HELP and the dictionary both describe things.
namespace ampsim::pe {

// "I", "CV", "DA" and so on.
std::string type_code(const Type& type);
// T for a table, O without a primary index, I for a join index, V for a view, M for a macro.
std::string kind_code(const CatalogObject& object);
// The column's own, or its type's.
std::string format_of(const TableColumn& column);
// NULL for none.
Value comment_of(const CatalogObject& object);
Value created_at(const CatalogObject& object);
Value yes_or_no(bool holds);

}  // namespace ampsim::pe
