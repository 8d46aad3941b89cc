#include "pe/binder/select/block.hpp"

#include "core/error.hpp"
#include "pe/binder/expressions/expressions.hpp"

namespace ampsim::pe::binder {
namespace {

using Kind = syntax::Expression::Kind;

constexpr ErrorCode kAggregateInGroupBy{3625};

}  // namespace

Block::Block(const Environment& enclosing, const syntax::Select* select)
    : environment(enclosing), subqueries(ids()), grouping(ids()), windows(ids()), select_(select) {
  if (select == nullptr) return;
  for (const syntax::SelectItem& item : select->items)
    aliases_.push_back({item.alias, &item.value});
  for (const syntax::SelectItem& item : select->items) collect_aliases(item.value);
}

Node Block::take_rows() {
  return rows_ ? std::move(*rows_) : one_row(ids());
}

std::vector<Field> Block::expand_star(const syntax::ObjectName& qualifier) {
  if (!qualifier.name.empty()) return resolve_qualifier(qualifier).fields;
  std::vector<Field> fields;
  for (const Source& source : sources) {
    if (source.needs_qualifier) continue;
    fields.insert(fields.end(), source.fields.begin(), source.fields.end());
  }
  if (fields.empty()) fail(ErrorCode::Syntax, "Syntax error: SELECT * must have a FROM clause.");
  return fields;
}

Field Block::bind_item(size_t index) {
  const syntax::SelectItem& item = select_->items[index];
  Field field = bind_alias(aliases_[index]);
  if (field.value.type == kBoolean) {
    const Expression& holds = field.value;
    field.value = call("case", holds, expr::make_integer(1), call("not", holds),
                       expr::make_integer(0), expr::make_null(kByteInt));
  }
  if (!item.alias.empty()) {
    field.name = item.alias;
    field.has_name = true;
    if (item.value.kind == Kind::Column) field.title.reset();
  } else if (field.name.empty()) {
    field.name = item.text;
  }
  return field;
}

const std::vector<Field>& Block::select_list() {
  if (!select_list_.empty()) return select_list_;
  std::vector<Field> fields;
  for (size_t index = 0; index < select_->items.size(); ++index) {
    const syntax::Expression& value = select_->items[index].value;
    if (value.kind == Kind::Star) {
      for (Field& field : expand_star(value.qualifier)) fields.push_back(std::move(field));
    } else {
      fields.push_back(bind_item(index));
    }
  }
  environment.statement.grow(fields.size());
  return select_list_ = std::move(fields);
}

// An older ordered function asks for the keys while the select list is still being bound, so an
// ordinal binds only its own item.
Field Block::item_at(const syntax::Expression& ordinal) {
  std::vector<std::pair<size_t, std::optional<Field>>> items;
  for (size_t index = 0; index < select_->items.size(); ++index) {
    const syntax::Expression& value = select_->items[index].value;
    if (value.kind != Kind::Star) {
      items.emplace_back(index, std::nullopt);
      continue;
    }
    for (Field& field : expand_star(value.qualifier)) items.emplace_back(index, std::move(field));
  }
  const auto& [index, expanded] = items[*ordinal_of(ordinal, items.size(), "GROUP BY")];
  if (aliases_[index].in_progress) {
    fail(ErrorCode::MisplacedWindow, "GROUP BY {} is an ordered analytical function.",
         ordinal.text);
  }
  return expanded ? *expanded : bind_item(index);
}

Expressions Block::group_keys() {
  Expressions keys;
  if (select_ == nullptr || !select_->group_by) return keys;
  for (const syntax::Expression& key : select_->group_by->keys) {
    keys.push_back(key.kind == Kind::Number ? item_at(key).value : bind_value(key, *this));
    if (uses_any(keys.back(), grouping.stand_ins())) {
      fail(kAggregateInGroupBy, "GROUP BY cannot contain an aggregate.");
    }
    forbid_windows(keys.back(), "GROUP BY");
  }
  return keys;
}

void Block::forbid_aggregates(const Expression& value, std::string_view place) {
  for (const logical::ColumnId column : subqueries.columns_needed(value)) {
    if (!grouping.stand_ins().contains(column)) continue;
    fail(ErrorCode::MisplacedAggregate, "{} cannot contain an aggregate. To test one, use HAVING.",
         place);
  }
  forbid_windows(value, place);
}

void Block::forbid_windows(const Expression& value, std::string_view place) {
  for (const logical::ColumnId column : subqueries.columns_needed(value)) {
    if (sample_id && column == sample_id->column) {
      fail(ErrorCode::Syntax, "{} cannot contain SAMPLEID.", place);
    }
    if (!windows.columns().contains(column)) continue;
    fail(ErrorCode::MisplacedWindow,
         "{} cannot contain a window function. To test one, use QUALIFY.", place);
  }
}

}  // namespace ampsim::pe::binder
