#include "pe/catalog/attachment.hpp"

#include "core/log.hpp"
#include "pe/dispatcher/dispatcher.hpp"

namespace ampsim::pe {

plans::AttachDatabase attachment_of(const DatabaseFolder& folder,
                                    const DatabaseProperties& properties) {
  return {.folder = folder.path(),
          .identity = properties.identity,
          .amp_count = properties.amp_count,
          .is_new = !properties.has_amp_folders,
          .is_temporary = folder.is_temporary(),
          .map_number = properties.map_number};
}

plans::TableFiles stored_files(const Table& table) {
  plans::TableFiles listed{table.full_name()};
  for (const plans::Segment& segment : table.all_segments()) {
    for (const plans::StoredFile& file : segment.files()) {
      if (file.id != 0) listed.files.push_back({segment.amp, file});
    }
  }
  return listed;
}

void sweep_files(Dispatcher& dispatcher, const Catalog& catalog) {
  plans::SweepFiles sweep;
  for (const TablePointer& table : catalog.tables()) {
    for (const plans::TableFiles::File& file : stored_files(*table).files) {
      sweep.live.push_back({file.amp, file.stored.id});
    }
  }
  tidy_up(dispatcher, sweep);
}

void tidy_up(Dispatcher& dispatcher, const plans::Command& command) {
  try {
    dispatcher.send(command);
  } catch (const std::exception& error) {
    log(LogLevel::Warning, "Some unused files were not removed: {}", error.what());
  }
}

}  // namespace ampsim::pe
