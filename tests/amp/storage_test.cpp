// What SQL cannot reach: encodings, scan orders, counted figures, damage, and files that are not
// ours.
#include "storage_fixture.hpp"

namespace ampsim::amp {
namespace {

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

TEST_F(StorageTest, TextGetsADictionaryEvenIfItsFirstRowsAllDiffer) {
  constexpr size_t kRows = 60000;
  define({kBigInt, Type::varchar(20), Type::varchar(20)});
  const std::vector<Vector> columns{numbers(kRows, [](int64_t row) { return row; }),
                                    words(kRows, 7000), words(kRows, 9000)};
  insert(columns);

  const Batch stored = read();
  EXPECT_EQ(stored.column(1).pool()->size(), 7000);
  EXPECT_FALSE(stored.column(2).pool()->is_dictionary());
  for (size_t row = 0; row < kRows; ++row) {
    const auto source = static_cast<size_t>(stored.column(0).value(row).integer());
    for (const size_t column : {1, 2}) {
      ASSERT_TRUE(stored.column(column).value(row) == columns[column].value(source));
    }
  }
}

TEST_F(StorageTest, RowsAreOrderedByPartitionThenHashThenArrival) {
  constexpr size_t kRows = 6000;
  define({kBigInt, kBigInt, kBigInt});
  table_.partition = column_at(1);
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

TEST_F(StorageTest, OrderedScansMergeSegmentsAndPartitions) {
  constexpr size_t kRows = 15000;
  define({kBigInt, kBigInt, Type::varchar(20)});
  table_.partition = column_at(1);
  for (const int64_t step : {1, 2, 3}) {
    // Half the rows share one key, which is more than is merged at a time.
    insert({numbers(kRows, [&](int64_t row) { return row % 2 == 0 ? 5000 : row * step; }),
            numbers(kRows, [&](int64_t row) { return row % 5 * 10 + 1; }),
            words(kRows, 100 * step)});
  }
  delete_below(1000);
  const size_t live_rows = read().rows();
  const uint64_t io_count = meters_.io_count;

  using plans::ScanOrder;
  for (const auto& [order, width, window_span] : {std::tuple{ScanOrder::RowKey, 0U, 10},
                                                  {ScanOrder::RowHash, 0U, 50},
                                                  {ScanOrder::RowHash, 2U, 20}}) {
    const Batch rows = read({.columns = {0, 1, plans::kPartitionColumn, plans::kRowIdColumn, 2},
                             .types = {kBigInt, kBigInt, kBigInt, kBigInt, table_.types[2]},
                             .order = order,
                             .window_partitions = width});
    EXPECT_EQ(meters_.io_count, io_count);
    const Buffer<uint32_t> hashes = row_hashes({&rows.column(0), 1});
    const Buffer<int64_t> partitions = rows.column(1).elements<int64_t>();
    const Buffer<int64_t> ids = rows.column(3).elements<int64_t>();
    std::vector<std::tuple<int64_t, uint32_t, int64_t>> keys;
    for (size_t row = 0; row < rows.rows(); ++row) {
      keys.emplace_back(partitions[row] / window_span, hashes[row], ids[row]);
    }
    EXPECT_EQ(keys.size(), live_rows);
    EXPECT_EQ(std::adjacent_find(keys.begin(), keys.end(), std::greater_equal()), keys.end());
    EXPECT_TRUE(std::equal(partitions.begin(), partitions.end(),
                           rows.column(2).elements<int64_t>().begin()));
  }
}

TEST_F(StorageTest, ASpoolNarrowsAScanToHashesOrPartitions) {
  constexpr size_t kRows = 30000;
  define({kBigInt, kBigInt});
  table_.partition = column_at(1);
  const Vector partitions = numbers(kRows, [](int64_t row) { return row % 6 + 1; });
  insert({counting(kRows), partitions});
  insert({counting(kRows), partitions});
  delete_below(10);
  const plans::SpoolLookup by_index{.values = {column_at(0)}};

  EXPECT_EQ(read({.lookup = by_index}, Vector()).rows(), 0);
  EXPECT_EQ(meters_.io_count, 0);
  EXPECT_EQ(read({.lookup = by_index}, cycling(5000, 12)).rows(), 4);
  EXPECT_EQ(read({.partitions = {{{5, 5}}}, .lookup = by_index}, counting(1, 10)).rows(), 2);
  EXPECT_EQ(meters_.io_count, 1);
  const Batch all = read({.order = plans::ScanOrder::RowHash, .lookup = by_index}, counting(kRows));
  EXPECT_EQ(all.rows(), 2 * (kRows - 10));
  EXPECT_EQ(meters_.io_count, 6 * 10) << "no block counts twice";
  const Buffer<uint32_t> hashes = row_hashes({&all.column(0), 1});
  EXPECT_TRUE(std::is_sorted(hashes.begin(), hashes.end()));

  // Two levels of 3 and 2: number 2 of the outer one is partitions 3 and 4.
  const plans::SpoolLookup by_level{.values = {column_at(0)}, .level = {{.stride = 2, .count = 3}}};
  const Range found = read({.lookup = by_level}, every_third_null(counting(2, 1)))
                          .column(1)
                          .with_tight_range()
                          .range();
  EXPECT_EQ(std::pair(found.min, found.max), std::pair(3L, 4L));
  EXPECT_EQ(meters_.rows_read, 2 * (kRows / 3 - 4));
}

TEST_F(StorageTest, BlocksOutsideTheBoundsAreSkippedButCounted) {
  define({kBigInt});
  table_.primary_index = {};
  insert({every_third_null(counting(40000))});
  insert({counting(100, 50000)});
  const Range found = read({.bounds = {{0, 9000, 17000}}}).column(0).with_tight_range().range();
  EXPECT_EQ(std::pair(found.min, found.max), std::pair(8192L, 3 * 8192L - 1));
  EXPECT_EQ(meters_.rows_read, 40100);
  EXPECT_EQ(read({.bounds = {{0, 50099, 60000}}}).rows(), 100);
}

TEST_F(StorageTest, AWriteCountsTheBlocksThatItTouches) {
  define({kBigInt});
  insert({counting(100000)});
  const uint64_t blocks = counted_blocks(100000 * fixed_row_bytes(table_.types));
  EXPECT_EQ(meters_.io_count, blocks);
  delete_below(1);
  EXPECT_EQ(meters_.io_count, 1);
  insert({counting(1000, 200000)});
  EXPECT_EQ(meters_.io_count, blocks + 1) << "scattered rows reach every block";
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

  delete_below(550);
  EXPECT_EQ(table_.segments[0].file, original);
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
