#include "pe/statements/space.hpp"

#include "pe/catalog/open_database.hpp"
#include "pe/statements/logon.hpp"

namespace ampsim::pe {
namespace {

struct Quota {
  std::optional<uint64_t> limit;
  ErrorCode code;
  std::string_view space;
  std::string holder;
};

// A user whom the catalog does not know has the default user's limits.
DatabasePointer user_of(const Catalog& catalog, const Logon& logon) {
  const DatabasePointer user = catalog.find_database(logon.user);
  return user ? user : catalog.find_database(kDefaultUser);
}

Quota quota_of(const Table& table, const StatementContext& context) {
  const Catalog& catalog = context.catalog();
  switch (table.kind) {
    case TableKind::Volatile:
      return {spool_limit(catalog, context.logon, context.settings), ErrorCode::NoSpoolSpace,
              "spool space", context.logon.user};
    case TableKind::GlobalTemporary:
      return {user_of(catalog, context.logon)->temporary_limit, ErrorCode::NoPermSpace,
              "temporary space", context.logon.user};
    default:
      return {catalog.find_database(table.database)->perm_limit, ErrorCode::NoPermSpace, "room",
              "database " + table.database};
  }
}

std::vector<uint64_t> bytes_on_amps(std::span<const CatalogObject> objects, TableKind kind,
                                    uint32_t amp_count) {
  std::vector<uint64_t> bytes(amp_count);
  for (const CatalogObject& object : objects) {
    const TablePointer table = object_as<Table>(object);
    if (table && table->kind == kind) add_table_bytes(*table, bytes);
  }
  return bytes;
}

}  // namespace

void add_table_bytes(const Table& table, std::vector<uint64_t>& bytes) {
  for (const plans::Segment& segment : table.all_segments()) {
    bytes[segment.amp] += segment.counted_bytes;
  }
}

std::optional<uint64_t> spool_limit(const Catalog& catalog, const Logon& logon,
                                    const Settings& settings) {
  const uint64_t limit =
      std::min(settings.spool_limit, user_of(catalog, logon)->spool_limit.value_or(UINT64_MAX));
  return limit == UINT64_MAX ? std::nullopt : std::optional(limit);
}

std::vector<uint64_t> perm_in_use(const std::string& database, const StatementContext& context) {
  return bytes_on_amps(context.catalog().objects_in(database), TableKind::Permanent,
                       context.amp_count());
}

void check_space(const Table& before, const Table& after, const StatementContext& context) {
  const Quota quota = quota_of(after, context);
  if (!quota.limit) return;
  const uint32_t amp_count = context.amp_count();
  const std::vector<uint64_t> used =
      after.kind == TableKind::Permanent
          ? perm_in_use(after.database, context)
          : bytes_on_amps(context.catalog().objects(), after.kind, amp_count);
  std::vector<uint64_t> old_bytes(amp_count);
  std::vector<uint64_t> new_bytes(amp_count);
  add_table_bytes(before, old_bytes);
  add_table_bytes(after, new_bytes);

  const uint64_t share = *quota.limit / amp_count;
  uint64_t total = 0;
  for (const uint64_t bytes : used) total += bytes;
  for (uint32_t amp = 0; amp < amp_count; ++amp) {
    if (used[amp] <= share || new_bytes[amp] <= old_bytes[amp]) continue;
    fail(quota.code,
         "No more {} in {}: with the rows of {}, AMP {} would hold {} bytes, and its share of the "
         "limit is {}.{}",
         quota.space, quota.holder, after.name, amp, used[amp], share,
         total <= *quota.limit ? " All AMPs together have room, so the cause is skew." : "");
  }
}

}  // namespace ampsim::pe
