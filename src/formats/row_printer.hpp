#pragma once

#include <functional>

#include "core/statement_result.hpp"

// What CSV and JSON output share: values are printed a column at a time, then woven into rows.
namespace ampsim::formats {

using TextSink = std::function<void(std::string_view)>;

class OutputBuffer {
 public:
  void add(char character) { bytes_.push_back(character); }
  void add(std::string_view text) { bytes_.append(text.data(), text.size()); }
  // For text in a pool.
  void add_padded(std::string_view text) { copy_padded(text, bytes_.extend(text.size())); }
  void add_blanks(size_t count) {
    char* blanks = bytes_.extend(count);
    for (size_t done = 0; done < count; done += kBufferPadding / 2) {
      std::memset(blanks + done, ' ', kBufferPadding / 2);
    }
  }

  void flush(const TextSink& sink) {
    if (!bytes_.empty()) sink({bytes_.data(), bytes_.size()});
    bytes_.shrink(0);
  }

 private:
  GrowingBuffer<char> bytes_;
};

struct PrintedColumn {
  PrintedColumn(const Vector& printed, const Type& type)
      : values(printed), text(printed), type(type) {}

  Vector values;
  TextReader text;
  Type type;
  // No value holds a control character, a quote, a backslash, a comma or a semicolon. Finding that
  // out for a batch at once spares looking at each value.
  bool is_plain = false;
};

PrintedColumn printed_column(const Vector& values, const Type& type);

// Calls `add_row(columns, row, buffer)` for each row, and hands the text on a batch at a time.
template <class AddRow>
void print_rows(const ResultSet& result, const TextSink& sink, AddRow add_row) {
  OutputBuffer buffer;
  for (const Batch& whole : result.batches) {
    for (size_t first = 0; first < whole.rows(); first += kBatchRows) {
      const Batch batch = whole.slice(first, std::min(kBatchRows, whole.rows() - first));
      std::vector<PrintedColumn> columns;
      for (size_t index = 0; index < result.columns.size(); ++index) {
        columns.push_back(printed_column(batch.column(index), result.columns[index].type));
      }
      for (size_t row = 0; row < batch.rows(); ++row) add_row(columns, row, buffer);
      buffer.flush(sink);
    }
  }
}

}  // namespace ampsim::formats
