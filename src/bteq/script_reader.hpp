#pragma once

#include <optional>

#include "bteq/lines.hpp"
#include "bteq/variables.hpp"

namespace ampsim::bteq {

// A dot command or an SQL request.
struct Instruction {
  bool is_command = false;
  // A command comes without its dot, its semicolon and any password. ".IF condition THEN x" comes
  // as two instructions, the first ending in THEN; the .IF that opens a block never does.
  std::string text;
  uint32_t line = 1;
  std::string unset_variable;  // The first ${NAME} outside strings that has no value.
};

// Splits a script into instructions. It reads no further than the end of the line that completes
// one, so a script can be fed from a pipe or a terminal.
class ScriptReader {
 public:
  ScriptReader(LineSource source, const Variables& variables);

  std::optional<Instruction> next();

 private:
  // What is open at the reading position.
  enum class Context { Code, Comment, Quotes };

  bool read_line(bool in_request);
  bool skip_to_token();
  std::string_view take_token();
  void take_quoted();

  bool at_command() const;
  Instruction read_command();
  std::string_view take_command_line(std::string_view name);
  Instruction read_request();

  LineSource source_;
  const Variables& variables_;
  std::string line_;
  std::string_view rest_;  // Of line_.
  uint32_t line_number_ = 0;
  bool line_is_fresh_ = false;  // It began outside a comment, and nothing was taken from it.
  bool password_may_follow_ = false;
  Context context_ = Context::Code;
  char quote_ = 0;
};

}  // namespace ampsim::bteq
