#pragma once

#include <optional>
#include <vector>

#include "formats/delimited/record_splitter.hpp"
#include "formats/delimited/text_file.hpp"

namespace ampsim::formats {

// The lines of a file that start at `begin` or later, and before `end`.
struct Share {
  uint64_t begin = 0;  // The start of a line.
  uint64_t end = 0;
  bool starts_inside_quotes = false;
};

// The records that start in a share, a chunk of the file at a time. The last may end beyond it.
class RecordReader {
 public:
  RecordReader(TextFile& file, const Dialect& dialect, const Share& share);

  // Goes on to the next chunk if this one is used up, which ends the life of its fields. False at
  // the end of the share.
  bool advance();

  // As RecordSplitter::split, or nothing when the chunk is used up. A quote that is never closed
  // fails, since nothing after it can be trusted.
  std::optional<SplitRecord> next_in_chunk(Field* fields, size_t capacity, size_t stride = 1);

  // A record of any width, for callers that take one at a time. False at the end of the share.
  bool next(std::vector<Field>& fields);

  // Of the latest record, with its line break.
  std::string_view record_text() const { return record_text_; }
  uint64_t offset_of(std::string_view record) const {
    return chunk_offset_ + (record.data() - lines_.data());
  }

 private:
  uint64_t next_offset() const { return chunk_offset_ + splitter_.position(); }
  void retry_with_more_lines(const SplitRecord& record);

  TextFile& file_;
  RecordSplitter splitter_;
  uint64_t end_;
  bool in_earlier_record_;  // One that belongs to the share before.

  std::string_view lines_;
  uint64_t chunk_offset_;
  bool chunk_used_up_ = true;
  size_t chunk_bytes_;
  size_t least_chunk_bytes_ = 0;  // To hold a record that the last chunk did not.
  std::string_view record_text_;
};

// Ends a message that names the place.
inline constexpr std::string_view kTextAfterQuote =
    "Text follows the closing quote. Inside a quoted value, write a quote twice.";

}  // namespace ampsim::formats
