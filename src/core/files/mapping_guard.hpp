#pragma once

#include <cstddef>
#include <string>

namespace ampsim {

// Touching a mapped page whose file has been cut short, or whose disk fails, raises SIGBUS. No
// exception can leave a signal handler, and a stand-in page could turn into a wrong answer. So the
// process then prints `last_words` as a failure and exits, which to the database is a kill.
void guard_mapping(const void* start, size_t length, std::string last_words);
void forget_mapping(const void* start);

}  // namespace ampsim
