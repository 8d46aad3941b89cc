#include "cli/line_editor.hpp"

#include <histedit.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cwchar>
#include <filesystem>
#include <memory>
#include <utility>

#include "cli/keyboard.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace ampsim::cli {
namespace {

constexpr int kHistoryLines = 1000;

std::string file_of(pid_t process, int descriptor) {
  std::error_code unreadable;
  return std::filesystem::read_symlink(fmt::format("/proc/{}/fd/{}", process, descriptor),
                                       unreadable);
}

// mpirun reads the terminal itself and passes the keys to rank 0 through a pipe. So the editor
// sets the modes of mpirun's terminal, but takes its keys from standard input.
FILE* open_terminal() {
  if (isatty(STDIN_FILENO) != 0) return fdopen(dup(STDIN_FILENO), "r");
  if (std::getenv("OMPI_COMM_WORLD_RANK") == nullptr) return nullptr;
  const std::string device = file_of(getppid(), STDIN_FILENO);
  if (!device.starts_with("/dev/pts/") && !device.starts_with("/dev/tty")) return nullptr;
  // It passes two streams on in no fixed order, which could put a failure after the next prompt.
  if (file_of(getppid(), STDOUT_FILENO) == file_of(getppid(), STDERR_FILENO)) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
  }
  return std::fopen(device.c_str(), "r");
}

bool may_hold_password(std::string_view line) {
  const std::string upper = to_upper(line);
  return upper.find("LOGON") != upper.npos || upper.find("LOGDATA") != upper.npos ||
         upper.find("PASSWORD") != upper.npos;
}

class LineEditor {
 public:
  explicit LineEditor(FILE* terminal);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  bool read_line(std::string& line, bool in_request);

 private:
  static LineEditor& owner_of(EditLine* editor);
  static const char* prompt(EditLine* editor);
  static int read_key(EditLine* editor, wchar_t* key);
  void remember(const std::string& line);

  Keyboard keyboard_;
  FILE* terminal_;
  EditLine* editor_;
  History* history_ = history_init();
  HistEvent event_{};
  std::string history_path_;
  bool in_request_ = false;
  bool after_logon_ = false;  // A lone word may then be a password too.
};

LineEditor::LineEditor(FILE* terminal)
    : terminal_(terminal), editor_(el_init("ampsim", terminal, stdout, stderr)) {
  history(history_, &event_, H_SETSIZE, kHistoryLines);
  history(history_, &event_, H_SETUNIQUE, 1);
  if (const char* home = std::getenv("HOME")) {
    history_path_ = fmt::format("{}/.ampsim_history", home);
    history(history_, &event_, H_LOAD, history_path_.c_str());
  }
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_PROMPT, prompt);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_GETCFN, read_key);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  // While a line is being typed, Ctrl-C only clears it.
  el_set(editor_, EL_SETTY, "-d", "-isig", nullptr);
  el_set(editor_, EL_BIND, "^C", "em-kill-line", nullptr);
  // While a request runs, Ctrl-C must reach mpirun as a key, and without waiting for a line's end.
  if (isatty(STDIN_FILENO) == 0) el_set(editor_, EL_SETTY, "-x", "-isig", "-icanon", nullptr);
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
  std::fclose(terminal_);
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
  LineEditor* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *self;
}

const char* LineEditor::prompt(EditLine* editor) {
  return owner_of(editor).in_request_ ? "     -> " : "ampsim> ";
}

int LineEditor::read_key(EditLine* editor, wchar_t* key) {
  std::mbstate_t state{};
  while (const std::optional<char> byte = owner_of(editor).keyboard_.next_byte()) {
    const size_t length = std::mbrtowc(key, &*byte, 1, &state);
    if (length <= 1) return 1;
    if (length == static_cast<size_t>(-1)) state = {};
  }
  return 0;
}

bool LineEditor::read_line(std::string& line, bool in_request) {
  in_request_ = in_request;
  int length = 0;
  keyboard_.begin_prompt();
  const char* typed = el_gets(editor_, &length);
  keyboard_.end_prompt();
  if (typed == nullptr) {
    std::fputc('\n', stdout);
    return false;
  }
  line = typed;
  if (line.ends_with('\n')) line.pop_back();
  remember(line);
  return true;
}

void LineEditor::remember(const std::string& line) {
  const bool follows_logon = std::exchange(after_logon_, may_hold_password(line));
  if (line.empty() || after_logon_ || (follows_logon && line.find(' ') == line.npos)) return;
  history(history_, &event_, H_ENTER, line.c_str());
  if (!history_path_.empty()) history(history_, &event_, H_SAVE, history_path_.c_str());
}

}  // namespace

bteq::LineSource lines_of_terminal() {
  FILE* terminal = open_terminal();
  if (terminal == nullptr) return nullptr;
  std::setlocale(LC_CTYPE, "C.UTF-8");
  // A rank is not in the terminal's foreground, and may change its modes only with this ignored.
  std::signal(SIGTTOU, SIG_IGN);
  return [editor = std::make_shared<LineEditor>(terminal)](std::string& line, bool in_request) {
    return editor->read_line(line, in_request);
  };
}

}  // namespace ampsim::cli
