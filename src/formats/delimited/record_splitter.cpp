#include "formats/delimited/record_splitter.hpp"

#include "core/kernel.hpp"
#include "formats/formula_guard.hpp"

namespace ampsim::formats {
namespace {

AMPSIM_KERNEL void flag_stops(const char* __restrict text, size_t size, char delimiter,
                              uint8_t* __restrict flags) {
  for (size_t position = 0; position < size; ++position) {
    flags[position] = (text[position] == delimiter) | (text[position] == '\n');
  }
}

}  // namespace

RecordSplitter::RecordSplitter(const Dialect& dialect) : dialect_(dialect) {
  needs_care_['"'] = dialect.quotes;
  needs_care_['\r'] = true;
  for (const char blank : {' ', '\t'}) {
    needs_care_[static_cast<uint8_t>(blank)] = dialect.is_padding(blank);
  }
}

void RecordSplitter::start(std::string_view lines, bool inside_quotes) {
  lines_ = lines;
  position_ = 0;
  inside_quotes_ = inside_quotes;
  // Reserved in full, so that growth never moves a field.
  undoubled_.shrink(0);
  undoubled_.reserve(lines.size());
  flags_.reserve(lines.size());
  flag_stops(lines.data(), lines.size(), dialect_.delimiter, flags_.data());
  stops_ = rows_with_flag(flags_.data(), lines.size());
  next_stop_ = stops_.data();
}

SplitRecord RecordSplitter::split(Field* fields, size_t capacity, size_t stride) {
  const char* const text = lines_.data();
  const auto needs_care = [&](uint32_t at) { return needs_care_[static_cast<uint8_t>(text[at])]; };
  const uint32_t* stop = next_stop_;
  uint32_t begin = position_;
  SplitRecord record;
  for (bool last = false; !last; ++record.field_count) {
    Field field(*stop == begin ? nullptr : text + begin, *stop - begin);
    if (inside_quotes_ || (!field.empty() && (needs_care(begin) || needs_care(*stop - 1)))) {
      const Cut cut = cut_with_care(begin, stop);
      if (cut.stop == nullptr) return {0, QuoteFault::NeverClosed, record.field_count};
      if (cut.text_after_quote && record.fault == QuoteFault::None) {
        record.fault = QuoteFault::TextAfterClosing;
        record.faulty_field = record.field_count;
      }
      field = cut.field;
      stop = cut.stop;
    }
    if (record.field_count < capacity) fields[record.field_count * stride] = field;
    last = text[*stop] == '\n';
    begin = *stop++ + 1;
  }
  next_stop_ = stop;
  position_ = begin;
  return record;
}

RecordSplitter::Cut RecordSplitter::cut_with_care(uint32_t begin, const uint32_t* stop) {
  if (std::exchange(inside_quotes_, false)) return cut_quoted(begin, stop);
  while (dialect_.is_padding(lines_[begin])) ++begin;
  if (dialect_.quotes && lines_[begin] == '"') return cut_quoted(begin + 1, stop);
  const std::string_view text = trim_end(begin, *stop);
  return {stop, text.empty() ? Field() : text};
}

RecordSplitter::Cut RecordSplitter::cut_quoted(uint32_t begin, const uint32_t* stop) {
  const size_t closing = find_closing_quote(lines_, begin);
  if (closing == std::string_view::npos) return {};
  while (*stop < closing) ++stop;
  Field field = undouble_quotes(lines_.substr(begin, closing - begin));
  if (!dialect_.verbatim) field = without_formula_guard(field);
  const std::string_view tail = trim_end(static_cast<uint32_t>(closing + 1), *stop);
  return {stop, field, tail.find_first_not_of(' ') != std::string_view::npos};
}

std::string_view RecordSplitter::trim_end(uint32_t begin, uint32_t end) const {
  if (lines_[end] == '\n') {
    while (end > begin && lines_[end - 1] == '\r') --end;
  }
  while (end > begin && dialect_.is_padding(lines_[end - 1])) --end;
  return lines_.substr(begin, end - begin);
}

Field RecordSplitter::undouble_quotes(std::string_view text) {
  if (text.find('"') == std::string_view::npos) return text;
  const size_t first = undoubled_.size();
  for (size_t position = 0; position < text.size(); position += text[position] == '"' ? 2 : 1) {
    undoubled_.push_back(text[position]);
  }
  return {undoubled_.data() + first, undoubled_.size() - first};
}

}  // namespace ampsim::formats
