#pragma once

#include <string>
#include <unordered_map>

#include "formats/delimited/record_splitter.hpp"
#include "formats/delimited/text_file.hpp"
#include "plans/file_scan.hpp"

// Looks at the first lines of a file for its delimiter and its header.
namespace ampsim::amp {

inline bool is_blank(formats::Field field) {
  return field.find_first_not_of(" \t") == std::string_view::npos;
}

inline std::string_view without_line_end(std::string_view record) {
  return record.substr(0, record.find_last_not_of("\r\n") + 1);
}

// Finds a scan's fields by the names in a header.
class FieldNames {
 public:
  explicit FieldNames(const std::vector<plans::InputField>& fields);

  std::optional<uint32_t> find(formats::Field name) const;
  size_t count_known(std::span<const formats::Field> record) const;
  size_t size() const { return fields_.size(); }

 private:
  std::unordered_map<std::string, uint32_t> fields_;
};

// Reads single records by trial. The text need not be records in its dialect, so nothing fails.
class TrialReader {
 public:
  TrialReader(formats::TextFile& file, const formats::Dialect& dialect, uint64_t offset)
      : file_(file), splitter_(dialect), next_(offset) {}

  // Goes to the next record that is not blank. A line that begins no record is one without fields.
  bool advance();

  // Valid until the file is next read.
  std::span<const formats::Field> fields() const { return fields_; }
  uint64_t offset() const { return offset_; }
  // Is the count right, with or without a trailing delimiter?
  bool has_width(size_t width) const;

 private:
  formats::QuoteFault split(std::string_view lines);

  formats::TextFile& file_;
  formats::RecordSplitter splitter_;
  std::vector<formats::Field> fields_;
  uint64_t offset_ = 0;
  uint64_t next_;
};

struct TopOfTable {
  formats::Dialect dialect;
  uint64_t offset = 0;  // Of the header, or without one of the first record.
};

// The header is the line near `offset` that names the most fields. Without one, the delimiter is
// the one that gives the records their width; it fails if two do.
TopOfTable find_top_of_table(formats::TextFile& file, uint64_t offset,
                             const plans::TextLayout& layout, const FieldNames& names);

}  // namespace ampsim::amp
