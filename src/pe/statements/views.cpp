#include <algorithm>

#include "core/text.hpp"
#include "pe/binder/binder.hpp"
#include "pe/parser/grammar.hpp"
#include "pe/statements/objects.hpp"
#include "pe/statements/statements.hpp"

// Views: making them, and finding what they give and read.
namespace ampsim::pe {
namespace {

std::vector<binder::OutputColumn> bind_view(const View& view, binder::Context context) {
  context.default_database = view.default_database;
  context.parameters.clear();
  parser::Cursor cursor(view.query);
  logical::ColumnMaker ids;
  return binder::bind_query(parser::parse_query(cursor), context, ids).columns;
}

TableDefinition view_shape(const View& view, const StatementContext& context) {
  const std::vector<binder::OutputColumn> outputs = bind_view(view, context.binder_context());
  const std::vector<std::string>& names = view.column_names;
  if (!names.empty() && names.size() != outputs.size()) {
    fail(names.size() > outputs.size() ? ErrorCode::TooFewValues : ErrorCode::TooManyValues,
         "The view {} lists {} columns, but its query gives {}.", view.name, names.size(),
         outputs.size());
  }
  TableDefinition shape{view.database, view.name};
  for (const binder::OutputColumn& output : outputs) {
    TableColumn column = output.column;
    if (!names.empty()) column.name = names[shape.columns.size()];
    if (shape.find_column(column.name)) {
      fail(ErrorCode::DuplicateColumnName, "Duplication of column {} in creating {}.", column.name,
           view.name);
    }
    const auto comment = view.column_comments.find(to_upper(column.name));
    column.comment = comment == view.column_comments.end() ? "" : comment->second;
    shape.columns.push_back(std::move(column));
  }
  return shape;
}

// The binder asks for a view before it asks for what the view reads.
std::vector<CatalogObject> latest_first(const StatementContext& context) {
  std::vector<CatalogObject> objects;
  for (const CatalogObject& object : context.named_objects()) {
    std::erase(objects, object);
    objects.insert(objects.begin(), object);
  }
  return objects;
}

}  // namespace

TableDefinition shape_of(const CatalogObject& object, const StatementContext& context) {
  if (const TablePointer table = object_as<Table>(object)) return *table;
  if (const ViewPointer view = object_as<View>(object)) return view_shape(*view, context);
  fail(ErrorCode::NotATable, "'{}' is not a table or a view.", name_of(object));
}

std::vector<CatalogObject> sources_of(const syntax::Query& query, const StatementContext& context) {
  logical::ColumnMaker ids;
  binder::bind_query(query, context.binder_context(), ids);
  return latest_first(context);
}

std::vector<CatalogObject> with_sources(const CatalogObject& object,
                                        const StatementContext& context) {
  if (const ViewPointer view = object_as<View>(object)) bind_view(*view, context.binder_context());
  return latest_first(context);
}

void run(const syntax::CreateView& statement, StatementContext& context) {
  View view{.database = context.database_for(statement.name),
            .name = statement.name.name,
            .column_names = statement.column_names,
            .query = statement.query,
            .default_database = context.binder_context().default_database,
            .text = statement.text,
            .created_at = context.binder_context().statement_time};
  const ViewPointer old_view = context.catalog().find_view(view.database, view.name);
  const bool replaces = statement.replace && old_view;
  if (replaces) {
    view.comment = old_view->comment;
    view.column_comments = old_view->column_comments;
    // The new query then cannot read the view itself, even through another.
    context.replace(old_view, {});
  }
  view_shape(view, context);
  context.add(std::make_shared<const View>(std::move(view)));
  context.result.message = replaces ? "View has been replaced." : "View has been created.";
}

}  // namespace ampsim::pe
