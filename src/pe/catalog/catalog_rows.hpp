#pragma once

#include <span>

#include "pe/catalog/catalog.hpp"
#include "pe/catalog/sqlite.hpp"

// A Catalog as rows of the tables `objects`, `statistics` and `segments`.
namespace ampsim::pe {

Catalog read_catalog_rows(Sqlite& file);

// The parts of these changes that outlive the logon.
std::vector<CatalogChange> lasting_changes(std::span<const CatalogChange> changes);

// Writes only what differs.
void write_catalog_rows(Sqlite& file, const CatalogChange& change);

}  // namespace ampsim::pe
