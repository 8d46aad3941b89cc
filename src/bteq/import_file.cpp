#include "bteq/import_file.hpp"

#include "core/error.hpp"

namespace ampsim::bteq {

ImportFile::ImportFile(const std::string& path, std::string delimiter, uint64_t skipped_lines)
    : path_(path),
      delimiter_(std::move(delimiter)),
      lines_(lines_of_file(path)),
      line_number_(skipped_lines) {
  if (delimiter_.empty()) fail(ErrorCode::Syntax, "The delimiter of .IMPORT VARTEXT is empty.");
  skip_lines(lines_, skipped_lines);
}

std::optional<ImportFile::Record> ImportFile::next() {
  std::string line;
  while (line.empty()) {
    if (!lines_(line, false)) return std::nullopt;
    ++line_number_;
  }
  Record record;
  for (size_t start = 0; start <= line.size();) {
    const size_t end = std::min(line.find(delimiter_, start), line.size());
    record.emplace_back();
    if (end > start) record.back() = line.substr(start, end - start);
    start = end + delimiter_.size();
  }
  return record;
}

std::string ImportFile::place() const {
  return fmt::format("line {} of {}", line_number_, path_);
}

}  // namespace ampsim::bteq
