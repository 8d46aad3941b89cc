// What SQL cannot reach: encodings, counted figures, damage, and files that are not ours.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include "amp/storage/amp_store.hpp"
#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "core/row_hash.hpp"
#include "expr/expression.hpp"

namespace ampsim::amp {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class BatchSource : public Operator {
 public:
  explicit BatchSource(Batch rows, size_t batch_rows = kBatchRows)
      : rows_(std::move(rows)), batch_rows_(batch_rows) {}

  std::optional<Batch> next() override {
    const size_t count = std::min(batch_rows_, rows_.rows() - position_);
    if (count == 0) return std::nullopt;
    return rows_.slice(std::exchange(position_, position_ + count), count);
  }

 private:
  Batch rows_;
  size_t batch_rows_;
  size_t position_ = 0;
};

template <class Make>
Vector numbers(size_t count, Make make) {
  Buffer<decltype(make(int64_t{}))> values(count);
  for (size_t row = 0; row < count; ++row) values[row] = make(static_cast<int64_t>(row));
  return Vector(values);
}

Vector counting(size_t count, int64_t first = 0) {
  return numbers(count, [&](int64_t row) { return first + row; });
}

Vector cycling(size_t count, int64_t period) {
  return numbers(count, [&](int64_t row) { return row % period; });
}

Vector words(size_t count, size_t period) {
  TextPoolBuilder pool;
  for (size_t row = 0; row < count; ++row) pool.add("word " + std::to_string(row % period));
  return Vector::of_text(pool.finish());
}

Vector every_third_null(const Vector& values) {
  return values.with_nulls(numbers(values.size(), [](int64_t row) -> int8_t {
                             return row % 3 == 0;
                           }).elements<uint8_t>());
}

class StorageTest : public testing::Test {
 protected:
  StorageTest() { store_.folder().create(); }
  ~StorageTest() override { fs::remove_all(folder_); }

  static std::string new_folder() {
    std::string path = fs::temp_directory_path() / "ampsim-storage-test-XXXXXX";
    return mkdtemp(path.data());
  }

  // The first column is the primary index.
  void define(std::vector<Type> types) {
    table_ = {.table = "sales", .types = std::move(types), .primary_index = {0}};
    table_.column_names.assign(table_.types.size(), "a/b.c");
  }

  plans::TableChange apply(Operator& rows, Operator* deleted_ids) {
    ++table_.write_id;
    meters_ = {};
    plans::TableChange change = store_.apply(table_, rows, deleted_ids, meters_);
    storage_.sync();
    table_.segments = change.segments;
    return change;
  }

  plans::TableChange insert(const std::vector<Vector>& columns, size_t batch_rows = kBatchRows) {
    BatchSource rows(Batch(columns[0].size(), columns), batch_rows);
    return apply(rows, nullptr);
  }

  // Deletes the rows whose first column is below `limit`.
  plans::TableChange delete_below(int64_t limit) {
    const Batch rows = read({.columns = {0, plans::kRowIdColumn}, .types = {kBigInt, kBigInt}});
    const Buffer<int64_t> keys = rows.column(0).elements<int64_t>();
    Flags chosen(keys.size());
    for (size_t row = 0; row < keys.size(); ++row) chosen[row] = keys[row] < limit;
    const Vector ids = rows.column(1).select(rows_with_flag(chosen.data(), chosen.size()));
    BatchSource deleted_ids(Batch(ids.size(), {ids}));
    BatchSource no_rows(Batch(0));
    return apply(no_rows, &deleted_ids);
  }

  // As a later start would, with nothing cached. Without columns it reads them all.
  Batch read(plans::TableScan scan = {}) {
    if (scan.columns.empty()) {
      scan.types = table_.types;
      scan.columns.resize(scan.types.size());
      std::iota(scan.columns.begin(), scan.columns.end(), 0);
    }
    scan.table = table_.table;
    scan.segments = table_.segments;
    RankStorage storage(storage_.database());
    AmpStore store(storage, 0);
    meters_ = {};
    const OperatorPointer rows = store.scan(scan, meters_);
    std::vector<Batch> batches;
    while (std::optional<Batch> batch = rows->next()) batches.push_back(*batch);
    return concatenate(batches, scan.types);
  }

  std::string first_file() { return store_.folder().file_path(table_.segments[0].file.id); }

  void flip_byte(size_t offset) {
    std::fstream file(first_file(), std::ios::in | std::ios::out | std::ios::binary);
    const int byte = file.seekg(static_cast<std::streamoff>(offset)).get();
    file.seekp(static_cast<std::streamoff>(offset)).put(static_cast<char>(byte ^ 0x10));
  }

  void expect_damage(const std::string& symptom) {
    EXPECT_THAT([&] { read(); },
                ThrowsMessage<Error>(
                    AllOf(HasSubstr(first_file()), HasSubstr("sales"), HasSubstr(symptom))));
  }

  const std::string folder_ = new_folder();
  RankStorage storage_{{folder_, "identity", 1}};
  AmpStore store_{storage_, 0};
  plans::TableSink table_;
  plans::AmpMeters meters_;
};

TEST_F(StorageTest, EveryEncodingGivesItsValuesBack) {
  constexpr size_t kRows = 9000;
  const Type text = Type::varchar(20);
  define({kBigInt, kBigInt, kBigInt, Type::decimal(38, 0), kFloat, text, text, text, text, text});
  const std::vector<Vector> columns{
      counting(kRows),
      every_third_null(numbers(kRows, [](int64_t row) { return row % 3 == 0 ? INT64_MAX : 7; })),
      numbers(kRows, [](int64_t row) { return row % 2 == 0 ? INT64_MIN : INT64_MAX; }),
      every_third_null(numbers(kRows, [](int64_t row) { return -(Int128{row} << 100); })),
      every_third_null(numbers(kRows, [](int64_t row) { return 0.5 * static_cast<double>(row); })),
      words(kRows, 200),
      every_third_null(words(kRows, 5)),
      every_third_null(words(kRows, kRows)),
      Vector::repeat(Value::of_text(""), Representation::Text, kRows),
      Vector::repeat({}, Representation::Text, kRows)};
  insert(columns);

  const Batch stored = read();
  ASSERT_EQ(stored.rows(), kRows);
  for (size_t row = 0; row < kRows; ++row) {
    const auto source = static_cast<size_t>(stored.column(0).value(row).integer());
    for (size_t column = 1; column < columns.size(); ++column) {
      ASSERT_TRUE(stored.column(column).value(row) == columns[column].value(source)) << column;
    }
  }
  EXPECT_EQ(stored.column(0).layout(), Layout::Int16);
  EXPECT_FALSE(stored.column(0).may_have_nulls());
  EXPECT_EQ(stored.column(1).range().max, 7);
  EXPECT_EQ(stored.column(5).pool()->size(), 200);
  EXPECT_TRUE(stored.column(6).pool()->is_dictionary());
  EXPECT_FALSE(stored.column(7).pool()->is_dictionary());
  EXPECT_EQ(meters_.io_count, counted_blocks(counted_bytes(stored, table_.types)));
}

TEST_F(StorageTest, RowsAreOrderedByPartitionThenHashThenArrival) {
  constexpr size_t kRows = 6000;
  define({kBigInt, kBigInt, kBigInt});
  table_.partition = {.kind = expr::Expression::Kind::Column, .type = kBigInt, .column = 1};
  insert({cycling(kRows, 100),
          numbers(kRows, [](int64_t row) { return (row % 3) << 40 | row % 7; }), counting(kRows)});

  const Batch stored = read({.columns = {0, 1, 2, plans::kPartitionColumn},
                             .types = {kBigInt, kBigInt, kBigInt, kBigInt}});
  const Buffer<uint32_t> hashes = row_hashes({&stored.column(0), 1});
  std::vector<std::tuple<Int128, uint32_t, Int128>> keys;
  for (size_t row = 0; row < kRows; ++row) {
    ASSERT_TRUE(stored.column(3).value(row) == stored.column(1).value(row));
    keys.emplace_back(stored.column(1).value(row).integer(), hashes[row],
                      stored.column(2).value(row).integer());
  }
  EXPECT_TRUE(std::is_sorted(keys.begin(), keys.end()));

  EXPECT_EQ(read({.partitions = {{{0, 2}, {3, 100}}}}).rows(), kRows / 3);
  EXPECT_EQ(meters_.rows_read, kRows / 3);
  EXPECT_EQ(meters_.io_count, counted_blocks(kRows / 3 * fixed_row_bytes(table_.types)));
  EXPECT_EQ(read({.row_hash = hashes[0]}).rows(), kRows / 100);
  EXPECT_EQ(meters_.io_count, 21) << "a lookup probes every partition";
}

TEST_F(StorageTest, CountedFiguresDoNotDependOnSegments) {
  constexpr size_t kRows = 3000;
  std::vector<std::array<uint64_t, 4>> figures;
  for (const size_t step : {kRows, size_t{100}}) {
    store_.folder().sweep({});
    define({kBigInt, Type::varchar(20)});
    table_.duplicate_rows = plans::DuplicateRows::Drop;
    const Vector keys = cycling(kRows, 10);
    const Vector text = words(kRows, 2000);
    uint64_t comparisons = 0;
    for (size_t first = 0; first < kRows; first += step) {
      insert({keys.slice(first, step), text.slice(first, step)});
      comparisons += meters_.duplicate_comparisons;
    }
    EXPECT_EQ(delete_below(3).rows_deleted, 600);
    const Batch stored = read();
    EXPECT_EQ(meters_.io_count, counted_blocks(counted_bytes(stored, table_.types)));
    figures.push_back({comparisons, stored.rows(), meters_.rows_read, meters_.io_count});
  }
  EXPECT_EQ(figures[0], figures[1]);
  EXPECT_EQ(figures[0][0], 10 * (200 * 199 / 2 + 100 * 200));
  EXPECT_EQ(figures[0][1], 1400);
}

TEST_F(StorageTest, TheHashedCheckDropsTheSameRowsWithoutPairwiseWork) {
  define({kBigInt, Type::varchar(20)});
  table_.duplicate_rows = plans::DuplicateRows::Drop;
  table_.hashed_duplicate_check = true;
  EXPECT_EQ(insert({cycling(3000, 10), words(3000, 2000)}).duplicates_dropped, 1000);
  delete_below(1);
  const plans::TableChange change = insert({cycling(9000, 10), words(9000, 4000)});
  EXPECT_EQ(change.rows_inserted, 2000 + 200);
  EXPECT_EQ(meters_.duplicate_comparisons, 0);
  EXPECT_EQ(read().rows(), 4000);
}

TEST_F(StorageTest, ALargeWriteIsCutAtTheSameRowsForAnyBatchSize) {
  constexpr size_t kRows = (size_t{1} << 20) + 10;
  define({kBigInt});
  table_.primary_index = {};
  const plans::TableChange change = insert({counting(kRows)}, 1999);
  ASSERT_EQ(change.segments.size(), 2);
  EXPECT_EQ(change.segments[1].rows, 10);
  const Buffer<int32_t> stored = read().column(0).elements<int32_t>();
  EXPECT_TRUE(
      std::equal(stored.begin(), stored.end(), consecutive_rows(0, kRows).as<int32_t>().begin()));
}

TEST_F(StorageTest, DeletionsMarkThenRewriteThenDrop) {
  define({kBigInt});
  const plans::StoredFile original = insert({counting(1000)}).segments[0].file;
  delete_below(100);
  EXPECT_EQ(delete_below(400).rows_deleted, 300);
  EXPECT_EQ(table_.segments[0].file, original);
  EXPECT_EQ(read().column(0).with_tight_range().range().min, 400);

  delete_below(600);
  EXPECT_NE(table_.segments[0].file, original);
  EXPECT_EQ(table_.segments[0].deletions.id, 0);
  EXPECT_EQ(read().rows(), 400);
  EXPECT_TRUE(delete_below(1000).segments.empty());
}

TEST_F(StorageTest, EveryFlippedByteOfASmallFileIsFound) {
  define({kBigInt, Type::varchar(20)});
  insert({counting(10), words(10, 10)});
  for (size_t offset = 0; offset < table_.segments[0].file.bytes; offset += 7) {
    flip_byte(offset);
    expect_damage("checksum");
    flip_byte(offset);
  }
  EXPECT_EQ(read().rows(), 10);
}

TEST_F(StorageTest, DamageToAMappedFileSparesOtherColumns) {
  constexpr size_t kRows = 60000;
  define({kBigInt, Type::varchar(20)});
  insert({counting(kRows), words(kRows, kRows)});
  flip_byte(table_.segments[0].file.directory_offset - 100);
  expect_damage("checksum");
  EXPECT_EQ(read({.columns = {0}, .types = {kBigInt}}).rows(), kRows);
}

TEST_F(StorageTest, ATruncatedOrMissingFileIsNamed) {
  define({kBigInt});
  insert({counting(10)});
  fs::resize_file(first_file(), 100);
  expect_damage("100 bytes instead of");
  fs::remove(first_file());
  expect_damage("No such file");
}

TEST_F(StorageTest, OnlyOurOwnFilesAreRemoved) {
  define({kBigInt});
  insert({counting(10)});
  insert({counting(10)});
  const std::string second_file = store_.folder().file_path(table_.segments[1].file.id);
  const std::string notes = store_.folder().path() + "/2024-1.h5";
  std::ofstream(notes) << "mine";

  RankStorage other({folder_, "another identity", 1});
  AmpFolder stranger(other, 0);
  EXPECT_THAT([&] { stranger.attach(false); }, ThrowsMessage<Error>(HasSubstr("does not belong")));
  EXPECT_THAT([&] { stranger.attach(true); }, ThrowsMessage<Error>(HasSubstr("already holds")));
  EXPECT_THAT([&] { AmpFolder(other, 1).attach(false); },
              ThrowsMessage<Error>(HasSubstr("missing")));
  stranger.sweep({});
  stranger.remove();
  EXPECT_EQ(read().rows(), 20);

  store_.folder().drop_write(table_.write_id);
  EXPECT_TRUE(fs::exists(first_file()));
  EXPECT_FALSE(fs::exists(second_file));
  store_.folder().remove();
  EXPECT_FALSE(fs::exists(first_file()));
  EXPECT_TRUE(fs::exists(notes));
}

}  // namespace
}  // namespace ampsim::amp
