#include "amp/load/file_start.hpp"

#include <numeric>

#include "amp/load/field_conversion.hpp"
#include "amp/load/top_lines.hpp"
#include "core/nearest_name.hpp"
#include "core/value.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

using formats::Field;

constexpr uint32_t kAbsent = UINT32_MAX;

class StartReader {
 public:
  StartReader(formats::TextFile& file, const plans::FileScan& scan)
      : file_(file), scan_(scan), width_(scan.fields.size()), names_(scan.fields) {}

  FileStart read(uint64_t offset) {
    const TopOfTable top = find_top_of_table(file_, offset, scan_.layout, names_);
    start_ = {.dialect = top.dialect, .first_record = top.offset};
    start_.positions.resize(width_);
    std::iota(start_.positions.begin(), start_.positions.end(), 0);
    if (scan_.layout.header) {
      read_header();
      pass_title(offset, top.offset);
    }
    // FastLoad takes each record as it comes.
    if (scan_.output != plans::FileScanOutput::RowsAndRejects) inspect_first_record();
    return start_;
  }

 private:
  void read_header() {
    formats::RecordReader reader(file_, start_.dialect, {start_.first_record, file_.size()});
    std::vector<Field> header;
    do {
      if (!reader.next(header)) {
        fail(ErrorCode::BadFile, "{} is empty: it has no header line.", file_.name());
      }
    } while (std::all_of(header.begin(), header.end(), is_blank));
    const std::string_view text = reader.record_text();
    line_ = reader.offset_of(text);
    start_.first_record = std::min(file_.size(), line_ + text.size());
    start_.header = without_line_end(text);
    if (names_.count_known(header) == 0) fail_not_a_header(text);
    for (; is_blank(header.back()); ++start_.spare_columns) header.pop_back();

    std::fill(start_.positions.begin(), start_.positions.end(), kAbsent);
    for (uint32_t position = 0; position < header.size(); ++position) {
      match_name(header[position], position);
    }
    for (size_t field = 0; field < width_; ++field) {
      if (start_.positions[field] != kAbsent) continue;
      fail_here(fmt::format("The header does not name the column {}.", scan_.fields[field].name));
    }
  }

  void match_name(Field given, uint32_t position) {
    const std::optional<uint32_t> field = names_.find(given);
    if (!field) {
      const std::string name = formats::excerpt(given);
      std::vector<std::string> names;
      for (const plans::InputField& known : scan_.fields) names.push_back(known.name);
      fail_here(fmt::format("Column {} of the header is '{}', and the table has no such column.{}",
                            position + 1, name, suggest_nearest(name, names)));
    }
    if (std::exchange(start_.positions[*field], position) != kAbsent) {
      fail_here(fmt::format("The header names the column {} twice.", formats::excerpt(given)));
    }
  }

  void pass_title(uint64_t offset, uint64_t header) {
    if (offset == header) return;
    TrialReader reader(file_, start_.dialect, offset);
    for (; reader.advance() && reader.offset() < header; ++start_.title_lines) {
      if (!reader.has_width(width_) || !could_be_row(reader.fields())) continue;
      line_ = reader.offset();
      const uint64_t lines_above = file_.line_number(header) - 1;
      fail_here(fmt::format(
          "This line stands above the header, and could be a title or a row. If it is no row, pass "
          "--skip {}; if it is one, move the header up from line {}.",
          lines_above, lines_above + 1));
    }
  }

  // A line that fills most columns may be a row with a bad value, so it counts too.
  bool could_be_row(std::span<const Field> record) const {
    const size_t filled = record.size() - std::count_if(record.begin(), record.end(), is_blank);
    if (filled > 1 && 2 * filled > width_) return true;
    std::vector<BadValue> bad;
    for (size_t field = 0; field < width_; ++field) {
      FieldConverter(scan_.fields[field], scan_.layout.notation, start_.dialect.delimiter)
          .convert(record.subspan(start_.positions[field], 1), bad);
    }
    return bad.empty();
  }

  void inspect_first_record() {
    TrialReader reader(file_, start_.dialect, start_.first_record);
    if (!reader.advance()) return;
    line_ = reader.offset();
    start_.trailing_delimiter = reader.has_width(width_) && reader.fields().size() > width_;
    if (!scan_.layout.header && scan_.output != plans::FileScanOutput::QuoteSurvey &&
        names_.count_known(reader.fields()) == width_) {
      fail_here("This line holds the column names. Leave out --no-header.");
    }
  }

  [[noreturn]] void fail_not_a_header(std::string_view text) {
    text = text.substr(0, text.find_first_of("\r\n"));
    fail_here(fmt::format(
        "'{}' names none of the table's columns, and no header follows it.{} If the file has no "
        "header line, pass --no-header.",
        formats::excerpt(text), formats::suggest_delimiter(text, start_.dialect.delimiter)));
  }

  [[noreturn]] void fail_here(const std::string& message) {
    fail(ErrorCode::BadRecord, "{}: {}", file_.describe_line(line_), message);
  }

  formats::TextFile& file_;
  const plans::FileScan& scan_;
  size_t width_;
  FieldNames names_;
  FileStart start_;
  uint64_t line_ = 0;  // The offset of the one that is being looked at.
};

}  // namespace

FileStart read_file_start(formats::TextFile& file, const plans::FileScan& scan) {
  uint64_t offset = formats::find_start_of_text(file);
  for (uint64_t line = 0; line < scan.layout.skipped_lines && offset < file.size(); ++line) {
    offset = file.next_line_start(offset + 1);
  }
  return StartReader(file, scan).read(offset);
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
