#include "bteq/variables.hpp"

#include "bteq/words.hpp"

namespace ampsim::bteq {

std::string_view braced_variable(std::string_view text) {
  if (!text.starts_with("${")) return {};
  const std::string_view name = leading_word(text.substr(2));
  return text.substr(2 + name.size()).starts_with('}') ? name : std::string_view();
}

void fill_variables(std::string& line, const Variables& variables) {
  if (variables.empty()) return;
  std::string filled;
  std::string_view rest = line;
  for (size_t dollar = rest.find('$'); dollar != rest.npos; dollar = rest.find('$')) {
    filled += rest.substr(0, dollar);
    rest.remove_prefix(dollar);
    const std::string_view braced = braced_variable(rest);
    const std::string_view name = braced.empty() ? leading_word(rest.substr(1)) : braced;
    const auto found = variables.find(name);
    const size_t length = name.size() + (braced.empty() ? 1 : 3);
    filled += found == variables.end() ? rest.substr(0, length) : found->second;
    rest.remove_prefix(length);
  }
  line = filled.append(rest);
}

}  // namespace ampsim::bteq
