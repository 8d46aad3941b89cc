#include "tuning/advise/sql/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"
#include "tuning/advise/sql/rewrite.hpp"

namespace ampsim::tuning::advise {
namespace {

bool is_plain_test(const syntax::Expression& test, const Block& block) {
  const auto is_plain = [&](const auto& operand) { return is_plain_test(operand, block); };
  if (test.is_call("and") || test.is_call("or") || test.is_call("not")) {
    return std::ranges::all_of(test.arguments, is_plain);
  }
  constexpr std::string_view kTests[]{"=",  "<>",      "<",  "<=",      ">",
                                      ">=", "between", "in", "is_null", "is_not_null"};
  size_t columns = 0;
  for (const syntax::Expression& operand : test.arguments) {
    const bool is_column = block.field_of(operand) != nullptr;
    if (!is_column && !Formula(block, operand).fields().empty()) return false;
    columns += is_column ? 1 : 0;
  }
  return columns == 1 && std::ranges::count(kTests, test.text) > 0;
}

void add_inherited_filters(const Source& source, std::vector<Filter>& filters) {
  const Block& block = *source.block;
  if (block.users.size() != 1 || block.ranks_rows()) return;
  for (const Filter& outer : filters_of(*block.users[0])) {
    const std::optional<Formula> formula = outer.formula.inside();
    if (!formula || formula->only_source() != &source) continue;
    const auto is_passed_on = [](const Field* field) { return field->inner != nullptr; };
    filters.push_back(
        {*formula, outer.condition,
         outer.is_plain && std::ranges::all_of(outer.formula.fields(), is_passed_on)});
  }
}

std::vector<Filter> branch_filters(const Source& branch) {
  // The columns of a system table are not known here, so a star may have given too few.
  if (branch.fields.size() != branch.whole->fields.size()) return {};
  std::vector<Filter> filters = filters_of(*branch.whole);
  for (Filter& filter : filters) filter.formula = filter.formula.in_branch(branch);
  return filters;
}

void add_key(const KeyPair& key, std::vector<Link>& links) {
  for (Link& link : links) {
    if (link.near == key.near->source && link.far == key.far->source) {
      return link.keys.push_back(key);
    }
  }
  links.push_back({key.near->source, key.far->source, {key}});
}

// By where they begin: the names of earlier select items, which Teradata lets any clause use.
void find_aliases(const Block& block, const syntax::Expression& expression,
                  std::map<uint32_t, std::pair<uint32_t, const syntax::Expression*>>& found) {
  for (const syntax::Expression& part : expression.arguments) find_aliases(block, part, found);
  if (expression.kind != syntax::Expression::Kind::Column || block.select == nullptr ||
      !expression.qualifier.name.empty() || block.field_of(expression) != nullptr) {
    return;
  }
  for (const syntax::SelectItem& item : block.select->items) {
    if (same_name(item.alias, expression.text) && item.span.end <= expression.span.begin) {
      found[expression.span.begin] = {expression.span.end, &item.value};
    }
  }
}

}  // namespace

Formula::Formula(const Block& block, const syntax::Expression& expression) {
  std::map<uint32_t, std::pair<uint32_t, const syntax::Expression*>> aliases;
  find_aliases(block, expression, aliases);
  uint32_t start = expression.span.begin;
  for (const auto& [begin, alias] : aliases) {
    add_text(block, {start, begin});
    add_enclosed({block, *alias.second});
    start = alias.first;
  }
  add_text(block, {start, expression.span.end});
  if (!needs_parentheses(expression)) return;
  texts_.front().insert(0, "(");
  texts_.back() += ")";
}

void Formula::add_text(const Block& block, syntax::Span span) {
  const Rewrite unchanged(*block.outline);
  for (const Use& use : block.outline->uses_in(*block.document, span)) {
    texts_.back() += unchanged.text(block, {span.begin, use.span.begin});
    add_field(use.field);
    span.begin = use.span.end;
  }
  texts_.back() += unchanged.text(block, span);
}

void Formula::add_field(const Field* field) {
  fields_.push_back(field);
  texts_.emplace_back();
}

void Formula::add_enclosed(const Formula& part) {
  texts_.back() += "(" + part.texts_[0];
  for (size_t index = 0; index < part.fields_.size(); ++index) {
    add_field(part.fields_[index]);
    texts_.back() += part.texts_[index + 1];
  }
  texts_.back() += ")";
}

const Field* Formula::only_field() const {
  const auto is_first = [&](const Field* field) { return field == fields_[0]; };
  return !fields_.empty() && std::ranges::all_of(fields_, is_first) ? fields_[0] : nullptr;
}

const Source* Formula::only_source() const {
  const auto is_first = [&](const Field* field) { return field->source == fields_[0]->source; };
  return !fields_.empty() && std::ranges::all_of(fields_, is_first) ? fields_[0]->source : nullptr;
}

std::string Formula::sql() const {
  return sql(&Field::sql);
}

std::string Formula::sql(const std::function<std::string(const Field&)>& spell) const {
  std::string text = texts_[0];
  for (size_t index = 0; index < fields_.size(); ++index) {
    text += spell(*fields_[index]) + texts_[index + 1];
  }
  return text;
}

std::string Formula::of(const std::string& value) const {
  return sql([&](const Field&) { return value; });
}

std::optional<Formula> Formula::inside() const {
  Formula result;
  result.texts_[0] = texts_[0];
  for (size_t index = 0; index < fields_.size(); ++index) {
    const Field& field = *fields_[index];
    if (field.inner != nullptr) {
      result.add_field(field.inner);
    } else if (field.definition != nullptr && !has_subquery(*field.definition)) {
      result.add_enclosed({*field.source->inner, *field.definition});
    } else {
      return std::nullopt;
    }
    result.texts_.back() += texts_[index + 1];
  }
  return result;
}

Formula Formula::in_branch(const Source& branch) const {
  Formula result = *this;
  for (const Field*& field : result.fields_) {
    size_t position = 0;
    while (&field->source->fields[position] != field) ++position;
    field = &branch.fields[position];
  }
  return result;
}

std::vector<Filter> filters_of(const Source& source) {
  if (source.whole != nullptr) return branch_filters(source);
  const Block& block = *source.block;
  std::vector<Filter> filters;
  for (const Condition& condition : block.conditions) {
    if (has_subquery(*condition.expression) || !condition.restricts(source)) continue;
    Formula formula(block, *condition.expression);
    if (formula.only_source() != &source) continue;
    filters.push_back(
        {std::move(formula), &condition, is_plain_test(*condition.expression, block)});
  }
  add_inherited_filters(source, filters);
  return filters;
}

std::vector<Filter> filters_of(const Field& field) {
  std::vector<Filter> filters = filters_of(*field.source);
  std::erase_if(filters, [&](const Filter& each) { return each.formula.only_field() != &field; });
  return filters;
}

std::vector<std::string> sql_of(std::span<const Filter> filters) {
  std::vector<std::string> texts;
  for (const Filter& filter : filters) texts.push_back(filter.formula.sql());
  return texts;
}

std::vector<std::string> Link::equalities() const {
  std::vector<std::string> texts;
  for (const KeyPair& key : keys) texts.push_back(key.near->sql() + " = " + key.far->sql());
  return texts;
}

const Source* Link::near_table() const {
  const Source* table = nullptr;
  for (const KeyPair& key : keys) {
    const Field* stored = key.near->stored();
    if (stored == nullptr || (table != nullptr && stored->source != table)) return nullptr;
    table = stored->source;
  }
  return table;
}

std::vector<uint32_t> Link::near_columns() const {
  std::vector<uint32_t> columns;
  for (const KeyPair& key : keys) columns.push_back(key.near->position());
  return columns;
}

bool Link::covers_near_index() const {
  const Source* stored = near_table();
  return stored != nullptr && includes(near_columns(), stored->table->primary_index);
}

bool Link::is_as_written() const {
  return near->block->field_of(keys[0].condition->expression->arguments[0]) == keys[0].near;
}

Link Link::reversed() const {
  Link link{far, near, keys};
  for (KeyPair& key : link.keys) std::swap(key.near, key.far);
  return link;
}

std::vector<Link> links_of(const Outline& outline) {
  std::vector<Link> links;
  for (const Block& block : outline.blocks()) {
    for (const Condition& condition : block.conditions) {
      if (!condition.expression->is_call("=")) continue;
      const Field* left = block.field_of(condition.expression->arguments[0]);
      const Field* right = block.field_of(condition.expression->arguments[1]);
      if (left == nullptr || right == nullptr || left->source == right->source) continue;
      if (left->source->block != &block || right->source->block != &block) continue;
      add_key({left, right, &condition}, links);
      add_key({right, left, &condition}, links);
    }
  }
  return links;
}

Operand Operand::definition() const {
  const Field* innermost = field();
  while (innermost != nullptr && innermost->inner != nullptr) innermost = innermost->inner;
  if (innermost == nullptr || innermost->definition == nullptr) return *this;
  return {innermost->source->inner, innermost->definition};
}

std::vector<Operand> join_operands(const Condition& condition) {
  const syntax::Expression& test = *condition.expression;
  std::vector<Operand> operands;
  if (test.text != "=" || std::ranges::any_of(test.arguments, has_subquery)) return {};
  for (const syntax::Expression& side : test.arguments)
    operands.push_back({condition.block, &side});
  const Block* subquery = test.query ? condition.block->outline->block_of(*test.query) : nullptr;
  if (subquery != nullptr) operands.push_back({subquery, &subquery->select->items[0].value});
  if (operands.size() != 2) return {};
  const Source* left = operands[0].formula().only_source();
  const Source* right = operands[1].formula().only_source();
  return left == nullptr || right == nullptr || left == right ? std::vector<Operand>() : operands;
}

std::vector<const Field*> group_keys(const Block& block) {
  std::vector<const Field*> keys;
  if (block.select == nullptr || !block.select->group_by) return keys;
  const std::vector<syntax::SelectItem>& items = block.select->items;
  for (const syntax::Expression& key : block.select->group_by->keys) {
    const bool is_number = key.kind == syntax::Expression::Kind::Number;
    const size_t ordinal = is_number ? std::strtoul(key.text.c_str(), nullptr, 10) : 0;
    const bool names_item = ordinal >= 1 && ordinal <= items.size();
    keys.push_back(block.field_of(names_item ? items[ordinal - 1].value : key));
  }
  return keys;
}

bool includes(std::span<const uint32_t> columns, std::span<const uint32_t> part) {
  const auto is_there = [&](uint32_t column) { return std::ranges::count(columns, column) > 0; };
  return !part.empty() && std::ranges::all_of(part, is_there);
}

std::string all_of(std::span<const std::string> conditions) {
  return conditions.empty() ? "1 = 1" : fmt::to_string(fmt::join(conditions, " AND "));
}

}  // namespace ampsim::tuning::advise
