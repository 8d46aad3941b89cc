#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ampsim::cli {

// Receives an argument's text, each time that it is given. It refuses one by calling fail().
using Take = std::function<void(const std::string& text)>;

// Only the list takes more than one value.
Take into(std::string& target);
Take into(std::optional<std::string>& target);
Take into(std::vector<std::string>& target);

// For use inside a Take. They refuse any other text.
uint64_t whole_number(const std::string& text, uint64_t least, uint64_t most);
double positive_number(const std::string& text);
std::pair<std::string, std::string> assignment(const std::string& text);  // NAME=VALUE

// What may follow a command's name. Each is spelled as its help shows it:
//
//   TABLE    FILE...    --db DIR    -o,--output FILE.html    --fastload
//
// An option takes one value each time that it is given, so a file's name can follow it.
class Arguments {
 public:
  struct Argument {
    std::string spelling;
    std::string help;
    Take take;
    bool is_required = false;
  };

  void required(std::string spelling, std::string help, Take take);
  void optional(std::string spelling, std::string help, Take take);
  // An option without a value, which sets `target` to `value`.
  void flag(std::string name, std::string help, bool& target, bool value = true);

  const std::vector<Argument>& all() const { return arguments_; }

 private:
  std::vector<Argument> arguments_;
};

}  // namespace ampsim::cli
