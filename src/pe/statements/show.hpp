#pragma once

#include "pe/catalog/catalog.hpp"

namespace ampsim::pe {

// The statement that would make a table, an index, a view or a macro again.
std::string definition_text(const CatalogObject& object);

}  // namespace ampsim::pe
