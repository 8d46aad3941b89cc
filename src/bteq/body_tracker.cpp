#include "bteq/body_tracker.hpp"

#include <utility>

#include "bteq/words.hpp"

namespace ampsim::bteq {

void BodyTracker::see(std::string_view token) {
  if (state_ == State::AtStart) {
    state_ = is_one_of(token, {"CREATE", "REPLACE"}) ? State::AfterCreate
             : is_one_of(token, {"CM"})              ? State::InDefinition
                                                     : State::NoDefinition;
  } else if (state_ == State::AfterCreate) {
    if (is_one_of(token, {"OR", "REPLACE"})) return;
    const bool has_body = is_one_of(token, {"MACRO", "PROCEDURE", "TRIGGER"});
    state_ = has_body ? State::InDefinition : State::NoDefinition;
  } else if (state_ != State::NoDefinition) {
    see_in_definition(token);
  }
}

// BEGIN and END count at once, and the next word takes that back if they delimit no block.
void BodyTracker::see_in_definition(std::string_view token) {
  const State previous = std::exchange(state_, State::InDefinition);
  if (previous == State::AfterBegin && is_one_of(token, {"TRANSACTION", "("})) --depth_;
  if (previous == State::AfterEnd) {
    if (is_one_of(token, {"CASE"})) return;
    if (is_one_of(token, {"TRANSACTION", "IF", "WHILE", "LOOP", "FOR", "REPEAT"})) ++depth_;
  }
  if (is_one_of(token, {"(", "BEGIN", "CASE"})) ++depth_;
  if (is_one_of(token, {")", "END"})) --depth_;
  if (is_one_of(token, {"BEGIN"})) state_ = State::AfterBegin;
  if (is_one_of(token, {"END"})) state_ = State::AfterEnd;
}

}  // namespace ampsim::bteq
