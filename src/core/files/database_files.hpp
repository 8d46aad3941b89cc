#pragma once

#include <string>
#include <string_view>

namespace ampsim {

inline constexpr std::string_view kCatalogFileName = "catalog.sqlite";
inline constexpr std::string_view kLogFileName = "querylog.sqlite";

// The file that marks an AMP's folder, and how its text begins.
inline constexpr const char* kIdentityName = "identity";
inline constexpr const char* kIdentityOpening = "ampsim database ";

// For a path that a user has named as output. Fails if it leads to one of the files that make up a
// database, whether or not this job has that database open.
void refuse_database_file(const std::string& path);

}  // namespace ampsim
