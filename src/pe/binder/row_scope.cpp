#include "core/error.hpp"
#include "pe/binder/expressions/expressions.hpp"
#include "pe/binder/trees/reusable.hpp"

namespace ampsim::pe::binder {
namespace {

constexpr ErrorCode kViewNotUpdatable{3823};

Target target_of(const Source& source) {
  if (!source.target) {
    fail(kViewNotUpdatable,
         "'{}' cannot be changed: it must be a table, or a view of one table without grouping, "
         "DISTINCT, windows, TOP or SAMPLE.",
         source.name.name);
  }
  Target target = *source.target;
  for (const Field& field : source.fields) {
    for (uint32_t position = 0; position < target.columns.size(); ++position) {
      if (field.value == target.columns[position])
        target.assignable.push_back({field.name, position});
    }
  }
  return target;
}

}  // namespace

struct RowScope::State {
  Statement statement;
  Block block{Environment{statement, statement.context.default_database}};
  size_t target_source = 0;
  Target target;

  Expression checked(Expression bound) {
    block.forbid_aggregates(bound, "A change to a table");
    return bound;
  }
};

RowScope::RowScope(const Context& context, ColumnMaker& ids,
                   std::span<const syntax::TableReference> from,
                   const std::optional<syntax::ObjectName>& target)
    : state_(new State{{context, ids, target.has_value()}}) {
  Block& block = state_->block;
  block.add_tables(from);
  if (target) {
    Source* source = block.find_source(*target);
    if (source == nullptr) source = &block.add_implicit_table(*target);
    source->needs_qualifier = false;
    state_->target_source = source - block.sources.data();
    state_->target = target_of(*source);
  }
}

RowScope::~RowScope() = default;

const Target& RowScope::target() const {
  return state_->target;
}

bool RowScope::is_joined() const {
  return state_->block.sources.size() > (state_->statement.exposes_row_ids ? 1 : 0);
}

Expression RowScope::bind_value(const syntax::Expression& value) {
  return state_->checked(binder::bind_value(value, state_->block));
}

Expression RowScope::bind_condition(const syntax::Expression& condition) {
  return state_->checked(binder::bind_condition(condition, state_->block));
}

void RowScope::hide_target() {
  state_->block.sources[state_->target_source].needs_qualifier = true;
}

Query RowScope::finish(Expression condition, Expressions columns) {
  Block& block = state_->block;
  Query query{block.take_rows(), std::move(columns)};
  block.subqueries.filter(query.root, std::move(condition));
  for (Expression& value : query.columns) block.subqueries.resolve(query.root, value);
  block.subqueries.clear();
  inline_single_readers(query.root);
  return query;
}

}  // namespace ampsim::pe::binder
