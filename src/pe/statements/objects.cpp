#include "pe/statements/objects.hpp"

#include <utility>

#include "core/text.hpp"
#include "pe/join_indexes/join_index.hpp"
#include "pe/parser/cursor.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/statements.hpp"
#include "pe/statements/table_design.hpp"

// DROP, RENAME and COMMENT, which apply to objects of every kind.
namespace ampsim::pe {
namespace {

using syntax::ObjectKind;

constexpr ErrorCode kNotAView{3854};
constexpr ErrorCode kNotAMacro{3855};

ObjectKind kind_of(const CatalogObject& object) {
  if (const TablePointer table = object_as<Table>(object)) {
    return table->join_index ? ObjectKind::JoinIndex : ObjectKind::Table;
  }
  return object_as<Macro>(object) ? ObjectKind::Macro : ObjectKind::View;
}

std::string_view kind_name(ObjectKind kind) {
  if (kind == ObjectKind::Table) return "Table";
  if (kind == ObjectKind::View) return "View";
  return kind == ObjectKind::Macro ? "Macro" : "Join index";
}

// A copy of the object, after `edit` has changed it.
template <class Edit>
CatalogObject edited(const CatalogObject& object, Edit edit) {
  return std::visit(
      [&]<class Pointer>(const Pointer& pointer) -> CatalogObject {
        if constexpr (!std::is_same_v<Pointer, std::monostate>) {
          auto copy = std::make_shared<std::remove_cvref_t<decltype(*pointer)>>(*pointer);
          edit(*copy);
          return Pointer(std::move(copy));
        }
        return {};
      },
      object);
}

// So that SHOW still gives a statement that makes the object.
std::string with_name(const std::string& text, const std::string& name) {
  parser::Cursor cursor(text);
  while (!cursor.accept_any({"VIEW", "CV", "MACRO", "CM"})) cursor.next();
  if (cursor.at(".", 1)) cursor.rewind(cursor.position() + 2);
  const parser::Token& old_name = cursor.peek();
  return text.substr(0, old_name.begin) + parser::quoted_name(name) + text.substr(old_name.end);
}

void follow_rename(const Table& renamed, const std::string& name, StatementContext& context) {
  for (const TablePointer& table : context.catalog().tables()) {
    TableDefinition definition = *table;
    for (ForeignKey& key : definition.foreign_keys) {
      if (refers_to(key, renamed)) key.parent_table = name;
    }
    if (definition.error_table_for == renamed.full_name()) {
      definition.error_table_for = renamed.database + "." + name;
    }
    if (definition == *table) continue;
    const auto changed = std::make_shared<Table>(*table);
    static_cast<TableDefinition&>(*changed) = std::move(definition);
    context.replace(table, changed);
  }
}

// Sets the comment if there is text. Gives the comment as it was.
std::string comment_on_column(const CatalogObject& object, const std::string& column,
                              const std::optional<std::string>& text, StatementContext& context) {
  const TableDefinition shape = shape_of(object, context);
  const uint32_t position = shape.column_position(column);
  if (!text) return shape.columns[position].comment;
  context.replace(object, edited(object, [&]<class Kind>(Kind& copy) {
                    if constexpr (std::is_same_v<Kind, Table>)
                      copy.columns[position].comment = *text;
                    if constexpr (std::is_same_v<Kind, View>) {
                      copy.column_comments[to_upper(column)] = *text;
                    }
                  }));
  return shape.columns[position].comment;
}

std::string comment_on(const syntax::Comment& statement, StatementContext& context) {
  const syntax::ObjectName& name = statement.name;
  if (statement.kind == ObjectKind::Column) {
    return comment_on_column(context.object(name), statement.column, statement.text, context);
  }
  // Without a kind, a.b is a column unless it is an object, and a is a database likewise.
  const bool is_other = statement.kind == ObjectKind::Any && !exists(context.find_object(name));
  if (const CatalogObject table = context.find_object({"", name.database});
      is_other && exists(table)) {
    return comment_on_column(table, name.name, statement.text, context);
  }
  const bool is_database = statement.kind == ObjectKind::Database ||
                           (is_other && context.catalog().find_database(name.name));
  const CatalogObject object =
      is_database ? context.database(name.name) : object_of_kind(name, statement.kind, context);
  std::string comment;
  CatalogObject changed = edited(object, [&](auto& copy) {
    comment = std::exchange(copy.comment, statement.text.value_or(""));
  });
  if (statement.text) context.replace(object, std::move(changed));
  return comment;
}

}  // namespace

CatalogObject object_of_kind(const syntax::ObjectName& name, ObjectKind kind,
                             const StatementContext& context) {
  CatalogObject object;
  try {
    object = context.object(name);
  } catch (const Error& error) {
    if (kind != ObjectKind::Macro || error.code() != ErrorCode::NoSuchObject) throw;
    throw Error(ErrorCode::NoSuchMacro, error.what());
  }
  if (kind == ObjectKind::Any || kind == kind_of(object)) return object;
  const ErrorCode code = kind == ObjectKind::View    ? kNotAView
                         : kind == ObjectKind::Macro ? kNotAMacro
                                                     : ErrorCode::NotATable;
  fail(code, "'{}' is not a {}, but a {}.", name.name, to_lower(kind_name(kind)),
       to_lower(kind_name(kind_of(object))));
}

void run(const syntax::Drop& statement, StatementContext& context) {
  if (statement.kind == ObjectKind::Database) return drop_database(statement.name.name, context);
  if (statement.if_exists && !exists(context.find_object(statement.name))) {
    context.result.message = "There was nothing to drop.";
    return;
  }
  const CatalogObject object = object_of_kind(statement.name, statement.kind, context);
  const TablePointer table = object_as<Table>(object);
  if (statement.rows_only && table->kind != TableKind::GlobalTemporary) {
    fail(kBadDefinition, "{} is not a global temporary table.", table->name);
  }
  if (table) check_droppable(*table, context);
  context.replace(object, statement.rows_only ? empty_table(*table) : CatalogObject());
  context.result.message = fmt::format("{} has been dropped.", kind_name(statement.kind));
}

void run(const syntax::Rename& statement, StatementContext& context) {
  const CatalogObject object = object_of_kind(statement.from, statement.kind, context);
  const std::string& name = statement.to.name;
  if (!statement.to.database.empty() && !same_name(statement.to.database, database_of(object))) {
    fail(kBadDefinition, "RENAME cannot move {} to another database. Copy it with CREATE ... AS.",
         name_of(object));
  }
  const TablePointer table = object_as<Table>(object);
  if (table) join_indexes::refuse_with_join_index(*table, "renamed", context);
  context.replace(object, edited(object, [&](auto& copy) {
                    copy.name = name;
                    if constexpr (requires { copy.text; }) copy.text = with_name(copy.text, name);
                  }));
  if (table) follow_rename(*table, name, context);
  context.result.message = fmt::format("{} has been renamed.", kind_name(statement.kind));
}

void run(const syntax::Comment& statement, StatementContext& context) {
  const std::vector<Value> row{text_or_null(comment_on(statement, context))};
  if (!statement.text) return answer_with_rows({"Comment"}, {&row, 1}, context.result);
  context.result.message = "Comment has been set.";
}

}  // namespace ampsim::pe
