#pragma once

#include "amp/load/field_conversion.hpp"
#include "amp/load/file_start.hpp"
#include "amp/operator.hpp"
#include "core/error.hpp"

namespace ampsim::amp {

// Turns one AMP's share of one file into batches.
class ShareScan final : public Operator {
 public:
  ShareScan(const plans::FileScan& scan, size_t file, uint32_t amp, uint32_t amp_count);

  std::optional<Batch> next() override;

 private:
  struct Reject {
    uint32_t row;
    uint32_t position;  // In the record, or kWholeRecord.
    Error error;
  };

  void split_records();
  bool is_empty_line(uint32_t field_count);
  void note_totals_line() const;
  void note_repeated_header() const;
  bool leaves_spare_columns_empty() const;
  bool has_only_delimiters() const;
  bool may_be_shifted(uint32_t field_count) const;
  void check_shape(const formats::SplitRecord& record);
  Batch convert_records();

  [[noreturn]] void fail_at(const Reject& reject);
  void add_reject_columns(Batch& batch) const;
  template <class Describe>
  Vector describe_rejects(const Describe& describe) const;
  void add_record_columns(Batch& batch) const;
  std::string_view field_name(uint32_t position) const;

  // Of the record that is being split.
  formats::Field& field(size_t position) { return fields_[position * stride_ + records_.size()]; }

  const plans::FileScan& scan_;
  size_t file_index_;
  formats::TextFile file_;
  FileStart start_;
  formats::RecordReader reader_;
  uint32_t width_;
  std::vector<FieldConverter> converters_;
  uint64_t bare_delimiter_lines_ = 0;

  // The present batch. Fields are held column by column, with one more for a trailing delimiter.
  size_t batch_rows_;
  size_t stride_;
  Buffer<formats::Field> fields_;
  std::vector<std::string_view> records_;
  std::vector<Reject> rejects_;
};

}  // namespace ampsim::amp
