#include "expr/build.hpp"
#include "pe/binder/binder.hpp"
#include "pe/statements/answers.hpp"
#include "pe/statements/logon.hpp"
#include "pe/statements/statements.hpp"

namespace ampsim::pe {
namespace {

uint64_t count_rows(std::span<const Batch> batches) {
  uint64_t rows = 0;
  for (const Batch& batch : batches) rows += batch.rows();
  return rows;
}

std::vector<Batch> fetch(logical::Answer answer, logical::ColumnMaker ids,
                         StatementContext& context) {
  logical::Request request{.columns = ids};
  request.outputs.emplace_back(std::move(answer));
  return std::move(context.runner.run(std::move(request)).at(0).rows);
}

}  // namespace

void run(const syntax::Query& query, StatementContext& context) {
  logical::ColumnMaker ids;
  binder::BoundQuery bound = binder::bind_query(query, context.binder_context(), ids);
  StatementResult& result = context.result;
  result.result.batches = fetch(std::move(bound.answer), ids, context);
  for (binder::OutputColumn& output : bound.columns) {
    TableColumn& column = output.column;
    if (context.logon.ansi_dates && column.type.id == TypeId::Date && column.format.empty()) {
      column.format = "YYYY-MM-DD";
    }
    result.result.columns.push_back({column.name, column.type, column.title, column.format});
  }
  result.activity_count = count_rows(result.result.batches);
  result.message = fmt::format("Query completed. {} found.", counted(result.activity_count, "row"));
  if (result.activity_count > 0) {
    result.message += fmt::format(" {} returned.", counted(bound.columns.size(), "column"));
  }
}

bool must_roll_back(const syntax::TransactionControl& rollback, StatementContext& context) {
  if (!rollback.condition) return !context.plan_only;
  logical::ColumnMaker ids;
  binder::RowScope scope(context.binder_context(), ids, rollback.from);
  logical::Query rows =
      scope.finish(scope.bind_condition(*rollback.condition), {expr::make_integer(1)});
  rows.root = logical::make_node(logical::Top{.rows = 1}, std::move(rows.root));
  return count_rows(fetch({std::move(rows)}, ids, context)) > 0;
}

}  // namespace ampsim::pe
