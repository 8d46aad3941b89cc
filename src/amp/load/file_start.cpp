#include "amp/load/file_start.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "core/value.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

using formats::Field;

constexpr uint32_t kAbsent = UINT32_MAX;

class StartReader {
 public:
  StartReader(formats::TextFile& file, const plans::FileScan& scan, uint64_t offset)
      : file_(file), scan_(scan), reader_(file, dialect_of(scan.layout), {offset, file.size()}) {
    start_.first_record = offset;
    start_.positions.resize(scan.fields.size());
    std::iota(start_.positions.begin(), start_.positions.end(), 0);
  }

  FileStart read() {
    if (scan_.layout.header) read_header();
    // With error tables, a bad first record must not stop the load.
    if (scan_.output != plans::FileScanOutput::Rows || !next_record()) return start_;
    start_.trailing_delimiter =
        record_.size() == scan_.fields.size() + 1 && is_blank(record_.back());
    if (!scan_.layout.header && count_known_names() == scan_.fields.size()) {
      fail_here("This line holds the column names. Leave out --no-header.");
    }
    return start_;
  }

 private:
  bool next_record() {
    while (reader_.next(record_)) {
      if (!std::all_of(record_.begin(), record_.end(), is_blank)) return true;
    }
    return false;
  }

  void read_header() {
    if (!next_record()) {
      fail(ErrorCode::BadFile, "{} is empty: it has no header line.", file_.name());
    }
    const std::string_view text = reader_.record_text();
    start_.first_record = std::min(file_.size(), reader_.offset_of(text) + text.size());
    if (count_known_names() == 0) fail_not_a_header();
    if (is_blank(record_.back())) record_.pop_back();

    std::fill(start_.positions.begin(), start_.positions.end(), kAbsent);
    for (uint32_t position = 0; position < record_.size(); ++position) match_name(position);
    for (size_t field = 0; field < scan_.fields.size(); ++field) {
      if (start_.positions[field] != kAbsent) continue;
      fail_here(fmt::format("The header does not name the column {}.", scan_.fields[field].name));
    }
  }

  void match_name(uint32_t position) {
    const std::string name = formats::excerpt(record_[position]);
    const uint32_t field = find_field(record_[position]);
    if (field == kAbsent) {
      std::vector<std::string> names;
      for (const plans::InputField& known : scan_.fields) names.push_back(known.name);
      fail_here(fmt::format("Column {} of the header is '{}', and the table has no such column.{}",
                            position + 1, name, suggest_nearest(name, names)));
    }
    if (start_.positions[field] != kAbsent) {
      fail_here(fmt::format("The header names the column {} twice.", name));
    }
    start_.positions[field] = position;
  }

  uint32_t find_field(Field name) const {
    const Field trimmed = name.substr(std::min(name.size(), name.find_first_not_of(' ')));
    for (uint32_t field = 0; field < scan_.fields.size(); ++field) {
      const std::string& known = scan_.fields[field].name;
      if (same_name(known, name) || same_name(known, trimmed)) return field;
    }
    return kAbsent;
  }

  size_t count_known_names() const {
    return std::count_if(record_.begin(), record_.end(),
                         [&](Field name) { return find_field(name) != kAbsent; });
  }

  [[noreturn]] void fail_not_a_header() {
    std::string_view text = reader_.record_text();
    text = text.substr(0, text.find_first_of("\r\n"));
    fail_here(fmt::format(
        "'{}' names none of the table's columns.{} If the file has no header line, pass "
        "--no-header; if it has a title above its header, remove that.",
        formats::excerpt(text),
        formats::suggest_delimiter(text, scan_.layout.delimiter.value_or(','))));
  }

  [[noreturn]] void fail_here(const std::string& message) {
    fail(ErrorCode::BadRecord, "{}: {}",
         file_.describe_line(reader_.offset_of(reader_.record_text())), message);
  }

  formats::TextFile& file_;
  const plans::FileScan& scan_;
  formats::RecordReader reader_;
  std::vector<Field> record_;
  FileStart start_;
};

}  // namespace

formats::Dialect dialect_of(const plans::TextLayout& layout) {
  return {layout.delimiter.value_or(','), layout.quotes, layout.verbatim};
}

FileStart read_file_start(formats::TextFile& file, const plans::FileScan& scan) {
  uint64_t offset = formats::find_start_of_text(file);
  for (uint64_t line = 0; line < scan.layout.skipped_lines && offset < file.size(); ++line) {
    offset = file.next_line_start(offset + 1);
  }
  return StartReader(file, scan, offset).read();
}

formats::Share share_of(formats::TextFile& file, const FileStart& start, uint32_t amp,
                        uint32_t amp_count) {
  const auto boundary = [&](uint32_t index) {
    const UnsignedInt128 bytes = file.size() - start.first_record;
    const auto skipped = static_cast<uint64_t>(bytes * index / amp_count);
    // After a byte-order mark, the first record does not follow a line feed.
    return skipped == 0 ? start.first_record : file.next_line_start(start.first_record + skipped);
  };
  return {boundary(amp), boundary(amp + 1)};
}

}  // namespace ampsim::amp
