#include "pe/statements/show.hpp"

#include <fmt/format.h>

#include "pe/parser/quoting.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/statements.hpp"

// SHOW: statements that would make the objects again.
namespace ampsim::pe {
namespace {

using parser::quoted_name;

std::string column_list(const Table& table, std::span<const uint32_t> positions) {
  return fmt::format("( {} )", parser::quoted_names(column_names(table, positions)));
}

std::string column_text(const TableColumn& column) {
  std::string text = quoted_name(column.name) + " " + column.type.name();
  if (column.type.is_character()) {
    text += column.type.unicode ? " CHARACTER SET UNICODE" : " CHARACTER SET LATIN";
    if (column.uppercase) text += " UPPERCASE";
    text += column.type.case_specific ? " CASESPECIFIC" : " NOT CASESPECIFIC";
  }
  if (!column.format.empty()) text += " FORMAT " + parser::quoted_text(column.format);
  if (column.title) text += " TITLE " + parser::quoted_text(*column.title);
  if (!column.nullable) text += " NOT NULL";
  if (!column.default_value.empty()) text += " DEFAULT " + column.default_value;
  if (!column.compress.empty()) text += " " + column.compress;
  return text;
}

std::vector<std::string> element_texts(const Table& table) {
  std::vector<std::string> texts;
  for (const TableColumn& column : table.columns) texts.push_back(column_text(column));
  const auto add = [&](const std::string& name, const std::string& constraint) {
    texts.push_back(name.empty() ? constraint
                                 : "CONSTRAINT " + quoted_name(name) + " " + constraint);
  };
  const auto add_key = [&](const std::string& name, IndexOrigin origin, const auto& columns) {
    if (origin == IndexOrigin::Index) return;
    add(name, (origin == IndexOrigin::PrimaryKey ? "PRIMARY KEY " : "UNIQUE ") +
                  column_list(table, columns));
  };
  add_key(table.primary_index_name, table.primary_index_origin, table.primary_index);
  for (const auto& index : table.secondary_indexes)
    add_key(index.name, index.origin, index.columns);
  for (const auto& check : table.checks) add(check.name, "CHECK ( " + check.condition + " )");
  for (const ForeignKey& key : table.foreign_keys) texts.push_back(foreign_key_text(table, key));
  return texts;
}

std::vector<std::string> layout_texts(const Table& table) {
  const auto index_text = [&](std::string_view kind, bool unique, const std::string& name,
                              const auto& columns) {
    return fmt::format("{}{} {}{}", unique ? "UNIQUE " : "", kind,
                       name.empty() ? "" : quoted_name(name) + " ", column_list(table, columns));
  };
  std::vector<std::string> texts{table.primary_index.empty()
                                     ? "NO PRIMARY INDEX"
                                     : index_text("PRIMARY INDEX", table.unique_primary_index,
                                                  table.primary_index_name, table.primary_index)};
  std::vector<std::string> levels;
  for (const PartitionLevel& level : table.partitioning) levels.push_back(level.expression);
  if (levels.size() == 1) texts.push_back("PARTITION BY " + levels[0]);
  if (levels.size() > 1) {
    texts.push_back(fmt::format("PARTITION BY (\n  {} )", fmt::join(levels, ",\n  ")));
  }
  for (const SecondaryIndex& index : table.secondary_indexes) {
    if (index.origin != IndexOrigin::Index) continue;
    texts.push_back(index_text("INDEX", index.unique, index.name, index.columns));
  }
  if (table.kind != TableKind::Permanent) {
    texts.emplace_back(table.preserve_rows ? "ON COMMIT PRESERVE ROWS" : "ON COMMIT DELETE ROWS");
  }
  return texts;
}

std::string table_text(const Table& table) {
  std::string text = table.multiset ? "CREATE MULTISET " : "CREATE SET ";
  if (table.kind == TableKind::GlobalTemporary) text += "GLOBAL TEMPORARY ";
  text += table.kind == TableKind::Volatile ? "VOLATILE TABLE " + quoted_name(table.name)
                                            : "TABLE " + quoted_name(table.database, table.name);
  for (const std::string& option : table.options) text += ",\n     " + option;
  return fmt::format("{}\n     (\n      {})\n{};", text,
                     fmt::join(element_texts(table), ",\n      "),
                     fmt::join(layout_texts(table), "\n"));
}

}  // namespace

std::string foreign_key_text(const Table& table, const ForeignKey& key) {
  const std::string text =
      fmt::format("{}FOREIGN KEY {} REFERENCES {}{}",
                  key.name.empty() ? "" : "CONSTRAINT " + quoted_name(key.name) + " ",
                  column_list(table, key.columns), key.enforced ? "" : "WITH NO CHECK OPTION ",
                  quoted_name(key.parent_database, key.parent_table));
  if (key.parent_columns.empty()) return text;
  return fmt::format("{} ( {} )", text, parser::quoted_names(key.parent_columns));
}

std::string definition_text(const CatalogObject& object) {
  if (const TablePointer table = object_as<Table>(object)) {
    return table->join_index ? table->join_index->text + ";" : table_text(*table);
  }
  if (const ViewPointer view = object_as<View>(object)) return view->text + ";";
  return object_as<Macro>(object)->text + ";";
}

void run(const syntax::Show& statement, StatementContext& context) {
  const std::vector<CatalogObject> objects =
      statement.query ? sources_of(*statement.query, context)
                      : std::vector{object_of_kind(statement.name, statement.kind, context)};
  std::vector<std::string> texts;
  for (const CatalogObject& object : objects) texts.push_back(definition_text(object));
  answer_with_definition(fmt::to_string(fmt::join(texts, "\n")), context.result);
}

}  // namespace ampsim::pe
