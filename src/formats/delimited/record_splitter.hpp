#pragma once

#include <array>

#include "core/selection.hpp"
#include "formats/delimited/dialect.hpp"

namespace ampsim::formats {

// A field without its quotes and padding. One that is empty and unquoted is NULL, and has no data.
using Field = std::string_view;

inline bool is_null(Field field) {
  return field.data() == nullptr;
}

enum class QuoteFault : uint8_t { None, NeverClosed, TextAfterClosing };

struct SplitRecord {
  uint32_t field_count = 0;
  QuoteFault fault = QuoteFault::None;
  uint32_t faulty_field = 0;
};

// Cuts lines into records and fields. One vectorised pass finds every delimiter and line feed, so
// the bytes of a plain field are not looked at again.
class RecordSplitter {
 public:
  explicit RecordSplitter(const Dialect& dialect);

  // `lines` is empty or ends with a line feed. Fields stay valid while it does, until the next
  // start. With `inside_quotes`, the first record is the tail of one that began earlier.
  void start(std::string_view lines, bool inside_quotes = false);

  bool done() const { return position_ == lines_.size(); }
  size_t position() const { return position_; }

  // Stores the next record's first `capacity` fields, `stride` apart. After NeverClosed the
  // position is still that record's start.
  SplitRecord split(Field* fields, size_t capacity, size_t stride = 1);

 private:
  // Where a field stops, and what it holds.
  struct Cut {
    const uint32_t* stop = nullptr;  // Null if its quote is not closed in these lines.
    Field field;
    bool text_after_quote = false;
  };

  Cut cut_with_care(uint32_t begin, const uint32_t* stop);
  Cut cut_quoted(uint32_t begin, const uint32_t* stop);
  std::string_view trim_end(uint32_t begin, uint32_t end) const;
  Field undouble_quotes(std::string_view text);

  Dialect dialect_;
  // Bytes that, first or last in a field, make it more than the text between two stops.
  std::array<bool, 256> needs_care_{};

  std::string_view lines_;
  Selection stops_;  // The positions of delimiters and line feeds.
  const uint32_t* next_stop_ = nullptr;
  uint32_t position_ = 0;
  bool inside_quotes_ = false;
  GrowingBuffer<uint8_t> flags_;
  GrowingBuffer<char> undoubled_;
};

}  // namespace ampsim::formats
