#include "pe/maintenance/reconfig.hpp"

#include "core/cancellation.hpp"
#include "core/log.hpp"
#include "core/readable.hpp"
#include "pe/catalog/attachment.hpp"
#include "pe/dispatcher/dispatcher.hpp"
#include "pe/maintenance/table_move.hpp"

namespace ampsim::pe {
namespace {

class Reconfiguration {
 public:
  Reconfiguration(Dispatcher& dispatcher, const std::string& path)
      : dispatcher_(dispatcher),
        folder_(DatabaseFolder::existing(path)),
        file_(folder_.path()),
        properties_(file_.read_properties().value_or(DatabaseProperties{})) {
    if (!properties_.has_amp_folders) {
      fail(ErrorCode::BadFile, "The creation of the database in '{}' never finished.", path);
    }
    catalog_ = file_.read_catalog();
    attach_and_sweep();
  }
  Reconfiguration(const Reconfiguration&) = delete;
  Reconfiguration& operator=(const Reconfiguration&) = delete;
  ~Reconfiguration() { tidy_up(dispatcher_, plans::DetachDatabase{}); }

  StatementResult run(uint32_t amp_count, const Settings& settings) {
    const std::string former = readable_count(properties_.amp_count, "AMP");
    if (amp_count == properties_.amp_count) {
      return {.message = fmt::format("The database already has {}.", former)};
    }
    try {
      switch_to(amp_count, settings);
    } catch (...) {
      if (!file_.is_in_doubt()) remove_other_map();
      throw;
    }
    remove_other_map();
    uint64_t rows = 0;
    for (const TablePointer& table : catalog_.tables()) rows += table->row_count();
    return {.message = fmt::format("Reconfig completed. {} moved from {} to {}.",
                                   readable_count(static_cast<double>(rows), "row"), former,
                                   readable_count(amp_count, "AMP")),
            .activity_count = rows};
  }

 private:
  void switch_to(uint32_t amp_count, const Settings& settings) {
    DatabaseProperties next = properties_;
    next.amp_count = amp_count;
    ++next.map_number;
    plans::AttachDatabase both_maps = attachment_of(folder_, next);
    both_maps.is_new = true;
    both_maps.former_amp_count = properties_.amp_count;
    dispatcher_.send(both_maps);
    dispatcher_.send(plans::CreateAmpFolders{});
    Catalog moved = catalog_;
    for (const TablePointer& table : catalog_.tables()) {
      moved.put(move_table(*table, dispatcher_, settings, next));
    }
    check_cancelled();
    file_.commit(moved.changes_since(catalog_), next);
    properties_ = next;
    catalog_ = moved;
  }

  void attach_and_sweep() {
    dispatcher_.send(attachment_of(folder_, properties_));
    sweep_files(dispatcher_, catalog_);
  }

  void remove_other_map() {
    try {
      attach_and_sweep();
    } catch (const Error& error) {
      log(LogLevel::Warning, "The next job will remove the unused AMP folders: {}", error.what());
    }
  }

  Dispatcher& dispatcher_;
  DatabaseFolder folder_;
  CatalogFile file_;
  // Both as committed.
  DatabaseProperties properties_;
  Catalog catalog_;
};

}  // namespace

StatementResult reconfigure(Dispatcher& dispatcher, const std::string& path, uint32_t amp_count,
                            const Settings& settings) {
  if (amp_count < static_cast<uint32_t>(dispatcher.rank_count())) {
    fail(ErrorCode::BadSetting, "--amps is {}, too few for {} ranks. Start at most {}.", amp_count,
         dispatcher.rank_count(), amp_count);
  }
  return Reconfiguration(dispatcher, path).run(amp_count, settings);
}

}  // namespace ampsim::pe
