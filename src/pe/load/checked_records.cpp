#include "pe/load/checked_records.hpp"

#include "expr/build.hpp"
#include "pe/changes/constraints.hpp"
#include "pe/load/file_query.hpp"

namespace ampsim::pe {
namespace {

using changes::Expressions;
using expr::Expression;
using expr::make_call;

std::vector<plans::RowCheck> checks_of(const Table& table, const StatementContext& context) {
  std::vector<plans::RowCheck> checks = changes::row_checks(table, context);
  if (const std::optional<Expression> partition = changes::partition_number(table, context)) {
    checks.push_back({make_call("is_null", {*partition}), static_cast<int>(ErrorCode::NoPartition),
                      fmt::format("The row fits no partition of {}.", table.full_name())});
  }
  return checks;
}

// Makes the error code and any reason those of the first thing that is wrong with a record.
void add_checks(Expressions& extras, const std::vector<plans::RowCheck>& checks,
                const Expressions& values) {
  const Expression is_rejected = make_call("is_not_null", {extras[kErrorCode]});
  const auto choose = [&](RecordExtra extra, const auto& value_of) {
    Expressions branches{is_rejected, extras[extra]};
    for (const plans::RowCheck& check : checks) {
      branches.push_back(changes::over_values(check.violation, values));
      branches.push_back(expr::make_constant(value_of(check), extras[extra].type));
    }
    branches.push_back(expr::make_null());
    extras[extra] = make_call("case", std::move(branches));
  };
  choose(kErrorCode, [](const plans::RowCheck& check) { return Value::of_integer(check.code); });
  if (extras.size() > kReason) {
    choose(kReason, [](const plans::RowCheck& check) { return Value::of_text(check.message); });
  }
}

}  // namespace

logical::Query read_checked_records(StatementContext& context, const Table& table,
                                    plans::FileScan scan, const RecordMapping& mapping,
                                    logical::ColumnMaker& ids) {
  scan.fields = mapping.fields;
  logical::Query records = query_files(context, std::move(scan), ids);
  Expressions values;
  for (size_t position = 0; position < table.columns.size(); ++position) {
    const TableColumn& column = table.columns[position];
    const std::optional<uint32_t> field = mapping.field_of_column[position];
    values.push_back(field ? changes::stored_value(records.columns[*field], column, context)
                           : changes::default_value(column, context));
  }
  Expressions extras(records.columns.begin() + std::ssize(mapping.fields), records.columns.end());
  add_checks(extras, checks_of(table, context), values);
  extras[kErrorCode] = changes::add_column(records, extras[kErrorCode], ids);
  // A good record's text would only double the spool.
  extras[kRecordParcel] = make_call("case", {make_call("is_not_null", {extras[kErrorCode]}),
                                             extras[kRecordParcel], expr::make_null(kRecordText)});
  changes::append(values, extras);
  records.columns = std::move(values);
  return records;
}

logical::Query take_bad_records(logical::Query& records, const Table& table,
                                logical::ColumnMaker& ids) {
  const auto with_error = [&](logical::Query rows, std::string_view test) {
    Expression condition = make_call(test, {rows.columns[table.columns.size() + kErrorCode]});
    return changes::keep_rows(std::move(rows), std::move(condition));
  };
  logical::Query bad = with_error(changes::read_again(records, ids), "is_not_null");
  records = with_error(std::move(records), "is_null");
  return bad;
}

}  // namespace ampsim::pe
