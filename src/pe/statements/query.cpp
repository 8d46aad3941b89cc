#include "pe/binder/binder.hpp"
#include "pe/join_indexes/join_index.hpp"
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

ResultSet fetch(const syntax::Query& query, StatementContext& context) {
  logical::Request request;
  binder::BoundQuery bound = binder::bind_query(query, context.binder_context(), request.columns);
  join_indexes::use_join_indexes(bound.answer, request.columns, context);
  request.outputs.emplace_back(std::move(bound.answer));
  ResultSet result{.batches = std::move(context.runner.run(std::move(request)).at(0).rows)};
  for (binder::OutputColumn& output : bound.columns) {
    TableColumn& column = output.column;
    if (context.logon.ansi_dates && column.type.id == TypeId::Date && column.format.empty()) {
      column.format = "YYYY-MM-DD";
    }
    result.columns.push_back({column.name, column.type, column.title, column.format});
  }
  return result;
}

}  // namespace

void run(const syntax::Query& query, StatementContext& context) {
  StatementResult& result = context.result;
  result.result = fetch(query, context);
  result.activity_count = count_rows(result.result.batches);
  result.message = fmt::format("Query completed. {} found.", counted(result.activity_count, "row"));
  if (result.activity_count > 0) {
    result.message += fmt::format(" {} returned.", counted(result.result.columns.size(), "column"));
  }
}

bool must_roll_back(const syntax::TransactionControl& rollback, StatementContext& context) {
  if (!rollback.condition) return !context.plan_only;
  const syntax::Expression one{syntax::Expression::Kind::Number, "1"};
  const auto select = std::make_shared<syntax::Select>(syntax::Select{.top = syntax::Top{one},
                                                                      .items = {{one}},
                                                                      .from = rollback.from,
                                                                      .where = rollback.condition});
  try {
    return count_rows(fetch({.select = select}, context).batches) > 0;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::MisplacedAggregate) throw;
  }
  // Unlike a query's WHERE, this one may hold aggregates.
  std::swap(select->where, select->having);
  return count_rows(fetch({.select = select}, context).batches) > 0;
}

}  // namespace ampsim::pe
