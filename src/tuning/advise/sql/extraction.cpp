#include "tuning/advise/sql/extraction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "pe/parser/quoting.hpp"
#include "tuning/advise/sql/conditions.hpp"

namespace ampsim::tuning::advise {

using pe::parser::quoted_name;

Extraction::Extraction(const Block& block, std::vector<const Source*> sources,
                       std::vector<syntax::Span> moved, const std::string& name)
    : block_(block), sources_(std::move(sources)) {
  name_ = quoted_name(unused_name(name, [&](const std::string& candidate) {
    return std::ranges::any_of(block.sources, [&](const Source& source) {
      return same_name(source.name.name, candidate);
    });
  }));
  for (const syntax::SelectItem& item : block.select->items) {
    for (const Field* field : fields_of_star(item)) need(*field);
  }
  for (const Use& use : block.outline->uses_in(*block.document, {0, UINT32_MAX})) {
    const auto holds_it = [&](syntax::Span span) { return contains(span, use.span); };
    if (std::ranges::any_of(moved, holds_it)) continue;
    need(*use.field);
    if (find(use.field) != nullptr) uses_.push_back(use);
  }
}

void Extraction::need(const Field& field) {
  if (std::ranges::count(sources_, field.source) == 0 || find(&field) != nullptr) return;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(columns_,
                               [&](const Column& column) { return same_name(column.name, name); });
  };
  const std::string prefix = is_taken(field.name) ? field.source->name.name + "_" : "";
  columns_.push_back({&field, unused_name(prefix + field.name, is_taken)});
}

const Extraction::Column* Extraction::find(const Field* field) const {
  const auto found = std::ranges::find(columns_, field, &Column::field);
  return found == columns_.end() ? nullptr : &*found;
}

std::string Extraction::reference_to(const Field& field) const {
  const Column* column = find(&field);
  return column == nullptr ? field.sql() : name_ + "." + quoted_name(column->name);
}

// The result's column keeps its name.
std::string Extraction::item_for(const Field& field) const {
  const Column* column = find(&field);
  const bool is_renamed = column != nullptr && column->name != field.name;
  return reference_to(field) + (is_renamed ? " AS " + quoted_name(field.name) : "");
}

// A call without an alias is headed by its own text.
bool Extraction::loses_heading(const syntax::SelectItem& item) const {
  return item.alias.empty() && item.value.kind == syntax::Expression::Kind::Call &&
         std::ranges::any_of(uses_, [&](const Use& use) { return contains(item.span, use.span); });
}

std::vector<const Field*> Extraction::fields_of_star(const syntax::SelectItem& item) const {
  std::vector<const Field*> fields;
  if (item.value.kind != syntax::Expression::Kind::Star) return fields;
  const std::string& only = item.value.qualifier.name;
  for (const Source& source : block_.sources) {
    if (!only.empty() && !same_name(only, source.name.name)) continue;
    for (const Field& field : source.fields) fields.push_back(&field);
  }
  return fields;
}

std::string Extraction::select_list(syntax::Span absent) const {
  const std::vector<const Source*> absent_sources = sources_in(block_, absent);
  std::vector<std::string> items;
  for (const Column& column : columns_) {
    const bool is_null = std::ranges::count(absent_sources, column.field->source) > 0;
    const bool needs_name = is_null || column.name != column.field->name;
    items.push_back((is_null ? "NULL" : column.field->sql()) +
                    (needs_name ? " AS " + quoted_name(column.name) : ""));
  }
  return items.empty() ? "1 AS one" : fmt::to_string(fmt::join(items, ", "));
}

Rewrite Extraction::redirected() const {
  Rewrite rewrite(*block_.outline);
  for (const Use& use : uses_) rewrite.replace(block_, use.span, reference_to(*use.field));
  for (const syntax::SelectItem& item : block_.select->items) {
    std::vector<std::string> items;
    for (const Field* field : fields_of_star(item)) items.push_back(item_for(*field));
    const Field* bare = block_.field_of(item.value);
    if (item.alias.empty() && find(bare) != nullptr) items.push_back(item_for(*bare));
    if (!items.empty()) rewrite.replace(block_, item.span, fmt::to_string(fmt::join(items, ", ")));
    if (loses_heading(item)) {
      rewrite.replace(block_, {item.span.end, item.span.end}, " AS " + quoted_name(item.text));
    }
  }
  return rewrite;
}

std::vector<const Source*> sources_in(const Block& block, syntax::Span span) {
  std::vector<const Source*> sources;
  for (const Source& source : block.sources) {
    if (source.reference != nullptr && contains(span, source.reference->span)) {
      sources.push_back(&source);
    }
  }
  return sources;
}

std::string split_by(const Block& block, std::span<const std::string> conditions,
                     const Condition* replaced) {
  const syntax::Span from{block.select->from.front().span.begin, block.where_offset};
  std::vector<syntax::Span> moved{from};
  if (block.where != nullptr) moved.push_back(block.where->span);
  const Extraction extraction(block, sources_in(block, from), moved, "joined");

  Rewrite part(*block.outline);
  if (replaced != nullptr && replaced->join != nullptr) part.remove_conditions({&replaced, 1});
  std::vector<std::string> branches;
  for (const std::string& own : conditions) {
    std::vector<std::string> where;
    for (const Condition& other : block.conditions) {
      if (other.join == nullptr && &other != replaced) where.push_back(part.text(other));
    }
    where.push_back(own);
    branches.push_back(fmt::format("  SELECT {}\n  FROM {}\n  WHERE {}", extraction.select_list(),
                                   part.text(block, from), all_of(where)));
  }
  Rewrite rewrite = extraction.redirected();
  rewrite.remove_where(block);
  rewrite.replace(
      block, from,
      fmt::format("(\n{}\n) AS {}", fmt::join(branches, "\n  UNION ALL\n"), extraction.name()));
  return rewrite.statement();
}

}  // namespace ampsim::tuning::advise
