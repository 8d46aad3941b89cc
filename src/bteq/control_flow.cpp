#include "bteq/control_flow.hpp"

#include <utility>

#include "bteq/status.hpp"
#include "bteq/words.hpp"
#include "core/text.hpp"

namespace ampsim::bteq {

bool ControlFlow::admits_request() {
  const bool skipped = std::exchange(skip_next_, false);
  return !skipped && sought_label_.empty() && (blocks_.empty() || blocks_.back().running);
}

bool ControlFlow::admits_command(std::string_view command, const Status& status) {
  const bool reached = admits_request();
  Words words(command);
  if (words.accept("IF")) {
    open_condition(command, words, status, reached);
  } else if (words.accept("ELSEIF")) {
    enter_branch(words, status, true);
  } else if (words.accept("ELSE")) {
    enter_branch(words, status, false);
  } else if (words.accept("ENDIF")) {
    innermost_block("ENDIF");
    blocks_.resize(words.accept("ALL") ? 0 : blocks_.size() - 1);
  } else if (words.accept("LABEL")) {
    pass_label(words.text());
  } else if (reached && words.accept("GOTO")) {
    sought_label_ = words.text();
  } else {
    return reached;
  }
  return false;
}

// What a condition guards is marked as skipped first, so that it stays so if reading fails.
void ControlFlow::open_condition(std::string_view command, Words& words, const Status& status,
                                 bool reached) {
  if (!to_upper(command).ends_with("THEN")) {
    blocks_.push_back({.settled = !reached});
    return enter_branch(words, status, true);
  }
  skip_next_ = true;
  if (!reached) return;
  const bool holds = status.read_condition(words);
  words.expect("THEN");
  skip_next_ = !holds;
}

void ControlFlow::enter_branch(Words& words, const Status& status, bool has_condition) {
  Block& block = innermost_block(has_condition ? "ELSEIF" : "ELSE");
  const bool settled = std::exchange(block, {}).settled;
  if (settled) return;
  const bool holds = !has_condition || status.read_condition(words);
  words.accept("THEN");
  words.expect_end();
  block = {.running = holds, .settled = holds};
}

void ControlFlow::pass_label(std::string_view label) {
  if (sought_label_.empty() || !same_name(label, sought_label_)) return;
  sought_label_.clear();
  for (Block& block : blocks_) block = {.running = true};
}

ControlFlow::Block& ControlFlow::innermost_block(std::string_view command) {
  if (blocks_.empty()) fail(ErrorCode::Syntax, ".{} has no .IF block to belong to.", command);
  return blocks_.back();
}

void ControlFlow::check_finished() const {
  if (!sought_label_.empty()) {
    fail(ErrorCode::Syntax, "No .LABEL {0} follows .GOTO {0}: the rest of the script was skipped.",
         sought_label_);
  }
  if (!blocks_.empty()) fail(ErrorCode::Syntax, "The script ends in an .IF block with no .ENDIF.");
}

}  // namespace ampsim::bteq
