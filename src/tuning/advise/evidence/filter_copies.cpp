#include "tuning/advise/evidence/filter_copies.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "tuning/advise/evidence/equal_columns.hpp"

namespace ampsim::tuning::advise {
namespace {

std::string said_of(std::span<const Filter> filters, const std::string& column) {
  std::vector<std::string> tests;
  for (const Filter& filter : filters) tests.push_back(filter.formula.of(column));
  return all_of(tests);
}

// Its own, and those of the stored table under it that it does not pass on.
std::vector<const Field*> columns_behind_near(const Link& link) {
  std::vector<const Field*> fields;
  for (const Field& field : link.near->fields) fields.push_back(&field);
  if (link.near_table() == nullptr) return fields;
  for (const Field& stored : link.near_table()->fields) {
    if (std::ranges::count(fields, &stored, &Field::stored) == 0) fields.push_back(&stored);
  }
  return fields;
}

}  // namespace

void FilterCopy::add_to(Rewrite& rewrite) const {
  rewrite.add_filter(*to, [&](const std::string& column) { return said_of(filters, column); });
}

Proposal FilterCopy::proposal() const {
  Rewrite rewrite(*to->source->block->outline);
  add_to(rewrite);
  return {.description = fmt::format("Add the filter {}.", said_of(filters, to->title())),
          .statements = {rewrite.statement()},
          .caveats = {rests_on_data(fmt::format("{} equals {} in every pair of joined rows",
                                                to->title(), from->title()))}};
}

std::vector<FilterCopy> filter_copies(Scratch& scratch, const Link& link) {
  std::vector<FilterCopy> candidates;
  std::vector<std::string> tests;
  for (const Field* from : columns_behind_near(link)) {
    const std::vector<Filter> filters = filters_anywhere_on(*from);
    if (filters.empty() || std::ranges::count(link.keys, from, &KeyPair::near) > 0) continue;
    for (const Field& to : link.far->fields) {
      // A column that cannot be compared from here must at least have the same name.
      const bool is_visible = from->source == link.near;
      if (!are_alike(*from, to) || !(is_visible || same_name(from->name, to.name))) continue;
      FilterCopy copy{lacked_by(to, filters), from, &to};
      if (copy.filters.empty()) continue;
      tests.push_back(is_visible ? from->sql() + " = " + to.sql() : said_of(filters, to.sql()));
      candidates.push_back(std::move(copy));
    }
  }
  const std::vector<bool> holds = hold_when_joined(scratch, link, tests);
  std::vector<FilterCopy> copies;
  for (size_t index = 0; index < candidates.size(); ++index) {
    if (holds[index]) copies.push_back(candidates[index]);
  }
  return copies;
}

std::vector<Filter> filters_anywhere_on(const Field& field) {
  std::vector<Filter> filters = filters_of(field);
  if (field.inner == nullptr) return filters;
  for (Filter& inner : filters_anywhere_on(*field.inner)) {
    if (std::ranges::count(filters, inner.condition, &Filter::condition) == 0) {
      filters.push_back(std::move(inner));
    }
  }
  return filters;
}

std::vector<Filter> lacked_by(const Field& field, std::vector<Filter> filters) {
  const std::vector<Filter> own = filters_anywhere_on(field);
  std::erase_if(filters, [&](const Filter& filter) {
    return std::ranges::any_of(
        own, [&](const Filter& each) { return each.formula.of("") == filter.formula.of(""); });
  });
  return filters;
}

}  // namespace ampsim::tuning::advise
