#include "amp/storage/amp_store.hpp"

#include "amp/storage/scanning/table_scan.hpp"
#include "amp/storage/writing/table_writer.hpp"

namespace ampsim::amp {

OperatorPointer AmpStore::scan(const plans::TableScan& scan, plans::AmpMeters& meters,
                               OperatorPointer lookup_rows) {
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
