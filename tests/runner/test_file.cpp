#include "test_file.hpp"

#include <zlib.h>

#include <array>
#include <iterator>
#include <sstream>
#include <utility>

#include "bteq/lines.hpp"
#include "bteq/words.hpp"
#include "core/error.hpp"

namespace ampsim::tests {
namespace {

std::string read_maybe_gzipped(const std::string& path) {
  gzFile file = gzopen(path.c_str(), "r");
  if (file == nullptr) fail(ErrorCode::BadFile, "Cannot read '{}'.", path);
  std::string text;
  std::array<char, 1 << 16> chunk{};
  int length = 0;
  while ((length = gzread(file, chunk.data(), chunk.size())) > 0) text.append(chunk.data(), length);
  if (gzclose(file) != Z_OK || length < 0)
    fail(ErrorCode::BadFile, "Cannot read all of '{}'.", path);
  return text;
}

std::vector<std::string> split_words(const std::string& line) {
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

class RecordReader {
 public:
  explicit RecordReader(const std::string& text) : lines_(bteq::lines_of_text(text)) {}

  std::optional<Record> next() {
    bool wanted = true;
    while (read_line()) {
      Record record{.line = line_number_, .header = split_words(line_)};
      const std::string kind = record.word(0);
      if (kind.empty() || kind.starts_with('#') || kind == "hash-threshold") continue;
      if (kind == "onlyif" || kind == "skipif") {
        wanted = wanted && kind == "skipif" && record.word(1) != "postgresql";
        continue;
      }
      if (kind != "set" && kind != "amps" && kind != "halt") read_body(record);
      if (!std::exchange(wanted, true)) continue;
      if (kind == "halt") break;
      return record;
    }
    return std::nullopt;
  }

 private:
  bool read_line() {
    ++line_number_;
    return lines_(line_, false);
  }

  void read_body(Record& record) {
    bool in_expected = false;
    while (read_line() && !line_.empty()) {
      if (in_expected) {
        record.expected.push_back(line_);
      } else if (bteq::without_trailing_blanks(line_) == "----") {
        in_expected = true;
      } else {
        record.sql += (record.sql.empty() ? "" : "\n") + line_;
      }
    }
  }

  bteq::LineSource lines_;
  std::string line_;
  size_t line_number_ = 0;
};

}  // namespace

std::string Record::words_from(size_t index) const {
  std::string text;
  for (; index < header.size(); ++index) text += (text.empty() ? "" : " ") + header[index];
  return text;
}

std::vector<Record> read_records(const std::string& path) {
  RecordReader reader(read_maybe_gzipped(path));
  std::vector<Record> records;
  while (std::optional<Record> record = reader.next()) records.push_back(std::move(*record));
  return records;
}

}  // namespace ampsim::tests
