#include "pe/statements/context.hpp"

#include "core/nearest_name.hpp"
#include "core/text.hpp"
#include "pe/catalog/open_database.hpp"
#include "pe/dictionary/dictionary.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/object_names.hpp"
#include "pe/statements/space.hpp"

namespace ampsim::pe {
namespace {

constexpr size_t kMaxNameLength = 128;

std::vector<plans::Segment> changed_segments(std::span<const plans::Segment> old_segments,
                                             std::span<const plans::TableChange> changes) {
  std::vector<plans::Segment> segments;
  auto next = old_segments.begin();
  for (const plans::TableChange& change : changes) {
    for (; next != old_segments.end() && next->amp <= change.amp; ++next) {
      if (next->amp < change.amp) segments.push_back(*next);
    }
    segments.insert(segments.end(), change.segments.begin(), change.segments.end());
  }
  segments.insert(segments.end(), next, old_segments.end());
  return segments;
}

[[noreturn]] void fail_taken(const CatalogObject& object) {
  const std::string name = fmt::format("{}.{}", database_of(object), name_of(object));
  if (object_as<Table>(object)) fail(ErrorCode::TableExists, "Table '{}' already exists.", name);
  if (object_as<Macro>(object)) fail(ErrorCode::MacroExists, "Macro '{}' already exists.", name);
  if (object_as<View>(object)) fail(ErrorCode::ViewExists, "View '{}' already exists.", name);
  fail(ErrorCode::DatabaseExists, "A user or database named '{}' already exists.",
       database_of(object));
}

}  // namespace

StatementContext::StatementContext(OpenDatabase& database, Logon& logon, const Settings& settings,
                                   StatementRunner& runner, StatementResult& result,
                                   const Scope& scope, bool plan_only)
    : logon(logon),
      settings(settings),
      runner(runner),
      result(result),
      plan_only(plan_only),
      database_(database) {
  binder_context_.schema = this;
  binder_context_.default_database =
      scope.default_database.empty() ? logon.default_database : scope.default_database;
  binder_context_.user = logon.user;
  binder_context_.ansi_mode = settings.session_mode == SessionMode::Ansi;
  binder_context_.amp_count = database.amp_count();
  binder_context_.session_number = logon.session_number;
  binder_context_.statement_time = logon.local_time();
  binder_context_.rounding =
      settings.round_halfway_up ? expr::Rounding::HalfAwayFromZero : expr::Rounding::HalfToEven;
  binder_context_.ansi_dates = logon.ansi_dates;
  binder_context_.query_band = logon.query_band();
  binder_context_.parameters = scope.parameters;
}

const Catalog& StatementContext::catalog() const {
  return database_.catalog();
}

QueryLog& StatementContext::query_log() const {
  return database_.query_log();
}

uint32_t StatementContext::amp_count() const {
  return database_.amp_count();
}

CatalogObject StatementContext::find_object(const syntax::ObjectName& name,
                                            const std::string& default_database) const {
  return find_named(catalog(), name, logon.user, default_database);
}

CatalogObject StatementContext::find_object(const syntax::ObjectName& name) const {
  return find_object(name, binder_context_.default_database);
}

void StatementContext::fail_missing(const syntax::ObjectName& name,
                                    const std::string& default_database) const {
  if (const auto names = system_object_names(name.database, *this); !names.empty()) {
    if (find_system_object(name.database, name.name, *this)) {
      fail(ErrorCode::NotATable, "{}.{} belongs to the system, and can only be queried.",
           name.database, name.name);
    }
    fail(ErrorCode::NoSuchObject,
         "Object '{}.{}' does not exist, or is a system view that is not supported. HELP DATABASE "
         "DBC lists those that are.{}",
         name.database, name.name, suggest_nearest(name.name, names));
  }
  if (same_name(name.database, "Sys_Calendar")) {
    fail(ErrorCode::NoSuchObject,
         "Sys_Calendar.{} is not supported here. Only Sys_Calendar.Calendar exists, for queries.",
         name.name);
  }
  if (!name.database.empty() && !same_name(name.database, logon.user)) database(name.database);
  const std::string& home = name.database.empty() ? default_database : name.database;
  std::vector<std::string> near;
  std::string elsewhere;
  for (const CatalogObject& object : catalog().objects()) {
    if (name_of(object).empty()) continue;
    if (same_name(name_of(object), name.name)) {
      elsewhere = fmt::format(" Did you mean '{}.{}'?", database_of(object), name_of(object));
    } else if (same_name(database_of(object), home) || same_name(database_of(object), logon.user)) {
      near.emplace_back(name_of(object));
    }
  }
  fail(ErrorCode::NoSuchObject, "Object '{}{}{}' does not exist.{}", name.database,
       name.database.empty() ? "" : ".", name.name,
       elsewhere.empty() ? suggest_nearest(name.name, near) : elsewhere);
}

binder::SchemaObject StatementContext::find(const syntax::ObjectName& name,
                                            const std::string& default_database) const {
  const CatalogObject object = find_object(name, default_database);
  if (!exists(object)) {
    const std::string& home = name.database.empty() ? default_database : name.database;
    if (auto system = find_system_object(home, name.name, *this)) return std::move(*system);
    fail_missing(name, default_database);
  }
  named_objects_.push_back(object);
  const TablePointer table = object_as<Table>(object);
  if (table && !table->join_index) return table;
  const ViewPointer view = object_as<View>(object);
  if (!view) {
    fail(ErrorCode::NotATable, "'{}' is a {}, not a table or a view.", name.name,
         table ? "join index" : "macro");
  }
  return binder::ViewDefinition{view->database, view->name, view->query, view->column_names,
                                view->default_database};
}

CatalogObject StatementContext::object(const syntax::ObjectName& name) const {
  CatalogObject object = find_object(name);
  if (!exists(object)) fail_missing(name, binder_context_.default_database);
  named_objects_.push_back(object);
  return object;
}

TablePointer StatementContext::table(const syntax::ObjectName& name) const {
  TablePointer table = object_as<Table>(object(name));
  if (!table) fail(ErrorCode::NotATable, "'{}' is not a table.", name.name);
  return table;
}

TablePointer StatementContext::table(std::string_view database, std::string_view name) const {
  return table({std::string(database), std::string(name)});
}

DatabasePointer StatementContext::database(std::string_view name) const {
  if (DatabasePointer database = catalog().find_database(name)) return database;
  std::vector<std::string> names;
  for (const DatabasePointer& known : catalog().databases()) names.push_back(known->name);
  fail(ErrorCode::NoSuchDatabase, "Database '{}' does not exist.{}", name,
       suggest_nearest(name, names));
}

std::string StatementContext::database_for(const syntax::ObjectName& name) const {
  return database(name.database.empty() ? binder_context_.default_database : name.database)->name;
}

void StatementContext::replace(const CatalogObject& before, CatalogObject after) {
  if (exists(after)) {
    const std::string_view name = object_as<Database>(after) ? database_of(after) : name_of(after);
    if (trim_trailing_blanks(name).empty() || count_characters(name) > kMaxNameLength) {
      fail(kBadDefinition, "A name must have 1 to {} characters.", kMaxNameLength);
    }
    const CatalogObject holder = catalog().find(database_of(after), name_of(after));
    if (exists(holder) && holder != before) fail_taken(holder);
    if (!exists(before)) named_objects_.push_back(after);
  }
  database_.replace(before, std::move(after));
}

uint64_t StatementContext::next_write_id() {
  return database_.next_write_id();
}

void StatementContext::apply(const Table& table, std::span<const plans::TableChange> changes) {
  if (changes.empty()) return;
  const TablePointer before = catalog().find_table(table.database, table.name);
  ensure(before != nullptr, "a changed table is in the catalog");
  const auto after = std::make_shared<Table>(*before);
  std::vector<plans::Segment>& segments = after->segments_of(table.index_number);
  segments = changed_segments(segments, changes);
  database_.replace(before, after);
  check_space(*before, *after, *this);
}

void StatementContext::keep_despite_failure(const Table& table) {
  kept_table_ = catalog().find_table(table.database, table.name);
}

}  // namespace ampsim::pe
