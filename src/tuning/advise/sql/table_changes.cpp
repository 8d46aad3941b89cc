#include "tuning/advise/sql/table_changes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/cursor.hpp"
#include "pe/parser/quoting.hpp"
#include "pe/statements/keys.hpp"
#include "pe/statements/show.hpp"
#include "tuning/advise/sql/rewrite.hpp"

namespace ampsim::tuning::advise {

void WantedStatistics::add_columns(std::span<const Field* const> fields) {
  std::vector<uint32_t> columns;
  for (const Field* field : fields) {
    if (field->stored() == nullptr || field->stored()->source != fields[0]->stored()->source)
      return;
    if (std::ranges::count(columns, field->position()) == 0) columns.push_back(field->position());
  }
  std::ranges::sort(columns);
  const pe::TablePointer& table = fields[0]->stored()->source->table;
  if (std::ranges::count(table->statistics, columns, &pe::ColumnStatistics::columns) > 0) return;
  add({table, column_names_sql(*table, columns)});
}

void WantedStatistics::add_expression(const Formula& formula) {
  const std::vector<const Field*>& fields = formula.fields();
  const auto is_elsewhere = [&](const Field* field) {
    return field->stored() == nullptr || field->stored()->source != fields[0]->stored()->source;
  };
  if (fields.empty() || std::ranges::any_of(fields, is_elsewhere)) return;
  const pe::TablePointer& table = fields[0]->stored()->source->table;
  const std::string subject =
      formula.sql([](const Field& field) { return pe::parser::quoted_name(field.stored()->name); });
  for (const pe::StatisticsRequest& request : table->statistics_requests) {
    if (request.expressions.size() == 1 && same_name(request.expressions[0], subject)) return;
  }
  const auto is_taken = [&](const std::string& name) {
    const auto has_it = [&](const auto& other) { return same_name(other.name, name); };
    return std::ranges::any_of(table->statistics_requests, has_it) ||
           std::ranges::any_of(wanted_, has_it);
  };
  add({table, subject, unused_name(fields[0]->stored()->name + "_as_joined", is_taken)});
}

void WantedStatistics::add(Wanted wanted) {
  const auto is_same = [&](const Wanted& other) {
    return other.table == wanted.table && other.subject == wanted.subject;
  };
  if (std::ranges::none_of(wanted_, is_same)) wanted_.push_back(std::move(wanted));
}

std::vector<std::string> WantedStatistics::statements() const {
  std::vector<std::string> statements;
  std::vector<pe::TablePointer> done;
  for (const Wanted& first : wanted_) {
    if (std::ranges::count(done, first.table) > 0) continue;
    done.push_back(first.table);
    std::vector<std::string> targets;
    for (const Wanted& each : wanted_) {
      if (each.table != first.table) continue;
      targets.push_back(fmt::format("COLUMN ({})", each.subject) +
                        (each.name.empty() ? "" : " AS " + pe::parser::quoted_name(each.name)));
    }
    statements.push_back(fmt::format("COLLECT STATISTICS {} ON {}", fmt::join(targets, ", "),
                                     name_sql(*first.table)));
  }
  return statements;
}

Proposal WantedStatistics::proposal(const std::string& statement) const {
  return {.description = fmt::format("Collect statistics on {}.", titles()),
          .preparation = statements(),
          .statements = {statement},
          .needs_clear_gain = true};
}

std::string WantedStatistics::titles() const {
  std::vector<std::string> titles;
  for (const Wanted& each : wanted_) {
    titles.push_back(fmt::format("{} ({})", each.table->name, each.subject));
  }
  return listed(titles);
}

std::string column_names_sql(const pe::Table& table, std::span<const uint32_t> columns) {
  return pe::parser::quoted_names(pe::column_names(table, columns));
}

std::vector<std::string> change_primary_index(const pe::Table& table,
                                              std::span<const uint32_t> columns) {
  std::vector<std::string> statements{fmt::format(
      "ALTER TABLE {} MODIFY {}PRIMARY INDEX ({})", name_sql(table),
      table.unique_primary_index ? "NOT UNIQUE " : "", column_names_sql(table, columns))};
  if (table.unique_primary_index) {
    statements.push_back(fmt::format("CREATE UNIQUE INDEX ({}) ON {}",
                                     column_names_sql(table, table.primary_index),
                                     name_sql(table)));
  }
  return statements;
}

std::vector<std::string> copy_as_multiset(const pe::Table& table, const std::string& old_name,
                                          const std::string& spare_name) {
  const auto called = [&](const std::string& name) {
    return name_sql(
        syntax::ObjectName{table.kind == pe::TableKind::Volatile ? "" : table.database, name});
  };
  const char* kind = table.kind == pe::TableKind::Permanent  ? ""
                     : table.kind == pe::TableKind::Volatile ? "VOLATILE "
                                                             : "GLOBAL TEMPORARY ";
  const bool keeps_rows = table.kind != pe::TableKind::Permanent && table.preserve_rows;
  std::vector<std::string> statements{
      fmt::format("CREATE MULTISET {}TABLE {} AS {} WITH DATA{}{}", kind, called(spare_name),
                  name_sql(table), table.statistics_requests.empty() ? "" : " AND STATISTICS",
                  keeps_rows ? " ON COMMIT PRESERVE ROWS" : ""),
      fmt::format("RENAME TABLE {} TO {}", name_sql(table), called(old_name)),
      fmt::format("RENAME TABLE {} TO {}", called(spare_name), name_sql(table))};
  // A copy has all the other constraints.
  for (const pe::ForeignKey& key : table.foreign_keys) {
    statements.push_back(
        fmt::format("ALTER TABLE {} ADD {}", name_sql(table), pe::foreign_key_text(table, key)));
  }
  return statements;
}

std::string with_primary_index(const Outline& creation, const std::string& columns) {
  const syntax::Span old =
      std::get<syntax::CreateTable>(creation.statement()).layout.primary_index_span;
  const std::string index = fmt::format("PRIMARY INDEX ({})", columns);
  std::string text = creation.documents()[0].text;
  return old.end == 0 ? text + "\n" + index : text.replace(old.begin, old.end - old.begin, index);
}

std::string as_multiset(const Outline& creation) {
  std::string text = creation.documents()[0].text;
  pe::parser::Cursor cursor(creation.documents()[0].text);
  while (!cursor.at_any({"CT", "SET", "TABLE"})) cursor.next();
  const char* words = cursor.at("SET")  ? "MULTISET"
                      : cursor.at("CT") ? "CREATE MULTISET TABLE"
                                        : "MULTISET TABLE";
  return text.replace(cursor.peek().begin, cursor.peek().end - cursor.peek().begin, words);
}

std::string listed(std::span<const std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

}  // namespace ampsim::tuning::advise
