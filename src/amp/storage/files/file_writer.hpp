#pragma once

#include "amp/storage/amp_folder.hpp"
#include "amp/storage/files/file_contents.hpp"
#include "plans/segment.hpp"

namespace ampsim::amp {

// Writes a new file in one pass. It is durable after the rank's next sync.
plans::StoredFile write_file(AmpFolder& folder, uint64_t id, const FileContents& contents);

}  // namespace ampsim::amp
