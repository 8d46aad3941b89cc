#include "amp/load/file_scan.hpp"

#include <array>

#include "amp/load/share_scan.hpp"
#include "core/cancellation.hpp"

namespace ampsim::amp {
namespace {

// A share cannot tell by itself whether it starts inside a quoted value, so it answers for both
// cases. The parsing engine then chains the answers from the top of the file.
class QuoteSurvey final : public Operator {
 public:
  QuoteSurvey(const plans::FileScan& scan, size_t file, uint32_t amp, uint32_t amp_count)
      : scan_(scan), file_(file), amp_(amp), amp_count_(amp_count) {}

  std::optional<Batch> next() override {
    if (std::exchange(done_, true)) return {};
    const std::array<bool, 2> inside = survey();
    if (!inside[0] && inside[1]) return {};
    const std::array<std::vector<Value>, 1> rows{
        {{Value::of_integer(file_), Value::of_integer(amp_), Value::of_integer(inside[0]),
          Value::of_integer(inside[1])}}};
    return Batch::of_values(scan_.types, rows);
  }

 private:
  std::array<bool, 2> survey() const {
    std::array<bool, 2> inside{false, true};
    if (amp_ + 1 == amp_count_) return inside;  // No share follows.
    const plans::InputFile& input = scan_.files[file_];
    formats::TextFile file(input.path, input.name, input.bytes);
    const FileStart start = read_file_start(file, scan_);
    const formats::Dialect& dialect = start.dialect;
    const formats::Share share = share_of(file, start, amp_, amp_count_);
    for (uint64_t offset = share.begin; offset < share.end;) {
      check_cancelled();
      const std::string_view lines =
          file.read_lines(offset, std::min<uint64_t>(formats::kChunkBytes, share.end - offset));
      const bool settled = inside[0] == inside[1];
      inside[0] = formats::ends_inside_quotes(lines, dialect, inside[0]);
      inside[1] = settled ? inside[0] : formats::ends_inside_quotes(lines, dialect, inside[1]);
      offset += lines.size();
    }
    return inside;
  }

  const plans::FileScan& scan_;
  size_t file_;
  uint32_t amp_;
  uint32_t amp_count_;
  bool done_ = false;
};

class EachFile final : public Operator {
 public:
  EachFile(const plans::FileScan& scan, uint32_t amp, uint32_t amp_count)
      : scan_(scan), amp_(amp), amp_count_(amp_count) {}

  std::optional<Batch> next() override {
    for (; file_ < scan_.files.size(); ++file_) {
      if (!share_) share_ = open_share();
      if (std::optional<Batch> batch = share_->next()) return batch;
      share_.reset();
    }
    return {};
  }

 private:
  OperatorPointer open_share() const {
    if (scan_.output == plans::FileScanOutput::QuoteSurvey) {
      return std::make_unique<QuoteSurvey>(scan_, file_, amp_, amp_count_);
    }
    return std::make_unique<ShareScan>(scan_, file_, amp_, amp_count_);
  }

  const plans::FileScan& scan_;
  uint32_t amp_;
  uint32_t amp_count_;
  size_t file_ = 0;
  OperatorPointer share_;
};

}  // namespace

OperatorPointer open_file_scan(const plans::FileScan& scan, uint32_t amp, uint32_t amp_count) {
  return std::make_unique<EachFile>(scan, amp, amp_count);
}

}  // namespace ampsim::amp
