#include "pe/optimizer/steps/stream.hpp"

#include <algorithm>

#include "core/counted_size.hpp"
#include "core/error.hpp"
#include "expr/analysis.hpp"
#include "expr/build.hpp"

namespace ampsim::pe::optimizer {
namespace {

bool only_picks_columns(const plans::Project& project) {
  return std::ranges::all_of(project.columns, &Expression::is_column);
}

bool keeps_all_in_order(const plans::Project& project, size_t width) {
  for (size_t index = 0; index < project.columns.size(); ++index) {
    if (!project.columns[index].is_column() || project.columns[index].column != index) return false;
  }
  return project.columns.size() == width;
}

}  // namespace

Expression Stream::locate(Expression expression) const {
  return expr::replace_columns(std::move(expression), [&](Expression reference) {
    const auto found = std::ranges::find(columns, reference.column, &logical::Column::id);
    ensure(found != columns.end(), "a plan provides each column that it uses");
    reference.column = static_cast<uint32_t>(found - columns.begin());
    return reference;
  });
}

std::vector<Expression> Stream::locate(std::vector<Expression> expressions) const {
  for (Expression& expression : expressions) expression = locate(std::move(expression));
  return expressions;
}

std::vector<plans::SortKey> Stream::locate(std::vector<plans::SortKey> keys) const {
  for (plans::SortKey& key : keys) key.value = locate(std::move(key.value));
  return keys;
}

void Stream::filter(Conditions conditions) {
  if (conditions.empty()) return;
  pipeline.stages.push_back({plans::Filter{locate(expr::make_and(std::move(conditions)))}});
}

void Stream::project(const std::vector<logical::Definition>& definitions) {
  plans::Project project;
  std::vector<logical::Column> projected;
  for (const auto& [column, value] : definitions) {
    project.columns.push_back(locate(value));
    projected.push_back(column);
    if (!value.is_column() || value.column != column.id) placement.add_copy(column.id, value);
  }
  const bool changes_nothing =
      keeps_all_in_order(project, columns.size()) && types_of(projected) == types_of(columns);
  columns = std::move(projected);
  if (changes_nothing) return;

  std::vector<plans::Stage>& stages = pipeline.stages;
  const auto* last =
      stages.empty() ? nullptr : std::get_if<plans::Project>(&stages.back().operation);
  if (last != nullptr && only_picks_columns(*last)) {
    for (Expression& column : project.columns) {
      column = expr::replace_columns(std::move(column), [&](Expression reference) {
        reference.column = last->columns[reference.column].column;
        return reference;
      });
    }
    stages.pop_back();
  }
  stages.push_back({std::move(project)});
}

void Stream::keep_only(const ColumnSet& needed) {
  std::vector<logical::Definition> kept;
  for (const logical::Column& column : columns) {
    if (needed.contains(column.id)) kept.push_back({column, column.reference()});
  }
  project(kept);
}

bool Stream::is_plain_scan() const {
  return std::ranges::all_of(pipeline.stages, keeps_rows_in_place);
}

std::optional<Expression> Stream::constant_at(uint32_t position) const {
  for (size_t index = pipeline.stages.size(); index-- > 0;) {
    const auto* project = std::get_if<plans::Project>(&pipeline.stages[index].operation);
    if (project == nullptr) continue;
    const Expression& value = project->columns[position];
    if (value.is_constant()) return value;
    if (!value.is_column()) return std::nullopt;
    position = value.column;
  }
  const auto* values = std::get_if<plans::ValuesScan>(&pipeline.source);
  if (values == nullptr || values->rows.size() != 1) return std::nullopt;
  return expr::make_constant(values->rows[0][position], values->types[position]);
}

double Stream::row_bytes() const {
  double bytes = kRowOverheadBytes;
  for (const logical::Column& column : columns) bytes += expected_bytes(column.type);
  return bytes;
}

bool keeps_rows_in_place(const plans::Stage& stage) {
  return std::holds_alternative<plans::Filter>(stage.operation) ||
         std::holds_alternative<plans::Project>(stage.operation);
}

std::vector<Type> types_of(const std::vector<logical::Column>& columns) {
  std::vector<Type> types;
  for (const logical::Column& column : columns) types.push_back(column.type);
  return types;
}

}  // namespace ampsim::pe::optimizer
