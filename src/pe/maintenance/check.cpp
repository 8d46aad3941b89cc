#include "pe/maintenance/check.hpp"

#include <filesystem>

#include "core/readable.hpp"
#include "pe/catalog/attachment.hpp"
#include "pe/changes/derived_rows.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe {
namespace {

class DatabaseCheck {
 public:
  explicit DatabaseCheck(const std::string& path)
      : folder_(DatabaseFolder::existing(path)), lock_(folder_.path(), FileLock::Shared) {}

  StatementResult run(Dispatcher& dispatcher) {
    std::optional<plans::CheckFiles> command;
    examine_copy(kCatalogFileName, "-journal", [&] { command = read_catalog(); });
    examine_copy(kLogFileName, "-wal",
                 [&] { Sqlite(path_in(copies_.path(), kLogFileName)).verify(); });
    if (!command) return result("No table could be checked.");
    const plans::Report report = dispatcher.send(*command);
    damaged_.insert(damaged_.end(), report.damaged_files.begin(), report.damaged_files.end());
    return result(describe_extent(*command, report.unused_files));
  }

 private:
  // After a crash, merely opening an SQLite file changes it: its journal is played back.
  template <class Examine>
  void examine_copy(std::string_view name, std::string_view journal_suffix, Examine examine) {
    const std::string path = path_in(folder_.path(), name);
    const std::string copy = path_in(copies_.path(), name);
    for (const std::string& suffix : {std::string(), std::string(journal_suffix)}) {
      if (!stamp_of(path + suffix)) continue;
      std::filesystem::copy_file(path + suffix, copy + suffix);
      std::filesystem::permissions(copy + suffix, std::filesystem::perms::owner_all);
    }
    try {
      examine();
    } catch (const Error& error) {
      std::string message = error.what();
      if (const size_t start = message.find(copy); start != std::string::npos) {
        message.replace(start, copy.size(), path);
      }
      damaged_.push_back({"", path, message});
    }
  }

  // Nothing if the database's creation never finished.
  std::optional<plans::CheckFiles> read_catalog() const {
    CatalogFile file(copies_.path());
    file.verify();
    const std::optional<DatabaseProperties> properties = file.read_properties();
    if (!properties || !properties->has_amp_folders) return std::nullopt;
    plans::CheckFiles command{attachment_of(folder_, *properties)};
    for (const TablePointer& table : file.read_catalog().tables()) {
      // An index is named as such, since it can be dropped and made again.
      Table without_indexes = *table;
      without_indexes.index_rows.clear();
      command.tables.push_back(stored_files(without_indexes));
      for (const SecondaryIndex& index : table->secondary_indexes) {
        const TablePointer entries = index_table(*table, index);
        command.tables.push_back(stored_files(*entries));
        command.tables.back().table += " as " + changes::index_label(*entries);
      }
    }
    return command;
  }

  static std::string describe_extent(const plans::CheckFiles& command, uint64_t unused_files) {
    double files = 0;
    double bytes = 0;
    for (const plans::TableFiles& table : command.tables) {
      files += static_cast<double>(table.files.size());
      for (const auto& file : table.files) bytes += static_cast<double>(file.stored.bytes);
    }
    std::string text =
        fmt::format("Read {} of rows ({}) on {}.", readable_count(files, "file"),
                    readable_bytes(bytes), readable_count(command.database.amp_count, "AMP"));
    if (unused_files > 0) {
      text += fmt::format(" The next job will remove {} that a killed one left.",
                          readable_count(static_cast<double>(unused_files), "unused file"));
    }
    return text;
  }

  StatementResult result(const std::string& extent) const {
    const std::string verdict =
        damaged_.empty() ? "no damage"
                         : readable_count(static_cast<double>(damaged_.size()), "damaged file");
    StatementResult outcome;
    std::vector<std::vector<Value>> rows;
    for (const plans::DamagedFile& file : damaged_) {
      rows.push_back(
          {text_or_null(file.table), Value::of_text(file.path), Value::of_text(file.message)});
    }
    answer_with_rows({"TableName", "File", "Problem"}, rows, outcome);
    outcome.message = fmt::format("Check found {}. {}", verdict, extent);
    if (damaged_.empty()) return outcome;
    std::string report = outcome.message;
    for (const plans::DamagedFile& file : damaged_) report += '\n' + file.message;
    outcome.error = {ErrorCode::Storage, report};
    return outcome;
  }

  DatabaseFolder folder_;
  DatabaseLock lock_;
  ScratchFolder copies_{"check"};
  std::vector<plans::DamagedFile> damaged_;
};

}  // namespace

StatementResult check_database(Dispatcher& dispatcher, const std::string& path) {
  return DatabaseCheck(path).run(dispatcher);
}

}  // namespace ampsim::pe
