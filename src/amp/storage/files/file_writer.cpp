#include "amp/storage/files/file_writer.hpp"

#include "amp/storage/files/hdf5_skeleton.hpp"
#include "core/error.hpp"
#include "core/files/file_system.hpp"

namespace ampsim::amp {
namespace {

// Small enough to stay in the processor's cache from the copy through the checksum to the write.
constexpr size_t kChunkBytes = 16 * kChecksumBlockBytes;
// From here on it pays to keep the disk busy while the next segment is prepared.
constexpr size_t kEarlyFlushBytes = size_t{4} << 20;

// The bytes of a file before its directory: the skeleton with the arrays laid over it.
class FileBody {
 public:
  FileBody(const Skeleton& skeleton, const FileContents& contents)
      : skeleton_(skeleton), contents_(contents) {}

  void copy(uint64_t start, std::span<std::byte> chunk) const {
    std::memset(chunk.data(), 0, chunk.size());
    overlay(skeleton_.image, 0, start, chunk);
    for (size_t index = 0; index < contents_.arrays.size(); ++index) {
      overlay(contents_.arrays[index].bytes, skeleton_.array_offsets[index], start, chunk);
    }
  }

 private:
  static void overlay(std::span<const std::byte> piece, uint64_t piece_start, uint64_t chunk_start,
                      std::span<std::byte> chunk) {
    const uint64_t first = std::max(piece_start, chunk_start);
    const uint64_t end = std::min(piece_start + piece.size(), chunk_start + chunk.size());
    if (first >= end) return;
    std::memcpy(&chunk[first - chunk_start], &piece[first - piece_start], end - first);
  }

  const Skeleton& skeleton_;
  const FileContents& contents_;
};

// Returns the checksum of each block.
std::vector<uint64_t> write_body(OpenFile& file, const FileBody& body, uint64_t bytes) {
  std::vector<uint64_t> checksums;
  Buffer<std::byte> staging(std::min(kChunkBytes, bytes));
  for (uint64_t start = 0; start < bytes; start += kChunkBytes) {
    const std::span chunk(staging.data(), std::min(kChunkBytes, bytes - start));
    body.copy(start, chunk);
    for (size_t block = 0; block < chunk.size(); block += kChecksumBlockBytes) {
      const size_t length = std::min(kChecksumBlockBytes, chunk.size() - block);
      checksums.push_back(checksum_of(chunk.subspan(block, length)));
    }
    file.write(chunk);
  }
  return checksums;
}

template <class Record>
void append(GrowingBuffer<std::byte>& directory, const Record& record) {
  directory.append(reinterpret_cast<const std::byte*>(&record), sizeof record);
}

Buffer<std::byte> make_directory(const FileContents& contents, const Skeleton& skeleton,
                                 const std::vector<uint64_t>& checksums) {
  GrowingBuffer<std::byte> directory;
  append(directory, DirectoryHeader{.rows = contents.rows, .array_count = contents.arrays.size()});
  for (size_t index = 0; index < contents.arrays.size(); ++index) {
    ArrayEntry entry = contents.arrays[index].entry;
    entry.offset = skeleton.array_offsets[index];
    entry.bytes = contents.arrays[index].bytes.size();
    // That also gives the last array of a mapped file its kBufferPadding.
    ensure(entry.offset + entry.bytes <= skeleton.directory_offset, "the directory comes last");
    append(directory, entry);
  }
  for (const uint64_t checksum : checksums) append(directory, checksum);
  ensure(directory.size() <= skeleton.directory_bytes, "the directory fits its dataset");
  return directory.finish();
}

}  // namespace

plans::StoredFile write_file(AmpFolder& folder, uint64_t id, const FileContents& contents) {
  const std::string path = folder.file_path(id);
  const Skeleton skeleton = lay_out(contents, path);
  const FileBody body(skeleton, contents);
  OpenFile file = OpenFile::create(path);
  const Buffer<std::byte> directory =
      make_directory(contents, skeleton, write_body(file, body, skeleton.directory_offset));

  Buffer<std::byte> tail(skeleton.file_bytes - skeleton.directory_offset);
  body.copy(skeleton.directory_offset, tail);
  std::copy(directory.begin(), directory.end(), tail.begin());
  file.write(tail);

  RankStorage& storage = folder.storage();
  if (skeleton.file_bytes >= kEarlyFlushBytes && !storage.database().is_temporary) {
    file.start_flush();
  }
  file.close();
  storage.mark_unsynced(path);
  storage.mark_unsynced(folder.path());
  return {.id = id,
          .bytes = skeleton.file_bytes,
          .directory_offset = skeleton.directory_offset,
          .directory_checksum = checksum_of(tail)};
}

}  // namespace ampsim::amp
