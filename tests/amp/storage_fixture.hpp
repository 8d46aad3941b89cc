#pragma once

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

// A table on one AMP, written and read without SQL.
namespace ampsim::amp {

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

inline Vector counting(size_t count, int64_t first = 0) {
  return numbers(count, [&](int64_t row) { return first + row; });
}

inline Vector cycling(size_t count, int64_t period) {
  return numbers(count, [&](int64_t row) { return row % period; });
}

inline Vector words(size_t count, size_t period) {
  TextPoolBuilder pool;
  for (size_t row = 0; row < count; ++row) pool.add("word " + std::to_string(row % period));
  return Vector::of_text(pool.finish());
}

inline Vector every_third_null(const Vector& values) {
  return values.with_nulls(numbers(values.size(), [](int64_t row) -> int8_t {
                             return row % 3 == 0;
                           }).elements<uint8_t>());
}

inline expr::Expression column_at(uint32_t position) {
  return {.kind = expr::Expression::Kind::Column, .type = kBigInt, .column = position};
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
  Batch read(plans::TableScan scan = {}, const Vector& lookup_values = {}) {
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
    const OperatorPointer rows = store.scan(
        scan, meters_, std::make_unique<BatchSource>(Batch(lookup_values.size(), {lookup_values})));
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

}  // namespace ampsim::amp
