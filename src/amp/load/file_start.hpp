#pragma once

#include "formats/delimited/record_reader.hpp"
#include "plans/file_scan.hpp"

namespace ampsim::amp {

// What the top of a file says about the rest. Every AMP works it out for itself.
struct FileStart {
  formats::Dialect dialect;
  uint32_t title_lines = 0;  // Above the header, blank ones aside.
  std::string header;        // Without its line end. Empty if there is none.
  uint64_t first_record = 0;
  std::vector<uint32_t> positions;  // In a record, of each of the scan's fields.
  uint32_t spare_columns = 0;       // At the end of the header, without names.
  bool trailing_delimiter = false;  // Whether the first record has one.
};

// Fails if the file is not delimited text, or its header does not name the scan's fields.
FileStart read_file_start(formats::TextFile& file, const plans::FileScan& scan);

// One AMP's equal part of the records' bytes, moved on to the starts of lines.
formats::Share share_of(formats::TextFile& file, const FileStart& start, uint32_t amp,
                        uint32_t amp_count);

}  // namespace ampsim::amp
