// An UPDATE of the rows that a table has and an INSERT of those that it lacks, from one source.
// MERGE does both in one pass.
#include <fmt/format.h>
#include <algorithm>

#include "core/readable.hpp"
#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "tuning/advise/rules/rule.hpp"

namespace ampsim::tuning::advise {
namespace {

bool are_same_source(const Source& left, const Source& right) {
  if (left.table || left.view) return left.table == right.table && left.view == right.view;
  const auto query_of = [](const Source& source) {
    return source.reference != nullptr && source.reference->query ? source.reference->query->text
                                                                  : "";
  };
  return !query_of(left).empty() && query_of(left) == query_of(right);
}

// What the INSERT takes from the source, under the name that the UPDATE has for that.
struct NewRows {
  std::vector<std::string> values;
  std::vector<std::string> filters;
};

std::optional<NewRows> new_rows(const Outline& insertion, const Source& feed,
                                const pe::TablePointer& target) {
  const auto* insert = insertion.change<syntax::InsertSelect>();
  if (insert == nullptr || insertion.target() != target) return std::nullopt;
  const Block* block = insertion.block_of(insert->query);
  const auto is_target = [&](const Source* source) { return source->table == target; };
  if (block == nullptr || std::ranges::none_of(insertion.stored_sources(), is_target))
    return std::nullopt;
  const auto own = std::ranges::find_if(
      block->sources, [&](const Source& each) { return are_same_source(each, feed); });
  if (own == block->sources.end()) return std::nullopt;

  const auto respell = [&](const Field& field) {
    return feed.qualifier() + "." + pe::parser::quoted_name(field.name);
  };
  NewRows rows;
  for (const syntax::SelectItem& item : block->select->items) {
    if (item.value.kind == syntax::Expression::Kind::Star) {
      std::ranges::transform(own->fields, std::back_inserter(rows.values), respell);
      continue;
    }
    const Formula value(*block, item.value);
    if (!value.fields().empty() && value.only_source() != &*own) return std::nullopt;
    rows.values.push_back(value.sql(respell));
  }
  for (const Filter& filter : filters_of(*own)) rows.filters.push_back(filter.formula.sql(respell));
  return rows;
}

// An UPDATE that comes second reaches the new rows too, which a MERGE does not.
bool leaves_new_rows_alone(const Outline& updating, const Outline& insertion, const NewRows& rows) {
  std::vector<std::string> columns = insertion.change<syntax::InsertSelect>()->columns;
  if (columns.empty()) {
    for (const pe::TableColumn& column : insertion.target()->columns)
      columns.push_back(column.name);
  }
  const auto repeats_inserted_value = [&](const syntax::Assignment& assignment) {
    const size_t place = std::ranges::find_if(columns,
                                              [&](const std::string& column) {
                                                return same_name(column, assignment.column);
                                              }) -
                         columns.begin();
    return place < rows.values.size() &&
           rows.values[place] == Formula(updating.blocks()[0], assignment.value).sql();
  };
  return std::ranges::all_of(updating.change<syntax::Update>()->assignments,
                             repeats_inserted_value);
}

enum class FirstChange : uint8_t { Update, Insert };

std::optional<Proposal> as_merge(const Outline& updating, const Outline& insertion,
                                 FirstChange first) {
  const auto* update = updating.change<syntax::Update>();
  if (update == nullptr || updating.blocks()[0].sources.size() != 2) return std::nullopt;
  const Block& block = updating.blocks()[0];
  const std::vector<Link> links = links_of(updating);
  const auto link = std::ranges::find_if(links, [&](const Link& each) {
    return each.near->block == &block && same_name(each.near->name.name, update->rows.target.name);
  });
  if (link == links.end() || !link->near->table) return std::nullopt;
  const Source& feed = *link->far;
  const std::optional<NewRows> rows = new_rows(insertion, feed, link->near->table);
  if (!rows ||
      (first == FirstChange::Insert && !leaves_new_rows_alone(updating, insertion, *rows))) {
    return std::nullopt;
  }

  std::vector<std::string> assignments;
  for (const syntax::Assignment& each : update->assignments) {
    assignments.push_back(pe::parser::quoted_name(each.column) + " = " +
                          Formula(block, each.value).sql());
  }
  const std::vector<std::string>& columns = insertion.change<syntax::InsertSelect>()->columns;
  const std::string source =
      rows->filters.empty()
          ? table_sql(feed)
          : fmt::format("(SELECT * FROM {} WHERE {}) AS {}", table_sql(feed), all_of(rows->filters),
                        pe::parser::quoted_name(feed.name.name));
  Proposal proposal{
      .description = "Do both with one MERGE.",
      .statements = {fmt::format(
          "MERGE INTO {} USING {}\n  ON {}\nWHEN MATCHED THEN UPDATE SET {}\nWHEN NOT MATCHED THEN "
          "INSERT {}VALUES ({})",
          table_sql(*link->near), source, all_of(link->equalities()), fmt::join(assignments, ", "),
          columns.empty() ? "" : "(" + pe::parser::quoted_names(columns) + ") ",
          fmt::join(rows->values, ", "))}};
  const bool is_plain_upsert =
      block.conditions.size() == link->keys.size() && rows->filters.empty();
  proposal.caveats.push_back(rests_on_data(
      is_plain_upsert
          ? "the INSERT adds exactly the source rows that the UPDATE does not match"
          : "the further conditions of the two statements pick the same source rows, or only spare "
            "changes that change nothing"));
  return proposal;
}

}  // namespace

Diagnoses update_then_insert(const Subject& subject) {
  if (subject.later.empty() || subject.later[0].sql.empty() || subject.later[0].result.error)
    return {};
  const std::unique_ptr<Outline> next = subject.outline_of(subject.later[0]);
  std::optional<Proposal> merge = as_merge(subject.outline, *next, FirstChange::Update);
  if (!merge) merge = as_merge(*next, subject.outline, FirstChange::Insert);
  if (!merge) return {};
  return {
      {.text = fmt::format(
           "An UPDATE and an INSERT do the work of one MERGE. Each joins {} to the same source and "
           "then writes to it, for {} and {} I/Os.",
           subject.outline.target_name()->name,
           readable_count(static_cast<double>(subject.run.result.figures.io_count)),
           readable_count(static_cast<double>(subject.later[0].result.figures.io_count))),
       .proposals = {std::move(*merge)},
       .later = 1}};
}

}  // namespace ampsim::tuning::advise
