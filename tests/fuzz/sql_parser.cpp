// Any text either parses or is refused with an Error.
#include "core/text.hpp"
#include "pe/parser/statements/request.hpp"

using namespace ampsim;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view sql(data, size);
  try {
    pe::parser::Cursor cursor(sql);
    pe::parser::parse_request(cursor);
  } catch (const Error& error) {
    ensure(error.code() != ErrorCode::Internal, "the text is at fault");
    ensure(is_valid_utf8(error.what()), "a message is UTF-8");
    pe::parser::count_statements(sql);
  }
  return 0;
}
