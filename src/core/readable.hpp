#pragma once

#include <string>

// Quantities for people to read.
namespace ampsim {

// "1,234,567"
std::string readable_count(double count);
// "1 row", "2,000 rows"
std::string readable_count(double count, std::string_view noun);
// "512 B", "1.5 MB", in powers of 1,024 as settings take them.
std::string readable_bytes(double bytes);
// "0.35 ms", "12.4 ms", "1.52 s"
std::string readable_seconds(double seconds);

}  // namespace ampsim
