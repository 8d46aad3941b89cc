#include <algorithm>

#include "core/text.hpp"
#include "pe/dictionary/tables.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/space.hpp"

// Space on each AMP, in counted bytes. The peak of perm and temporary space is not kept, so their
// Peak columns repeat the current figure.
namespace ampsim::pe::dictionary {
namespace {

using Bytes = std::vector<uint64_t>;

constexpr uint32_t kPeakSpoolColumn = 9;

// Only the logged-on user holds any.
Bytes held_by(const Database& user, TableKind kind, const StatementContext& context) {
  Bytes bytes(context.amp_count());
  if (!same_name(user.name, context.logon.user)) return bytes;
  for (const TablePointer& table : context.catalog().tables()) {
    if (table->kind == kind) add_table_bytes(*table, bytes);
  }
  return bytes;
}

void add_database_rows(const Database& database, bool with_peak, const StatementContext& context,
                       SystemRows& rows) {
  const uint32_t amps = context.amp_count();
  const Bytes perm = perm_in_use(database.name, context);
  const Bytes spool = held_by(database, TableKind::Volatile, context);
  const Bytes temporary = held_by(database, TableKind::GlobalTemporary, context);
  const Bytes peak = with_peak && database.is_user ? peak_spool(database.name, context) : spool;
  const Value spool_share =
      limit_share(spool_limit(context.catalog(), {.user = database.name}, context.settings), amps);
  for (uint32_t amp = 0; amp < amps; ++amp) {
    rows.push_back({Value::of_integer(amp), Value::of_text(database.name),
                    Value::of_text(database.owner), Value::of_text("All"),
                    limit_share(database.perm_limit, amps), Value::of_integer(perm[amp]),
                    Value::of_integer(perm[amp]), spool_share, Value::of_integer(spool[amp]),
                    Value::of_integer(std::max(peak[amp], spool[amp])),
                    limit_share(database.temporary_limit, amps), Value::of_integer(temporary[amp]),
                    Value::of_integer(temporary[amp]), Value::of_text("D")});
  }
}

void add_table_rows(const Table& table, const StatementContext& context, SystemRows& rows) {
  Bytes perm(context.amp_count());
  if (table.kind == TableKind::Permanent) add_table_bytes(table, perm);
  const Value account = Value::of_text(context.database(table.database)->owner);
  const Value zero = Value::of_integer(0);
  for (uint32_t amp = 0; amp < perm.size(); ++amp) {
    const Value bytes = Value::of_integer(perm[amp]);
    rows.push_back({Value::of_integer(amp), Value::of_text(table.database), account,
                    Value::of_text(table.name), zero, bytes, bytes, zero, zero, zero, zero, zero,
                    zero, Value::of_text("T")});
  }
}

}  // namespace

std::vector<SystemTable> space_tables(const StatementContext& context) {
  const auto make_rows = [&context](const SystemRead& part) {
    // Finding it means reading the whole log.
    const bool with_peak =
        std::binary_search(part.positions.begin(), part.positions.end(), kPeakSpoolColumn);
    SystemRows rows;
    for (const DatabasePointer& database : context.catalog().databases()) {
      add_database_rows(*database, with_peak, context, rows);
    }
    for (const CatalogObject& object : lasting_objects(context)) {
      if (const TablePointer table = object_as<Table>(object))
        add_table_rows(*table, context, rows);
    }
    return rows;
  };
  return {table_of_rows("AllSpaceV",
                        {{"Vproc", kSmallInt},
                         {"DatabaseName", kName},
                         {"AccountName", kName},
                         {"TableName", kName},
                         {"MaxPerm", kBigInt},
                         {"CurrentPerm", kBigInt},
                         {"PeakPerm", kBigInt},
                         {"MaxSpool", kBigInt},
                         {"CurrentSpool", kBigInt},
                         {"PeakSpool", kBigInt},
                         {"MaxTemp", kBigInt},
                         {"CurrentTemp", kBigInt},
                         {"PeakTemp", kBigInt},
                         {"RowKind", kCode}},
                        make_rows)};
}

}  // namespace ampsim::pe::dictionary
