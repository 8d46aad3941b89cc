#include "bteq/script_reader.hpp"

#include <cctype>
#include <utility>

#include "bteq/body_tracker.hpp"
#include "bteq/words.hpp"
#include "core/text.hpp"
#include "pe/parser/lexer.hpp"

namespace ampsim::bteq {
namespace {

// The name of the dot command that the text begins with, or nothing.
std::string_view dotted_name(std::string_view text) {
  if (!text.starts_with('.')) return {};
  const std::string_view name = leading_word(without_leading_blanks(text.substr(1)));
  return !name.empty() && std::isalpha(name.front()) != 0 ? name : std::string_view();
}

bool starts_comment(std::string_view text) {
  return text.starts_with("--") || text.starts_with("/*");
}

bool starts_with_blank(std::string_view text) {
  return without_leading_blanks(text).size() < text.size();
}

// A semicolon or a comment sign inside a word belongs to it: passwords and paths hold them.
size_t command_length(std::string_view text, bool stop_after_then) {
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const std::string_view word = leading_word(rest);
    const std::string_view after = rest.substr(1);
    if (rest.front() == '\'' || rest.front() == '"') {
      const size_t close = after.find(rest.front());
      if (close == after.npos) break;
      at += close + 2;
    } else if (rest.front() == ';') {
      if (after.empty() || starts_with_blank(after) || starts_comment(after)) return at;
      ++at;
    } else if (starts_with_blank(rest)) {
      if (starts_comment(without_leading_blanks(rest))) return at;
      at = text.size() - without_leading_blanks(rest).size();
    } else {
      at += std::max<size_t>(word.size(), 1);
      if (stop_after_then && is_one_of(word, {"THEN"})) return at;
    }
  }
  return text.size();
}

bool continues_on_next_line(std::string_view name, std::string_view command) {
  if (name == "OS" || name == "LOGON") return false;
  return command.ends_with('-') || (command.ends_with(',') && name != "REMARK");
}

std::string_view without_password(std::string_view logon) {
  return logon.substr(0, logon.find(','));
}

bool is_dotless_command(std::string_view word) {
  return is_one_of(word, {"LOGON", "LOGOFF", "QUIT", "EXIT", "GOTO", "LABEL", "REMARK"});
}

// One word that begins no statement, command or comment.
bool looks_like_password(std::string_view line) {
  line = without_trailing_blanks(without_leading_blanks(line));
  const std::string_view word = leading_word(line);
  return line.find_first_of(" \t") == line.npos && dotted_name(line).empty() &&
         !starts_comment(line) && !line.starts_with('(') && !is_dotless_command(word) &&
         !pe::parser::is_reserved(word);
}

void note_unset_variable(Instruction& instruction, std::string_view text) {
  if (instruction.unset_variable.empty()) instruction.unset_variable = braced_variable(text);
}

}  // namespace

ScriptReader::ScriptReader(LineSource source, const Variables& variables)
    : source_(std::move(source)), variables_(variables) {}

std::optional<Instruction> ScriptReader::next() {
  while (true) {
    if (!skip_to_token()) {
      if (!read_line(context_ != Context::Code)) break;
    } else if (rest_.starts_with(';')) {
      rest_.remove_prefix(1);
      line_is_fresh_ = false;
    } else {
      return at_command() ? read_command() : read_request();
    }
  }
  if (context_ != Context::Comment) return std::nullopt;
  // The parser reports it. Dropping the rest of a script silently would pass for success.
  context_ = Context::Code;
  return Instruction{.text = "/*", .line = line_number_};
}

bool ScriptReader::read_line(bool in_request) {
  rest_ = {};
  if (!source_(line_, in_request)) return false;
  fill_variables(line_, variables_);
  if (std::exchange(password_may_follow_, false) && looks_like_password(line_)) line_.clear();
  // A missing semicolon or quote above a .LOGON must not carry its password into the query log.
  if (in_request && context_ != Context::Comment &&
      is_one_of(dotted_name(without_leading_blanks(line_)), {"LOGON"})) {
    line_.resize(without_password(line_).size());
  }
  rest_ = line_;
  ++line_number_;
  line_is_fresh_ = context_ == Context::Code;
  return true;
}

// Over blanks and comments. False if the line has no further token.
bool ScriptReader::skip_to_token() {
  while (context_ != Context::Quotes) {
    if (context_ == Context::Comment) {
      const size_t close = rest_.find("*/");
      if (close == rest_.npos) return false;
      rest_.remove_prefix(close + 2);
      context_ = Context::Code;
    }
    rest_ = without_leading_blanks(rest_);
    if (rest_.starts_with("/*")) {
      rest_.remove_prefix(2);
      context_ = Context::Comment;
    } else if (rest_.starts_with("--")) {
      // A variable's value may have brought a line end.
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else {
      break;
    }
  }
  return !rest_.empty();
}

// A word, a symbol, or as much of a quoted text as this line holds.
std::string_view ScriptReader::take_token() {
  const std::string_view start = rest_;
  if (context_ == Context::Code) {
    rest_.remove_prefix(std::max<size_t>(leading_word(rest_).size(), 1));
    quote_ = start.front();
    if (quote_ == '\'' || quote_ == '"') context_ = Context::Quotes;
  }
  if (context_ == Context::Quotes) take_quoted();
  return start.substr(0, start.size() - rest_.size());
}

void ScriptReader::take_quoted() {
  const size_t close = rest_.find(quote_);
  if (close != rest_.npos) context_ = Context::Code;
  rest_.remove_prefix(close == rest_.npos ? rest_.size() : close + 1);
}

bool ScriptReader::at_command() const {
  const std::string_view name = dotted_name(rest_);
  // FastLoad's longer statements may have a dot, but run on to a semicolon like requests.
  if (!name.empty()) return !is_one_of(name, {"DEFINE", "BEGIN", "END"});
  return rest_.starts_with('=') || is_dotless_command(leading_word(rest_));
}

Instruction ScriptReader::read_command() {
  Instruction command{.is_command = true, .line = line_number_};
  if (rest_.starts_with('.')) rest_ = without_leading_blanks(rest_.substr(1));
  const std::string name = to_upper(leading_word(rest_));
  std::string& text = command.text = take_command_line(name);
  while (continues_on_next_line(name, text) && !skip_to_token() && context_ == Context::Code &&
         read_line(true)) {
    if (text.ends_with('-')) text.pop_back();
    text += take_command_line(name);
  }
  if (name == "LOGON") {
    // BTEQ would prompt for a missing password, and so take it from the script's next line.
    password_may_follow_ = without_password(text).size() + 1 >= text.size() &&
                           rest_.find_first_not_of("; \t") == rest_.npos;
    text.resize(without_password(text).size());
  }
  if (name == "LOGDATA") text = name;
  if (name.ends_with("IF") && to_upper(text).ends_with("THEN") && !skip_to_token()) {
    text.resize(text.size() - std::string_view("THEN").size());
  }
  for (size_t at = 0; at < text.size() && name != "OS" && name != "REMARK"; ++at) {
    note_unset_variable(command, std::string_view(text).substr(at));
  }
  return command;
}

std::string_view ScriptReader::take_command_line(std::string_view name) {
  const size_t length = name == "OS" ? rest_.size() : command_length(rest_, name.ends_with("IF"));
  const std::string_view text = without_trailing_blanks(rest_.substr(0, length));
  rest_.remove_prefix(length);
  line_is_fresh_ = false;
  return text;
}

Instruction ScriptReader::read_request() {
  Instruction request{.line = line_number_};
  if (!dotted_name(rest_).empty()) {
    rest_.remove_prefix(1);
    line_is_fresh_ = false;
  }
  // From the start of the line where possible, so that messages count columns as an editor does.
  const char* start = line_is_fresh_ ? line_.data() : rest_.data();
  BodyTracker body;
  while (true) {
    const char* end = nullptr;  // Of the last token, if that is a semicolon.
    while (skip_to_token() && (end == nullptr || dotted_name(rest_).empty())) {
      if (context_ == Context::Code) note_unset_variable(request, rest_);
      const bool in_quotes = context_ == Context::Quotes;
      const std::string_view token = take_token();
      body.see(token);
      end = token == ";" && !in_quotes && !body.in_body() ? rest_.data() : nullptr;
    }
    request.text.append(start, end != nullptr ? end : line_.data() + line_.size());
    if (end != nullptr) break;
    if (!read_line(true)) {
      context_ = Context::Code;
      break;
    }
    request.text += '\n';
    start = line_.data();
  }
  line_is_fresh_ = false;
  return request;
}

}  // namespace ampsim::bteq
