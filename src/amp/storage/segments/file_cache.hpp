#pragma once

#include <list>
#include <memory>
#include <string>
#include <unordered_map>

#include "amp/storage/segments/segment_file.hpp"

namespace ampsim::amp {

// The files that a rank used last. Small ones are held as copies and large ones as mappings; none
// holds a descriptor. Vectors keep their file's bytes alive after it has left the cache.
class FileCache {
 public:
  std::shared_ptr<SegmentFile> open(const std::string& path, const plans::StoredFile& stored,
                                    const std::string& table);
  void forget(const std::string& path);
  // Fails if a mapped file that was opened since the last call has been damaged meanwhile.
  void verify_recent_files();

 private:
  struct Entry {
    std::string path;
    std::shared_ptr<SegmentFile> file;
    uint64_t charge = 0;
    bool is_recent = true;
  };

  std::list<Entry> entries_;  // The latest used comes first.
  std::unordered_map<std::string, std::list<Entry>::iterator> by_path_;
  uint64_t charged_ = 0;
  // Each mapping holds a copy, so its use count tells how many exist, cached or not.
  std::shared_ptr<const void> mapping_token_ = std::make_shared<char>();
};

}  // namespace ampsim::amp
