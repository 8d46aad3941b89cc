// Cuts a script into instructions, follows its flow and reads the arguments of its commands. None
// is carried out, so no script can run a shell or touch a file.
#include <sstream>

#include "bteq/control_flow.hpp"
#include "bteq/fastload/clauses.hpp"
#include "bteq/report_layout.hpp"
#include "bteq/script_reader.hpp"
#include "bteq/status.hpp"
#include "bteq/unbuilt_features.hpp"
#include "bteq/words.hpp"

using namespace ampsim;
using namespace ampsim::bteq;

namespace {

void read_command(std::string_view text, const Status& status) {
  Words words(text);
  words.accept("SET");
  const std::string name = words.word();
  if (name == "RUN" || name == "IMPORT" || name == "EXPORT") {
    if (words.accept("VARTEXT") && words.at_quote()) words.text();
    words.file_name();
  } else if (name == "QUIT") {
    status.read_value(words);
  } else if (name == "REMARK") {
    words.message();
  } else if (name == "ERRORLEVEL") {
    Severities().assign(words);
  } else if (ReportLayout layout; layout.set_option(name, words)) {
    std::ostringstream report;
    layout.write({{{"a", kInteger}}}, report);
  } else if (!is_idle_option(name) && !is_layout_option(name)) {
    refuse_command(name);
  }
  words.expect_end();
}

void read_fastload_command(std::string_view text) {
  pe::parser::Cursor cursor(text);
  pe::LoadRequest load;
  if (cursor.accept("RECORD")) {
    parse_first_record(cursor);
  } else if (cursor.accept("SET RECORD")) {
    parse_record_format(cursor, load.layout);
  } else if (cursor.accept("BEGIN LOADING")) {
    parse_load_tables(cursor, load);
  } else if (cursor.accept("INSERT")) {
    parse_insert(cursor, "t", load.fastload_options);
  } else if (cursor.accept("DEFINE")) {
    while (!cursor.accept("FILE =")) {
      parse_defined_field(cursor);
      cursor.accept(",");
    }
    text.remove_prefix(cursor.peek().begin);
    take_file_name(text);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const Variables variables{{"a", "x"}, {"b", "'\n;--"}, {"c", ""}};
  const Status status;
  ScriptReader reader(lines_of_text(std::string(data, size)), variables);
  ControlFlow flow;
  for (bool more = true; more;) {
    try {
      const std::optional<Instruction> instruction = reader.next();
      more = instruction.has_value();
      if (!more) {
        flow.check_finished();
      } else if (!instruction->is_command) {
        foreign_tool_refusal(instruction->text, false);
        if (flow.admits_request()) read_fastload_command(instruction->text);
      } else if (flow.admits_command(instruction->text, status)) {
        foreign_tool_refusal(instruction->text, true);
        read_command(instruction->text, status);
      }
    } catch (const Error& error) {
      ensure(error.code() != ErrorCode::Internal, "the script is at fault");
    }
  }
  return 0;
}
