#pragma once

#include "plans/report.hpp"
#include "plans/room_limits.hpp"
#include "plans/step.hpp"

// Everything that the parsing engine broadcasts.
namespace ampsim::plans {

struct AmpFile {
  uint32_t amp = 0;
  uint64_t id = 0;

  bool operator==(const AmpFile&) const = default;
};

// Comes first. Shares the AMPs out among the ranks and checks that each one's folder belongs to
// this database, or for a new database that there is no such folder yet. Changes nothing on disk.
struct AttachDatabase {
  std::string folder;
  std::string identity;
  uint32_t amp_count = 0;
  bool is_new = false;
  bool is_temporary = false;      // Skips the syncs, and detaching removes the AMP folders.
  uint32_t map_number = 0;        // Each reconfig makes a new hash map, with folders of its own.
  uint32_t former_amp_count = 0;  // During a reconfig, of the map before this one.

  bool operator==(const AttachDatabase&) const = default;
};

// Makes each AMP's folder and marks it with the database's identity.
struct CreateAmpFolders {
  bool operator==(const CreateAmpFolders&) const = default;
};

// Removes every stored file but these, and the folders of every other map.
struct SweepFiles {
  std::vector<AmpFile> live;

  bool operator==(const SweepFiles&) const = default;
};

struct RemoveFiles {
  std::vector<AmpFile> files;

  bool operator==(const RemoveFiles&) const = default;
};

struct TableFiles {
  struct File {
    uint32_t amp = 0;
    StoredFile stored;

    bool operator==(const File&) const = default;
  };

  std::string table;
  std::vector<File> files;

  bool operator==(const TableFiles&) const = default;
};

// Verifies every byte of these files, and each AMP's folder. It needs no attached database, changes
// nothing, and carries on past damage.
struct CheckFiles {
  AttachDatabase database;
  std::vector<TableFiles> tables;

  bool operator==(const CheckFiles&) const = default;
};

struct RunStep {
  Step step;
  uint64_t spool_limit = UINT64_MAX;  // Counted bytes for each AMP.
  RoomLimits room;

  bool operator==(const RunStep&) const = default;
};

struct HotKeySearch {
  uint32_t amp = 0;
  Source rows;
  uint64_t row_count = 0;
  std::vector<expr::Expression> key;

  bool operator==(const HotKeySearch&) const = default;
};

// Follows a skewed step. It changes nothing, and no figure counts its work but the elapsed time.
struct FindHotKeys {
  std::vector<HotKeySearch> searches;

  bool operator==(const FindHotKeys&) const = default;
};

// After a failed step: drops all spools, and the files that the given writes left.
struct AbandonPlan {
  std::vector<uint64_t> write_ids;

  bool operator==(const AbandonPlan&) const = default;
};

// Lets go of the database, if one is attached. The job can then attach another.
struct DetachDatabase {
  bool operator==(const DetachDatabase&) const = default;
};

// Detaches and ends the job. Only the dispatcher's destructor sends it.
struct Stop {
  bool operator==(const Stop&) const = default;
};

using Command = std::variant<Stop, AttachDatabase, CreateAmpFolders, SweepFiles, RemoveFiles,
                             CheckFiles, RunStep, FindHotKeys, AbandonPlan, DetachDatabase>;

}  // namespace ampsim::plans
