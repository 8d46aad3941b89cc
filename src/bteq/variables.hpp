#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ampsim::bteq {

using Variables = std::map<std::string, std::string, std::less<>>;

// Replaces ${NAME} and $NAME, inside strings too, as a Unix shell would before BTEQ saw the script.
// A name without a value stays as written, since SQL has its own uses for the dollar sign.
void fill_variables(std::string& line, const Variables& variables);

// NAME, if the text begins with ${NAME}. Otherwise empty.
std::string_view braced_variable(std::string_view text);

}  // namespace ampsim::bteq
