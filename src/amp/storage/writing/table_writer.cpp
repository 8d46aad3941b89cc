#include "amp/storage/writing/table_writer.hpp"

#include "amp/storage/files/file_writer.hpp"
#include "amp/storage/scanning/table_scan.hpp"
#include "amp/storage/writing/deletions.hpp"
#include "amp/storage/writing/duplicate_check.hpp"
#include "amp/storage/writing/merge_policy.hpp"
#include "amp/storage/writing/segment_encoding.hpp"
#include "core/cancellation.hpp"
#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "expr/evaluator.hpp"

namespace ampsim::amp {
namespace {

static_assert(kSegmentRows <= size_t{1} << RowId::kRowBits);

// One large deletion pays for rewriting a segment only if it leaves under one row in this many.
constexpr uint64_t kNearlyEmptyShare = 32;

void set_totals(plans::Segment& segment, const Buffer<PartitionTotals>& partitions) {
  segment.rows = 0;
  segment.counted_bytes = 0;
  for (const PartitionTotals& partition : partitions) {
    segment.rows += partition.rows;
    segment.counted_bytes += partition.counted_bytes;
  }
}

uint64_t count_equal_stretches(const Buffer<uint32_t>& hashes) {
  uint64_t count = hashes.empty() ? 0 : 1;
  for (size_t row = 1; row < hashes.size(); ++row) count += hashes[row] != hashes[row - 1];
  return count;
}

Vector partitions_of(const Batch& batch, expr::Evaluator* partitioning, const std::string& table) {
  if (partitioning == nullptr) {
    return Vector::repeat(Value::of_integer(0), Representation::Integer, batch.rows());
  }
  const Vector numbers = partitioning->evaluate(batch);
  if (count_flags(numbers.nulls().data(), numbers.nulls().size()) > 0) {
    fail(ErrorCode::NoPartition,
         "Partitioning violation for table {}: a row belongs to none of its partitions.", table);
  }
  return numbers.with_nulls({});
}

}  // namespace

TableWriter::TableWriter(AmpFolder& folder, const plans::TableSink& table, plans::AmpMeters& meters)
    : folder_(folder),
      table_(table),
      meters_(meters),
      original_segments_(open_segments(folder, table.segments, table.table)),
      touched_blocks_(original_segments_, folder.storage().database().amp_count),
      first_file_id_(first_file_id(table.write_id)),
      next_file_id_(first_file_id_) {
  const std::span<const plans::Segment> segments = segments_on(folder.amp(), table.segments);
  change_.amp = folder.amp();
  change_.segments.assign(segments.begin(), segments.end());
}

void TableWriter::delete_rows(Operator& row_ids) {
  std::vector<plans::Segment>& segments = change_.segments;
  for (auto& [position, deletion] :
       collect_deletions(row_ids, folder_.amp(), original_segments_, table_)) {
    check_cancelled();
    if (table_.updates.columns.empty()) {
      apply_deletion(segments[position], deletion);
    } else {
      apply_update(position, deletion);
    }
  }
  std::erase_if(segments, [](const plans::Segment& segment) { return segment.rows == 0; });
}

void TableWriter::apply_deletion(plans::Segment& segment, const SegmentDeletion& deletion) {
  const plans::Segment before = segment;
  const Buffer<PartitionTotals> live = deletion.live_partitions();
  set_totals(segment, live);
  change_.rows_deleted += before.rows - segment.rows;
  deleted_bytes_ += before.counted_bytes - segment.counted_bytes;
  if (!table_.primary_index.empty()) deletion.touch_blocks(touched_blocks_);
  if (segment.rows == 0) return;
  segment.deletions =
      write_file(folder_, next_file_id_++,
                 encode_deletions(deletion.deleted_bits(), deletion.stored_rows(), live, table_));
  const bool was_half_empty = 2 * before.rows < deletion.stored_rows();
  if (was_half_empty || kNearlyEmptyShare * segment.rows < deletion.stored_rows()) {
    segment = rewrite({segment});
  }
}

void TableWriter::apply_update(size_t position, SegmentDeletion& marked) {
  plans::Segment& segment = change_.segments[position];
  const SegmentReader& reader = original_segments_[position];
  SegmentUpdate update(reader, table_, std::exchange(marked.updates(), {}));
  const bool is_large = update.is_worth_replacing();
  const Flags may_clash = is_large ? rows_that_may_clash(reader, update) : Flags();
  const Selection checked = rows_with_flag(may_clash.data(), may_clash.size());
  if (!is_large || 2 * checked.size() > update.rows()) {
    moved_rows_.push_back(std::move(update));
    return apply_deletion(segment, marked);
  }
  if (!table_.primary_index.empty()) marked.touch_blocks(touched_blocks_);
  if (checked.empty()) return replace_columns(segment, reader, update);

  replace_columns(segment, reader,
                  update.part(rows_without_flag(may_clash.data(), may_clash.size())));
  const SegmentReader replaced(folder_, segment, table_.table);
  SegmentDeletion deletion(replaced);
  for (const uint32_t row : moved_rows_.emplace_back(update.part(checked)).row_numbers()) {
    deletion.mark(row);
  }
  const plans::StoredFile superseded = segment.deletions;
  apply_deletion(segment, deletion);
  remove_if_own(superseded);
}

// These must be added anew, to meet the duplicate check. Empty if the table needs none for an
// update.
Flags TableWriter::rows_that_may_clash(const SegmentReader& reader, const SegmentUpdate& update) {
  if (!needs_duplicate_check(table_) || table_.unique_index) return {};
  if (!repeated_hashes_) {
    repeated_hashes_.emplace(original_segments_, folder_.storage().database().amp_count);
  }
  return repeated_hashes_->among(reader, update.row_numbers());
}

void TableWriter::replace_columns(plans::Segment& segment, const SegmentReader& reader,
                                  const SegmentUpdate& update) {
  const Replacements replacements = update.replacements();
  segment.replacements =
      write_file(folder_, next_file_id_++, encode_replacements(replacements, table_));
  set_totals(segment, replacements.live_partitions);
  if (segment.deletions.id != 0) {
    segment.deletions = write_file(folder_, next_file_id_++,
                                   encode_deletions(reader.deleted_bits(), reader.file().rows(),
                                                    replacements.live_partitions, table_));
  }
  change_.rows_deleted += update.rows();
  change_.rows_inserted += update.rows();
  deleted_bytes_ += update.bytes_before();
  inserted_bytes_ += update.bytes_after();
}

// The catalog will never hear of a file that this write made and gave up, so nobody else would.
void TableWriter::remove_if_own(const plans::StoredFile& file) {
  if (file.id >= first_file_id_ && file.id < next_file_id_) folder_.remove_file(file.id);
}

std::optional<Batch> TableWriter::next_rows(Operator& new_rows) {
  if (moved_rows_.empty()) return new_rows.next();
  check_cancelled();
  const SegmentUpdate& update = moved_rows_.front();
  const size_t count = std::min(kBatchRows, update.rows() - moved_rows_read_);
  const Batch rows = update.whole_rows(moved_rows_read_, count);
  moved_rows_read_ = (moved_rows_read_ + count) % update.rows();
  if (moved_rows_read_ == 0) moved_rows_.pop_front();
  return rows;
}

void TableWriter::insert_rows(Operator& rows) {
  std::optional<Batch> batch = next_rows(rows);
  if (!batch) return;
  const auto partitioning = table_.partition ? expr::compile(*table_.partition) : nullptr;
  RunBuilder run(table_, folder_.storage().database().amp_count);
  while (batch) {
    const size_t taken =
        run.append(*batch, partitions_of(*batch, partitioning.get(), table_.table));
    if (run.is_full()) insert_run(run.finish());
    batch = taken < batch->rows() ? batch->slice(taken, batch->rows() - taken) : next_rows(rows);
  }
  if (!run.is_empty()) insert_run(run.finish());
}

void TableWriter::insert_run(SortedRun run) {
  if (needs_duplicate_check(table_)) run = without_duplicates(run);
  if (run.rows.rows() == 0) return;
  const plans::Segment& segment = change_.segments.emplace_back(write_segment(run));
  has_added_segment_ = true;
  change_.rows_inserted += segment.rows;
  inserted_bytes_ += segment.counted_bytes;
  if (run.hashes.empty()) return;
  const uint32_t* hashes = run.hashes.data();
  for (const PartitionTotals& partition : run.partition_totals()) {
    touched_blocks_.touch(partition.number, {hashes, partition.rows});
    hashes += partition.rows;
  }
}

SortedRun TableWriter::without_duplicates(const SortedRun& run) {
  const auto [kept, comparisons] =
      check_duplicates(table_, run, open_segments(folder_, change_.segments, table_.table));
  meters_.duplicate_comparisons += comparisons;
  change_.duplicates_dropped += run.rows.rows() - kept.size();
  return kept.size() == run.rows.rows() ? run : run.select(kept);
}

plans::TableChange TableWriter::finish() {
  if (has_added_segment_) merge_small_segments();
  meters_.rows_kept += change_.rows_inserted;
  meters_.io_count += counted_io();
  return std::move(change_);
}

// The blocks that a row store would rewrite, and those that it would add.
uint64_t TableWriter::counted_io() const {
  const uint64_t growth = inserted_bytes_ - std::min(inserted_bytes_, deleted_bytes_);
  return std::max(touched_blocks_.count(), counted_blocks(deleted_bytes_)) + counted_blocks(growth);
}

void TableWriter::merge_small_segments() {
  std::vector<plans::Segment>& segments = change_.segments;
  for (;;) {
    const std::vector<size_t> positions = segments_to_merge(segments);
    if (positions.empty()) return;
    std::vector<plans::Segment> chosen;
    chosen.reserve(positions.size());
    for (const size_t position : positions) chosen.push_back(std::exchange(segments[position], {}));
    segments[positions.front()] = rewrite(std::move(chosen));
    std::erase_if(segments, [](const plans::Segment& segment) { return segment.rows == 0; });
  }
}

// The live rows, which must fit one segment. This is housekeeping and is not counted.
plans::Segment TableWriter::rewrite(std::vector<plans::Segment> segments) {
  plans::TableScan scan{.table = table_.table, .segments = std::move(segments)};
  for (uint32_t column = 0; column < table_.types.size(); ++column) scan.columns.push_back(column);
  scan.columns.push_back(plans::kPartitionColumn);
  plans::AmpMeters uncounted;
  const OperatorPointer rows = open_table_scan(folder_, scan, nullptr, uncounted);
  RunBuilder run(table_);
  while (const std::optional<Batch> batch = rows->next()) {
    const size_t taken = run.append(*batch, batch->column(table_.types.size()));
    ensure(taken == batch->rows(), "the rows being rewritten fit one segment");
  }
  const plans::Segment rewritten = write_segment(run.finish());

  for (const plans::Segment& segment : scan.segments) {
    for (const plans::StoredFile& file : segment.files()) remove_if_own(file);
  }
  return rewritten;
}

plans::Segment TableWriter::write_segment(const SortedRun& run) {
  const Buffer<PartitionTotals> partitions = run.partition_totals();
  plans::Segment segment{.amp = folder_.amp()};
  segment.file = write_file(folder_, next_file_id_++, encode_segment(run, partitions, table_));
  set_totals(segment, partitions);
  segment.distinct_hashes = count_equal_stretches(run.hashes);
  segment.hashes = run.hash_range();
  return segment;
}

}  // namespace ampsim::amp
