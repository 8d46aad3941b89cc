#include "bteq/lines.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>

#include "core/error.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::bteq {
namespace {

using formats::kByteOrderMark;

bool read_line(std::istream& stream, std::string& line) {
  if (!std::getline(stream, line)) return false;
  if (line.ends_with('\r')) line.pop_back();
  if (stream.eof() && line.find('\r') != line.npos) {
    fail(ErrorCode::BadFile,
         "The lines end in a carriage return alone. Save them with LF or CRLF.");
  }
  // On any line, since scripts are often joined with cat.
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  return true;
}

LineSource lines_of_owned_stream(std::shared_ptr<std::istream> stream) {
  return [stream = std::move(stream)](std::string& line, bool) { return read_line(*stream, line); };
}

std::shared_ptr<std::istream> open_file(const std::string& path) {
  auto file = std::make_shared<std::ifstream>(path);
  // A folder opens, and fails only when read.
  const int first_byte = *file ? file->peek() : 0;
  if (file->fail()) fail(ErrorCode::BadFile, "Cannot read '{}': {}.", path, std::strerror(errno));
  if (first_byte == 0xFF || first_byte == 0xFE) {
    fail(ErrorCode::BadFile, "'{}' is in UTF-16. Save it as UTF-8.", path);
  }
  if (first_byte == 0x1F) fail(ErrorCode::BadFile, "'{}' is compressed. Unpack it first.", path);
  return file;
}

}  // namespace

LineSource lines_of_stream(std::istream& stream) {
  return [&stream](std::string& line, bool) { return read_line(stream, line); };
}

LineSource lines_of_text(const std::string& text) {
  return lines_of_owned_stream(std::make_shared<std::istringstream>(text));
}

LineSource lines_of_file(const std::string& path) {
  return lines_of_owned_stream(open_file(path));
}

void skip_lines(const LineSource& source, uint64_t count) {
  std::string line;
  while (count > 0 && source(line, false)) --count;
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << open_file(path)->rdbuf();
  return text.str();
}

}  // namespace ampsim::bteq
