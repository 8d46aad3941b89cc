#pragma once

#include <string>
#include <string_view>

namespace ampsim::tuning {

// A statement without its comments and literals, by which recurring queries are grouped. A list of
// literals counts as one, however long. The ordinals of GROUP BY and ORDER BY are not literals.
struct SqlPattern {
  std::string text;       // "select * from sale where id in (?)"
  std::string key;        // The same for every spacing and case of that text.
  std::string exact_key;  // Like the key, but with the literals.
};

SqlPattern pattern_of(std::string_view sql);

}  // namespace ampsim::tuning
