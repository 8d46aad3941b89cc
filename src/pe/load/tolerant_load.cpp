#include "pe/load/tolerant_load.hpp"

#include <fstream>

#include "pe/changes/edit.hpp"
#include "pe/load/checked_records.hpp"
#include "pe/load/file_query.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe {
namespace {

// Turns rising places in the files into lines, reading each file once.
class LineCounter {
 public:
  explicit LineCounter(const std::vector<plans::InputFile>& files) : file_(files.begin()) {}

  void move_to(uint64_t place) {
    for (; place >= file_start_ + file_->bytes; ++file_) {
      file_start_ += file_->bytes;
      stream_.close();
    }
    if (!stream_.is_open()) {
      stream_.open(file_->path, std::ios::binary);
      offset_ = 0;
      line_ = 1;
    }
    while (file_start_ + offset_ < place) {
      const uint64_t count = std::min<uint64_t>(block_.size(), place - file_start_ - offset_);
      if (!stream_.read(block_.data(), static_cast<std::streamsize>(count))) {
        fail(ErrorCode::BadFile, "{} changed during the load.", file_->name);
      }
      line_ += std::count(block_.data(), block_.data() + count, '\n');
      offset_ += count;
    }
  }

  const std::string& file_name() const { return file_->name; }
  uint64_t line() const { return line_; }

 private:
  std::vector<plans::InputFile>::const_iterator file_;
  uint64_t file_start_ = 0;
  std::ifstream stream_;
  std::vector<char> block_ = std::vector<char>(size_t{1} << 18);
  uint64_t offset_ = 0;
  uint64_t line_ = 1;
};

// `records` are the extras of bad records, in the order of their places.
ResultSet list_rejects(const std::vector<Batch>& records,
                       const std::vector<plans::InputFile>& files) {
  ResultSet rejects{{{"file", kRecordText},
                     {"line", kBigInt},
                     {"column", kRecordText},
                     {"error_code", kInteger},
                     {"reason", kRecordText},
                     {"record", kRecordText}}};
  LineCounter counter(files);
  for (const Batch& batch : records) {
    TextPoolBuilder names;
    Buffer<int64_t> lines(batch.rows());
    for (size_t row = 0; row < batch.rows(); ++row) {
      counter.move_to(static_cast<uint64_t>(batch.column(kPlaceInFiles).value(row).integer()));
      names.add(counter.file_name());
      lines[row] = static_cast<int64_t>(counter.line());
    }
    Batch& listed = rejects.batches.emplace_back(
        batch.rows(), std::vector<Vector>{Vector::of_text(names.finish()), Vector(lines)});
    for (const RecordExtra extra : {kErrorField, kErrorCode, kReason, kRecordParcel}) {
      listed.add_column(batch, extra);
    }
  }
  return rejects;
}

std::string describe_first(const ResultSet& rejects) {
  const auto value = [&](size_t column) { return rejects.batches.front().column(column).value(0); };
  return fmt::format("The first is {}, line {}: {}", value(0).text(),
                     static_cast<int64_t>(value(1).integer()), value(4).text());
}

// One more than the limit shows that it is passed.
logical::Answer first_bad_records(logical::Query bad, size_t width, uint64_t limit) {
  const std::vector<plans::SortKey> order{{bad.columns[width + kPlaceInFiles]}};
  bad.columns.erase(bad.columns.begin(), bad.columns.begin() + static_cast<ptrdiff_t>(width));
  bad.root = logical::make_node(logical::Top{limit + 1, order}, std::move(bad.root));
  return {std::move(bad), order};
}

}  // namespace

ChangeCounts load_good_records(StatementContext& context, const TablePointer& table,
                               plans::FileScan scan, const Tolerance& tolerance) {
  if (table->join_index) join_indexes::refuse_with_join_index(*table, "loaded", context);
  const std::vector<plans::InputFile> files = scan.files;
  const size_t width = table->columns.size();
  logical::Request request;
  scan.output = plans::FileScanOutput::RowsAndReasons;
  logical::Query good = read_checked_records(context, *table, std::move(scan),
                                             map_record(*table, {}, context), request.columns);
  request.outputs.emplace_back(first_bad_records(take_bad_records(good, *table, request.columns),
                                                 width, tolerance.most_errors));
  good.columns.resize(width);
  const changes::PlannedEdit store(
      {.table = table,
       .rows = std::move(good),
       .duplicate_rows = changes::insert_select_duplicate_rule(*table, context.settings)},
      request, context);
  std::vector<Outcome> outcomes = context.runner.run(std::move(request));
  const ChangeCounts counts = store.apply(outcomes, context);
  context.result.activity_count = counts.inserted;

  std::vector<Batch>& bad = outcomes.front().rows;
  std::erase_if(bad, [](const Batch& batch) { return batch.rows() == 0; });
  if (bad.empty()) return counts;
  uint64_t bad_count = 0;
  for (const Batch& batch : bad) bad_count += batch.rows();
  const ResultSet rejects = list_rejects(bad, files);
  const std::string path = tolerance.keep_rejects(rejects);
  if (bad_count > tolerance.most_errors) {
    fail(ErrorCode::LimitExceeded,
         "More records are bad than the {} that --max-errors allows, so nothing was loaded. {} "
         "lists {} of them. {}",
         tolerance.most_errors, path, bad_count, describe_first(rejects));
  }
  context.warn(fmt::format("{} not loaded; see {}. {}", counted(bad_count, "record"), path,
                           describe_first(rejects)));
  return counts;
}

}  // namespace ampsim::pe
