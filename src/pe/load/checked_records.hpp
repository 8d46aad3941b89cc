#pragma once

#include "pe/load/record_mapping.hpp"
#include "pe/logical/node.hpp"

namespace ampsim::pe {

// What follows the table's columns in checked records. Only RowsAndReasons gives the last.
enum RecordExtra : uint32_t { kErrorCode, kErrorField, kRecordParcel, kPlaceInFiles, kReason };

// Every record of a scan that marks its rejects, as the table's columns and then the extras. A
// record that breaks NOT NULL or a CHECK, or fits no partition, is marked too.
logical::Query read_checked_records(StatementContext& context, const Table& table,
                                    plans::FileScan scan, const RecordMapping& mapping,
                                    logical::ColumnMaker& ids);

// Leaves the good ones in `records`, and returns the others.
logical::Query take_bad_records(logical::Query& records, const Table& table,
                                logical::ColumnMaker& ids);

}  // namespace ampsim::pe
