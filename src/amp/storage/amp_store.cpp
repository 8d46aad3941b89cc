#include "amp/storage/amp_store.hpp"

#include "amp/storage/scanning/table_scan.hpp"
#include "amp/storage/writing/table_writer.hpp"

namespace ampsim::amp {
namespace {

class FormerMapScan final : public Operator {
 public:
  FormerMapScan(std::span<const AmpFolder> folders, const plans::TableScan& scan,
                plans::AmpMeters& meters)
      : folders_(folders), scan_(scan), meters_(meters) {}

  std::optional<Batch> next() override {
    for (; !folders_.empty(); folders_ = folders_.subspan(1)) {
      if (!rows_) rows_ = open_table_scan(folders_.front(), scan_, nullptr, meters_);
      if (std::optional<Batch> batch = rows_->next()) return batch;
      rows_.reset();
    }
    return std::nullopt;
  }

 private:
  std::span<const AmpFolder> folders_;
  const plans::TableScan& scan_;
  plans::AmpMeters& meters_;
  OperatorPointer rows_;
};

}  // namespace

OperatorPointer AmpStore::scan(const plans::TableScan& scan, plans::AmpMeters& meters,
                               OperatorPointer lookup_rows) {
  if (scan.on_former_map) return std::make_unique<FormerMapScan>(former_folders_, scan, meters);
  return open_table_scan(folder_, scan, std::move(lookup_rows), meters);
}

plans::TableChange AmpStore::apply(const plans::TableSink& sink, Operator& new_rows,
                                   Operator* deleted_ids, plans::AmpMeters& meters) {
  TableWriter writer(folder_, sink, meters);
  if (deleted_ids != nullptr) writer.delete_rows(*deleted_ids);
  writer.insert_rows(new_rows);
  return writer.finish();
}

}  // namespace ampsim::amp
