#include <utf8proc.h>

#include <ostream>

#include "core/cancellation.hpp"
#include "core/heap.hpp"
#include "core/text.hpp"
#include "expr/values/format.hpp"
#include "expr/values/print.hpp"
#include "formats/result_writer.hpp"
#include "formats/row_printer.hpp"

namespace ampsim::formats {
namespace {

// In a terminal's cells: an accent takes none, and a Chinese character two.
size_t display_width(std::string_view text) {
  if (is_ascii(text)) return text.size();
  size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t taken =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                         static_cast<utf8proc_ssize_t>(text.size()), &character);
    width += taken < 0 ? 1 : utf8proc_charwidth(character);
    text.remove_prefix(std::max<utf8proc_ssize_t>(taken, 1));
  }
  return width;
}

// Two slashes in a TITLE start a new line.
std::vector<std::string_view> heading_of(const ResultColumn& column) {
  if (!column.title) return {column.name};
  std::vector<std::string_view> lines;
  std::string_view rest = *column.title;
  for (size_t cut = 0; (cut = rest.find("//")) != std::string_view::npos;) {
    lines.push_back(rest.substr(0, cut));
    rest.remove_prefix(cut + 2);
  }
  lines.push_back(rest);
  return lines;
}

struct Cell {
  Cell(std::string_view text) : text(text), width(display_width(text)) {}
  Cell(std::string_view text, size_t width, bool is_in_pool)
      : text(text), width(width), is_in_pool(is_in_pool) {}

  std::string_view text;
  size_t width;
  bool is_in_pool = false;
};

// Each column is as wide as its widest value or heading.
class TableWriter {
 public:
  TableWriter(const ResultSet& result, const TableStyle& style, std::ostream& out)
      : columns_(result.columns),
        style_(style),
        sink_([&out](std::string_view text) { out << text; }),
        widths_(columns_.size()) {
    uint64_t wanted = style.row_limit;
    for (const Batch& batch : result.batches) {
      const size_t rows = std::min<uint64_t>(wanted, batch.rows());
      if (rows > 0) measure(batch.slice(0, rows));
      wanted -= rows;
    }
  }

  void write() {
    if (style_.side_titles) {
      make_side_titles();
    } else {
      write_heading();
    }
    for (const PrintedBatch& batch : printed_) {
      if (&batch != &printed_.front()) check_cancelled();
      write_rows(batch);
    }
    for (const Batch& batch : unprinted_) {
      if (&batch != &unprinted_.front()) check_cancelled();
      write_rows(print(batch));
    }
  }

 private:
  using PrintedBatch = std::vector<PrintedColumn>;

  void write_rows(const PrintedBatch& batch) {
    for (size_t row = 0; row < batch.front().values.size(); ++row) {
      add_line([&](size_t index) { return cell(batch[index], row); });
    }
    buffer_.flush(sink_);
  }

  Cell cell(const PrintedColumn& column, size_t row) const {
    if (column.values.is_null(row)) return null_cell_;
    const std::string_view text = column.text[row];
    return {text, column.values.pool()->is_ascii() ? text.size() : display_width(text), true};
  }

  // The text is kept while memory allows. That of later rows is made again when they are written.
  void measure(const Batch& batch) {
    if (printed_.size() + unprinted_.size() > 0) check_cancelled();
    PrintedBatch printed = print(batch);
    for (size_t index = 0; index < columns_.size(); ++index) {
      for (size_t row = 0; row < batch.rows(); ++row) widen(index, cell(printed[index], row));
    }
    if (unprinted_.empty() && heap_bytes() < heap_limit() / 2) {
      printed_.push_back(std::move(printed));
    } else {
      unprinted_.push_back(batch);
    }
  }

  PrintedBatch print(const Batch& batch) const {
    PrintedBatch printed;
    for (size_t index = 0; index < columns_.size(); ++index) {
      const ResultColumn& column = columns_[index];
      const Vector& values = batch.column(index);
      printed.emplace_back(column.format.empty()
                               ? expr::print_column(values, column.type)
                               : expr::format_column(values, column.type, column.format),
                           column.type);
    }
    return printed;
  }

  void widen(size_t index, const Cell& cell) {
    widths_[index] = std::max(widths_[index], cell.width);
  }

  void make_side_titles() {
    size_t width = 0;
    for (const ResultColumn& column : columns_) {
      width = std::max(width, display_width(side_titles_.emplace_back(heading_of(column).back())));
    }
    for (std::string& title : side_titles_) {
      if (width > 0) title.append(width - display_width(title) + 1, ' ');
    }
  }

  // As in BTEQ, there is no heading at all if every title is empty.
  void write_heading() {
    std::vector<std::vector<std::string_view>> headings;
    size_t height = 0;
    for (size_t index = 0; index < columns_.size(); ++index) {
      headings.push_back(heading_of(columns_[index]));
      for (const std::string_view line : headings.back()) {
        widen(index, line);
        if (!line.empty()) height = std::max(height, headings.back().size());
      }
    }
    for (size_t remaining = height; remaining > 0; --remaining) {
      add_line([&](size_t index) {
        const std::vector<std::string_view>& lines = headings[index];
        return remaining <= lines.size() ? lines[lines.size() - remaining] : std::string_view();
      });
    }
    if (height > 0 && style_.title_dashes) {
      const std::string dashes(*std::max_element(widths_.begin(), widths_.end()), '-');
      add_line([&](size_t index) { return std::string_view(dashes).substr(0, widths_[index]); });
    }
    buffer_.flush(sink_);
  }

  template <class CellOf>
  void add_line(CellOf cell_of) {
    for (size_t index = 0; index < columns_.size(); ++index) {
      const Cell cell = cell_of(index);
      const size_t padding = widths_[index] - cell.width;
      const bool is_last = index + 1 == columns_.size();
      const bool to_right = columns_[index].type.is_numeric();
      if (style_.side_titles) buffer_.add(side_titles_[index]);
      if (to_right) buffer_.add_blanks(padding);
      cell.is_in_pool ? buffer_.add_padded(cell.text) : buffer_.add(cell.text);
      if (is_last) return buffer_.add('\n');
      if (!to_right && !folds_lines_) buffer_.add_blanks(padding);
      for (const char character : style_.separator) buffer_.add(character);
    }
  }

  const std::vector<ResultColumn>& columns_;
  const TableStyle& style_;
  Cell null_cell_{style_.null_text};
  bool folds_lines_ = style_.separator == "\n";
  TextSink sink_;
  std::vector<size_t> widths_;
  std::vector<std::string> side_titles_;
  std::vector<PrintedBatch> printed_;
  std::vector<Batch> unprinted_;
  OutputBuffer buffer_;
};

}  // namespace

void write_table(const ResultSet& result, const TableStyle& style, std::ostream& out) {
  if (!result.columns.empty()) TableWriter(result, style, out).write();
}

}  // namespace ampsim::formats
