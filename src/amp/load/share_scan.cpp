#include "amp/load/share_scan.hpp"

#include "amp/load/top_lines.hpp"
#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "formats/delimited/diagnosis.hpp"

namespace ampsim::amp {
namespace {

constexpr uint32_t kWholeRecord = UINT32_MAX;

// Bounds the field table of a very wide file.
constexpr size_t kMostFieldsInBatch = size_t{1} << 17;
// Columns a power of two apart would all compete for the same few cache lines.
constexpr size_t kStrideOffset = 4;

formats::Share surveyed_share(formats::TextFile& file, const FileStart& start,
                              const plans::InputFile& input, uint32_t amp, uint32_t amp_count) {
  formats::Share share = share_of(file, start, amp, amp_count);
  share.starts_inside_quotes =
      std::binary_search(input.quoted_starts.begin(), input.quoted_starts.end(), amp);
  return share;
}

// What an error table keeps of a record.
void add_parcel(std::string_view record, TextPoolBuilder& parcels) {
  record = first_characters(without_line_end(record), kMaxTextLength);
  if (is_valid_utf8(record)) {
    parcels.add(record);
  } else {
    parcels.add(as_valid_utf8(record.substr(0, kMaxTextLength)));
  }
}

}  // namespace

ShareScan::ShareScan(const plans::FileScan& scan, size_t file, uint32_t amp, uint32_t amp_count)
    : scan_(scan),
      file_index_(file),
      file_(scan.files[file].path, scan.files[file].name, scan.files[file].bytes),
      start_(read_file_start(file_, scan)),
      reader_(file_, start_.dialect,
              surveyed_share(file_, start_, scan.files[file], amp, amp_count)),
      width_(scan.fields.size()),
      batch_rows_(std::clamp<size_t>(kMostFieldsInBatch / width_, 1, kBatchRows)),
      stride_(batch_rows_ + kStrideOffset),
      fields_(stride_ * (width_ + 1)) {
  converters_.reserve(width_);
  for (const plans::InputField& target : scan.fields) {
    converters_.emplace_back(target, scan.layout.notation, start_.dialect.delimiter);
  }
  if (amp == 0 && start_.title_lines > 0) {
    log(LogLevel::Warning, "{}: skipped {} title line(s) above the header.", file_.name(),
        start_.title_lines);
  }
}

std::optional<Batch> ShareScan::next() {
  while (reader_.advance()) {
    check_cancelled();
    split_records();
    if (records_.empty()) continue;
    note_totals_line();
    note_repeated_header();
    return convert_records();
  }
  if (const uint64_t lines = std::exchange(bare_delimiter_lines_, 0); lines > 0) {
    log(LogLevel::Warning, "{}: skipped {} line(s) that hold only delimiters.", file_.name(),
        lines);
  }
  return {};
}

void ShareScan::split_records() {
  records_.clear();
  rejects_.clear();
  while (records_.size() < batch_rows_) {
    const auto record = reader_.next_in_chunk(&field(0), width_ + 1, stride_);
    if (!record) return;
    if ((field(0).empty() || record->field_count == 1) && is_empty_line(record->field_count))
      continue;
    if (record->field_count != width_ || start_.trailing_delimiter ||
        record->fault != formats::QuoteFault::None) {
      check_shape(*record);
    }
    records_.push_back(reader_.record_text());
  }
}

bool ShareScan::has_only_delimiters() const {
  const std::string_view text = reader_.record_text();
  return std::all_of(text.begin(), text.end(), [&](char character) {
    return character == start_.dialect.delimiter ||
           std::string_view(" \t\r\n").find(character) != std::string_view::npos;
  });
}

// A spreadsheet saves an empty row as bare delimiters. So a row of NULLs has to be marked, by a
// trailing delimiter that the file's other lines lack.
bool ShareScan::is_empty_line(uint32_t field_count) {
  if (!has_only_delimiters() || (field_count == width_ + 1 && !start_.trailing_delimiter))
    return false;
  bare_delimiter_lines_ += field_count > 1;
  return true;
}

// A spreadsheet's line of totals can be a valid row, so it is loaded, but not in silence.
void ShareScan::note_totals_line() const {
  constexpr uint64_t kTrailingBytes = 64;
  const uint64_t end = reader_.offset_of(records_.back()) + records_.back().size();
  if (end + kTrailingBytes < file_.size()) return;
  const formats::Field label = fields_[records_.size() - 1];
  for (const std::string_view word : {"Total", "Totals", "Grand Total"}) {
    if (label.size() != word.size() || !is_ascii(label) || !same_name(label, word)) continue;
    log(LogLevel::Warning, "{}: the line '{}' near its end is read as a row.", file_.name(), label);
  }
}

// Files that were joined with cat repeat it. Any other column than text refuses its name.
void ShareScan::note_repeated_header() const {
  const auto is_text = [](const plans::InputField& field) { return field.type.is_character(); };
  if (start_.header.empty() || !std::all_of(scan_.fields.begin(), scan_.fields.end(), is_text))
    return;
  for (std::string_view record : records_) {
    if (record.starts_with(formats::kByteOrderMark))
      record.remove_prefix(formats::kByteOrderMark.size());
    if (!record.starts_with(start_.header) || without_line_end(record) != start_.header) continue;
    return log(LogLevel::Warning,
               "{}: a line that repeats the header is read as a row. Give files one by one, rather "
               "than joined.",
               file_.name());
  }
}

// A spreadsheet saves every column that was ever used.
bool ShareScan::leaves_spare_columns_empty() const {
  return without_line_end(reader_.record_text())
      .ends_with(std::string(start_.spare_columns, start_.dialect.delimiter));
}

// Commas are common inside values. Where only some lines end with one, it may follow an unquoted
// value that has pushed the other fields along. FastLoad takes each record as it comes.
bool ShareScan::may_be_shifted(uint32_t field_count) const {
  return start_.dialect.delimiter == ',' && start_.spare_columns == 0 &&
         scan_.output != plans::FileScanOutput::RowsAndRejects &&
         (field_count > width_) != start_.trailing_delimiter && !has_only_delimiters();
}

void ShareScan::check_shape(const formats::SplitRecord& record) {
  const auto row = static_cast<uint32_t>(records_.size());
  uint32_t count = record.field_count;
  if (count == width_ + start_.spare_columns && leaves_spare_columns_empty()) count = width_;
  // Where lines end with a delimiter, the empty field after it cannot stand in for a missing one.
  const bool may_trail =
      count == width_ + 1 || (start_.trailing_delimiter && record.field_count <= width_);
  if (may_trail && count > 1 && is_blank(field(count - 1))) {
    count -= count > width_ || formats::is_null(field(count - 1)) ? 1 : 0;
  }
  if (record.fault != formats::QuoteFault::None) {
    rejects_.push_back(
        {row, record.faulty_field, {ErrorCode::BadRecord, std::string(formats::kTextAfterQuote)}});
  } else if (count != width_) {
    const std::string advice =
        formats::suggest_delimiter(reader_.record_text(), start_.dialect.delimiter);
    const std::string message =
        fmt::format("Expected {} fields but found {}.{}", width_, count, advice);
    rejects_.push_back({row, kWholeRecord, {ErrorCode::BadRecord, message}});
  } else if (may_be_shifted(record.field_count)) {
    rejects_.push_back({row,
                        kWholeRecord,
                        {ErrorCode::BadRecord,
                         "This record and the first differ by a trailing comma, so one of them may "
                         "hold an unquoted "
                         "comma. Quote that value, or end all records alike."}});
  }
  for (uint32_t position = record.field_count; position < width_; ++position) field(position) = {};
}

Batch ShareScan::convert_records() {
  const size_t rows = records_.size();
  Batch batch(rows);
  std::vector<BadValue> bad;
  for (uint32_t index = 0; index < width_; ++index) {
    const uint32_t position = start_.positions[index];
    const plans::InputField& target = scan_.fields[index];
    const std::span<formats::Field> column(&fields_[position * stride_], rows);
    if (target.null_text) {
      std::replace(column.begin(), column.end(), formats::Field(*target.null_text),
                   formats::Field());
    }
    batch.add_column(converters_[index].convert(column, bad));
    for (const BadValue& value : bad) rejects_.push_back({value.row, position, value.error});
    bad.clear();
  }
  // Stable, so that a record's shape is blamed before its values.
  std::stable_sort(rejects_.begin(), rejects_.end(),
                   [](const Reject& left, const Reject& right) { return left.row < right.row; });
  if (scan_.output == plans::FileScanOutput::Rows) {
    if (!rejects_.empty()) fail_at(rejects_.front());
    return batch;
  }
  const auto same_row = [](const Reject& left, const Reject& right) {
    return left.row == right.row;
  };
  rejects_.erase(std::unique(rejects_.begin(), rejects_.end(), same_row), rejects_.end());
  add_reject_columns(batch);
  add_record_columns(batch);
  if (scan_.output == plans::FileScanOutput::RowsAndReasons) {
    batch.add_column(describe_rejects([](const Reject& reject) { return reject.error.what(); }));
  }
  return batch;
}

std::string_view ShareScan::field_name(uint32_t position) const {
  const auto found = std::find(start_.positions.begin(), start_.positions.end(), position);
  if (found == start_.positions.end()) return {};
  return scan_.fields[found - start_.positions.begin()].name;
}

void ShareScan::fail_at(const Reject& reject) {
  std::string place = file_.describe_line(reader_.offset_of(records_[reject.row]));
  if (reject.position < width_) {
    place += fmt::format(", column {} ({})", reject.position + 1, field_name(reject.position));
  }
  fail(reject.error.code(), "{}: {}", place, reject.error.what());
}

void ShareScan::add_reject_columns(Batch& batch) const {
  Flags good(batch.rows(), 1);
  Buffer<int32_t> codes(batch.rows(), 0);
  for (const Reject& reject : rejects_) {
    good[reject.row] = 0;
    codes[reject.row] = static_cast<int32_t>(reject.error.code());
  }
  batch.add_column(Vector(codes).with_nulls(good));
  batch.add_column(
      describe_rejects([&](const Reject& reject) { return field_name(reject.position); }));
}

// Empty text for a good record.
template <class Describe>
Vector ShareScan::describe_rejects(const Describe& describe) const {
  Buffer<int32_t> entries(records_.size(), 0);
  TextPoolBuilder texts;
  texts.add({});
  for (const Reject& reject : rejects_) {
    entries[reject.row] = static_cast<int32_t>(texts.add(describe(reject)));
  }
  return Vector::of_text(texts.finish(), Vector(entries));
}

void ShareScan::add_record_columns(Batch& batch) const {
  uint64_t earlier_bytes = 0;
  for (size_t file = 0; file < file_index_; ++file) earlier_bytes += scan_.files[file].bytes;
  TextPoolBuilder parcels;
  Buffer<int64_t> places(batch.rows());
  for (size_t row = 0; row < batch.rows(); ++row) {
    add_parcel(records_[row], parcels);
    places[row] = static_cast<int64_t>(earlier_bytes + reader_.offset_of(records_[row]));
  }
  batch.add_column(Vector::of_text(parcels.finish()));
  batch.add_column(Vector(places).with_tight_range());
}

}  // namespace ampsim::amp
