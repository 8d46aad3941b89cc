#include "formats/delimited/record_reader.hpp"

#include "core/error.hpp"

namespace ampsim::formats {
namespace {

// Chunks start small, because thousands of AMPs may each want no more than the header.
constexpr size_t kFirstChunkBytes = 1024;

}  // namespace

RecordReader::RecordReader(TextFile& file, const Dialect& dialect, const Share& share)
    : file_(file),
      splitter_(dialect),
      end_(share.end),
      in_earlier_record_(share.starts_inside_quotes),
      chunk_offset_(share.begin),
      chunk_bytes_(kFirstChunkBytes) {}

bool RecordReader::advance() {
  if (next_offset() >= end_) return false;
  if (!chunk_used_up_) return true;
  chunk_offset_ = next_offset();
  const size_t wanted = std::min<uint64_t>(chunk_bytes_, end_ - chunk_offset_);
  lines_ = file_.read_lines(chunk_offset_, std::max(wanted, std::exchange(least_chunk_bytes_, 0)));
  splitter_.start(lines_, in_earlier_record_);
  chunk_bytes_ = std::min(kChunkBytes, 16 * chunk_bytes_);
  chunk_used_up_ = false;
  return true;
}

std::optional<SplitRecord> RecordReader::next_in_chunk(Field* fields, size_t capacity,
                                                       size_t stride) {
  while (!splitter_.done() && next_offset() < end_) {
    const size_t begin = splitter_.position();
    const SplitRecord record = splitter_.split(fields, capacity, stride);
    if (record.fault == QuoteFault::NeverClosed) {
      retry_with_more_lines(record);
      break;
    }
    if (std::exchange(in_earlier_record_, false)) continue;
    record_text_ = {lines_.data() + begin, splitter_.position() - begin};
    return record;
  }
  chunk_used_up_ = true;
  return {};
}

void RecordReader::retry_with_more_lines(const SplitRecord& record) {
  const size_t tried = lines_.size() - splitter_.position();
  // With records before it in the chunk, their faults are to be reported first.
  const bool hopeless = splitter_.position() == 0 &&
                        (chunk_offset_ + tried >= file_.size() || tried > kMaxRecordBytes);
  if (!hopeless) {
    least_chunk_bytes_ = 2 * tried;
  } else if (in_earlier_record_) {
    end_ = 0;
  } else {
    fail(ErrorCode::BadRecord, "{}, column {}: The quote that opens this value is never closed.",
         file_.describe_line(chunk_offset_), record.faulty_field + 1);
  }
}

bool RecordReader::next(std::vector<Field>& fields) {
  constexpr size_t kUsualWidth = 64;
  fields.resize(std::max(fields.size(), kUsualWidth));
  while (advance()) {
    const auto record = next_in_chunk(fields.data(), fields.size());
    if (!record) continue;
    if (record->fault != QuoteFault::None) {
      fail(ErrorCode::BadRecord, "{}, column {}: {}", file_.describe_line(offset_of(record_text_)),
           record->faulty_field + 1, kTextAfterQuote);
    }
    const bool complete = record->field_count <= fields.size();
    fields.resize(record->field_count);
    if (complete) return true;
    chunk_offset_ = offset_of(record_text_);
    splitter_.start({});
    chunk_used_up_ = true;
  }
  return false;
}

}  // namespace ampsim::formats
