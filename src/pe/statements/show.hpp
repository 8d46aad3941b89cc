#pragma once

#include "pe/catalog/catalog.hpp"

namespace ampsim::pe {

// The statement that would make a table, an index, a view or a macro again.
std::string definition_text(const CatalogObject& object);
// As it stands in that statement.
std::string foreign_key_text(const Table& table, const ForeignKey& key);

}  // namespace ampsim::pe
