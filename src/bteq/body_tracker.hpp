#pragma once

#include <string_view>

namespace ampsim::bteq {

// Follows a request's tokens to tell whether they are inside the body of a macro, procedure or
// trigger. A semicolon there must not end the request, or the body's statements would be run.
class BodyTracker {
 public:
  void see(std::string_view token);
  bool in_body() const { return depth_ > 0; }

 private:
  enum class State { AtStart, AfterCreate, InDefinition, AfterBegin, AfterEnd, NoDefinition };

  void see_in_definition(std::string_view token);

  State state_ = State::AtStart;
  int depth_ = 0;
};

}  // namespace ampsim::bteq
