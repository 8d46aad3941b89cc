#include <algorithm>

#include "core/text.hpp"
#include "expr/build.hpp"
#include "expr/evaluator.hpp"
#include "pe/binder/binder.hpp"
#include "pe/catalog/open_database.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/space.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/table_design.hpp"

// Databases and users. Perm space is handed down: what a database gets, its owner gives up.
namespace ampsim::pe {
namespace {

constexpr ErrorCode kOwnerHasNoRoom{3541};

void set_limit(std::optional<uint64_t>& limit, const std::optional<syntax::Expression>& bytes,
               const StatementContext& context) {
  if (!bytes) return;
  const Value value = expr::evaluate_constant(
      expr::make_cast(binder::bind_value(*bytes, context.binder_context()), kBigInt));
  if (value.is_null() || value.integer() < 0) {
    fail(kBadDefinition, "A space limit must be a number of bytes, 0 or more.");
  }
  limit = static_cast<uint64_t>(value.integer());
}

// The least limit under which the fullest AMP is within its share.
uint64_t perm_needed(const Database& database, const StatementContext& context) {
  const std::vector<uint64_t> used = perm_in_use(database.name, context);
  return *std::max_element(used.begin(), used.end()) * context.amp_count();
}

void exchange_perm(const std::string& owner_name, uint64_t returned, uint64_t taken,
                   StatementContext& context) {
  const DatabasePointer old_owner = context.database(owner_name);
  if (!old_owner->perm_limit) return;
  Database owner = *old_owner;
  const uint64_t limit = *owner.perm_limit + returned;
  const uint64_t spare = limit - std::min(limit, perm_needed(owner, context));
  if (taken > spare) {
    fail(kOwnerHasNoRoom, "The owner, {}, can spare only {} bytes of PERM.", owner.name, spare);
  }
  owner.perm_limit = limit - taken;
  context.replace(old_owner, std::make_shared<const Database>(std::move(owner)));
}

Database new_database(const syntax::DefineDatabase& statement, const StatementContext& context) {
  DatabasePointer owner = statement.owner.empty()
                              ? context.catalog().find_database(context.logon.user)
                              : context.database(statement.owner);
  if (!owner) owner = context.database(kDefaultUser);
  return {.name = statement.name,
          .owner = owner->name,
          .is_user = statement.is_user,
          .perm_limit = owner->perm_limit ? std::optional<uint64_t>(0) : std::nullopt,
          .spool_limit = owner->spool_limit,
          .temporary_limit = owner->temporary_limit,
          .created_at = context.binder_context().statement_time};
}

}  // namespace

void run(const syntax::DefineDatabase& statement, StatementContext& context) {
  const DatabasePointer old = statement.is_new ? nullptr : context.database(statement.name);
  Database database = old ? *old : new_database(statement, context);
  set_limit(database.perm_limit, statement.perm, context);
  set_limit(database.spool_limit, statement.spool, context);
  set_limit(database.temporary_limit, statement.temporary, context);
  database.default_database = statement.default_database.value_or(database.default_database);
  context.replace(old ? old : CatalogObject(), std::make_shared<const Database>(database));
  if (statement.perm) {
    if (const uint64_t needed = perm_needed(database, context); *database.perm_limit < needed) {
      fail(kOwnerHasNoRoom, "The tables of {} need a PERM of {} bytes.", database.name, needed);
    }
    if (database.owner != database.name) {
      exchange_perm(database.owner, old ? old->perm_limit.value_or(0) : 0, *database.perm_limit,
                    context);
    }
  }
  context.result.message = old                ? "Database/User has been modified."
                           : database.is_user ? "User has been created."
                                              : "Database has been created.";
}

void run(const syntax::DeleteDatabase& statement, StatementContext& context) {
  const DatabasePointer database = context.database(statement.name);
  const std::vector<CatalogObject> objects = context.catalog().objects_in(database->name);
  for (const CatalogObject& object : objects) context.replace(object, {});
  for (const CatalogObject& object : objects) {
    if (const TablePointer table = object_as<Table>(object)) {
      check_droppable(*table, context);
    }
  }
  context.result.activity_count = objects.size();
  context.result.message = "Database has been deleted.";
}

void drop_database(const std::string& name, StatementContext& context) {
  const DatabasePointer database = context.database(name);
  for (const std::string_view needed : {kRootUser, kDefaultUser, {context.logon.user}}) {
    if (same_name(name, needed)) fail(kBadDefinition, "{} is in use, and cannot be dropped.", name);
  }
  if (!context.catalog().objects_in(name).empty()) {
    fail(ErrorCode::DatabaseNotEmpty,
         "Cannot drop {0}: it holds tables, views or macros. DELETE DATABASE {0} drops them.",
         name);
  }
  for (const DatabasePointer& other : context.catalog().databases()) {
    if (other->owner != database->name) continue;
    fail(ErrorCode::DatabaseNotEmpty, "Cannot drop {}: it owns {}.", name, other->name);
  }
  context.replace(database, {});
  exchange_perm(database->owner, database->perm_limit.value_or(0), 0, context);
  context.result.message =
      database->is_user ? "User has been dropped." : "Database has been dropped.";
}

}  // namespace ampsim::pe
