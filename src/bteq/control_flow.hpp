#pragma once

#include <string>
#include <vector>

namespace ampsim::bteq {

class Words;
struct Status;

// .IF, .ELSEIF, .ELSE, .ENDIF, .GOTO and .LABEL. BTEQ only ever skips forwards, so these come down
// to deciding whether each instruction runs.
class ControlFlow {
 public:
  // Every instruction passes through here, skipped ones too. True if the caller is to run it.
  bool admits_request();
  bool admits_command(std::string_view command, const Status& status);

  // Fails if the input has ended inside a block or before a .GOTO's label.
  void check_finished() const;

 private:
  struct Block {
    bool running = false;
    bool settled = true;  // No later branch may run.
  };

  void open_condition(std::string_view command, Words& words, const Status& status, bool reached);
  void enter_branch(Words& words, const Status& status, bool has_condition);
  void pass_label(std::string_view label);
  Block& innermost_block(std::string_view command);

  std::vector<Block> blocks_;
  std::string sought_label_;
  bool skip_next_ = false;
};

}  // namespace ampsim::bteq
