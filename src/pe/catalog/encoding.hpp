#pragma once

#include "pe/catalog/catalog.hpp"

// The JSON in the catalog file, which docs/catalog.md describes.
namespace ampsim::pe {

// "table", "view", "macro" or "database".
std::string_view stored_kind(const CatalogObject& object);

std::string encode_definition(const CatalogObject& object);
std::string encode_statistics(const Table& table);

// A table comes back without segments or statistics.
CatalogObject decode_definition(std::string_view kind, std::string_view definition);
void decode_statistics(std::string_view statistics, Table& table);

}  // namespace ampsim::pe
