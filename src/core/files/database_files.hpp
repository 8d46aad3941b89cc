#pragma once

#include <string>

namespace ampsim {

// For a path that a user has named as output. Fails if it leads to one of the files that make up a
// database, whether or not this job has that database open.
void refuse_database_file(const std::string& path);

}  // namespace ampsim
