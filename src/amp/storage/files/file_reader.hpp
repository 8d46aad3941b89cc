#pragma once

#include <string>
#include <vector>

#include "amp/storage/files/file_format.hpp"
#include "core/files/file_system.hpp"
#include "plans/segment.hpp"

namespace ampsim::amp {

// Finds a stored file's arrays through its directory, without the HDF5 library, which a damaged
// file can hang. A block's checksum is verified when the block is first used.
class FileReader {
 public:
  // Maps the file if there is a `mapping_token`, and otherwise reads it.
  FileReader(std::string path, const plans::StoredFile& stored, std::string table,
             std::shared_ptr<const void> mapping_token);

  // For messages; a table can be renamed while its files are open.
  void name_table(const std::string& table) { table_ = table; }

  // A mapping shows later changes to its file, even in blocks that have been verified.
  bool is_outdated() const { return mapped_as_ && stamp_of(path_) != mapped_as_; }
  // Reads the file anew, and fails if any byte of it is not as it was written.
  void verify_on_disk() const { FileReader(path_, stored_, table_, nullptr).verify_all(); }
  void verify_all();

  size_t rows() const { return rows_; }

  // Null if the file has no such array.
  const ArrayEntry* find(ArrayRole role, uint32_t column = 0) const;
  const ArrayEntry& require(ArrayRole role, uint32_t column = 0) const;
  bool has_column(uint32_t column) const {
    return find(ArrayRole::Values, column) != nullptr ||
           find(ArrayRole::TextBytes, column) != nullptr;
  }

  // No element may be used before it is verified.
  template <class Element>
  Buffer<Element> unverified(const ArrayEntry& array) const {
    return bytes_.slice(array.offset, array.bytes).as<Element>();
  }

  void verify(const ArrayEntry& array, size_t first, size_t count) {
    if (count == 0) return;
    const size_t start = array.offset + first * array.element_bytes;
    const size_t last = (start + count * array.element_bytes - 1) >> block_bits_;
    for (size_t block = start >> block_bits_; block <= last; ++block) {
      if (verified_[block] == 0) verify_block(block);
    }
  }
  void verify(const ArrayEntry& array, std::span<const uint32_t> elements);
  void verify(const ArrayEntry& array) { verify(array, 0, array.bytes / array.element_bytes); }

  template <class Element>
  Buffer<Element> read(const ArrayEntry& array) {
    verify(array);
    return unverified<Element>(array);
  }

 private:
  void read_directory();
  void verify_block(size_t block);
  [[noreturn]] void fail_damaged(const std::string& symptom) const;

  std::string path_;
  plans::StoredFile stored_;
  std::string table_;
  std::optional<FileStamp> mapped_as_;
  Buffer<std::byte> bytes_;
  size_t rows_ = 0;
  size_t body_bytes_ = 0;
  int block_bits_ = kChecksumBlockBits;
  Buffer<ArrayEntry> arrays_;
  Buffer<uint64_t> checksums_;
  std::vector<uint8_t> verified_;
};

}  // namespace ampsim::amp
