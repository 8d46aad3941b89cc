#include "amp/storage/files/file_reader.hpp"

#include "core/error.hpp"

namespace ampsim::amp {

FileReader::FileReader(std::string path, const plans::StoredFile& stored, std::string table,
                       std::shared_ptr<const void> mapping_token)
    : path_(std::move(path)), stored_(stored), table_(std::move(table)) {
  uint64_t size = 0;
  try {
    const OpenFile file = OpenFile::for_reading(path_);
    const FileStamp stamp = file.stamp();
    size = stamp.bytes;
    if (size == stored.bytes && mapping_token) {
      mapped_as_ = stamp;
      bytes_ = file.map(size, std::move(mapping_token),
                        fmt::format("The file {} of table {} was cut short or became unreadable "
                                    "while it was being read, so the job ends.",
                                    path_, table_));
    } else if (size == stored.bytes) {
      bytes_ = file.read();
      size = bytes_.size();
    }
  } catch (const Error& error) {
    fail(error.code(), "A file of table {} cannot be read. {}", table_, error.what());
  }
  if (size != stored.bytes) {
    fail_damaged(fmt::format("it has {} bytes instead of {}", size, stored.bytes));
  }
  read_directory();
}

void FileReader::read_directory() {
  body_bytes_ = std::min(stored_.directory_offset, stored_.bytes);
  const Buffer<std::byte> tail = bytes_.slice(body_bytes_, stored_.bytes - body_bytes_);
  if (tail.size() < sizeof(DirectoryHeader) || checksum_of(tail) != stored_.directory_checksum) {
    fail_damaged("its directory does not match the catalog's checksum");
  }
  const DirectoryHeader header = tail.as<DirectoryHeader>()[0];
  if (header.magic != kFileMagic || header.version > kFormatVersion) {
    fail(ErrorCode::Storage,
         "The file {} of table {} has format {}, but this ampsim reads only {}.", path_, table_,
         header.version, kFormatVersion);
  }
  rows_ = header.rows;
  const size_t entry_bytes = header.array_count * sizeof(ArrayEntry);
  if (header.version == 1) block_bits_ = kFirstChecksumBlockBits;
  const size_t blocks = checksum_blocks(body_bytes_, block_bits_);
  arrays_ = tail.slice(sizeof header, entry_bytes).as<ArrayEntry>();
  checksums_ = tail.slice(sizeof header + entry_bytes, blocks * sizeof(uint64_t)).as<uint64_t>();
  verified_.assign(blocks, 0);
}

const ArrayEntry* FileReader::find(ArrayRole role, uint32_t column) const {
  for (const ArrayEntry& array : arrays_) {
    if (array.role == role && array.column == column) return &array;
  }
  return nullptr;
}

const ArrayEntry& FileReader::require(ArrayRole role, uint32_t column) const {
  const ArrayEntry* array = find(role, column);
  if (array == nullptr) fail_damaged("it lacks an array that the table's definition calls for");
  return *array;
}

void FileReader::verify(const ArrayEntry& array, std::span<const uint32_t> elements) {
  const size_t block_count = checksum_blocks(array.bytes, block_bits_);
  // With this many elements, verifying all of the array costs little more and spares the loop.
  if (elements.size() >= 8 * block_count) return verify(array);
  for (const uint32_t element : elements) verify(array, element, 1);
}

void FileReader::verify_all() {
  for (size_t block = 0; block < verified_.size(); ++block) verify_block(block);
}

void FileReader::verify_block(size_t block) {
  const size_t start = block << block_bits_;
  const size_t length = std::min(size_t{1} << block_bits_, body_bytes_ - start);
  if (checksum_of({bytes_.data() + start, length}) != checksums_[block]) {
    fail_damaged(
        fmt::format("bytes {} to {} do not match their checksum", start, start + length - 1));
  }
  verified_[block] = 1;
}

void FileReader::fail_damaged(const std::string& symptom) const {
  fail(ErrorCode::Storage, "The file {} of table {} is damaged: {}.", path_, table_, symptom);
}

}  // namespace ampsim::amp
