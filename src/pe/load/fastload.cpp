#include "pe/load/fastload.hpp"

#include "expr/build.hpp"
#include "pe/changes/edit.hpp"
#include "pe/load/checked_records.hpp"
#include "pe/load/file_query.hpp"
#include "pe/parser/cursor.hpp"
#include "pe/statements/answers.hpp"

namespace ampsim::pe {
namespace {

using changes::Expressions;
using expr::Expression;
using expr::make_call;
using plans::DuplicateRows;

constexpr ErrorCode kErrorTableExists{2634};

void check_target(const Table& table) {
  if (table.row_count() > 0) {
    fail(ErrorCode::TableNotEmpty,
         "{} must be empty for FastLoad. Delete its rows, or use a plain load.", table.full_name());
  }
  if (!table.secondary_indexes.empty()) {
    fail(ErrorCode::NotSupported,
         "FastLoad takes no table with a secondary index, as {} has. Create "
         "the index after the load, or use a plain load.",
         table.full_name());
  }
}

TablePointer create_error_table(StatementContext& context, Table errors,
                                const std::string& given_name) {
  if (!given_name.empty()) {
    const syntax::ObjectName name = parser::Cursor(given_name).expect_object_name("a table name");
    errors.database = context.database_for(name);
    errors.name = name.name;
  }
  if (exists(context.catalog().find(errors.database, errors.name))) {
    fail(kErrorTableExists, "The error table {} already exists. Drop it first.",
         errors.full_name());
  }
  errors.multiset = true;
  auto created = std::make_shared<const Table>(std::move(errors));
  context.add(created);
  return created;
}

Table conversion_errors_for(const Table& table) {
  return {
      {.database = table.database,
       .name = table.name + "_ET",
       .columns = {
           {"ErrorCode", kInteger}, {"ErrorFieldName", kRecordText}, {"DataParcel", kRecordText}}}};
}

Table uniqueness_errors_for(const Table& table) {
  return {{.database = table.database,
           .name = table.name + "_UV",
           .columns = table.columns,
           .primary_index = table.primary_index}};
}

Expression add_first_place(logical::Query& rows, Expressions alike, const Expression& place,
                           logical::ColumnMaker& ids) {
  const logical::Column first = ids.make(place.type, "FirstPlace");
  const plans::WindowCall call{.aggregate = {plans::AggregateFunction::Min, place}};
  rows.root = make_node(logical::Window{.partition = std::move(alike), .calls = {{first, call}}},
                        std::move(rows.root));
  return first.reference();
}

// Leaves in `rows` each index value's first row and its exact copies, and returns the others.
logical::Query take_clashes(logical::Query& rows, const Table& table, logical::ColumnMaker& ids) {
  const size_t width = table.columns.size();
  const Expression place = rows.columns[width + kPlaceInFiles];
  rows.columns.resize(width);
  const Expression first_with_key =
      add_first_place(rows, changes::pick(rows.columns, table.primary_index), place, ids);
  const Expression first_copy = add_first_place(rows, rows.columns, place, ids);
  rows.columns.push_back(make_call("-", {first_copy, first_with_key}));

  logical::Query clashes = changes::read_again(rows, ids);
  const auto keep = [&](logical::Query& query, std::string_view comparison) {
    Expression condition = make_call(comparison, {query.columns.back(), expr::make_integer(0)});
    query = changes::keep_rows(std::move(query), std::move(condition));
    query.columns.pop_back();
  };
  keep(rows, "=");
  keep(clashes, "<>");
  return clashes;
}

struct Totals {
  ChangeCounts target;
  uint64_t bad_records = 0;
  uint64_t clashes = 0;
};

Totals store_records(StatementContext& context, logical::Query good, logical::ColumnMaker ids,
                     const TablePointer& table, const TablePointer& conversion_errors,
                     const TablePointer& uniqueness_errors) {
  logical::Request request{.columns = ids};
  const auto plan = [&](const TablePointer& into, logical::Query rows, DuplicateRows duplicates) {
    return changes::PlannedEdit(
        {.table = into, .rows = std::move(rows), .duplicate_rows = duplicates}, request, context);
  };
  const size_t width = table->columns.size();

  logical::Query bad = take_bad_records(good, *table, request.columns);
  bad = changes::keep_columns(std::move(bad),
                              changes::positions_from(width, conversion_errors->columns.size()));
  const changes::PlannedEdit store_bad =
      plan(conversion_errors, std::move(bad), DuplicateRows::Keep);

  std::optional<changes::PlannedEdit> store_clashes;
  if (table->unique_primary_index) {
    store_clashes.emplace(
        plan(uniqueness_errors, take_clashes(good, *table, request.columns), DuplicateRows::Keep));
  }
  good.columns.resize(width);
  // Without a primary index, equal rows never meet.
  const changes::PlannedEdit store_good =
      plan(table, std::move(good),
           table->primary_index.empty() ? DuplicateRows::Keep : DuplicateRows::Drop);

  const std::vector<Outcome> outcomes = context.runner.run(std::move(request));
  return {store_good.apply(outcomes, context), store_bad.apply(outcomes, context).inserted,
          store_clashes ? store_clashes->apply(outcomes, context).inserted : 0};
}

void keep_if_used(StatementContext& context, const TablePointer& errors, uint64_t rows,
                  std::string_view reason) {
  if (rows == 0) return context.replace(errors, {});
  context.warn(fmt::format("{} not loaded ({}). See the table {}.", counted(rows, "record"), reason,
                           errors->full_name()));
}

std::string describe(const Totals& totals) {
  const ChangeCounts& target = totals.target;
  return fmt::format(
      "FastLoad completed.\n"
      "     Total Records Read     = {}\n"
      "     Total Error Table 1    = {}\n"
      "     Total Error Table 2    = {}\n"
      "     Total Inserts Applied  = {}\n"
      "     Total Duplicate Rows   = {}",
      totals.bad_records + totals.clashes + target.inserted + target.duplicates_dropped,
      totals.bad_records, totals.clashes, target.inserted, target.duplicates_dropped);
}

}  // namespace

void fastload(StatementContext& context, const TablePointer& table, plans::FileScan scan,
              const FastLoadOptions& options) {
  check_target(*table);
  const RecordMapping mapping = map_record(*table, options, context);
  const TablePointer conversion_errors =
      create_error_table(context, conversion_errors_for(*table), options.conversion_errors);
  const TablePointer uniqueness_errors =
      create_error_table(context, uniqueness_errors_for(*table), options.uniqueness_errors);

  logical::ColumnMaker ids;
  scan.output = plans::FileScanOutput::RowsAndRejects;
  logical::Query records = read_checked_records(context, *table, std::move(scan), mapping, ids);
  const Totals totals =
      store_records(context, std::move(records), ids, table, conversion_errors, uniqueness_errors);
  if (totals.bad_records > options.error_limit) {
    fail(ErrorCode::LimitExceeded,
         "{} failed, and ERRLIMIT is {}, so nothing was loaded. Raise it to "
         "see them in the error table.",
         counted(totals.bad_records, "record"), options.error_limit);
  }
  keep_if_used(context, conversion_errors, totals.bad_records,
               "a bad value or a broken constraint");
  keep_if_used(context, uniqueness_errors, totals.clashes, "a repeated unique primary index");
  context.result.activity_count = totals.target.inserted;
  context.result.message = describe(totals);
}

}  // namespace ampsim::pe
