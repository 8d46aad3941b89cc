#include "amp/file_check.hpp"

#include <unordered_set>

#include "amp/amp_group.hpp"
#include "amp/storage/files/file_reader.hpp"
#include "core/cancellation.hpp"
#include "core/error.hpp"

namespace ampsim::amp {
namespace {

struct ExpectedFile {
  const std::string* table;
  plans::StoredFile stored;
};

template <class Verify>
void note_damage(const std::string& table, const std::string& path, plans::Report& report,
                 Verify verify) {
  try {
    verify();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Storage) throw;
    report.damaged_files.push_back({table, path, error.what()});
  }
}

void check_folder(AmpFolder folder, std::span<const ExpectedFile> files, plans::Report& report) {
  std::unordered_set<uint64_t> unused;
  note_damage("", folder.path(), report, [&] {
    folder.examine(false);
    for (const uint64_t id : folder.file_ids()) unused.insert(id);
  });
  for (const ExpectedFile& file : files) {
    check_cancelled();
    const std::string path = folder.file_path(file.stored.id);
    note_damage(*file.table, path, report,
                [&] { FileReader(path, file.stored, *file.table, nullptr).verify_all(); });
    unused.erase(file.stored.id);
  }
  report.unused_files += unused.size();
}

}  // namespace

plans::Report check_files(const plans::CheckFiles& command, int rank, int rank_count) {
  const AmpPlacement placement{command.database.amp_count, rank_count};
  std::vector<std::vector<ExpectedFile>> by_amp(placement.amp_count);
  for (const plans::TableFiles& table : command.tables) {
    for (const plans::TableFiles::File& file : table.files) {
      by_amp.at(file.amp).push_back({&table.table, file.stored});
    }
  }
  RankStorage storage(location_of(command.database));
  plans::Report report;
  for (uint32_t amp = placement.first_amp(rank); amp < placement.first_amp(rank + 1); ++amp) {
    check_folder({storage, amp}, by_amp[amp], report);
  }
  return report;
}

}  // namespace ampsim::amp
